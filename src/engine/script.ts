import type { Dice } from './dice.ts';
import type { Action, AnyScript, Script, Seat } from './game.ts';
import type { BoolParam, ChoiceParam, NumberParam, Params, Scalar, Values } from './params.ts';

export type Knob = NumberParam | BoolParam | ChoiceParam;
/** A script's settings, declared like parameters. `train` keeps a number between its `min` and `max`. */
export type Knobs = Record<string, Knob>;
export type KnobValues = Record<string, Scalar>;

/** The seat of a script that has knobs. */
export interface KnobSeat<P = Params, Tables = undefined, K = Knobs> extends Seat<P, Tables> {
  readonly knobs: Values<K>;
}

interface Adjustable {
  readonly knobs: Knobs;
  readonly decide: AnyScript;
}

/** A game may import another copy of this package, so the symbol is a shared one. */
const ADJUSTABLE = Symbol.for('evenkeel.script');
/** Scores closer than this differ only by rounding. */
const TIE = 1e-9;

/** A scripted player with settings that experiments can change and `train` can improve. Called directly, it uses their defaults. */
export function script<K extends Knobs, State, A extends Action, P = Params, Tables = undefined>(
  knobs: K,
  decide: (state: State, actions: A[], seat: KnobSeat<P, Tables, K>) => NoInfer<A>,
): Script<State, A, P, Tables> {
  if (typeof knobs !== 'object' || typeof decide !== 'function') {
    throw new TypeError('script takes its knobs and then a function, as in script({ holdAt: int(20) }, (state) => …)');
  }
  for (const [name, knob] of Object.entries(knobs)) {
    if (!['int', 'number', 'bool', 'choice'].includes(knob?.kind)) {
      throw new TypeError(`The knob "${name}" must be declared with int(…), number(…), bool(…) or choice(…)`);
    }
  }
  const defaults = defaultKnobs(knobs) as Values<K>;
  const withDefaults: Script<State, A, P, Tables> = (state, actions, seat) =>
    decide(state, actions.slice(), { ...seat, knobs: defaults });
  return Object.assign(withDefaults, { [ADJUSTABLE]: { knobs, decide } });
}

/** A script's knobs, and the function that reads them from its seat. A plain script has none. */
export function partsOf(player: AnyScript): Adjustable {
  return (player as { [ADJUSTABLE]?: Adjustable })[ADJUSTABLE] ?? { knobs: {}, decide: player };
}

export function defaultKnobs(knobs: Knobs): KnobValues {
  return Object.fromEntries(Object.entries(knobs).map(([name, knob]) => [name, knob.default]));
}

/** The option with the highest score. Ties are broken at random, so that no place in the list is favoured. */
export function bestOf<Option>(
  options: ArrayLike<Option>,
  scoreOf: (option: Option, index: number) => number,
  dice: Dice,
): Option {
  let best = -Infinity;
  let chosen = 0;
  let ties = 0;
  for (let index = 0; index < options.length; index++) {
    const score = scoreOf(options[index], index);
    if (score < best - TIE) continue;
    if (!(score >= best - TIE)) throw new RangeError(`bestOf needs a number as each score, not ${score}`);
    ties = score > best + TIE ? 1 : ties + 1;
    if (score > best) best = score;
    if (ties === 1 || dice.roll(ties) === 1) chosen = index;
  }
  return options[chosen];
}
