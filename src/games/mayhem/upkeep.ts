import { allocateTo, PASS, recalibrateTo, rechargeDie } from './actions.ts';
import { sideName } from './params.ts';
import {
  clearMarks,
  countIn,
  type Die,
  FACES,
  leadsItsKind,
  lowestIn,
  only,
  PLACES,
  REACTOR,
  type Ship,
  SLOTS,
  SYSTEMS,
  sizeOf,
  toReactor,
} from './ship.ts';
import { activeShip, ask, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

const hasFreeSlot = (ship: Ship, system: number): boolean => countIn(ship, system) < SLOTS;

export function rollNewShip(ship: Ship, play: Play): void {
  play.narrate?.(`${sideName(ship.side)} rolls a new ship`);
  const cup = play.dice.stream('new ship', ship.side);
  for (const die of ship.dice) die.value = cup.roll(FACES);
  ship.fresh = true;
}

/** The highest die that has been rolled and has no slot yet. */
export function waitingDie(ship: Ship): Die | undefined {
  let highest: Die | undefined;
  for (const die of ship.dice) if (die.place === REACTOR && die.value > (highest?.value ?? 0)) highest = die;
  return highest;
}

export function allocationActions(ship: Ship): number[] {
  return SYSTEMS.filter((system) => hasFreeSlot(ship, system)).map(allocateTo);
}

export function allocate(ship: Ship, system: number): void {
  const die = waitingDie(ship);
  if (die) die.place = system;
}

// The steps of a turn that come before flight: overheating, recharging and recalibrating.

export function beginTurn(state: State, side: number, play: Play): void {
  const ship = state.ships[side];
  state.active = side;
  ship.fresh = false;
  ship.dice.forEach(clearMarks);
  for (const system of SYSTEMS) {
    const overheated = hasFreeSlot(ship, system) ? undefined : lowestIn(ship, system);
    if (!overheated) continue;
    play.narrate?.(`${sideName(side)}'s ${PLACES[system]} ${overheated.value} overheats, and goes to the reactor`, {
      piece: side,
    });
    toReactor(overheated);
  }
  state.handled = 0;
  offerRecharge(state, play);
}

export function offerRecharge(state: State, rules: Rules): void {
  if (sizeOf(state.handled) < rules.params.recharges) ask(state, 'recharge', state.active);
  else endRecharging(state, rules);
}

export function rechargeActions(state: State): number[] {
  const ship = activeShip(state);
  const legal = [PASS];
  for (const die of ship.dice) if (leadsItsKind(ship, ~state.handled, die)) legal.push(rechargeDie(die));
  return legal;
}

export function recharge(state: State, die: Die, play: Play): void {
  state.handled |= only(die);
  die.value = play.dice.stream('recharge', state.active).roll(FACES);
  if (die.place === REACTOR) ask(state, 'install', state.active);
  else offerRecharge(state, play);
}

export function endRecharging(state: State, rules: Rules): void {
  state.handled = 0;
  offerRecalibration(state, rules);
}

function offerRecalibration(state: State, { params }: Rules): void {
  ask(state, sizeOf(state.handled) < params.recalibrations ? 'recalibrate' : 'flight', state.active);
}

export function recalibrationActions(state: State): number[] {
  const ship = activeShip(state);
  const legal = [PASS];
  const free = SYSTEMS.filter((system) => hasFreeSlot(ship, system));
  for (const die of ship.dice) {
    if (die.place === REACTOR || !leadsItsKind(ship, ~state.handled, die)) continue;
    for (const system of free) if (system !== die.place) legal.push(recalibrateTo(die, system));
  }
  return legal;
}

export function recalibrate(state: State, die: Die, system: number, rules: Rules): void {
  state.handled |= only(die);
  die.place = system;
  offerRecalibration(state, rules);
}
