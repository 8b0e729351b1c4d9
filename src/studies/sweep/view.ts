import type { Results } from '../../findings/results.ts';
import { isRate, measureName } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatShare } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { ownFiguresSection, skippedSection } from '../common/sections.ts';
import type { SweepPoint, SweepRecord } from './record.ts';

type Measured = SweepPoint & { value: number };

export function sweepView(record: SweepRecord, results: Results): Omit<StudyView, 'charts'> {
  const { axes, measure, points, games } = record;
  const figures = ownFiguresSection(results, measure, points);
  const method =
    `Each played ${counted(games, 'game')}, on the same dice, so neighbours tend to err the same way. ` +
    'To test a difference between two, use compare.';
  return {
    question: `How does ${measureName(measure)} change with ${listed(axes.map(({ path }) => path))}?`,
    answer: sweepAnswer(record),
    sections: [{ ...figures, notes: [...(figures.notes ?? []), method] }, ...skippedSection(record.skipped)],
  };
}

export function measuredPoints({ points }: SweepRecord): Measured[] {
  return points.filter((point): point is Measured => point.value !== null);
}

export function sweepAnswer(record: SweepRecord): Answer {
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

  const paths = listed(axes.map(({ path }) => path));
  if (!varies) {
    const detail =
      lowest.value === highest.value
        ? `It is ${least.full} throughout.`
        : `It lies between ${least.full} and ${most.full}, which luck could explain among ${counted(ranked.length, 'variant')}.`;
    return { headline: `These games show no clear change in ${name} with ${paths}`, detail };
  }
  const extremes = `The lowest found is ${least.full}, with ${lowest.variant}, and the highest ${most.full}, with ${highest.variant}.`;
  const curve = curveOf(record);
  const headline = trendOf(curve, record) ?? `${name} ranges from ${least.value} to ${most.value} with ${paths}`;
  return { headline, detail: `${crossingOf(curve, record)} ${extremes}`.trim() };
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

/** A curve rises when some stretch of it clearly does, and none clearly falls. */
function trendOf(curve: readonly Step[], { axes, measure }: SweepRecord): string | undefined {
  const rises = curve.some((point, index) => curve.slice(index + 1).some((later) => isBelow(point, later)));
  const falls = curve.some((point, index) => curve.slice(index + 1).some((later) => isBelow(later, point)));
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
