const FIXES = {
  chance: 'Take all chance from the `dice` that you are given, so that the same seed gives the same games.',
  clock: 'Count rounds or actions in the state. Nothing may depend on the time.',
  'outside state':
    'Make all that changes in play anew in `setup`, and keep it in the state: not in a variable of the file, nor in `tables`. ' +
    'Take all chance from `dice`.',
  'agent memory': 'Keep a plan in `memory`, which starts empty in each game, and take all chance from `dice`.',
  mutation:
    'Only `apply` may change the state. Copy a list before you sort or reverse it, and keep scratch space in `tables`.',
  'copy shares': 'In `copy`, copy the contents of each list and object that play changes, not the reference to it.',
  'copy misses':
    'Make `copy` overwrite all that play or `resample` can change, or remove it and use the built-in copy.',
  'copy differs':
    'Freeze any constant object that you compare with `===`, or compare names. ' +
    'Put no named property on an array, and no fact in a map whose key is a piece of the state.',
  uncopyable: 'Keep a name or an index in the state, and look the thing itself up in `tables` or a constant.',
  'no actions': 'Offer an action such as "pass", move on to the next side in `apply`, or end the game in `outcome`.',
  'repeated action': 'List each action once, as with `[...new Set(actions)]`: agents choose a repeated one too often.',
  'bad action': 'Return a list of strings or whole numbers, such as "attack 2".',
  actor: 'Return an index into `sides`, counted from 0.',
  outcome: 'Return `win(side)`, `draw()`, `defeat()` or `undefined`. A side is an index into `sides`, counted from 0.',
  resample: 'Redraw only what that side cannot know. Its own hand and all that is face up must stay as they are.',
  metric: 'Emit a finite number, then an index into `sides`. NaN often comes from a misspelt field or from 0 / 0.',
  evaluate: 'Return a number from 0 to 1, as with `mine / (mine + theirs)`, and take care of 0 / 0.',
  text: 'Return a string for every action.',
  endless:
    'Add a limit on rounds that ends the game in `outcome`, and see that `apply` changes the state that it is given. ' +
    'If games really are this long, raise `maxSteps`.',
  hang: 'Look for a loop whose condition never turns false. If the call is only slow, raise the timeout.',
  threw: 'Fix what the message names. Random play reaches positions that a sensible player never would.',
};

export type FaultKind = keyof typeof FIXES;

/** A breach of the contract. */
export interface Fault {
  kind: FaultKind;
  /** Counted from 0. */
  game: number;
  /** How many actions had been applied. */
  step: number;
  /** The agent that played that game. */
  agent: string;
  message: string;
  mend: string;
  /** Where in the code it happened, if that is known. */
  stack?: string;
}

/** Thrown where a game cannot go on. */
export class FaultError extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string, cause?: unknown) {
    super(message, { cause });
    this.kind = kind;
  }
}

export function fixFor(kind: FaultKind): string {
  return FIXES[kind];
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
