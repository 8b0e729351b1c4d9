import { type Fairness, fairnessOf, winRateOf } from '../../findings/fairness.ts';
import type { WinRateRow } from '../../findings/rows.ts';
import type { Block } from '../content.ts';
import { counted, formatNumber, formatRate } from '../numbers.ts';
import { listed } from '../text.ts';
import { type Column, extra, figures, foldLong, paragraph, table, words } from './blocks.ts';
import { type Facts, variantColumn } from './facts.ts';

const SETTINGS = 'Each setting counts as a variant below, and has its CSV files in a folder of its own.';

export function winRates(facts: Facts): Block[] {
  const variants = fairnessOf(facts.results);
  const rows = variants.flatMap((variant) => variant.rows);
  if (rows.length === 0) return [];
  const spoilers = new Set(variants.flatMap((variant) => variant.spoilers));
  const count = (head: string, key: 'losses' | 'draws' | 'capped' | 'errors'): Column<WinRateRow>[] =>
    rows.some((row) => row[key] > 0) ? [{ head, cell: (row) => formatNumber(row[key]) }] : [];
  const agents = new Set(rows.map((row) => row.agent));
  const columns: Column<WinRateRow>[] = [
    variantColumn(facts),
    words('Side', (row) => (spoilers.has(row) ? `${row.side} (spoiler)` : row.side)),
    { head: 'Win rate (95% interval)', cell: (row) => formatRate(winRateOf(row)).full },
    { head: 'Wins', cell: (row) => formatNumber(row.wins) },
    ...count('Losses', 'losses'),
    ...count('Draws', 'draws'),
    ...count('Capped', 'capped'),
    ...count('Errors', 'errors'),
    words('Agent', (row) => (agents.size > 1 ? row.agent : '')),
  ];
  return [
    ...paragraph(scope(facts), facts.isOfSettings ? SETTINGS : ''),
    ...paragraph(variants.length === 1 ? alliances(variants[0]) : '', spoilerNote([...spoilers])),
    ...figures(facts.charts('wins')),
    ...foldLong('Win rates as a table', table(rows, columns, 'win-rates.csv'), extra),
  ];
}

/** A search plays many variants, and only a few are counted in full. */
function scope({ whole, results, varied }: Facts): string {
  const { variants } = results.run;
  if (variants.length === whole.run.variants.length) return '';
  const which = varied ? counted(variants.length, 'variant') : `the variant “${variants[0].name}”`;
  return `From here on, the figures describe ${which}, and leave out the other games that the study played.`;
}

function alliances({ teams }: Fairness): string {
  const joint = teams.filter(({ sides }) => sides.length > 1).map(({ sides }) => listed(sides));
  if (joint.length === 0) return '';
  if (teams.length === 1)
    return `In every game ${joint[0]} won or lost together, so there is no fair share to compare with.`;
  return `Sides that won and lost together in every game count as one team: ${joint.join('; ')}.`;
}

function spoilerNote(spoilers: WinRateRow[]): string {
  const names = [...new Set(spoilers.map((row) => row.side))];
  if (names.length === 0) return '';
  return `The fair share leaves out ${listed(names)}, which the game marks as ${names.length === 1 ? 'a spoiler' : 'spoilers'}.`;
}
