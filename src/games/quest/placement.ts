import { placeAt, seatOf, squareOf } from './actions.ts';
import { hasLineOfFire } from './attacks.ts';
import { distance, MOST_SQUARES, sectionOf, shapeOf, squareAt } from './dungeon.ts';
import { springSurprise } from './enemy-phase.ts';
import { type Enemy, isOnBoard, isStanding, leastBeset, NONE, type State, type Warrior } from './state.ts';
import type { Play, Rules } from './tables.ts';

/** Less than a square, so it only chooses among squares that are equally far from the party. */
const OUT_OF_TOUCH = 0.5;

// Working space: by square, 1 where a model stands.
const taken = new Uint8Array(MOST_SQUARES);

/** Stops at the first waiting enemy from `index` on that has somewhere to go. With none, placing is over. */
export function placeFrom(state: State, index: number, play: Play): void {
  const { enemies } = state;
  state.pairs = [];
  for (state.placing = index; state.placing < enemies.length; state.placing++) {
    const enemy = enemies[state.placing];
    if (isOnBoard(enemy)) continue;
    // The leader places the first group, and the next seat each later one.
    state.placer = play.params.rotate ? enemy.group % state.warriors.length : 0;
    state.pairs = legalPairs(state, enemy, play);
    if (state.pairs.length > 0) return;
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
  const { placement, share, gloom, slack, meleeFrom } = rules.params;
  const { range, move } = rules.tables.enemies[enemy.type];
  const { dungeon } = state;
  const targets = leastBeset(state, share === 'group' ? enemy.group : NONE);
  if (targets.length === 0) return [];
  const squares = freeLitSquares(state, enemy.room, gloom);
  const isFar = placement === 'far';
  const kept = new Shortlist(slack);
  for (const square of squares) {
    // No square is further from the party than from one of its warriors, which rules most out cheaply.
    if (isFar && !kept.admits(distance(dungeon, square, targets[0].square))) continue;
    const gap = distanceToParty(state, square);
    if (gap > (range || move) || (isFar && !kept.admits(gap))) continue;
    for (const target of targets) {
      const steps = distance(dungeon, square, target.square);
      const isInReach =
        range > 0
          ? steps <= range && hasLineOfFire(dungeon, square, target.square, gloom)
          : meleeFrom === 'nearest' || steps <= move;
      if (!isInReach) continue;
      // An enemy with no gun is meant to reach its own warrior with its first move.
      const penalty = range === 0 && steps > move + 1 ? OUT_OF_TOUCH : 0;
      kept.add(placeAt(square, target.seat), isFar ? gap - penalty : -steps);
    }
  }
  if (!kept.isEmpty()) return kept.items();
  for (const target of targets) {
    for (const square of nearestTo(state, target, squares)) {
      kept.add(
        placeAt(square, target.seat),
        isFar ? distanceToParty(state, square) : -distance(dungeon, square, target.square),
      );
    }
  }
  return kept.items();
}

function nearestTo({ dungeon }: State, target: Warrior, squares: readonly number[]): number[] {
  const nearest = new Shortlist(0);
  for (const square of squares) nearest.add(square, -distance(dungeon, square, target.square));
  return nearest.items();
}

/** From east to west: the furthest squares are most often ahead, and finding them early spares looking at the rest. */
function freeLitSquares(state: State, room: number, gloom: number): number[] {
  const { dungeon, warriors, enemies } = state;
  taken.fill(0);
  for (const warrior of warriors) if (isOnBoard(warrior)) taken[warrior.square] = 1;
  for (const enemy of enemies) if (isOnBoard(enemy)) taken[enemy.square] = 1;

  const squares: number[] = [];
  for (let section = dungeon.revealed - 1; section >= 0; section--) {
    if ((room !== NONE && section !== room) || !isLit(state, section, gloom)) continue;
    const { top, bottom } = shapeOf(dungeon, section);
    for (let column = dungeon.edges[section + 1] - 1; column >= dungeon.edges[section]; column--) {
      for (let row = bottom; row >= top; row--) {
        if (taken[squareAt(column, row)] === 0) squares.push(squareAt(column, row));
      }
    }
  }
  return squares;
}

function isLit({ dungeon, warriors }: State, section: number, gloom: number): boolean {
  for (const warrior of warriors) {
    if (isOnBoard(warrior) && Math.abs(sectionOf(dungeon, warrior.square) - section) <= gloom) return true;
  }
  return false;
}

function distanceToParty({ dungeon, warriors }: State, square: number): number {
  let nearest = Infinity;
  for (const warrior of warriors) {
    if (isStanding(warrior)) nearest = Math.min(nearest, distance(dungeon, square, warrior.square));
  }
  return nearest;
}

/** Keeps the items that score no more than `slack` below the best. */
class Shortlist {
  private readonly slack: number;
  private readonly entries: { item: number; score: number }[] = [];
  private best = -Infinity;

  constructor(slack: number) {
    this.slack = slack;
  }

  admits(score: number): boolean {
    return score >= this.best - this.slack;
  }

  add(item: number, score: number): void {
    if (!this.admits(score)) return;
    this.entries.push({ item, score });
    this.best = Math.max(this.best, score);
  }

  isEmpty(): boolean {
    return this.entries.length === 0;
  }

  items(): number[] {
    const items: number[] = [];
    for (const { item, score } of this.entries) if (this.admits(score)) items.push(item);
    return items;
  }
}
