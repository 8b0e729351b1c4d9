import type { Conclusion, Results } from '../../findings/results.ts';
import type { Figure } from '../../findings/rows.ts';
import { type Answer, answerOf } from '../../report/answer.ts';
import { dotChart } from '../../report/charts/dot-chart.ts';
import { HIGHER, INK } from '../../report/charts/theme.ts';
import type { Chart, Section, StudyView } from '../../report/content.ts';
import { differenceText, inPoints, sizeText } from '../../report/differences.ts';
import { counted, formatDifference, formatFigure, formatNumber } from '../../report/numbers.ts';
import { listed, paramName } from '../../report/text.ts';
import { firstOf } from '../common/sections.ts';
import type { AcrossRecord, Pooled } from './pool.ts';

const MOST_ROWS = 40;
const MOST_CHARTS = 4;
/** More settings than this do not fit in a sentence. */
const MOST_NAMED = 4;

export function acrossView(
  record: AcrossRecord,
  results: Results,
  viewOf: (repeat: Results) => StudyView | undefined,
): StudyView {
  const repeats = (results.repeats ?? []).filter(({ by }) => by === record.kind);
  const views = repeats.map(viewOf);
  const settings = listed(record.paths.map((path) => paramName(results.run, path))) || 'the target';
  const hasTargets = record.settings[0].target !== undefined;
  const answers = repeats.map((repeat, index) => [
    repeat.name,
    `${(views[index]?.answer ?? answerOf(repeat)).headline}.`,
  ]);
  const own: Section = {
    heading: 'The answer in each setting',
    table: {
      columns: [
        { head: 'Setting', name: true },
        { head: 'Answer', name: true },
      ],
      rows: answers,
    },
    notes: ['Each setting has dice of its own, and its own tables in the folder across.'],
  };
  return {
    question: `Does the answer change with ${settings}?`,
    answer: hasTargets ? targetAnswer(record) : pooledAnswer(record),
    sections: [hasTargets ? targetSection(record) : pooledSection(record), own],
    charts: () =>
      hasTargets
        ? chartOf(record.pooled, 'across')
        : ranked(record)
            .slice(0, MOST_CHARTS)
            .flatMap((one, index) => chartOf([one], index === 0 ? 'across' : `across-${index + 1}`)),
  };
}

function textOf({ isRate, isDifference }: Conclusion, figure: Figure): string {
  return isDifference ? differenceText(figure, isRate) : formatFigure(figure, isRate).full;
}

const isClear = ({ low, high }: Figure) => (low ?? 0) > 0 || (high ?? 0) < 0;
const cellOf = (own: Conclusion) => (own.value === null ? (own.verdict ?? '–') : textOf(own, own));

/** What most needs telling comes first: a conclusion that depends on the setting, and then a clear effect. */
function ranked({ pooled }: AcrossRecord): Pooled[] {
  const rank = ({ differs, average, each }: Pooled) => (differs ? 0 : each[0].isDifference && isClear(average) ? 1 : 2);
  return pooled.toSorted((a, b) => rank(a) - rank(b));
}

function pooledAnswer(record: AcrossRecord): Answer {
  const [first, ...others] = ranked(record);
  if (first === undefined) return { headline: 'No setting gave a figure', detail: 'There is nothing to report.' };
  const { each, average, differs } = first;
  const named =
    each.length <= MOST_NAMED ? `It is ${listed(each.map((own) => `${cellOf(own)} with ${own.setting}`))}.` : '';
  const pooled =
    average.value === null || each.length < 2 ? '' : `The average of the settings is ${textOf(each[0], average)}.`;
  const rest = others.length === 0 ? '' : `The table has ${counted(others.length, 'more figure')}.`;
  const caution = differs
    ? 'The settings really differ, so the average describes none of them.'
    : each.length > 1
      ? 'Luck could explain the differences between them.'
      : '';
  return { headline: findingOf(first), detail: [named, pooled, caution, rest].filter(Boolean).join(' ') };
}

