import {
  CORRIDOR,
  columnOf,
  columnsRevealed,
  DUNGEON_CARDS,
  distance,
  isDoorRow,
  isObjectiveRevealed,
  rowOf,
} from './dungeon.ts';
import { Outlook } from './script/outlook.ts';
import { activeWarrior, isOnBoard, isStanding, NONE, type State } from './state.ts';
import type { Rules } from './tables.ts';

// Everything is priced in wounds. The prices are rough: they rank positions, and are not a forecast.
const WARRIOR = 8;
const MEDKIT = 5;
/** A downed warrior still needs a medkit. */
const DOWN = 3;
const ROOM = 4;
const OBJECTIVE = 35;
const COLUMN = 0.3;
const UNSEEN_SECTION = 7 * COLUMN + ROOM;
/** An enemy does harm for longer than it takes to kill, since it must wait its turn. */
const ENEMY = 3;
/** An attack in hand counts for less than one made, so that making it is progress. */
const IN_HAND = 0.5;
const STEP_FROM_ENEMY = 0.02;
/** The lead that makes the odds e to 1. */
const SCALE = 30;

/** The party's strength against all that it has still to face. Every side has the same prospects. */
export function evaluate(state: State, _side: number, rules: Rules): number {
  const lead = strengthOf(state) - burdenOf(state, rules) - roadAhead(state) + attackInHand(state, rules);
  return 1 / (1 + Math.exp(-lead / SCALE));
}

function strengthOf({ warriors, medkits }: State): number {
  let strength = MEDKIT * medkits;
  for (const warrior of warriors) {
    if (isOnBoard(warrior)) strength += WARRIOR + (isStanding(warrior) ? warrior.wounds : -DOWN);
  }
  return strength;
}

function burdenOf({ enemies }: State, { tables: { odds } }: Rules): number {
  let burden = 0;
  for (const { type, wounds } of enemies) burden += ENEMY * odds.threats[type] * odds.turnsToKill[type][wounds];
  return burden;
}

/** Fights to come are charged in advance, or a player who looks one step ahead would never open a door. */
function roadAhead(state: State): number {
  const { dungeon, resolved } = state;
  const isPending = resolved < dungeon.revealed && dungeon.deck[resolved] !== CORRIDOR;
  const walk = COLUMN * meanStepsToGo(state);
  if (isObjectiveRevealed(dungeon)) return walk + (isPending ? OBJECTIVE : 0);
  return walk + (isPending ? ROOM : 0) + OBJECTIVE + UNSEEN_SECTION * (DUNGEON_CARDS - dungeon.revealed);
}

/** In a fight a step towards the enemy is progress, and otherwise a step towards the last doorway. */
function meanStepsToGo(state: State): number {
  const isFight = state.enemies.some(isOnBoard);
  let total = 0;
  let count = 0;
  for (const warrior of state.warriors) {
    if (!isOnBoard(warrior)) continue;
    const { square } = warrior;
    const toDoor = columnsRevealed(state.dungeon) - columnOf(square) + (isDoorRow(rowOf(square)) ? 0 : 1);
    total += isFight ? STEP_FROM_ENEMY * gapToEnemy(state, square) : toDoor;
    count++;
  }
  return count === 0 ? 0 : total / count;
}

function gapToEnemy({ dungeon, enemies }: State, square: number): number {
  let gap = Infinity;
  for (const enemy of enemies) if (isOnBoard(enemy)) gap = Math.min(gap, distance(dungeon, square, enemy.square));
  return gap;
}

function attackInHand(state: State, rules: Rules): number {
  if (state.placing !== NONE || state.phase !== 'warriors' || state.stage !== 'act') return 0;
  return IN_HAND * new Outlook(state, rules).survey(activeWarrior(state).square, !state.pinned).attack;
}
