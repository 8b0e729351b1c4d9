import type { Piece, Scene, Terrain } from '../../engine/index.ts';
import { cellOf, kindOf, subjectOf } from './actions.ts';
import { lineInHand, shooterOf } from './aiming.ts';
import { TERRAIN } from './board.ts';
import { ARMIES, playersOf, SIDES } from './params.ts';
import {
  activeUnit,
  inWords,
  isOnTable,
  NEUTRAL,
  NOBODY,
  nameOf,
  portalOf,
  type State,
  targetName,
  type Unit,
} from './state.ts';
import type { Rules } from './tables.ts';
import { depositsHeld, pointsOf, scoreOf } from './victory.ts';

export function describe(state: State, action: number, rules: Rules): string {
  const subject = () => nameOf(state.units[subjectOf(action)]);
  const mover = () => nameOf(activeUnit(state));
  switch (kindOf(action)) {
    case 'lead':
      return `wins the initiative, and ${subjectOf(action) === state.actor ? 'goes' : `has the ${SIDES[subjectOf(action)]} go`} first`;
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
    case 'aim': {
      const target = state.units[subjectOf(action)];
      return `${nameOf(shooterOf(state))} aims ${weaponInHand(state)} at ${targetName(target)}, which has ${target.health} health left`;
    }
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
      return `${isOnTable(unit) ? 'moves to' : 'enters at'} ${placeOf(state, cellOf(action), rules)}`;
    case 'creep':
      return `creeps to ${placeOf(state, cellOf(action), rules)}`;
    case 'spring':
      return `springs from ${placeOf(state, unit.cell, rules)}`;
    case 'probe':
      return `scouts ${nameOf(state.units[subjectOf(action)])}`;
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
  return `${copies[shooterOf(state).models]} × ${inWords(weapon)}`;
}

function placeOf({ island }: State, cell: number, { tables: { board } }: Rules): string {
  const ground = island.deposits.some((deposit) => deposit.cell === cell) ? 'deposit' : island.terrain[cell].name;
  return `(${board.grid.x(cell)},${board.grid.y(cell)}), ${ground.toLowerCase()}`;
}

const ARMY_NAMES = ['Allied', 'Axis'];

export function ending(state: State, rules: Rules): string {
  const lost = ARMIES.filter((army) => state.survivors[army] === 0);
  if (lost.length === ARMIES.length)
    return 'Both armies were wiped out together, so the island belongs to the hazards.';
  const cause =
    lost.length > 0
      ? `The ${ARMY_NAMES[lost[0]]} army was wiped out in round ${state.round}.`
      : `The last round was round ${state.round}.`;
  return [cause, ...ARMIES.map((army) => scoreText(state, army, rules))].join(' ');
}

function scoreText(state: State, army: number, rules: Rules): string {
  const { artifact, crystals, shutdown, kills } = pointsOf(state, army, rules);
  const deposits = depositsHeld(state, army, rules);
  const sources = [
    artifact > 0 && `${state.portal.destroyedBy === army ? 'destroying' : 'holding'} the portal`,
    crystals > 0 && `${deposits} ${deposits === 1 ? 'deposit' : 'deposits'}`,
    shutdown > 0 && 'the shutdown',
    kills > 0 && 'kills',
  ].filter(Boolean);
  const score = `${Math.round(scoreOf(state, army, rules))} for ${sources.join(' and ')}`;
  return `The ${ARMY_NAMES[army]} army scored ${sources.length > 0 ? score : 'nothing'}.`;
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
    pieces: state.units.filter(isOnTable).map((unit) => ({ ...pieceOf(unit, state, rules), ...at(unit.cell) })),
    status: [`Round ${state.round} of ${rules.params.rounds}`, `Points: ${scores.join(', ')}`, portalStatus(state)],
  };
}

function pieceOf(unit: Unit, state: State, { params, tables }: Rules): Omit<Piece, 'x' | 'y'> {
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
  const notes = card.models > 1 ? [`${models} of ${card.models} models`] : [];
  if (tables.teams[side].length > 1) notes.push(`commanded by ${playersOf(params)[unit.owner].name}`);
  return {
    ...faceUp,
    mark: String(unit.number),
    shape: card.infantry ? 'circle' : 'square',
    ...(notes.length > 0 && { note: notes.join(', ') }),
  };
}

function portalStatus(state: State): string {
  const { running, destroyedBy } = state.portal;
  if (destroyedBy !== NOBODY) return `Portal destroyed by ${SIDES[destroyedBy]}`;
  if (portalOf(state).hidden) return 'Portal not yet found';
  return running ? 'Portal running' : 'Portal shut down';
}
