import type { Dice } from './dice.ts';
import type { Emit, Metrics } from './metrics.ts';
import type { Outcome } from './outcome.ts';
import type { Origin, Params, Values } from './params.ts';
import type { Piece, Scene } from './scene.ts';

/** A string, or an integer. */
export type Action = string | number;

/** A spoiler decides like any side, but is left out of fairness figures. */
export type Side = string | { name: string; spoiler?: boolean };

/** A rule that is not a parameter. */
export interface Assumption {
  origin: Origin | 'omitted';
  text: string;
}

export interface Rules<P = Params, Tables = undefined> {
  readonly params: Values<P>;
  readonly tables: Tables;
}

/** Who a narrated event is about. `piece` and `target` are ids in the game's `scene`. */
export interface Focus {
  side?: number;
  piece?: Piece['id'];
  target?: Piece['id'];
}

export interface Play<P = Params, Tables = undefined, M = Metrics> extends Rules<P, Tables> {
  readonly dice: Dice;
  readonly emit: Emit<M>;
  /**
   * Starts a new step of the replay, as in `play.narrate?.('The ogre attacks Ann', { piece: 7, target: 2 })`. The rolls
   * and events that follow belong to it. It is there only while a replay is recorded, so it costs nothing in a run.
   */
  readonly narrate?: (text: string, focus?: Focus) => void;
}

/** The rules, with dice that are the agent's own: rolling them tells nothing of the game's. */
export interface Guess<P = Params, Tables = undefined> extends Rules<P, Tables> {
  readonly dice: Dice;
}

// biome-ignore lint/suspicious/noExplicitAny: a script keeps what it likes, without having to declare it
export type Memory = Record<string, any>;

export interface Seat<P = Params, Tables = undefined> extends Guess<P, Tables> {
  readonly side: number;
  /** This side's own object for one game, to hold a plan. It starts empty. */
  readonly memory: Memory;
  /** The kinds of action that `forbid` withholds from this side, so that a script need not plan for them. */
  readonly forbidden: readonly string[];
}

/** A scripted player. It must return one of `actions`, which `forbid` may have thinned, and leave `state` as it is. */
export type Script<State, A extends Action, P = Params, Tables = undefined> = (
  state: State,
  actions: readonly A[],
  seat: Seat<P, Tables>,
) => A;

/** A game is one object over plain mutable data. A side is an index into `sides`. */
export interface Game<State, A extends Action, P = Params, Tables = undefined, M = Metrics> {
  /** Names the results folder and the report. */
  name: string;
  /** One line on what the game is. */
  description?: string;
  params?: P;
  metrics?: M;
  assumptions?: readonly Assumption[];
  /** Those who decide. */
  sides(params: Values<NoInfer<P>>): readonly Side[];
  /** A message for each combination of parameters that cannot be played. */
  validate?(params: Values<NoInfer<P>>): readonly string[] | string | undefined;
  /** Builds `tables` once for each configuration. Games share them, so no fact of one game may be kept there. */
  prepare?(params: Values<NoInfer<P>>): Tables;
  /** A new state of objects, arrays, typed arrays and primitives. */
  setup(play: Play<NoInfer<P>, NoInfer<Tables>, NoInfer<M>>): State;
  /** Who decides now, which need not be whose turn it is. */
  actor(state: NoInfer<State>): number;
  /** Distinct, and never empty before the end. The array may be reused from call to call. */
  actions(state: NoInfer<State>, rules: Rules<NoInfer<P>, NoInfer<Tables>>): readonly A[];
  /** Mutates the state, up to the next decision. */
  apply(state: NoInfer<State>, action: NoInfer<A>, play: Play<NoInfer<P>, NoInfer<Tables>, NoInfer<M>>): void;
  /** `undefined` while play goes on. Asked after `setup` and after each `apply`. */
  outcome(state: NoInfer<State>, rules: Rules<NoInfer<P>, NoInfer<Tables>>): Outcome | undefined;
  /** Emits closing metrics, such as survivors. Called for capped games too. */
  finish?(state: NoInfer<State>, play: Play<NoInfer<P>, NoInfer<Tables>, NoInfer<M>>): void;
  /** Replaces the built-in copy, for speed. `into` is an earlier copy of some state under the same rules. */
  copy?(from: NoInfer<State>, into: NoInfer<State>): void;
  /** Redraws in place all that `side` cannot know. With it, every agent sees only resampled copies. */
  resample?(state: NoInfer<State>, side: number, guess: Guess<NoInfer<P>, NoInfer<Tables>>): void;
  /** A side's prospects from 0 to 1, for `greedy` and for cutting search short. */
  evaluate?(state: NoInfer<State>, side: number, rules: Rules<NoInfer<P>, NoInfer<Tables>>): number;
  /** Numbers that describe the position for `side`, as many each time. They help the learner, which also reads the state. */
  features?(state: NoInfer<State>, side: number, rules: Rules<NoInfer<P>, NoInfer<Tables>>): ArrayLike<number>;
  /** Scripted players. The first is the default; with none, `mcts` is. */
  agents?: Record<string, Script<NoInfer<State>, NoInfer<A>, NoInfer<P>, NoInfer<Tables>>>;
  /** Groups actions for usage counts and `forbid`. By default a string action is its own kind. */
  kind?(action: NoInfer<A>): string;
  /** One line for a replay, asked before the action is applied. */
  describe?(state: NoInfer<State>, action: NoInfer<A>, rules: Rules<NoInfer<P>, NoInfer<Tables>>): string;
  /** Why the game ended, as a sentence for a replay. */
  ending?(state: NoInfer<State>, rules: Rules<NoInfer<P>, NoInfer<Tables>>): string;
  /** The round being played, from 1. With it, every metric gets a curve by round. */
  round?(state: NoInfer<State>): number;
  /** A side's points so far. With `round`, it shows how often the leader goes on to win. */
  points?(state: NoInfer<State>, side: number, rules: Rules<NoInfer<P>, NoInfer<Tables>>): number;
  /** The board, for the replay viewer. */
  scene?(state: NoInfer<State>, rules: Rules<NoInfer<P>, NoInfer<Tables>>): Scene;
}

