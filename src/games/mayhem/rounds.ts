import { HEX_DIRECTIONS } from '../../boards/index.ts';
import { EMPTY, SPAWN_POINTS, scatterAsteroids } from './board.ts';
import { sideName } from './params.ts';
import { inPlay, newShip, pipsIn, SPEED } from './ship.ts';
import { activeShip, ask, NOBODY, putShip, type State } from './state.ts';
import { groupOf, type Play } from './tables.ts';
import { beginTurn, rollNewShip, waitingDie } from './upkeep.ts';

export function setup(play: Play): State {
  const { params, tables, dice } = play;
  const ships = Array.from({ length: params.players }, (_, side) => newShip(side, groupOf(side, params)));
  const state: State = {
    ships,
    hexes: scatterAsteroids(params.asteroids, dice.stream('asteroids')),
    counters: tables.groups.map(() => 0),
    winner: NOBODY,
    round: 0,
    order: ships.map((ship) => ship.side),
    step: 'allocate',
    active: 0,
    actor: 0,
    spawnPoint: 0,
    handled: 0,
    move: { speed: 0, cell: 0, hexesLeft: 0 },
  };
  beginRound(state, play);
  return state;
}

function beginRound(state: State, play: Play): void {
  const { ships, order } = state;
  state.round++;
  const shipless = ships.filter((ship) => !inPlay(ship));
  const first = shipless.length > 1 ? play.dice.stream('who shares out dice first').roll(ships.length) - 1 : 0;
  for (let place = 0; place < order.length; place++) order[place] = (first + place) % order.length;
  for (const ship of shipless) rollNewShip(ship, play);
  continueAllocating(state, play);
}

export function continueAllocating(state: State, play: Play): void {
  const side = state.order.find((side) => waitingDie(state.ships[side]));
  if (side === undefined) {
    setTurnOrder(state, play);
    return continueSpawning(state, play);
  }
  state.active = side;
  ask(state, 'allocate', side);
}

/** The sort is stable, so the shuffle breaks ties. It starts from seat order, so that variants break them alike. */
function setTurnOrder({ ships, order, round }: State, play: Play): void {
  const speeds = ships.map((ship) => pipsIn(ship, SPEED));
  for (let side = 0; side < order.length; side++) order[side] = side;
  play.dice.stream('ties in Speed').shuffle(order);
  order.sort((a, b) => speeds[b] - speeds[a]);
  play.narrate?.(
    `Round ${round} is played in order of Speed: ${order.map((side) => `${sideName(side)} (${speeds[side]})`).join(', ')}`,
  );
}

export function continueSpawning(state: State, play: Play): void {
  for (const side of state.order) {
    const ship = state.ships[side];
    if (inPlay(ship)) continue;
    state.active = side;
    rollSpawnPoint(state, play);
    if (!inPlay(ship)) return;
  }
  beginTurn(state, state.order[0], play);
}

/** A ship destroyed before its turn loses that turn. */
export function endTurn(state: State, play: Play): void {
  const { ships, order } = state;
  for (let place = order.indexOf(state.active) + 1; place < order.length; place++) {
    if (inPlay(ships[order[place]])) return beginTurn(state, order[place], play);
  }
  if (state.round < play.params.maxRounds) beginRound(state, play);
  else state.step = 'over';
}

const isTaken = (state: State, point: number): boolean => state.hexes[SPAWN_POINTS[point]] !== EMPTY;

/** Spawns the active ship, unless it rolls a taken point and its player has a choice to make. */
function rollSpawnPoint(state: State, play: Play): void {
  play.narrate?.(`${sideName(state.active)} rolls for a spawn point`);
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

export function spawnAt(state: State, point: number, play: Play): void {
  const ship = activeShip(state);
  play.narrate?.(`${sideName(ship.side)} arrives on spawn point ${point + 1}`, { piece: ship.side });
  putShip(state, ship, SPAWN_POINTS[point]);
  ship.heading = play.dice.stream('heading', ship.side).roll(HEX_DIRECTIONS) - 1;
}
