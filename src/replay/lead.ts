import { CLEAR_LEAD, COMEBACK, type LeadRecord, type Share, STAGES } from '../findings/highlights.ts';
import type { Figure } from '../findings/rows.ts';
import { ALPHA, criticalValue, meanInterval, wilson } from '../stats/intervals.ts';
import { Sample } from '../stats/sample.ts';
import { type Calibration, calibrate, type Finished, sum, weighed } from './calibration.ts';
import type { SampledGame } from './sample.ts';

/** Fewer cannot show what a score is worth. */
export const LEAST_GAMES = 50;
/** The games that the strongest team must have failed to win. */
const LEAST_UPSETS = 5;
/** The sample is cut into these for the jackknife. */
const GROUPS = 10;

/** Each team's sides, by number. */
type Teams = readonly (readonly number[])[];

export interface Lead {
  record?: LeadRecord;
  /** Why there is no record. */
  leftOut?: string;
  /** The game with the greatest comeback. */
  comeback?: number;
}

export function tooFew(games: number): string {
  return `It takes ${LEAST_GAMES} finished games to learn what a lead is worth, and the sample has ${games}. Play more games.`;
}

/**
 * `evaluate` only has to rank positions, so its 0.02 may be a game that is won half the time. The sample's own results
 * turn its scores into chances of winning, and the lead is measured in those.
 */
export function leadOf(variant: string, sides: readonly string[], teams: Teams, sample: readonly SampledGame[]): Lead {
  const games = sample.flatMap(({ positions, ...game }): Finished[] =>
    positions ? [{ ...game, winner: winnerOf(game, teams), positions: positions.map(weighed) }] : [],
  );
  if (games.length < LEAST_GAMES) return { leftOut: tooFew(games.length) };
  const winners = [...new Set(games.map(({ winner }) => winner))];
  if (winners.some((one) => games.filter(({ winner }) => winner !== one).length < LEAST_UPSETS)) {
    return { leftOut: 'Nearly every sampled game had the same result, so there is no lead to follow.' };
  }
  const { chancesAt, isTelling, isTrue } = calibrate(games);
  if (!isTelling) {
    return {
      leftOut:
        'In the sample, the game’s own score for a position (“evaluate”) did not clearly foretell who won. More games may show that it does.',
    };
  }

  const followed = games.map((game) => follow(game, isTrue ? ({ scores }) => scores : chancesAt));
  // Each figure rests on the fit as well as on the games, so both are done again without each tenth of the sample.
  const others = Array.from({ length: isTrue ? 0 : GROUPS }, (_, group) => {
    const rest = games.filter((_, index) => index % GROUPS !== group);
    const refitted = calibrate(rest).chancesAt;
    return rest.map((game) => follow(game, refitted));
  });
  const figure = <Kind extends Figure>(of: (games: Followed[]) => Kind, most = 1) =>
    widened(of(followed), others.map(of), most);
  const stages = Array.from({ length: STAGES + 1 }, (_, stage) => stage);
  const chances = (team: number, counts: (game: Followed) => boolean) =>
    stages.map((stage) => figure((all) => meanOf(all.filter(counts).map((game) => game.stages[stage][team]))));
  const wonByPlayers = (all: Followed[]) => all.filter(({ winner }) => winner !== undefined && winner < teams.length);
  const held = (all: Followed[], stage: number) =>
    shareOf(
      all.filter(({ leaders }) => leaders[stage] !== null),
      ({ leaders, winner }) => leaders[stage] === winner,
    );
  const record: LeadRecord = {
    variant,
    calibrated: true,
    sampled: sample.length,
    finished: games.length,
    teams: teams.map((team, index) => ({
      sides: team.map((side) => sides[side]),
      prospects: chances(index, () => true),
      whenWinning: chances(index, ({ winner }) => winner === index),
    })),
    held: stages.map((stage) => figure((all) => held(all, stage))),
    changes: figure((all) => meanOf(all.map(({ changes }) => changes)), Number.POSITIVE_INFINITY),
    changed: figure((all) => shareOf(all, ({ changes }) => changes > 0)),
    comebacks: figure((all) => shareOf(wonByPlayers(all), ({ deficit }) => deficit >= COMEBACK)),
  };
  const greatest = wonByPlayers(followed)
    .sort((one, other) => other.deficit - one.deficit)
    .at(0);
  return { record, comeback: greatest !== undefined && greatest.deficit >= COMEBACK ? greatest.game : undefined };
}

