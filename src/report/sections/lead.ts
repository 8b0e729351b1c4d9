import { CLEAR_LEAD, COMEBACK, type LeadRecord, type Share } from '../../findings/highlights.ts';
import { HALFWAY, leadCharts } from '../charts/lead.ts';
import { sideColours } from '../charts/theme.ts';
import type { Block } from '../content.ts';
import { counted, formatFigure, formatNumber, formatShare } from '../numbers.ts';
import { listed } from '../text.ts';
import { type Column, figures, note, paragraph, table } from './blocks.ts';
import { choice, type Facts, variantColumn } from './facts.ts';

const rate = (share: Share) => formatFigure(share, true).full;

const METHOD =
  'A side’s prospects are its chance of winning: how often sides won in this sample, from positions that the game scored alike after as many steps. A lead that the game’s score cannot see is missed.';
const UNCALIBRATED =
  'Do not rely on these figures. They are from an older run, which did not check the game’s own scores against how the games ended. Run it again to have that done.';

const COLUMNS: Column<LeadRecord>[] = [
  { head: 'Games sampled', cell: ({ finished }) => formatNumber(finished) },
  { head: 'Lead changes a game', cell: ({ changes }) => formatFigure(changes, false).full },
  { head: 'Games with a change', cell: ({ changed }) => rate(changed) },
  { head: 'Halfway leader won', cell: ({ held }) => rate(held[HALFWAY]) },
  { head: 'Wins that were comebacks', cell: ({ comebacks }) => rate(comebacks) },
];

export function lead(facts: Facts): Block[] {
  const { whole, results, varied } = facts;
  const leads = whole.highlights?.leads ?? [];
  const [first] = leads;
  const leftOut = whole.highlights?.leadsLeftOut ?? [];
  const reasons = [...new Set(leftOut.map(({ reason }) => reason))].flatMap((reason) => {
    const names = leftOut.filter((each) => each.reason === reason).map(({ variant }) => `“${variant}”`);
    return paragraph(`The lead is left out${varied ? ` for ${listed(names)}` : ''}.`, reason);
  });
  if (first === undefined) return reasons;
  const followed = (variant: string) =>
    leads
      .filter((own) => own.variant === variant)
      .flatMap((own) => [
        ...paragraph(...summary(own, varied)),
        ...figures(leadCharts(own, sideColours(results), varied ? `This is the variant “${variant}”.` : '')),
      ]);
  const unfinished = leads.reduce((sum, { sampled, finished }) => sum + sampled - finished, 0);
  const { length: variants } = results.run.variants;
  return [
    ...paragraph(first.calibrated ? '' : UNCALIBRATED),
    ...choice(
      facts,
      leads.map(({ variant }) => variant),
      followed,
    ),
    ...(leads.length > 1 ? table(leads, [variantColumn(facts), ...COLUMNS], 'results.json') : []),
    ...reasons,
    ...note(
      first.calibrated ? METHOD : '',
      `A side leads when it is ${points(CLEAR_LEAD)} ahead of every rival.`,
      `A comeback is a win after falling behind by ${points(COMEBACK)}, beyond any gap at the start.`,
      first.teams.length === 1 ? 'Here the rival is the game itself, whose prospects are what the players’ lack.' : '',
      results.run.variants.some(({ sides }) => sides.some((side) => side.spoiler)) ? 'Spoilers are left out.' : '',
      unfinished > 0 ? `The sample leaves out ${counted(unfinished, 'game')} that did not play through to an end.` : '',
      leads.length < variants
        ? `The lead was followed in ${formatNumber(leads.length)} of the ${formatNumber(variants)} variants.`
        : '',
    ),
  ];
}

function points(gap: number): string {
  return `${formatShare(gap).replace('%', '')} points or more`;
}

function summary({ variant, finished, changes, changed, comebacks }: LeadRecord, varied: boolean): string[] {
  const sample = `In a sample of ${counted(finished, 'game')}${varied ? ` of “${variant}”` : ''}`;
  return [
    `${sample}, the lead changed hands in ${formatNumber(changed.count)} of them: ${rate(changed)}.`,
    changed.count > 0 ? `The mean number of changes in a game was ${formatFigure(changes, false).full}.` : '',
    comebacks.of > 0
      ? `Comebacks were ${formatNumber(comebacks.count)} of its ${counted(comebacks.of, 'win')}: ${rate(comebacks)}.`
      : '',
  ];
}
