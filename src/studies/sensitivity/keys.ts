import { z } from 'zod';
import { scalarsOf } from '../../engine/param-paths.ts';
import { MAX_VARIANTS } from '../../input/limits.ts';
import type { Measure } from '../../input/measures.ts';
import { readMeasure } from '../../input/read-measure.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { measureSchema, textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant, Patch, Variant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { checkMargin, marginSchema, measurable, type Skipped, settingName } from '../common/keys.ts';
import { doubtfulScalars, type Move, movesOf, namedScalars } from './moves.ts';

export interface SensitivityStudy {
  kind: 'sensitivity';
  /** The paths of the single values to move. */
  params: string[];
  /** What was not chosen, though it might have been. */
  leftOut: Skipped[];
  measure: Measure;
  margin?: number;
}

export const schema = z
  .strictObject({
    params: z
      .array(textSchema, { error: 'a list of parameters' })
      .min(1)
      .nullish()
      .describe(
        'The paths of parameters, groups, tables, rows or forces. The default is every interpreted or invented rule',
      ),
    measure: measureSchema.optional(),
    margin: marginSchema,
  })
  .describe('Move each parameter alone, and rank the effects');

export async function read(
  { margin }: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<SensitivityStudy | undefined> {
  const params = written.at('params');
  const chosen = params.isGiven ? namedScalars(params, base) : doubtfulScalars(params, base);
  const measure = readMeasure(written.at('measure'), [base]);
  if (chosen === undefined || measure === undefined) return undefined;
  checkMargin(written.at('margin'), margin, measure);

  const count = chosen.scalars.flatMap((scalar) => movesOf(scalar, base)).length;
  if (count > MAX_VARIANTS) {
    return params.report(
      `These parameters have ${count} moves, and the most is ${MAX_VARIANTS}. List fewer under params.`,
    );
  }
  const paths = chosen.scalars.map(({ path }) => path);
  const study: SensitivityStudy = { kind: 'sensitivity', params: paths, leftOut: chosen.leftOut, measure, margin };
  const { moves, skipped } = movesFrom(base, study);
  for (const { variant, patch } of moves) reader.attempt(base, variant.name, patch);
  return moves.length > 0 ? study : params.report(`No move can be played. ${skipped[0].name}: ${skipped[0].reason}`);
}

/** The variants that the study plays, starting from the values of `base`. */
export function movesFrom(base: CheckedVariant, { params, leftOut, measure }: SensitivityStudy) {
  const scalars = new Map(scalarsOf(base.game.params, base.values).map((scalar) => [scalar.path, scalar]));
  const wanted = params.flatMap((path) => scalars.get(path) ?? []).flatMap((scalar) => movesOf(scalar, base));
  const fixed = params
    .filter((path) => !wanted.some((move) => move.path === path))
    .map((name) => ({ name, reason: 'It has no neighbouring value to move to. Try others with sweep.' }));
  const skipped = [...leftOut, ...fixed];
  const moves: { move: Move; variant: Variant; patch: Patch }[] = [];
  for (const move of wanted) {
    const name = settingName(move.path, move.to);
    const patch = { params: [{ [move.path]: move.to }] };
    const made = measurable(base, name, patch, measure);
    if ('reason' in made) skipped.push({ name, reason: made.reason });
    else moves.push({ move, variant: made.variant, patch });
  }
  return { moves, skipped };
}