/** When a lone team loses, its rival has won: the game itself, which follows the teams. */
function winnerOf({ result, winners }: SampledGame, teams: Teams): number | undefined {
  const won = [...teams.keys()].filter((team) => teams[team].some((side) => winners.includes(side)));
  if (teams.length === 1 && won.length === 0 && result !== 'draw') return 1;
  return won.length === 1 ? won[0] : undefined;
}

interface Followed extends Pick<Finished, 'game' | 'winner'> {
  /** Each team's chance at even stages, from the set-up to just before the last action. */
  stages: number[][];
  /** The team that was clearly ahead at each stage, or `null`. */
  leaders: (number | null)[];
  changes: number;
  /** The furthest that the winner fell behind, beyond any gap that it began with. */
  deficit: number;
}

function follow({ game, winner, positions }: Finished, chancesAt: Calibration['chancesAt']): Followed {
  const history = positions.map(chancesAt);
  const at = (stage: number) => history[Math.min(history.length - 1, Math.floor((stage * history.length) / STAGES))];
  const stages = Array.from({ length: STAGES + 1 }, (_, stage) => at(stage));
  const gapIn = (chances: number[]) => (winner === undefined ? 0 : chances[bestOf(chances)] - chances[winner]);
  let [changes, widest] = [0, 0];
  let last: number | null = null;
  for (const chances of history) {
    const leader: number | null = leaderOf(chances) ?? last;
    if (last !== null && leader !== last) changes++;
    last = leader;
    widest = Math.max(widest, gapIn(chances));
  }
  return { game, winner, stages, leaders: stages.map(leaderOf), changes, deficit: widest - gapIn(history[0]) };
}

// These two are called for every position under every fit, so they make no arrays.
function bestOf(chances: number[]): number {
  let best = 0;
  for (let team = 1; team < chances.length; team++) if (chances[team] > chances[best]) best = team;
  return best;
}

function leaderOf(chances: number[]): number | null {
  const best = bestOf(chances);
  for (let team = 0; team < chances.length; team++) {
    if (team !== best && chances[best] - chances[team] < CLEAR_LEAD) return null;
  }
  return best;
}

/** Stretches an interval to hold the jackknife's too, and keeps it within what is possible. */
function widened<Kind extends Figure>(figure: Kind, others: readonly Figure[], most: number): Kind {
  const { value, low, high } = figure;
  if (value === null || low === null || high === null) return figure;
  const values = others.map((other) => other.value ?? value);
  const mean = sum(values) / GROUPS;
  const reach =
    criticalValue(ALPHA, GROUPS - 1) * Math.sqrt((1 - 1 / GROUPS) * sum(values.map((each) => (each - mean) ** 2)));
  return {
    ...figure,
    low: Math.max(0, Math.min(low, value - reach)),
    high: Math.min(most, Math.max(high, value + reach)),
  };
}

function meanOf(values: readonly number[]): Figure {
  if (values.length === 0) return { value: null, low: null, high: null };
  const sample = new Sample();
  for (const value of values) sample.add(value);
  const summary = sample.summary();
  const interval = meanInterval(summary);
  return { value: summary.mean, low: interval?.low ?? null, high: interval?.high ?? null };
}

function shareOf<Item>(items: readonly Item[], counts: (item: Item) => boolean): Share {
  const [count, of] = [items.filter(counts).length, items.length];
  return of === 0
    ? { count, of, value: null, low: null, high: null }
    : { count, of, value: count / of, ...wilson(count, of) };
}
