import type { Results } from '../../findings/results.ts';
import { isRate, type Measure, measureName } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import {
  counted,
  type Estimate,
  formatFigure,
  formatGiven,
  formatMean,
  formatNumber,
  formatShare,
} from '../../report/numbers.ts';
import { listed, paramName } from '../../report/text.ts';
import { tuneCharts } from './charts.ts';
import { confirmedOf, type TuneRecord, type TuneTables, type TuningRow } from './record.ts';

const MOST_PROBES = 15;

export function tuneView(record: TuneRecord, { run, tuning: [row] }: Results & TuneTables): StudyView {
  const name = paramName(run, record.param);
  const answer = answerOf(record, row, name);
  return {
    question: `Which value of ${name} brings ${aimOf(record, row)}?`,
    answer: { ...answer, detail: `${answer.detail} ${unendedText(record)}`.trim() },
    sections: [probeSection(record, row)],
    charts: () => tuneCharts(record, row, answer.headline, name),
  };
}

/** A fair share is measured, so it is rounded. A target that was given is not. */
export function targetText(measure: Measure, target: number, isFair = false): string {
  return isFair ? `a fair share (${formatShare(target)})` : formatGiven(target, isRate(measure));
}

export function unendedText({ unended = 0, freshGames, goals = [] }: TuneRecord): string {
  if (unended === 0 || goals.every(({ measure }) => !isRate(measure) || 'ending' in measure)) return '';
  return `Only games that ended are judged: ${formatShare(unended / freshGames)} were stopped or failed.`;
}

/** The interval of a number that was tuned. */
export function rangeText(isWhole: boolean, { value, low, high }: Estimate): string {
  if (low === null || high === null) return '–';
  if (low === high) return formatGiven(low);
  return isWhole
    ? `${formatNumber(low)} to ${formatNumber(high)}`
    : formatMean({ value, low, high }).interval || formatGiven(value);
}

function aimOf({ measure, goals }: TuneRecord, { target }: TuningRow): string {
  return `${'ending' in measure ? 'the ' : ''}${measureName(measure)} to ${targetText(measure, target, goals?.[0].isFair)}`;
}

function answerOf(record: TuneRecord, row: TuningRow, name: string): Answer {
  const { param, measure, isWhole, others = [] } = record;
  const aim = aimOf(record, row);
  if (row.status === 'undetermined' || row.value === null) {
    const headline = `Undetermined: ${counted(record.searchGames, 'game')} cannot tell which value of ${name} brings ${aim}`;
    return { headline, detail: causeOf(record) };
  }
  const value = formatGiven(row.value);
  const fresh = `At ${value}, ${counted(record.freshGames, 'fresh game')} gave ${formatFigure(confirmedOf(row), isRate(measure)).full}.`;
  if (row.status === 'unreachable') {
    const nearest = record.responds ? `The nearest is ${value}.` : `No effect of ${param} was seen.`;
    return {
      headline: `None of the values tried for ${name} brings ${aim}`,
      detail: `${nearest} ${fresh} ${triedText(record)}`,
    };
  }

  const [today] = record.today ?? [];
  const isKept = today === row.value;
  const before = record.goals?.[0].today;
  const todays =
    isKept || !before?.high ? '' : `Today's ${formatGiven(today)} gives ${formatFigure(before, isRate(measure)).full}.`;
  const range = rangeText(isWhole, { value: row.value, low: row.ci_low, high: row.ci_high });
  const elsewhere = others.map((other) => `${formatGiven(other.value)} (${rangeText(isWhole, other)})`);
  const also = others.length > 0 ? `The target is also passed near ${listed(elsewhere)}.` : '';
  const where = row.status === 'found' ? 'The exact value lies in the range' : 'The target is passed in the range';
  const detail = [fresh, todays, `${where} ${range} (95% interval).`, also].filter(Boolean).join(' ');
  if (row.status === 'found') {
    const headline = isKept
      ? `Keep it: at ${value}, ${name} already brings ${aim}`
      : `Set ${name} to ${value} to bring ${aim}`;
    return { headline, detail };
  }
  const advice = isKept ? `Keep it: at ${value}, ${name}` : `Setting ${name} to ${value}`;
  return { headline: `${advice} comes nearest to bringing ${aim}, but misses it`, detail };
}

function causeOf({ param, from, to, responds, probes, goals }: TuneRecord): string {
  const range = `from ${formatGiven(from)} to ${formatGiven(to)}`;
  if (probes.every(({ games }) => games === 0)) return 'No game gave the measure. Read the warnings.';
  if (goals?.[0].isTooRare) return 'What is measured happened too seldom to judge. Play more games.';
  const cause = responds
    ? `It has an effect, but no one value ${range} was shown to meet the target`
    : `No effect of ${param} was seen ${range}`;
  return `${cause}. Play more games, or try another range.`;
}

function triedText({ from, to, isWhole, probes }: TuneRecord): string {
  const range = `from ${formatGiven(from)} to ${formatGiven(to)}`;
  const values = probes.filter(({ games }) => games > 0).map(({ x }) => x);
  const gap = Math.max(...[...values, to].map((x, index) => x - (values[index - 1] ?? from)));
  if (isWhole && values.length > to - from) return `Every whole number ${range} was tried.`;
  return `${counted(values.length, 'value')} ${range} were tried, at most ${formatNumber(gap)} apart, so a narrower peak could be missed.`;
}

function probeSection({ param, measure, probes, searchGames, curve }: TuneRecord, { status }: TuningRow): Section {
  const busiest = new Set(probes.toSorted((a, b) => b.games - a.games).slice(0, MOST_PROBES - 2));
  const shown = probes.filter((probe, index) => busiest.has(probe) || index === 0 || index === probes.length - 1);
  const some = shown.length < probes.length ? `, of which the ends and the most played are shown` : '';
  const isBracket = curve.length === 0 && (status === 'found' || status === 'nearest');
  const bracket = ' No smooth curve suits them, so the interval runs between the nearest values that clearly miss.';
  return {
    heading: 'The search',
    isMethod: true,
    table: {
      columns: [{ head: param }, { head: `${measureName(measure)} (95% interval)` }, { head: 'Games' }],
      rows: shown.map((probe) => [
        formatGiven(probe.x),
        formatFigure(probe, isRate(measure)).full,
        formatNumber(probe.games),
      ]),
    },
    notes: [
      `${counted(searchGames, 'game')} were played at ${counted(probes.length, 'value')}${some}.${isBracket ? bracket : ''}`,
    ],
  };
}
