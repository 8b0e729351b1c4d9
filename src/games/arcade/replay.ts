import type { Look, Piece, Scene, Terrain } from '../../engine/index.ts';
import { fullName, repairAt, shotRange } from './attacks.ts';
import {
  activeUnit,
  cardOf,
  costOf,
  destinationOf,
  gridOf,
  isAlive,
  kindOf,
  NOBODY,
  type State,
  targetOf,
  type Unit,
} from './state.ts';
import type { Rules } from './tables.ts';
import { roundOf } from './turns.ts';
import type { Tile } from './zone.ts';

const TERRAIN: Record<Tile | 'ruined', { name: string; look: Look } | undefined> = {
  floor: undefined,
  wall: { name: 'Wall', look: 'wall' },
  pool: { name: 'Energy Pool', look: 'objective' },
  gap: { name: 'Gap', look: 'void' },
  ruined: { name: 'Destroyed Floor', look: 'rubble' },
};

export function describe(state: State, action: number, rules: Rules): string {
  const unit = activeUnit(state);
  const { label } = cardOf(unit, rules);
  const kind = kindOf(action);
  if (kind === 'end') return `${label} ends its turn`;
  if (kind === 'repair') return `${label} repairs ${repairAt(unit, unit.cell, rules)} endurance at an Energy Pool`;
  if (kind === 'move') {
    const way = wayBetween(unit.cell, destinationOf(action), rules);
    return `${label} ${unit.air ? 'flies' : 'drives'} ${way}, for ${costOf(action)} of its ${state.movePoints} movement points`;
  }

  const target = state.units[targetOf(action)];
  const enemy = fullName(target, rules);
  if (kind === 'slice') return `${label} slices ${enemy}, for ${rules.params.sliceCost} movement points`;
  if (kind === 'collide') return `${label} collides with ${enemy}`;
  const reading = unit.lock === target.id ? ', locked on, so that its lowest die is ignored' : '';
  return `${label} fires at ${enemy} from range ${shotRange(unit.cell, target, rules)}${reading}`;
}

function wayBetween(from: number, to: number, rules: Rules): string {
  const grid = gridOf(rules);
  const leg = (cells: number, back: string, on: string) =>
    cells === 0 ? [] : [`${Math.abs(cells)} ${cells < 0 ? back : on}`];
  return [...leg(grid.y(to) - grid.y(from), 'up', 'down'), ...leg(grid.x(to) - grid.x(from), 'left', 'right')].join(
    ' and ',
  );
}

export function scene(state: State, rules: Rules): Scene {
  const grid = gridOf(rules);
  const terrain = rules.tables.geometry.tiles.flatMap((tile, cell): Terrain[] => {
    const shown = TERRAIN[state.ruined[cell] ? 'ruined' : tile];
    return shown ? [{ ...shown, x: grid.x(cell), y: grid.y(cell) }] : [];
  });
  // Air units come last and are smaller, so that a ground unit shows beneath one.
  const living = state.units.filter(isAlive).sort((a, b) => Number(a.air) - Number(b.air));
  return {
    board: { grid: 'square', width: grid.width, height: grid.height },
    terrain,
    pieces: living.map((unit) => pieceOf(unit, state, rules)),
    status: [`Round ${roundOf(state)}`, `${state.floorCardsLeft} Destroyed Floor cards left`],
  };
}

function pieceOf(unit: Unit, state: State, rules: Rules): Piece {
  const card = cardOf(unit, rules);
  const locked = unit.lock !== NOBODY && isAlive(state.units[unit.lock]);
  return {
    id: unit.id,
    name: card.label,
    side: unit.side,
    x: gridOf(rules).x(unit.cell),
    y: gridOf(rules).y(unit.cell),
    mark: String(card.position + 1),
    shape: unit.air ? 'triangle' : 'square',
    size: unit.air ? 0.65 : 0.85,
    health: unit.endurance,
    maxHealth: card.endurance,
    active: unit.id === state.active,
    ...(locked && { note: `Locked on ${fullName(state.units[unit.lock], rules)}` }),
  };
}
