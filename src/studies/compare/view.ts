import type { Results } from '../../findings/results.ts';
import type { Figure } from '../../findings/rows.ts';
import { isRate, measureName } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { Chart, Section, StudyView } from '../../report/content.ts';
import { differenceCell, differenceText, marginText, sizeText } from '../../report/differences.ts';
import { counted, formatFigure, formatNumber, formatShare } from '../../report/numbers.ts';
import { listed, paramName, valueText } from '../../report/text.ts';
import type { Contrast, PairedRecord } from '../common/contrast.ts';
import {
  differenceCharts,
  differenceHead,
  gamesNeededNote,
  intervalNote,
  isDifferent,
  marginNote,
} from '../common/contrast-view.ts';
import { firstOf, isNeverSeen, ownFiguresSection } from '../common/sections.ts';
import { alsoMoved, type Moved } from './also-moved.ts';
import type { Change, CompareRecord } from './record.ts';

const MOST_CHANGES = 8;
/** More verdicts than this are counted in the answer, and not spelt out. */
const MOST_VERDICTS = 6;
const MOST_MOVED = 3;
const MOST_ROWS = 30;

type Paired = PairedRecord<Contrast>;

export function compareView(record: CompareRecord, results: Results): StudyView {
  const { baseline, contrasts, measure } = record;
  const others = contrasts.length === 1 ? `"${contrasts[0].variant}"` : 'each variant';
  const further = record.others ?? [];
  const moved = alsoMoved(
    results,
    baseline.variant,
    [record, ...further].map((own) => own.measure),
  );
  const { headline, detail } = compareAnswer(record);
  const asides = [...further.map((own) => `${compareAnswer(own).headline}.`), movedSentence(moved, contrasts.length)];
  return {
    question: `How does ${others} change ${measureName(measure)}, against "${baseline.variant}"?`,
    answer: { headline, detail: [detail, ...asides].join('\n') },
    sections: [
      ...[record, ...further].map(verdictSection),
      ...movedSection(moved),
      ownFiguresSection(
        results,
        measure,
        [baseline, ...contrasts].map(({ variant, own }) => ({ variant, ...own })),
      ),
      changeSection(record, results),
      savingSection(record),
    ],
    charts: () => [record, ...further].flatMap(compareCharts),
  };
}

function compareAnswer(record: Paired): Answer {
  const { headline, detail } = record.contrasts.length === 1 ? answerForOne(record) : answerForMany(record);
  return { headline, detail: `${detail}\n${gamesNeededNote(record)}`.trim() };
}

function answerForOne(record: Paired): Answer {
  const { baseline, contrasts, measure, margin } = record;
  const [contrast] = contrasts;
  const [name, rate] = [measureName(measure), isRate(measure)];
  const [before, after] = [baseline, contrast].map(({ own }) => ownText(own, record));
  const difference = differenceText(contrast.difference, rate);
  const detail = [baseline, contrast].every(({ own }) => isNeverSeen(own, measure))
    ? `It was ${after} of either variant, so nothing shows how large it is when it does come.`
    : `It is ${after}, against ${before} in "${baseline.variant}": a difference of ${difference}.`;
  if (isDifferent(contrast)) return { headline: effectText(contrast, record), detail };
  if (contrast.verdict === 'undecided')
    return { headline: `We cannot tell yet whether "${contrast.variant}" changes ${name}`, detail };
  if (margin === 0) return { headline: `No game showed "${contrast.variant}" changing ${name}`, detail };
  return { headline: `"${contrast.variant}" leaves ${name} the same, to within ${marginText(margin, rate)}`, detail };
}

function answerForMany(record: Paired): Answer {
  const { baseline, contrasts, measure, margin } = record;
  const [name, rate] = [measureName(measure), isRate(measure)];
  const counts = (['higher', 'lower', 'equivalent', 'undecided'] as const).flatMap((verdict) => {
    const count = contrasts.filter((contrast) => contrast.verdict === verdict).length;
    return count === 0 ? [] : `${formatNumber(count)} ${count === 1 ? 'is' : 'are'} ${verdict}`;
  });
  const standard = `"${baseline.variant}", where it is ${ownText(baseline.own, record)}`;
  const detail =
    contrasts.length > MOST_VERDICTS
      ? `Of ${formatNumber(contrasts.length)} variants set against ${standard}, ${listed(counts)}.`
      : [`Each is set against ${standard}.`, ...contrasts.map((own) => `${verdictText(own, record)}.`)].join('\n');
  const sizeOf = ({ difference }: Contrast) => Math.abs(difference.value ?? 0);
  const [largest, ...rest] = contrasts.filter(isDifferent).sort((a, b) => sizeOf(b) - sizeOf(a));
  if (largest !== undefined) {
    const others =
      rest.length === 1
        ? effectText(rest[0], record, 'it')
        : `${formatNumber(rest.length)} other variants change it too`;
    return { headline: `${effectText(largest, record)}${rest.length > 0 ? `, and ${others}` : ''}`, detail };
  }
  if (contrasts.some(({ verdict }) => verdict === 'undecided'))
    return { headline: `We cannot tell yet whether any variant changes ${name}`, detail };
  if (margin === 0) return { headline: `No game showed any variant changing ${name}`, detail };
  return { headline: `Every variant leaves ${name} the same, to within ${marginText(margin, rate)}`, detail };
}

