import {
  columnOf,
  columnsRevealed,
  DOOR_BOTTOM,
  DOOR_TOP,
  type Dungeon,
  isDoorRow,
  MOST_SQUARES,
  rowOf,
  shapeOf,
  squareAt,
} from './dungeon.ts';
import { type Enemy, isOnBoard, type Warrior } from './state.ts';

type Models = readonly (Warrior | Enemy)[];

const [OPEN, FRIEND, CLOSED] = [0, 1, 2];

/**
 * Finds where a model can move. Each walk overwrites the answers of the one before.
 * The shared path finder wants a fixed board, and a dungeon is new in every game.
 */
export class Walker {
  private readonly marks = new Uint8Array(MOST_SQUARES);
  private readonly steps = new Uint8Array(MOST_SQUARES);
  private readonly queue = new Uint16Array(MOST_SQUARES);
  private readonly stops = new Uint16Array(MOST_SQUARES);
  private queued = 0;
  private stopCount = 0;

  /** Walks through `friends` and round `foes`. Returns the number of free squares reached, which omits `from`. */
  walk(dungeon: Dungeon, from: number, move: number, friends: Models, foes: Models): number {
    const { marks, steps, queue } = this;
    marks.fill(OPEN);
    for (const friend of friends) if (isOnBoard(friend)) marks[friend.square] = FRIEND;
    for (const foe of foes) if (isOnBoard(foe)) marks[foe.square] = CLOSED;
    marks[from] = CLOSED;
    steps[from] = 0;
    queue[0] = from;
    this.queued = 1;
    this.stopCount = 0;
    for (let head = 0; head < this.queued && steps[queue[head]] < move; head++) this.stepFrom(dungeon, queue[head]);
    return this.stopCount;
  }

  /** One of the squares reached, by an index below the count that `walk` gave. The nearest come first. */
  reached(index: number): number {
    return this.stops[index];
  }

  stepsTo(square: number): number {
    return this.steps[square];
  }

  private stepFrom(dungeon: Dungeon, square: number): void {
    const column = columnOf(square);
    const row = rowOf(square);
    const section = dungeon.sections[column];
    const shape = shapeOf(dungeon, section);
    const top = Math.max(row - 1, shape.top);
    const bottom = Math.min(row + 1, shape.bottom);
    const steps = this.steps[square] + 1;
    const last = Math.min(column + 1, columnsRevealed(dungeon) - 1);
    for (let next = Math.max(column - 1, 0); next <= last; next++) {
      if (dungeon.sections[next] === section) this.enter(squareAt(next, top), squareAt(next, bottom), steps);
      else if (isDoorRow(row)) this.enter(squareAt(next, DOOR_TOP), squareAt(next, DOOR_BOTTOM), steps);
    }
  }

  private enter(first: number, last: number, steps: number): void {
    const { marks } = this;
    for (let square = first; square <= last; square++) {
      if (marks[square] === CLOSED) continue;
      if (marks[square] === OPEN) this.stops[this.stopCount++] = square;
      marks[square] = CLOSED;
      this.steps[square] = steps;
      this.queue[this.queued++] = square;
    }
  }
}
