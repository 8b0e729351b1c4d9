import type { Action } from '../engine/game.ts';
import type { Outcome } from '../engine/outcome.ts';
import type { Filter } from './forbid.ts';
import { Guide } from './guide.ts';
import type { Imagination } from './imagination.ts';
import type { Seating } from './seating.ts';
import { NONE, ROOT, Tree } from './tree.ts';

/** With `evaluate`, a playout stops once the decision has changed hands this often, or after this many actions. */
const HORIZON = { handovers: 8, steps: 80 };
/** Without it, a playout runs to the end, if that comes within this many actions. */
const LONGEST = 3000;
/** When this many playouts in a row find no end, only an occasional one looks far, so that endless games stay cheap. */
const PATIENCE = 32;
const SHORTEST = 8;
const FAR_LOOK_EVERY = 1024;
/** A win loses this much for each action before it, so that a side that cannot lose still gets on with it. */
const HASTE = 1e-6;

/** Plays imagined games: down the tree, then on by the game's script or at random. */
export class Playouts {
  private readonly seating: Seating;
  private readonly imagination: Imagination;
  private readonly filter: Filter | undefined;
  private readonly guide: Guide | undefined;
  private readonly tree = new Tree();
  private readonly path: number[] = [];
  /** By side; negative until it is needed. */
  private readonly scores: Float64Array;
  private depth = 0;
  private steps = 0;
  private handovers = 0;
  private mover = 0;
  private unfinished = 0;

  constructor(seating: Seating, imagination: Imagination, filter: Filter | undefined) {
    const { game, rules } = seating;
    const [script] = Object.values(game.agents ?? {});
    this.seating = seating;
    this.imagination = imagination;
    this.filter = filter;
    this.guide = script && new Guide(script, seating, imagination.whim);
    this.scores = new Float64Array(game.sides(rules.params).length);
  }

  begin(): void {
    this.unfinished = 0;
  }

  /** Starts a decision, and gives the script's choice if there is one. */
  open(state: unknown, actions: readonly Action[]): Action | undefined {
    const world = this.imagination.glimpse(state);
    this.tree.clear();
    this.guide?.forgetAll();
    return this.guide?.advise(world, this.seating.side, actions);
  }

  nodeFor(action: Action): number {
    return this.tree.child(ROOT, action, this.seating.side);
  }

  /** The searching side's score from one game that starts with the action at `node`. */
  play(node: number, worldIndex: number): number {
    const world = this.imagination.enter(worldIndex);
    const limit = Math.min(this.stepLimit(), this.seating.maxSteps);
    this.guide?.forgetAll();
    const outcome = this.descend(world, node, limit) || this.rollOut(world, limit);
    this.unfinished = outcome ? 0 : this.unfinished + 1;
    return this.backUp(world, outcome);
  }

  private stepLimit(): number {
    if (this.seating.game.evaluate !== undefined) return HORIZON.steps;
    return this.unfinished < PATIENCE || this.unfinished % FAR_LOOK_EVERY === 0 ? LONGEST : SHORTEST;
  }

  private descend(world: unknown, first: number, limit: number): Outcome | undefined {
    const { tree, path, guide } = this;
    const { game, rules, dice, side } = this.seating;
    const { tracedPlay, trace } = this.imagination;
    let node = first;
    let action = tree.actionAt(node);
    path[0] = node;
    this.depth = 1;
    this.steps = 0;
    this.handovers = 0;
    this.mover = side;
    for (;;) {
      game.apply(world, action, tracedPlay);
      const outcome = game.outcome(world, rules);
      if (++this.steps >= limit || outcome || tree.isNew(node) || tree.isFull) return outcome;
      const mover = game.actor(world);
      if (this.isPastHorizon(mover)) return undefined;
      const actions = this.actionsOf(world, mover);
      action = actions[0];
      if (actions.length === 1) continue;

      const parent = trace.digest === 0 ? node : tree.afterLuck(node, trace.digest);
      if (parent === NONE) return undefined;
      trace.digest = 0;
      const advice = guide?.advise(world, mover, actions);
      node = tree.select(parent, mover, actions, advice, dice);
      action = tree.actionAt(node);
      if (action !== advice) guide?.forget(mover);
      path[this.depth++] = node;
    }
  }

  private rollOut(world: unknown, limit: number): Outcome | undefined {
    const { guide } = this;
    const { game, rules } = this.seating;
    const { play, whim } = this.imagination;
    while (this.steps < limit) {
      const mover = game.actor(world);
      if (this.isPastHorizon(mover)) break;
      const actions = this.actionsOf(world, mover);
      const action =
        actions.length === 1
          ? actions[0]
          : (guide?.advise(world, mover, actions) ?? actions[whim.below(actions.length)]);
      game.apply(world, action, play);
      this.steps++;
      const outcome = game.outcome(world, rules);
      if (outcome) return outcome;
    }
    return undefined;
  }

  /** Counting turns, not actions, judges a long move and a short one at the same point of the game. */
  private isPastHorizon(mover: number): boolean {
    if (this.seating.game.evaluate === undefined) return false;
    if (mover !== this.mover) this.handovers++;
    this.mover = mover;
    return this.handovers >= HORIZON.handovers;
  }

  private actionsOf(world: unknown, mover: number): readonly Action[] {
    const { game, rules, side } = this.seating;
    const legal = game.actions(world, rules);
    if (!(legal?.length > 0)) throw new Error('actions gave nothing to do in a position that search reached');
    const actions = this.filter !== undefined && mover === side ? this.filter(legal) : legal;
    // A script may ask for `actions` again, which may refill the game's array.
    return this.guide === undefined || actions.length === 1 ? actions : actions.slice();
  }

  private backUp(world: unknown, outcome: Outcome | undefined): number {
    const { tree, path, scores } = this;
    for (let side = 0; side < scores.length; side++) scores[side] = -1;
    for (let i = 0; i < this.depth; i++) {
      const mover = tree.moverAt(path[i]);
      if (scores[mover] === -1) {
        const worth = this.imagination.worth(world, outcome, mover);
        scores[mover] = worth === 1 ? 1 - HASTE * this.steps : worth;
      }
      tree.record(path[i], scores[mover]);
    }
    return scores[this.seating.side];
  }
}