function ownText(own: Figure, { measure, games }: Paired): string {
  return isNeverSeen(own, measure)
    ? `never seen in ${counted(games, 'game')}`
    : formatFigure(own, isRate(measure)).value;
}

function differenceIn(
  { own, difference }: Contrast,
  { measure, baseline }: Paired,
  write: typeof differenceText,
): string {
  const isUnseen = [own, baseline.own].every((figure) => isNeverSeen(figure, measure));
  return isUnseen ? 'never seen in either' : write(difference, isRate(measure));
}

function effectText(
  { variant, verdict, difference }: Contrast,
  { measure }: Paired,
  what = measureName(measure),
): string {
  return `"${variant}" ${verdict === 'higher' ? 'raises' : 'lowers'} ${what} by ${sizeText(difference, isRate(measure))}`;
}

function verdictSection(record: Paired): Section {
  const { baseline, contrasts, measure } = record;
  const isOpen = contrasts.some(({ gamesNeeded }) => gamesNeeded !== undefined);
  const columns = [
    { head: 'Variant', name: true },
    { head: differenceHead(record) },
    { head: 'Verdict', name: true },
    ...(isOpen ? [{ head: 'Games needed' }] : []),
  ];
  const rows = contrasts.map((own) => [
    own.variant,
    differenceIn(own, record, differenceCell),
    own.verdict,
    ...(isOpen ? [own.gamesNeeded === undefined ? '' : formatNumber(own.gamesNeeded)] : []),
  ]);
  return {
    heading: `Against "${baseline.variant}": ${measureName(measure)}`,
    table: { columns, rows },
    notes: [`${intervalNote(record)} ${marginNote(record)}`.trim()],
  };
}

function verdictText(own: Contrast, record: Paired): string {
  const does = {
    higher: 'raises it',
    lower: 'lowers it',
    equivalent: 'leaves it about the same',
    undecided: 'is undecided',
  };
  return `"${own.variant}" ${does[own.verdict]}: ${differenceIn(own, record, differenceText)}`;
}

function movedSentence(moved: readonly Moved[], variants: number): string {
  if (moved.length === 0) return 'Nothing else clearly changed: not the length of a game, the draws or any metric.';
  const named = moved
    .slice(0, MOST_MOVED)
    .map(({ variant, what, from, to }) => `${what} from ${from} to ${to}${variants > 1 ? ` in "${variant}"` : ''}`);
  return `Also changed: ${listed(moved.length > MOST_MOVED ? [...named, `${formatNumber(moved.length - MOST_MOVED)} more`] : named)}.`;
}

function movedSection(moved: readonly Moved[]): Section[] {
  if (moved.length === 0) return [];
  const { shown, notes } = firstOf(moved, MOST_ROWS, 'metrics.csv');
  const columns = [{ head: 'Variant', name: true }, { head: 'Figure', name: true }, { head: 'From' }, { head: 'To' }];
  const rows = shown.map(({ variant, what, from, to }) => [variant, what, from, to]);
  const method = 'Each changed by more than luck explains. To get its interval, add it under measures.';
  return [{ heading: 'What else changed', table: { columns, rows }, notes: [...notes, method] }];
}

function savingSection({ contrasts }: Paired): Section {
  const columns = [{ head: 'Variant', name: true }, { head: 'Games saved' }];
  const rows = contrasts.slice(0, MOST_ROWS).map(({ variant, saved }) => [variant, savedText(saved)]);
  const notes = [
    'The variants roll the same dice, so much of the luck cancels out. At 50%, that halves the games that an answer needs.',
  ];
  return { heading: 'What sharing the dice saved', table: { columns, rows }, notes, isMethod: true };
}

function savedText(saved: number | null): string {
  if (saved === null) return '–';
  return saved < 0.01 ? 'none' : formatShare(saved);
}

function changeSection({ baseline, contrasts }: CompareRecord, { run }: Results): Section {
  const rows = contrasts.flatMap(({ variant, changes }) => {
    const lines = changes
      .slice(0, MOST_CHANGES)
      .map((change) => changeCells({ ...change, what: paramName(run, change.what) }));
    if (changes.length === 0) lines.push(['nothing', '', '']);
    if (changes.length > MOST_CHANGES)
      lines.push([`and ${formatNumber(changes.length - MOST_CHANGES)} more, in run.json`, '', '']);
    return lines.map((line, index) => [index === 0 ? variant : '', ...line]);
  });
  const columns = ['Variant', 'Changes', 'From', 'To'].map((head) => ({ head, name: true }));
  return { heading: `What differs from "${baseline.variant}"`, table: { columns, rows } };
}

function changeCells({ what, from, to }: Change): string[] {
  const [before, after] = [from, to].map((value) =>
    value === undefined || value === '' ? '(none)' : valueText(value),
  );
  if (before !== after) return [what, before, after];
  return [what, before, `${after}, ${Array.isArray(to) ? 'in another order' : 'changed'}`];
}

function compareCharts(record: Paired, index: number): Chart[] {
  const notes = [`The dashed line is the baseline, "${record.baseline.variant}".`];
  const heading = {
    name: index === 0 ? 'comparison' : `comparison-${index + 1}`,
    title: compareAnswer(record).headline,
    notes,
  };
  return differenceCharts(record, heading, { shown: record.contrasts, labelOf: ({ variant }) => variant });
}
