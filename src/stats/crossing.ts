import { criticalValue, type Interval } from './intervals.ts';
import { type Curve, chanceIfFlat, fitCurve, type Point } from './response-curve.ts';

/** A point is clearly off the target at this many standard errors. Dozens are looked at, so two would not do. */
const CLEAR = 3;
/** A curve is given up readily, since the bracket that replaces it is only wider. */
const LEAST_FIT = 0.03;
const FLAT_ENOUGH = 0.01;
/** Where to play is chosen by looking at the games, which costs the band about two points of coverage. This repays them. */
export const BAND = criticalValue(0.03);
/** Fewer points cannot tell a slope from a step, unless they are whole numbers with nothing between. */
const LEAST_POINTS = 5;
/** With fewer games, a curve that stays clear of the target may only have smoothed the crossing away. */
const LEAST_TO_RULE_OUT = 200;
const STEPS = 400;

/** What the points say of where the response meets its target. */
export interface Crossing {
  /** `unreachable`: the response stays clear of the target. `undetermined`: the points cannot tell. */
  status: 'found' | 'unreachable' | 'undetermined';
  /** The best guess; out of reach, the value that comes nearest. */
  x: number;
  interval?: Interval;
  /** The stretch that the answer lies in, between points that are clearly off the target where there are such. */
  window: Interval;
  /** Fitted over the window. Missing when no smooth curve suits the points, so that the interval is the window. */
  curve?: Curve;
  /** How many times the response clearly passes the target. The answer is the first. */
  passes: number;
  /** Whether the response was seen to change at all. */
  responds: boolean;
}

/** `points` are in rising order of x, and there are at least two. */
export function findCrossing(points: readonly Point[], target: number, isWhole: boolean): Crossing {
  const gap = ({ mean }: Point) => mean - target;
  const sideOf = (point: Point) => (Math.abs(gap(point)) > CLEAR * point.error ? Math.sign(gap(point)) : 0);
  const clear = points.filter((point) => sideOf(point) !== 0);
  const passes = clear
    .slice(1)
    .flatMap((after, at) => (sideOf(after) === sideOf(clear[at]) ? [] : [[clear[at], after]]));
  const doubt = (point: Point) => Math.abs(gap(point)) + point.error;
  const nearest = points.reduce((best, point) => (doubt(point) < doubt(best) ? point : best));

  const near = points.filter((point) => sideOf(point) === 0);
  const [first, last] = passes[0] ?? surroundings(points, near.length > 0 ? near : [nearest]);
  const inside = points.filter(({ x }) => x >= first.x && x <= last.x);
  const window = { low: first.x, high: last.x };
  const fitted = fitCurve(inside);
  const curve = fitted.fit >= LEAST_FIT && (isWhole || inside.length >= LEAST_POINTS) ? fitted : undefined;
  const known = { window, curve, passes: passes.length, responds: chanceIfFlat(points) < FLAT_ENOUGH };

  const meeting = meetingOf(fitted, window, target, BAND);
  if (passes.length > 0) {
    const interval = curve && meeting ? meeting.interval : window;
    return { ...known, status: 'found', x: meeting?.x ?? interpolate(inside, target), interval };
  }
  const isWellSeen = curve !== undefined && inside.reduce((sum, { count }) => sum + count, 0) >= LEAST_TO_RULE_OUT;
  if (near.length === 0 || (isWellSeen && meetingOf(curve, window, target, CLEAR) === undefined)) {
    return { ...known, status: 'unreachable', x: nearest.x };
  }
  // Seen clearly from one side only, it is a crossing if the curve runs through the target, or into it at one place.
  if (curve !== undefined && meeting !== undefined && known.responds) {
    const runsThrough = (curve.at(window.low).value - target) * (curve.at(window.high).value - target) < 0;
    const isNarrow = meeting.interval.high - meeting.interval.low < (points[points.length - 1].x - points[0].x) / 2;
    if (runsThrough || isNarrow) return { ...known, status: 'found', ...meeting };
  }
  return { ...known, status: 'undetermined', x: nearest.x };
}

/** The points on either side of a run of points, or its own ends where there are none. */
function surroundings(points: readonly Point[], run: readonly Point[]): Point[] {
  const [first, last] = [points.indexOf(run[0]), points.indexOf(run[run.length - 1])];
  return [points[first - 1] ?? run[0], points[last + 1] ?? points[last]];
}

/** Where the curve comes nearest the target, and all that stretch where its band holds the target (Fieller's way). */
function meetingOf(
  curve: Curve,
  { low, high }: Interval,
  target: number,
  z: number,
): { x: number; interval: Interval } | undefined {
  const grid = Array.from({ length: STEPS + 1 }, (_, step) => {
    const x = step === STEPS ? high : low + ((high - low) * step) / STEPS;
    const { value, error } = curve.at(x);
    return { x, mean: value, error };
  });
  const isPast = (step: number) => step > 0 && (grid[step].mean - target) * (grid[step - 1].mean - target) <= 0;
  const held = grid.flatMap(({ mean, error }, step) =>
    Math.abs(mean - target) <= z * error || isPast(step) ? [step] : [],
  );
  if (held.length === 0) return undefined;
  const interval = { low: grid[Math.max(0, held[0] - 1)].x, high: grid[Math.min(STEPS, held[held.length - 1] + 1)].x };
  return { x: interpolate(grid, target), interval };
}

/** Where straight lines from point to point first reach the target, or else the point that is nearest to it. */
function interpolate(points: readonly Pick<Point, 'x' | 'mean'>[], target: number): number {
  for (let next = 1; next < points.length; next++) {
    const [a, b] = [points[next - 1], points[next]];
    const isBetween = a.mean !== b.mean && (a.mean - target) * (b.mean - target) <= 0;
    if (isBetween) return a.x + ((b.x - a.x) * (target - a.mean)) / (b.mean - a.mean);
  }
  return points.reduce((best, point) => (Math.abs(point.mean - target) < Math.abs(best.mean - target) ? point : best))
    .x;
}
