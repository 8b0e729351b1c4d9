import { KeyedDice } from '../../src/engine/dice.ts';
import { rulesOf } from '../../src/engine/game.ts';
import { playOf } from '../../src/engine/match.ts';
import { createEmit } from '../../src/engine/metrics.ts';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { runKey } from '../../src/engine/seed.ts';
import { scriptedDice } from '../../src/testing/index.ts';

export const seededDice = (seed: string | number = 1) => new KeyedDice(runKey(seed));

/** A game just set up under `settings`, for testing one rule at a time. `events` lists all that is emitted. */
export function startGame(game, settings = {}, seed: string | number = 1) {
  const rules = rulesOf(game, valuesOf(game.params, settings));
  const events = [];
  const emit = createEmit(game.metrics, (metric) => (amount, side, subject) => {
    events.push({ metric, amount, side, subject });
  });
  const play = playOf(rules, seededDice(seed), emit);
  const state = game.setup(play);

  /** Runs `act` with exactly these rolls, and fails if any is missing or left over. */
  function withRolls(rolls, act) {
    const dice = scriptedDice(rolls);
    const result = act(playOf(rules, dice, emit));
    dice.done();
    return result;
  }

  return {
    state,
    rules,
    play,
    events,
    withRolls,
    actions: () => [...game.actions(state, rules)],
    outcome: () => game.outcome(state, rules),
    /** Applies a legal action with exactly these rolls. */
    apply(action, rolls = []) {
      if (!game.actions(state, rules).includes(action)) throw new Error(`${action} is not legal here`);
      withRolls(rolls, (scripted) => game.apply(state, action, scripted));
    },
  };
}
