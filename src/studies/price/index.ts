import { valueAt } from '../../engine/param-paths.ts';
import { type GameRows, ownRows } from '../../engine/param-upgrades.ts';
import { plainValue } from '../../engine/param-values.ts';
import { NONE, type NumberParam, type TableParam } from '../../engine/params.ts';
import { csvLines, INTERVAL, type OutputFile } from '../../report/csv.ts';
import { listed } from '../../report/text.ts';
import { drawMany, ListGames } from '../common/list-games.ts';
import { costColumn, ListSource, listCatalogue } from '../common/list-source.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import type { Goods } from './appraise.ts';
import { priceCharts } from './charts.ts';
import { CHECKS_SHARE, confirm, limitOn, strongestAt } from './checks.ts';
import { formulaOf } from './formula.ts';
import { read, schema } from './keys.ts';
import {
  type FormulaRow,
  hasPrices,
  isOffered,
  type PriceRecord,
  type PriceRow,
  type PriceStudy,
  type Sheet,
  type UnitPrice,
} from './record.ts';
import { Search } from './search.ts';
import { pointsList, priceView } from './view.ts';

/** For the report's sections on who wins, how long games last and what is counted. */
const SHOWN = { share: 0.1, least: 20, most: 400 };
/** A price that ends within this share of what its last armies paid has settled. */
const SETTLED = 0.15;

export default defineStudy({
  schema,
  trainsOnce: true,
  refuses: {
    expect: 'Its armies are random, and many are unfair on purpose. Test price-table.csv in an experiment of its own.',
  },
  read,
  run,
  tables: {
    prices: {
      file: 'prices.csv',
      columns: ['unit', 'cost', 'price', ...INTERVAL, 'status', 'kind', 'faction', 'print'],
    },
    priceFormula: { file: 'price-formula.csv', columns: ['term', 'points', ...INTERVAL] },
  },
  files,
  advises,
  view: (record) => ({ ...priceView(record), charts: () => priceCharts(record) }),
});

type PriceFindings = Findings<PriceRecord, { prices: PriceRow[]; priceFormula?: FormulaRow[] }>;

/** Finds the costs that make armies of equal points even, and tries them on fresh armies. */
async function run(study: PriceStudy, scope: Scope): Promise<PriceFindings> {
  const catalogue = listCatalogue(scope.base, study);
  const columns = catalogue.items.map(({ kind }) => costColumn(scope.base, study, kind)?.param as NumberParam);
  const goods: Goods = { study, catalogue, columns };
  const games = new ListGames(scope, study);
  const shown = (searched: number) => Math.min(SHOWN.most, Math.max(SHOWN.least, Math.ceil(SHOWN.share * searched)));
  const expect = (searched: number) => scope.plan(Math.round(searched * (1 + CHECKS_SHARE)) + shown(searched));
  expect(scope.experiment.games);

  const search = new Search(scope, goods, games);
  await search.run(expect);
  const { appraisal, effort } = search;
  const { model, units, partnerships } = appraisal;
  const { table, column, budget, anchor } = study;
  const record: PriceRecord = { kind: 'price', table, column, budget, anchor, units, search: effort, partnerships };
  const upgrades = costColumn(scope.base, study, 'upgrade');
  if (upgrades !== undefined) record.upgrades = [upgrades.table, upgrades.name];
  if (!study.swaps) record.seating = study.forces.length === 1 ? 'alone' : 'fixed';
  if (study.formula)
    record.formula = formulaOf(study.formula, valueAt(scope.base.values, table) as GameRows, appraisal);
  if (model !== undefined && hasPrices(record)) {
    expect(effort.games);
    warnIfUnsettled(scope, units, search.source.catalogue.costs);
    if (study.swaps) record.firstSeat = model.firstSeat;
    const [before, after] = [catalogue.costs, units.map(({ print }) => print)].map((costs) => search.sourceAt(costs));
    Object.assign(record, await confirm(games, before, after, effort.games, model));
    if (isOffered(record)) await findStrongest(record, scope, games, search, [before, after]);
    else for (const unit of units) unit.print = unit.cost;
  }
  if (isOffered(record)) record.sheets = sheetsOf(scope, study, units);

  const printed = search.sourceAt(units.map(({ print }) => print));
  const source = printed.meetings.length > 0 ? printed : search.source;
  const dice = games.dice('shown');
  const name = isOffered(record) ? 'random armies at the new prices' : 'random armies';
  await games.show(
    source,
    name,
    drawMany(shown(effort.games), () => source.pairing(dice)),
  );
  // Fewer games than planned were played if there was no table to check.
  scope.plan(0);
  return findingsOf(record);
}

