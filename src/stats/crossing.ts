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

/** What the points say of where the response meets its target, which is 0. */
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
  /** Whether the response was clearly seen on both sides of the target. */
  isPassed: boolean;
  /** Whether the response was seen to change at all. */
  responds: boolean;
}

const sideOf = ({ mean, error }: Point) => (Math.abs(mean) > CLEAR * error ? Math.sign(mean) : 0);

/**
 * One for each time that the response clearly passes 0, or else one that says how near it comes. `points` are in rising
 * order of x, and there are at least two.
 */
export function findCrossings(points: readonly Point[], isWhole: boolean): Crossing[] {
  const responds = chanceIfFlat(points) < FLAT_ENOUGH;
  const fit = ([first, last]: readonly Point[]) => {
    const inside = points.filter(({ x }) => x >= first.x && x <= last.x);
    const window = { low: first.x, high: last.x };
    const fitted = fitCurve(inside);
    const curve = fitted.fit >= LEAST_FIT && (isWhole || inside.length >= LEAST_POINTS) ? fitted : undefined;
    return { inside, window, curve, meeting: meetingOf(fitted, window, BAND) };
  };
  const clear = points.filter((point) => sideOf(point) !== 0);
  const passes = clear
    .slice(1)
    .flatMap((after, at) => (sideOf(after) === sideOf(clear[at]) ? [] : [[clear[at], after]]));
  if (passes.length > 0) {
    return passes.map(fit).map(({ inside, window, curve, meeting }) => {
      const interval = curve && meeting ? meeting.interval : window;
      return {
        window,
        curve,
        responds,
        isPassed: true,
        status: 'found',
        x: meeting?.x ?? interpolate(inside),
        interval,
      };
    });
  }

  // The nearest of many points may only have been lucky, so a curve that suits them all has the say.
  const overall = responds && points.length >= LEAST_POINTS ? fitCurve(points) : undefined;
  const doubt = ({ x, mean, error }: Point) =>
    overall && overall.fit >= LEAST_FIT ? Math.abs(overall.at(x).value) : Math.abs(mean) + error;
  const nearest = points.reduce((best, point) => (doubt(point) < doubt(best) ? point : best));
  const near = points.filter((point) => sideOf(point) === 0);
  const { inside, window, curve, meeting } = fit(surroundings(points, near.length > 0 ? near : [nearest]));
  const known = { window, curve, responds, isPassed: false };
  const isWellSeen = curve !== undefined && inside.reduce((sum, { count }) => sum + count, 0) >= LEAST_TO_RULE_OUT;
  const isOneSided = points.every(({ mean }) => mean * nearest.mean > 0);
  if (near.length === 0 || (isWellSeen && isOneSided && meetingOf(curve, window, CLEAR) === undefined)) {
    return [{ ...known, status: 'unreachable', x: nearest.x }];
  }
  // Seen clearly from one side only, it is a crossing if the curve runs through the target, or into it at one place.
  if (curve !== undefined && meeting !== undefined && responds) {
    const runsThrough = curve.at(window.low).value * curve.at(window.high).value < 0;
    const isNarrow = meeting.interval.high - meeting.interval.low < (points[points.length - 1].x - points[0].x) / 2;
    if (runsThrough || isNarrow) return [{ ...known, status: 'found', ...meeting }];
  }
  return [{ ...known, status: 'undetermined', x: nearest.x }];
}

/** The values that may hide a crossing which is not yet known, the likeliest first. */
export function doubtfulPoints(points: readonly Point[], crossings: readonly Crossing[]): number[] {
  const clear = points.filter((point) => sideOf(point) !== 0);
  if (clear.length === 0) return [];
  const isKnown = ({ x }: Point) =>
    crossings.some(({ isPassed, window }) => isPassed && window.low <= x && x <= window.high);
  // Outside the windows, the clear points on both sides of a point agree.
  const agreement = ({ x, mean, error }: Point) =>
    (sideOf(clear.findLast((other) => other.x < x) ?? clear[0]) * mean) / error;
  const doubtful = points.filter((point) => sideOf(point) === 0 && !isKnown(point));
  return doubtful.sort((a, b) => agreement(a) - agreement(b)).map(({ x }) => x);
}

/** The points on either side of a run of points, or its own ends where there are none. */
function surroundings(points: readonly Point[], run: readonly Point[]): Point[] {
  const [first, last] = [points.indexOf(run[0]), points.indexOf(run[run.length - 1])];
  return [points[first - 1] ?? run[0], points[last + 1] ?? points[last]];
}

/** Where the curve comes nearest the target, and all that stretch where its band holds the target (Fieller's way). */
function meetingOf(curve: Curve, { low, high }: Interval, z: number): { x: number; interval: Interval } | undefined {
  const grid = Array.from({ length: STEPS + 1 }, (_, step) => {
    const x = step === STEPS ? high : low + ((high - low) * step) / STEPS;
    const { value, error } = curve.at(x);
    return { x, mean: value, error };
  });
  const isPast = (step: number) => step > 0 && grid[step].mean * grid[step - 1].mean <= 0;
  const held = grid.flatMap(({ mean, error }, step) => (Math.abs(mean) <= z * error || isPast(step) ? [step] : []));
  if (held.length === 0) return undefined;
  const interval = { low: grid[Math.max(0, held[0] - 1)].x, high: grid[Math.min(STEPS, held[held.length - 1] + 1)].x };
  return { x: interpolate(grid), interval };
}

/** Where straight lines from point to point first reach the target, or else the point that is nearest to it. */
function interpolate(points: readonly Pick<Point, 'x' | 'mean'>[]): number {
  for (let next = 1; next < points.length; next++) {
    const [a, b] = [points[next - 1], points[next]];
    const isBetween = a.mean !== b.mean && a.mean * b.mean <= 0;
    if (isBetween) return a.x - ((b.x - a.x) * a.mean) / (b.mean - a.mean);
  }
  return points.reduce((best, point) => (Math.abs(point.mean) < Math.abs(best.mean) ? point : best)).x;
}
