import type { Measure } from '../experiment/experiment.ts';

export type { Measure } from '../experiment/experiment.ts';
export { isRate } from '../experiment/measures.ts';

/** A noun phrase, for tables and sentences alike: `green's win rate`. */
export function measureName(measure: Measure): string {
  if ('score' in measure) return `${possessive(measure.score)} score`;
  if ('ending' in measure) return `share of games ending by ${measure.ending}`;
  if ('metric' in measure) {
    const { metric, side, subject } = measure;
    return `${side === undefined ? '' : `${possessive(side)} `}${metric}${subject === undefined ? '' : ` (${subject})`} per game`;
  }
  return measure.minus === undefined
    ? `${possessive(measure.side)} win rate`
    : `${possessive(measure.side)} lead over ${measure.minus}`;
}

export function possessive(name: string): string {
  return name.endsWith('s') ? `${name}'` : `${name}'s`;
}
