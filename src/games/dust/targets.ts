import type { Line } from './cards.ts';
import { inSight } from './spotting.ts';
import { isArmy, isExposed, NEUTRAL, type State, type Unit } from './state.ts';
import type { Rules } from './tables.ts';

/** Any face-up unit of another side, except that hazards never harm the portal. */
export function isQuarry(target: Unit, shooter: Unit): boolean {
  return isExposed(target) && target.side !== shooter.side && (target.side !== NEUTRAL || isArmy(shooter.side));
}

/** Whether a line could hurt the target from this far away, sight aside. */
export function canHarm(line: Line, shooter: Unit, target: Unit, distance: number): boolean {
  return distance <= line.reach && line.copies[shooter.models] > 0 && line.effects[target.card.index].dice > 0;
}

export function canAim(state: State, line: Line, shooter: Unit, target: Unit, rules: Rules): boolean {
  if (!isQuarry(target, shooter)) return false;
  const distance = rules.tables.board.distance(shooter.cell, target.cell);
  return canHarm(line, shooter, target, distance) && inSight(state, shooter.cell, target.cell, rules);
}

export function hasTarget(state: State, shooter: Unit, rules: Rules): boolean {
  const { lines, reach } = shooter.card;
  for (const target of state.units) {
    if (!isQuarry(target, shooter) || rules.tables.board.distance(shooter.cell, target.cell) > reach) continue;
    for (const line of lines) if (canAim(state, line, shooter, target, rules)) return true;
  }
  return false;
}
