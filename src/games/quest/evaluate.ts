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
import { hasObjectiveAppeared } from './turn.ts';

// Everything is priced in wounds. The prices of the last fight were fitted to how scripted games ended, by logistic
// regression. The rest are rough: they rank positions, and are not a forecast.
const WARRIOR = 12;
const MEDKIT = 5.5;
/** A downed warrior still needs a medkit. */
const DOWN = 3;
/** Each wound a turn that an enemy threatens, and each turn that the party needs to kill it. */
const THREAT = 1.5;
const TURN = 10;
/** An earlier fight costs only this share, since its wounds can be healed. */
const SKIRMISH = 0.3;
const ROOM = 4;
const COLUMN = 0.3;
const UNSEEN_SECTION = 7 * COLUMN + ROOM / 2;
/** An attack in hand counts for less than one made, so that making it is progress. */
const IN_HAND = 0.5;
const STEP_FROM_ENEMY = 0.02;
/** The lead that makes the odds even. */
const PAR = 13;
/** The further lead that makes the odds e to 1. */
const SCALE = 14;

/** The party's strength against all that it has still to face. Every side has the same prospects. */
export function evaluate(state: State, _side: number, rules: Rules): number {
  const lead = strengthOf(state) - burdenOf(state, rules) - roadAhead(state, rules) + attackInHand(state, rules);
  return 1 / (1 + Math.exp((PAR - lead) / SCALE));
}

function strengthOf({ warriors, medkits }: State): number {
  let strength = MEDKIT * medkits;
  for (const warrior of warriors) {
    if (isOnBoard(warrior)) strength += WARRIOR + (isStanding(warrior) ? warrior.wounds : -DOWN);
  }
  return strength;
}

function burdenOf(state: State, rules: Rules): number {
  let burden = 0;
  for (const { type, wounds } of state.enemies) burden += priceOf(type, wounds, rules);
  return hasObjectiveAppeared(state) ? burden : SKIRMISH * burden;
}

function priceOf(type: number, wounds: number, { tables: { odds } }: Rules): number {
  return THREAT * odds.threats[type] + TURN * odds.turnsToKill[type][wounds];
}

function meanObjective(rules: Rules): number {
  const { objectives, enemies } = rules.tables;
  let total = 0;
  for (const { bands } of objectives) {
    for (const { type, max } of bands) total += max * priceOf(type, enemies[type].wounds, rules);
  }
  return (rules.params.enemyScale * total) / objectives.length;
}

/** Fights to come are charged in advance, or a player who looks one step ahead would never open a door. */
function roadAhead(state: State, rules: Rules): number {
  const { dungeon, resolved } = state;
  const isPending = resolved < dungeon.revealed && dungeon.deck[resolved] !== CORRIDOR;
  const walk = COLUMN * meanStepsToGo(state);
  if (isObjectiveRevealed(dungeon)) return walk + (isPending ? meanObjective(rules) : 0);
  return walk + (isPending ? ROOM : 0) + meanObjective(rules) + UNSEEN_SECTION * (DUNGEON_CARDS - dungeon.revealed);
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
