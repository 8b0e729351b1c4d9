import {
  type Effect,
  type EventEffect,
  joinRolls,
  type Replay,
  type RollEffect,
  type Step,
} from '../findings/replay.ts';
import { listed } from './text.ts';

/** A game's own words: its sides' names and its metrics' docs. */
export interface Words {
  sides: readonly string[];
  docs?: Replay['docs'];
}

/** Metrics that count for the report, and tell a reader nothing that the steps do not. */
const BOOKKEEPING = ['rounds', 'overkill'];
/** The chances that dice give are written as "1 in 3". */
const DENOMINATORS = [2, 3, 4, 6, 8, 9, 12, 18, 36];

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function playedBy(agent: string): string {
  return `(played by “${agent}”)`;
}

/** `12` is the twelfth action, and `12.1` the first event that it led to. */
export function stepNumber({ number, part }: Pick<Step, 'number' | 'part'>): string {
  return part === undefined ? String(number) : `${number}.${part}`;
}

/** Text has no board to mark the piece and target on, so they are named if the narration has not done so. */
export function stepLine({ side, text, names }: Step, sides: readonly string[]): string {
  const unnamed = (['piece', 'target'] as const).flatMap((role) => {
    const name = names?.[role];
    return name === undefined || text.toLowerCase().includes(name.toLowerCase()) ? [] : `${role}: ${name}`;
  });
  return `${side === undefined ? '' : `${sides[side]}: `}${text}${unnamed.length > 0 ? ` [${unnamed.join(', ')}]` : ''}`;
}

/** A line for each effect that tells the story, and then one for all the bookkeeping. */
export function effectLines(effects: readonly Effect[], words: Words): string[] {
  const joined = joinRolls(effects);
  const linesOf = (wanted: boolean) =>
    joined.filter((effect) => isBookkeeping(effect, words) === wanted).map((effect) => effectLine(effect, words));
  const folded = linesOf(true);
  return [...linesOf(false), ...(folded.length > 0 ? [`(Bookkeeping. ${folded.join('. ')}.)`] : [])];
}

/** Shuffles, picks of things that have no name, rolls that stand for a seed, and events in which nothing happened. */
export function isBookkeeping(effect: Effect, words: Words): boolean {
  if ('roll' in effect) {
    const { roll, gave } = effect;
    return gave === '' || /^d\d{5}/.test(roll) || (roll.startsWith('pick') && /^[\d, …]+$/.test(gave));
  }
  return BOOKKEEPING.includes(effect.metric) || (effect.amount === 0 && meaningOf(effect, words) === undefined);
}

export function effectLine(effect: Effect, words: Words): string {
  return 'metric' in effect ? eventLine(effect, words) : rollLine(effect);
}

function rollLine({ roll, gave, stream }: RollEffect): string {
  const purpose = stream === '' ? '' : ` (${stream})`;
  const [kind, , among] = roll.split(' ');
  if (kind === 'shuffle') return `Shuffled ${among}${purpose}`;
  if (kind === 'pick') return `Picked at random from ${among}${purpose}: ${gave}`;
  const results = gave.split(', ');
  // A recording cuts a very long list short, and what is left must not be counted as if it were all.
  const count = gave.endsWith('…') ? 'many' : results.length;
  if (!roll.endsWith('%')) return `Rolled ${count === 1 ? 'a' : count} ${roll}${purpose}: ${gave}`;
  if (count === 1)
    return `Chance of ${chanceOf(roll)}${purpose}: ${gave === 'yes' ? 'it happened' : 'it did not happen'}`;
  const successes = results.filter((result) => result === 'yes').length;
  const told = count === 'many' ? gave : `${successes || 'none'} succeeded`;
  return `${capitalised(String(count))} tries, each with a chance of ${chanceOf(roll)}${purpose}: ${told}`;
}

function chanceOf(percent: string): string {
  const share = Number.parseFloat(percent);
  for (const whole of DENOMINATORS) {
    const part = Math.round((share * whole) / 100);
    if (part > 0 && part < whole && Number(((100 * part) / whole).toPrecision(3)) === share)
      return `${part} in ${whole}`;
  }
  return percent;
}

function docOf({ metric }: EventEffect, { docs = {} }: Words): string {
  return (
    (Object.hasOwn(docs, metric) && docs[metric]) ||
    metric.replace(/(?<=\p{Ll})\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`)
  );
}

/** What a doc says that this amount stands for, as in "a miss is 0" or "1 if it is seen, 0 if not". */
function meaningOf(event: EventEffect, words: Words): string | undefined {
  const doc = docOf(event, words);
  const either = /\b1 if (.+?), 0 if ([^;]+)/.exec(doc);
  if (either !== null && (event.amount === 0 || event.amount === 1)) {
    if (either[2] === 'not') return `${either.index === 0 ? `${either[1]}: ` : ''}${event.amount === 1 ? 'yes' : 'no'}`;
    return either[2 - event.amount];
  }
  const nothing = event.amount === 0 ? /; ([^;]+) is 0\b/.exec(doc) : null;
  return nothing === null ? undefined : `0, ${nothing[1] === 'a miss' ? 'a miss' : `as for ${nothing[1]}`}`;
}

function eventLine(event: EventEffect, words: Words): string {
  const { amount, side, subject } = event;
  // The rest of a doc says how the metric is counted, which is for the report.
  const [label] = docOf(event, words).split(/[;:] |, by |\.$|^1 if /);
  const value = meaningOf(event, words) ?? String(Number.isInteger(amount) ? amount : Number(amount.toPrecision(6)));
  const about = [side === undefined ? '' : words.sides[side], subject].filter(Boolean).join(', ');
  return `${capitalised(label === '' ? value : `${label}: ${value}`)}${about && ` (${about})`}`;
}

/** A reason such as "destroyed" does not say who was, so it is never put beside a side's name. */
export function endingLine({ result, sharers, sides, reason, ending, error, length }: Omit<Replay, 'steps'>): string {
  const namesOf = (isSharer: boolean) =>
    listed(sides.filter((_, side) => sharers.includes(side) === isSharer).map(({ name }) => name));
  const after = `after ${length} ${length === 1 ? 'step' : 'steps'}`;
  const rest = sharers.length < sides.length ? `, and ${namesOf(false)} lost` : '';
  const named = reason === result ? '' : ` The game calls this ending “${reason}”.`;
  const why = ending === undefined ? named : ` ${ending}${/[.!?…]["”’)]?$/.test(ending) ? '' : '.'}`;
  switch (result) {
    case 'win':
      return `${namesOf(true)} won ${after}${rest}.${why}`;
    case 'draw':
      return `${namesOf(true)} drew ${after}${rest}.${why}`;
    case 'defeat':
      return `All sides lost ${after}.${why}`;
    case 'capped':
      return `Capped: the game had not ended ${after}.`;
    case 'error':
      return `The game threw${error?.at === undefined ? '' : ` at ${error.at}`}: ${error?.message}`;
  }
}
