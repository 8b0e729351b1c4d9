// The fight as the active warrior sees it. A deed's worth is the threat that it removes: the wounds a turn that the party is spared.

import { hasLineOfFire } from '../attacks.ts';
import { distance, MOST_SQUARES } from '../dungeon.ts';
import { rangeOf } from '../enemy-phase.ts';
import type { Weapon } from '../odds.ts';
import {
  activeWarrior,
  type Enemy,
  isBeside,
  isOnBoard,
  isStanding,
  type State,
  type Warrior,
  woundsLost,
} from '../state.ts';
import type { Rules } from '../tables.ts';

/** What the chance of a death-blow adds to a blow, when a second enemy is at hand. */
const DEATHBLOW_BONUS = 1.25;

/** An enemy on the board. Harm is what it should do to the party in its next phase, the weakest counting most. */
interface Foe {
  readonly square: number;
  /** The worth of a turn of blows at it, and of a turn of shots. */
  readonly blows: number;
  readonly shots: number;
  /** Its harm if he stops beside it. */
  readonly harmBeside: number;
  /** Its harm if he stops further off, but within `menace` steps. */
  readonly harmApart: number;
  readonly menace: number;
}

export class Outlook {
  /** Of the square last surveyed: the worth of his best turn of attacks. */
  attack = 0;
  /** The harm that all enemies should do. */
  harm = 0;
  /** The steps to the nearest enemy. */
  gap = 0;
  private readonly state: State;
  private readonly rules: Rules;
  private readonly foes: Foe[] = [];

  constructor(state: State, rules: Rules) {
    this.state = state;
    this.rules = rules;
    for (const enemy of state.enemies) if (isOnBoard(enemy)) this.foes.push(foeOf(state, enemy, rules));
  }

  survey(square: number, mayShoot: boolean): this {
    const { dungeon, active } = this.state;
    const { params, tables } = this.rules;
    const range = mayShoot ? tables.party[active].range : 0;
    let blows = 0;
    let shots = 0;
    let neighbours = 0;
    let harm = 0;
    let gap = MOST_SQUARES;
    for (const foe of this.foes) {
      const steps = distance(dungeon, square, foe.square);
      if (steps < gap) gap = steps;
      if (steps === 1) {
        neighbours++;
        blows = Math.max(blows, foe.blows);
        harm += foe.harmBeside;
      } else if (steps <= foe.menace) harm += foe.harmApart;
      const isBetterShot = foe.shots > shots && steps <= range;
      if (isBetterShot && hasLineOfFire(dungeon, square, foe.square, params.gloom)) shots = foe.shots;
    }
    if (neighbours > 1 && params.deathblow !== 'off') blows *= DEATHBLOW_BONUS;
    this.attack = Math.max(blows, shots);
    this.harm = harm;
    this.gap = gap;
    return this;
  }
}

function foeOf(state: State, enemy: Enemy, rules: Rules): Foe {
  const { party, enemies, odds } = rules.tables;
  const self = activeWarrior(state);
  const target = state.warriors[enemy.target];
  const isOnOther = target !== self && isStanding(target);
  const isHeld = isOnOther && isBeside(state, enemy.square, target);
  const range = isHeld ? 0 : rangeOf(enemy, rules);
  const menace = enemies[enemy.type].move + Math.max(range, 1);
  const { meleeHarm, gunHarm } = odds.duels[target.seat][enemy.type];
  const isLive = target === self || (isOnOther && distance(state.dungeon, enemy.square, target.square) <= menace);
  const harmApart = isLive ? (range > 0 ? gunHarm : meleeHarm) * frailtyOf(target) : 0;
  return {
    square: enemy.square,
    blows: party[self.seat].attacks * attemptWorth(state, 'melee', enemy, rules),
    shots: party[self.seat].shots * attemptWorth(state, 'gun', enemy, rules),
    harmBeside: isHeld ? harmApart : odds.duels[self.seat][enemy.type].meleeHarm * frailtyOf(self),
    harmApart,
    // He cannot get out of the way of an enemy that is set on someone else.
    menace: target === self ? menace : Infinity,
  };
}

const MEAN_D3 = 2;
/** The wounds at which losing one more hurts twice as much as it does a warrior who has plenty. */
const FEW_WOUNDS = 6;

/** Threat over the attempts needed to end it: killing in this order costs the fewest wounds. */
export function attemptWorth(state: State, weapon: Weapon, enemy: Enemy, { tables: { odds } }: Rules): number {
  const duel = odds.duels[state.active][enemy.type];
  return odds.threats[enemy.type] / (weapon === 'gun' ? duel.shotsToKill : duel.blowsToKill)[enemy.wounds];
}

/** How much one wound matters to this warrior. */
export const frailtyOf = (warrior: Warrior): number => 1 + FEW_WOUNDS / Math.max(warrior.wounds, 1);

/** The wounds that healing should restore, the weakest counting most. */
export function healWorth(state: State, patient: Warrior, { tables }: Rules): number {
  return Math.min(MEAN_D3 * tables.party[state.active].heal, woundsLost(patient)) * frailtyOf(patient);
}

export function bestHealWorth(state: State, square: number, rules: Rules): number {
  if (rules.tables.party[state.active].heal === 0) return 0;
  let best = 0;
  for (const patient of state.warriors) {
    if (woundsLost(patient) === 0) continue;
    if (patient === activeWarrior(state) || isBeside(state, square, patient)) {
      best = Math.max(best, healWorth(state, patient, rules));
    }
  }
  return best;
}
