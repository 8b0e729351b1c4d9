import { type Action, type AnyGame, kindOf } from '../engine/game.ts';
import type { Observer } from '../engine/match.ts';
import { BEATS, type Heartbeat } from './heartbeat.ts';
import type { Tally, Usage } from './tally.ts';

interface Kind {
  readonly usage: Usage;
  /** The last decision that offered it, so that each counts once. */
  decision: number;
}

/** Counts a game's steps, and which kinds of action were offered and taken. */
export class StepCounter implements Observer {
  length = 0;
  protected readonly game: AnyGame;
  private readonly namesKinds: boolean;
  private heartbeat: Heartbeat;
  private tally: Tally | undefined = undefined;
  private readonly kinds = new Map<string, Kind>();
  private decision = 0;

  constructor(game: AnyGame, heartbeat: Heartbeat) {
    this.game = game;
    this.namesKinds = game.kind !== undefined;
    this.heartbeat = heartbeat;
  }

  /** With no tally, kinds are not counted. */
  reportTo(heartbeat: Heartbeat, tally: Tally | undefined): void {
    this.heartbeat = heartbeat;
    this.tally = tally;
    this.kinds.clear();
  }

  reached(): void {
    this.heartbeat[BEATS]++;
  }

  // These two are kept tiny, so that a game whose actions have no kinds pays next to nothing for them.
  offered(side: number, actions: readonly Action[]): void {
    if (this.namesKinds || hasText(actions)) this.countOffered(side, actions);
  }

  chosen(_state: unknown, side: number, action: Action): void {
    this.length++;
    if (this.namesKinds || typeof action === 'string') this.countTaken(side, action);
  }

  private countOffered(side: number, actions: readonly Action[]): void {
    if (this.tally === undefined) return;
    const decision = ++this.decision;
    let last: string | undefined;
    for (let i = 0; i < actions.length; i++) {
      const name = kindOf(this.game, actions[i]);
      // Actions of a kind usually come together, which spares most look-ups.
      if (name === last || name === undefined) continue;
      last = name;
      const kind = this.kind(name, this.tally);
      if (kind.decision !== decision) kind.usage.offered[side]++;
      kind.decision = decision;
    }
  }

  private countTaken(side: number, action: Action): void {
    if (this.tally === undefined) return;
    const name = kindOf(this.game, action);
    if (name !== undefined) this.kind(name, this.tally).usage.taken[side]++;
  }

  private kind(name: string, tally: Tally): Kind {
    let kind = this.kinds.get(name);
    if (kind === undefined) {
      kind = { usage: tally.usageOf(String(name)), decision: 0 };
      this.kinds.set(name, kind);
    }
    return kind;
  }
}

function hasText(actions: readonly Action[]): boolean {
  for (let i = 0; i < actions.length; i++) if (typeof actions[i] === 'string') return true;
  return false;
}
