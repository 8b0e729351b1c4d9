/** The circumstances of every attack. With no `distance`, each weapon is at its full range. */
export interface Circumstances {
  distance?: number;
  cover: boolean;
  melee: boolean;
  moved: boolean;
  charged: boolean;
  round: number;
  order?: string;
}

export interface OddsRecord {
  kind: 'odds';
  circumstances: Circumstances;
  attackers: string[];
  targets: string[];
  /** The attackers with no weapon that can be used. */
  unarmed: string[];
  /** The attacks that were too large to sum. `margin` is the reach of the mean damage's 95% interval. */
  sampled: { attacker: string; target: string; trials: number; margin: number }[];
  /** Those of the game's assumptions that bear on an attack. */
  assumptions: string[];
}

export interface OddsRow {
  attacker: string;
  target: string;
  mean_damage: number;
  mean_kills: number;
  destroy_chance: number;
  /** `null` for an attacker that costs nothing. */
  damage_per_point: number | null;
}

export interface OddsDistributionRow {
  attacker: string;
  target: string;
  measure: 'damage' | 'kills';
  value: number;
  share: number;
  at_least: number;
}

export interface OddsTables {
  odds: OddsRow[];
  oddsDistributions: OddsDistributionRow[];
}
