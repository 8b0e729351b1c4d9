import type { Dice } from '../../engine/index.ts';
import { type Card, forceOf } from './cards.ts';
import { ARMIES, HAZARDS, type Params } from './params.ts';
import { ACTIONS, focusOn, isOnTable, muster, NEUTRAL, nameOf, place, remove, type State, type Unit } from './state.ts';
import type { Guess, Play, Rules } from './tables.ts';

/** What each half of the island may spend on creatures. */
export function chitBudget(params: Params): number {
  const bothArmies = [...forceOf('allies', params), ...forceOf('axis', params)];
  const meanCost = bothArmies.reduce((total, name) => total + params.units[name].cost, 0) / ARMIES.length;
  return (params.hazardBudget * meanCost) / 2;
}

/** The public list of chits that lie in each half. */
export function drawChits({ params, tables, dice }: Play): Card[] {
  const luck = dice.stream('creatures on the island');
  const creatures = tables.forces[HAZARDS].filter(({ role }) => role === 'creature');
  const chits = new Array<Card>(params.blanks).fill(tables.cards.blank);
  for (let left = creatures.length > 0 ? chitBudget(params) : 0; left > 0; ) {
    const card = luck.pick(creatures);
    // Buying the last by chance keeps the mean spent exactly on the budget.
    if (card.cost <= left || luck.chance(left / card.cost)) chits.push(card);
    left -= card.cost;
  }
  return chits;
}

export function isAwake(state: State, chit: Unit, { params, tables }: Rules): boolean {
  for (const army of ARMIES) {
    for (const unit of state.forces[army]) {
      if (isOnTable(unit) && tables.board.distance(chit.cell, unit.cell) <= params.wakeRange) return true;
    }
  }
  return false;
}

export function creep(state: State, chit: Unit, cell: number): void {
  place(state, chit, cell);
  chit.stirsUntil = state.round + 1;
  state.activation.actionsLeft = 0;
}

export function spring(state: State, chit: Unit, { emit }: Play): void {
  reveal(state, chit);
  state.activation.actionsLeft = ACTIONS;
  state.activation.isAmbush = chit.card.trait === 'ambush' && state.island.terrain[chit.cell].hides;
  if (state.activation.isAmbush) emit.ambushes(1, HAZARDS, chit.card.name);
}

/** An army's unit finds out what a marker is. */
export function uncover(state: State, spotter: Unit, marker: Unit, play: Play): void {
  play.narrate?.(`${nameOf(spotter)} ${findingOf(marker)}`, focusOn(spotter, marker));
  reveal(state, marker);
}

function findingOf(marker: Unit): string {
  const { side, card } = marker;
  if (side !== NEUTRAL)
    return `spots ${nameOf(marker)}, which is ${card.role === 'blank' ? 'taken off the table' : 'turned face up'}`;
  return card.role === 'portal' ? 'finds the portal' : 'finds the false site, so the portal is at the other';
}

/** Turns a marker face up for good. One site settles both. */
export function reveal(state: State, marker: Unit): void {
  for (const unit of marker.side === NEUTRAL ? state.forces[NEUTRAL] : [marker]) {
    unit.hidden = false;
    if (unit.card.role === 'blank') remove(state, unit);
    else {
      muster(unit);
      place(state, unit, unit.cell);
    }
  }
}

/** The armies know which cards lie face down in each batch, but not which is which. Hazards know all. */
export function resample(state: State, player: number, { dice, tables }: Guess): void {
  if (tables.sideOf[player] === HAZARDS) return;
  const { units } = state;
  const batch: Unit[] = [];
  // The markers of a batch have consecutive ids.
  for (let id = state.forces[NEUTRAL][0].id; id < units.length; id++) {
    const unit = units[id];
    if (!unit.hidden) continue;
    if (batch.length > 0 && batch[0].batch !== unit.batch) redeal(batch, dice);
    batch.push(unit);
  }
  redeal(batch, dice);
}

/** Shuffles the markers' cards, and empties the list. They are sorted first, so that the truth leaves no trace. */
function redeal(markers: Unit[], dice: Dice): void {
  for (let sorted = 1; sorted < markers.length; sorted++) {
    for (let at = sorted; at > 0 && markers[at].card.index < markers[at - 1].card.index; at--) {
      swapCards(markers[at], markers[at - 1]);
    }
  }
  while (markers.length > 0) {
    swapCards(dice.pick(markers), markers[markers.length - 1]);
    markers.pop();
  }
}

function swapCards(one: Unit, other: Unit): void {
  const { card } = one;
  one.card = other.card;
  other.card = card;
}
