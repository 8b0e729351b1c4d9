import { TOLERANCE } from '../../boards/index.ts';
import type * as engine from '../../engine/index.ts';
import { metric } from '../../engine/index.ts';
import { UPGRADED_STATS } from './builds.ts';
import { type Params, type params, SIDES } from './params.ts';

export const metrics = {
  damage: metric('Wounds dealt to a combatant; a miss is 0'),
  overkill: metric('Damage beyond what a knocked-out combatant had left'),
  suffered: metric('Wounds lost'),
  rounds: metric('Rounds played'),
  downed: metric('Interlopers destroyed'),
  placed: metric('Interlopers returned to the field'),
  healed: metric('Wounds regained'),
  sections: metric('Sections of buildings smashed'),
  score: metric('Score at the end'),
  centreHeld: metric('Rounds ended holding the centre'),
  militaryWounds: metric('Wounds lost to the military, by interlopers or by strikes in the base game'),
  militaryKnockouts: metric('Combatants knocked out by the military'),
};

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

/** The lowest roll that hits. The top face always does, and a 1 never. */
export function rollNeeded(toughness: number, bonus: number, { die }: Params): number {
  return Math.min(Math.max(toughness - bonus, 2), die);
}

export function chanceOf(needed: number, { die }: Params): number {
  return (die + 1 - needed) / die;
}

const BANDS = 3;
/** More than the field's diagonal. */
const LONGEST_RANGE = 70;

export interface RangeBands {
  readonly roundsUp: boolean;
  readonly damageByInch: Uint8Array;
}

function rangeBandsOf({ interlopers: { rounding, band, damage } }: Params): RangeBands {
  const damageByInch = Uint8Array.from({ length: LONGEST_RANGE + 1 }, (_, inches) => {
    const nearerBands = Math.max(Math.ceil(inches / band) - 1, 0);
    return nearerBands < BANDS ? Math.max(damage - nearerBands, 0) : 0;
  });
  return { roundsUp: rounding === 'up', damageByInch };
}

/** The damage of an interloper's hit at a range in inches, or 0 beyond the last band. */
export function damageAt(range: number, { tables: { bands } }: Rules): number {
  const inches = bands.roundsUp ? Math.ceil(range - TOLERANCE) : Math.floor(range + TOLERANCE);
  // `| 0` turns −0 into an index.
  return bands.damageByInch[inches | 0];
}

/** The mean damage in a turn from one combatant to another in the open. */
export interface Output {
  readonly strikes: number;
  readonly blasts: number;
  /** What contact adds: strikes, less the penalty to blasts. */
  readonly contact: number;
}

function outputOf(attacker: Stats, target: Stats, params: Params): Output {
  const chanceAt = (penalty: number) =>
    chanceOf(rollNeeded(target.toughness, attacker.dexterity - penalty, params), params);
  const volley = meanBlasts(attacker, params) * attacker.blast;
  const strikes = attacker.attacks * attacker.melee * chanceAt(0);
  const blasts = volley * chanceAt(0);
  return { strikes, blasts, contact: strikes + volley * chanceAt(params.engaged) - blasts };
}

function meanBlasts({ power }: Stats, { powerDie, blastCost }: Params): number {
  let total = 0;
  for (let face = 1; face <= powerDie; face++) total += Math.floor((power + face) / blastCost);
  return total / powerDie;
}
