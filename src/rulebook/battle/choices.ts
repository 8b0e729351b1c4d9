import type { Action } from '../../engine/index.ts';
import { placeIn } from './deployment.ts';
import { BLOCKED, sight } from './field.ts';
import { aimsOf, chargeNeed, isFree, roundedUp } from './movement.ts';
import { gapAt, isEnemy, isEngaged, type State, type Unit } from './state.ts';
import { moveOf, orderName, situationOf, squadOf, type Tables } from './tables.ts';

// An order is text, as in "advance 3", since its kind must be read from the action alone. Other actions are numbers:
// a deployment slot, `PLACE` plus an aim, or `TARGET` plus a unit.
export const PLACE = 1000;
export const TARGET = 100_000;

export function kindOf(action: Action): string {
  if (typeof action === 'string') return action.slice(0, action.lastIndexOf(' '));
  if (action < PLACE) return 'deploy';
  return action < TARGET ? 'choose a place' : 'choose a target';
}

export function actionsOf(state: State, tables: Tables): Action[] {
  const unit = state.units[state.active];
  if (state.stage === 'order') return orderActions(state, tables);
  if (state.stage === 'place') return aimsOf(state, unit, state.allowance).map((aim) => PLACE + aim);
  if (state.stage === 'target') {
    return state.units
      .filter((other) => canAttack(state, tables, unit, unit.order, other))
      .map(({ id }) => TARGET + id);
  }
  const { slots } = tables.zones[unit.side];
  const all = slots.map((_, slot) => slot);
  const free = all.filter((slot) => isFree(state.units, unit, placeIn(slots[slot], unit.radius, tables)));
  return free.length > 0 ? free : all;
}

function orderActions(state: State, tables: Tables): Action[] {
  const { phases, orders, activation } = tables.book.turn;
  const actions: Action[] = [];
  for (const unit of state.units) {
    if (unit.side !== state.side || !isReady(state, tables, unit)) continue;
    if (typeof activation !== 'string' && unit.id !== state.active) continue;
    const own = tables.roster[unit.id].actions;
    let canStand = false;
    for (const order of phases[state.phase].orders) {
      if (!canTake(state, tables, unit, order)) continue;
      actions.push(own[order]);
      canStand ||= !orders[order].fight;
    }
    if (!canStand || phases.length > 1) actions.push(own[orders.length]);
  }
  return actions;
}

/** In a round of several phases, a unit sits out those in which it can do nothing. */
export function isReady(state: State, tables: Tables, unit: Unit): boolean {
  if (!unit.onTable || unit.done) return false;
  const { phases } = tables.book.turn;
  return phases.length === 1 || phases[state.phase].orders.some((order) => canTake(state, tables, unit, order));
}

function canTake(state: State, tables: Tables, unit: Unit, order: number): boolean {
  const { orders, phases } = tables.book.turn;
  const { move, shoot, fight } = orders[order];
  if (!isAllowed(tables, unit, order, state.round, unit.order, unit.moved)) return false;
  const needsTarget = fight || (shoot && move === undefined && phases.length > 1);
  return !needsTarget || hasTarget(state, tables, unit, order);
}

/** Whether the order's `when` holds, for a unit whose latest order was `latest`. */
export function isAllowed(tables: Tables, unit: Unit, order: number, round: number, latest: number, moved: boolean) {
  const { when } = tables.book.turn.orders[order];
  if (when === undefined) return true;
  return Boolean(when.mean(squadOf(tables, unit), situationOf(round, orderName(tables, latest), moved)));
}

export function hasTarget(state: State, tables: Tables, unit: Unit, order: number): boolean {
  for (const other of state.units) if (canAttack(state, tables, unit, order, other)) return true;
  return false;
}

function canAttack(state: State, tables: Tables, unit: Unit, order: number, target: Unit): boolean {
  if (!isEnemy(unit, target)) return false;
  const { shoot, fight } = tables.book.turn.orders[order];
  if (!fight) return shoot && canShoot(state, tables, unit, target);
  if (!tables.roster[unit.id].fights) return false;
  const { most } = moveOf(tables, unit, order, state.round);
  return gapAt(unit, unit, target) <= most + 1e-6 && chargeNeed(state, unit, target) <= most;
}

export function canShoot(state: State, tables: Tables, unit: Unit, target: Unit): boolean {
  return (
    roundedUp(gapAt(unit, unit, target)) <= tables.roster[unit.id].range &&
    sight(state.areas, placeOf(unit), placeOf(target)) !== BLOCKED &&
    !isEngaged(state, unit, unit)
  );
}

/** The geometry runs faster when it only ever sees plain points. */
export function placeOf({ x, y }: Unit) {
  return { x, y };
}
