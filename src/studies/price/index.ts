import { deriveKey, KeyedDice } from '../../engine/dice.ts';
import { runKey } from '../../engine/seed.ts';
import { listed } from '../../findings/warnings.ts';
import { csvLines, INTERVAL } from '../../report/csv.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { appraise } from './appraise.ts';
import { Arena } from './arena.ts';
import { priceCharts } from './charts.ts';
import { CONFIRMATION_SHARE, confirm, fullSpender, rootOf, squaredMisses } from './confirm.ts';
import { type PriceStudy, read, schema } from './keys.ts';
import { type Costs, Market } from './market.ts';
import { curvedModel, worthInNumbers } from './model.ts';
import { hasPrices, type PriceRecord, type PriceRow, type UnitPrice } from './record.ts';
import { search } from './search.ts';
import { HUNT_SHARE, strongestArmy } from './strongest.ts';
import { priceView } from './view.ts';

/** The forces as written are played too, so that the report has a game's length and metrics to show. */
const BASE_GAMES = { share: 0.2, most: 400 };
/** A price that ends within this share of what its last armies paid has settled. */
const SETTLED = 0.15;

export default defineStudy({
  trainsOnce: true,
  schema,
  refuses: {
    precision: 'Prices are in points, and no one measure decides them. Set games, the budget of the whole search.',
    expect: 'Its armies are random, and many are unfair on purpose. Test price-table.csv in an experiment of its own.',
  },
  read,
  run,
  tables: { prices: { file: 'prices.csv', columns: ['unit', 'cost', 'price', ...INTERVAL, 'status'] } },
  files(record) {
    const rows = record.units.map(({ unit, print }) => [unit, print]);
    return hasPrices(record)
      ? [{ path: 'price-table.csv', content: csvLines([['name', record.column], ...rows]) }]
      : [];
  },
  view: (record) => ({ ...priceView(record), charts: () => priceCharts(record) }),
});

type PriceFindings = Findings<PriceRecord, { prices: PriceRow[] }>;

/** Finds the costs that make armies of equal points even, and tries them on fresh armies. */
async function run(study: PriceStudy, scope: Scope): Promise<PriceFindings> {
  const { games, seed } = scope.experiment;
  const market = new Market(study, scope.base);
  const arena = new Arena(scope, market);
  const dice = new KeyedDice(deriveKey(runKey(seed), 'price'));
  const baseGames = Math.min(BASE_GAMES.most, Math.ceil(BASE_GAMES.share * games));
  scope.plan(Math.round(games * (1 + 2 * CONFIRMATION_SHARE + HUNT_SHARE)) + baseGames);

  const { model, lastCosts, effort } = await search(market, arena, games, dice.stream('search'));
  const units = appraise(market, model);
  const { table, column, budget, anchor } = study;
  const record: PriceRecord = { kind: 'price', table, column, budget, anchor, units, search: effort };

  if (model !== undefined && hasPrices(record)) {
    warnIfUnsettled(scope, units, lastCosts);
    const curved = curvedModel(market, model);
    for (const [index, unit] of units.entries())
      unit.inNumbers = curved && worthInNumbers(market, model, curved, index);
    record.firstSeat = model.firstSeat([], []);
    const showsLuck = effort.games > 2 * effort.pairings;
    if (showsLuck) record.misfit = rootOf(squaredMisses(model.duels, ({ armies }) => model.score(armies)));

    const printed = units.map(({ print }) => print);
    const before = fullSpender(market, market.costs, dice.stream('before'));
    const after = fullSpender(market, printed, dice.stream('after'));
    const { confirmation, winners } = await confirm(arena, before, after, games);
    record.confirmation = confirmation;
    record.strongest = await strongestArmy({ market, arena, recruiter: after, model: curved ?? model, winners }, games);
  }
  await scope.play([{ variants: [scope.base.variant], from: 0, to: baseGames }]);
  // Fewer games than planned were played if there was no table to confirm.
  scope.plan(0);
  return findingsOf(record);
}

function warnIfUnsettled(scope: Scope, units: readonly UnitPrice[], paid: Costs): void {
  const moving = units.filter(({ price, ci_low: low, ci_high: high }, unit) => {
    if (price === null || low === null || high === null || price <= 0) return false;
    return Math.abs(price - paid[unit]) > SETTLED * price + (high - low);
  });
  if (moving.length === 0) return;
  scope.warn(
    `The price of ${listed(moving.map(({ unit }) => unit))} had not settled: the last armies paid a very different cost. ` +
      'Run again from price-table.csv, with a budget that can afford every unit.',
  );
}

function findingsOf(record: PriceRecord): PriceFindings {
  const prices = record.units.map(({ unit, cost, price, ci_low, ci_high, status }) => ({
    unit,
    cost,
    price,
    ci_low,
    ci_high,
    status,
  }));
  const conclusions = record.units
    .filter(({ status }) => status !== 'anchor')
    .map(({ unit, worth, ci_low: low, ci_high: high }) => ({
      name: `price of ${unit}`,
      value: worth,
      low,
      high,
      isRate: false,
    }));
  return { tables: { prices }, record, conclusions, poolsVariants: true };
}
