import type { Piece, Scene, Terrain } from '../../engine/index.ts';
import { cellOf, kindOf, subjectOf } from './actions.ts';
import { lineInHand, shooterOf } from './aiming.ts';
import { TERRAIN } from './board.ts';
import { ARMIES, SIDES } from './params.ts';
import { activeUnit, isOnTable, NEUTRAL, NOBODY, portalOf, type State, type Unit } from './state.ts';
import type { Rules } from './tables.ts';
import { scoreOf } from './victory.ts';

/** A replay is read after the game, so it names what lies under a chit. */
export function nameOf({ card, side, number, hidden }: Unit): string {
  if (side === NEUTRAL) return card.role === 'portal' ? 'the portal' : 'the false site';
  return hidden ? `chit ${number} (${card.name})` : `${card.name} ${number}`;
}

export function describe(state: State, action: number, rules: Rules): string {
  const subject = () => nameOf(state.units[subjectOf(action)]);
  const mover = () => nameOf(activeUnit(state));
  switch (kindOf(action)) {
    case 'lead':
      return `wins the initiative in round ${state.round}, and has ${SIDES[subjectOf(action)]} start`;
    case 'activate':
      return `activates ${subject()}`;
    case 'summon':
      return 'rolls to bring a hazard through the portal';
    case 'arrive':
      return `${subject()} comes through the portal to ${placeOf(state, cellOf(action), rules)}`;
    case 'react':
      return `${subject()} tries to react to ${mover()}`;
    case 'decline':
      return state.phase === 'reaction' ? `does not react to ${mover()}` : 'brings nothing through the portal';
    case 'aim':
      return `${nameOf(shooterOf(state))} aims ${weaponInHand(state)} at ${targetName(state.units[subjectOf(action)])}`;
    case 'hold':
      return `${nameOf(shooterOf(state))} holds back ${weaponInHand(state)}`;
    case 'focus':
      return `${nameOf(shooterOf(state))} turns ${weaponInHand(state)} on one beast`;
    case 'spread':
      return `${nameOf(shooterOf(state))} spreads ${weaponInHand(state)} over the pack`;
    default:
      return `${mover()} ${deedOf(state, action, rules)}`;
  }
}

function deedOf(state: State, action: number, rules: Rules): string {
  const unit = activeUnit(state);
  switch (kindOf(action)) {
    case 'move':
      return `${isOnTable(unit) ? 'moves' : 'enters'} to ${placeOf(state, cellOf(action), rules)}`;
    case 'creep':
      return `creeps to ${placeOf(state, cellOf(action), rules)}`;
    case 'spring':
      return `springs from ${placeOf(state, unit.cell, rules)}`;
    case 'probe':
      return `probes ${nameOf(state.units[subjectOf(action)])}`;
    case 'attack':
      return 'attacks';
    case 'sustain':
      return 'makes a sustained attack';
    case 'shutdown':
      return 'tries to shut the portal down';
    case 'stack':
      return `stacks crate ${state.portal.pile + 1} of ${rules.params.portal.crates}`;
    case 'ignite':
      return 'tries to set off the crates';
    default:
      return unit.hidden ? 'waits' : 'ends its activation';
  }
}

function weaponInHand(state: State): string {
  const { weapon, copies } = lineInHand(state);
  return `${copies[shooterOf(state).models]} × ${weapon}`;
}

const targetName = (target: Unit) => `${nameOf(target)} (health ${target.health})`;

function placeOf({ island }: State, cell: number, { tables: { board } }: Rules): string {
  const ground = island.deposits.some((deposit) => deposit.cell === cell) ? 'deposit' : island.terrain[cell].name;
  return `(${board.grid.x(cell)},${board.grid.y(cell)}), ${ground.toLowerCase()}`;
}

export function scene(state: State, rules: Rules): Scene {
  const { grid } = rules.tables.board;
  const at = (cell: number) => ({ x: grid.x(cell), y: grid.y(cell) });
  const { terrain, deposits } = state.island;
  const features = terrain.flatMap(({ name, look }, cell): Terrain[] =>
    name === TERRAIN.clear.name ? [] : [{ name, look, ...at(cell) }],
  );
  const crystals = deposits.map(({ cell }): Terrain => ({ name: 'Deposit', look: 'objective', ...at(cell) }));
  const scores = ARMIES.map((army) => `${SIDES[army]} ${Math.round(scoreOf(state, army, rules))}`);
  return {
    board: { grid: 'square', width: grid.width, height: grid.height },
    terrain: [...features, ...crystals],
    pieces: state.units.filter(isOnTable).map((unit) => ({ ...pieceOf(unit, state), ...at(unit.cell) })),
    status: [`Round ${state.round} of ${rules.params.rounds}`, `Points: ${scores.join(', ')}`, portalStatus(state)],
  };
}

function pieceOf(unit: Unit, state: State): Omit<Piece, 'x' | 'y'> {
  const { id, side, card, hidden, models, health } = unit;
  const piece = {
    id,
    name: nameOf(unit),
    active: id === state.activation.unit && side === state.turn && state.phase !== 'turn',
    ...(side !== NEUTRAL && { side }),
  };
  if (hidden) return { ...piece, mark: '?', shape: side === NEUTRAL ? 'diamond' : 'circle', hidden };
  const faceUp = { ...piece, health, maxHealth: card.models * card.health };
  if (side === NEUTRAL) return { ...faceUp, mark: 'P', shape: 'diamond', note: `Crates stacked: ${state.portal.pile}` };
  return {
    ...faceUp,
    mark: String(unit.number),
    shape: card.infantry ? 'circle' : 'square',
    ...(card.models > 1 && { note: `${models} of ${card.models} models` }),
  };
}

function portalStatus(state: State): string {
  const { running, destroyedBy } = state.portal;
  if (destroyedBy !== NOBODY) return `Portal destroyed by ${SIDES[destroyedBy]}`;
  if (portalOf(state).hidden) return 'Portal not yet found';
  return running ? 'Portal running' : 'Portal shut down';
}
