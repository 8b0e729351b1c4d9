import type { Piece, Scene, Terrain } from '../../engine/index.ts';
import { nameOf } from './describe.ts';
import { ARMIES, SIDES } from './params.ts';
import { isOnTable, NEUTRAL, NOBODY, portalOf, type State, type Unit } from './state.ts';
import type { Rules } from './tables.ts';
import { TERRAIN } from './terrain.ts';
import { scoreOf } from './victory.ts';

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
