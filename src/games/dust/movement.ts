import { isOnTable, NOBODY, type State, type Unit, unitAt } from './state.ts';
import type { Rules } from './tables.ts';

/** Where a move has got to, and what it has left. */
interface Stride {
  readonly cell: number;
  readonly squaresLeft: number;
  readonly hasCutDiagonal: boolean;
}

const suits = ({ island }: State, unit: Unit, cell: number): boolean =>
  island.terrain[cell].bears === (unit.card.afloat ? 'sea' : 'land');

export function canStand(state: State, unit: Unit, cell: number): boolean {
  return state.occupants[cell] === NOBODY && suits(state, unit, cell);
}

export function allowanceOf({ card }: Unit, isFirstMove: boolean): number {
  return card.trait === 'fast' && isFirstMove ? card.move + 1 : card.move;
}

function shipOf(state: State, army: number): Unit | undefined {
  const last = state.forces[army].at(-1);
  return last?.card.role === 'ship' ? last : undefined;
}

/** Every cell where a move of up to `squares` can end. A unit off the table enters. */
export function destinations(state: State, unit: Unit, squares: number, rules: Rules): number[] {
  const { grid, neighbours } = rules.tables.board;
  const firstSteps = isOnTable(unit) ? neighbours[unit.cell] : entrances(state, unit, rules);
  const ends: number[] = [];
  if (squares === 1) {
    for (const cell of firstSteps) if (canStand(state, unit, cell)) ends.push(cell);
    return ends;
  }

  const strides: Stride[] = [];
  const stepOnto = (cell: number, squaresLeft: number, hasCutDiagonal: boolean) => {
    if (canStand(state, unit, cell) && !ends.includes(cell)) ends.push(cell);
    if (squaresLeft === 0 || !canCross(state, unit, cell)) return;
    const stride = { cell, squaresLeft, hasCutDiagonal };
    if (!strides.some((other) => isNoWorse(other, stride))) strides.push(stride);
  };
  for (const cell of firstSteps) stepOnto(cell, squares - 1, isOnTable(unit) && grid.isDiagonal(unit.cell, cell));
  for (const { cell, squaresLeft, hasCutDiagonal } of strides) {
    for (const next of neighbours[cell]) {
      const diagonal = grid.isDiagonal(cell, next);
      const cost = diagonal && hasCutDiagonal ? 2 : 1;
      if (cost <= squaresLeft) stepOnto(next, squaresLeft - cost, diagonal || hasCutDiagonal);
    }
  }
  return ends;
}

function isNoWorse(one: Stride, other: Stride): boolean {
  if (one.cell !== other.cell) return false;
  // Having used the cheap diagonal costs at most one square later.
  return one.squaresLeft - Number(one.hasCutDiagonal && !other.hasCutDiagonal) >= other.squaresLeft;
}

/** Whether a move that steps onto this cell may go on from it. */
function canCross(state: State, unit: Unit, cell: number): boolean {
  const ground = state.island.terrain[cell];
  if (unit.card.trait === 'jump') return unit.card.afloat === (ground.bears === 'sea');
  if (ground.endsMove || !suits(state, unit, cell)) return false;
  const other = unitAt(state, cell);
  return other === undefined || (other.side === unit.side && !other.hidden);
}

/** The army's edge column, or with the coast the beach beside its ship. */
function entrances(state: State, unit: Unit, { tables: { board } }: Rules): number[] {
  const edge = board.columns(board.shore).map((cell) => board.seenBy(unit.side, cell));
  const ship = shipOf(state, unit.side);
  return ship ? edge.filter((cell) => board.distance(cell, ship.cell) === 1) : edge;
}
