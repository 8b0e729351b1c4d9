import { probit, quantile } from 'simple-statistics';
import { deriveKey, KeyedDice } from '../../engine/dice.ts';
import { runKey } from '../../engine/seed.ts';
import { anyEquilibrium, equilibriumOf } from '../../stats/equilibrium.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';
import type { Meeting } from './meetings.ts';
import type { MatchupsRecord, StandingRow } from './record.ts';
import { intervalOf, type Score, scoreColumns, scoreOver } from './scores.ts';

const REDRAWS = 400;
const FACES = 2 ** 20;
/** An entrant may do this much worse against one opponent and still count as no worse. */
const MARGIN = 0.02;

/** Half the gap between two entrants' scores against each other: with two sides, the score less ½. */
interface Edge {
  gain: number;
  error: number;
  /** It is above 0, with the 5% of false alarms shared between all the pairs. */
  isClear: boolean;
}

export function edgesOf(meetings: Meeting[][]): Edge[][] {
  return meetings.map((_, one) =>
    meetings.map((_, other) => {
      if (one === other) return { gain: 0, error: 0, isClear: false };
      return edgeOf(scoreOver(meetings[one][other].scores), scoreOver(meetings[other][one].scores), meetings.length);
    }),
  );
}

function edgeOf(own: Score, theirs: Score, entrants: number): Edge {
  const gain = (own.mean - theirs.mean) / 2;
  // Exact with two sides, and on the safe side with more.
  const deviation = (Math.sqrt(own.variance) + Math.sqrt(theirs.variance)) / 2;
  const share = { ...own, mean: 0.5 + gain, variance: deviation ** 2 };
  const { low, high } = intervalOf(share);
  const pairs = (entrants * (entrants - 1)) / 2;
  const error = Math.max(share.mean - low, high - share.mean) / criticalValue();
  return { gain, error, isClear: intervalOf(share, ALPHA / pairs).low > 0.5 };
}

/** Best first; equals keep their order. */
export function standingsOf(entrants: readonly string[], meetings: Meeting[][], seed: string): StandingRow[] {
  const edges = edgesOf(meetings);
  const mix = equilibriumOf(edges.map((row) => row.map(({ gain }) => gain)));
  const dice = new KeyedDice(deriveKey(runKey(seed), 'equilibrium'));
  dice.begin(0);
  const redrawn = Array.from({ length: REDRAWS }, () => anyEquilibrium(redraw(edges, dice)));
  const rows = entrants.map((entrant, index) => {
    const score = scoreOver(meetings[index].flatMap(({ scores }) => scores));
    const shares = redrawn.map((other) => other[index]);
    const nash_low = Math.min(mix[index], quantile(shares, ALPHA / 2));
    const nash_high = Math.max(mix[index], quantile(shares, 1 - ALPHA / 2));
    return { entrant, ...scoreColumns(score), nash_share: mix[index], nash_low, nash_high };
  });
  return rows.sort((a, b) => b.score - a.score);
}

/** The gains as other games might have given them. */
function redraw(edges: Edge[][], dice: KeyedDice): number[][] {
  const gains = edges.map((row) => row.map(() => 0));
  for (const [one, row] of edges.entries()) {
    for (const [other, { gain, error }] of row.slice(0, one).entries()) {
      gains[one][other] = gain + error * probit((dice.roll(FACES) - 0.5) / FACES);
      gains[other][one] = -gains[one][other];
    }
  }
  return gains;
}

/** Each entrant that another clearly beats, while doing no worse against any third. */
export function dominatedOf(entrants: readonly string[], edges: Edge[][]): MatchupsRecord['dominated'] {
  const z = criticalValue();
  const isNoWorse = (better: Edge, worse: Edge) =>
    better.gain - worse.gain - z * Math.hypot(better.error, worse.error) > -MARGIN;
  const dominates = (better: number, worse: number) =>
    edges[better][worse].isClear && edges[better].every((edge, third) => isNoWorse(edge, edges[worse][third]));
  return entrants.flatMap((entrant, worse) => {
    const by = entrants.filter((_, better) => dominates(better, worse));
    return by.length > 0 ? [{ entrant, by }] : [];
  });
}
