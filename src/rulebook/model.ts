import type { Distribution } from '../dice/distribution.ts';
import type { Dice } from '../engine/index.ts';

/** A rulebook with its parameters filled in, ready to play. It depends on every parameter but the forces. */
export interface Rulebook {
  /** Those of the `units` table. */
  readonly unitNames: readonly string[];
  /** A row of `units`, or one with upgrades, as in "Riflemen + Plasma Gun". A name always gives the same object. */
  unit(name: string): Profile;
  /** Why a unit cannot be fielded, such as upgrades that leave it no wounds. */
  refusals(name: string): readonly string[];
  /** Rolls one unit's whole attack, and returns the wounds that it removes. It changes neither squad. */
  rollAttack(attacker: Squad, target: Squad, situation: Situation, dice: Dice, listener?: AttackListener): number;
  /** The same attack, summed. Results are remembered, so asking again is cheap. */
  odds(attacker: Squad, target: Squad, situation: Situation): AttackOdds;
  /** The parts of a situation that some formula of an attack reads. Distance also decides what is in range. */
  readonly reads: ReadonlySet<keyof Situation>;
  readonly turn: Turn;
  readonly morale: Morale | undefined;
  readonly scenario: Scenario;
}

export interface Weapon {
  readonly name: string;
  /** Inches: 0 if it cannot shoot. With no range column it is infinite, and the weapon also serves in melee. */
  readonly range: number;
  readonly melee: boolean;
}

export interface Carried {
  readonly weapon: Weapon;
  /** How many of the weapon the squad has while this many models live. */
  carriers(models: number): number;
}

/** A unit as bought: its row, with upgrades and keywords applied. */
export interface Profile {
  /** With upgrades. */
  readonly name: string;
  /** The row of `units`. */
  readonly base: string;
  /** 0 if the sheet gives none. */
  readonly cost: number;
  readonly faction: string;
  readonly models: number;
  /** Of each model. */
  readonly wounds: number;
  readonly weapons: readonly Carried[];
  readonly keywords: readonly string[];
}

/** A unit as it stands. */
export interface Squad {
  readonly profile: Profile;
  /** Alive: `woundsLeft` over the profile's `wounds`, rounded up. */
  readonly models: number;
  /** Of all its models together. */
  readonly woundsLeft: number;
  /** Models lost to the attack just made, for morale. */
  readonly lost?: number;
}

export interface Situation {
  /** Inches. NaN puts every ranged weapon at its full range. */
  readonly distance: number;
  readonly cover: boolean;
  readonly moved: boolean;
  readonly charged: boolean;
  readonly melee: boolean;
  /** The name of the order being carried out, or empty. */
  readonly order: string;
  readonly round: number;
}

/** Each call is made in the order of play, so that a replay can put the dice under the right heading. */
export interface AttackListener {
  /** Before a weapon's first roll. */
  weapon?(weapon: Weapon, carriers: number): void;
  /** A keyword changed this weapon's attack. One that acts only on criticals counts when there is one. */
  keyword?(name: string): void;
  /** Before a step is rolled. `need` is the plain roll to beat, bonus included, or NaN where it varies. */
  step?(name: string, dice: number, need: number, isSave: boolean): void;
  /** After it: the dice that go on, extra ones included, and the critical results. */
  stepDone?(name: string, goOn: number, criticals: number): void;
  /** Before damage is rolled, if there is any to deal. */
  damage?(dice: number, mortal: number): void;
  /** After each weapon: the wounds really removed, and the damage that went to waste. */
  weaponDone?(weapon: Weapon, removed: number, overkill: number): void;
}

export interface AttackOdds {
  /** The chance of removing 0, 1, 2… wounds. The list stops where the rest is negligible. */
  readonly removed: readonly number[];
  readonly meanDamage: number;
  readonly meanKills: number;
  readonly destroyChance: number;
  /** The number of trials, if the attack was too large to sum. */
  readonly sampled?: number;
}

/** A formula about one unit, outside an attack. None is NaN, and true is 1. */
export interface UnitFormula {
  readonly text: string;
  /** Whether it may roll dice for some unit. */
  readonly hasDice: boolean;
  roll(unit: Squad | undefined, situation: Situation, dice: Dice): number;
  distribution(unit: Squad | undefined, situation: Situation): Distribution;
  mean(unit: Squad | undefined, situation: Situation): number;
}

export interface Order {
  readonly name: string;
  /** Inches. */
  readonly move: UnitFormula | undefined;
  readonly shoot: boolean;
  readonly fight: boolean;
  /** Which units may take it. It has no dice. */
  readonly when: UnitFormula | undefined;
}

export interface Turn {
  /** A formula ranks the units: the highest acts first. */
  readonly activation: 'alternate' | 'sides' | 'drawn' | UnitFormula;
  /** A number is a side. */
  readonly first: number | 'rolled' | 'finishedFirst';
  readonly orders: readonly Order[];
  /** At least one. `orders` are indices into the turn's. */
  readonly phases: readonly { readonly name: string; readonly orders: readonly number[] }[];
  readonly strikeBack: boolean;
}

export interface Morale {
  /** Asked of a unit that has just lost wounds. */
  readonly when: UnitFormula;
  readonly roll: UnitFormula;
  /** With none, the unit does not test. */
  readonly need: UnitFormula;
  readonly under: boolean;
  /** A formula gives the models lost. */
  readonly fail: 'shaken' | 'flees' | UnitFormula;
}

export type Point = readonly [x: number, y: number];

export interface TerrainPiece {
  readonly name: string;
  /** Its centre. */
  readonly at: Point;
  readonly size: Point;
  readonly cover: boolean;
  readonly blocks: boolean;
  readonly slow: boolean;
}

export const LAYOUTS = ['edges', 'corners', 'centre'] as const;

export interface Scenario {
  readonly size: Point;
  /** The depth of each side's zone, or a layout. `edges` is the default: a quarter of the table each. */
  readonly deployment: number | (typeof LAYOUTS)[number];
  readonly terrain: 'none' | 'random' | readonly TerrainPiece[];
  readonly objectives: number | readonly Point[];
  readonly holdRange: number;
  /** For each side. `objective` is asked with no unit, and `kill` with the dead one, at full strength. */
  readonly victoryPoints: readonly { readonly objective: UnitFormula; readonly kill: UnitFormula }[];
  readonly rounds: number;
  readonly margin: number;
}

/** What a battle reads of the parameters itself: the two sides by name, each with its list of units. */
export interface ForceValues {
  readonly forces: Readonly<Record<string, readonly string[]>>;
}

/** A unit at full strength. */
export function freshSquad(profile: Profile): Squad {
  return { profile, models: profile.models, woundsLeft: profile.models * profile.wounds };
}
