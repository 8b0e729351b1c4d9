import { z } from 'zod';
import type { Measure, Variant } from '../../input/experiment.ts';
import { MAX_VARIANTS } from '../../input/limits.ts';
import { readMeasure } from '../../input/read-measure.ts';
import type { CheckedVariant } from '../../input/read-variant.ts';
import { measureSchema, readLater } from '../../input/schema-parts.ts';
import { type Axis, rangeSchema, readAxes, tooMany } from '../common/axes.ts';
import { type Skipped, settingName, trial, warnOfOverruled } from '../common/keys.ts';
import type { StudyReader } from '../study.ts';

export interface SweepStudy {
  kind: 'sweep';
  axes: Axis[];
  /** The playable combinations. `at` holds, for each axis, the index of its value. */
  points: { variant: Variant; at: number[] }[];
  skipped: Skipped[];
  measure: Measure;
}

const valuesSchema = z.union([z.array(z.unknown()), rangeSchema]);
const groupSchema = z.record(z.string(), z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]));

const schema = z
  .strictObject({
    params: z
      .record(z.string(), readLater(z.union([valuesSchema, groupSchema])))
      .describe('The values of each parameter, by its path: a list, or from, to and step'),
    measure: measureSchema.optional(),
  })
  .describe('Play every combination of these values, and chart the measure over them');

export const sweepReader: StudyReader<z.output<typeof schema>, SweepStudy> = {
  schema,
  async read(_shape, written, base, reader) {
    const params = written.at('params');
    const axes = readAxes(params, base);
    if (axes === undefined) return undefined;
    const size = axes.reduce((product, { values }) => product * values.length, 1);
    if (size > MAX_VARIANTS) return params.report(tooMany(size));
    const paths = axes.map(({ path }) => path);
    warnOfOverruled(base, paths, 'is swept');

    const played: CheckedVariant[] = [];
    const points: SweepStudy['points'] = [];
    const skipped: Skipped[] = [];
    for (const at of combinationsOf(axes)) {
      const swept = axes.map(({ path, values }, axis) => [path, values[at[axis]]] as const);
      const name = swept.map(([path, value]) => settingName(path, value)).join(', ');
      const layer = params.standIn(
        Object.fromEntries(axes.map(({ path, settings }, axis) => [path, settings[at[axis]]])),
      );
      const tried = await trial(params, () => reader.derive(base, name, { params: [layer] }));
      if ('reason' in tried) skipped.push({ name, ...tried });
      else {
        played.push(tried);
        points.push({ variant: { ...tried.variant, swept: Object.fromEntries(swept) }, at });
      }
    }
    if (played.length === 0) {
      return params.report(`No combination can be played. With ${skipped[0].name}: ${skipped[0].reason}`);
    }
    const measure = readMeasure(written.at('measure'), played);
    return (
      measure && { kind: 'sweep', axes: axes.map(({ path, values }) => ({ path, values })), points, skipped, measure }
    );
  },
};

/** The last axis changes fastest. */
function combinationsOf(axes: readonly Axis[]): number[][] {
  let combinations: number[][] = [[]];
  for (const { values } of axes)
    combinations = combinations.flatMap((start) => values.map((_, index) => [...start, index]));
  return combinations;
}
