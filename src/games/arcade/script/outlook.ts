import { PathFinder } from '../../../boards/index.ts';
import { type Kind, kindOf } from '../actions.ts';
import { mayFire, SCATTER_CELLS, shotRange } from '../firing.ts';
import { stepsFor } from '../movement.ts';
import type { ShotOdds } from '../odds.ts';
import { activeUnit, cardOf, isAlive, isEnemy, type State, type Unit } from '../state.ts';
import type { Card, Rules } from '../tables.ts';
import { turnsBefore } from '../turns.ts';
import { ZONE } from '../zone.ts';
import type { Style } from './styles.ts';

/** An enemy, as the active unit sees it. */
export interface Foe {
  readonly unit: Unit;
  readonly card: Card;
  /** What it would have left at this point of the plan being weighed. */
  endurance: number;
  /** The turns that its side takes before it acts. */
  readonly wait: number;
  /** The straight steps in its move. */
  readonly stride: number;
  /** The odds of a shot at it and of one from it, by range. */
  readonly oddsAt: readonly ShotOdds[];
  readonly oddsFrom: readonly ShotOdds[];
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
  /** Each cell's path cost to the nearest enemy, if the unit may move and has yet to close in. */
  readonly approach: PathFinder | undefined;
}

const paths = new PathFinder(ZONE.size);

export function outlookOf(
  state: State,
  actions: readonly number[],
  style: Style,
  forbidden: readonly Kind[],
  rules: Rules,
): Outlook {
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
    willRepair: !forbidden.includes('repair'),
    approach: mayMove && !engaged ? approachTo(state, foes, rules) : undefined,
  };
}

function foeOf(state: State, enemy: Unit, style: Style, rules: Rules): Foe {
  const unit = activeUnit(state);
  const { locked, unlocked } = rules.tables.odds;
  return {
    unit: enemy,
    card: cardOf(enemy, rules),
    endurance: enemy.endurance,
    wait: turnsBefore(state, enemy, rules),
    stride: strideOf(enemy, rules),
    oddsAt: unit.lock === enemy.id ? locked : unlocked,
    oddsFrom: enemy.lock === unit.id ? locked : unlocked,
    splash: splashAround(state, enemy.cell, style, rules),
  };
}

function strideOf(unit: Unit, rules: Rules): number {
  return Math.floor(cardOf(unit, rules).move / rules.params.straightCost);
}

function splashAround(state: State, cell: number, style: Style, { params }: Rules): number {
  const shooter = activeUnit(state);
  let worth = 0;
  for (const other of state.units) {
    if (other === shooter || !isAlive(other) || ZONE.kingDistance(cell, other.cell) > 1) continue;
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

function approachTo(state: State, foes: readonly Foe[], rules: Rules): PathFinder {
  const unit = activeUnit(state);
  const cells = foes.map((foe) => foe.unit.cell);
  paths.search(stepsFor(unit, rules), cells, Infinity, unit.air ? undefined : state.ruined);
  return paths;
}
