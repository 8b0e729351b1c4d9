/** A scripted player's tastes. Each is measured against one pip of damage dealt. */
export interface Style {
  /** A kill counter, over and above the damage. */
  readonly kill: number;
  /** One of its own pips, or an ally's. */
  readonly health: number;
  /** A pip of enemy Firepower that is well placed to attack the hex where the turn ends. */
  readonly caution: number;
  /** A pip of its own Firepower that is well placed to attack from there. */
  readonly pursuit: number;
  /** A pip of Firepower kept unused for overwatch. */
  readonly reserve: number;
  /** By system: one pip there. */
  readonly pip: readonly number[];
  /** By system, then by number of dice: having so many there, whatever they show. */
  readonly slots: readonly (readonly number[])[];
}

export const BALANCED: Style = {
  kill: 20,
  health: 0.6,
  caution: 0.3,
  pursuit: 0.3,
  reserve: 0.05,
  pip: [0.2, 0, 0.7],
  slots: [
    [0, 2, 2.5, 0],
    [0, 6, 10, 8],
    [0, 2, 3, 2],
  ],
};

export const CAUTIOUS: Style = { ...BALANCED, health: 1, caution: 0.6, pursuit: 0.2, reserve: 0.15 };
export const AGGRESSIVE: Style = { ...BALANCED, health: 0.3, caution: 0, pursuit: 0.5, reserve: 0 };
