import type * as engine from '../../engine/index.ts';
import { UPGRADED_STATS } from './builds.ts';
import type { metrics } from './metrics.ts';
import { type Output, outputOf } from './odds.ts';
import { type Params, type params, SIDES } from './params.ts';
import { type RangeBands, rangeBandsOf } from './range-bands.ts';

export type Stats = Readonly<Params['bases'][string]>;

export interface Tables {
  /** By side: its base with all its upgrades. */
  readonly stats: readonly Stats[];
  /** By attacking side, then by target side. */
  readonly outputs: readonly (readonly Output[])[];
  readonly bands: RangeBands;
}

export type Rules = engine.Rules<typeof params, Tables>;
export type Play = engine.Play<typeof params, Tables, typeof metrics>;
export type Seat = engine.Seat<typeof params, Tables>;

export const sides = ({ players }: Params) => SIDES.slice(0, players);

export function prepare(params: Params): Tables {
  const stats = sides(params).map((colour) => statsFor(params[colour], params));
  return tablesFor(stats, params);
}

export function tablesFor(stats: readonly Stats[], params: Params): Tables {
  const outputs = stats.map((attacker) => stats.map((target) => outputOf(attacker, target, params)));
  return { stats, outputs, bands: rangeBandsOf(params) };
}

function statsFor(bought: readonly string[], { bases, preset, upgrades }: Params): Stats {
  const stats = { ...bases[preset] };
  for (const upgrade of bought) {
    for (const stat of UPGRADED_STATS) stats[stat] += upgrades[upgrade][stat];
  }
  return stats;
}
