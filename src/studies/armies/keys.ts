import { z } from 'zod';
import { catalogueOf, factionsIn } from '../../armies/catalogue.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { numberSchema, textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { listForcesSchema, readFaction, readListForces, readMeetings, usualPoints } from '../common/list-keys.ts';
import { costColumn, type ListTerms } from '../common/list-source.ts';

export interface ArmiesStudy extends ListTerms {
  kind: 'armies';
  /** The faction whose lists are ranked. */
  faction?: string;
}

export const schema = z
  .strictObject({
    forces: listForcesSchema,
    points: numberSchema({ kind: 'number' })
      .refine((points) => points > 0, 'armies.points must be more than 0.')
      .optional()
      .describe('The most that a list may cost. Without size, the default is what the forces cost as written'),
    size: numberSchema({ kind: 'int', min: 1 })
      .optional()
      .describe('The number of units in every list, as for a party'),
    faction: textSchema.optional().describe('The faction whose lists are ranked. The default is all'),
  })
  .describe("Find the strongest legal lists at today's costs, or the best and worst parties");

export async function read(
  { points: given, size }: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<ArmiesStudy | undefined> {
  const found = readListForces(written.at('forces'), base);
  if (found === undefined) return undefined;
  const { forces, table } = found;
  reader.warnOfOverruled(forces, 'is filled with the lists to be tried');
  const whole = catalogueOf(base.game, base.values, forces);
  const column = 'cost';
  const { least, most } = whole.size;
  if (
    (given !== undefined || size === undefined) &&
    !(costColumn(base, { forces, column }, 'unit') && whole.costs.some(Boolean))
  ) {
    return written
      .at('points')
      .report(`No unit of ${table} has a cost. Give the size of a list in place of points, as in size: 4.`);
  }
  if (size !== undefined && (size < least || size > most)) {
    return written.at('size').report(`${forces[0]} holds from ${least} to ${most} units, so size cannot be ${size}.`);
  }
  const faction = written.at('faction').isGiven ? readFaction(written.at('faction'), whole, table) : null;
  if (faction === undefined) return undefined;

  const namesOf = (kind: string) => whole.items.filter((item) => item.kind === kind).map(({ name }) => name);
  const points = given ?? (size === undefined ? usualPoints(base, { forces, column }, whole) : null);
  // With no points to pay for them, every list would simply take every upgrade.
  const upgrades = points === null ? [] : namesOf('upgrade');
  const asked = { forces, column, units: namesOf('unit'), upgrades, points, ...(size !== undefined && { size }) };
  const catalogue = {
    ...catalogueOf(base.game, base.values, forces, asked),
    ...(size && { size: { least: size, most: size } }),
  };
  const factions = faction !== null && forces.length === 1 ? [faction] : factionsIn(whole);
  const terms = readMeetings(written.at(points === null ? 'size' : 'points'), base, asked, {
    catalogue,
    factions,
    mirrors: true,
  });
  if (terms === undefined) return undefined;
  if (faction === null) return { kind: 'armies', ...terms };
  if (terms.meetings.flat().includes(faction)) return { kind: 'armies', ...terms, faction };
  return written.at('faction').report(`No legal list of ${faction} was found for ${forces.join(' or ')}.`);
}
