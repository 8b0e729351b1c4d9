import { z } from 'zod';
import { unknownName } from '../../engine/nearest.ts';
import { isRecord, matchName } from '../../engine/param-values.ts';
import type { NumberParam } from '../../engine/params.ts';
import { isRate, type Measure, rangeOf } from '../../input/measures.ts';
import { readMeasure } from '../../input/read-measure.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { measureSchema, numberSchema, parseWritten, readLater, textSchema } from '../../input/schema-parts.ts';
import { type CheckedVariant, scalarsIn } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { rivalSeats } from '../common/teams.ts';

export interface TunedNumber {
  /** The parameter's path. */
  param: string;
  isWhole: boolean;
  from: number;
  to: number;
}

export interface Goal {
  measure: Measure;
  /** `null` is the side's fair share, which only the games can tell: it rests on teams and on ties. */
  target: number | null;
}

/** One number and one goal. */
export interface TuneStudy extends TunedNumber, Goal {
  kind: 'tune';
}

/** Several numbers, or several goals. */
export interface JointStudy {
  kind: 'tune';
  numbers: TunedNumber[];
  /** The sides of `fair` are those that play, which `across` may change. */
  goals: Goal[] | 'fair';
}

/** Each number takes two more variants in every step of the search, and its share of the games. */
const MOST_NUMBERS = 12;
const MOST_GOALS = 24;

const anyNumber = numberSchema({ kind: 'number' });
const end = (doc: string) => readLater(anyNumber).optional().describe(doc);
const range = {
  from: end("The lowest value to try. The default is the parameter's min"),
  to: end("The highest value to try. The default is the parameter's max"),
};
const goal = {
  measure: measureSchema.optional(),
  target: anyNumber
    .optional()
    .describe('What the measure should come to. The default is a fair share, or 0 for a lead'),
};

export const schema = z
  .strictObject({
    param: textSchema.optional().describe("The path of a number: a parameter, a table's cell or a count in a force"),
    ...range,
    ...goal,
    params: z
      .record(z.string(), z.strictObject(range).nullable())
      .optional()
      .describe('Several numbers to tune at once, by path'),
    goals: readLater(z.union([z.literal('fair'), z.array(z.strictObject(goal))]))
      .optional()
      .describe('Several measures with their targets, or fair: a fair share for every side'),
  })
  .describe('Find the values of one or more numbers that bring measures to their targets');

