import type { Action, AnyScript } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';
import { Imagination } from './imagination.ts';
import type { Seating } from './seating.ts';

const LISTED = 12;

type AnySeat = Parameters<AnyScript>[2];

/** A seat with an empty memory. A side does not know what is forbidden to the others. */
export function newSeat(seating: Seating, side: number, dice: AnySeat['dice']): AnySeat {
  const { params, tables } = seating.rules;
  const forbidden = side === seating.side ? (seating.forbid ?? []) : [];
  return { params, tables, side, dice, memory: {}, forbidden };
}

export class ScriptAgent implements Agent {
  private readonly name: string;
  private readonly script: AnyScript;
  private readonly seating: Seating;
  /** Only a game with secrets needs copies. */
  private readonly imagination: Imagination | undefined;
  /** The script may reorder its own list, or refill the game's by asking for `actions` again. */
  private readonly legal: Action[] = [];
  private seat: AnySeat;

  constructor(name: string, script: AnyScript, seating: Seating) {
    this.name = name;
    this.script = script;
    this.seating = seating;
    this.imagination = seating.game.resample === undefined ? undefined : new Imagination(seating);
    this.seat = newSeat(seating, seating.side, seating.dice);
  }

  begin(): void {
    this.seat = newSeat(this.seating, this.seating.side, this.seating.dice);
    this.imagination?.begin();
  }

  choose(state: unknown, actions: readonly Action[]): Action {
    const { legal, script } = this;
    const count = actions.length;
    for (let i = 0; i < count; i++) legal[i] = actions[i];
    const offered = actions.slice();
    const action = script(this.imagination ? this.imagination.glimpse(state) : state, offered, this.seat);
    for (let i = 0; i < count; i++) if (legal[i] === action) return legal[i];
    throw this.illegal(action, legal.slice(0, count));
  }

  private illegal(action: unknown, legal: readonly Action[]): Error {
    const more = legal.length > LISTED ? ` and ${legal.length - LISTED} more` : '';
    const offered = legal.slice(0, LISTED).map(show).join(', ') + more;
    return new Error(`The agent "${this.name}" chose ${show(action)}, but must return one of its actions: ${offered}`);
  }
}

function show(action: unknown): string {
  if (action instanceof Promise) return 'a promise';
  if (typeof action === 'object' && action !== null) return Array.isArray(action) ? 'a list' : 'an object';
  return typeof action === 'string' ? `"${action}"` : String(action);
}
