import { sum } from 'simple-statistics';
import { z } from 'zod';
import { deriveKey, KeyedDice } from '../../engine/dice.ts';
import { runKey } from '../../engine/seed.ts';
import type { Conclusion } from '../../findings/results.ts';
import { InputError } from '../../input/problems.ts';
import { readLater } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import { ALL_SIDES } from '../../play/measures.ts';
import type { Tally } from '../../play/tally.ts';
import { seriesKey } from '../../play/tally-details.ts';
import { INTERVAL } from '../../report/csv.ts';
import { counted } from '../../report/numbers.ts';
import { ALPHA, criticalValue, wilson } from '../../stats/intervals.ts';
import { Series } from '../../stats/series.ts';
import { playable } from '../common/keys.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { type MeanPart, type Prediction, predictMean, predictWins } from './predict.ts';
import type { PlaytestRow, PlaytestsRecord, PlaytestsStudy, Setup, Tested } from './record.ts';
import { playtestsView } from './view.ts';

/** With fewer simulated games than this for each real one, the model's own luck is a large part of every range. */
const SIMULATED_FOR_EACH = 10;

export default defineStudy({
  schema: readLater(z.union([z.string(), z.strictObject({ file: z.string(), sheet: z.string().optional() })])).describe(
    'A sheet of games that people played, one a row: a winner column, and any parameters and metrics',
  ),
  refuses: { precision: 'The recorded games set how exact it can be. Set games, which is what each set-up plays.' },
  read: async (_shape, written, base, reader) => (await import('./read-sheet.ts')).readSheet(written, base, reader),
  run,
  tables: {
    playtests: { file: 'playtests.csv', columns: ['figure', 'observed', 'expected', ...INTERVAL, 'verdict'] },
  },
  view: playtestsView,
});

/** A set-up, and how its simulated games went. */
interface Played extends Setup {
  sides: string[];
  tally: Tally;
  ended: number;
}

/** A figure of the sheet, and how to set it against the model. */
interface Figure extends Pick<Tested, 'figure' | 'side' | 'games'> {
  observed: number;
  predict(alpha: number): Prediction;
  /** How exactly the simulation knows its own figure, as a rate or a mean. */
  bounds(expected: number): { low: number; high: number };
}

async function run(
  study: PlaytestsStudy,
  scope: Scope,
): Promise<Findings<PlaytestsRecord, { playtests: PlaytestRow[] }>> {
  const played = await playSetups(study.setups, scope);
  const wins = winFigures(played);
  const metrics = metricFigures(played, scope.experiment.seed);
  // The 5% of false alarms is shared by all the figures. Two rivals who never draw give only one between them.
  const isOne = played.every(
    ({ sides, tally, ended }) => teamsOf(sides, tally).length <= 2 && tally.counts.won === ended,
  );
  const teams = Math.max(...played.map(({ sides, tally }) => teamsOf(sides, tally).length));
  const alpha = ALPHA / ((isOne ? 1 : teams) + metrics.length);

  const found = [...wins, ...metrics].map((figure) => {
    const prediction = figure.predict(alpha);
    const isInside = figure.observed >= prediction.low && figure.observed <= prediction.high;
    return { ...figure, ...prediction, verdict: isInside ? ('consistent' as const) : ('contradicts' as const) };
  });
  const playtests = found.map(({ figure, observed, expected, low, high, verdict }) => {
    return { figure, observed, expected, ci_low: low, ci_high: high, verdict };
  });
  const conclusions = found.map(({ figure, side, games, expected, bounds, verdict }): Conclusion => {
    const value = side === undefined ? expected : expected / games;
    return { name: `${figure} in the model`, value, ...bounds(value), isRate: side !== undefined, verdict };
  });
  const tested = found.map(({ figure, side, games, chance, gap }) => ({ figure, side, games, chance, gap }));
  const games = sum(played.map((setup) => setup.games));
  const record = { kind: 'playtests' as const, games, setups: played.length, ignored: study.ignored, tested };
  return { record, tables: { playtests }, conclusions, poolsVariants: true };
}