function findingOf({ name, each, average, differs }: Pooled): string {
  const [first] = each;
  const all = each.length === 2 ? 'both settings' : `all ${formatNumber(each.length)} settings`;
  const known = each.filter(({ value }) => value !== null).sort((a, b) => (a.value ?? 0) - (b.value ?? 0));
  if (each.length === 1) return `With ${first.setting}, ${name} is ${cellOf(first)}`;
  if (known.length < each.length)
    return `${name} was found in only ${formatNumber(known.length)} of ${counted(each.length, 'setting')}`;

  const [least, most] = [known[0], known[known.length - 1]];
  const range = `from ${cellOf(least)} with ${least.setting} to ${cellOf(most)} with ${most.setting}`;
  const { cause, effect = name, isRate, isDifference } = first;
  const does = `${cause === undefined ? 'The change' : `"${cause}"`} ${(average.value ?? 0) > 0 ? 'raises' : 'lowers'} ${effect}`;
  if (each.every(({ verdict }) => verdict === 'equivalent'))
    return `"${cause}" leaves ${effect} about the same in ${all}`;
  const clear = each.filter((own) => isClear(own) && (own.value ?? 0) * (average.value ?? 0) > 0).length;
  if (isDifference && clear === each.length) {
    return `${does} in ${all}, ${differs ? `but by different amounts: ${range}` : `by ${sizeText(average, isRate)} on average`}`;
  }
  if (differs)
    return `It depends on the setting: ${isDifference && cause ? `the effect of "${cause}" on ${effect}` : name} runs ${range}`;
  if (isDifference && isClear(average)) {
    return `${does} by ${sizeText(average, isRate)} on average, but that is clear in only ${formatNumber(clear)} of ${counted(each.length, 'setting')} so far`;
  }
  if (isDifference) return `Undecided: no setting shows a clear difference for ${name}`;
  return `Over ${all}, ${name} is ${textOf(first, average)}, and no setting clearly differs`;
}

function pooledSection(record: AcrossRecord): Section {
  const { shown, notes } = firstOf(ranked(record), MOST_ROWS, 'across.csv');
  const rows = shown.flatMap(({ name, each, average, differs }) => [
    ...each.map((own, index) => [index === 0 ? name : '', own.setting, cellOf(own), own.verdict ?? '']),
    ...(each.length > 1 ? [['', 'on average', textOf(each[0], average), differs ? 'the settings differ' : '']] : []),
  ]);
  const columns = [
    { head: 'Figure', name: true },
    { head: 'Setting', name: true },
    { head: 'Found (95% interval)' },
    { head: 'Verdict', name: true },
  ];
  return {
    heading: 'Across the settings',
    table: { columns, rows },
    notes: [...notes, 'The average weighs the settings equally.'],
  };
}

/** For each setting, its conclusion at each target. */
function gridOf({ settings, pooled }: AcrossRecord) {
  const rows = [...new Set(settings.map(({ values }) => values))].map((setting) => ({
    setting,
    cells: pooled.map(({ each }) => each.find((own) => own.setting === setting)),
  }));
  return { rows, targets: pooled.map(({ target }) => target ?? ''), name: pooled[0]?.name ?? '' };
}

function targetAnswer(record: AcrossRecord): Answer {
  const { rows, targets, name } = gridOf(record);
  const short = (own?: Conclusion) =>
    own?.value == null ? (own?.verdict ?? '–') : formatFigure(own, own.isRate).value;
  const lines = rows
    .slice(0, MOST_NAMED)
    .map(({ setting, cells }) => `${listed(cells.map(short))}${setting && ` with ${setting}`}`);
  const rest = rows.length > MOST_NAMED ? `; and so on for ${counted(rows.length - MOST_NAMED, 'more setting')}` : '';
  const open = rows.flatMap(({ cells }) => cells).filter((own) => own?.value == null).length;
  return {
    headline: `For ${targets.length > 1 ? 'targets' : 'a target'} of ${listed(targets)}, the ${name} is ${lines.join('; ')}${rest}`,
    detail: `The table gives the 95% interval of each.${open > 0 ? ` For ${counted(open, 'target')}, no value was found: see that setting's answer.` : ''}`,
  };
}

function targetSection(record: AcrossRecord): Section {
  const { rows, targets, name } = gridOf(record);
  const columns = [{ head: 'Setting', name: true }, ...targets.map((target) => ({ head: `For ${target}` }))];
  const cells = rows.map(({ setting, cells }) => [
    setting || 'as it is',
    ...cells.map((own) => (own ? cellOf(own) : '–')),
  ]);
  return { heading: `The ${name}, with 95% intervals`, table: { columns, rows: cells } };
}

function chartOf(groups: readonly Pooled[], name: string): Chart[] {
  const { isRate, isDifference } = groups[0]?.each[0] ?? {};
  const dots = groups.flatMap(({ each, average, target }) =>
    [...each, ...(target === undefined && each.length > 1 ? [{ ...average, setting: 'on average' }] : [])]
      .filter(({ value }) => value !== null)
      .map((own, index) => ({
        ...inPoints(own, Boolean(isRate && isDifference)),
        label: own.setting || 'as it is',
        panel: target && `Target ${target}`,
        colour: index < each.length ? HIGHER : INK,
        reference: isDifference ? 0 : undefined,
      })),
  );
  if (dots.length === 0) return [];
  const [first] = groups;
  const title = first.target === undefined ? findingOf(first) : `The ${first.name} in each setting`;
  const axis = `${first.name}${isRate && isDifference ? ', in percentage points' : ''}`;
  const look = isDifference ? { write: formatDifference } : { rates: isRate };
  return [dotChart({ name, title, notes: ['The lines are 95% intervals.'], dots, axis, ...look })];
}
