/** A number that each game yields, to be averaged. Sides are matched by name. */
export type Measure =
  | { score: string }
  | { side: string; minus?: string }
  | { ending: string }
  | { metric: string; side?: string; subject?: string };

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

export function sidesIn(measure: Measure): string[] {
  return Object.entries(measure).flatMap(([key, name]) => (['score', 'side', 'minus'].includes(key) ? name : []));
}
