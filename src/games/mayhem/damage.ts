import { OFF_BOARD } from '../../boards/index.ts';
import { draw, type Outcome, win } from '../../engine/index.ts';
import { lowestIn, pipsOf, type Ship, SYSTEMS, toReactor, turnDown } from './ship.ts';
import { NOBODY, putShip, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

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

export const isWon = (state: State): boolean => state.winner !== NOBODY;

export function gainCounter(state: State, { group }: Ship, { tables }: Rules): void {
  state.counters[group]++;
  if (state.counters[group] < tables.countersToWin) return;
  state.winner = group;
  state.step = 'over';
}

/** The price of destroying one's own ship or an ally's. */
export function payForCrash(state: State, { group }: Ship, { params }: Rules): void {
  state.counters[group] = Math.max(0, state.counters[group] - params.crashCost);
}

export function outcome(state: State, { tables }: Rules): Outcome | undefined {
  if (state.step !== 'over') return undefined;
  if (isWon(state)) return win(tables.groups[state.winner], 'kills');
  const most = Math.max(...state.counters);
  const leaders = tables.groups.filter((_, group) => state.counters[group] === most);
  return leaders.length === 1 ? win(leaders[0], 'time') : draw(leaders.flat(), 'time');
}

export function finish(state: State, { emit }: Play): void {
  emit.rounds(state.round);
}
