import { draw, type Outcome, win } from '../../engine/index.ts';
import { SIDES } from './params.ts';
import { activeUnit, cardOf, enduranceOf, isAlive, NOBODY, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

export function setup(play: Play): State {
  const { grid, starts } = play.tables.geometry;
  const state: State = {
    units: play.tables.cards.map(({ side, position, air, endurance }, id) => ({
      id,
      side,
      air,
      cell: starts[side][position],
      endurance,
      lock: NOBODY,
    })),
    ruined: new Uint8Array(grid.size),
    floorCardsLeft: play.params.floorCards,
    pointers: [0, 0],
    turns: 0,
    lastRound: play.params.maxRounds,
    active: NOBODY,
    movePoints: 0,
    slicesMade: 0,
    justMoved: false,
  };
  const first = firstSide(play);
  play.narrate?.(`The first turn goes to ${SIDES[first]}`);
  beginTurn(state, first, play);
  return state;
}

function firstSide({ params, dice }: Play): number {
  return params.first === 'random' ? dice.stream('first turn').roll(SIDES.length) - 1 : SIDES.indexOf(params.first);
}

const isTimeUp = (state: State): boolean => state.turns >= 2 * state.lastRound;

/** Counted from 1. A round is one turn for each side. */
export const roundOf = (state: State): number => Math.min(Math.floor(state.turns / 2) + 1, state.lastRound);

/** Activates the unit at the side's pointer. The side must have a unit left. */
function beginTurn(state: State, side: number, play: Play): void {
  let unit = takeCard(state, side, play);
  while (!isAlive(unit) && play.params.deadCard === 'skip') unit = takeCard(state, side, play);
  state.active = unit.id;
  state.movePoints = cardOf(unit, play).move;
  state.slicesMade = 0;
  state.justMoved = false;
  if (isAlive(unit)) return;
  play.narrate?.(`The card of the destroyed ${cardOf(unit, play).label} costs ${SIDES[side]} its turn`);
  endTurn(state, play);
}

export function endTurn(state: State, play: Play): void {
  if (enduranceOf(state, 0) === 0 || enduranceOf(state, 1) === 0) return;
  state.turns++;
  if (!isTimeUp(state)) beginTurn(state, 1 - activeUnit(state).side, play);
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
  if (!isTimeUp(state)) return undefined;
  // The shares are cross-multiplied, so that equal ones are exactly equal.
  return decide(green * startingEndurance(1, rules) - orange * startingEndurance(0, rules), 'time');
}

export function ending(state: State, rules: Rules): string {
  const left = SIDES.map((_, side) => enduranceOf(state, side));
  const winner = outcome(state, rules)?.sides?.[0];
  if (left.includes(0)) {
    if (winner === undefined) return 'The last units of both sides were destroyed together, so the game is a draw.';
    return `The last ${SIDES[1 - winner]} unit was destroyed, so ${SIDES[winner]} won, with ${left[winner]} endurance left.`;
  }
  const shares = SIDES.map(
    (colour, side) => `${colour} kept ${left[side]} of its ${startingEndurance(side, rules)} endurance`,
  );
  const result = winner === undefined ? 'Equal shares make a draw' : `The larger share won it for ${SIDES[winner]}`;
  return `Time ran out after round ${roundOf(state)}: ${shares.join(', and ')}. ${result}.`;
}

/** The enemy endurance that is gone, less what was repaired. */
export function points(state: State, side: number, rules: Rules): number {
  return startingEndurance(1 - side, rules) - enduranceOf(state, 1 - side);
}

export function finish(state: State, play: Play): void {
  play.emit.rounds(roundOf(state));
}

function decide(greenLead: number, reason: string): Outcome {
  return greenLead === 0 ? draw(reason) : win(greenLead > 0 ? 0 : 1, reason);
}

function startingEndurance(side: number, { tables }: Rules): number {
  return tables.rows[side].reduce((total, id) => total + tables.cards[id].endurance, 0);
}