/** A script as it is written. Typed as a method, it is accepted before the state's type has been inferred. */
type WrittenScript<State, A, P, Tables> = { play(state: State, actions: A[], seat: Seat<P, Tables>): A }['play'];

interface WrittenGame<State, A extends Action, P, Tables, M> extends Omit<Game<State, A, P, Tables, M>, 'agents'> {
  /** Scripted players. The first is the default; with none, `mcts` is. */
  agents?: Record<string, WrittenScript<NoInfer<State>, NoInfer<A>, NoInfer<P>, NoInfer<Tables>>>;
}

/** Gives a game its types: those of its parameters, tables, state, actions and metrics are all inferred. */
export function defineGame<
  State,
  A extends Action,
  P extends Params = Record<never, never>,
  Tables = undefined,
  M extends Metrics = Record<never, never>,
>(game: WrittenGame<State, A, P, Tables, M>): Game<State, A, P, Tables, M> {
  return game as Game<State, A, P, Tables, M>;
}

/** A game as the rest of the tool sees it, knowing nothing of its state. */
export type AnyGame = Game<unknown, Action, Params, unknown, Metrics>;
export type AnyRules = Rules<Params, unknown>;
export type AnyPlay = Play<Params, unknown, Metrics>;
export type AnyScript = Script<unknown, Action, Params, unknown>;
export type AnyValues = Values<Params>;

export function sidesOf(game: AnyGame, params: AnyValues): { name: string; spoiler: boolean }[] {
  return game
    .sides(params)
    .map((side) =>
      typeof side === 'string' ? { name: side, spoiler: false } : { name: side.name, spoiler: side.spoiler === true },
    );
}

/** The seats of the sides that compete: all but the spoilers, unless there are no others. */
export function rivalsOf(game: AnyGame, params: AnyValues): number[] {
  const sides = sidesOf(game, params);
  const rivals = [...sides.keys()].filter((seat) => !sides[seat].spoiler);
  return rivals.length > 0 ? rivals : [...sides.keys()];
}

export function rulesOf(game: AnyGame, params: AnyValues): AnyRules {
  return { params, tables: game.prepare?.(params) };
}

/** The game's own objections to these parameters. */
export function objectionsTo(game: AnyGame, params: AnyValues): string[] {
  return [game.validate?.(params) ?? []].flat().filter(Boolean);
}

/** `undefined` for an integer action in a game without `kind`. */
export function kindOf(game: AnyGame, action: Action): string | undefined {
  if (game.kind !== undefined) return game.kind(action);
  return typeof action === 'string' ? action : undefined;
}
