import type { LeaderRow } from '../../findings/rows.ts';
import type { Answer } from '../../report/answer.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, LOWER, NEUTRAL } from '../../report/charts/theme.ts';
import type { Chart, Section, StudyView } from '../../report/content.ts';
import { differenceCell, differenceText, inPoints, sizeText } from '../../report/differences.ts';
import { leaderSentence } from '../../report/metric-sentences.ts';
import { counted, formatDifference, formatNumber, formatShare } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { firstOf } from '../common/sections.ts';
import type { ImpactRecord, ImpactRow } from './record.ts';

const MOST_ROWS = 40;
const MOST_NAMED = 3;
const CAUTION = 'This was observed, not tested: a side that is already ahead can afford more.';
const METHODS = ['denied', 'early', 'observed'] as const;

const figureOf = ({ difference: value, ci_low: low, ci_high: high }: ImpactRow) => ({ value, low, high });
const helps = ({ ci_low }: ImpactRow) => (ci_low ?? 0) > 0;
const harms = ({ ci_high }: ImpactRow) => (ci_high ?? 0) < 0;
const share = (score: number | null) => (score === null ? '–' : formatShare(score));

export function impactView(record: ImpactRecord, rows: readonly ImpactRow[], leaders: readonly LeaderRow[]): StudyView {
  const { headline, detail } = answerOf(record, rows);
  const lead = leaders.length > 0 ? ` ${leaderSentence(leaders, record.early)}.` : '';
  const groups = METHODS.map((method) => rows.filter((row) => row.method === method)).filter(
    ({ length }) => length > 0,
  );
  return {
    question: 'What is each of these worth to the side that has it?',
    answer: { headline, detail: detail + lead },
    sections: groups.map((group) => sectionOf(record, group)),
    charts: () => groups.flatMap((group) => chartOf(record, group)),
  };
}

/** A metric may have no subjects, and is then observed as a whole. */
function nameOf({ metric = '' }: ImpactRecord, { subject }: ImpactRow): string {
  return `"${subject || metric}"`;
}

function namesOf(record: ImpactRecord, rows: readonly ImpactRow[]): string {
  const names = rows.slice(0, MOST_NAMED).map((row) => nameOf(record, row));
  return listed(rows.length > MOST_NAMED ? [...names, `${formatNumber(rows.length - MOST_NAMED)} more`] : names);
}

function answerOf(record: ImpactRecord, rows: readonly ImpactRow[]): Answer {
  const tested = rows.filter(({ method, difference }) => method === 'denied' && difference !== null);
  const seen = rows.filter(({ method, difference }) => method === 'observed' && difference !== null);
  const [best, ...others] = tested.filter(helps);
  if (best !== undefined) {
    // Luck could have put any of these first.
    const equals = others.filter(({ ci_high }) => (ci_high ?? 1) >= (best.ci_low ?? 0));
    const lesser = others.filter((row) => !equals.includes(row));
    const detail = [
      `Its score falls from ${share(best.with)} to ${share(best.without)}, so it is worth ${differenceText(figureOf(best), true)}.`,
      lesser.length > 0 ? `A side also does clearly worse without ${namesOf(record, lesser)}.` : '',
      ...asides(record, tested, seen),
    ];
    const loses = `a side that is denied ${equals.length > 0 ? nameOf(record, best) : 'it'} loses ${sizeText(figureOf(best), true)}`;
    const headline = `${namesOf(record, [best, ...equals])} ${equals.length > 0 ? 'win' : 'wins'} ${others.length > 0 ? 'the most ' : ''}games: ${loses}`;
    return { headline, detail: detail.filter(Boolean).join(' ') };
  }
  if (tested.length > 0) {
    const most = Math.max(...tested.map(({ ci_high }) => ci_high ?? 1));
    const bound = `None is likely to be worth more than ${counted(Math.ceil(100 * most), 'point')}. Four times the games would narrow that.`;
    const headline = `Undecided: no side did clearly worse when denied ${tested.length > 1 ? `any of ${tested.length} kinds of action` : nameOf(record, tested[0])}`;
    return { headline, detail: [bound, ...asides(record, tested, seen)].join(' ') };
  }
  const [linked] = seen.filter(helps);
  if (linked === undefined)
    return {
      headline: 'Undecided: nothing was seen to go clearly with winning',
      detail: 'Play more games, or test an action with deny.',
    };
  return {
    headline: `Sides that had ${nameOf(record, linked)} scored ${sizeText(figureOf(linked), true)} more than sides that did not`,
    detail: `${CAUTION} Add deny to find out whether it wins games.`,
  };
}

