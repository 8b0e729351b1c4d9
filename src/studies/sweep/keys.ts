import { z } from 'zod';
import { MAX_VARIANTS } from '../../input/limits.ts';
import type { Measure } from '../../input/measures.ts';
import { readMeasure } from '../../input/read-measure.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { measureSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { axesSchema, combinationsOf, type PlannedAxis, readAxes, tooMany } from '../common/axes.ts';

export interface SweepStudy {
  kind: 'sweep';
  axes: PlannedAxis[];
  measure: Measure;
}

export const schema = z
  .strictObject({
    params: axesSchema,
    measure: measureSchema.optional(),
  })
  .describe('Play every combination of these values, and chart the measure over them');

export async function read(
  _shape: unknown,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<SweepStudy | undefined> {
  const params = written.at('params');
  const axes = await readAxes(params, base, reader);
  if (axes === undefined) return undefined;
  const size = axes.reduce((product, { values }) => product * values.length, 1);
  if (size > MAX_VARIANTS) return params.report(tooMany(size));
  reader.warnOfOverruled(
    axes.map(({ path }) => path),
    'is swept',
  );

  // Playable combinations are tried only until each value has been in one: enough to find what the user should fix.
  const seen = axes.map(() => new Set<number>());
  let refusal = '';
  for (const { name, patch, at } of combinationsOf(axes)) {
    if (at.every((index, axis) => seen[axis].has(index))) continue;
    const made = reader.attempt(base, name, patch);
    if ('reason' in made) refusal ||= `With ${name}: ${made.reason}`;
    else for (const [axis, index] of at.entries()) seen[axis].add(index);
  }
  if (reader.tried.length === 0) return params.report(`No combination can be played. ${refusal}`);
  const measure = readMeasure(written.at('measure'), reader.tried);
  return measure && { kind: 'sweep', axes, measure };
}
