import { type Fairness, fairnessOf, winRateOf } from '../../findings/fairness.ts';
import type { Results } from '../../findings/results.ts';
import { answerOf, incompleteNote, unwonGames } from '../answer.ts';
import type { Chart } from '../content.ts';
import { counted, formatNumber } from '../numbers.ts';
import { listed } from '../text.ts';
import { dotChart } from './dot-chart.ts';
import { sideColours } from './theme.ts';

export function winRateCharts(results: Results): Chart[] {
  const variants = fairnessOf(results);
  if (variants.length === 0) return [];
  const colourOf = sideColours(results);
  const dots = variants.flatMap(({ rows, spoilers, fairShare }) =>
    rows.map((row) => {
      const side = spoilers.includes(row) ? `${row.side} (spoiler)` : row.side;
      return {
        ...winRateOf(row),
        ...(variants.length === 1 ? { label: side } : { label: row.variant, panel: side }),
        colour: colourOf(row.side),
        reference: spoilers.includes(row) ? undefined : fairShare,
        note: `${counted(row.wins, 'win')} in ${counted(row.games, 'game')}, played by ${row.agent}`,
      };
    }),
  );
  const notes = [
    `Win rates with 95% intervals, from ${gamesPlayed(variants)}.`,
    variants.some(({ fairShare }) => fairShare !== undefined) ? fairShareNote(variants) : '',
    unwonGames(variants),
    agentNote(variants),
    incompleteNote(results),
  ];
  // The axis starts at zero, so that a small gap does not look like a large one.
  const top = Math.min(1, Math.ceil(10 * Math.max(...dots.map((dot) => dot.high ?? 0)) + 0.5) / 10);
  const title = answerOf(results).headline;
  return [
    dotChart({
      name: 'win-rates',
      title,
      notes,
      dots,
      axis: 'Games won',
      rates: true,
      domain: [0, top],
      isSeries: true,
    }),
  ];
}

function gamesPlayed(variants: Fairness[]): string {
  const counts = variants.map(({ rows }) => rows[0].games);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const games = `${least < most ? `${formatNumber(least)} to ` : ''}${counted(most, 'game')}`;
  return variants.length === 1 ? games : `${games} of each variant`;
}

/** A win rate holds only for those who played. Where they differ between variants, the tooltips name them. */
function agentNote(variants: Fairness[]): string {
  const rows = variants.flatMap((variant) => variant.rows);
  if (rows.every((row) => row.agent === rows[0].agent)) return `Agent: ${rows[0].agent}.`;
  return variants.length === 1 ? `Agents: ${listed(rows.map((row) => `${row.agent} for ${row.side}`))}.` : '';
}

function fairShareNote(variants: Fairness[]): string {
  const who = variants.some(({ teams }) => teams.some((team) => team.sides.length > 1)) ? 'teams' : 'sides';
  const apart = variants.some(({ spoilers }) => spoilers.length > 0) ? ', spoilers apart' : '';
  return `The dashed line is a fair share: the wins divided equally between the ${who}${apart}.`;
}
