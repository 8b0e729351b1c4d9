import { HEX_DIRECTIONS, OFF_BOARD, turned } from '../../../boards/index.ts';
import { ASTEROID, BOARD, EMPTY, firstAhead, type Hexes, isShip } from '../board.ts';
import { endOfRun } from '../course.ts';
import { reachOf } from '../firing.ts';
import { meanHarm } from '../odds.ts';
import { mayWatch } from '../overwatch.ts';
import { canEvade, hasRecoil } from '../ramming.ts';
import { areEnemies, type DiceSet, FIREPOWER, includes, inPlay, pipsIn, pipsOf, type Ship, unusedIn } from '../ship.ts';
import { actingShip, type State } from '../state.ts';
import type { Rules } from '../tables.ts';
import type { Style } from './styles.ts';

/** Losing the ship, before any counter that it costs or gives away. */
const LOST_SHIP = 15;
/** Winning the game, on top of the counter. */
const VICTORY = 100;
/** A rotation kept to evade with, when a rammer is near. */
const SPARE_ROTATION = 0.5;
/** Each of the three ways forward that ends within `SEA_ROOM` hexes. */
const CRAMPED = 0.5;
const SEA_ROOM = 4;
/** One hex nearer to the closest enemy, which brings distant ships together. */
const APPROACH = 0.1;
/** About as far as a ship flies and shoots in a turn. */
const STRIKING_DISTANCE = 12;

/** By cell and heading: how many of ahead, left and right are short of room. */
const CRAMPED_WAYS = Uint8Array.from({ length: BOARD.size * HEX_DIRECTIONS }, (_, index) => {
  const cell = Math.floor(index / HEX_DIRECTIONS);
  return [-1, 0, 1].filter((turn) => endOfRun(cell, turned(index % HEX_DIRECTIONS, turn), SEA_ROOM) === OFF_BOARD)
    .length;
});

// Working space: each outlook fills it afresh.
const others: Hexes = new Int8Array(BOARD.size);

interface Enemy {
  readonly ship: Ship;
  readonly firepower: number;
  /** The dice that it could fire on overwatch. */
  readonly watching: DiceSet;
  /** Weak ships are the better prey. */
  readonly appeal: number;
}

/** The range from a ship to a free cell in its line of fire, or `Infinity` for any other cell. */
export function rangeFrom(ship: Ship, cell: number, hexes: Hexes): number {
  if (!BOARD.inLine(ship.cell, ship.heading, cell)) return Infinity;
  const range = BOARD.distance(ship.cell, cell);
  return firstAhead(hexes, ship.cell, ship.heading, range - 1) === EMPTY ? range : Infinity;
}

/** What things are worth to the deciding ship, in pips of damage dealt, were the other ships to stay as they are. */
export class Outlook {
  /** The board without the deciding ship. */
  readonly hexes = others;
  private readonly state: State;
  private readonly style: Style;
  private readonly rules: Rules;
  private readonly ship: Ship;
  private readonly enemies: Enemy[] = [];
  private readonly firepower: number;
  private readonly kill: number;
  /** Destroying itself or an ally. */
  readonly crash: number;

  constructor(state: State, style: Style, rules: Rules) {
    const ship = actingShip(state);
    const counters = state.counters[ship.group];
    this.state = state;
    this.style = style;
    this.rules = rules;
    this.ship = ship;
    this.firepower = pipsIn(ship, FIREPOWER);
    this.kill = style.kill + (counters + 1 === rules.tables.countersToWin ? VICTORY : 0);
    this.crash = -LOST_SHIP - style.kill * Math.min(counters, rules.params.crashCost);
    others.set(state.hexes);
    others[ship.cell] = EMPTY;
    for (const other of state.ships) {
      if (!inPlay(other) || !areEnemies(other, ship)) continue;
      const watching = mayWatch(other, rules) ? unusedIn(other, FIREPOWER) : 0;
      const appeal = 20 / (pipsOf(other) + 2);
      this.enemies.push({ ship: other, firepower: pipsIn(other, FIREPOWER), watching, appeal });
    }
  }

