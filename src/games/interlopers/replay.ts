import { type Box, boxAround, distance, type Point } from '../../boards/index.ts';
import type { Look, Piece, Scene, Terrain } from '../../engine/index.ts';
import { blastNeeds, caughtInShockwave, smashNeeds, strikeNeeds } from './attacks.ts';
import { destinationOf } from './courses.ts';
import { BUILDINGS, CENTRE, ENTRY_POINTS, FIELD, FIELD_SIZE, FORESTS, inches, SLUDGE } from './field.ts';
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
  nameOf,
  numberOf,
  type Phase,
  type State,
  statsOf,
  targetOf,
} from './state.ts';
import type { Rules } from './tables.ts';
import { initiativeText } from './turns.ts';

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
  const journeyOf = (mover: Figure) => journeyText(mover.at, destinationOf(state, mover, courseOf(action), rules));

  switch (kindOf(action)) {
    case 'pass':
      return PASSES[state.phase];
    case 'pick':
      return `picks ${nameOf(state, target())} to move, as ${nameOf(state, active)}'s turn opens`;
    case 'steer':
      return `moves ${nameOf(state, figureOf(state, state.picked))} by ${journeyOf(figureOf(state, state.picked))}`;
    case 'move':
      return `moves ${journeyOf(active)}, with ${active.power} power`;
    case 'blast': {
      const range = inches(distance(active.at, target().at));
      return `blasts ${nameOf(state, target())} from ${range}, needing ${blastNeeds(state, active.at, target(), rules)}`;
    }
    case 'shockwave': {
      const caught = caughtInShockwave(state, rules).map((figure) => nameOf(state, figure));
      return `sends a shockwave through ${caught.join(', ')}`;
    }
    case 'strike':
      if (isAtBuilding(action))
        return `strikes the building to its ${bearingOf(active.at, middleOf(BUILDINGS.boxes[buildingOf(action)]))}, needing ${smashNeeds(active, rules)}`;
      return `strikes ${nameOf(state, target())}, needing ${strikeNeeds(active, target(), rules)}`;
    case 'place':
      return `places ${nameOf(state, target())} ${entryText(ENTRY_POINTS[entryOf(action)])}`;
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
      ...(rules.params.centreScore > 0 ? [terrainOf(boxAround(CENTRE, 1), 'The centre', 'objective')] : []),
    ],
    pieces: figuresBesides(state).map((figure) => pieceOf(state, figure, rules)),
    status: [`Round ${state.round}`, `Initiative: ${initiativeText(state)}`, ...standings(state)],
  };
}

function standings({ combatants, interlopers }: State): string[] {
  return combatants.map(({ id, score }) => {
    const held = interlopers.filter(({ holder }) => holder === id).length;
    return `${SIDES[id]}: score ${score}${held > 0 ? `, holds ${held} of the interlopers` : ''}`;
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

const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];

/** North is the top of the board. */
function bearingOf(from: Point, to: Point): string {
  const turns = Math.atan2(to.x - from.x, from.y - to.y) / (2 * Math.PI) + 1;
  return COMPASS[Math.round(turns * COMPASS.length) % COMPASS.length];
}

function journeyText(from: Point, to: Point): string {
  return `${inches(distance(from, to))} ${bearingOf(from, to)}, to ${inches(distance(to, CENTRE))} from the centre`;
}

function entryText({ x, y }: Point): string {
  const [edge, along] =
    Math.abs(x) > Math.abs(y)
      ? [
          { x, y: 0 },
          { x: 0, y },
        ]
      : [
          { x: 0, y },
          { x, y: 0 },
        ];
  const part = along.x === 0 && along.y === 0 ? 'the middle' : `the ${bearingOf(CENTRE, along)} part`;
  return `by ${part} of the ${bearingOf(CENTRE, edge)} edge`;
}

const middleOf = ({ left, top, right, bottom }: Box): Point => ({ x: (left + right) / 2, y: (top + bottom) / 2 });
