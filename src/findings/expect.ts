import type { Expectation } from '../input/experiment.ts';
import { isRate, measureName } from '../input/measures.ts';
import type { Summary } from '../stats/sample.ts';
import { estimateOf } from './estimate.ts';
import type { Conclusion, ExpectationRecord } from './results.ts';
import type { Figure } from './rows.ts';
import { listed } from './warnings.ts';

const NO_GAMES = { count: 0, mean: 0, variance: 0 };

/** Tries each test of `expect` on each of the variants named. */
export function testExpectations(
  tests: readonly Expectation[] | undefined,
  measured: ReadonlyMap<string, Summary[]>,
  subjects: readonly string[],
): ExpectationRecord[] | undefined {
  return tests?.flatMap((expectation, index) =>
    subjects.map((variant) => {
      const figure = estimateOf(expectation.measure, measured.get(variant)?.[index] ?? NO_GAMES);
      return { ...expectation, variant, ...figure, status: statusOf(expectation, figure) };
    }),
  );
}

function statusOf({ between: [least, most] }: Expectation, { value, low, high }: Figure): ExpectationRecord['status'] {
  const isInside = (number: number | null) => number !== null && number >= least && number <= most;
  if (!isInside(value)) return 'unmet';
  return isInside(low) && isInside(high) ? 'met' : 'doubtful';
}

/** Whether the interval holds an end of the range, so that other games might have given the other answer. */
function straddles({ between, low, high }: ExpectationRecord): boolean {
  return low === null || high === null || between.some((end) => low < end && end < high);
}

const testName = ({ measure, between }: Expectation) => `${measureName(measure)} between ${between.join(' and ')}`;

/** A sentence or two for each test that failed or might have. */
export function* expectationWarnings(records: readonly ExpectationRecord[]): Iterable<string> {
  const isAlone = records.every(({ variant }) => variant === records[0].variant);
  const where = (some: ExpectationRecord[]) => (isAlone ? '' : ` in ${listed(some.map(({ variant }) => variant))}`);
  for (const test of new Set(records.map(testName))) {
    const ofTest = records.filter((record) => testName(record) === test);
    const unmet = ofTest.filter(({ status }) => status === 'unmet');
    const close = ofTest.filter((record) => record.value !== null && straddles(record));
    if (unmet.length > 0) yield `Not met: ${test} was expected, and it is outside${where(unmet)}.`;
    if (close.length > 0) {
      yield `Too close to call: the interval straddles a limit of ${test}${where(close)}. More games would settle it.`;
    }
  }
}

export function expectationConclusion(record: ExpectationRecord): Conclusion {
  const { variant, measure, value, low, high, status } = record;
  const verdict = straddles(record) ? 'undecided' : status;
  return { name: `${variant}: expect ${testName(record)}`, value, low, high, isRate: isRate(measure), verdict };
}
