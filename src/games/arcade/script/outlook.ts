import { mayFire, SCATTER_CELLS, shotRange } from '../attacks.ts';
import { activeUnit, cardOf, gridOf, isAlive, isEnemy, kindOf, type State, type Unit } from '../state.ts';
import type { Card, Rules, Seat, ShotOdds } from '../tables.ts';
import { turnsBefore } from '../turns.ts';
import type { Style } from './knobs.ts';
import { type Approach, approachTo, type Reach, reachOf, threatOf } from './reach.ts';

/** An enemy, as the active unit sees it. */
export interface Foe {
  readonly unit: Unit;
  /** What it would have left at this point of the plan being weighed. */
  endurance: number;
  /** The turns that its side takes before it acts. */
  readonly wait: number;
  readonly reach: Reach;
  /** The cost of each point of damage that it could do to the active unit. */
  readonly worry: number;
  /** The damage that it could do to an ally instead. It attacks only one unit, so only more than this is a loss. */
  readonly otherPrey: number;
  /** The odds of a shot at it, by range. */
  readonly oddsAt: readonly ShotOdds[];
  /** The worth of a miss at it, for the units around it other than the shooter. */
  readonly splash: number;
}

/** What a scripted player works out once for a decision, before it weighs any plan. */
export interface Outlook {
  readonly state: State;
  readonly rules: Rules;
  readonly style: Style;
  readonly unit: Unit;
  readonly card: Card;
  readonly foes: readonly Foe[];
  readonly willFire: boolean;
  readonly willSlice: boolean;
  readonly willCollide: boolean;
  readonly willRepair: boolean;
  readonly cheapestStep: number;
  /** Each cell's path cost to the nearest enemy, if the unit may move and has yet to close in. */
  readonly approach: Approach | undefined;
}

export function outlookOf(state: State, actions: readonly number[], style: Style, rules: Seat): Outlook {
  const { forbidden } = rules;
  const unit = activeUnit(state);
  const foes: Foe[] = [];
  for (const other of state.units) if (isEnemy(other, unit)) foes.push(foeOf(state, other, style, rules));
  const willFire = mayFire(unit, state.slicesMade > 0, rules) && !forbidden.includes('fire');
  const mayMove = actions.some((action) => kindOf(action) === 'move');
  const engaged = state.slicesMade > 0 || (willFire && hasCloseShot(unit, foes, rules));
  return {
    state,
    rules,
    style,
    unit,
    card: cardOf(unit, rules),
    foes,
    willFire,
    willSlice: unit.air && !forbidden.includes('slice'),
    willCollide: !forbidden.includes('collide'),
    cheapestStep: Math.min(rules.params.straightCost, rules.params.diagonalCost),
    willRepair: !forbidden.includes('repair'),
    approach: mayMove && !engaged ? approachTo(state, foes.map(cellOf), rules) : undefined,
  };
}

const cellOf = ({ unit }: Foe): number => unit.cell;

function foeOf(state: State, enemy: Unit, style: Style, rules: Rules): Foe {
  const unit = activeUnit(state);
  const { locked, unlocked } = rules.tables.odds;
  const wait = turnsBefore(state, enemy, rules);
  const reach = reachOf(enemy, rules);
  return {
    unit: enemy,
    endurance: enemy.endurance,
    wait,
    reach,
    worry: style.caution * (wait === 0 ? 1 : style.later / wait),
    otherPrey: style.decoy * otherPreyOf(state, enemy, reach, rules),
    oddsAt: unit.lock === enemy.id ? locked : unlocked,
    splash: splashAround(state, enemy.cell, style, rules),
  };
}

function otherPreyOf(state: State, enemy: Unit, reach: Reach, rules: Rules): number {
  let most = 0;
  for (const ally of state.units) {
    if (ally.id === state.active || !isEnemy(ally, enemy)) continue;
    most = Math.max(most, threatOf(enemy, reach, ally, ally.cell, rules));
  }
  return most;
}

function strideOf(unit: Unit, rules: Rules): number {
  return Math.floor(cardOf(unit, rules).move / rules.params.straightCost);
}

function splashAround(state: State, cell: number, style: Style, rules: Rules): number {
  const { params } = rules;
  const shooter = activeUnit(state);
  let worth = 0;
  for (const other of state.units) {
    if (other === shooter || !isAlive(other) || gridOf(rules).kingDistance(cell, other.cell) > 1) continue;
    if (!other.air || params.collateralAir) worth += other.side === shooter.side ? -style.health : 1;
  }
  return (worth * params.collateral) / SCATTER_CELLS;
}

/** With an enemy in sight and about a move away, the odds of a shot are a better guide than distance. */
function hasCloseShot(unit: Unit, foes: readonly Foe[], rules: Rules): boolean {
  const close = strideOf(unit, rules) + 1;
  return foes.some((foe) => {
    const range = shotRange(unit.cell, foe.unit, rules);
    return range > 0 && range <= close;
  });
}
