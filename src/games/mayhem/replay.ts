import { HEX_DIRECTIONS, turned } from '../../boards/index.ts';
import type { Piece, Scene, Terrain } from '../../engine/index.ts';
import { dieIdOf, kindOf, lineOf, systemOf, turnOf, volleyOf } from './actions.ts';
import { ASTEROID, BOARD, SPAWN_POINTS } from './board.ts';
import { targetOf } from './firing.ts';
import { extraDamage } from './odds.ts';
import { sideName } from './params.ts';
import { shipInTheWay } from './ramming.ts';
import { nextFreePoint } from './rounds.ts';
import {
  type Die,
  FACES,
  includes,
  inPlay,
  PLACES,
  pipsOf,
  REACTOR,
  rotationsOf,
  SHIP_DICE,
  type Ship,
  SYSTEMS,
} from './ship.ts';
import { actingShip, activeShip, type State } from './state.ts';
import type { Rules } from './tables.ts';
import { waitingDie } from './upkeep.ts';

const HEADINGS = ['north', 'north-east', 'south-east', 'south', 'south-west', 'north-west'];
const DEGREES_PER_STEP = 360 / HEX_DIRECTIONS;

export function describe(state: State, action: number, rules: Rules): string {
  const ship = actingShip(state);
  const die = ship.dice[dieIdOf(action)];
  switch (kindOf(action)) {
    case 'allocate':
      return `puts a ${waitingDie(ship)?.value} in ${PLACES[systemOf(action)]}`;
    case 'shift':
      return `shifts from taken spawn point ${state.spawnPoint + 1} to ${nextFreePoint(state) + 1}`;
    case 'reroll':
      return `rerolls taken spawn point ${state.spawnPoint + 1}`;
    case 'recharge':
      return `recharges ${nameOf(die)}`;
    case 'recalibrate':
      return `recalibrates ${nameOf(die)} to ${PLACES[systemOf(action)]}`;
    case 'fly':
      return `flies ${die.value} ${HEADINGS[ship.heading]}`;
    case 'rotate':
      return `rotates to face ${HEADINGS[turned(ship.heading, turnOf(action))]}`;
    case 'fire':
      return `fires ${describeShot(state, action, rules)}`;
    case 'overwatch':
      return `on overwatch, fires ${describeShot(state, action, rules)}`;
    case 'ram':
      return `rams ${describeObject(state)} at speed ${state.move.speed}`;
    case 'dodge':
      return `dodges ${describeObject(state)}`;
    case 'evade':
      return `evades the ram by ${sideName(state.active)}`;
    case 'pass':
      return describePass(state);
  }
}

function describeShot(state: State, action: number, rules: Rules): string {
  const ship = actingShip(state);
  const target =
    state.step === 'overwatch' ? activeShip(state) : (targetOf(state, ship, lineOf(action), rules) as Ship);
  const extra = extraDamage(target, rules);
  const volley = valuesOf(ship.dice.filter((die) => includes(volleyOf(action), die)));
  return `${volley} at ${labelOf(target)} from range ${BOARD.distance(ship.cell, target.cell)}${extra > 0 ? `; with no Shields, it takes ${extra} more from each hit` : ''}`;
}

function describeObject(state: State): string {
  const ship = shipInTheWay(state);
  return ship ? labelOf(ship) : 'an asteroid';
}

function describePass(state: State): string {
  const ship = actingShip(state);
  if (state.step === 'recharge') return state.handled === 0 ? 'recharges nothing' : 'recharges no more';
  if (state.step === 'recalibrate') return `keeps ${loadoutOf(ship)}`;
  if (state.step === 'evasion') return 'does not evade';
  if (state.step === 'overwatch') return 'holds fire';
  return `ends its turn with ${loadoutOf(ship)}`;
}

export function scene(state: State, { tables }: Rules): Scene {
  const terrain = SPAWN_POINTS.map(
    (cell, point): Terrain => ({ name: 'Spawn point', look: 'objective', ...pointOf(cell), mark: String(point + 1) }),
  );
  state.hexes.forEach((contents, cell) => {
    if (contents === ASTEROID) terrain.push({ name: 'Asteroid', look: 'rock', ...pointOf(cell) });
  });
  const scores = tables.groups.map(
    (sides, group) => `${sides.map(sideName).join(' + ')}: ${state.counters[group]} of ${tables.countersToWin} kills`,
  );
  return {
    board: { grid: 'hex', width: BOARD.width, height: BOARD.height, ground: 'space' },
    terrain,
    pieces: state.ships.filter(inPlay).map((ship) => pieceOf(ship, state)),
    status: [`Round ${state.round}`, ...scores],
  };
}

function pieceOf(ship: Ship, state: State): Piece {
  return {
    id: ship.side,
    name: sideName(ship.side),
    side: ship.side,
    ...pointOf(ship.cell),
    mark: String(ship.side + 1),
    shape: 'triangle',
    facing: ship.heading * DEGREES_PER_STEP,
    health: pipsOf(ship),
    maxHealth: SHIP_DICE * FACES,
    active: ship.side === state.actor,
    note: `${loadoutOf(ship)}; rotations left: ${rotationsOf(ship)}`,
  };
}

function loadoutOf(ship: Ship): string {
  const diceIn = (system: number) => valuesOf(ship.dice.filter((die) => die.place === system)) || 'none';
  return SYSTEMS.map((system) => `${PLACES[system]} ${diceIn(system)}`).join(', ');
}

function valuesOf(dice: readonly Die[]): string {
  const values = dice.map((die) => die.value);
  return values.sort((a, b) => b - a).join('+');
}

const nameOf = (die: Die) => (die.place === REACTOR ? 'a reactor die' : `${PLACES[die.place]} ${die.value}`);
const labelOf = (ship: Ship) => `${sideName(ship.side)} (${pipsOf(ship)} ${pipsOf(ship) === 1 ? 'pip' : 'pips'})`;
const pointOf = (cell: number) => ({ x: BOARD.x(cell), y: BOARD.y(cell) });
