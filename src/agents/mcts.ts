import type { Action } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';
import type { Filter } from './forbid.ts';
import { lookAhead } from './greedy.ts';
import { Imagination } from './imagination.ts';
import { Playouts } from './playout.ts';
import type { Seating } from './seating.ts';

/** The budget buys one candidate for this many iterations. */
const ITERATIONS_EACH = 4;
/** How many standard errors better than the script's choice another must look. */
const PROOF = 2;
/** A smaller gain for each game, such as that of a slightly quicker win, is no reason to leave the script. */
const TRIFLE = 0.003;

interface Candidate {
  readonly action: Action;
  readonly node: number;
  /** By world, so that two candidates can be compared under the same luck. */
  readonly scores: number[];
  total: number;
}

/**
 * Monte Carlo tree search. At the root only the final choice matters, so the budget is spent by sequential halving:
 * all candidates play the same worlds, and the worse half drops out, round after round.
 */
export class MctsAgent implements Agent {
  private readonly seating: Seating;
  private readonly iterations: number;
  private readonly imagination: Imagination;
  private readonly playouts: Playouts;

  constructor(seating: Seating, iterations: number, filter: Filter | undefined) {
    this.seating = seating;
    this.iterations = iterations;
    this.imagination = new Imagination(seating);
    this.playouts = new Playouts(seating, this.imagination, filter);
  }

  begin(): void {
    this.imagination.begin();
    this.playouts.begin();
  }

  choose(state: unknown, offered: readonly Action[]): Action {
    const actions = offered.slice();
    const advice = this.playouts.open(state, actions);
    // Sorting is stable, so the shuffle breaks ties.
    const field = this.shortlist(this.seating.dice.shuffle(actions), advice).map(
      (action): Candidate => ({ action, node: this.playouts.nodeFor(action), scores: [], total: 0 }),
    );
    if (this.iterations < field.length) return advice ?? field[0].action;
    const advised = field.find(({ action }) => action === advice);
    const rivals = field.filter((candidate) => candidate !== advised);
    const best = this.halve(rivals, advised);
    return advised === undefined || isProvedBetter(best, advised) ? best.action : advised.action;
  }

  /** As many actions as the budget can judge: the script's choice, then those that look best one step ahead. */
  private shortlist(actions: Action[], advice: Action | undefined): Action[] {
    const places = Math.max(2, Math.floor(this.iterations / ITERATIONS_EACH));
    if (actions.length <= places) return actions;
    return actions
      .map((action) => ({
        action,
        worth: action === advice ? 2 : lookAhead(this.seating, this.imagination, action, 2),
      }))
      .sort((a, b) => b.worth - a.worth)
      .slice(0, places)
      .map(({ action }) => action);
  }

  /** Gives the best rival. The script's choice plays in every round, as the standard to beat. */
  private halve(rivals: Candidate[], advised: Candidate | undefined): Candidate {
    let left = this.iterations;
    for (let rounds = Math.ceil(Math.log2(rivals.length)) + (advised ? 1 : 0); rounds > 0; rounds--) {
      const field = advised ? [advised, ...rivals] : rivals;
      if (left < field.length) break;
      const games = Math.max(1, Math.floor(left / rounds / field.length));
      for (const candidate of field) this.playMore(candidate, games);
      left -= games * field.length;
      rivals.sort((a, b) => b.total - a.total);
      rivals.length = Math.ceil(rivals.length / 2);
    }
    return rivals[0];
  }

  private playMore(candidate: Candidate, games: number): void {
    const { node, scores } = candidate;
    for (let game = 0; game < games; game++) {
      const score = this.playouts.play(node, scores.length);
      scores.push(score);
      candidate.total += score;
    }
  }
}

/** Without this test, a small budget would trade the script's knowledge for noise. */
function isProvedBetter(rival: Candidate, advised: Candidate): boolean {
  const squares = rival.scores.reduce((sum, score, world) => sum + (score - advised.scores[world]) ** 2, 0);
  return rival.total - advised.total > PROOF * Math.sqrt(squares) + TRIFLE * rival.scores.length;
}