export async function read(
  _shape: unknown,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<TuneStudy | JointStudy | undefined> {
  const { problems } = written.source;
  const before = problems.count;
  refuseBeside(written, 'params', ['param', 'from', 'to'], 'Give each number its own from and to under params.');
  refuseBeside(written, 'goals', ['measure', 'target'], 'Give each goal its own measure and target.');
  if (problems.count > before) return undefined;
  const numbers = await readNumbers(written, base, reader);
  const goals = readGoals(written, base);
  if (goals === undefined || problems.count > before) return undefined;
  const isSingle = numbers.length === 1 && goals !== 'fair' && goals.length === 1;
  return isSingle ? { kind: 'tune', ...numbers[0], ...goals[0] } : { kind: 'tune', numbers, goals };
}

function refuseBeside(written: Written, key: string, others: readonly string[], advice: string): void {
  const other = others.find((name) => written.at(name).isGiven);
  if (written.at(key).isGiven && other)
    written.at(other).report(`tune cannot have both ${key} and ${other}. ${advice}`);
}

async function readNumbers(written: Written, base: CheckedVariant, reader: VariantReader): Promise<TunedNumber[]> {
  const [one, several] = [written.at('param'), written.at('params')];
  const entries = several.isGiven
    ? several.members().map((member) => ({ name: member.key, named: member, ends: member }))
    : [{ name: one.text('the path of a number'), named: one, ends: written }];
  if (entries.length === 0 || entries.length > MOST_NUMBERS) {
    return several.report(`tune.params needs from 1 to ${MOST_NUMBERS} numbers, not ${entries.length}.`) ?? [];
  }
  const numbers: TunedNumber[] = [];
  for (const { name, named, ends } of entries) {
    const number = name === undefined ? undefined : await readNumber(name, named, ends, base, reader);
    if (number === undefined) continue;
    if (numbers.some(({ param }) => param === number.param)) named.report(`tune.params names ${number.param} twice.`);
    numbers.push(number);
  }
  return numbers;
}

async function readNumber(
  name: string,
  named: Written,
  ends: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<TunedNumber | undefined> {
  const scalars = scalarsIn(base);
  const paths = scalars.map(({ path }) => path);
  const path = matchName(name, paths);
  if (path === undefined) return named.report(unknownName('parameter', name, paths));
  const { param } = scalars[paths.indexOf(path)];
  if (param.kind !== 'int' && param.kind !== 'number') {
    return named.report(`Only a number can be tuned, and ${path} is none. Use a sweep.`);
  }
  reader.warnOfOverruled([path], 'is tuned');
  const from = readEnd(ends.at('from'), param, param.min);
  const to = readEnd(ends.at('to'), param, param.max);
  if (from === undefined || to === undefined) return undefined;
  if (from >= to) return ends.at('to').report(`${ends.name}.to must be more than ${ends.name}.from, which is ${from}.`);

  const variantAt = (key: string, value: number) =>
    reader.patch(base, `${path} = ${value}`, { params: [ends.at(key).standIn({ [path]: value })] });
  const [first, last] = [await variantAt('from', from), await variantAt('to', to)];
  if (first === undefined || last === undefined) return undefined;
  if (reader.tried.slice(-2).some(({ sides }) => String(sides) !== String(base.sides))) {
    return named.report(`${path} changes the sides, so it cannot be tuned. Use a sweep.`);
  }
  return { param: path, isWhole: param.kind === 'int', from, to };
}

function readEnd(written: Written, param: NumberParam, limit: number | undefined): number | undefined {
  return !written.isGiven && limit !== undefined ? limit : parseWritten(written, numberSchema(param));
}

function readGoals(written: Written, base: CheckedVariant): JointStudy['goals'] | undefined {
  const goals = written.at('goals');
  if (!goals.isGiven) {
    const hasGoal = written.at('measure').isGiven || written.at('target').isGiven;
    return !hasGoal && written.at('params').members().length > 1 ? 'fair' : readGoal(written, base);
  }
  if (typeof goals.value === 'string' && matchName(goals.value, ['fair'])) return 'fair';
  const example = `{ measure: { score: ${base.sides[0]} }, target: 50% }`;
  const members = Array.isArray(goals.value) ? goals.members() : [];
  if (members.length === 0) return goals.mustBe(`fair, or a list of goals such as ${example}`);
  if (members.length > MOST_GOALS)
    return goals.report(`tune takes at most ${MOST_GOALS} goals, not ${members.length}.`);
  return members.flatMap((member) => {
    if (!isRecord(member.value)) return member.mustBe(`a goal such as ${example}`) ?? [];
    member.allowKeys(Object.keys(goal));
    return readGoal(member, base);
  });
}

/** Empty if a problem was reported. */
function readGoal(written: Written, base: CheckedVariant): Goal[] {
  const measure = readMeasure(written.at('measure'), [base]);
  const target = measure && readTarget(written.at('target'), measure);
  return measure === undefined || target === undefined ? [] : [{ measure, target }];
}

function readTarget(written: Written, measure: Measure): Goal['target'] | undefined {
  const [least, most] = rangeOf(measure);
  if (!written.isGiven) {
    if (!isRate(measure)) return written.mustBe('the mean that is wanted');
    return 'ending' in measure || least < 0 ? (least + most) / 2 : null;
  }
  const target = parseWritten(written, anyNumber);
  if (target === undefined || !isRate(measure) || (target > least && target < most)) return target;
  return written.mustBe(`a fraction above ${least} and below ${most}, such as 0.5 or 50%`);
}

export function goalsOf({ goals }: JointStudy, base: CheckedVariant): Goal[] {
  return goals === 'fair'
    ? rivalSeats(base).map((seat) => ({ measure: { score: base.sides[seat] }, target: null }))
    : goals;
}
