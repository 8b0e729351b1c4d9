import { z } from 'zod';
import { scalarsOf } from '../../engine/param-paths.ts';
import { MAX_VARIANTS } from '../../input/limits.ts';
import type { Measure } from '../../input/measures.ts';
import { readMeasure } from '../../input/read-measure.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { agentsSchema, gameSchema, measureSchema, paramsSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant, Patch } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { forcePaths } from '../common/forces.ts';
import { checkMargin, marginSchema } from '../common/keys.ts';

export interface CompareStudy {
  kind: 'compare';
  /** The first is the baseline. */
  variants: { name: string; patch: Patch }[];
  measure: Measure;
  others: Measure[];
  /** The default rests on the baseline's games, and so is not known yet. */
  margin?: number;
}

const variantSchema = z.strictObject({
  params: paramsSchema.optional(),
  agents: agentsSchema.optional(),
  game: gameSchema.optional(),
});

export const schema = z
  .strictObject({
    variants: z
      .record(z.string(), variantSchema.nullable(), { error: 'a map of variants by name, the baseline first' })
      .describe('What each variant changes, by its name. The first is the baseline'),
    measure: measureSchema.optional(),
    measures: z.array(measureSchema).min(1).optional().describe('Several measures to judge, the main one first'),
    margin: marginSchema,
  })
  .describe('Play variants on the same dice, and say how each differs from the first');

export async function read(
  { margin }: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<CompareStudy | undefined> {
  const variants = await readVariants(written.at('variants'), base, reader);
  const [one, several] = [written.at('measure'), written.at('measures')];
  if (one.isGiven && several.isGiven) return several.report('Give measure or measures, not both.');
  const measures =
    variants && (several.isGiven ? several.members() : [one]).map((own) => readMeasure(own, reader.tried));
  if (variants === undefined || !measures?.every((own) => own !== undefined)) return undefined;
  const [measure, ...others] = measures;
  reader.warnOfOverruled(setByAll(written.at('variants'), base), 'is set by every variant');
  checkMargin(written.at('margin'), margin, measure);
  return { kind: 'compare', variants, measure, others, margin };
}

async function readVariants(written: Written, base: CheckedVariant, reader: VariantReader) {
  const members = written.members();
  if (members.length < 2)
    return written.report('compare needs at least two variants: a baseline, and one to set against it.');
  if (members.length > MAX_VARIANTS)
    return written.report(`compare takes at most ${MAX_VARIANTS} variants, not ${members.length}.`);
  const variants: CompareStudy['variants'] = [];
  for (const member of members) {
    const name = member.key.trim();
    if (name === '') member.report('A variant needs a name.');
    else if (variants.some((other) => other.name === name)) member.report(`Two variants are called "${name}".`);
    else {
      const changes = { game: member.at('game'), params: [member.at('params')], agents: [member.at('agents')] };
      const patch = await reader.patch(base, name, changes);
      if (patch !== undefined) variants.push({ name, patch });
    }
  }
  return variants.length === members.length ? variants : undefined;
}

/** A table or a group is left out: a variant that sets part of one keeps the rest. */
function setByAll(variants: Written, { game, values }: CheckedVariant): string[] {
  const forces = forcePaths(game);
  const scalars = scalarsOf(game.params, values).map(({ path }) => path);
  return [...forces, ...scalars].filter((path) => variants.members().every((one) => one.at('params', path).isGiven));
}
