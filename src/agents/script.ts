import type { Action, AnyScript } from '../engine/game.ts';
import type { Agent } from '../engine/match.ts';
import { defaultKnobs, type KnobValues, partsOf } from '../engine/script.ts';
import { Imagination } from './imagination.ts';
import type { Seating } from './seating.ts';

const LISTED = 12;

export type AnySeat = Parameters<AnyScript>[2] & { knobs: KnobValues };

/** A script with a value for each of its knobs. */
export interface SetScript {
  readonly decide: AnyScript;
  readonly knobs: KnobValues;
}

export function setKnobs(script: AnyScript, values?: KnobValues): SetScript {
  const { decide, knobs } = partsOf(script);
  return { decide, knobs: Object.freeze({ ...defaultKnobs(knobs), ...values }) };
}

/** A seat with an empty memory. A side does not know what is forbidden to the others. */
export function newSeat(seating: Seating, side: number, dice: AnySeat['dice'], knobs: KnobValues): AnySeat {
  const { params, tables } = seating.rules;
  const forbidden = side === seating.side ? (seating.forbid ?? []) : [];
  return { params, tables, side, dice, memory: {}, forbidden, knobs };
}

export class ScriptAgent implements Agent {
  private readonly name: string;
  private readonly script: SetScript;
  private readonly seating: Seating;
  /** Only a game with secrets needs copies. */
  private readonly imagination: Imagination | undefined;
  /** The script may reorder its own list, or refill the game's by asking for `actions` again. */
  private readonly legal: Action[] = [];
  private seat: AnySeat;

  constructor(name: string, script: SetScript, seating: Seating) {
    this.name = name;
    this.script = script;
    this.seating = seating;
    this.imagination = seating.game.resample === undefined ? undefined : new Imagination(seating);
    this.seat = newSeat(seating, seating.side, seating.dice, script.knobs);
  }

  begin(): void {
    this.seat = newSeat(this.seating, this.seating.side, this.seating.dice, this.script.knobs);
    this.imagination?.begin();
  }

  choose(state: unknown, actions: readonly Action[]): Action {
    const { legal } = this;
    const { decide } = this.script;
    const count = actions.length;
    for (let i = 0; i < count; i++) legal[i] = actions[i];
    const offered = actions.slice();
    const action = decide(this.imagination ? this.imagination.glimpse(state) : state, offered, this.seat);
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
