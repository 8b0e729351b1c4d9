/** A scripted player's tastes. Each is measured against one pip of damage dealt. */
export interface Style {
  /** A kill counter, over and above the damage. */
  readonly kill: number;
  /** Its ship or an ally's, lost by its own doing, apart from the counter that this costs. */
  readonly ship: number;
  /** One of its own pips, or an ally's. */
  readonly health: number;
  /** A pip of enemy Firepower that is well placed to attack the hex where the turn ends. */
  readonly caution: number;
  /** A pip of its own Firepower that is well placed to attack from there. */
  readonly pursuit: number;
  /** A pip of Firepower kept unused for overwatch. */
  readonly reserve: number;
  /** A rotation kept to evade with. */
  readonly spareRotation: number;
  /** By system: one pip there. */
  readonly pip: readonly number[];
  /** By system, then by number of dice: having so many there, whatever they show. */
  readonly slots: readonly (readonly number[])[];
}

export const BALANCED: Style = {
  kill: 20,
  ship: 35,
  health: 0.6,
  caution: 0.35,
  pursuit: 0.12,
  reserve: 0.15,
  spareRotation: 1,
  pip: [0, 0.4, 1.4],
  slots: [
    [0, 0, 1, 0],
    [0, 3.5, 7.5, 11.5],
    [0, 2, 3.5, 1],
  ],
};

export const CAUTIOUS: Style = { ...BALANCED, health: 1, caution: 0.8, reserve: 0.35, spareRotation: 3 };
export const AGGRESSIVE: Style = { ...BALANCED, health: 0.3, caution: 0, pursuit: 0.3, reserve: 0, spareRotation: 0 };
