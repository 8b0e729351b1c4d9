import { HEX_DIRECTIONS, OFF_BOARD, turned } from '../../../boards/index.ts';
import { ASTEROID, BOARD, isShip } from '../board.ts';
import { mayWatch, reachOf } from '../firing.ts';
import { endOfRun } from '../flight.ts';
import { extraDamage, meanHarm } from '../odds.ts';
import { canEvade, hasRecoil } from '../ramming.ts';
import {
  areEnemies,
  type DiceSet,
  FIREPOWER,
  includes,
  inPlay,
  pipsIn,
  pipsOf,
  pipsOn,
  type Ship,
  sizeOf,
  unusedIn,
} from '../ship.ts';
import { actingShip, type State } from '../state.ts';
import { mayUse, type Rules, type Seat } from '../tables.ts';
import type { Style } from './knobs.ts';
import { Sightlines } from './sightlines.ts';

/** Winning the game, on top of the counter. */
const VICTORY = 100;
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
const lines = new Sightlines();

interface Enemy {
  readonly ship: Ship;
  readonly firepower: number;
}

/** What things are worth to the deciding ship, in pips of damage dealt, were the other ships to stay as they are. */
export class Outlook {
  /** The board without the deciding ship. */
  readonly hexes = lines.hexes;
  private readonly state: State;
  readonly style: Style;
  private readonly rules: Rules;
  private readonly ship: Ship;
  private readonly enemies: Enemy[] = [];
  /** The enemy that is weakest and nearest. */
  readonly prey: Ship | undefined;
  private readonly firepower: number;
  private readonly kill: number;
  /** As in `Style`, but 0 where the rules or `forbid` leave no use for what is kept. */
  private readonly reserve: number;
  private readonly spareRotation: number;
  /** Destroying itself or an ally. */
  readonly crash: number;

  constructor(state: State, style: Style, rules: Seat) {
    const ship = actingShip(state);
    const counters = state.counters[ship.group];
    this.state = state;
    this.style = style;
    this.rules = rules;
    this.ship = ship;
    this.firepower = pipsIn(ship, FIREPOWER);
    this.kill = style.kill + (counters + 1 === rules.tables.countersToWin ? VICTORY : 0);
    const { overwatch, evasion } = rules.params.advanced;
    this.reserve = overwatch && mayUse(rules, 'overwatch') && state.step !== 'overwatch' ? style.reserve : 0;
    this.spareRotation = evasion && mayUse(rules, 'evade') ? style.spareRotation : 0;
    // It is charged even with no counter to lose, since the same plan may win one first.
    this.crash = -style.ship - style.kill * rules.params.crashCost;
    const reach = reachOf(unusedIn(ship, FIREPOWER), rules);
    lines.reset(state, ship, rules.tables.lines);
    let leastEffort = Infinity;
    // Ties for prey go by turn order, which favours no seat.
    for (const side of state.order) {
      const other = state.ships[side];
      if (!inPlay(other) || !areEnemies(other, ship)) continue;
      lines.addTarget(other, reach);
      if (mayWatch(other, rules))
        lines.addWatcher(other, reachOf(unusedIn(other, FIREPOWER), rules), rules.tables.lines);
      this.enemies.push({ ship: other, firepower: pipsIn(other, FIREPOWER) });
      const effort = pipsOf(other) + BOARD.distance(ship.cell, other.cell);
      if (effort >= leastEffort) continue;
      leastEffort = effort;
      this.prey = other;
    }
  }

  /** The enemy side within reach of a shot from there, or `EMPTY`. */
  targetFrom(cell: number, heading: number): number {
    return lines.targetFrom(cell, heading);
  }

  /** Whether the volley would destroy the target if every die hit. */
  mayDestroy(target: number, volley: DiceSet): boolean {
    const extra = sizeOf(volley) * extraDamage(this.state.ships[target], this.rules);
    return this.destroys(target, pipsOn(this.ship, volley) + extra);
  }

  /** Whether so much damage would destroy the object. */
  destroys(object: number, damage: number): boolean {
    return isShip(object) && damage >= pipsOf(this.state.ships[object]);
  }

  /** Firing a volley from this cell, less its wear and its worth in reserve. */
  shotAt(target: Ship, cell: number, volley: DiceSet): number {
    const { ship, rules, reserve } = this;
    let worth = meanHarm(ship, volley, BOARD.distance(cell, target.cell), target, this.kill, rules);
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

  isInLineWithEnemy(cell: number): boolean {
    return lines.hasTargets(cell);
  }

  isWatched(cell: number): boolean {
    return lines.isWatched(cell);
  }

  /** The overwatch that ending a move here would draw. */
  exposure(cell: number, pips: number): number {
    let harm = 0;
    for (const { ship } of this.enemies) {
      if (!lines.isWatchedBy(ship, cell)) continue;
      const volley = unusedIn(ship, FIREPOWER);
      harm += meanHarm(ship, volley, BOARD.distance(ship.cell, cell), this.ship, this.style.kill, this.rules, pips);
    }
    return -this.style.wariness * harm;
  }

  /** Ending the turn here: near the fight, but where no enemy is well placed to attack. */
  station(cell: number, pips: number): number {
    let danger = 0;
    let nearest = BOARD.width;
    for (const { ship, firepower } of this.enemies) {
      const distance = BOARD.distance(cell, ship.cell);
      nearest = Math.min(nearest, distance);
      danger += firepower * opening(ship.cell, ship.heading, cell, distance);
    }
    return -this.style.caution * frailty(pips) * danger - APPROACH * nearest;
  }

  /** Ending the turn on this heading: room to fly on, prey ahead to hunt or to watch for, and a rotation to evade with. */
  stance(cell: number, heading: number, rotations: number): number {
    const room = -CRAMPED * CRAMPED_WAYS[cell * HEX_DIRECTIONS + heading];
    const spare = rotations > 0 ? this.spareRotation : 0;
    if (!this.prey) return room + spare;
    const aim = opening(cell, heading, this.prey.cell, BOARD.distance(cell, this.prey.cell));
    return room + spare + this.style.pursuit * this.firepower * aim;
  }
}

/** 1 for a ship of about 18 pips, and more for a weaker one. */
const frailty = (pips: number): number => 20 / (pips + 2);

/** By distance: 1 within half of the striking distance, falling to 0 at the whole of it. */
const CLOSENESS = Float64Array.from({ length: BOARD.width + BOARD.height }, (_, distance) =>
  Math.max(0, Math.min(1, 2 - (2 * distance) / STRIKING_DISTANCE)),
);

/** From 0 to 1: how well a ship is placed to attack a hex next turn. */
function opening(from: number, heading: number, to: number, distance: number): number {
  if (distance === 0 || distance >= STRIKING_DISTANCE) return 0;
  return (CLOSENESS[distance] * (1 + BOARD.ahead(from, heading, to) / distance)) / 2;
}
