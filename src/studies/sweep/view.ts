import { reachOf } from '../../findings/estimate.ts';
import { fairnessOf } from '../../findings/fairness.ts';
import type { Results } from '../../findings/results.ts';
import { isRate, measureName } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatShare } from '../../report/numbers.ts';
import { listed, paramName } from '../../report/text.ts';
import { ownFiguresSection, skippedSection } from '../common/sections.ts';
import type { SweepPoint, SweepRecord } from './record.ts';

const MOST_NAMED = 3;

type Measured = SweepPoint & { value: number };

export function sweepView(record: SweepRecord, results: Results): Omit<StudyView, 'charts'> {
  const { axes, measure, points, games } = record;
  const figures = ownFiguresSection(
    results,
    measure,
    points.map((point) => ({ ...point, label: labelOf(point) })),
  );
  const method =
    `Each played ${counted(games, 'game')}, on the same dice, so neighbours tend to err the same way. ` +
    'To test a difference between two, use compare.';
  return {
    question: `How does ${measureName(measure)} change with ${listed(axes.map(({ path }) => paramName(results.run, path)))}?`,
    answer: sweepAnswer(record, results),
    sections: [{ ...figures, notes: [...(figures.notes ?? []), method] }, ...skippedSection(record.skipped)],
  };
}

export function measuredPoints({ points }: SweepRecord): Measured[] {
  return points.filter((point): point is Measured => point.value !== null);
}

export function labelOf({ variant, isToday }: SweepPoint): string {
  return isToday ? `${variant} (today)` : variant;
}

/** By variant: the measure's fair value, and how far the side or team that is furthest from its fair share lies. */
function fairMarks({ measure, points }: SweepRecord, results: Results): Map<string, { mark: number; miss: number }> {
  if ('metric' in measure || 'ending' in measure || measure.given !== undefined) return new Map();
  const values = new Map(points.map(({ variant, value }) => [variant, value]));
  const marks = fairnessOf(results).flatMap(({ variant, teams, fairShare }) => {
    const value = values.get(variant);
    if (value === null || value === undefined || fairShare === undefined) return [];
    const [{ games, capped, errors }] = teams.map(({ row }) => row);
    const ofEnded = games / (games - capped - errors);
    const mark = 'minus' in measure ? 0 : 'score' in measure ? 1 / teams.length : fairShare * ofEnded;
    const furthest = ofEnded * Math.max(...teams.map(({ row }) => Math.abs(row.win_rate - fairShare)));
    return [[variant, { mark, miss: 'minus' in measure ? Math.abs(value) : furthest }] as const];
  });
  return new Map(marks);
}

export function sharedFairMark(record: SweepRecord, results: Results): number | undefined {
  const marks = [...fairMarks(record, results).values()].map(({ mark }) => mark);
  const isShared = marks.length > 0 && Math.max(...marks) - Math.min(...marks) < 1e-9;
  return isShared ? marks[0] : undefined;
}

