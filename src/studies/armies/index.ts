import { type Army, costOf, countsOf, listText, namesOf, tallyOf } from '../../armies/catalogue.ts';
import { between, isOpenTo } from '../../armies/draw.ts';
import { InputError } from '../../input/problems.ts';
import { INTERVAL } from '../../report/csv.ts';
import { Hunt, type Measured } from '../common/hunt.ts';
import { drawMany, ListGames, meanScore } from '../common/list-games.ts';
import { type Contender, ListSource, type Place } from '../common/list-source.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { type ArmiesStudy, read, schema } from './keys.ts';
import type { ArmiesRecord, ArmyRow, RankedArmy } from './record.ts';
import { armiesView } from './view.ts';

/** Of the games. */
const SHARES = { random: 0.15, trials: 0.33, race: 0.12, ranking: 0.25, again: 0.08, usual: 0.04, shown: 0.03 };
const TRIALS = 4;
const ROWS = { least: 3, most: 10, gamesEach: 100 };
/** Every list is ranked if there are no more than this, and each can have a few games. */
const COMPLETE = { most: 200, gamesEach: 20 };
const MOST = { random: 3000, usual: 500, shown: 400 };

export default defineStudy({
  schema,
  trainsOnce: true,
  refuses: {
    precision: 'It is a search, and no one measure decides it. Set games, the budget of the whole search.',
    expect: 'Its lists are chosen to be unfair. Test a list in an experiment of its own.',
  },
  read,
  run,
  tables: { armies: { file: 'armies.csv', columns: ['rank', 'army', 'points', 'score', ...INTERVAL] } },
  view: armiesView,
});

/** Finds the strongest legal lists, and with `size` the weakest too, and ranks them by fresh games. */
async function run(study: ArmiesStudy, scope: Scope): Promise<Findings<ArmiesRecord, { armies: ArmyRow[] }>> {
  const { games: budget } = scope.experiment;
  const source = ListSource.of(scope.base, study);
  const places = source.places.filter(({ faction }) => study.faction === undefined || faction === study.faction);
  if (places.length === 0) throw new InputError(`No legal list was found. ${source.objection ?? ''}`.trim());
  const games = new ListGames(scope, study);
  const isBothWays = study.size !== undefined;
  scope.plan(budget);

  const all = everyList(source, places, Math.min(COMPLETE.most, budget / COMPLETE.gamesEach), games);
  const { hunt, strong, weak } = all
    ? { hunt: new Hunt(games, source, [], places), strong: all, weak: [] }
    : await search(games, source, places, budget, isBothWays);
  const share = all ? 1 - SHARES.again - SHARES.usual - SHARES.shown : SHARES.ranking;
  const measured = await hunt.measure('ranking', [...strong, ...weak], share * budget);
  const ranked = measured
    .map((list, at) => ({ ...list, isWeak: at >= strong.length }))
    .filter(({ score }) => score.value !== null)
    .sort((a, b) => (b.score.value ?? 0) - (a.score.value ?? 0));
  const ends = ranked.filter((_, at) => at === 0 || (isBothWays && at === ranked.length - 1));
  const [best, worst] = await hunt.measure('played again', ends, SHARES.again * budget);

  const dice = games.dice('usual');
  const isAlone = study.forces.length === 1;
  const { count, each } = games.split(isAlone ? SHARES.usual * budget : 0, MOST.usual);
  const [usual] = await games.play(
    source,
    [{ name: 'random lists', pairings: drawMany(count, () => source.pairing(dice)) }],
    { each },
  );
  const shown = Math.min(MOST.shown, Math.ceil(SHARES.shown * budget));
  await games.show(
    source,
    'the strongest list',
    drawMany(shown, () => (best ? source.against(best, dice) : source.pairing(dice))),
  );
  scope.plan(0);

  const { catalogue } = source;
  const armies = ranked.map((list, at) => rowOf(source, list, at + 1));
  const isOffered = (item: number) =>
    catalogue.items[item].most > 0 && places.some(({ faction }) => isOpenTo(catalogue, item, faction ?? undefined));
  const record: ArmiesRecord = {
    kind: 'armies',
    isAlone,
    isBothWays,
    points: study.points,
    armies,
    offered: [...catalogue.items.keys()].filter(isOffered).map((item) => offerOf(source, item)),
    tried: all?.length ?? hunt.count,
    isComplete: all !== undefined,
    games: games.played,
    best: best?.score,
    worst: worst?.score,
    usual: usual.length > 0 ? meanScore(usual.filter((one) => one.games > 0).map(({ score }) => score)) : undefined,
  };
  const rows = armies.map(({ rank, army, points, score, ci_low, ci_high }) => ({
    rank,
    army,
    points,
    score,
    ci_low,
    ci_high,
  }));
  const conclusions = best ? [{ name: 'score of the strongest list', ...best.score, isRate: true }] : [];
  return { record, tables: { armies: rows }, conclusions, poolsVariants: true };
}

