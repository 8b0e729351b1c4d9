import { draw, type Outcome, win } from '../../engine/index.ts';
import { SIDES } from './params.ts';
import { activeUnit, cardOf, enduranceOf, isAlive, NOBODY, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { startCell, ZONE } from './zone.ts';

export function setup(play: Play): State {
  const state: State = {
    units: play.tables.cards.map(({ side, position, air, endurance }, id) => ({
      id,
      side,
      air,
      cell: startCell(side, position),
      endurance,
      lock: NOBODY,
    })),
    ruined: new Uint8Array(ZONE.size),
    floorCardsLeft: play.params.floorCards,
    pointers: [0, 0],
    turns: 0,
    active: NOBODY,
    movePoints: 0,
    slicesMade: 0,
    justMoved: false,
  };
  beginTurn(state, firstSide(play), play);
  return state;
}

function firstSide({ params, dice }: Play): number {
  return params.first === 'random' ? dice.stream('first').roll(SIDES.length) - 1 : SIDES.indexOf(params.first);
}

export const isTimeUp = (state: State, { params }: Rules): boolean => state.turns >= 2 * params.maxRounds;

/** Counted from 1. A round is one turn for each side. */
export function roundOf(state: State, { params }: Rules): number {
  return Math.min(Math.floor(state.turns / 2) + 1, params.maxRounds);
}

/** Activates the unit at the side's pointer. The side must have a unit left. */
export function beginTurn(state: State, side: number, rules: Rules): void {
  let unit = takeCard(state, side, rules);
  while (!isAlive(unit) && rules.params.deadCard === 'skip') unit = takeCard(state, side, rules);
  state.active = unit.id;
  state.movePoints = cardOf(unit, rules).move;
  state.slicesMade = 0;
  state.justMoved = false;
  if (!isAlive(unit)) endTurn(state, rules);
}

export function endTurn(state: State, rules: Rules): void {
  if (enduranceOf(state, 0) === 0 || enduranceOf(state, 1) === 0) return;
  state.turns++;
  if (!isTimeUp(state, rules)) beginTurn(state, 1 - activeUnit(state).side, rules);
}

/** How many turns a living unit's side will take before it next activates that unit. */
export function turnsBefore(state: State, unit: Unit, { params, tables }: Rules): number {
  const row = tables.rows[unit.side];
  let turns = 0;
  for (let position = state.pointers[unit.side]; row[position] !== unit.id; position = (position + 1) % row.length) {
    if (params.deadCard === 'lose' || isAlive(state.units[row[position]])) turns++;
  }
  return turns;
}

function takeCard(state: State, side: number, { tables }: Rules): Unit {
  const row = tables.rows[side];
  const position = state.pointers[side];
  state.pointers[side] = (position + 1) % row.length;
  return state.units[row[position]];
}

export function outcome(state: State, rules: Rules): Outcome | undefined {
  const green = enduranceOf(state, 0);
  const orange = enduranceOf(state, 1);
  if (green === 0 || orange === 0) return decide(green - orange, 'destroyed');
  if (!isTimeUp(state, rules)) return undefined;
  // The shares are cross-multiplied, so that equal ones are exactly equal.
  return decide(green * startingEndurance(1, rules) - orange * startingEndurance(0, rules), 'time');
}

export function finish(state: State, play: Play): void {
  play.emit.rounds(roundOf(state, play));
}

function decide(greenLead: number, reason: string): Outcome {
  return greenLead === 0 ? draw(reason) : win(greenLead > 0 ? 0 : 1, reason);
}

function startingEndurance(side: number, { tables }: Rules): number {
  return tables.rows[side].reduce((total, id) => total + tables.cards[id].endurance, 0);
}
