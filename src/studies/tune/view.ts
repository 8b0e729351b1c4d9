import { isRate, measureName } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatGiven, formatMean, formatNumber } from '../../report/numbers.ts';
import type { TuneRecord, TuningRow } from './record.ts';

const MOST_PROBES = 15;

export function tuneView(record: TuneRecord, row: TuningRow): Omit<StudyView, 'charts'> {
  return {
    question: `Which ${record.param} brings ${aimOf(record, row)}?`,
    answer: tuneAnswer(record, row),
    sections: [probeSection(record, row)],
  };
}

function aimOf({ measure }: TuneRecord, { target }: TuningRow): string {
  return `${measureName(measure)} to ${formatGiven(target, isRate(measure))}`;
}

export function tuneAnswer(record: TuneRecord, row: TuningRow): Answer {
  const { param, measure, from, to, responds } = record;
  const aim = aimOf(record, row);
  const range = `from ${formatGiven(from)} to ${formatGiven(to)}`;
  if (row.status === 'undetermined' || row.value === null) {
    const cause = responds
      ? `It has an effect, but no one value ${range} was shown to meet the target`
      : `No effect of ${param} was seen ${range}`;
    const headline = `Undetermined: ${counted(record.searchGames, 'game')} cannot tell which ${param} brings ${aim}`;
    return { headline, detail: `${cause}. Play more games, or try another range.` };
  }
  const confirmed = formatFigure(
    { value: row.confirmed, low: row.confirmed_low, high: row.confirmed_high },
    isRate(measure),
  );
  const fresh = `${counted(record.freshGames, 'fresh game')} gave ${confirmed.full}`;
  if (row.status === 'unreachable') {
    const nearest = responds
      ? `The nearest is ${formatGiven(row.value)}`
      : `It had no visible effect. At ${formatGiven(row.value)}`;
    return {
      headline: `No ${param} ${range} brings ${aim}`,
      detail: `${nearest}, ${responds ? 'where ' : ''}${fresh}.`,
    };
  }
  const { value, interval } = answerText(record, row.value, row);
  if (row.status === 'found') {
    return {
      headline: `Set ${param} to ${value} to bring ${aim}`,
      detail: `The 95% interval is ${interval}, and ${fresh}.`,
    };
  }
  return {
    headline: `Setting ${param} to ${value} comes nearest to bringing ${aim}, but misses it`,
    detail: `The target is passed within ${interval} (95% interval). At ${value}, ${fresh}.`,
  };
}

function answerText({ isWhole }: TuneRecord, value: number, { ci_low: low, ci_high: high }: TuningRow) {
  if (!isWhole) return formatMean({ value, low, high });
  return { value: formatNumber(value), interval: [low, high].map((end) => formatNumber(end ?? value)).join(' to ') };
}

function probeSection({ param, measure, probes, searchGames, curve }: TuneRecord, { status }: TuningRow): Section {
  const busiest = new Set(probes.toSorted((a, b) => b.games - a.games).slice(0, MOST_PROBES - 2));
  const shown = probes.filter((probe, index) => busiest.has(probe) || index === 0 || index === probes.length - 1);
  const some = shown.length < probes.length ? `, of which the ends and the most played are shown` : '';
  const isBracket = curve.length === 0 && (status === 'found' || status === 'nearest');
  const bracket = ' No smooth curve suits them, so the interval runs between the nearest values that clearly miss.';
  return {
    heading: 'The search',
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