/** A kind of action is taken to be about a subject when its last words are the subject's name, as in "buy hag". */
function asides(record: ImpactRecord, tested: readonly ImpactRow[], seen: readonly ImpactRow[]): string[] {
  const isOverstated = (row: ImpactRow) =>
    tested.some(
      (test) =>
        ` ${test.subject}`.endsWith(` ${row.subject}`) && !helps(test) && (test.ci_high ?? 1) < (row.ci_low ?? 0),
    );
  const overstated = seen.filter((row) => helps(row) && isOverstated(row));
  const harmful = tested.filter(harms).reverse();
  return [
    overstated.length > 0 &&
      `Winners often have ${namesOf(record, overstated)}, but the test does not show that this is why they win.`,
    harmful.length > 0 && `These players do better without ${namesOf(record, harmful)}.`,
  ].filter((sentence) => sentence !== false);
}

function headingOf({ early }: ImpactRecord, [{ method }]: readonly ImpactRow[]): string {
  if (method === 'denied') return 'Tested: what a side loses when it is denied an action';
  return `Observed: the score of sides that had it${method === 'early' ? ` by round ${early}` : ''}, against those that did not`;
}

function readingOf(rows: readonly ImpactRow[]): string[] {
  const isTested = rows[0].method === 'denied';
  return [
    isTested
      ? 'One side at a time was denied it, in every seat. The others played as usual.'
      : `${CAUTION} Each seat is set against itself.`,
    `The ranges allow for luck${rows.length > 1 ? `: all ${rows.length} hold together` : ': each holds'} 95% of the time.`,
  ];
}

function sectionOf(record: ImpactRecord, rows: readonly ImpactRow[]): Section {
  const { shown, notes } = firstOf(rows, MOST_ROWS, 'impact.csv');
  const isTested = rows[0].method === 'denied';
  const columns = [
    { head: isTested ? 'Action' : (record.metric ?? ''), name: true },
    { head: 'Difference, in points' },
    { head: 'Score with' },
    { head: 'Without' },
    { head: 'Games', optional: true },
  ];
  const cells = shown.map((row) => [
    row.subject || (record.metric ?? ''),
    differenceCell(figureOf(row), true),
    share(row.with),
    share(row.without),
    formatNumber(row.games),
  ]);
  const gaps = [
    !isTested &&
      rows.some(({ difference }) => difference === null) &&
      'A dash means that sides nearly always had it, or hardly ever.',
    isTested &&
      record.unused.length > 0 &&
      `These players never chose ${listed(record.unused)}, so that was not tested.`,
  ].filter((gap) => gap !== false);
  return {
    heading: headingOf(record, rows),
    table: { columns, rows: cells },
    notes: [...notes, [...readingOf(rows), ...gaps].join(' ')],
  };
}

function chartOf(record: ImpactRecord, rows: readonly ImpactRow[]): Chart[] {
  const dots = rows
    .filter(({ difference }) => difference !== null)
    .map((row) => ({
      ...inPoints(figureOf(row), true),
      label: row.subject || (record.metric ?? ''),
      colour: helps(row) ? HIGHER : harms(row) ? LOWER : NEUTRAL,
      reference: 0,
    }));
  if (dots.length === 0) return [];
  const notes = [...readingOf(rows), 'Blue is clearly above no difference, and orange clearly below.'];
  const axis = 'Difference in score, in percentage points';
  return [
    dotChart({
      name: `impact-${rows[0].method}`,
      title: headingOf(record, rows),
      notes,
      dots,
      axis,
      write: formatDifference,
    }),
  ];
}
