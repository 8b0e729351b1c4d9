// Where each unit should go. Goals follow from the position alone, so a script can start anywhere.
import type { Objective } from '../island.ts';
import { ALLIES, ARMIES, HAZARDS } from '../params.ts';
import { isOnTable, NEUTRAL, portalOf, type State, type Unit, unitAt } from '../state.ts';
import type { Outlook } from './outlook.ts';

export interface Goal {
  readonly cell: number;
  /** By cell: steps on foot. Without them, the goal is approached as the crow flies. */
  readonly steps: Float32Array | undefined;
  /** How near is near enough: 0 to stand on it, 1 to stand beside it. */
  readonly within: number;
  /** Multiplies the worth of a step towards it. */
  readonly urgency: number;
}

/** A step matters this much more when the points depend on it. */
const URGENT = 5;
/** To spare a point of cost from the fighting, a keeper may be this many steps further from its deposit. */
const STEPS_PER_COST = 0.2;
/** A massive creature goes this many squares out of its way for a walker. */
const WALKER_LURE = 2;

export function goalOf(outlook: Outlook, unit: Unit): Goal {
  const { state } = outlook;
  if (unit.side === HAZARDS) return pursue(preyOf(outlook, unit, unit.cell)?.cell ?? unit.cell, 1);
  if (unit.card.afloat) return pursue(unit.cell, 0);

  const deposit = depositKeptBy(outlook, unit);
  if (deposit) return march(outlook, unit, deposit, 0);
  const contested = portalOf(state).gone ? nearestUnheld(outlook, unit) : undefined;
  return contested ? march(outlook, unit, contested, 0) : march(outlook, unit, siteFor(state, unit.side), 1);
}

export function stepsLeft({ rules }: Outlook, { cell, steps, within }: Goal, from: number): number {
  const distance = rules.tables.board.distance(from, cell);
  return Math.max(0, (steps && steps[from] < Infinity ? steps[from] : distance) - within);
}

/** The nearest army unit that a hazard at this cell could hunt. */
export function preyOf({ state, rules }: Outlook, hazard: Unit, cell: number): Unit | undefined {
  let prey: Unit | undefined;
  let least = Infinity;
  // The ranking is random, so neither army is preferred when two are as near.
  for (const side of state.ranking) {
    if (!ARMIES.includes(side)) continue;
    for (const unit of state.forces[side]) {
      if (!isOnTable(unit) || (unit.card.afloat && !hazard.card.afloat)) continue;
      const lure = hazard.card.trait === 'massive' && unit.card.role === 'walker' ? WALKER_LURE : 0;
      const distance = rules.tables.board.distance(cell, unit.cell) - lure;
      if (distance >= least) continue;
      least = distance;
      prey = unit;
    }
  }
  return prey;
}

/** The portal once it is found, and until then the nearer site. */
export function siteFor(state: State, army: number): Objective {
  const portal = portalOf(state);
  return state.island.sites[portal.hidden ? army : state.forces[NEUTRAL].indexOf(portal)];
}

const pursue = (cell: number, within: number): Goal => ({ cell, steps: undefined, within, urgency: 1 });

function march(outlook: Outlook, unit: Unit, objective: Objective, within: number): Goal {
  const isLate = roundsToSpare(outlook, unit, objective) < 1;
  return { cell: objective.cell, steps: objective.steps, within, urgency: isLate ? URGENT : 1 };
}

function stepsTo({ rules }: Outlook, { steps }: Objective, unit: Unit): number {
  if (isOnTable(unit)) return steps[unit.cell];
  const { board } = rules.tables;
  return 1 + steps[board.seenBy(unit.side, board.grid.cell(board.shore, board.grid.height / 2))];
}

/** The rounds that would be left if the unit marched there from now on. */
function roundsToSpare(outlook: Outlook, unit: Unit, objective: Objective): number {
  const { state, rules } = outlook;
  return rules.params.rounds - state.round - stepsTo(outlook, objective, unit) / (2 * unit.card.move);
}

/** Each deposit in turn takes the nearest cheap unit, which sets out when time is short or the portal is gone. */
function depositKeptBy(outlook: Outlook, unit: Unit): Objective | undefined {
  const { state, rules, style, side } = outlook;
  if (rules.params.vp.crystal === 0) return undefined;
  const { deposits } = state.island;
  const isPortalGone = portalOf(state).gone;
  const isDue = (deposit: Objective) => isPortalGone || roundsToSpare(outlook, unit, deposit) <= style.spareRounds;
  if (!deposits.some(isDue)) return undefined;

  // While the portal stands, half the army at most can be spared.
  const wanted = isPortalGone ? deposits.length : Math.min(deposits.length, Math.floor(state.survivors[side] / 2));
  const keepers: Unit[] = [];
  for (let turn = 0; turn < wanted; turn++) {
    const deposit = depositInTurn(outlook, turn);
    const keeper = keeperOf(outlook, deposit, keepers);
    if (keeper === unit) return isDue(deposit) ? deposit : undefined;
    if (keeper) keepers.push(keeper);
  }
  return undefined;
}

/** Each army counts the deposits of its own half first, so that both reason alike. */
function depositInTurn({ state: { island }, side }: Outlook, turn: number): Objective {
  const { length } = island.deposits;
  return island.deposits[side === ALLIES ? turn : (turn + length / 2) % length];
}

function keeperOf(outlook: Outlook, deposit: Objective, taken: readonly Unit[]): Unit | undefined {
  const { state, side } = outlook;
  const holder = unitAt(state, deposit.cell);
  if (holder?.side === side && !taken.includes(holder)) return holder;
  let keeper: Unit | undefined;
  let least = Infinity;
  for (const unit of state.forces[side]) {
    if (unit.gone || unit.card.afloat) continue;
    const bother = stepsTo(outlook, deposit, unit) + STEPS_PER_COST * unit.card.cost;
    if (bother >= least || taken.includes(unit) || isOnDeposit(state, unit)) continue;
    least = bother;
    keeper = unit;
  }
  return keeper;
}

const isOnDeposit = ({ island }: State, unit: Unit) => island.deposits.some(({ cell }) => cell === unit.cell);

function nearestUnheld(outlook: Outlook, unit: Unit): Objective | undefined {
  const { state, side } = outlook;
  const { deposits } = state.island;
  let nearest: Objective | undefined;
  for (let turn = 0; turn < deposits.length; turn++) {
    const deposit = depositInTurn(outlook, turn);
    if (unitAt(state, deposit.cell)?.side === side) continue;
    if (!nearest || stepsTo(outlook, deposit, unit) < stepsTo(outlook, nearest, unit)) nearest = deposit;
  }
  return nearest;
}
