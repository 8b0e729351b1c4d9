import { z } from 'zod';
import { unknownName } from '../../engine/nearest.ts';
import { matchName } from '../../engine/param-values.ts';
import type { NumberParam } from '../../engine/params.ts';
import { isRate, type Measure, rangeOf } from '../../input/measures.ts';
import { readMeasure } from '../../input/read-measure.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { measureSchema, numberSchema, parseWritten, readLater, textSchema } from '../../input/schema-parts.ts';
import { type CheckedVariant, scalarsIn } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';

export interface TuneStudy {
  kind: 'tune';
  /** The parameter's path. */
  param: string;
  isWhole: boolean;
  from: number;
  to: number;
  measure: Measure;
  target: number;
}

const anyNumber = numberSchema({ kind: 'number' });
const end = (doc: string) => readLater(anyNumber).optional().describe(doc);

export const schema = z
  .strictObject({
    param: textSchema.describe("The path of a number: a parameter, a table's cell or a count in a force"),
    from: end("The lowest value to try. The default is the parameter's min"),
    to: end("The highest value to try. The default is the parameter's max"),
    measure: measureSchema.optional(),
    target: anyNumber.optional().describe('What the measure should come to. The default is even: 0.5, or 0 for a lead'),
  })
  .describe('Find the value of one parameter that brings a measure to its target');

export async function read(
  shape: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<TuneStudy | undefined> {
  const number = readParam(written.at('param'), shape.param, base);
  if (number === undefined) return undefined;
  const { path, param } = number;
  reader.warnOfOverruled([path], 'is tuned');
  const from = readEnd(written.at('from'), param, param.min);
  const to = readEnd(written.at('to'), param, param.max);
  if (from === undefined || to === undefined) return undefined;
  if (from >= to) return written.at('to').report(`tune.to must be more than tune.from, which is ${from}.`);

  const variantAt = (key: string, value: number) =>
    reader.patch(base, `${path} = ${value}`, { params: [written.at(key).standIn({ [path]: value })] });
  const [first, last] = [await variantAt('from', from), await variantAt('to', to)];
  if (first === undefined || last === undefined) return undefined;
  if (reader.tried.some(({ sides }) => String(sides) !== String(base.sides))) {
    return written.at('param').report(`${path} changes the sides, so it cannot be tuned. Use a sweep.`);
  }
  const measure = readMeasure(written.at('measure'), [base]);
  const target = measure && readTarget(written.at('target'), shape.target, measure);
  if (measure === undefined || target === undefined) return undefined;
  return { kind: 'tune', param: path, isWhole: param.kind === 'int', from, to, measure, target };
}

function readParam(
  written: Written,
  name: string,
  base: CheckedVariant,
): { path: string; param: NumberParam } | undefined {
  const scalars = scalarsIn(base);
  const paths = scalars.map(({ path }) => path);
  const path = matchName(name, paths);
  if (path === undefined) return written.report(unknownName('parameter', name, paths));
  const { param } = scalars[paths.indexOf(path)];
  if (param.kind === 'int' || param.kind === 'number') return { path, param };
  return written.report(`Only a number can be tuned, and ${path} is none. Use a sweep.`);
}

function readEnd(written: Written, param: NumberParam, limit: number | undefined): number | undefined {
  return !written.isGiven && limit !== undefined ? limit : parseWritten(written, numberSchema(param));
}

function readTarget(written: Written, target: number | undefined, measure: Measure): number | undefined {
  const [least, most] = rangeOf(measure);
  if (target === undefined) return isRate(measure) ? (least + most) / 2 : written.mustBe('the mean that is wanted');
  if (!isRate(measure) || (target > least && target < most)) return target;
  return written.mustBe(`a fraction above ${least} and below ${most}, such as 0.5 or 50%`);
}
