import { median } from 'simple-statistics';
import { z } from 'zod';
import { type Catalogue, catalogueOf, factionsIn } from '../../armies/catalogue.ts';
import { isOpenTo } from '../../armies/draw.ts';
import { valueAt } from '../../engine/param-paths.ts';
import { type GameRows, ownRows } from '../../engine/param-upgrades.ts';
import type { TableParam } from '../../engine/params.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { numberSchema, textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import {
  listForcesSchema,
  readFaction,
  readListForces,
  readMeetings,
  readName,
  usualPoints,
} from '../common/list-keys.ts';
import { costColumn } from '../common/list-source.ts';
import { readFormula } from './formula.ts';
import type { PriceStudy } from './record.ts';

/** Beyond this, the fit grows slow and each would appear in too few armies. */
const MOST_UNITS = 200;

export const schema = z
  .strictObject({
    forces: listForcesSchema,
    budget: numberSchema({ kind: 'number' })
      .refine((budget) => budget > 0, 'price.budget must be more than 0.')
      .optional()
      .describe('The points that an army may spend. The default is what the forces cost as written'),
    anchor: textSchema
      .optional()
      .describe("The unit that keeps its cost. Without one, the units' costs keep their total"),
    factions: z
      .array(textSchema)
      .optional()
      .describe('Each army buys from one of these. The default is all; [] mixes them'),
    column: textSchema.optional().describe('The column that holds the costs. The default is cost'),
    units: z.array(textSchema).optional().describe('The units and upgrades to field and price. The default is all'),
    formula: z.array(textSchema).optional().describe('Stats to fit the prices to, such as [move, models * wounds]'),
  })
  .describe('Find the costs that make armies of equal points even');

export async function read(
  shape: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<PriceStudy | undefined> {
  const { problems } = written.source;
  const before = problems.count;
  const found = readListForces(written.at('forces'), base);
  if (found === undefined) return undefined;
  const { forces, table } = found;
  reader.warnOfOverruled(forces, 'is filled with random armies');
  const column = readColumn(written.at('column'), table, valueAt(base.game.params, table) as TableParam);
  if (column === undefined) return undefined;

  const upgrades = costColumn(base, { forces, column }, 'upgrade') === undefined ? [] : undefined;
  const whole = catalogueOf(base.game, base.values, forces, { column, upgrades });
  const rows = valueAt(base.values, table) as GameRows;
  const anchor = written.at('anchor').isGiven ? readName(written.at('anchor'), 'unit', ownRows(rows)) : '';
  const named =
    shape.factions &&
    written
      .at('factions')
      .members()
      .map((member) => readFaction(member, whole, table));
  const names = whole.items.map(({ name }) => name);
  const listed =
    shape.units &&
    written
      .at('units')
      .members()
      .map((member) => readName(member, 'unit', names));
  if (anchor === undefined || problems.count > before) return undefined;

  const isWanted = (item: number) =>
    (listed === undefined || listed.includes(names[item]) || names[item] === anchor) &&
    (!named?.length || named.some((faction) => isOpenTo(whole, item, faction)));
  const kept = [...names.keys()].filter(isWanted);
  const isTaken = (item: number) => kept.some((unit) => whole.options[unit].includes(item));
  const chosen = {
    forces,
    column,
    units: kept.filter((item) => whole.items[item].kind === 'unit').map((item) => names[item]),
    // An upgrade for another faction's units is none of this study's business; one that nobody can take is told of.
    upgrades: kept
      .filter((item) => whole.items[item].kind === 'upgrade')
      .filter((item) => isTaken(item) || !whole.options.flat().includes(item))
      .map((item) => names[item]),
  };
  const catalogue = catalogueOf(base.game, base.values, forces, chosen);
  const budget = shape.budget ?? usualPoints(base, chosen, catalogue);
  checkScale({ table, column, budget, anchor }, catalogue, written);
  const formula = shape.formula && readFormula(written.at('formula'), base, table, chosen.units);
  if (problems.count > before) return undefined;

  const factions = [...new Set((named as string[] | undefined) ?? factionsIn(catalogue))];
  const first = { ...catalogue, costs: firstCosts(catalogue, budget) };
  const choice = { catalogue: first, factions, mirrors: false };
  const terms = readMeetings(written.at('budget'), base, { ...chosen, points: budget }, choice);
  return terms && { kind: 'price', ...terms, table, budget, anchor, ...(formula && { formula }) };
}

/** A unit's cost of 0 is often a blank to be filled in, and what is too dear to field could never be priced. */
export function firstCosts({ items, costs }: Catalogue, budget: number): number[] {
  const typical = median(costs.filter((cost, item) => cost > 0 && items[item].kind === 'unit'));
  const usual = Math.min(budget, costs.every(Number.isInteger) ? Math.round(typical) : typical);
  return costs.map((cost, item) => (cost > budget || (cost <= 0 && items[item].kind === 'unit') ? usual : cost));
}

function readColumn(written: Written, path: string, { columns }: TableParam): string | undefined {
  const numeric = Object.keys(columns).filter((name) => ['int', 'number'].includes(columns[name].kind));
  const column = readName(written.isGiven ? written : written.standIn('cost'), `number column of ${path}:`, numeric);
  return column === 'max' ? written.report('The max column limits copies, and cannot hold costs.') : column;
}

function checkScale(
  { table, column, budget, anchor }: Pick<PriceStudy, 'table' | 'column' | 'budget' | 'anchor'>,
  { items, costs }: Catalogue,
  written: Written,
): void {
  const before = written.source.problems.count;
  const at = items.findIndex(({ name }) => name === anchor);
  const refuseAnchor = (fault: string) => written.at('anchor').report(`The anchor sets the scale, but ${fault}.`);
  if (anchor === '') {
    if (!items.some(({ kind }, item) => kind === 'unit' && costs[item] > 0 && costs[item] <= budget)) {
      const why = costs.some((cost) => cost > 0) ? `costs ${budget} or less` : `has a ${column} above 0`;
      written.report(`No unit of ${table} ${why}. Give each a first guess that an army can afford, however rough.`);
    }
  } else if (at < 0) refuseAnchor(`${anchor} is in none of the factions`);
  else if (costs[at] <= 0)
    refuseAnchor(`${table}.${anchor}.${column} is ${costs[at]}. Choose a unit that costs something`);
  else if (costs[at] > budget) refuseAnchor(`${anchor} costs ${costs[at]}, more than the budget of ${budget}`);
  else if (items[at].most === 0) refuseAnchor(`${table}.${anchor}.max is 0, so no army may hold it`);

  if (written.source.problems.count > before) return;
  const units = written.at('units');
  if (items.length < 2) units.report(`There is nothing to price beside ${items[0]?.name ?? 'the anchor'}.`);
  if (items.length > MOST_UNITS) {
    units.report(`At most ${MOST_UNITS} units can be priced at once, not ${items.length}. List some in price.units.`);
  }
}
