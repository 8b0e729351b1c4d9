import { isCooperative } from '../../findings/fairness.ts';
import type { Results } from '../../findings/results.ts';
import { isRate, measureName, ofTheParty } from '../../input/measures.ts';
import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatGiven } from '../../report/numbers.ts';
import { listed, paramName } from '../../report/text.ts';
import { goalCharts, type ShownGoal } from './charts.ts';
import { confirmedOf, type TuneRecord, type TuneTables } from './record.ts';
import { rangeText, targetText, unendedText } from './view.ts';

type Joint = NonNullable<TuneRecord['joint']>;

/** With more numbers than this, their descriptions would bury the answer. The table has them. */
const MOST_DESCRIBED = 2;

export function jointView(record: TuneRecord, joint: Joint, results: Results & TuneTables): StudyView {
  const goals = shownGoals(record, results);
  const names = joint.numbers.map(({ param }) =>
    joint.numbers.length > MOST_DESCRIBED ? param : paramName(results.run, param),
  );
  const isAllFair = goals.length >= results.run.experiment.base.agents.length && goals.every(({ isFair }) => isFair);
  const aim = isAllFair
    ? 'give every side a fair share'
    : goals.length === 1
      ? `bring ${goals[0].name} to ${goals[0].wanted}`
      : `meet ${goals.length === 2 ? 'both' : `all ${goals.length}`} goals`;
  const answer = answerOf(record, joint, results, { goals, names, aim });
  const hasAnswer = results.tuning[0].value !== null;
  return {
    question: `Which values of ${listed(names)} ${aim}?`,
    answer: { ...answer, detail: `${answer.detail} ${unendedText(record)}`.trim() },
    sections: [
      ...(hasAnswer ? [numberSection(record, joint, results)] : []),
      goalSection(record, goals),
      methodSection(record, joint),
    ],
    charts: () => goalCharts(goals, answer.headline),
  };
}

/** In a co-operative game the sides' goals are one, the party's. */
function shownGoals({ goals = [] }: TuneRecord, results: Results & TuneTables): ShownGoal[] {
  const isParty = isCooperative(results);
  const shown = (results.goals ?? []).map((row, index) => {
    const { measure, isFair, today } = goals[index];
    const name = measureName(isParty ? ofTheParty(measure) : measure);
    const wanted = targetText(measure, row.target, isFair);
    return {
      name,
      wanted,
      isFair,
      today,
      isRate: isRate(measure),
      target: row.target,
      met: row.met,
      confirmed: confirmedOf(row),
    };
  });
  return [...new Map(shown.map((goal) => [`${goal.name} ${goal.wanted}`, goal])).values()];
}

function answerOf(
  record: TuneRecord,
  { numbers }: Joint,
  { tuning }: TuneTables,
  { goals, names, aim }: { goals: ShownGoal[]; names: string[]; aim: string },
): Answer {
  const [{ status }] = tuning;
  if (status === 'undetermined') {
    const cause = record.goals?.some(({ isTooRare }) => isTooRare)
      ? 'What is measured happened too seldom to judge'
      : record.responds
        ? 'Too few fresh games gave the measures'
        : `No effect of ${listed(numbers.map(({ param }) => param))} was seen`;
    const headline = `Undetermined: ${counted(record.searchGames, 'game')} cannot tell which values ${aim}`;
    return { headline, detail: `${cause}. Play more games, or try other ranges.` };
  }
  const settings = (word: string) =>
    listed(tuning.map(({ value }, index) => `${names[index]} ${word} ${formatGiven(value ?? 0)}`));
  const idle = numbers.filter(({ responds }) => !responds).map(({ param }) => param);
  const idleText = idle.length > 0 ? ` No effect of ${listed(idle)} was seen; more games might show one.` : '';
  const figure = (goal: ShownGoal) => formatFigure(goal.confirmed, goal.isRate).full;
  const fresh = `In ${counted(record.freshGames, 'fresh game')}`;
  if (status === 'found') {
    const isKept = tuning.every(({ value }, index) => value === record.today?.[index]);
    return {
      headline: isKept
        ? `Keep it: today's values, ${settings('at')}, already ${aim}`
        : `Set ${settings('to')} to ${aim}`,
      detail: `${fresh}, ${listed(goals.map((goal) => `${goal.name} was ${figure(goal)}`))}.${idleText}`,
    };
  }
  const missed = goals.filter(({ met }) => !met);
  const which = listed([...new Set(missed.map(({ name }) => name))]);
  const misses = missed.map((goal) => `${goal.name} was ${figure(goal)} and not ${goal.wanted}`);
  const rest =
    missed.length < goals.length
      ? ` The ${goals.length - missed.length > 1 ? 'other goals are' : 'other goal is'} met.`
      : '';
  return {
    headline: `No values were found that ${aim}. The nearest, with ${settings('at')}, misses the target for ${which}`,
    detail: `${fresh}, ${misses.join('; ')}.${rest}${idleText}`,
  };
}

function numberSection({ today = [] }: TuneRecord, { numbers }: Joint, { run, tuning }: Results & TuneTables): Section {
  const rows = tuning.map(({ param, value, ci_low: low, ci_high: high }, index) => [
    paramName(run, param),
    formatGiven(today[index]),
    formatGiven(value ?? 0),
    numbers[index].responds ? rangeText(numbers[index].isWhole, { value: value ?? 0, low, high }) : 'no effect seen',
  ]);
  const columns = [{ head: 'Number', name: true }, { head: 'Today' }, { head: 'Set it to' }, { head: '95% interval' }];
  const notes = numbers.length > 1 ? ['The values were tested together, so change them together.'] : [];
  return { heading: 'The numbers', table: { columns, rows }, notes };
}

function goalSection({ freshGames }: TuneRecord, goals: ShownGoal[]): Section {
  const rows = goals.map(({ name, wanted, today, confirmed, isRate, met }) => [
    name,
    wanted,
    formatFigure(today, isRate).full,
    formatFigure(confirmed, isRate).full,
    met === null ? '–' : met ? 'met' : 'missed',
  ]);
  const columns = [
    { head: 'Goal', name: true },
    { head: 'Target' },
    { head: 'Today', optional: true },
    { head: 'With these values' },
    { head: 'Verdict', name: true },
  ];
  const note = `A goal is met when ${counted(freshGames, 'fresh game')} cannot tell it from its target. The brackets show how far it may still be off.`;
  return { heading: 'The goals', table: { columns, rows }, notes: [note] };
}

function methodSection({ searchGames }: TuneRecord, { settings }: Joint): Section {
  const notes = [
    `${counted(searchGames, 'game')} were played at ${counted(settings, 'setting')}. The search started from today's values. ` +
      'At each step it moved every number down and up, and went where the slopes said that the goals would be met. ' +
      "Of many such places it takes the nearest to today's. The goals' intervals are widened, so that all hold together 95 times in 100.",
  ];
  return { heading: 'The search', isMethod: true, notes };
}
