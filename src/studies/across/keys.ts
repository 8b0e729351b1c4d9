import { z } from 'zod';
import { isRate, type Measure, rangeOf } from '../../input/measures.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { numberSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { axesSchema, combinationsOf, type PlannedAxis, readAxes } from '../common/axes.ts';

export interface AcrossPlan {
  axes: PlannedAxis[];
  /** Each is given in turn to the study that is repeated. */
  targets?: number[];
}

/** Each setting is a whole run, with a folder of its own. */
const MOST_SETTINGS = 100;

export const schema = z
  .strictObject({
    params: axesSchema.optional(),
    target: z
      .array(numberSchema({ kind: 'number' }))
      .min(1)
      .optional()
      .describe('Targets for tune, each in turn'),
  })
  .describe('Repeat the experiment in each setting, and say whether its answer holds in all');

export async function read(
  { target: targets }: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
  repeated?: object,
): Promise<AcrossPlan | undefined> {
  const params = written.at('params');
  if (!params.isGiven && targets === undefined)
    return written.report('across needs settings, as in { params: { map: [city, field] } }.');
  const axes = params.isGiven ? await readAxes(params, base, reader) : [];
  if (axes === undefined) return undefined;
  const count = axes.reduce((product, { values }) => product * values.length, targets?.length ?? 1);
  if (count > MOST_SETTINGS)
    return written.report(`across has ${count} settings, and the most is ${MOST_SETTINGS}. A sweep takes more.`);
  if (targets !== undefined) checkTargets(written.at('target'), targets, repeated);
  reader.warnOfOverruled(
    axes.map(({ path }) => path),
    'is set by across',
  );
  for (const { name, patch } of combinationsOf(axes)) reader.attemptUnder(base, name, patch, params);
  return { axes, targets };
}

function checkTargets(written: Written, targets: readonly number[], repeated: object | undefined): void {
  if (repeated === undefined || !('target' in repeated && 'measure' in repeated)) {
    // If the study itself was faulty, that has been said already.
    if (written.source.problems.count === 0)
      written.report('across.target goes with a tune that has one measure and one target.');
    return;
  }
  const measure = repeated.measure as Measure;
  const [least, most] = rangeOf(measure);
  for (const [index, target] of targets.entries()) {
    if (targets.indexOf(target) < index) written.at(index).report(`The targets hold ${target} twice.`);
    if (isRate(measure) && !(least < target && target < most)) {
      written.at(index).mustBe(`a fraction above ${least} and below ${most}, such as 0.5 or 50%`);
    }
  }
}
