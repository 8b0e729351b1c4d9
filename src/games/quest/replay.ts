import type { Piece, Scene, Terrain } from '../../engine/index.ts';
import { kindOf, seatOf, squareOf } from './actions.ts';
import { nameOf } from './attacks.ts';
import { CORRIDOR, columnOf, columnsRevealed, OBJECTIVE, placeOf, ROWS, rowOf, sectionOf, shapeOf } from './dungeon.ts';
import { attackOf, type Weapon } from './odds.ts';
import {
  activeWarrior,
  type Enemy,
  enemyAt,
  isOnBoard,
  isStanding,
  NONE,
  pieceOf,
  type State,
  type Warrior,
} from './state.ts';
import type { Rules } from './tables.ts';
import { endingOf, hasObjectiveAppeared } from './turn.ts';

export function describe(state: State, action: number, rules: Rules): string {
  const { names, party } = rules.tables;
  const kind = kindOf(action);
  const square = squareOf(action);
  if (kind === 'place') {
    const enemy = state.enemies[state.placing];
    return `places ${nameOf(enemy, rules)} at ${placeOf(square)}, to attack ${names[seatOf(action)]}`;
  }

  const warrior = activeWarrior(state);
  const foe = (weapon: Weapon) => {
    const enemy = enemyAt(state, square);
    const { hitOn } = attackOf(party[warrior.seat], weapon, rules.tables.enemies[enemy.type]);
    return `${nameOf(enemy, rules)}, needing ${hitOn} or more`;
  };
  switch (kind) {
    case 'escape':
      return `tries to escape, needing ${party[warrior.seat].escape} or more`;
    case 'move':
      return `moves from ${placeOf(warrior.square)} to ${placeOf(square)}${entryOf(state, square)}`;
    case 'stay':
      return `stays at ${placeOf(warrior.square)}${state.pinned ? ', pinned' : ''}`;
    case 'fight':
      return `${state.deathblow === NONE ? 'strikes at' : 'follows a death-blow through to'} ${foe('melee')}`;
    case 'shoot':
      return `shoots at ${foe('gun')}`;
    case 'heal':
      return `heals ${seatOf(action) === warrior.seat ? 'himself' : names[seatOf(action)]}`;
    case 'medkit':
      return `uses a medkit (the party has ${state.medkits})`;
    case 'rescue':
      return `is down, and is rescued with a medkit (the party has ${state.medkits})`;
    case 'decline':
      return 'is down, and leaves the medkits to the others';
    case 'end':
      return 'does no more';
  }
}

export function ending(state: State, { tables }: Rules): string {
  const { turn, enemies, warriors, dungeon } = state;
  switch (endingOf(state)) {
    case 'cleared': {
      const standing = warriors.filter(isStanding).map(({ seat }) => tables.names[seat]);
      return `The party cleared the objective room in turn ${turn}. Still standing: ${standing.join(', ')}.`;
    }
    case 'wiped': {
      const fight = hasObjectiveAppeared(state)
        ? 'in the fight for the objective room'
        : `with ${dungeon.revealed} sections explored`;
      const left = `${enemies.length} ${enemies.length === 1 ? 'enemy was' : 'enemies were'} left`;
      return `The last warrior fell in turn ${turn}, ${fight}, and ${left}.`;
    }
    default:
      return `The party had not cleared the objective room after ${turn} turns, and is lost in the dungeon.`;
  }
}

export function scene(state: State, rules: Rules): Scene {
  const waiting = state.enemies.filter((enemy) => !isOnBoard(enemy)).length;
  const status = [`Turn ${state.turn}`, `Medkits: ${state.medkits}`, `Gold: ${state.gold}`];
  if (waiting > 0) status.push(`Enemies to place: ${waiting}`);
  return {
    board: { grid: 'square', width: columnsRevealed(state.dungeon), height: ROWS, ground: 'void' },
    terrain: Array.from({ length: state.dungeon.revealed }, (_, section) => terrainOf(state, section)),
    pieces: [
      ...state.warriors.filter(isOnBoard).map((warrior) => warriorPiece(state, warrior, rules)),
      ...state.enemies.filter(isOnBoard).map((enemy) => enemyPiece(enemy, rules)),
    ],
    status,
  };
}

function terrainOf({ dungeon }: State, section: number): Terrain {
  const { name, length, top, bottom } = shapeOf(dungeon, section);
  const roomLook = dungeon.deck[section] === OBJECTIVE ? 'objective' : 'sand';
  const look = dungeon.deck[section] === CORRIDOR ? 'floor' : roomLook;
  // The number tells like sections apart, which matters in the gloom.
  const mark = String(section + 1);
  return { name, look, mark, x: dungeon.edges[section], y: top, width: length, height: bottom - top + 1 };
}

function warriorPiece(state: State, warrior: Warrior, { tables }: Rules): Piece {
  const name = tables.names[warrior.seat];
  return {
    id: pieceOf(warrior),
    name,
    side: warrior.seat,
    x: columnOf(warrior.square),
    y: rowOf(warrior.square),
    mark: markOf(name),
    health: warrior.wounds,
    maxHealth: warrior.startingWounds,
    active: state.placing === NONE && warrior.seat === state.active,
    ...(!isStanding(warrior) && { note: 'Down' }),
  };
}

function enemyPiece(enemy: Enemy, rules: Rules): Piece {
  const { range, wounds } = rules.tables.enemies[enemy.type];
  return {
    id: pieceOf(enemy),
    name: nameOf(enemy, rules),
    x: columnOf(enemy.square),
    y: rowOf(enemy.square),
    mark: String(enemy.id),
    shape: range > 0 ? 'diamond' : 'square',
    health: enemy.wounds,
    maxHealth: wounds,
    note: `Attacks ${rules.tables.names[enemy.target]}`,
  };
}

function entryOf({ dungeon, entered }: State, square: number): string {
  const section = sectionOf(dungeon, square);
  return section < entered
    ? ''
    : `, first into section ${section + 1} (${shapeOf(dungeon, section).name.toLowerCase()})`;
}

/** Two letters, since so many names share their first. */
const markOf = (name: string) => [...name].slice(0, 2).join('');
