// Following a game round by round.

import type { Action, AnyGame, AnyRules } from '../engine/game.ts';
import { isAmong, type Outcome } from '../engine/outcome.ts';
import type { EventLog } from './event-log.ts';
import type { Heartbeat } from './heartbeat.ts';
import { StepCounter } from './step-counter.ts';
import type { Tally } from './tally.ts';

/** Later rounds are left out of the curves, so that memory stays flat. */
const MOST_ROUNDS = 100;

// Curves that are no metric's. A series' key is JSON, so none can be called this.
export const REACHED = 'reached';
export const WINNERS = 'winners';
export const LOSERS = 'losers';
/** Start the names of the patterns that are counted here. */
export const LEADERS = 'leaders';
export const ROUND_FAULT = 'round fault';

/** Counts steps, and notes where each round ends. Only a game with `round` is watched by one. */
export class RoundWatcher extends StepCounter {
  /** For each round from the first played: how many events had come by its end, and each side's points then. */
  private readonly ends: { events: number; points: number[] | undefined }[] = [];
  private first = 0;
  private state: unknown;
  private fault: string | undefined = undefined;
  private readonly rules: () => AnyRules;
  private readonly events: EventLog;
  /** The seats of the sides that compete. */
  private readonly rivals: readonly number[];

  constructor(game: AnyGame, heartbeat: Heartbeat, rules: () => AnyRules, events: EventLog, rivals: readonly number[]) {
    super(game, heartbeat);
    this.rules = rules;
    this.events = events;
    this.rivals = rivals;
  }

  override reached(state?: unknown): void {
    super.reached();
    this.state = state;
  }

  override chosen(state: unknown, side: number, action: Action): void {
    if (this.length === 0) {
      this.ends.length = 0;
      this.fault = undefined;
    }
    this.guarded(state, false);
    super.chosen(state, side, action);
  }

  /** How many of the game's events came in this round or before it. */
  eventsBy(round: number): number {
    return round < this.first ? 0 : (this.ends[round - this.first]?.events ?? this.events.count);
  }

  /** Adds the game that has just ended to the curves. */
  count(tally: Tally, outcome: Outcome | undefined): void {
    if (this.length === 0) return;
    this.guarded(this.state, true);
    if (this.fault !== undefined) return tally.addPattern([ROUND_FAULT, this.fault]);
    for (const [index, { events, points }] of this.ends.entries()) {
      const round = this.first + index;
      tally.counted.curveAt(REACHED, round).add(0);
      this.events.totalsBetween(this.ends[index - 1]?.events ?? 0, events, (key, total) =>
        tally.counted.curveAt(key, round).add(total),
      );
      if (points !== undefined && outcome !== undefined) this.countPoints(tally, round, points, outcome);
    }
  }

  /** The curves only describe a game, so a fault in `round` or `points` costs them and not the game. */
  private guarded(state: unknown, isOver: boolean): void {
    if (this.fault !== undefined) return;
    try {
      if (!isOver) this.follow(state);
      else if (this.ends.length < MOST_ROUNDS) this.close(state);
    } catch (thrown) {
      this.fault = thrown instanceof Error ? thrown.message.slice(0, 200) : 'It threw.';
    }
  }

  private follow(state: unknown): void {
    const round = this.game.round?.(state) as number;
    if (this.length === 0) this.first = round;
    if (!Number.isInteger(round) || round < Math.max(0, this.first + this.ends.length)) {
      throw new Error('round must give a whole number that never goes down.');
    }
    while (this.first + this.ends.length < round && this.ends.length < MOST_ROUNDS) this.close(state);
  }

  private close(state: unknown): void {
    const { game } = this;
    const points = game.points && this.rivals.map((side) => game.points?.(state, side, this.rules()) as number);
    if (points?.some((value) => !Number.isFinite(value))) throw new Error('points must give a number.');
    this.ends.push({ events: this.events.count, points });
  }

  private countPoints(tally: Tally, round: number, points: number[], outcome: Outcome): void {
    const { rivals } = this;
    const won = rivals.map((side) => outcome.result === 'win' && isAmong(outcome, side));
    // One value for each game, however many sides won or lost it, so that the values are independent.
    for (const [curve, isWinner] of outcome.result === 'draw' ? [] : FATES) {
      const own = points.filter((_, index) => won[index] === isWinner);
      if (own.length > 0) tally.counted.curveAt(curve, round).add(own.reduce((sum, value) => sum + value) / own.length);
    }
    // Sides that share the lead may be one team, which is known only once all games are in.
    const most = Math.max(...points);
    const leaders = rivals.filter((_, index) => points[index] === most);
    tally.addPattern([LEADERS, round, leaders, won[points.indexOf(most)]]);
  }
}

const FATES = [
  [WINNERS, true],
  [LOSERS, false],
] as const;
