import { Blueprint } from './copy-blueprint.ts';
import { Fixtures } from './copy-fixtures.ts';
import { KeyedDice } from './dice.ts';
import type { AnyGame, AnyRules } from './game.ts';
import { playOf } from './match.ts';
import { silentEmit } from './metrics.ts';

export interface Copier {
  /** Use the result, which need not be `into`. That is an earlier result, no longer needed, whose storage may be reused. */
  (from: unknown, into?: unknown): unknown;
  /** Copies the last `from` again, in place of the last result. It must not have changed since, which saves all checks. */
  again(): unknown;
}

/** A deep copy that keeps aliases and cycles, and shares whatever belongs to `rules` or is frozen throughout. */
export function clone<State>(state: State, rules?: AnyRules): State {
  return new Blueprint(state, Fixtures.of(rules)).build(false) as State;
}

/** Copies with the game's own `copy` if it has one, and otherwise as `clone` does. */
export function createCopier(game: AnyGame, rules?: AnyRules): Copier {
  return game.copy === undefined ? builtInCopier(rules) : ownCopier(game, rules);
}

function builtInCopier(rules: AnyRules | undefined): Copier {
  let blueprint: Blueprint | undefined;
  let last: unknown;
  const copy = (from: unknown, into?: unknown) => {
    const isSpare = into !== undefined && into === last && into !== from;
    if (!blueprint?.fits(from)) blueprint = new Blueprint(from, Fixtures.of(rules));
    last = blueprint.build(isSpare);
    return last;
  };
  const again = () => {
    last = blueprint?.build(true);
    return last;
  };
  return Object.assign(copy, { again });
}

function ownCopier(game: AnyGame, rules: AnyRules | undefined): Copier {
  let source: unknown;
  let last: unknown;
  const again = () => {
    game.copy?.(source, last);
    return last;
  };
  const copy = (from: unknown, into?: unknown) => {
    source = from;
    last = into ?? firstCopy(game, rules, from);
    return again();
  };
  return Object.assign(copy, { again });
}

/** A game with its own `copy` may hold what `clone` refuses. A state just set up then serves to copy into. */
function firstCopy(game: AnyGame, rules: AnyRules | undefined, from: unknown): unknown {
  try {
    return clone(from, rules);
  } catch (refusal) {
    if (rules === undefined) throw refusal;
    return game.setup(playOf(rules, new KeyedDice([0, 0, 0, 0]), silentEmit(game.metrics)));
  }
}
