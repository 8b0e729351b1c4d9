/** A scripted player's tastes. Each is measured against one point of enemy cost destroyed. */
export interface Style {
  /** Stopping one step nearer to the unit's goal. */
  readonly advance: number;
  /** Stopping in soft cover with an enemy near. Hard cover is worth double. */
  readonly cover: number;
  /** A point of cost that the most dangerous enemy could destroy where the unit stops. */
  readonly caution: number;
  /** A point of a hazard's cost destroyed. */
  readonly hunting: number;
  /** A victory point won by destroying the portal. */
  readonly demolition: number;
  /** Rounds to spare when a unit sets out for a deposit. */
  readonly spareRounds: number;
}

export const BALANCED: Style = { advance: 2, cover: 1, caution: 0, hunting: 0.6, demolition: 1, spareRounds: 3 };
export const CAUTIOUS: Style = { advance: 1.5, cover: 2, caution: 0.5, hunting: 0.8, demolition: 0.5, spareRounds: 60 };
