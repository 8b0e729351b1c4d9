import type { Results } from '../../findings/results.ts';
import type { Player } from '../../input/player-file.ts';
import type { Answer } from '../../report/answer.ts';
import { curveChart } from '../../report/charts/curves.ts';
import { HIGHER } from '../../report/charts/theme.ts';
import type { Chart, Section, StudyView } from '../../report/content.ts';
import { differenceCell, differenceText } from '../../report/differences.ts';
import { counted, type Estimate, formatMean, formatNumber, formatRate } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';

/** The variants in which every side is played as before training, and as after. */
export const BEFORE = 'before training';
export const AFTER = 'after training';

export interface TrainingRow {
  games: number;
  opponent: string;
  score: number;
  ci_low: number;
  ci_high: number;
}

export interface TrainRecord {
  kind: 'train';
  player: Player;
  /** Missing where the sides do not play against one another. */
  opponent?: string;
  isSelfPlay: boolean;
  /** The player that the trained one is set beside, and its score in the same seats. */
  before: { label: string; score: Estimate };
  /** The fresh games that each of the two played. */
  trials: number;
  gain: Estimate;
  /** Those that changed. `worth` is what the score loses when that one alone is put back. */
  knobs: { name: string; doc?: string; from: string; to: string; worth: Estimate }[];
  /** How many times a game each kind of action is chosen. */
  actions: { kind: string; before: Estimate; after: Estimate }[];
}

const MOST_NAMED = 3;
const MOST_ACTIONS = 16;

const isAbove = ({ low }: Estimate) => low !== null && low > 0;
const isBelow = ({ high }: Estimate) => high !== null && high < 0;
const scoreOf = ({ score, ci_low, ci_high }: TrainingRow) => ({ value: score, low: ci_low, high: ci_high });

export function trainView(record: TrainRecord, results: Results & { training: TrainingRow[] }): StudyView {
  const answer = answerOf(record, results);
  const { agent, model } = record.player;
  return {
    question: model ? 'How well can the game be learned from nothing?' : `Can the script ${agent} play better?`,
    answer,
    sections: [...knobSection(record), ...actionSection(record), useSection(record)],
    charts: () => [curveOf(record, results.training, answer.headline)],
  };
}

function answerOf(record: TrainRecord, results: Results & { training: TrainingRow[] }): Answer {
  const { player, opponent, before, gain, trials, knobs } = record;
  const score = formatRate(scoreOf(results.training[results.training.length - 1]));
  const who = player.model ? 'The learner' : `The trained ${player.agent}`;
  const against =
    opponent === undefined ? '' : ` against ${opponent === player.agent ? 'the untrained one' : opponent}`;
  const budget = counted(player.games, 'game');
  if (!player.model && knobs.length === 0) {
    return {
      headline: `No better knobs were found for ${player.agent} in ${budget}`,
      detail: `It keeps its values, and scores ${score.full}${against}. A small gain may need more games to show.`,
    };
  }
  const was = player.model ? before.label : 'the untrained script';
  const scores = `scores ${score.value}${against}`;
  let headline = isAbove(gain)
    ? `${who} ${scores}`
    : `Undecided: ${who.replace('T', 't')} ${scores}, with no clear gain`;
  if (isBelow(gain)) headline = `${who} plays worse than ${was}: it scores ${score.value}`;
  if (player.beatsRandom === false) headline = `The learner has not beaten random play after ${budget}`;
  const sentences = [
    `In ${counted(trials, 'fresh game')} it scored ${score.full}, where ${was} scored ${formatRate(before.score).value} on the same dice: a difference of ${differenceText(gain, true)}.`,
    knobSentence(record),
    actionSentence(record, was),
    lengthSentence(results),
  ];
  return { headline, detail: sentences.filter(Boolean).join(' ') };
}

function knobSentence({ knobs, gain }: TrainRecord): string {
  const clear = knobs.filter(({ worth }) => isAbove(worth)).sort((a, b) => b.worth.value - a.worth.value);
  if (clear.length === 0) return knobs.length > 1 && isAbove(gain) ? 'No single knob was shown to bring the gain.' : '';
  const named = clear
    .slice(0, MOST_NAMED)
    .map(({ name, doc, from, to }) => `${name}${doc ? ` ("${doc}")` : ''} from ${from} to ${to}`);
  return `It gains most by changing ${listed(named)}.`;
}

/** The largest change first, for its size: going from none to one says more than going from 20 to 21. */
function byChange({ actions }: TrainRecord): TrainRecord['actions'] {
  const change = ({ before, after }: TrainRecord['actions'][number]) =>
    Math.abs(Math.sqrt(after.value) - Math.sqrt(before.value));
  return actions.toSorted((a, b) => change(b) - change(a));
}

