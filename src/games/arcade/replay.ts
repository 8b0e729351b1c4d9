import type { Look, Piece, Scene, Terrain } from '../../engine/index.ts';
import { repairAt, shotRange } from './attacks.ts';
import { SIDES } from './params.ts';
import {
  activeUnit,
  cardOf,
  costOf,
  destinationOf,
  isAlive,
  kindOf,
  NOBODY,
  type State,
  targetOf,
  type Unit,
} from './state.ts';
import type { Rules } from './tables.ts';
import { roundOf } from './turns.ts';
import { type Tile, ZONE } from './zone.ts';

const TERRAIN: Record<Tile | 'ruined', { name: string; look: Look } | undefined> = {
  floor: undefined,
  wall: { name: 'Wall', look: 'wall' },
  pool: { name: 'Energy Pool', look: 'objective' },
  gap: { name: 'Gap', look: 'void' },
  ruined: { name: 'Destroyed Floor', look: 'rubble' },
};

export function describe(state: State, action: number, rules: Rules): string {
  const unit = activeUnit(state);
  const name = nameOf(unit, rules);
  const kind = kindOf(action);
  if (kind === 'end') return `${name} ends its activation`;
  if (kind === 'repair') return `${name} repairs ${repairAt(unit, unit.cell, rules)} endurance`;
  if (kind === 'move') {
    return `${name} moves from ${placeOf(unit.cell)} to ${placeOf(destinationOf(action))} for ${costOf(action)} MP`;
  }

  const target = state.units[targetOf(action)];
  const enemy = `${SIDES[target.side]} ${nameOf(target, rules)} (endurance ${target.endurance})`;
  if (kind === 'slice') return `${name} slices ${enemy}`;
  if (kind === 'collide') return `${name} collides with ${enemy}`;
  const lock = unit.lock === target.id ? ', locked on' : '';
  return `${name} fires at ${enemy} from range ${shotRange(unit.cell, target, rules)}${lock}`;
}

export function scene(state: State, rules: Rules): Scene {
  const terrain = rules.tables.geometry.tiles.flatMap((tile, cell): Terrain[] => {
    const shown = TERRAIN[state.ruined[cell] ? 'ruined' : tile];
    return shown ? [{ ...shown, x: ZONE.x(cell), y: ZONE.y(cell) }] : [];
  });
  // Air units come last and are smaller, so that a ground unit shows beneath one.
  const living = state.units.filter(isAlive).sort((a, b) => Number(a.air) - Number(b.air));
  return {
    board: { grid: 'square', width: ZONE.width, height: ZONE.height },
    terrain,
    pieces: living.map((unit) => pieceOf(unit, state, rules)),
    status: [`Round ${roundOf(state, rules)}`, `${state.floorCardsLeft} floor cards left`],
  };
}

function pieceOf(unit: Unit, state: State, rules: Rules): Piece {
  const card = cardOf(unit, rules);
  const locked = unit.lock !== NOBODY && isAlive(state.units[unit.lock]);
  return {
    id: unit.id,
    name: nameOf(unit, rules),
    side: unit.side,
    x: ZONE.x(unit.cell),
    y: ZONE.y(unit.cell),
    mark: String(card.position + 1),
    shape: unit.air ? 'triangle' : 'square',
    size: unit.air ? 0.65 : 0.85,
    health: unit.endurance,
    maxHealth: card.endurance,
    active: unit.id === state.active,
    ...(locked && { note: `Locked on ${nameOf(state.units[unit.lock], rules)}` }),
  };
}

/** Its row, and its place among its side's cards. */
function nameOf(unit: Unit, rules: Rules): string {
  const { name, position } = cardOf(unit, rules);
  return `${name} ${position + 1}`;
}

const placeOf = (cell: number) => `(${ZONE.x(cell)},${ZONE.y(cell)})`;
