import type { Results, RunRecord } from '../../findings/results.ts';
import { isRate, measureName } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { Chart, Section, StudyView } from '../../report/content.ts';
import { differenceCell, differenceText, marginText } from '../../report/differences.ts';
import { counted, formatFigure, formatNumber } from '../../report/numbers.ts';
import { declaredAt, listed, paramName } from '../../report/text.ts';
import {
  differenceCharts,
  differenceHead,
  gamesNeededNote,
  intervalNote,
  isDifferent,
  marginNote,
} from '../common/contrast-view.ts';
import { firstOf, skippedSection } from '../common/sections.ts';
import type { Effect, SensitivityRecord } from './record.ts';

const MOST_ROWS = 40;
const MOST_NAMED = 3;

export function sensitivityView(record: SensitivityRecord, { run }: Results): StudyView {
  const answer = sensitivityAnswer(record, (path) => paramName(run, path));
  return {
    question: `Which rules does ${measureName(record.measure)} hang on?`,
    answer,
    sections: [effectSection(record), meaningSection(record, run), ...skippedSection(record.skipped)],
    charts: () => sensitivityCharts(record, answer.headline, run),
  };
}

function sensitivityAnswer(record: SensitivityRecord, nameOf: (path: string) => string): Answer {
  const { baseline, contrasts: effects, measure, margin } = record;
  const [name, rate] = [measureName(measure), isRate(measure)];
  const start = `As the rules stand it is ${formatFigure(baseline.own, rate).full}.`;
  const clear = effects.filter(isDifferent);
  if (clear.length > 0) {
    const [largest] = clear;
    const rule = largest.origin === undefined ? largest.path : `the ${largest.origin} rule ${largest.path}`;
    return {
      headline: `${name} hangs on ${someOf(pathsOf(clear).map(nameOf))}`,
      detail:
        `${start} The largest clear effect is ${differenceText(largest.difference, rate)}, ` +
        `from moving ${rule} from ${moveText(largest, 'to')}.`,
    };
  }
  const tried = `${counted(effects.length, 'move')} of ${counted(pathsOf(effects).length, 'parameter')}`;
  if (effects.some(({ verdict }) => verdict === 'undecided')) {
    return {
      headline: `We cannot tell yet whether ${name} hangs on any of these rules`,
      detail: `${start} ${tried} showed no clear effect. ${gamesNeededNote(record)}`,
    };
  }
  return {
    headline: `${name} hangs on none of these rules`,
    detail: `${start} ${tried} left it within ${marginText(margin, rate)} of that.`,
  };
}

/** `1 → 2` */
function moveText({ from, to }: Effect, joint = '→'): string {
  return `${from} ${joint} ${to}`;
}

function pathsOf(effects: readonly Effect[]): string[] {
  return [...new Set(effects.map(({ path }) => path))];
}

function someOf(paths: readonly string[]): string {
  if (paths.length <= MOST_NAMED + 1) return listed(paths);
  return listed([...paths.slice(0, MOST_NAMED), `${formatNumber(paths.length - MOST_NAMED)} other rules`]);
}

function effectSection(record: SensitivityRecord): Section {
  const { contrasts: effects, measure } = record;
  const rate = isRate(measure);
  const idle = pathsOf(effects).filter((path) => effects.every((effect) => effect.path !== path || effect.isUnchanged));
  const { shown, notes } = firstOf(effects, MOST_ROWS, 'sensitivity.csv');
  const columns = [
    { head: 'Parameter', name: true },
    { head: 'Move', name: true },
    { head: differenceHead(record) },
    { head: 'Verdict', name: true },
    { head: 'Origin', name: true, optional: true },
    { head: measureName(measure), optional: true },
  ];
  const rows = shown.map((effect) => [
    effect.path,
    moveText(effect),
    differenceCell(effect.difference, rate),
    effect.verdict,
    effect.origin ?? '',
    formatFigure(effect.own, rate).full,
  ]);
  const method = `${intervalNote(record)} ${marginNote(record)} Effects whose intervals overlap may rank the other way round.`;
  const unfelt =
    `In no game did ${measureName(measure)} change with ${someOf(idle)}. ` +
    'Such a rule may never come into play with these settings and agents.';
  const needed = effects.some(isDifferent) ? gamesNeededNote(record) : '';
  return {
    heading: `Effects on ${measureName(measure)}, the largest first`,
    table: { columns, rows },
    notes: [...notes, `${method} ${needed}`.trim(), ...(idle.length > 0 ? [unfelt] : [])],
  };
}

function meaningSection({ contrasts }: SensitivityRecord, { games, experiment }: RunRecord): Section {
  const rows = pathsOf(contrasts.slice(0, MOST_ROWS)).map((path) => [
    path,
    declaredAt(games[experiment.base.game], path)?.doc ?? '(the game does not say)',
  ]);
  const columns = ['Parameter', 'Meaning'].map((head) => ({ head, name: true }));
  return { heading: 'What each parameter means', table: { columns, rows } };
}

const MOST_MOVES = 25;
/** With more rows than this, a description beside each would make the chart too tall to take in. */
const MOST_DESCRIBED = 12;

function sensitivityCharts(record: SensitivityRecord, title: string, run: RunRecord): Chart[] {
  const { contrasts: effects } = record;
  const notes = [
    'Each row moves one parameter alone. The dashed line is the rules as they stand.',
    effects.length > MOST_MOVES
      ? `The ${MOST_MOVES} largest of ${formatNumber(effects.length)} effects are shown.`
      : '',
  ];
  const nameOf = (path: string) => (effects.length > MOST_DESCRIBED ? path : paramName(run, path));
  const labelOf = (effect: Effect) =>
    `${nameOf(effect.path)} ${moveText(effect)}${effect.origin ? ` (${effect.origin})` : ''}`;
  const heading = { name: 'sensitivity', title, notes };
  return differenceCharts(record, heading, { shown: effects.slice(0, MOST_MOVES), labelOf });
}
