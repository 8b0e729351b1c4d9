import { seatOf, squareOf } from '../actions.ts';
import { hasShot } from '../attacks.ts';
import { columnOf } from '../dungeon.ts';
import { leastBeset } from '../one-on-one.ts';
import { type Enemy, isOnBoard, isStanding, NONE, type State, type Warrior } from '../state.ts';
import type { Rules } from '../tables.ts';
import { frailtyOf } from './worth.ts';

const IN_RANGE = 0.05;
const SAME_FLANK = 0.02;

/** How well a pair suits the party: a sturdy target, a square under its guns, and the flank where the others are. */
export function pairScore(state: State, pair: number, rules: Rules): number {
  const { params, tables } = rules;
  const square = squareOf(pair);
  const target = state.warriors[seatOf(pair)];
  let score = -extraHarm(state, target, rules);
  for (const warrior of state.warriors) {
    const { range } = tables.party[warrior.seat];
    if (isStanding(warrior) && hasShot(state.dungeon, warrior.square, square, range, params.gloom)) score += IN_RANGE;
  }
  const flankOf = (at: number) => Math.sign(columnOf(at) - columnOf(target.square));
  for (const other of state.enemies) {
    if (isOnBoard(other) && flankOf(other.square) === flankOf(square)) score += SAME_FLANK;
  }
  return score;
}

/**
 * The harm that this enemy would do him, less that of the one he may get instead. One-on-One gives every warrior his
 * share, so a sturdy one is best saved for a harder hitter, if one is still to be placed in this round of the party.
 */
function extraHarm(state: State, target: Warrior, rules: Rules): number {
  const { enemies, placing } = state;
  const harm = harmOf(enemies[placing], target, rules);
  const last = enemies[Math.min(placing + leastBeset(state, NONE).length, enemies.length) - 1];
  const lastHarm = harmOf(last, target, rules);
  return lastHarm > harm ? harm - lastHarm : harm;
}

function harmOf({ type }: Enemy, target: Warrior, { tables }: Rules): number {
  const { gunHarm, meleeHarm } = tables.odds.duels[target.seat][type];
  return (tables.enemies[type].range > 0 ? gunHarm : meleeHarm) * frailtyOf(target);
}
