import { probit } from 'simple-statistics';
import { measureName } from '../input/measures.ts';
import { type Conclusion, featured, type Results, type VariantRecord } from './results.ts';
import type { WinRateRow } from './rows.ts';

/** A side, or sides that won and lost together in every game. */
export interface Team {
  sides: string[];
  /** Any member's row: their counts are the same. */
  row: WinRateRow;
}

export interface Fairness {
  variant: string;
  /** Every side's row, spoilers included. */
  rows: WinRateRow[];
  /** Those who compete, most wins first. A solo or co-operative game has one team. */
  teams: Team[];
  spoilers: WinRateRow[];
  /** Each team's win rate if their wins were shared equally. Missing when there are no rivals, or no wins to share. */
  fairShare?: number;
}

export function winRateOf(row: WinRateRow): { value: number; low: number; high: number } {
  return { value: row.win_rate, low: row.ci_low, high: row.ci_high };
}

/** One for each variant in which a game was played. */
export function fairnessOf(results: Results): Fairness[] {
  const byVariant = new Map<string, WinRateRow[]>();
  for (const row of results.winRates) byVariant.set(row.variant, [...(byVariant.get(row.variant) ?? []), row]);
  return results.run.variants.flatMap((variant) => {
    const rows = byVariant.get(variant.name)?.filter((row) => row.games > 0) ?? [];
    return rows.length === 0 ? [] : fairnessIn(variant, rows);
  });
}

/** Whether several sides played against the game itself: wherever a game was won, they all won it together. */
export function isCooperative(results: Results): boolean {
  const won = fairnessOf(results).filter(({ teams }) => teams[0].row.wins > 0);
  return won.every(({ teams }) => teams.length === 1) && won.some(({ teams }) => teams[0].sides.length > 1);
}

/** `rows` are the variant's own, and not empty. */
export function fairnessIn(variant: VariantRecord, rows: WinRateRow[]): Fairness {
  const spoilers = rows.filter((row) => variant.sides.some((side) => side.spoiler && side.name === row.side));
  const rivals = rows.filter((row) => !spoilers.includes(row));
  const teams = teamsOf(rivals.length > 0 ? rivals : rows, spoilers, variant).sort((a, b) => b.row.wins - a.row.wins);
  const wins = winsOf(teams.map((team) => team.row));
  const fairShare = teams.length > 1 && wins > 0 ? wins / teams.length / rows[0].games : undefined;
  return { variant: variant.name, rows, teams, spoilers, fairShare };
}

/**
 * The teams shown to be off their fair share, those above it first. Among many sides or variants some interval will
 * miss the line by chance, so the 5% of false alarms is divided between them all.
 */
export function offFairShare({ teams, fairShare }: Fairness, variants: number): Team[] {
  if (fairShare === undefined) return [];
  const z = probit(1 - 0.025 / (variants * (teams.length === 2 ? 1 : teams.length)));
  const gap = ({ row }: Team) => row.wins - fairShare * row.games;
  const error = Math.sqrt(teams[0].row.games * fairShare * (1 - fairShare));
  const off = teams.filter(
    (team) => Math.abs(gap(team)) - 0.5 > z * error && (team.row.ci_low > fairShare || team.row.ci_high < fairShare),
  );
  return [...off.filter((team) => gap(team) > 0), ...off.filter((team) => gap(team) < 0).reverse()];
}

function winsOf(rows: WinRateRow[]): number {
  return rows.reduce((sum, row) => sum + row.wins, 0);
}

/**
 * A game does not declare its teams, but they show in the counts: members have equal wins, and the teams' wins add up
 * to the games won. Where they do not, as with a victory shared on a tie, each side stands alone.
 */
function teamsOf(rivals: WinRateRow[], spoilers: WinRateRow[], { gamesWon, winners }: VariantRecord): Team[] {
  const alone = rivals.map((row) => ({ sides: [row.side], row }));
  if (winners <= gamesWon) return alone;
  const teams = new Map<number, Team>();
  for (const row of rivals) teams.set(row.wins, { sides: [...(teams.get(row.wins)?.sides ?? []), row.side], row });
  const wins = winsOf([...teams.values()].map((team) => team.row));
  const spoilerWins = new Set(spoilers.map((row) => row.wins));
  const accounted = [wins, wins + winsOf(spoilers), wins + (spoilerWins.size === 1 ? spoilers[0].wins : 0)];
  return accounted.includes(gamesWon) ? [...teams.values()] : alone;
}

/** Where each side stands against a fair share. A lone side, a spoiler or a team without rivals has only its figure. */
export function winRateConclusions(results: Results): Conclusion[] {
  const variants = fairnessOf(featured(results));
  return variants.flatMap((fairness) => {
    const { variant, rows, spoilers, fairShare } = fairness;
    const uneven = offFairShare(fairness, variants.length).flatMap((team) => team.sides);
    return rows.map((row) => {
      const name = `${variants.length > 1 ? `${variant}: ` : ''}${measureName({ side: row.side })}`;
      const figure = { name, ...winRateOf(row), isRate: true };
      if (fairShare === undefined || spoilers.includes(row)) return figure;
      if (!uneven.includes(row.side)) return { ...figure, verdict: 'undecided' };
      return { ...figure, verdict: row.win_rate > fairShare ? 'ahead' : 'behind' };
    });
  });
}
