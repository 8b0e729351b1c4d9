import { type Fairness, fairnessOf, isCooperative, offFairShare, type Team, winRateOf } from '../findings/fairness.ts';
import type { Results } from '../findings/results.ts';
import type { WinRateRow } from '../findings/rows.ts';
import { criticalValue, wilson } from '../stats/intervals.ts';
import { counted, formatNumber, formatRate, formatShare } from './numbers.ts';
import { listed } from './text.ts';

/** What the win rates say. Names in it are the user's own text, unescaped. */
export interface Answer {
  /** Short enough for a chart's title, with no full stop. */
  headline: string;
  /** The figures behind the headline, in whole sentences. A new line starts a new paragraph. */
  detail: string;
}

/** Sides are called even when every interval lies this close to a fair share. */
const MARGIN = 0.02;

export function answerOf(results: Results): Answer {
  const variants = fairnessOf(results);
  if (variants.length === 0) return { headline: 'No game was finished', detail: 'There is nothing to report.' };
  return variants.length === 1 ? answerFor(variants[0]) : answerAcross(variants, isCooperative(results));
}

/** Empty for a complete run. */
export function incompleteNote(results: Results): string {
  return results.run.complete ? '' : 'The run is incomplete: these figures cover only the games finished.';
}

/** A sentence on the games that were drawn, capped or failed. Empty when there were none. */
export function unwonGames(variants: Fairness[]): string {
  const sum = (count: (row: WinRateRow) => number) =>
    variants.reduce((total, { rows }) => total + Math.max(...rows.map(count)), 0);
  const games = sum((row) => row.games);
  const parts = Object.entries({
    'were drawn': sum((row) => row.draws),
    'were stopped at the step limit': sum((row) => row.capped),
    'ended in an error': sum((row) => row.errors),
  }).flatMap(([how, count]) => (count > 0 ? `${formatShare(count / games)} ${how}` : []));
  return parts.length > 0 ? `Of all games, ${listed(parts)}.` : '';
}

const nameOf = (team: Team) => (team.sides.length > 1 ? `the team of ${listed(team.sides)}` : team.sides[0]);
const rateOf = (team: Team) => formatRate(winRateOf(team.row));
const capital = (team: Team) => (team.sides.length > 1 ? `T${nameOf(team).slice(1)}` : nameOf(team));

function record(team: Team): string {
  const { value, interval } = rateOf(team);
  return `${value} of ${counted(team.row.games, 'game')} (95% interval ${interval})`;
}

function answerFor(fairness: Fairness): Answer {
  const { teams, fairShare } = fairness;
  const [best] = teams;
  const games = counted(best.row.games, 'game');
  if (teams.length === 1) {
    const { value, interval } = rateOf(best);
    const detail = `The 95% interval is ${interval}, from ${games}. ${unendedNote(best.row)}`.trim();
    return { headline: `${best.sides.length > 1 ? 'The party' : best.sides[0]} won ${value} of games`, detail };
  }
  if (fairShare === undefined) {
    const who = fairness.spoilers.some((row) => row.wins > 0) ? 'Only a spoiler' : 'No side';
    const detail = `With no wins to compare, the balance is undecided. ${unwonGames([fairness])}`.trim();
    return { headline: `${who} won in ${games}`, detail };
  }
  const last = teams[teams.length - 1];
  const against =
    teams.length === 2
      ? `${rateOf(last).full} for ${nameOf(last)}`
      : `a fair share of ${formatRate({ ...winRateOf(best.row), value: fairShare }).value}`;
  const detailOf = (team: Team) => `${capital(team)} won ${record(team)}, against ${against}.`;
  const [odd] = offFairShare(fairness, 1);
  const even = teams.every(({ row }) => row.ci_low >= fairShare - MARGIN && row.ci_high <= fairShare + MARGIN);
  if (odd) return { headline: unevenHeadline(odd, teams, even), detail: detailOf(odd) };
  // Intervals close to the line mean little when hardly any game is won.
  if (even && fairShare * teams.length >= 0.5) {
    const headline = `The sides are even, to within ${100 * MARGIN} points of a fair share`;
    return { headline, detail: detailOf(best) };
  }
  // An interval that is no wider than the margin either leaves out the fair share or lies within the margin of it.
  const enough = Number((fairShare * (1 - fairShare) * ((2 * criticalValue()) / MARGIN) ** 2).toPrecision(2));
  const advice = enough > best.row.games ? ` Play about ${counted(enough, 'game')} to settle it.` : '';
  return { headline: `Undecided: no side is clearly ahead after ${games}`, detail: detailOf(best) + advice };
}

/** With no rival to set it against, a game that did not end would pass for a loss. */
function unendedNote({ games, wins, capped, errors }: WinRateRow): string {
  const ended = games - capped - errors;
  if (ended === games) return '';
  if (ended === 0) return 'No game was played to its end, so this says nothing of how hard the game is.';
  const rate = formatRate({ value: wins / ended, ...wilson(wins, ended) }).full;
  return `Only ${counted(ended, 'game')} ended, and ${rate} of those were won.`;
}

function unevenHeadline(odd: Team, teams: Team[], slight: boolean): string {
  const by = slight ? 'slightly ' : '';
  if (teams.length === 2) {
    const [first, second] = teams;
    return `${capital(first)} wins ${by}more often than ${nameOf(second)}: ${rateOf(first).value} to ${rateOf(second).value}`;
  }
  const mean = teams.reduce((sum, team) => sum + team.row.wins, 0) / teams.length;
  return `${capital(odd)} wins ${by}${odd.row.wins > mean ? 'more' : 'less'} than a fair share: ${rateOf(odd).value}`;
}

/** Only describes: which variant is better is a study's to say, since it has the games in pairs. */
function answerAcross(variants: Fairness[], isParty: boolean): Answer {
  const { side } = variants[0].rows.find((row) => !variants[0].spoilers.includes(row)) ?? variants[0].rows[0];
  const rows = variants.flatMap((variant) =>
    isParty ? variant.teams[0].row : variant.rows.filter((row) => row.side === side),
  );
  const rates = rows.map(winRateOf).sort((a, b) => a.value - b.value);
  const [least, most] = [rates[0], rates[rates.length - 1]].map((rate) => formatRate(rate).value);
  const range = least === most ? least : `from ${least} to ${most}`;
  const some =
    rows.length < variants.length
      ? ` (the other ${formatNumber(variants.length - rows.length)} have no such side)`
      : '';
  const headline = `${isParty ? 'The party' : side} won ${range} of games across ${counted(rows.length, 'variant')}${some}`;
  if (variants.every(({ fairShare }) => fairShare === undefined)) {
    return {
      headline,
      detail: isParty ? 'The sides won and lost together.' : 'No variant has rival winners to compare.',
    };
  }
  const uneven = variants.filter((variant) => offFairShare(variant, variants.length).length > 0).length;
  const where = uneven === variants.length ? 'every variant' : `${formatNumber(uneven)} of ${variants.length} variants`;
  return { headline, detail: uneven ? `The sides are clearly uneven in ${where}.` : 'No variant is clearly uneven.' };
}
