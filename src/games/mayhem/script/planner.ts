import { OFF_BOARD, turned } from '../../../boards/index.ts';
import { dieIdOf, kindOf, lineOf, turnOf, volleyOf } from '../actions.ts';
import { BOARD, EMPTY } from '../board.ts';
import { targetOf } from '../firing.ts';
import { hexesAfterPassing } from '../flight.ts';
import {
  type DiceSet,
  type Die,
  FIREPOWER,
  includes,
  inDamageOrder,
  only,
  pipsIn,
  pipsOf,
  rotationsOf,
  SHIELDS,
  type Ship,
  SPEED,
  unusedIn,
} from '../ship.ts';
import { activeShip, NOBODY, type State } from '../state.ts';
import { mayUse, type Rules, type Seat, type Swing } from '../tables.ts';
import { Memo, Situation } from './memo.ts';
import type { Outlook } from './outlook.ts';

/** A shot later in the turn may never be made, so one in hand is a little better. */
const LATER = 0.98;
/** A rotation with no purpose is not made. */
const FIDGET = 0.001;

// Working space: many orders of moves lead to the same position, which need be searched only once.
const searched = new Memo();
/** The worths that depend on a hex and little else, and so recur in many positions. */
const stations = new Memo();
const exposures = new Memo();
const shots = new Memo();
const situation = new Situation();

/**
 * Searches every order of the moves and rotations left in a turn, with each choice to ram or dodge, and one volley at
 * any moment. The fields describe the imagined ship: each step changes them, looks further, and changes them back.
 */
export class FlightPlanner {
  private readonly state: State;
  private readonly outlook: Outlook;
  private readonly rules: Rules;
  private readonly ship: Ship;
  private readonly swings: readonly Swing[];
  /** In the order that damage takes them, which puts like dice together. */
  private readonly speedDice: readonly Die[];
  /** The pips that the real ship has outside its Shields. */
  private readonly unshielded: number;
  private readonly mayRam: boolean;
  private readonly mayDodge: boolean;
  private heading: number;
  private unflown: DiceSet;
  private unfired: DiceSet;
  private rotations: number;
  private pips: number;
  /** A side that the plan may have destroyed. It cannot be counted on as a brake, nor killed a second time. */
  private destroyed = NOBODY;

  constructor(state: State, outlook: Outlook, rules: Seat) {
    const ship = activeShip(state);
    this.state = state;
    this.outlook = outlook;
    this.rules = rules;
    this.ship = ship;
    this.mayRam = mayUse(rules, 'ram');
    this.mayDodge = rules.params.advanced.ramming && mayUse(rules, 'dodge');
    this.swings = mayUse(rules, 'rotate') ? rules.tables.swings : rules.tables.swings.slice(0, 1);
    this.heading = ship.heading;
    this.unflown = unusedIn(ship, SPEED);
    this.speedDice = inDamageOrder(ship, SPEED);
    this.unfired = mayUse(rules, 'fire') ? unusedIn(ship, FIREPOWER) : 0;
    this.rotations = rotationsOf(ship);
    this.pips = pipsOf(ship);
    this.unshielded = this.pips - pipsIn(ship, SHIELDS);
    if (situation.update(state, outlook, this.speedDice, rules)) {
      for (const memo of [searched, stations, exposures, shots]) memo.clear();
    }
  }

  /** The worth of the best rest of the turn that begins with this action. */
  worthOf(action: number): number {
    const { cell, dice } = this.ship;
    const { move } = this.state;
    switch (kindOf(action)) {
      case 'fly':
        return this.fly(cell, dice[dieIdOf(action)]);
      case 'rotate':
        return this.rotate(cell, turnOf(action));
      case 'fire': {
        const target = targetOf(this.state, this.ship, lineOf(action), this.rules) as Ship;
        return (
          this.outlook.shotAt(target, cell, volleyOf(action)) + this.afterFiring(cell, volleyOf(action), target.side)
        );
      }
      case 'ram':
        return this.ram(cell, move.cell, move.hexesLeft, move.speed);
      case 'dodge':
        return this.dodge(cell, move.cell, move.hexesLeft, move.speed);
      default:
        return this.outlook.station(cell, this.pips) + this.outlook.stance(cell, this.heading, this.rotations);
    }
  }

  private bestFrom(cell: number): number {
    const key = this.keyAt(cell);
    const known = searched.get(key);
    if (!Number.isNaN(known)) return known;

    const { heading, rotations, outlook } = this;
    const mayStop = this.unflown === 0 || !this.rules.params.mustFly;
    const station = mayStop ? this.station(cell) : 0;
    let best = -Infinity;
    let tried = EMPTY;
    const mayFire = this.unfired !== 0 && outlook.isInLineWithEnemy(cell);
    for (const { turn, cost } of this.swings) {
      if (cost > rotations) break;
      this.heading = turned(heading, turn);
      this.rotations = rotations - cost;
      const stopping = mayStop ? station + outlook.stance(cell, this.heading, this.rotations) : -Infinity;
      const target = mayFire ? outlook.targetFrom(cell, this.heading) : EMPTY;
      // A shot that needs no rotation is as good before one as after it.
      const firing = target === tried ? -Infinity : this.fire(cell, target);
      if (cost === 0) tried = target;
      best = Math.max(best, Math.max(stopping, firing, this.flyOn(cell)) - FIDGET * cost);
    }
    this.heading = heading;
    this.rotations = rotations;
    return searched.set(key, best);
  }