  /** Firing a volley from this cell and heading, less its wear and its worth in reserve. 0 with no target. */
  shot(cell: number, heading: number, volley: DiceSet): number {
    const { ship, rules, style } = this;
    const ahead = firstAhead(others, cell, heading, reachOf(volley, rules));
    if (!isShip(ahead) || !areEnemies(this.state.ships[ahead], ship)) return 0;

    const target = this.state.ships[ahead];
    const reserve = this.state.step !== 'overwatch' && rules.params.advanced.overwatch ? style.reserve : 0;
    let worth = meanHarm(ship, volley, BOARD.distance(cell, target.cell), pipsOf(target), this.kill, rules);
    let worn = 0;
    for (const die of ship.dice) {
      if (!includes(volley, die)) continue;
      worn += Math.min(die.value, rules.params.wear);
      worth -= reserve * die.value;
    }
    return worth + this.harm(worn, pipsOf(ship));
  }

  /** Losing so many of `pips` by its own doing. */
  harm(amount: number, pips: number): number {
    return amount >= pips ? this.crash : -this.style.health * amount;
  }

  /** Whether the object would get out of the way of a ram. */
  evades(object: number): boolean {
    return isShip(object) && canEvade(this.state.ships[object], this.ship, this.rules);
  }

  /** The pips that ramming the object costs the rammer. */
  recoil(object: number, speed: number): number {
    return object === ASTEROID || hasRecoil(this.rules) ? speed : 0;
  }

  /** What a ram does to the object. */
  ram(object: number, speed: number): number {
    if (!isShip(object)) return 0;
    const target = this.state.ships[object];
    const pips = pipsOf(target);
    if (!areEnemies(target, this.ship)) return this.harm(speed, pips);
    return speed >= pips ? pips + this.kill : speed;
  }

  /** The overwatch that ending a move here would draw. */
  exposure(cell: number, pips: number): number {
    const { style, rules } = this;
    let worth = 0;
    for (const { ship, watching } of this.enemies) {
      const range = watching === 0 ? Infinity : rangeFrom(ship, cell, others);
      if (range !== Infinity) worth -= style.health * meanHarm(ship, watching, range, pips, style.kill, rules);
    }
    return worth;
  }

  /** Ending the turn here: room to fly on, enemies ahead to hunt or to watch for, and none that is placed to attack. */
  station(cell: number, heading: number, rotations: number, pips: number): number {
    const { style } = this;
    let danger = 0;
    let prey = 0;
    let nearest = BOARD.width;
    for (const { ship, firepower, appeal } of this.enemies) {
      const distance = BOARD.distance(cell, ship.cell);
      nearest = Math.min(nearest, distance);
      if (distance === 0) continue;
      danger += firepower * opening(BOARD.ahead(ship.cell, ship.heading, cell), distance);
      prey = Math.max(prey, appeal * opening(BOARD.ahead(cell, heading, ship.cell), distance));
    }
    const canEvadeRam = rotations > 0 && this.rules.params.advanced.evasion && nearest <= STRIKING_DISTANCE;
    const frailty = 20 / (pips + 2);
    return (
      style.pursuit * this.firepower * prey -
      style.caution * frailty * danger -
      APPROACH * nearest -
      CRAMPED * CRAMPED_WAYS[cell * HEX_DIRECTIONS + heading] +
      (canEvadeRam ? SPARE_ROTATION : 0)
    );
  }
}

/** From 0 to 1: how well a ship is placed to attack a hex at this distance, so far of which lies ahead of it. */
function opening(ahead: number, distance: number): number {
  if (distance > STRIKING_DISTANCE) return 0;
  const facing = (1 + ahead / distance) / 2;
  return facing * Math.min(1, (2 * (STRIKING_DISTANCE - distance)) / STRIKING_DISTANCE);
}
