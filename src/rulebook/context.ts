import type { Formula } from '../dice/formula.ts';
import type { Carried, Profile, Situation, Squad, Weapon } from './model.ts';

/** A cell as formulas see it: a plain number, or else something to roll or work out. */
export type Stat = number | Formula<Context>;

/** A keyword as a row has it. */
export interface Held {
  /** Plain, without its argument. */
  readonly key: string;
  readonly argument: string;
}

export interface WeaponRow extends Weapon {
  /** By column, as the sheet has them. */
  readonly cells: readonly Stat[];
  readonly held: readonly Held[];
}

export interface UnitRow extends Profile {
  /** By column, with upgrades added. */
  readonly cells: readonly Stat[];
  readonly refusals: string[];
  /** With keywords applied too. */
  readonly stats: readonly Stat[];
  readonly held: readonly Held[];
  readonly weapons: readonly (Carried & { readonly weapon: WeaponRow })[];
}

/** Every profile is one of ours, though a battle sees only its public part. */
export const rowOfSquad = (squad: Squad) => squad.profile as UnitRow;

/** What the names in a formula stand for just now. */
export interface Context {
  situation: Situation;
  /** Differs from the situation's when each weapon is at its own full range. */
  distance: number;
  unit: Squad | undefined;
  attacker: Squad | undefined;
  target: Squad | undefined;
  weapon: WeaponRow | undefined;
  /** With keywords applied. */
  weaponStats: readonly Stat[];
  /** That of the die in hand. */
  memory: readonly number[];
}

const NOTHING: readonly never[] = [];

export function contextOf(situation: Situation, unit?: Squad, attacker?: Squad, target?: Squad): Context {
  const { distance } = situation;
  return { situation, distance, unit, attacker, target, weapon: undefined, weaponStats: NOTHING, memory: NOTHING };
}

/** Shooting in the open, with each weapon at its full range. */
export const AT_REST: Situation = {
  distance: Number.NaN,
  cover: false,
  moved: false,
  charged: false,
  melee: false,
  order: '',
  round: 1,
};
