import { iterationsOf } from '../../agents/spec.ts';
import type { VariantRecord } from '../../results/results.ts';

// A sample's size must not depend on the clock, or a repeated run would give another report.
const QUICK = { share: 0.1, least: 30, most: 400 };
const SEARCHING = { share: 0.05, least: 5, most: 60 };
/** With no lead to follow, the sample only supplies a typical game. */
const MOST_WITHOUT_LEAD = 20;

/** The games to play again: the first few of those played, which are as random as any others. */
export function sampleOf({ played, agents }: Pick<VariantRecord, 'played' | 'agents'>, hasLead: boolean): number[] {
  const { share, least, most } = agents.some(({ use }) => iterationsOf(use) !== undefined) ? SEARCHING : QUICK;
  const count = played.reduce((sum, [from, to]) => sum + to - from, 0);
  const size = Math.min(hasLead ? most : MOST_WITHOUT_LEAD, Math.max(least, Math.floor(share * count)));
  const games: number[] = [];
  for (const [from, to] of played) {
    for (let game = from; game < to && games.length < size; game++) games.push(game);
  }
  return games;
}
