import type { Point } from '../../boards/measured.ts';
import { type Action, bestOf, type KnobSeat, type Script, script } from '../../engine/index.ts';
import type { Params } from '../../engine/params.ts';
import { PLACE, placeOf, TARGET } from '../battle/choices.ts';
import { placeIn } from '../battle/deployment.ts';
import { aimsOf, destination, firstUnitAim, HALF_MOVES, LANDMARKS, STAY } from '../battle/movement.ts';
import { NO_ORDER, NOBODY, type State, type Unit } from '../battle/state.ts';
import { moveOf, type Tables } from '../battle/tables.ts';
import { Judge, KNOBS, NO_ATTACK, type Weights } from './judge.ts';

type Seat = KnobSeat<Params, Tables, typeof KNOBS>;

/** Enough to settle a tie, in favour of the simpler choice. */
const TRIFLE = 1e-6;

/** The rest of an activation, as foreseen when its order was chosen. */
interface Plan {
  round: number;
  unit: number;
  order: number;
  allowance: number;
  aim: number;
  at: Point;
  target: number;
}

function decide(state: State, actions: Action[], seat: Seat): Action {
  const { tables, memory, dice } = seat;
  const unit = state.units[state.active];
  const plan: Plan | undefined = memory.plan;
  if (plan?.round === state.round && plan.unit === unit.id && plan.order === unit.order) {
    if (plan.allowance === state.allowance && actions.includes(PLACE + plan.aim)) return PLACE + plan.aim;
    const isThere = plan.at.x === unit.x && plan.at.y === unit.y;
    if (isThere && actions.includes(TARGET + plan.target)) return TARGET + plan.target;
  }

  const judge = new Judge(state, tables, seat.side, seat.knobs);
  if (state.stage === 'order') return chooseOrder(state, actions, seat, judge);
  judge.consider(unit);
  if (state.stage === 'place') return PLACE + bestMove(state, tables, judge, unit, unit.order, state.allowance).aim;
  if (state.stage === 'target') {
    const stay = tables.book.turn.orders[unit.order].fight ? judge.place(placeOf(unit), NO_ATTACK) : 0;
    return bestOf(actions, (action) => judge.attack(unit.order, state.units[Number(action) - TARGET], stay), dice);
  }
  const { slots } = tables.zones[seat.side];
  return bestOf(
    actions,
    (slot) => {
      const at = placeIn(slots[Number(slot)], unit.radius, tables);
      return (
        judge.place(at, NO_ATTACK) - TRIFLE * (Math.abs(at.x - tables.width / 2) + Math.abs(at.y - tables.height / 2))
      );
    },
    dice,
  );
}

function chooseOrder(state: State, actions: Action[], { tables, memory, dice }: Seat, judge: Judge): Action {
  const ready = state.units.filter(
    ({ id, side, done }) =>
      side === state.side && !done && tables.roster[id].actions.some((action) => actions.includes(action)),
  );
  const unit = ready.length === 1 ? ready[0] : bestOf(ready, (each) => judge.urgency(each), dice);
  judge.consider(unit);
  const { orders } = tables.book.turn;
  const own = tables.roster[unit.id].actions;
  const here = placeOf(unit);
  let best: { worth: number; action: Action; plan?: Plan } = { worth: -Infinity, action: actions[0] };
  for (const [index, action] of own.entries()) {
    if (!actions.includes(action)) continue;
    const order = index < orders.length ? index : NO_ORDER;
    const plan = { round: state.round, unit: unit.id, order, allowance: 0, aim: STAY, at: here, target: NOBODY };
    let worth = -Infinity;
    if (order !== NO_ORDER && orders[order].fight) {
      const stay = judge.place(here, NO_ATTACK);
      for (const target of state.units) {
        const attack = judge.attack(order, target, stay);
        if (attack > worth) [worth, plan.target] = [attack, target.id];
      }
    } else {
      if (order !== NO_ORDER) plan.allowance = moveOf(tables, unit, order, state.round).mean;
      const move = bestMove(state, tables, judge, unit, order, plan.allowance, best.worth);
      plan.aim = move.aim;
      plan.at = move.at;
      plan.target = move.target;
      worth = move.worth - (TRIFLE * plan.allowance) / 100;
    }
    if (worth > best.worth) best = { worth, action, plan };
  }
  memory.plan = best.plan;
  return best.action;
}

function bestMove(
  state: State,
  tables: Tables,
  judge: Judge,
  unit: Unit,
  order: number,
  allowance: number,
  toBeat = -Infinity,
) {
  const here = placeOf(unit);
  const best = {
    aim: STAY,
    at: here,
    worth: judge.place(here, judge.optionsAfter(order, 0), toBeat),
    target: judge.target,
  };
  if (allowance === 0) return best;
  const options = judge.optionsAfter(order, allowance);
  const weigh = (aim: number) => {
    const at = destination(state, tables, unit, aim, allowance);
    if (at.x === here.x && at.y === here.y) return;
    const worth = judge.place(at, options, Math.max(best.worth, toBeat)) - TRIFLE;
    if (worth <= best.worth) return;
    best.aim = aim;
    best.at = at;
    best.worth = worth;
    best.target = judge.target;
  };
  const firstUnit = firstUnitAim(state);
  // Landmarks come first: one of them is usually best, and the rest are then dismissed sooner.
  weigh(firstUnit + judge.prey());
  for (const aim of aimsOf(state, unit, allowance)) if (aim >= LANDMARKS && aim < firstUnit) weigh(aim);
  for (let aim = 1; aim < HALF_MOVES; aim++) weigh(aim);
  // Of the half moves, it tries the one in the best direction, or else the one straight ahead.
  if (options.shoots) weigh(best.aim > STAY && best.aim < HALF_MOVES ? HALF_MOVES + best.aim - 1 : HALF_MOVES);
  return best;
}

function style(changes: Partial<Weights>): Script<State, Action, Params, Tables> {
  const knobs = { ...KNOBS };
  for (const name of Object.keys(changes) as (keyof Weights)[])
    knobs[name] = { ...KNOBS[name], default: changes[name] ?? 0 };
  return script(knobs, decide);
}

export const agents = {
  balanced: style({}),
  aggressive: style({ damage: 2.5, approach: 0.9, caution: 0.05, meleeCaution: 0.5 }),
  cautious: style({ approach: 0.25, caution: 0.45, meleeCaution: 1.5 }),
};
