import { HEX_DIRECTIONS, OFF_BOARD, turned } from '../../../boards/index.ts';
import { BOARD, EMPTY, type Hexes } from '../board.ts';
import type { Ship } from '../ship.ts';
import type { State } from '../state.ts';

/** The lines of fire round one ship, traced once so that a search can look them up. */
export class Sightlines {
  /** The board without that ship. */
  readonly hexes: Hexes = new Int8Array(BOARD.size);
  /** By cell: a bit for each direction in which an enemy is in reach. `targets` and `ranges` hold only for those. */
  private readonly directions = new Uint8Array(BOARD.size);
  private readonly targets = new Int8Array(BOARD.size * HEX_DIRECTIONS);
  private readonly ranges = new Uint8Array(BOARD.size * HEX_DIRECTIONS);
  /** By heading: a bit for each direction in the line of fire. */
  private readonly covered = new Uint8Array(HEX_DIRECTIONS);
  private readonly watchers = new Uint8Array(BOARD.size);

  /** Forgets all lines. */
  reset(state: State, ship: Ship, lines: readonly number[]): void {
    for (let heading = 0; heading < HEX_DIRECTIONS; heading++) {
      this.covered[heading] = 0;
      for (const turn of lines) this.covered[heading] |= 1 << turned(heading, turn);
    }
    this.hexes.set(state.hexes);
    this.hexes[ship.cell] = EMPTY;
    this.directions.fill(0);
    this.watchers.fill(0);
  }

  /** Notes every cell from which a shot of this reach could hit the enemy. */
  addTarget(enemy: Ship, reach: number): void {
    for (let direction = 0; direction < HEX_DIRECTIONS; direction++) {
      const heading = turned(direction, HEX_DIRECTIONS / 2);
      let cell = BOARD.step(enemy.cell, direction);
      for (let range = 1; range <= reach && this.isFree(cell); range++) {
        this.directions[cell] |= 1 << heading;
        this.targets[cell * HEX_DIRECTIONS + heading] = enemy.side;
        this.ranges[cell * HEX_DIRECTIONS + heading] = range;
        cell = BOARD.step(cell, direction);
      }
    }
  }

  /** Notes the cells in the enemy's own line of fire. */
  addWatcher(enemy: Ship, reach: number, lines: readonly number[]): void {
    for (const turn of lines) {
      const direction = turned(enemy.heading, turn);
      let cell = BOARD.step(enemy.cell, direction);
      for (let range = 1; range <= reach && this.isFree(cell); range++) {
        this.watchers[cell] |= 1 << enemy.side;
        cell = BOARD.step(cell, direction);
      }
    }
  }

  /** The nearest side in the line of fire, or `EMPTY`. */
  targetFrom(cell: number, heading: number): number {
    let nearest = -1;
    for (let bits = this.directions[cell] & this.covered[heading]; bits !== 0; bits &= bits - 1) {
      const index = cell * HEX_DIRECTIONS + 31 - Math.clz32(bits & -bits);
      if (nearest < 0 || this.ranges[index] < this.ranges[nearest]) nearest = index;
    }
    return nearest < 0 ? EMPTY : this.targets[nearest];
  }

  hasTargets(cell: number): boolean {
    return this.directions[cell] !== 0;
  }

  isWatched(cell: number): boolean {
    return this.watchers[cell] !== 0;
  }

  isWatchedBy(enemy: Ship, cell: number): boolean {
    return (this.watchers[cell] & (1 << enemy.side)) !== 0;
  }

  private isFree(cell: number): boolean {
    return cell !== OFF_BOARD && this.hexes[cell] === EMPTY;
  }
}
