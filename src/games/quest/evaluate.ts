import {
  columnOf,
  columnsRevealed,
  DUNGEON_CARDS,
  distance,
  isDoorRow,
  meanSectionsAhead,
  ROOM,
  rowOf,
} from './dungeon.ts';
import { Outlook } from './script/outlook.ts';
import { activeWarrior, isOnBoard, NONE, type State, woundsLost } from './state.ts';
import type { Encounter, Rules } from './tables.ts';
import { hasObjectiveAppeared } from './turn.ts';

// The odds follow the ratio of the wounds that the party can lose to those that its fights should cost. The first
// numbers are a logistic fit to how scripted games ended, with most weight on the default rules.
const STEEPNESS = 3;
/** The log of the odds when the two are equal. */
const PAR = { lastFight: 3.4, before: 3.95 };
const MEDKIT = 6.8;
/** The share of lost wounds that a healer wins back before the last fight. */
const HEALED = 0.45;
/** An earlier fight costs only this share. */
const SKIRMISH = 0.26;
/** Enemies do harm for this many turns more than it takes to kill them. */
const EXTRA_TURNS = 3.7;

/** What a life adds to its wounds. With less, a rescue would not seem worth its medkit. */
const WARRIOR = 4;
/** An attack in hand counts for less than one made, so that making it is progress. */
const IN_HAND = 0.5;

// The rest are too small to move a forecast. They lead on a player who looks only one action ahead.
const COLUMN = 0.0002;
const UNSEEN_SECTION = 9 * COLUMN;
const STEP_FROM_ENEMY = 0.1;

/** The party's chance of winning. Every side has the same. */
export function evaluate(state: State, _side: number, rules: Rules): number {
  const isLastFight = hasObjectiveAppeared(state);
  const cost = isLastFight ? costOfFight(state, rules) : SKIRMISH * costOfFight(state, rules) + costAhead(state, rules);
  const ratio = woundsToLose(state, isLastFight, rules) / Math.max(cost, Number.EPSILON);
  const walk = COLUMN * meanStepsToGo(state) + UNSEEN_SECTION * (DUNGEON_CARDS - state.dungeon.revealed);
  const lead = STEEPNESS * Math.log(ratio) + (isLastFight ? PAR.lastFight : PAR.before) - walk;
  return 1 / (1 + Math.exp(-lead));
}

function woundsToLose({ warriors, medkits }: State, isLastFight: boolean, { tables }: Rules): number {
  let wounds = MEDKIT * medkits;
  let lost = 0;
  let hasHealer = false;
  for (const warrior of warriors) {
    if (!isOnBoard(warrior)) continue;
    wounds += WARRIOR + warrior.wounds;
    lost += woundsLost(warrior);
    hasHealer ||= tables.party[warrior.seat].heal > 0;
  }
  return hasHealer && !isLastFight ? wounds + HEALED * lost : wounds;
}

function costOfFight(state: State, rules: Rules): number {
  const { odds } = rules.tables;
  let threat = 0;
  let turns = 0;
  for (const { type, wounds } of state.enemies) {
    threat += odds.threats[type];
    turns += odds.turnsToKill[type][wounds];
  }
  return (threat - IN_HAND * Math.min(threat, attackInHand(state, rules))) * (turns + EXTRA_TURNS);
}

/** Fights to come are charged in advance, or a player who looks one action ahead would never open a door. */
function costAhead({ dungeon, resolved }: State, rules: Rules): number {
  const { params, tables } = rules;
  const isRoomPending = resolved < dungeon.revealed && dungeon.deck[resolved] === ROOM;
  const rooms = Number(isRoomPending) + (meanSectionsAhead(dungeon) * params.rooms) / (params.rooms + params.corridors);
  return costOfMean(tables.objectives, rules) + SKIRMISH * rooms * costOfMean(tables.cards, rules);
}

/** The cost of a fight with the mean group of a deck or table. */
function costOfMean(encounters: readonly (Encounter & { copies?: number })[], { params, tables }: Rules): number {
  const { odds, enemies } = tables;
  let cards = 0;
  let threat = 0;
  let turns = 0;
  for (const { bands, copies = 1 } of encounters) {
    cards += copies;
    for (const { type, min, max } of bands) {
      const count = (copies * params.enemyScale * (min + max)) / 2;
      threat += count * odds.threats[type];
      turns += count * odds.turnsToKill[type][enemies[type].wounds];
    }
  }
  return cards === 0 ? 0 : (threat / cards) * (turns / cards + EXTRA_TURNS);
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
  return new Outlook(state, rules).survey(activeWarrior(state).square, !state.pinned).attack;
}
