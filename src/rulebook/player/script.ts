import { type Action, bestOf, type KnobSeat, type Script, script } from '../../engine/index.ts';
import type { Params } from '../../engine/params.ts';
import { PLACE, placeOf, TARGET } from '../battle/choices.ts';
import { placeIn } from '../battle/deployment.ts';
import { aimsOf, destination, firstUnitAim, HALF_MOVES, LANDMARKS, STAY } from '../battle/movement.ts';
import { NO_ORDER, type State, type Unit } from '../battle/state.ts';
import { moveOf, type Tables } from '../battle/tables.ts';
import { Judge, KNOBS, type Weights } from './judge.ts';

type Seat = KnobSeat<Params, Tables, typeof KNOBS>;

/** Enough to settle a tie, in favour of the simpler choice. */
const TRIFLE = 1e-6;

function decide(state: State, actions: Action[], seat: Seat): Action {
  const { tables, memory, dice } = seat;
  const unit = state.units[state.active];
  if (state.stage === 'place' && memory.move === moveKey(state, unit, unit.order, state.allowance))
    return PLACE + memory.aim;

  const judge = new Judge(state, tables, seat.side, seat.knobs);
  if (state.stage === 'order') return chooseOrder(state, actions, seat, judge);
  judge.consider(unit);
  if (state.stage === 'place') return PLACE + bestMove(state, tables, judge, unit, unit.order, state.allowance).aim;
  if (state.stage === 'target') {
    const stay = tables.book.turn.orders[unit.order].fight ? judge.place(placeOf(unit), undefined) : 0;
    return bestOf(actions, (action) => judge.attack(unit.order, state.units[Number(action) - TARGET], stay), dice);
  }
  const { slots } = tables.zones[seat.side];
  return bestOf(
    actions,
    (slot) => {
      const at = placeIn(slots[Number(slot)], unit.radius, tables);
      return (
        judge.place(at, undefined) - TRIFLE * (Math.abs(at.x - tables.width / 2) + Math.abs(at.y - tables.height / 2))
      );
    },
    dice,
  );
}

/** Names a move, so that the place found while choosing its order need not be sought again. */
function moveKey({ round, phase }: State, unit: Unit, order: number, allowance: number): string {
  return `${round} ${phase} ${unit.id} ${order} ${allowance}`;
}

function chooseOrder(state: State, actions: Action[], { tables, memory, dice }: Seat, judge: Judge): Action {
  const offers = actions.flatMap((action) => tables.orderActions.get(action) ?? []);
  const ready = state.units.filter(({ id }) => offers.some((offer) => offer.unit === id));
  const unit = bestOf(ready, (each) => judge.urgency(each), dice);
  judge.consider(unit);
  const here = placeOf(unit);
  let best = { worth: -Infinity, index: offers.findIndex((offer) => offer.unit === unit.id), aim: STAY, allowance: 0 };
  for (const [index, { unit: id, order }] of offers.entries()) {
    if (id !== unit.id) continue;
    const allowance = order === NO_ORDER ? 0 : moveOf(tables, unit, order, state.round).mean;
    let worth: number;
    let aim = STAY;
    if (order !== NO_ORDER && tables.book.turn.orders[order].fight) {
      const stay = judge.place(here, undefined);
      worth = Math.max(...state.units.map((target) => judge.attack(order, target, stay)));
    } else {
      ({ worth, aim } = bestMove(state, tables, judge, unit, order, allowance, best.worth));
      worth -= (TRIFLE * allowance) / 100;
    }
    if (worth > best.worth) best = { worth, index, aim, allowance };
  }
  memory.move = moveKey(state, unit, offers[best.index].order, best.allowance);
  memory.aim = best.aim;
  return actions[best.index];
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
  const best = { aim: STAY, worth: judge.place(placeOf(unit), judge.optionsAfter(order, false), toBeat) };
  if (allowance === 0) return best;
  const options = judge.optionsAfter(order, true);
  const firstUnit = firstUnitAim(state);
  const prey = firstUnit + judge.prey();
  const aims = aimsOf(state, unit, allowance);
  // Landmarks come first: one of them is usually best, and the rest are then dismissed sooner.
  for (let i = aims.length - 1; i > 0; i--) {
    const aim = aims[i];
    if (aim >= firstUnit && aim !== prey) continue;
    if (aim >= HALF_MOVES && aim < LANDMARKS && !options.shoots) continue;
    const at = destination(state, tables, unit, aim, allowance);
    if (at.x === unit.x && at.y === unit.y) continue;
    const worth = judge.place(at, options, Math.max(best.worth, toBeat)) - TRIFLE;
    if (worth <= best.worth) continue;
    best.aim = aim;
    best.worth = worth;
  }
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
  cautious: style({ approach: 0.25, caution: 0.7, meleeCaution: 1.5 }),
};
