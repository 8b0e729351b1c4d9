import { isRival, type State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { isBrawler } from './spacing.ts';

/** A scripted player's tastes. Each is measured against one wound dealt to a rival. */
export interface Style {
  /** A wound of its own, lost to interlopers or sludge. */
  readonly health: number;
  /** A wound that a rival could deal to it where it stops. */
  readonly caution: number;
  /** Bringing a turn's worth of its attacks one move nearer, once it is eager. */
  readonly advance: number;
  /** A point of score from a building, which counts only if the clock runs out. */
  readonly score: number;
}

export const BALANCED: Style = { health: 1.8, caution: 0.9, advance: 0.7, score: 0.1 };
export const CAUTIOUS: Style = { health: 5, caution: 2.5, advance: 1.4, score: 0.1 };
export const AGGRESSIVE: Style = { health: 0.8, caution: 0.3, advance: 1.6, score: 0.1 };

/** The wounds that a combatant might lose in each round of a hard fight. */
const HARD_ROUND = 6;
/** Rounds that a player takes to grow eager, and as much again after. The first to cross the field takes the most fire. */
const PATIENCE = 8;
/** A gunner minds interlopers less, since hiding from them costs it shots and room. */
const GUNNER_HEALTH = 0.5;

/** A player grows eager as the rounds pass. With wounds enough to outlast them, it cares more for its score. */
export function styleNow(style: Style, state: State, seat: Seat): Style {
  const { maxRounds } = seat.params;
  const own = state.combatants[seat.side];
  const brawls = state.combatants.some((other) => isRival(other, own) && isBrawler(own, other, seat));
  const risk = Math.min((HARD_ROUND * (maxRounds - state.round + 1)) / own.wounds, 1);
  const isUnderFire = state.interlopers.some(({ fielded }) => fielded);
  const urgency = state.round / Math.min(PATIENCE, maxRounds) + (isUnderFire ? 0 : 1);
  return {
    health: style.health * risk * (brawls ? 1 : GUNNER_HEALTH),
    // A brawler that stays in shelter for ever deals no wounds.
    caution: brawls ? style.caution / Math.max(urgency, 1) : style.caution,
    advance: style.advance * urgency,
    score: style.score + (1 - style.score) * (1 - risk),
  };
}
