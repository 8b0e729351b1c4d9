import { HEX_DIRECTIONS } from '../../boards/index.ts';
import { EMPTY, SPAWN_POINTS } from './board.ts';
import { activeShip, ask, putShip, type State } from './state.ts';
import type { Play } from './tables.ts';

const isTaken = (state: State, point: number): boolean => state.hexes[SPAWN_POINTS[point]] !== EMPTY;

/** Spawns the active ship, unless it rolls a taken point and its player has a choice to make. */
export function rollSpawnPoint(state: State, play: Play): void {
  const cup = play.dice.stream('spawn point', state.active);
  do {
    state.spawnPoint = cup.roll(SPAWN_POINTS.length) - 1;
    if (!isTaken(state, state.spawnPoint)) return spawnAt(state, state.spawnPoint, play);
  } while (!play.params.advanced.spawnShift);
  ask(state, 'spawn', state.active);
}

/** There are as many points as there can be players, so one is always free. */
export function nextFreePoint(state: State): number {
  let point = state.spawnPoint;
  while (isTaken(state, point)) point = (point + 1) % SPAWN_POINTS.length;
  return point;
}

export function spawnAt(state: State, point: number, { dice }: Play): void {
  const ship = activeShip(state);
  putShip(state, ship, SPAWN_POINTS[point]);
  ship.heading = dice.stream('heading', ship.side).roll(HEX_DIRECTIONS) - 1;
}