function areApart(a: Estimate, b: Estimate): boolean {
  return (a.low ?? a.value) > (b.high ?? b.value) || (b.low ?? b.value) > (a.high ?? a.value);
}

function actionSentence(record: TrainRecord, was: string): string {
  const changed = byChange(record).filter(({ before, after }) => areApart(before, after));
  const times = ({ value }: Estimate) => formatNumber(Number(value.toPrecision(2)));
  const named = changed
    .slice(0, MOST_NAMED)
    .map(
      ({ kind, before, after }, index) =>
        `"${kind}" ${times(after)} times${index === 0 ? ' a game' : ''} (${index === 0 ? `${was}: ` : ''}${times(before)})`,
    );
  return named.length === 0 ? '' : `It chooses ${listed(named)}.`;
}

function lengthSentence({ metrics }: Results): string {
  const [before, after] = [BEFORE, AFTER].map((name) => {
    const row = metrics.find(({ variant, metric, per }) => variant === name && metric === 'length' && per === 'game');
    return row && { value: row.mean, low: row.ci_low, high: row.ci_high };
  });
  if (!before || !after || !areApart(before, after) || Math.abs(after.value / before.value - 1) < 0.1) return '';
  const [from, to] = [before, after].map((length) => formatMean(length).value);
  return `When every side plays this way, a game ${after.value > before.value ? 'grows' : 'shrinks'} from ${from} actions to ${to}.`;
}

function knobSection({ knobs }: TrainRecord): Section[] {
  if (knobs.length === 0) return [];
  const columns = [
    { head: 'Knob', name: true },
    { head: 'Before' },
    { head: 'After' },
    { head: 'Worth, in points (95% interval)' },
    { head: 'Meaning', name: true, optional: true },
  ];
  const rows = knobs
    .toSorted((a, b) => b.worth.value - a.worth.value)
    .map(({ name, from, to, worth, doc = '' }) => [name, from, to, differenceCell(worth, true), doc]);
  const note =
    'Worth is what the score loses when that knob alone is put back. Where its interval holds 0, the change may be chance.';
  return [{ heading: 'Knobs that changed', table: { columns, rows }, notes: [note] }];
}

function actionSection(record: TrainRecord): Section[] {
  const actions = byChange(record);
  if (actions.length === 0 || (!record.player.model && record.knobs.length === 0)) return [];
  const columns = [{ head: 'Action', name: true }, { head: `Before (${record.before.label})` }, { head: 'After' }];
  const cell = (uses: Estimate) =>
    uses.value === 0 ? 'never' : formatMean({ ...uses, low: uses.low && Math.max(0, uses.low) }).full;
  const rows = actions.slice(0, MOST_ACTIONS).map(({ kind, before, after }) => [kind, cell(before), cell(after)]);
  const more = actions.length > MOST_ACTIONS ? ` These are the ${MOST_ACTIONS} that changed most.` : '';
  const note = `How many times a game the player chose each, with 95% intervals. An action with no alternative is not counted.${more}`;
  return [{ heading: 'What it does differently', table: { columns, rows }, notes: [note] }];
}

function useSection({ player, isSelfPlay }: TrainRecord): Section {
  const limit = isSelfPlay
    ? 'This is one training. Another seed may find another way to win, so do not price a card or a unit by it alone.'
    : 'It was trained to beat one opponent, and may do worse against others.';
  const use =
    'To use it, give the path of player.json, in the folder of these results, as an agent in another experiment.';
  const knobs = Object.entries(player.knobs ?? {}).map(([name, value]) => `${name}: ${value}`);
  const inline = knobs.length > 0 ? ` Or write { use: ${player.agent}, with: { ${knobs.join(', ')} } }.` : '';
  return { heading: 'The trained player', notes: [use + inline, limit] };
}

function curveOf({ opponent }: TrainRecord, rows: TrainingRow[], title: string): Chart {
  return curveChart({
    name: 'training',
    title,
    notes: [
      'Each dot is the score in games that trained nothing, and the band is its 95% interval.',
      'A curve that still rises at the end needs more games.',
    ],
    curves: [{ name: 'Score', colour: HIGHER, points: rows.map((row) => ({ x: row.games, ...scoreOf(row) })) }],
    across: { title: 'Games of training', name: (games) => `after ${counted(games, 'game')}` },
    up: { title: opponent === undefined ? 'Score' : `Score against ${opponent}`, isRate: true },
  });
}
