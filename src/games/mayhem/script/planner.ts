import { OFF_BOARD, turned } from '../../../boards/index.ts';
import { dieIdOf, kindOf, turnOf, volleyOf } from '../actions.ts';
import { BOARD, EMPTY } from '../board.ts';
import { hexesAfterPassing } from '../flight.ts';
import { rotationsOf } from '../rotation.ts';
import { type DiceSet, type Die, FIREPOWER, includes, only, pipsOf, type Ship, SPEED, unusedIn } from '../ship.ts';
import { activeShip, type State } from '../state.ts';
import type { Rules } from '../tables.ts';
import type { Outlook } from './outlook.ts';

/** A shot later in the turn may never be made, so one in hand is a little better. */
const LATER = 0.98;
/** A rotation with no purpose is not made. */
const FIDGET = 0.001;

/**
 * Searches every order of the moves and rotations left in a turn, with each choice to ram or dodge, and one volley at
 * the best moment. The fields describe the imagined ship: each step changes them, looks further, and changes them back.
 */
export class FlightPlanner {
  private readonly state: State;
  private readonly outlook: Outlook;
  private readonly rules: Rules;
  private readonly ship: Ship;
  private readonly turns: readonly number[];
  private heading: number;
  private unflown: DiceSet;
  private unfired: DiceSet;
  private rotations: number;
  private pips: number;

  constructor(state: State, actions: readonly number[], outlook: Outlook, rules: Rules) {
    const ship = activeShip(state);
    this.state = state;
    this.outlook = outlook;
    this.rules = rules;
    this.ship = ship;
    // Rotations that are not on offer now are spent or forbidden, so none is planned.
    const mayRotate = state.step !== 'flight' || actions.some((action) => kindOf(action) === 'rotate');
    this.turns = mayRotate ? rules.tables.turns : [];
    this.heading = ship.heading;
    this.unflown = unusedIn(ship, SPEED);
    this.unfired = unusedIn(ship, FIREPOWER);
    this.rotations = rotationsOf(ship);
    this.pips = pipsOf(ship);
  }

  /** The worth of the best rest of the turn that begins with this action. */
  worthOf(action: number): number {
    const { cell, dice } = this.ship;
    const { move } = this.state;
    switch (kindOf(action)) {
      case 'fly':
        return this.fly(cell, dice[dieIdOf(action)], 0);
      case 'rotate':
        return this.rotate(cell, turnOf(action), 0);
      case 'fire':
        return this.fire(cell, volleyOf(action));
      case 'ram':
        return this.ram(cell, move.cell, move.hexesLeft, move.speed, 0);
      case 'dodge':
        return this.dodge(cell, move.cell, move.hexesLeft, move.speed, 0);
      default:
        return this.stop(cell, 0);
    }
  }

  /** `shot` is the worth of the best volley that the plan has passed so far. */
  private bestFrom(cell: number, shot: number, lastTurn: number): number {
    const shotHere = LATER * this.outlook.shot(cell, this.heading, this.unfired);
    const bestShot = Math.max(shot, shotHere);
    let best = this.unflown === 0 || !this.rules.params.mustFly ? this.stop(cell, bestShot) : -Infinity;
    if (this.unflown !== 0) {
      for (const die of this.ship.dice) {
        if (includes(this.unflown, die)) best = Math.max(best, this.fly(cell, die, bestShot));
      }
    }
    if (this.rotations === 0) return best;
    for (const turn of this.turns) {
      const pointless = turn === -lastTurn && shotHere <= shot;
      if (!pointless) best = Math.max(best, this.rotate(cell, turn, bestShot));
    }
    return best;
  }

  private stop(cell: number, shot: number): number {
    return shot + this.outlook.station(cell, this.heading, this.rotations, this.pips);
  }

  private fire(cell: number, volley: DiceSet): number {
    const { unfired } = this;
    this.unfired = 0;
    const worth = this.outlook.shot(cell, this.heading, volley) + this.bestFrom(cell, 0, 0);
    this.unfired = unfired;
    return worth;
  }

  private rotate(cell: number, turn: number, shot: number): number {
    const { heading } = this;
    this.heading = turned(heading, turn);
    this.rotations--;
    const worth = this.bestFrom(cell, shot, turn) - FIDGET;
    this.rotations++;
    this.heading = heading;
    return worth;
  }

  private fly(cell: number, die: Die, shot: number): number {
    this.unflown ^= only(die);
    const worth = this.advance(cell, cell, die.value, die.value, shot);
    this.unflown ^= only(die);
    return worth;
  }

  /** Carries a move on from `reached`. The ship itself is on `lastFree`. */
  private advance(lastFree: number, reached: number, hexesLeft: number, speed: number, shot: number): number {
    let free = lastFree;
    let cell = reached;
    for (let left = hexesLeft - 1; left >= 0; left--) {
      cell = BOARD.step(cell, this.heading);
      if (cell === OFF_BOARD) return shot + this.outlook.crash;
      if (this.outlook.hexes[cell] !== EMPTY) return this.meet(free, cell, left, speed, shot);
      free = cell;
    }
    return this.endMove(free, shot);
  }

  private endMove(cell: number, shot: number): number {
    return this.outlook.exposure(cell, this.pips) + this.bestFrom(cell, shot, 0);
  }

  private meet(lastFree: number, cell: number, hexesLeft: number, speed: number, shot: number): number {
    const ramming = this.ram(lastFree, cell, hexesLeft, speed, shot);
    if (!this.rules.params.advanced.ramming || this.rotations === 0) return ramming;
    return Math.max(ramming, this.dodge(lastFree, cell, hexesLeft, speed, shot));
  }

  private dodge(lastFree: number, cell: number, hexesLeft: number, speed: number, shot: number): number {
    this.rotations--;
    const worth = this.pass(lastFree, cell, hexesLeft, speed, shot);
    this.rotations++;
    return worth;
  }

  private ram(lastFree: number, cell: number, hexesLeft: number, speed: number, shot: number): number {
    const { outlook } = this;
    const object = outlook.hexes[cell];
    if (outlook.evades(object)) return this.pass(lastFree, cell, hexesLeft, speed, shot);
    const recoil = outlook.recoil(object, speed);
    const impact = outlook.ram(object, speed) + outlook.harm(recoil, this.pips);
    if (recoil >= this.pips) return shot + impact;

    this.pips -= recoil;
    const passes = this.rules.params.advanced.ramming;
    const rest = passes ? this.pass(lastFree, cell, hexesLeft, speed, shot) : this.endMove(lastFree, shot);
    this.pips += recoil;
    return impact + rest;
  }

  private pass(lastFree: number, cell: number, hexesLeft: number, speed: number, shot: number): number {
    return this.advance(lastFree, cell, hexesAfterPassing(hexesLeft, this.rules), speed, shot);
  }
}