/** Each set-up has game numbers of its own, so that the luck of their simulations is independent. */
async function playSetups(setups: readonly Setup[], scope: Scope): Promise<Played[]> {
  const { games } = scope.experiment;
  const made: CheckedVariant[] = setups.map(({ name, patch }) => playable(scope.base, name, patch));
  scope.plan(games * setups.length);
  await scope.play(made.map(({ variant }, at) => ({ variants: [variant], from: at * games, to: (at + 1) * games })));
  const tallies = new Map(scope.tallied().map(({ variant, tally }) => [variant.name, tally]));
  const most = Math.max(...setups.map((setup) => setup.games));
  if (games < SIMULATED_FOR_EACH * most) {
    const wanted = counted(SIMULATED_FOR_EACH * most, 'game');
    scope.warn(`So few games were simulated that their own luck widens every range. Play at least ${wanted}.`);
  }
  return setups.map((setup, at) => {
    const tally = tallies.get(setup.name) as Tally;
    const { games: all, capped, errors, won, wins } = tally.counts;
    const { sides } = made[at];
    if (all === capped + errors) {
      throw new InputError(
        `No simulated game of "${setup.name}" ended, so there is nothing to set the playtests against.`,
      );
    }
    const stranger = setup.results.flatMap(({ winners }) => winners).find((side) => !sides.includes(side));
    if (stranger !== undefined)
      throw new InputError(`The playtests name ${stranger}, which is no side of "${setup.name}".`);
    if (sum(wins) === won && won > 0 && setup.results.some(({ winners }) => winners.length > 1)) {
      throw new InputError(
        `A playtest of "${setup.name}" has several winners, but every simulated game had one at most. ` +
          'In the winner column, name the one side that won, or write draw.',
      );
    }
    return { ...setup, sides, tally, ended: all - capped - errors };
  });
}

/** Sides that always win together. A sheet may name any one of them for all. */
function teamsOf(sides: readonly string[], { counts: { wins, won } }: Tally): string[][] {
  const counts = [...new Set(wins)];
  if (sum(wins) === won || sum(counts) !== won) return sides.map((side) => [side]);
  return counts.flatMap((count) => {
    const team = sides.filter((_, seat) => wins[seat] === count);
    return count === 0 ? team.map((side) => [side]) : [team];
  });
}

function winFigures(played: readonly Played[]): Figure[] {
  return [...new Set(played.flatMap(({ sides }) => sides))].map((side) => {
    const own = played.filter(({ sides }) => sides.includes(side));
    const won = own.flatMap(({ sides, tally, results }) => {
      const team = teamsOf(sides, tally).find((members) => members.includes(side)) ?? [];
      return results.filter(({ winners }) => winners.some((winner) => team.includes(winner)));
    });
    const observed = sum(won.map(({ games }) => games));
    const parts = own.map(({ games, sides, tally, ended }) => ({
      games,
      wins: tally.counts.wins[sides.indexOf(side)],
      played: ended,
    }));
    const games = sum(parts.map((part) => part.games));
    // Set-ups that were seldom played count for less, so the simulated games are worth only this many.
    const worth = games ** 2 / sum(parts.map((part) => part.games ** 2 / part.played));
    return {
      figure: `${side} wins`,
      side,
      games,
      observed,
      predict: (alpha) => predictWins(parts, observed, alpha),
      bounds: (rate) => wilson(rate * worth, worth),
    };
  });
}

function metricFigures(played: readonly Played[], seed: string): Figure[] {
  const names = new Set(played.flatMap(({ metrics }) => metrics.map(({ name }) => name)));
  return [...names].sort().map((figure) => {
    const noted = played.flatMap(({ metrics, sides, tally }) =>
      metrics
        .filter(({ name }) => name === figure)
        .map(({ metric, side, games, total }) => {
          const seat = side === '' ? ALL_SIDES : sides.indexOf(side);
          return { total, ...totalsOf(tally, seriesKey(metric, seat, ''), games) };
        }),
    );
    const games = sum(noted.map((part) => part.games));
    const observed = sum(noted.map(({ total }) => total)) / games;
    const reach =
      (criticalValue() * Math.sqrt(sum(noted.map((one) => (one.games ** 2 * one.variance) / one.count)))) / games;
    const dice = new KeyedDice(deriveKey(runKey(seed), `playtests ${figure}`));
    dice.begin(0);
    return {
      figure,
      games,
      observed,
      predict: (alpha) => predictMean(noted, observed, alpha, dice),
      bounds: (mean) => ({ low: mean - reach, high: mean + reach }),
    };
  });
}

/** A game with no such event has a total of 0, which the tally leaves out. */
function totalsOf(tally: Tally, key: string, games: number): MeanPart & { count: number } {
  const [{ counts }, { series }] = [tally, tally.details()];
  const { totals, totalCounts } = series.get(key) ?? new Series();
  const zeros = counts.games - counts.errors - totals.count;
  const bins = [...totalCounts.bins(), ...(zeros > 0 ? [{ from: 0, to: null, count: zeros }] : [])];
  return { games, bins, ...totals.summary(zeros) };
}
