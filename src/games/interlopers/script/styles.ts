import type { State } from '../state.ts';
import type { Seat } from '../tables.ts';

/** A scripted player's tastes. Each is measured against one wound dealt to a rival. */
export interface Style {
  /** A wound of its own, lost to interlopers or sludge. */
  readonly health: number;
  /** A wound that a rival could deal to it where it stops. */
  readonly caution: number;
  /** Bringing a turn's worth of its attacks one move nearer, once it has lost patience. */
  readonly advance: number;
  /** A point of score from a building, which counts only if the clock runs out. */
  readonly score: number;
}

export const BALANCED: Style = { health: 0.85, caution: 0.6, advance: 0.9, score: 0.1 };
export const CAUTIOUS: Style = { health: 1.2, caution: 1, advance: 0.9, score: 0.1 };
export const AGGRESSIVE: Style = { health: 0.55, caution: 0.2, advance: 1.6, score: 0.1 };

/** The wounds that a combatant might lose in each round of a hard fight. */
const HARD_ROUND = 6;
/** Rounds over which a player grows eager. The first to cross the field takes the most fire. */
const PATIENCE = 8;

/** A player grows eager as the rounds pass. With wounds enough to outlast them, it cares more for its score. */
export function withClock(style: Style, state: State, { params, side }: Seat): Style {
  const roundsLeft = params.maxRounds - state.round + 1;
  const risk = Math.min((HARD_ROUND * roundsLeft) / state.combatants[side].wounds, 1);
  const urgency = Math.min(state.round / Math.min(PATIENCE, params.maxRounds), 1);
  return {
    health: style.health * risk,
    caution: style.caution,
    advance: style.advance * urgency,
    score: style.score + (1 - style.score) * (1 - risk),
  };
}
