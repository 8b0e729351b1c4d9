import { ESCAPE, kindOf, STAY, seatOf, squareOf } from '../actions.ts';
import { distance, sectionOf, sectionsApart } from '../dungeon.ts';
import { rangeOf } from '../enemy-phase.ts';
import {
  activeWarrior,
  type Enemy,
  enemyAt,
  isBeside,
  isOnBoard,
  isStanding,
  type State,
  woundsLost,
} from '../state.ts';
import type { Rules, Seat } from '../tables.ts';
import { moves } from '../warrior-phase.ts';
import { bestOf } from './best.ts';
import type { Style } from './styles.ts';
import { attackWorth, attemptWorth, bestHealWorth, frailtyOf, gapToEnemy, healWorth } from './worth.ts';

/** Each step nearer to the enemy, for a warrior who has nothing to attack. */
const CLOSING = 0.1;
/** Each comrade left more than a section away. */
const STRAYING = 0.3;
/** Opening a room with a fight still on. */
const BLUNDERING = 5;
/** Enough to stay put, or to spare a roll, when nothing is gained by moving. */
const INERTIA = 1e-6;
const MEAN_D6 = 3.5;

export function chooseFightingMove(state: State, actions: readonly number[], style: Style, seat: Seat): number {
  const here = activeWarrior(state).square;
  const scoreOf = (move: number) =>
    move === STAY
      ? squareScore(state, here, true, style, seat) + INERTIA
      : squareScore(state, squareOf(move), true, style, seat);
  if (!state.pinned) return bestOf(actions, scoreOf, seat.dice);
  // A failed escape costs nothing, so any gain is worth the roll.
  const pinned = squareScore(state, here, false, style, seat) + 2 * INERTIA;
  return moves(state, seat).some((move) => scoreOf(move) > pinned) ? ESCAPE : STAY;
}

export function deedScore(state: State, action: number, style: Style, rules: Rules): number {
  const { attacks, shots } = rules.tables.party[state.active];
  switch (kindOf(action)) {
    case 'fight':
      return attacks * attemptWorth(state, 'melee', enemyAt(state, squareOf(action)), rules) + INERTIA;
    case 'shoot':
      return shots * attemptWorth(state, 'gun', enemyAt(state, squareOf(action)), rules) + INERTIA;
    case 'heal':
      return style.healing * healWorth(state, state.warriors[seatOf(action)], rules);
    case 'medkit':
      return needsMedkit(state, rules) ? style.healing * MEAN_D6 * frailtyOf(activeWarrior(state)) : -1;
    default:
      return 0;
  }
}

/** A rescue also cancels the excess of the felling blow, so medkits are kept for that unless they are plentiful. */
function needsMedkit(state: State, { tables }: Rules): boolean {
  const warrior = activeWarrior(state);
  if (woundsLost(warrior) < MEAN_D6 + 1) return false;
  const standing = state.warriors.filter(isStanding);
  // Nobody rescues the last warrior standing.
  if (standing.length === 1) return true;
  const hasHealer = standing.some(({ seat }) => tables.party[seat].heal > 0);
  return !hasHealer && state.enemies.length === 0 && state.medkits > standing.length;
}

function squareScore(state: State, square: number, mayShoot: boolean, style: Style, rules: Rules): number {
  const attack = attackWorth(state, square, mayShoot, rules);
  let score = Math.max(attack, style.healing * bestHealWorth(state, square, rules));
  if (attack === 0) score -= CLOSING * gapToEnemy(state, square);
  if (sectionOf(state.dungeon, square) >= state.entered) score -= BLUNDERING;
  for (const other of state.warriors) {
    const isComrade = other.seat !== state.active && isStanding(other);
    if (isComrade && sectionsApart(state.dungeon, square, other.square) > 1) score -= STRAYING;
  }
  if (style.caution === 0) return score;
  for (const enemy of state.enemies) {
    if (isOnBoard(enemy)) score -= style.caution * harmFrom(state, enemy, square, rules);
  }
  return score;
}

/** What an enemy should do to the party in its next phase, if the active warrior stops on `square`. */
function harmFrom(state: State, enemy: Enemy, square: number, rules: Rules): number {
  const { duels } = rules.tables.odds;
  const self = activeWarrior(state);
  const target = state.warriors[enemy.target];
  const isHeldByTarget = target !== self && isStanding(target) && isBeside(state, enemy.square, target);
  if (!isHeldByTarget && isBeside(state, square, enemy))
    return duels[self.seat][enemy.type].meleeHarm * frailtyOf(self);
  if (!isStanding(target)) return 0;

  const { meleeHarm, gunHarm } = duels[target.seat][enemy.type];
  const gap = distance(state.dungeon, enemy.square, target === self ? square : target.square);
  const range = isHeldByTarget ? 0 : rangeOf(enemy, rules);
  if (gap > rules.tables.enemies[enemy.type].move + Math.max(range, 1)) return 0;
  return (range > 0 ? gunHarm : meleeHarm) * frailtyOf(target);
}
