import type { Action, Focus } from '../engine/game.ts';
import type { GameResult } from '../engine/outcome.ts';

/** One game, step by step, as plain data. */
export interface Replay {
  variant: string;
  game: number;
  sides: { name: string; agent: string }[];
  /** The first is the set-up. */
  steps: Step[];
  /** The actions in the whole game. */
  length: number;
  /** Each metric's doc. Older recordings have none. */
  docs?: Record<string, string>;
  /** What `finish` emitted. */
  closing: Effect[];
  result: GameResult;
  /** The sides that won, or that drew. */
  sharers: number[];
  reason: string;
  /** Why it ended, in the game's own words. */
  ending?: string;
  /** Why the narration, the board or another illustration is missing, in plain sentences. */
  faults: string[];
  /** For a game that threw. */
  error?: { message: string; at?: string };
}

/** The set-up, a decision, or an event that the game narrated. `side` is who decided, or whom the event is about. */
export interface Step extends Focus {
  /** Actions are counted from 1, and 0 is the set-up. An event has the number of the action that led to it. */
  number: number;
  /** Only for a narrated event: which one of that action's it is, from 1. */
  part?: number;
  /** The names of `piece` and `target`, if the game has a board that shows them. */
  names?: { piece?: string; target?: string };
  action?: Action;
  text: string;
  /** How many actions were legal. */
  choices: number;
  effects: Effect[];
}

/** Rolls and events, in the order that they happened. */
export type Effect = RollEffect | EventEffect;

export interface RollEffect {
  /** Such as `d6`, `25%`, `pick of 4` or `shuffle of 52`. */
  roll: string;
  /** Such as `4` or `yes`; empty for a shuffle. */
  gave: string;
  /** Empty for the game's main dice. */
  stream: string;
}

export interface EventEffect {
  metric: string;
  amount: number;
  side?: number;
  subject?: string;
}

/** Rolls in a row of the same die, for the same purpose, become one that gave `3, 5, 1`. */
export function joinRolls(effects: readonly Effect[]): Effect[] {
  const joined: Effect[] = [];
  for (const effect of effects) {
    const last = joined.at(-1);
    const isRoll = last !== undefined && 'roll' in last && 'roll' in effect && effect.gave !== '';
    if (isRoll && last.roll === effect.roll && last.stream === effect.stream) last.gave += `, ${effect.gave}`;
    else joined.push({ ...effect });
  }
  return joined;
}
