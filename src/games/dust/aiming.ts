// An attack is declared one weapon line at a time, before any die is rolled.
import { aimAt, HOLD } from './actions.ts';
import type { Line } from './cards.ts';
import { ask } from './rounds.ts';
import { canAim } from './sight.ts';
import { activeUnit, NOBODY, type State, type Unit } from './state.ts';
import type { Rules } from './tables.ts';

export const shooterOf = (state: State): Unit => state.units[state.attack.shooter];
export const lineInHand = (state: State): Line => shooterOf(state).card.lines[state.attack.line];

export function declareAttack(state: State, shooter: Unit, manner: 'plain' | 'sustained' | 'reactive'): void {
  const { attack } = state;
  attack.shooter = shooter.id;
  attack.sustained = manner === 'sustained';
  attack.reactive = manner === 'reactive';
  attack.line = NOBODY;
  attack.targets.fill(NOBODY);
  attack.spread = 0;
}

/** Asks for the next line that has a target. Returns false when none is left. */
export function askNextLine(state: State, rules: Rules): boolean {
  const line = nextLine(state, rules);
  if (line === NOBODY) return false;
  state.attack.line = line;
  ask(state, shooterOf(state).side, 'aim', shooterOf(state).owner);
  return true;
}

/** A line may be held, unless the attack would then fire nothing. A reaction fires all that it can. */
export function aimActions(state: State, rules: Rules): number[] {
  const { reactive, targets } = state.attack;
  if (reactive) return [aimAt(activeUnit(state).id)];
  const shooter = shooterOf(state);
  const line = lineInHand(state);
  const legal: number[] = [];
  for (const target of state.units) if (canAim(state, line, shooter, target, rules)) legal.push(aimAt(target.id));
  if (targets.some((id) => id !== NOBODY) || nextLine(state, rules) !== NOBODY) legal.push(HOLD);
  return legal;
}

/** Aims the line in hand. Returns true if its copies must still be focused on one beast of a pack, or spread. */
export function aim(state: State, target: Unit): boolean {
  const line = lineInHand(state);
  state.attack.targets[state.attack.line] = target.id;
  return line.effects[target.card.index].singlesOut && target.models > 1 && line.copies[shooterOf(state).models] > 1;
}

export function spread({ attack }: State): void {
  attack.spread |= 1 << attack.line;
}

function nextLine(state: State, rules: Rules): number {
  const { lines } = shooterOf(state).card;
  for (let index = state.attack.line + 1; index < lines.length; index++) {
    if (canFire(state, lines[index], rules)) return index;
  }
  return NOBODY;
}

function canFire(state: State, line: Line, rules: Rules): boolean {
  const shooter = shooterOf(state);
  if (state.attack.reactive) return !line.close && canAim(state, line, shooter, activeUnit(state), rules);
  for (const target of state.units) if (canAim(state, line, shooter, target, rules)) return true;
  return false;
}
