import { HEX_DIRECTIONS, OFF_BOARD, turned } from '../../../boards/index.ts';
import { BOARD, EMPTY, type Hexes } from '../board.ts';
import type { Ship } from '../ship.ts';
import type { State } from '../state.ts';

/** The lines of fire round one ship, traced once so that a search can look them up. */
export class Sightlines {
  /** The board without that ship. */
  readonly hexes: Hexes = new Int8Array(BOARD.size);
  private readonly targets = new Int8Array(BOARD.size * HEX_DIRECTIONS);
  private readonly watchers = new Uint8Array(BOARD.size);

  /** Forgets all lines. */
  reset(state: State, ship: Ship): void {
    this.hexes.set(state.hexes);
    this.hexes[ship.cell] = EMPTY;
    this.targets.fill(EMPTY);
    this.watchers.fill(0);
  }

  /** Notes every cell and heading from which a shot of this reach could hit the enemy. */
  addTarget(enemy: Ship, reach: number): void {
    for (let direction = 0; direction < HEX_DIRECTIONS; direction++) {
      const heading = turned(direction, HEX_DIRECTIONS / 2);
      let cell = BOARD.step(enemy.cell, direction);
      for (let range = 1; range <= reach && this.isFree(cell); range++) {
        this.targets[cell * HEX_DIRECTIONS + heading] = enemy.side;
        cell = BOARD.step(cell, direction);
      }
    }
  }

  /** Notes the cells in the enemy's own line of fire. */
  addWatcher(enemy: Ship, reach: number): void {
    let cell = BOARD.step(enemy.cell, enemy.heading);
    for (let range = 1; range <= reach && this.isFree(cell); range++) {
      this.watchers[cell] |= 1 << enemy.side;
      cell = BOARD.step(cell, enemy.heading);
    }
  }

  /** A side, or `EMPTY`. */
  targetFrom(cell: number, heading: number): number {
    return this.targets[cell * HEX_DIRECTIONS + heading];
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
