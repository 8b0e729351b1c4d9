import { agentLabel } from '../agents/spec.ts';
import { type AnyGame, sidesOf } from '../engine/game.ts';
import { variantValues } from '../input/variants.ts';
import type { VariantTally } from '../play/run-tallies.ts';
import type { Tally } from '../play/tally.ts';
import { wilson } from '../stats/intervals.ts';
import { fairnessIn } from './fairness.ts';
import { byCode, type Counted, metricRows } from './metric-rows.ts';
import { type Results, type VariantRecord, variantRecord } from './results.ts';
import { roundRows } from './round-rows.ts';
import type { ActionRow, EndingRow, WinRateRow } from './rows.ts';

/** With more variants than this, the rows of their metrics would fill the memory, and nobody could read their charts. */
const MOST_DESCRIBED = 200;
const SAMPLE_SIZE = 24;

/**
 * Turns tallies into the tables that every run has. A variant with no game finished is left out, unless it is
 * `blamed` for a stop: its record is needed for the replay. `sample` names those to describe if they are too many.
 */
export function tabulate(
  tallied: readonly VariantTally[],
  games: ReadonlyMap<string, AnyGame>,
  { blamed, sample }: { blamed?: string; sample?: readonly string[] } = {},
): { tables: Omit<Results, 'run'>; variants: VariantRecord[] } {
  const played = tallied.filter(({ variant, tally }) => tally.counts.games > 0 || variant.name === blamed);
  const brief = briefOnes(played, sample);
  const parts = played.map((entry) => {
    const { variant, tally, detailed } = entry;
    const game = games.get(variant.game) as AnyGame;
    const record = recordOf(entry, game, brief.has(entry));
    const count = (): Counted => ({
      variant: variant.name,
      details: tally.details(),
      games: tally.counts.games - tally.counts.errors,
      metrics: Object.keys(game.metrics ?? {}),
      sides: record.sides.map((side) => side.name),
    });
    return { spread: entry.spread, record, tally, count, ...(detailed && detailRows(count(), record, tally)) };
  });
  function* allMetrics() {
    for (const { record, count } of parts) if (record.detailed) yield metricRows(count());
  }
  const curves = (['byRound', 'pointsByRound', 'leaders'] as const)
    .map((key) => [key, parts.flatMap(({ rounds }): object[] => rounds?.[key] ?? [])] as const)
    .filter(([, rows]) => rows.length > 0);
  return {
    variants: parts.map(({ record }) => record),
    tables: {
      winRates: parts.flatMap(({ record, tally, spread }) => winRateRows(record, tally, spread)),
      endings: parts.flatMap(({ record, tally }) => endingRows(record, tally)),
      metrics: parts.flatMap(({ metrics }) => metrics?.metrics ?? []),
      distributions: parts.flatMap(({ metrics }) => metrics?.distributions ?? []),
      actions: parts.flatMap(({ record, tally }) => (record.detailed ? actionRows(record, tally) : [])),
      ...Object.fromEntries(curves),
      ...(brief.size > 0 && { allMetrics }),
    },
  };
}

function briefOnes(played: readonly VariantTally[], sample: readonly string[] | undefined): Set<VariantTally> {
  const detailed = played.filter((entry) => entry.detailed);
  if (detailed.length <= MOST_DESCRIBED) return new Set();
  const every = Math.ceil(detailed.length / SAMPLE_SIZE);
  const today = detailed.find(({ variant: { patch } }) => patch !== undefined && Object.keys(patch).length === 0);
  return new Set(
    detailed.filter(
      (entry, index) => !(sample?.includes(entry.variant.name) ?? (index % every === 0 || entry === today)),
    ),
  );
}

function detailRows(counted: Counted, record: VariantRecord, tally: Tally) {
  const rounds = counted.details.curves.size === 0 ? undefined : roundRows(counted, tally, seatsOfTeams(record, tally));
  return { metrics: metricRows(counted, record.isBrief), rounds };
}

function seatsOfTeams(record: VariantRecord, tally: Tally): number[][] {
  const { teams } = fairnessIn(record, winRateRows(record, tally));
  return teams.map((team) => team.sides.map((name) => record.sides.findIndex((side) => side.name === name)));
}

function recordOf({ variant, tally, played, detailed }: VariantTally, game: AnyGame, isBrief: boolean): VariantRecord {
  return variantRecord({
    ...variant,
    sides: sidesOf(game, variantValues(game, variant)),
    played,
    gamesWon: tally.counts.won,
    winners: tally.counts.wins.reduce((sum, wins) => sum + wins, 0),
    detailed,
    ...(isBrief && { isBrief }),
    shortest: tally.shortest?.[0],
    longest: tally.longest?.[0],
  });
}

function winRateRows(
  { name, sides, agents, swept = {} }: VariantRecord,
  { counts }: Tally,
  spread: number[] = [],
): WinRateRow[] {
  const { games, capped, errors } = counts;
  if (games === 0) return [];
  return sides.map((side, index) => {
    const [wins, draws] = [counts.wins[index], counts.draws[index]];
    const { low, high } = wilson(wins / (spread[index] ?? 1), games / (spread[index] ?? 1));
    return {
      variant: name,
      side: side.name,
      agent: agentLabel(agents[index]),
      games,
      wins,
      losses: games - wins - draws - capped - errors,
      draws,
      capped,
      errors,
      win_rate: wins / games,
      ci_low: low,
      ci_high: high,
      ...Object.fromEntries(Object.entries(swept).map(([path, value]) => [`param.${path}`, value])),
    };
  });
}

function endingRows({ name }: VariantRecord, { endings, counts }: Tally): EndingRow[] {
  return [...endings]
    .sort(([a, gamesOfA], [b, gamesOfB]) => gamesOfB - gamesOfA || byCode(a, b))
    .map(([reason, games]) => ({ variant: name, reason, games, share: games / counts.games }));
}

function actionRows({ name, sides }: VariantRecord, { usage }: Tally): ActionRow[] {
  const kinds = [...usage].sort(([a], [b]) => byCode(a, b));
  return sides.flatMap((side, index) =>
    kinds
      .filter(([, { offered }]) => offered[index] > 0)
      .map(([kind, { offered, taken }]) => ({
        variant: name,
        side: side.name,
        kind,
        offered: offered[index],
        taken: taken[index],
      })),
  );
}
