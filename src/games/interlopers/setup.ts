import { distance, type Point, TOLERANCE } from '../../boards/index.ts';
import { BUILDINGS, FIELD, isFree, quarterTurns } from './field.ts';
import { interloperCount } from './params.ts';
import { type Combatant, type Interloper, NOBODY, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { beginRound } from './turns.ts';

/** The field's whole-inch points, grouped by their distance from the centre, nearest first. */
const RINGS = ringsOfPoints();

export function setup(play: Play): State {
  const { params, tables, dice } = play;
  // The first two starts face each other.
  const starts = dice.stream('starting edges').shuffle(quarterTurns(0, -params.startDistance).slice(0, params.players));
  // `map` gives another kind of array once it is optimised, and all code that reads the state would be compiled again.
  const combatants = Array.from(
    tables.stats,
    ({ wounds }, id): Combatant => ({
      type: 'combatant',
      id,
      at: copyOf(starts[id]),
      fielded: true,
      wounds,
      power: 0,
      score: 0,
    }),
  );
  const state: State = {
    combatants,
    interlopers: [],
    sections: Array.from(BUILDINGS.boxes, () => params.buildingSections),
    round: 0,
    initiative: Array.from(combatants, ({ id }) => id),
    turn: 0,
    phase: 'move',
    picked: NOBODY,
    strikesLeft: 0,
    shockUsed: false,
  };
  placeInterlopers(state, play);
  beginRound(state, play);
  return state;
}

function placeInterlopers(state: State, play: Play): void {
  const { combatants, interlopers } = state;
  const count = interloperCount(play.params);
  const isSpaced = (point: Point) =>
    interlopers.every(({ at }) => distance(at, point) >= play.params.interlopers.spacing);
  for (let ring = 0; interlopers.length < count; ) {
    const open = RINGS[ring].filter((point) => isSpaced(point) && isFree(state, point, combatants));
    if (open.length === 0) {
      ring++;
      continue;
    }
    const point = play.dice.stream('placing interlopers').pick(farthestFrom(combatants, open));
    const type = typeOf(interlopers.length, play);
    const id = combatants.length + interlopers.length;
    interlopers.push({ type, id, at: copyOf(point), fielded: true, moved: false, holder: NOBODY });
  }
}

/** A spread would give the copy another hidden class, and slow every measurement. */
const copyOf = ({ x, y }: Point): Point => ({ x, y });

function farthestFrom(combatants: readonly Combatant[], points: readonly Point[]): Point[] {
  const gaps = points.map((point) => Math.min(...combatants.map(({ at }) => distance(at, point))));
  const widest = Math.max(...gaps);
  return points.filter((_, index) => gaps[index] > widest - TOLERANCE);
}

function typeOf(index: number, { params }: Rules): Interloper['type'] {
  if (params.interlopers.type !== 'mixed') return params.interlopers.type;
  return index % 2 === 0 ? 'ground' : 'aerial';
}

function ringsOfPoints(): Point[][] {
  const bySquaredRadius: Point[][] = [];
  for (let x = FIELD.left + 1; x < FIELD.right; x++) {
    for (let y = FIELD.top + 1; y < FIELD.bottom; y++) {
      bySquaredRadius[x * x + y * y] ??= [];
      bySquaredRadius[x * x + y * y].push({ x, y });
    }
  }
  return Object.values(bySquaredRadius);
}
