import type { Action } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';
import { Imagination } from './imagination.ts';
import type { Seating } from './seating.ts';

const SAMPLES = 16;
/** Keeps any estimate inside a sure win and a sure loss. */
const DOUBT = 1e-6;
/** Means that differ by less are equal but for rounding. */
const TIE = 1e-12;

export class GreedyAgent implements Agent {
  private readonly seating: Seating;
  private readonly imagination: Imagination;

  constructor(seating: Seating) {
    this.seating = seating;
    this.imagination = new Imagination(seating);
  }

  begin(): void {
    this.imagination.begin();
  }

  choose(state: unknown, actions: readonly Action[]): Action {
    const { seating, imagination } = this;
    // The first of equals wins, so the shuffle breaks ties.
    const shuffled = seating.dice.shuffle(actions.slice());
    imagination.glimpse(state);
    let best = shuffled[0];
    let most = -1;
    for (const action of shuffled) {
      const worth = lookAhead(seating, imagination, action, SAMPLES);
      if (worth <= most + TIE) continue;
      best = action;
      most = worth;
    }
    return best;
  }
}

/** The mean worth of the position one action on. An action that meets no dice and no secrets is tried once. */
export function lookAhead(seating: Seating, imagination: Imagination, action: Action, samples: number): number {
  const { game, rules, side } = seating;
  let total = 0;
  for (let sample = 0; sample < samples; sample++) {
    const world = imagination.enter(sample);
    game.apply(world, action, imagination.tracedPlay);
    const outcome = game.outcome(world, rules);
    const estimate = imagination.worth(world, outcome, side);
    const worth = outcome ? estimate : estimate + DOUBT * (0.5 - estimate);
    if (imagination.trace.digest === 0 && game.resample === undefined) return worth;
    total += worth;
  }
  return total / samples;
}