  /** The imagined ship as one number, each part in bits of its own. */
  private keyAt(cell: number): number {
    const flight = cell | (this.heading << 9) | (this.unflown << 12) | (this.rotations << 18);
    const armed = this.unfired === 0 ? 0 : 1;
    return flight | (this.pips << 20) | (armed << 26) | ((this.destroyed - NOBODY) << 27);
  }

  private fire(cell: number, target: number): number {
    if (target === EMPTY || target === this.destroyed) return -Infinity;
    const key = cell | (target << 9);
    let shot = shots.get(key);
    if (Number.isNaN(shot)) shot = shots.set(key, this.outlook.shotAt(this.state.ships[target], cell, this.unfired));
    return shot > 0 ? LATER * shot + this.afterFiring(cell, this.unfired, target) : -Infinity;
  }

  private flyOn(cell: number): number {
    let best = -Infinity;
    if (this.unflown === 0) return best;
    let lastValue = 0;
    for (const die of this.speedDice) {
      if (!includes(this.unflown, die) || die.value === lastValue) continue;
      lastValue = die.value;
      best = Math.max(best, this.fly(cell, die));
    }
    return best;
  }

  private afterFiring(cell: number, volley: DiceSet, target: number): number {
    const { unfired, destroyed, outlook } = this;
    this.unfired = 0;
    if (outlook.mayDestroy(target, volley)) this.destroyed = target;
    const worth = this.bestFrom(cell);
    this.unfired = unfired;
    this.destroyed = destroyed;
    return worth;
  }

  private rotate(cell: number, turn: number): number {
    const { heading } = this;
    this.heading = turned(heading, turn);
    this.rotations--;
    const worth = this.bestFrom(cell) - FIDGET;
    this.rotations++;
    this.heading = heading;
    return worth;
  }

  private fly(cell: number, die: Die): number {
    this.unflown ^= only(die);
    const worth = this.advance(cell, cell, die.value, die.value);
    this.unflown ^= only(die);
    return worth;
  }

  /** Carries a move on from `reached`. The ship itself is on `lastFree`. */
  private advance(lastFree: number, reached: number, hexesLeft: number, speed: number): number {
    let free = lastFree;
    let cell = reached;
    for (let left = hexesLeft - 1; left >= 0; left--) {
      cell = BOARD.step(cell, this.heading);
      if (cell === OFF_BOARD) return this.outlook.crash;
      const object = this.outlook.hexes[cell];
      if (object !== EMPTY && object !== this.destroyed) return this.meet(free, cell, left, speed);
      free = cell;
    }
    return this.endMove(free);
  }

  private endMove(cell: number): number {
    return (this.outlook.isWatched(cell) ? this.exposure(cell) : 0) + this.bestFrom(cell);
  }

  private exposure(cell: number): number {
    const key = cell | (this.pips << 9);
    const known = exposures.get(key);
    return Number.isNaN(known) ? exposures.set(key, this.outlook.exposure(cell, this.pips)) : known;
  }

  private station(cell: number): number {
    const key = cell | (this.pips << 9);
    const known = stations.get(key);
    return Number.isNaN(known) ? stations.set(key, this.outlook.station(cell, this.pips)) : known;
  }

  private meet(lastFree: number, cell: number, hexesLeft: number, speed: number): number {
    if (!this.mayDodge || this.rotations === 0) return this.ram(lastFree, cell, hexesLeft, speed);
    const ramming = this.mayRam ? this.ram(lastFree, cell, hexesLeft, speed) : -Infinity;
    return Math.max(ramming, this.dodge(lastFree, cell, hexesLeft, speed));
  }

  private dodge(lastFree: number, cell: number, hexesLeft: number, speed: number): number {
    this.rotations--;
    const worth = this.pass(lastFree, cell, hexesLeft, speed);
    this.rotations++;
    return worth;
  }

  private ram(lastFree: number, cell: number, hexesLeft: number, speed: number): number {
    const { outlook } = this;
    const object = outlook.hexes[cell];
    if (outlook.evades(object)) return this.pass(lastFree, cell, hexesLeft, speed);
    const recoil = outlook.recoil(object, speed);
    const impact = outlook.ram(object, speed) + outlook.harm(recoil, this.pips);
    if (recoil >= this.pips) return impact;

    const { pips, unflown, rotations, destroyed } = this;
    if (outlook.destroys(object, speed)) this.destroyed = object;
    this.takeDamage(recoil);
    const passes = this.rules.params.advanced.ramming;
    const rest = passes ? this.pass(lastFree, cell, hexesLeft, speed) : this.endMove(lastFree);
    this.pips = pips;
    this.unflown = unflown;
    this.rotations = rotations;
    this.destroyed = destroyed;
    return impact + rest;
  }

  /** A Speed die that is lost takes its move and rotation with it. One that is only turned down is planned as it was. */
  private takeDamage(amount: number): void {
    this.pips -= amount;
    let pastShields = this.unshielded - this.pips;
    let diceLeft = this.speedDice.length;
    for (const die of this.speedDice) {
      pastShields -= die.value;
      if (pastShields < 0) break;
      this.unflown &= ~only(die);
      diceLeft--;
    }
    this.rotations = Math.min(this.rotations, diceLeft);
  }

  private pass(lastFree: number, cell: number, hexesLeft: number, speed: number): number {
    return this.advance(lastFree, cell, hexesAfterPassing(hexesLeft, this.rules), speed);
  }
}
