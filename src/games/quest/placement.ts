import { placeAt, seatOf, squareOf } from './actions.ts';
import { hasShot } from './attacks.ts';
import { distance, sectionOf, shapeOf, squareAt } from './dungeon.ts';
import { springSurprise } from './enemy-phase.ts';
import { leastBeset } from './one-on-one.ts';
import { Shortlist } from './shortlist.ts';
import { type Enemy, isOnBoard, isStanding, NONE, type State, type Warrior } from './state.ts';
import type { Play, Rules } from './tables.ts';

/** Stops at the first waiting enemy from `index` on that has somewhere to go. With none, placing is over. */
export function placeFrom(state: State, index: number, play: Play): void {
  const { enemies, pairs } = state;
  pairs.length = 0;
  for (state.placing = index; state.placing < enemies.length; state.placing++) {
    const enemy = enemies[state.placing];
    if (isOnBoard(enemy)) continue;
    // The leader places the first group, and the next seat each later one.
    state.placer = play.params.rotate ? enemy.group % state.warriors.length : 0;
    pairs.push(...legalPairs(state, enemy, play));
    if (pairs.length > 0) return;
  }
  state.placing = NONE;
  if (play.params.surprise) springSurprise(state, play);
}

export function place(state: State, pair: number, play: Play): void {
  const enemy = state.enemies[state.placing];
  enemy.square = squareOf(pair);
  enemy.target = seatOf(pair);
  enemy.fresh = play.params.surprise;
  play.emit.choices(state.pairs.length, state.placer);
  play.emit.distance(distanceToParty(state, enemy.square), undefined, play.tables.enemies[enemy.type].name);
  placeFrom(state, state.placing + 1, play);
}

function legalPairs(state: State, enemy: Enemy, rules: Rules): number[] {
  const { placement, share, gloom, slack } = rules.params;
  const targets = leastBeset(state, share === 'group' ? enemy.group : NONE);
  const squares = freeLitSquares(state, enemy.room, gloom);
  const kept = new Shortlist(slack);
  for (const square of squares) {
    if (placement === 'far' && !kept.admits(distanceToParty(state, square))) continue;
    for (const target of targets) {
      if (isInReach(state, enemy, square, target, rules)) offer(square, target);
    }
  }
  if (kept.isEmpty()) {
    for (const target of targets) for (const square of nearestTo(state, target, squares)) offer(square, target);
  }
  return kept.items();

  function offer(square: number, target: Warrior): void {
    const score =
      placement === 'far' ? distanceToParty(state, square) : -distance(state.dungeon, square, target.square);
    kept.add(placeAt(square, target.seat), score);
  }
}

function nearestTo({ dungeon }: State, target: Warrior, squares: readonly number[]): number[] {
  const nearest = new Shortlist(0);
  for (const square of squares) nearest.add(square, -distance(dungeon, square, target.square));
  return nearest.items();
}

/** From east to west: the furthest squares are most often ahead, and finding them early spares looking at the rest. */
function freeLitSquares(state: State, room: number, gloom: number): number[] {
  const { dungeon } = state;
  const squares: number[] = [];
  for (let section = 0; section < dungeon.revealed; section++) {
    if ((room !== NONE && section !== room) || !isLit(state, section, gloom)) continue;
    const { top, bottom } = shapeOf(dungeon, section);
    for (let column = dungeon.edges[section]; column < dungeon.edges[section + 1]; column++) {
      for (let row = top; row <= bottom; row++) {
        if (isFree(state, squareAt(column, row))) squares.push(squareAt(column, row));
      }
    }
  }
  return squares.reverse();
}

function isLit({ dungeon, warriors }: State, section: number, gloom: number): boolean {
  for (const warrior of warriors) {
    if (isOnBoard(warrior) && Math.abs(sectionOf(dungeon, warrior.square) - section) <= gloom) return true;
  }
  return false;
}

function isFree({ warriors, enemies }: State, square: number): boolean {
  for (const warrior of warriors) if (warrior.square === square) return false;
  for (const enemy of enemies) if (enemy.square === square) return false;
  return true;
}

function isInReach(state: State, enemy: Enemy, square: number, target: Warrior, { params, tables }: Rules): boolean {
  const { range, move } = tables.enemies[enemy.type];
  if (range > 0) return hasShot(state.dungeon, square, target.square, range, params.gloom);
  if (params.meleeFrom === 'nearest') return distanceToParty(state, square) <= move;
  return distance(state.dungeon, square, target.square) <= move;
}

function distanceToParty({ dungeon, warriors }: State, square: number): number {
  let nearest = Infinity;
  for (const warrior of warriors) {
    if (isStanding(warrior)) nearest = Math.min(nearest, distance(dungeon, square, warrior.square));
  }
  return nearest;
}
