import { OFF_BOARD } from '../../boards/index.ts';
import { lowestIn, pipsOf, type Ship, SYSTEMS, toReactor, turnDown } from './ship.ts';
import { putShip, type State } from './state.ts';
import type { Play } from './tables.ts';
import { gainCounter, payForCrash } from './victory.ts';

export type Attack = 'shot' | 'overwatch' | 'ram';
/** The ways to lose a ship to no enemy. A `crash` is its own ram of a ship, or an ally's ram of it. */
export type Mishap = 'crash' | 'asteroid' | 'wear' | 'edge';

/** Takes pips from Shields, then Speed, then Firepower, lowest die first. Gives the number that there were to take. */
export function removePips(ship: Ship, amount: number): number {
  let removed = 0;
  for (const system of SYSTEMS) {
    while (removed < amount) {
      const die = lowestIn(ship, system);
      if (!die) break;
      removed += turnDown(die, amount - removed);
    }
  }
  return removed;
}

/** One white die or ram against an enemy. Gives the damage left over, for `settleAttack`. */
export function strike(attacker: Ship, enemy: Ship, amount: number, attack: Attack, { emit }: Play): number {
  const removed = removePips(enemy, amount);
  emit.damage(removed, attacker.side, attack);
  return amount - removed;
}

/** After a whole volley or ram: an enemy with no pips is destroyed, and earns its attacker a counter. */
export function settleAttack(
  state: State,
  attacker: Ship,
  enemy: Ship,
  spare: number,
  attack: Attack,
  play: Play,
): void {
  if (pipsOf(enemy) > 0) return;
  play.emit.overkill(spare, attacker.side, attack);
  play.emit.kills(1, attacker.side, attack);
  destroy(state, enemy, attack, play);
  gainCounter(state, attacker, play);
}

/** A ship lost by its own group's doing credits nobody, and costs that group. */
export function wreck(state: State, ship: Ship, mishap: Mishap, play: Play): void {
  destroy(state, ship, mishap, play);
  payForCrash(state, ship, play);
}

function destroy(state: State, ship: Ship, cause: Attack | Mishap, { emit }: Play): void {
  emit.deaths(1, ship.side, cause);
  ship.dice.forEach(toReactor);
  putShip(state, ship, OFF_BOARD);
}
