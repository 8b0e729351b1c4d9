/** A scripted player's tastes. Each is measured against one point of damage dealt. */
export interface Style {
  /** Destroying a unit, over and above the damage. */
  readonly kill: number;
  /** A point of its own side's endurance, lost or regained. */
  readonly health: number;
  /** A point of damage that an enemy could deal to the unit where it stops. */
  readonly caution: number;
  /** Stopping one straight step nearer to a distant enemy. */
  readonly advance: number;
}

export const BALANCED: Style = { kill: 2, health: 0.85, caution: 0.5, advance: 0.12 };
export const CAUTIOUS: Style = { kill: 1, health: 1.5, caution: 1.5, advance: 0.1 };
export const AGGRESSIVE: Style = { kill: 1.5, health: 0.5, caution: 0, advance: 0.3 };