async function search(
  games: ListGames,
  source: ListSource,
  places: readonly Place[],
  budget: number,
  isBothWays: boolean,
) {
  const dice = games.dice('random');
  // Lists that all spend alike could not show whether a unit is better than nothing.
  const vary = () =>
    source.terms.forces.map(() => ({ points: source.points * between(dice, 0.75, 1.05), slack: undefined }));
  const { count, each } = games.split(SHARES.random * budget, MOST.random);
  const pairings = drawMany(count, () => source.pairing(dice, vary));
  const [known] = await games.play(source, [{ name: 'first look', pairings }], { each });
  const hunt = new Hunt(games, source, known, places);
  const ways = isBothWays ? [1, -1] : [1];
  const nameOf = (way: number) => (way > 0 ? 'strong' : 'weak');
  for (let trial = 1; trial <= TRIALS; trial++) {
    for (const way of ways)
      await hunt.trial(`${nameOf(way)} guesses ${trial}`, (SHARES.trials * budget) / TRIALS / ways.length, way);
  }
  const rows = Math.min(
    ROWS.most,
    Math.max(ROWS.least, Math.floor((SHARES.ranking * budget) / ways.length / ROWS.gamesEach)),
  );
  const race = (way: number) => hunt.race(`${nameOf(way)} race`, (SHARES.race * budget) / ways.length, rows, way);
  const strong = await race(1);
  const weak = isBothWays ? (await race(-1)).reverse().filter((list) => !strong.includes(list)) : [];
  return { hunt, strong, weak };
}

/** Every legal list of a fixed size, in the table's order, unless there are more than `most`. */
function everyList(
  source: ListSource,
  places: readonly Place[],
  most: number,
  games: ListGames,
): Contender[] | undefined {
  const { catalogue, terms, points } = source;
  const { items, costs } = catalogue;
  if (terms.size === undefined || terms.upgrades.length > 0) return undefined;
  const lists: Contender[] = [];
  let steps = 0;
  const grow = (place: Place, army: Army, from: number): boolean => {
    if (army.length === terms.size) return lists.push({ ...place, army }) <= most;
    const counts = countsOf(catalogue, army);
    for (let unit = from; unit < items.length; unit++) {
      const next = [...army, [unit]];
      const fits = counts[unit] < items[unit].most && costOf(next, costs) <= points;
      if (++steps > 100 * COMPLETE.most) return false;
      if (fits && isOpenTo(catalogue, unit, place.faction ?? undefined) && !grow(place, next, unit)) return false;
    }
    return true;
  };
  if (terms.size > COMPLETE.most || !places.every((place) => grow(place, [], 0))) return undefined;
  const dice = games.dice('every list');
  return lists.filter((list) => source.against(list, dice) !== undefined);
}

function rowOf(
  { catalogue }: ListSource,
  { army, score, faction, isWeak }: Measured & { isWeak: boolean },
  rank: number,
): RankedArmy {
  return {
    rank,
    army: listText(tallyOf(namesOf(catalogue, army))),
    points: Number(costOf(army, catalogue.costs).toPrecision(12)),
    score: score.value as number,
    ci_low: score.low,
    ci_high: score.high,
    holds: [...new Set(army.flat())].sort((a, b) => a - b).map((item) => catalogue.items[item].name),
    ...(faction !== null && { faction }),
    ...(isWeak && { isWeak }),
  };
}

/** An upgrade belongs to the factions whose units can take it. */
function offerOf({ catalogue: { items, options } }: ListSource, item: number): ArmiesRecord['offered'][number] {
  const { name, kind, factions } = items[item];
  if (kind === 'unit' || factions.length > 0) return { name, factions };
  const takers = items.filter((_, unit) => options[unit].includes(item));
  return {
    name,
    factions: takers.some((unit) => unit.factions.length === 0)
      ? []
      : [...new Set(takers.flatMap((unit) => unit.factions))],
  };
}