function sweepAnswer(record: SweepRecord, results: Results): Answer {
  const { axes, measure, varies } = record;
  const [name, rate] = [measureName(measure), isRate(measure)];
  const ranked = measuredPoints(record).sort((a, b) => a.value - b.value);
  if (ranked.length === 0)
    return { headline: `No game gave a value for ${name}`, detail: 'There is nothing to report.' };
  const [lowest, highest] = [ranked[0], ranked[ranked.length - 1]];
  const [least, most] = [lowest, highest].map((point) => formatFigure(point, rate));
  if (ranked.length === 1)
    return {
      headline: `With ${lowest.variant}, ${name} is ${least.full}`,
      detail: 'There is no other combination to set it against.',
    };

  const paths = listed(axes.map(({ path }) => paramName(results.run, path)));
  if (!varies) {
    const between =
      lowest.value === highest.value
        ? `It is ${least.full} throughout.`
        : `It lies between ${least.full} and ${most.full}, which luck could explain among ${counted(ranked.length, 'variant')}.`;
    const isSettled = record.gamesNeeded === undefined && ranked.every(({ low }) => low !== null);
    if (isSettled) return { headline: `These games show no clear change in ${name} with ${paths}`, detail: between };
    const more =
      record.gamesNeeded === undefined ? 'more games' : `about ${counted(record.gamesNeeded, 'game')} of each`;
    return { headline: `Undecided: play ${more} to see whether ${name} changes with ${paths}`, detail: between };
  }

  const marks = fairMarks(record, results);
  const missOf = ({ variant }: SweepPoint) => marks.get(variant)?.miss ?? Infinity;
  const full = (point: SweepPoint) => formatFigure(point, rate).full;
  const setting = ({ at, isToday }: SweepPoint) =>
    `${listed(axes.map(({ path, values }, axis) => `${paramName(results.run, path)} at ${values[at[axis]] === '' ? '(none)' : values[at[axis]]}`))}${isToday ? ', as it is today' : ''}`;
  const [fairest] = ranked.toSorted((a, b) => missOf(a) - missOf(b));
  const isFair = marks.has(fairest.variant);
  // With no rival to be fair to, the setting in which the players do best is the one to name.
  const wantsHighest = !isFair && ('side' in measure || 'score' in measure) && !('metric' in measure);
  const [chosen, opposite] = isFair ? [fairest] : wantsHighest ? [highest, lowest] : [lowest, highest];
  const headline = isFair
    ? `The game is nearest to fair with ${setting(fairest)}: ${name} is ${full(fairest)}, and ${formatShare(marks.get(fairest.variant)?.mark ?? 0)} would be fair`
    : `With ${setting(chosen)}, ${name} is at its ${wantsHighest ? 'highest' : 'lowest'}: ${full(chosen)}`;

  // The best of many looks better than it is, so those that luck could not tell from it are named too.
  const gap = (point: Measured) => (isFair ? missOf(point) - missOf(chosen) : Math.abs(point.value - chosen.value));
  const rivals = ranked.filter(
    (point) => point !== chosen && gap(point) <= Math.hypot(reachOf(point), reachOf(chosen)),
  );
  const today = ranked.find(({ isToday }) => isToday);
  const curve = curveOf(record);
  const trend = trendOf(curve, record);
  const detail = [
    opposite && `It is at its ${wantsHighest ? 'lowest' : 'highest'} with ${labelOf(opposite)}: ${full(opposite)}.`,
    today !== undefined &&
      today !== chosen &&
      today !== opposite &&
      `Today, with ${today.variant}, it is ${full(today)}.`,
    rivals.length > 0 &&
      `${rivals.length > MOST_NAMED ? counted(rivals.length, 'other setting') : listed(rivals.map(labelOf))} may be just as ${isFair ? 'fair' : wantsHighest ? 'high' : 'low'}.`,
    trend !== undefined && `Overall, ${trend}.`,
    crossingOf(curve, record),
    isFair &&
      trend === undefined &&
      `It runs from ${least.full} with ${lowest.variant} to ${most.full} with ${highest.variant}.`,
  ];
  return { headline, detail: detail.filter(Boolean).join(' ') };
}

type Step = Measured & { x: number };

/** The points from left to right, when one number was swept. Otherwise none. */
function curveOf(record: SweepRecord): Step[] {
  const [{ values }, ...others] = record.axes;
  if (others.length > 0 || !values.every((value) => typeof value === 'number')) return [];
  return measuredPoints(record)
    .map((point) => ({ ...point, x: values[point.at[0]] }))
    .sort((a, b) => a.x - b.x);
}

const isBelow = (a: SweepPoint, b: SweepPoint) => a.high !== null && b.low !== null && a.high < b.low;

function risesSomewhere(curve: readonly Step[]): boolean {
  let lowest = Infinity;
  return curve.some(({ low, high }) => {
    const isAbove = low !== null && low > lowest;
    lowest = Math.min(lowest, high ?? Infinity);
    return isAbove;
  });
}

/** A curve rises when some stretch of it clearly does, and none clearly falls. */
function trendOf(curve: readonly Step[], { axes, measure }: SweepRecord): string | undefined {
  const [rises, falls] = [curve, curve.toReversed()].map(risesSomewhere);
  const [first, last] = [curve[0], curve[curve.length - 1]];
  if (rises === falls || !(rises ? isBelow(first, last) : isBelow(last, first))) return undefined;
  const [start, end] = [first, last].map((point) => formatFigure(point, isRate(measure)).value);
  const trend = `${rises ? 'rises' : 'falls'} from ${start} to ${end}`;
  return `${measureName(measure)} ${trend} as ${axes[0].path} goes from ${first.x} to ${last.x}`;
}

/** Names the values that bracket the halfway mark, when the curve clearly passes it just once. */
function crossingOf(curve: readonly Step[], { halfway }: SweepRecord): string {
  if (halfway === undefined) return '';
  const clear = curve.filter(({ low, high }) => low !== null && high !== null && (low > halfway || high < halfway));
  const crossings = clear.slice(1).flatMap((after, index) => {
    const before = clear[index];
    return before.value > halfway === after.value > halfway ? [] : `between ${before.x} and ${after.x}`;
  });
  return crossings.length === 1 ? `It passes ${formatShare(halfway)} ${crossings[0]}.` : '';
}