async function findStrongest(
  record: PriceRecord,
  scope: Scope,
  games: ListGames,
  search: Search,
  [before, after]: ListSource[],
) {
  const hunt = (name: string, source: ListSource) =>
    strongestAt(games, name, source, search.played, record.search.games);
  if (record.confirmation?.verdict !== 'unchanged')
    record.strongestBefore = (await hunt('strongest before', before))?.strongest;
  const found = await hunt('strongest', after);
  if (found === undefined) return;
  record.strongest = found.strongest;
  const usual = record.seating === 'alone' ? (record.confirmation?.after?.scores?.[0][1].value ?? 1) : 0.5;
  const limit = limitOn(after, found.army, found.strongest.score, usual, record.units);
  if (limit === undefined) return;
  const { items } = after.catalogue;
  const limited = { ...after.catalogue, items: items.with(limit.item, { ...items[limit.item], most: limit.max }) };
  const then = await hunt('strongest with a max', ListSource.of(scope.base, after.terms, limited));
  if (then !== undefined) record.limit = { unit: items[limit.item].name, max: limit.max, strongest: then.strongest };
}

function warnIfUnsettled(scope: Scope, units: readonly UnitPrice[], paid: readonly number[]): void {
  const moving = units.filter(({ price, ci_low: low, ci_high: high, inNumbers }, item) => {
    if (price === null || low === null || high === null || price <= 0 || inNumbers !== undefined) return false;
    return Math.abs(price - paid[item]) > SETTLED * price + (high - low) + 0.5;
  });
  if (moving.length === 0) return;
  scope.warn(
    `The price of ${listed(moving.map(({ unit }) => unit))} had not settled: the last armies paid a very different cost. ` +
      'Run again from price-table.csv, with a budget that can afford every unit.',
  );
}

/** Whole, since a sheet of costs alone would take the place of the one that holds the stats. */
function sheetsOf({ base }: Scope, study: PriceStudy, units: readonly UnitPrice[]): PriceRecord['sheets'] {
  const sheetOf = (kind: string): Sheet => {
    const { table, name: cost } = costColumn(base, study, kind) as NonNullable<ReturnType<typeof costColumn>>;
    const rows = valueAt(base.values, table) as GameRows;
    const names = ownRows(rows);
    const others = Object.keys(rows[names[0]]).filter((column) => column !== cost);
    const printOf = (name: string) => units.find((unit) => unit.kind === kind && unit.unit === name)?.print;
    const { columns } = valueAt(base.game.params, table) as TableParam;
    // A blank means the same there, and a dash would be written with a mark to keep it from being a formula.
    const tidy = (cell: unknown, column: string) => (cell === NONE && columns[column].default === NONE ? '' : cell);
    const cells = (name: string) => [
      printOf(name) ?? rows[name][cost],
      ...others.map((column) => tidy(rows[name][column], column)),
    ];
    return [['name', cost, ...others], ...names.map((name) => [name, ...cells(name).map(plainValue)])];
  };
  return { units: sheetOf('unit'), ...(study.upgrades.length > 0 && { upgrades: sheetOf('upgrade') }) };
}

function files(record: PriceRecord): OutputFile[] {
  if (!isOffered(record)) return [];
  const { units = [['name', record.column], ...record.units.map(({ unit, print }) => [unit, print])], upgrades } =
    record.sheets ?? {};
  const list = pointsList(record).flatMap(([group, rows]) =>
    rows.map(({ unit, cost, print }) => [group, unit, cost, print]),
  );
  return [
    { path: 'price-table.csv', content: csvLines(units) },
    ...(upgrades ? [{ path: 'price-upgrades.csv', content: csvLines(upgrades) }] : []),
    { path: 'points-list.csv', content: csvLines([['faction', 'name', 'old', 'new'], ...list]) },
  ];
}

function advises(record: PriceRecord) {
  const changed = isOffered(record) ? record.units.filter(({ cost, print }) => cost !== print) : [];
  return changed.map(({ unit, kind, cost, print }) => {
    const [table, column] = (kind === 'upgrade' && record.upgrades) || [record.table, record.column];
    return { path: `${table}.${unit}.${column}`, from: cost, to: print };
  });
}

function findingsOf(record: PriceRecord): PriceFindings {
  const prices = record.units.map(({ unit, cost, price, ci_low, ci_high, status, kind, faction, print }) => {
    return { unit, cost, price, ci_low, ci_high, status, kind, faction, print };
  });
  const conclusions = record.units
    .filter(({ status }) => status !== 'anchor')
    .map(({ unit, worth, ci_low: low, ci_high: high }) => ({
      name: `price of ${unit}`,
      value: worth,
      low,
      high,
      isRate: false,
    }));
  const formula = typeof record.formula === 'object' ? { priceFormula: record.formula.terms } : {};
  return { tables: { prices, ...formula }, record, conclusions, poolsVariants: true };
}
