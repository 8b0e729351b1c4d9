/** The events of a metric: all of them, or only those of one side or one subject. */
export interface Events {
  metric: string;
  side?: string;
  subject?: string;
}

/** A number that each game yields, to be averaged: over all games, or only over those in which `given` happened. */
export type Measure = (
  | { score: string }
  | { side: string; minus?: string }
  | { ending: string }
  | (Events & { per?: 'game' | 'event' })
) & { given?: Events };

/** Stands for a side where variants give their sides different names. */
export const FIRST_SEAT = 'the first seat';
/** What prose calls the sides of a co-operative game. */
const PARTY = 'the party';

/** Whether it is a share of games, or the difference of two, and not a metric. */
export function isRate(measure: Measure): boolean {
  return !('metric' in measure);
}

/** The values that one game can give. */
export function rangeOf(measure: Measure): [least: number, most: number] {
  if (!isRate(measure)) return [-Infinity, Infinity];
  return 'minus' in measure && measure.minus !== undefined ? [-1, 1] : [0, 1];
}

/** A noun phrase, for tables and sentences alike: `green's win rate`. */
export function measureName(measure: Measure): string {
  const { given } = measure;
  return `${plainName(measure)}${given === undefined ? '' : ` in games with ${eventsName(given)}`}`;
}

function eventsName({ metric, side, subject }: Events): string {
  return `${side === undefined ? '' : `${possessive(side)} `}${metric}${subject === undefined ? '' : ` (${subject})`}`;
}

function plainName(measure: Measure): string {
  if ('score' in measure) return `${possessive(measure.score)} score`;
  if ('ending' in measure) return `share of games ending by ${measure.ending}`;
  if ('metric' in measure) return `${eventsName(measure)} per ${measure.per ?? 'game'}`;
  return measure.minus === undefined
    ? `${possessive(measure.side)} win rate`
    : `${possessive(measure.side)} lead over ${measure.minus}`;
}

export function possessive(name: string): string {
  return name.endsWith('s') ? `${name}'` : `${name}'s`;
}

/** The sides that it names, which every variant must have. */
export function sidesIn({ given, ...measure }: Measure): string[] {
  const named = Object.entries(measure).flatMap(([key, name]) =>
    ['score', 'side', 'minus'].includes(key) ? name : [],
  );
  return [...named, given?.side ?? []].flat().filter((side) => side !== FIRST_SEAT);
}

/** In a co-operative game one side's result is that of all. */
export function ofTheParty(measure: Measure): Measure {
  if ('score' in measure) return { ...measure, score: PARTY };
  return 'side' in measure && isRate(measure) && !('minus' in measure) ? { ...measure, side: PARTY } : measure;
}
