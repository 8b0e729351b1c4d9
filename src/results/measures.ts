import type { Measure } from '../experiment/experiment.ts';

export type { Measure } from '../experiment/experiment.ts';
export { isRate } from '../experiment/measures.ts';

/** A noun phrase, for tables and sentences alike: `green's win rate`. */
export function measureName(measure: Measure): string {
  if ('score' in measure) return `${measure.score}'s score`;
  if ('ending' in measure) return `share of games ending by ${measure.ending}`;
  if ('metric' in measure) {
    const { metric, side, subject } = measure;
    return `${side === undefined ? '' : `${side}'s `}${metric}${subject === undefined ? '' : ` (${subject})`} per game`;
  }
  return measure.minus === undefined ? `${measure.side}'s win rate` : `${measure.side}'s lead over ${measure.minus}`;
}
