import { z } from 'zod';
import { unknownName } from '../../engine/nearest.ts';
import { type Rows, valueAt } from '../../engine/param-paths.ts';
import { ownRows } from '../../engine/param-upgrades.ts';
import { matchName } from '../../engine/param-values.ts';
import type { ForceParam, TableParam } from '../../engine/params.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { numberSchema, textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { forcesSchema, readForcePair } from '../common/forces.ts';

export interface PriceStudy {
  kind: 'price';
  /** The paths of the first and the second side's force. */
  forces: [string, string];
  /** The path of the table that both draw on. */
  table: string;
  column: string;
  budget: number;
  anchor: string;
  /** The rows to field and price, in the table's order. */
  units: string[];
}

/** The number of pairings is bounded, and more units than this would each appear in too few. */
const MOST_UNITS = 200;

export const schema = z
  .strictObject({
    forces: forcesSchema,
    budget: numberSchema({ kind: 'number' })
      .refine((budget) => budget > 0, 'price.budget must be more than 0.')
      .describe('The points that an army may spend'),
    anchor: textSchema.describe('The unit that keeps its cost, and so sets the scale'),
    column: textSchema.optional().describe('The column that holds the costs. The default is cost'),
    units: z.array(textSchema).optional().describe('The rows to field and price. The default is all'),
  })
  .describe('Find the costs that make armies of equal points even');

export async function read(
  { budget }: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<PriceStudy | undefined> {
  if (base.sides.length < 2) return written.report(`price needs two sides, and ${base.game.name} has one.`);
  const armies = readForces(written.at('forces'), base);
  if (armies === undefined) return undefined;
  const { forces, table } = armies;
  reader.warnOfOverruled(forces, 'is filled with random armies');
  const rows = valueAt(base.values, table) as Rows;
  const column = readColumn(written.at('column'), table, valueAt(base.game.params, table) as TableParam);
  const anchor = readName(written.at('anchor'), 'unit', ownRows(rows));
  const listed = readUnits(written.at('units'), rows);
  if (column === undefined || anchor === undefined || listed === undefined) return undefined;

  const units = ownRows(rows).filter((unit) => unit === anchor || listed.includes(unit));
  const study: PriceStudy = { kind: 'price', forces, table, column, budget, anchor, units };
  return isSound(study, rows, written) ? study : undefined;
}

function readName(written: Written, what: string, names: readonly string[]): string | undefined {
  const name = String(written.value);
  return matchName(name, names) ?? written.report(unknownName(what, name, names));
}

function readForces(written: Written, base: CheckedVariant): Pick<PriceStudy, 'forces' | 'table'> | undefined {
  const forces = readForcePair(written, base);
  if (forces === undefined) return undefined;
  const [first, second] = forces;
  const [table, other] = forces.map((path) => (valueAt(base.game.params, path) as ForceParam).table);
  if (table === other) return { forces, table };
  return written.report(
    `Armies swap seats, so both must draw on one table: ${first} has ${table}, ${second} ${other}.`,
  );
}

function readColumn(written: Written, path: string, { columns }: TableParam): string | undefined {
  const numeric = Object.keys(columns).filter((name) => ['int', 'number'].includes(columns[name].kind));
  const column = readName(written.isGiven ? written : written.standIn('cost'), `number column of ${path}:`, numeric);
  return column === 'max' ? written.report('The max column limits copies, and cannot hold costs.') : column;
}

function readUnits(written: Written, rows: Rows): string[] | undefined {
  if (!written.isGiven) return ownRows(rows);
  const units = written.members().map((member) => readName(member, 'unit', ownRows(rows)));
  return units.every((unit) => unit !== undefined) ? units : undefined;
}

function isSound({ table, column, budget, anchor, units }: PriceStudy, rows: Rows, written: Written): boolean {
  const { problems } = written.source;
  const before = problems.count;
  const cost = rows[anchor][column] as number;
  const refuseAnchor = (fault: string) => written.at('anchor').report(`The anchor sets the scale, but ${fault}.`);
  if (cost <= 0) refuseAnchor(`${table}.${anchor}.${column} is ${cost}. Choose a unit that costs something`);
  else if (cost > budget) refuseAnchor(`${anchor} costs ${cost}, more than the budget of ${budget}`);
  else if (rows[anchor].max === 0) refuseAnchor(`${table}.${anchor}.max is 0, so no army may hold it`);

  if (units.length < 2) written.at('units').report(`There is nothing to price beside the anchor, ${anchor}.`);
  if (units.length > MOST_UNITS) {
    written
      .at('units')
      .report(`At most ${MOST_UNITS} units can be priced at once, not ${units.length}. List some in price.units.`);
  }
  return problems.count === before;
}
