import { dieIdOf, EVADE, kindOf, lineOf, PASS, REROLL, SHIFT, systemOf, turnOf, volleyOf } from './actions.ts';
import { isWon } from './damage.ts';
import { askNextWatcher, overwatchActions, shoot, targetOf } from './firing.ts';
import { flightActions, fly } from './flight.ts';
import { collide, collisionActions, declareRam, dodge, evade } from './ramming.ts';
import { continueAllocating, continueSpawning, endTurn, nextFreePoint, spawnAt } from './rounds.ts';
import { inPlay, rotate, type Ship } from './ship.ts';
import { actingShip, activeShip, ask, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';
import {
  allocate,
  allocationActions,
  endRecharging,
  offerRecharge,
  recalibrate,
  recalibrationActions,
  recharge,
  rechargeActions,
} from './upkeep.ts';

export function actions(state: State, rules: Rules): number[] {
  switch (state.step) {
    case 'flight':
      return flightActions(state, rules);
    case 'recharge':
      return rechargeActions(state);
    case 'recalibrate':
      return recalibrationActions(state);
    case 'allocate':
    case 'install':
      return allocationActions(activeShip(state));
    case 'spawn':
      return [SHIFT, REROLL];
    case 'collision':
      return collisionActions(state, rules);
    case 'evasion':
      return [PASS, EVADE];
    case 'overwatch':
      return overwatchActions(state, rules);
    case 'over':
      return [];
  }
}

export function apply(state: State, action: number, play: Play): void {
  if (state.step === 'allocate' || state.step === 'spawn') return openRound(state, action, play);
  const ship = activeShip(state);
  if (state.step === 'flight' && action === PASS) return endTurn(state, play);
  playTurn(state, action, play);
  if (!inPlay(ship) && !isWon(state)) endTurn(state, play);
}

function openRound(state: State, action: number, play: Play): void {
  if (state.step === 'allocate') {
    allocate(activeShip(state), systemOf(action));
    return continueAllocating(state, play);
  }
  // A ship that does not shift is still off the board, and so rolls again.
  if (action === SHIFT) spawnAt(state, nextFreePoint(state), play);
  continueSpawning(state, play);
}

function playTurn(state: State, action: number, play: Play): void {
  const ship = actingShip(state);
  switch (kindOf(action)) {
    case 'fly':
      return fly(state, ship.dice[dieIdOf(action)], play);
    case 'rotate':
      return rotate(ship, turnOf(action));
    case 'fire':
      return shoot(state, targetOf(state, ship, lineOf(action), play) as Ship, volleyOf(action), 'shot', play);
    case 'recharge':
      return recharge(state, ship.dice[dieIdOf(action)], play);
    case 'allocate':
      allocate(ship, systemOf(action));
      return offerRecharge(state, play);
    case 'recalibrate':
      return recalibrate(state, ship.dice[dieIdOf(action)], systemOf(action), play);
    case 'ram':
      return declareRam(state, play);
    case 'dodge':
      return dodge(state, play);
    case 'evade':
      return evade(state, play);
    case 'overwatch':
      shoot(state, activeShip(state), volleyOf(action), 'overwatch', play);
      return isWon(state) ? undefined : askNextWatcher(state, play);
    case 'pass':
      return decline(state, play);
  }
}

function decline(state: State, play: Play): void {
  switch (state.step) {
    case 'recharge':
      return endRecharging(state, play);
    case 'recalibrate':
      return ask(state, 'flight', state.active);
    case 'evasion':
      return collide(state, play);
    case 'overwatch':
      return askNextWatcher(state, play);
  }
}
