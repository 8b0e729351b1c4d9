import { z } from 'zod';
import { LENGTH } from '../../engine/metrics.ts';
import { readName } from '../../input/read-measure.ts';
import { numberSchema, textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';

export interface ImpactStudy {
  kind: 'impact';
  metric?: string;
  early?: number;
  deny: string[] | 'all';
}

export const schema = z
  .strictObject({
    metric: textSchema
      .optional()
      .describe('The metric whose subjects are observed, such as the cards that were bought'),
    early: numberSchema({ kind: 'int', min: 0 })
      .optional()
      .describe('Also observe each subject when it came by this round'),
    deny: z
      .union([textSchema, z.array(textSchema)])
      .optional()
      .describe('The kinds of action to forbid to one side at a time, or all'),
  })
  .describe('Find what a card or a rule is worth to the side that has it');

export async function read(
  shape: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
): Promise<ImpactStudy | undefined> {
  const { early, deny = [] } = shape;
  const kinds = [...new Set([deny].flat().map((kind) => kind.trim()))];
  if (shape.metric === undefined && kinds.length === 0) {
    return written.report('impact needs a metric to observe, or actions to deny, as in { metric: bought, deny: all }.');
  }
  const metric = shape.metric === undefined ? undefined : readName(written.at('metric'), [base]);
  if (metric === LENGTH) return written.at('metric').report(`${LENGTH} belongs to no side, so it cannot be observed.`);
  if (early !== undefined && shape.metric === undefined) return written.at('early').report('early needs a metric.');
  if (early !== undefined && base.game.round === undefined) {
    return written.at('early').report(`early counts rounds, and ${base.game.name} has no round function.`);
  }
  return { kind: 'impact', metric, early, deny: deny === 'all' ? deny : kinds };
}
