import { type Box, distance, type Point } from '../../boards/index.ts';
import type { Look, Piece, Scene, Terrain } from '../../engine/index.ts';
import { blastNeeds, caughtInShockwave, smashNeeds, strikeNeeds } from './attacks.ts';
import { destinationOf } from './courses.ts';
import { BUILDINGS, ENTRY_POINTS, FIELD, FIELD_SIZE, FORESTS, SLUDGE } from './field.ts';
import { SIDES } from './params.ts';
import {
  activeCombatant,
  buildingOf,
  courseOf,
  entryOf,
  type Figure,
  figureOf,
  figuresBesides,
  isAtBuilding,
  kindOf,
  type Phase,
  type State,
  statsOf,
  targetOf,
} from './state.ts';
import type { Rules } from './tables.ts';

const PASSES: Record<Phase, string> = {
  pick: 'steers no interloper',
  steer: 'leaves it where it is',
  move: 'stays put',
  ranged: 'makes no more ranged attacks',
  close: 'makes no more strikes',
  place: 'holds its figures back',
  over: 'passes',
};

export function describe(state: State, action: number, rules: Rules): string {
  const active = activeCombatant(state);
  const target = () => figureOf(state, targetOf(action));
  const journeyOf = (mover: Figure) =>
    `from ${placeOf(mover.at)} to ${placeOf(destinationOf(state, mover, courseOf(action), rules))}`;

  switch (kindOf(action)) {
    case 'pass':
      return PASSES[state.phase];
    case 'pick':
      return `picks ${nameOf(state, target())} as ${nameOf(state, active)}'s turn opens`;
    case 'steer':
      return `steers it ${journeyOf(figureOf(state, state.picked))}`;
    case 'move':
      return `moves ${journeyOf(active)}, with ${active.power} power`;
    case 'blast': {
      const range = inches(distance(active.at, target().at));
      return `blasts ${victimOf(state, target())} from ${range}", needing ${blastNeeds(state, active.at, target(), rules)}`;
    }
    case 'shockwave': {
      const caught = caughtInShockwave(state, rules).map((figure) => victimOf(state, figure));
      return `sends a shockwave through ${caught.join(', ')}`;
    }
    case 'strike':
      if (isAtBuilding(action))
        return `strikes ${buildingName(buildingOf(action))}, needing ${smashNeeds(active, rules)}`;
      return `strikes ${victimOf(state, target())}, needing ${strikeNeeds(active, target(), rules)}`;
    case 'place':
      return `places ${nameOf(state, target())} at ${placeOf(ENTRY_POINTS[entryOf(action)])}`;
  }
}

export function scene(state: State, rules: Rules): Scene {
  const buildings = BUILDINGS.boxes.map((box, building) => {
    const standing = state.sections[building];
    return standing > 0
      ? { ...terrainOf(box, 'Building', 'wall'), mark: String(standing) }
      : terrainOf(box, 'Rubble', 'rubble');
  });
  return {
    board: { grid: 'measured', width: FIELD_SIZE, height: FIELD_SIZE },
    terrain: [
      ...FORESTS.boxes.map((box) => terrainOf(box, 'Forest', 'forest')),
      ...SLUDGE.boxes.map((box) => terrainOf(box, 'Sludge', 'hazard')),
      ...buildings,
    ],
    pieces: figuresBesides(state).map((figure) => pieceOf(state, figure, rules)),
    status: [
      `Round ${state.round}`,
      `Initiative: ${state.initiative.map((side) => SIDES[side]).join(', ')}`,
      ...standings(state),
    ],
  };
}

function standings({ combatants, interlopers }: State): string[] {
  return combatants.map(({ id, score }) => {
    const held = interlopers.filter(({ holder }) => holder === id).length;
    return `${SIDES[id]}: score ${score}${held > 0 ? `, holds ${held}` : ''}`;
  });
}

function terrainOf({ left, top, right, bottom }: Box, name: string, look: Look): Terrain {
  return { name, look, x: left - FIELD.left, y: top - FIELD.top, width: right - left, height: bottom - top };
}

function pieceOf(state: State, figure: Figure, rules: Rules): Piece {
  const { id, at } = figure;
  const piece = { id, name: nameOf(state, figure), x: at.x - FIELD.left, y: at.y - FIELD.top };
  if (figure.type !== 'combatant') {
    const shape = figure.type === 'aerial' ? 'triangle' : 'square';
    const active = state.phase === 'steer' && id === state.picked;
    return { ...piece, mark: String(numberOf(state, figure)), shape, size: 1.6, active };
  }
  return {
    ...piece,
    side: id,
    shape: 'circle',
    size: 2,
    health: figure.wounds,
    maxHealth: statsOf(figure, rules).wounds,
    active: figure === activeCombatant(state),
    note: `Power ${figure.power}`,
  };
}

function nameOf(state: State, figure: Figure): string {
  return figure.type === 'combatant' ? SIDES[figure.id] : `${figure.type} interloper ${numberOf(state, figure)}`;
}

function victimOf(state: State, figure: Figure): string {
  return figure.type === 'combatant' ? `${nameOf(state, figure)} (wounds ${figure.wounds})` : nameOf(state, figure);
}

function buildingName(building: number): string {
  const { left, top, right, bottom } = BUILDINGS.boxes[building];
  return `the building at ${placeOf({ x: (left + right) / 2, y: (top + bottom) / 2 })}`;
}

const numberOf = (state: State, interloper: Figure) => interloper.id - state.combatants.length + 1;
const inches = (length: number) => Math.round(length * 10) / 10;
const placeOf = ({ x, y }: Point) => `(${inches(x)},${inches(y)})`;
