import { bestOf } from '../../../engine/index.ts';
import { seatOf, squareOf } from '../actions.ts';
import { hasShot } from '../attacks.ts';
import { columnOf, distance } from '../dungeon.ts';
import { type Enemy, isOnBoard, isStanding, leastBeset, NONE, type State, type Warrior } from '../state.ts';
import type { Rules, Seat } from '../tables.ts';
import { frailtyOf } from './outlook.ts';
import type { Style } from './styles.ts';

/** Each warrior who has a shot at the square. */
const IN_RANGE = 0.05;
/** Each enemy already on that side of the target. */
const SAME_FLANK = 0.02;

/** A pair suits the party if it has a sturdy target, and a distant square under their guns, on the others' flank. */
export function choosePair(state: State, pairs: readonly number[], { kindness, farOff }: Style, seat: Seat): number {
  const { enemies, placing, warriors } = state;
  const counted = seat.params.share === 'group' ? enemies[placing].group : NONE;
  const lastOfRound = enemies[Math.min(placing + leastBeset(state, counted).length, enemies.length) - 1];
  const harms = warriors.map((warrior) => extraHarm(enemies[placing], lastOfRound, warrior, seat));
  const scoreOf = (pair: number) =>
    squareWorth(state, squareOf(pair), warriors[seatOf(pair)], farOff, seat) - harms[seatOf(pair)];
  return bestOf(pairs, (pair) => kindness * scoreOf(pair), seat.dice);
}

function squareWorth(state: State, square: number, target: Warrior, farOff: number, { params, tables }: Rules): number {
  let worth = farOff * distance(state.dungeon, square, target.square);
  for (const warrior of state.warriors) {
    const { range } = tables.party[warrior.seat];
    if (isStanding(warrior) && hasShot(state.dungeon, warrior.square, square, range, params.gloom)) worth += IN_RANGE;
  }
  for (const other of state.enemies) {
    if (isOnBoard(other) && flankOf(other.square, target) === flankOf(square, target)) worth += SAME_FLANK;
  }
  return worth;
}

const flankOf = (square: number, target: Warrior) => Math.sign(columnOf(square) - columnOf(target.square));

/** One-on-One gives every warrior his share, so a sturdy one is best saved if a harder hitter is still to come. */
function extraHarm(enemy: Enemy, later: Enemy, target: Warrior, rules: Rules): number {
  const harm = harmOf(enemy, target, rules);
  const laterHarm = harmOf(later, target, rules);
  return laterHarm > harm ? harm - laterHarm : harm;
}

function harmOf({ type }: Enemy, target: Warrior, { tables }: Rules): number {
  const { gunHarm, meleeHarm } = tables.odds.duels[target.seat][type];
  return (tables.enemies[type].range > 0 ? gunHarm : meleeHarm) * frailtyOf(target);
}
