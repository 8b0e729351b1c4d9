import { HOME_COLUMNS } from './board.ts';
import type { Card } from './cards.ts';
import { drawChits } from './chits.ts';
import { drawIsland, type Island } from './island.ts';
import { ALLIES, ARMIES, HAZARDS, SIDES } from './params.ts';
import { beginRound } from './rounds.ts';
import { muster, NEUTRAL, NOBODY, NOWHERE, noTargets, place, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

const NO_BEASTS: readonly number[] = Object.freeze([]);

export function setup(play: Play): State {
  const { params, tables, dice } = play;
  const chits = drawChits(play);
  const { island, lairs } = drawIsland(chits.length, play);
  const state = emptyTable(island);

  landArmies(state, play);
  for (const card of tables.forces[HAZARDS]) if (!card.afloat) enlist(state, HAZARDS, card, play);

  const sites = island.sites.map(({ cell }) => cell);
  hide(
    state,
    NEUTRAL,
    dice.stream('site of the portal').shuffle([tables.cards.portal, tables.cards.blank]),
    sites,
    play,
  );
  hideInEachHalf(state, chits, lairs, 'hidden creatures', play);
  if (params.coast) {
    const swimmers = tables.forces[HAZARDS].filter(({ afloat }) => afloat);
    hideInEachHalf(
      state,
      swimmers,
      dice.stream('ocean').shuffle(tables.board.columns(0)),
      'hidden sea creatures',
      play,
    );
  }
  beginRound(state, play);
  return state;
}

function emptyTable(island: Island): State {
  return {
    island,
    units: [],
    forces: [...SIDES.map(() => []), []],
    occupants: new Int16Array(island.terrain.length).fill(NOBODY),
    screens: new Uint8Array(island.terrain.map(({ blocksSight }) => Number(blocksSight))),
    survivors: ARMIES.map(() => 0),
    kills: SIDES.map(() => 0),
    round: 0,
    ranking: [],
    turn: NOBODY,
    nextUp: SIDES.map(() => 0),
    phase: 'lead',
    actor: NOBODY,
    player: NOBODY,
    activation: {
      serial: 0,
      unit: NOBODY,
      actionsLeft: 0,
      hasMoved: false,
      hasAttacked: false,
      shutdownTries: 0,
      isAmbush: false,
      reacted: 0,
    },
    attack: { shooter: NOBODY, sustained: false, reactive: false, line: 0, targets: noTargets(), spread: 0 },
    portal: { running: true, pile: 0, shutBy: NOBODY, destroyedBy: NOBODY, summoned: false },
  };
}

function landArmies(state: State, play: Play): void {
  const { params, tables, dice } = play;
  const { board } = tables;
  const squares = dice.stream('deployment').shuffle(startingSquares(play));
  const mooring = params.coast ? dice.stream('mooring').pick(board.columns(board.shore - 1)) : NOWHERE;
  for (const army of ARMIES) {
    tables.forces[army].forEach((card, position) => {
      const unit = enlist(state, army, card, play);
      if (card.role === 'squad') unit.crates = params.crates;
      if (position < squares.length) place(state, unit, board.seenBy(army, squares[position]));
    });
    state.survivors[army] = tables.forces[army].length;
    const ship = tables.cards.ships[army === ALLIES ? params.ship.allies : params.ship.axis];
    if (params.coast) place(state, enlist(state, army, ship, play), board.seenBy(army, mooring));
  }
}

function startingSquares({ params, tables: { board } }: Play): number[] {
  if (params.coast) return board.columns(board.shore);
  return params.deploy === 'start' ? board.columns(board.shore, HOME_COLUMNS) : [];
}

function hideInEachHalf(state: State, cards: Card[], western: number[], stream: string, play: Play): void {
  const { tables, dice } = play;
  for (const army of ARMIES) {
    const cells = western.map((cell) => tables.board.seenBy(army, cell));
    hide(state, HAZARDS, dice.stream(stream, army).shuffle([...cards]), cells, play);
  }
}

/** Lays one batch of markers face down. */
function hide(state: State, side: number, cards: readonly Card[], cells: readonly number[], rules: Rules): void {
  const batch = state.units.length;
  for (const [index, card] of cards.entries()) place(state, enlist(state, side, card, rules, batch), cells[index]);
}

/** Adds a unit that is not yet on the table. */
export function enlist(state: State, side: number, card: Card, { tables }: Rules, batch = NOBODY): Unit {
  const owners = side === NEUTRAL ? [NOBODY] : tables.owners[side];
  const unit: Unit = {
    id: state.units.length,
    side,
    owner: owners[state.forces[side].length % owners.length],
    number: state.forces[side].length + 1,
    batch,
    card,
    hidden: batch !== NOBODY,
    cell: NOWHERE,
    gone: false,
    models: 0,
    health: 0,
    beasts: NO_BEASTS,
    crates: 0,
    spent: false,
    stirsUntil: 0,
    soughtIn: 0,
  };
  if (!unit.hidden) muster(unit);
  state.units.push(unit);
  state.forces[side].push(unit);
  return unit;
}
