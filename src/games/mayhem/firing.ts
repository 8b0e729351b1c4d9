import { turned } from '../../boards/index.ts';
import { overwatchWith, PASS } from './actions.ts';
import { BOARD, EMPTY, firstAhead, isShip } from './board.ts';
import { isWon, strike, wreck } from './damage.ts';
import { extraDamage } from './odds.ts';
import {
  areEnemies,
  type DiceSet,
  type Die,
  FACES,
  FIREPOWER,
  includes,
  inPlay,
  leadsItsKind,
  only,
  pipsOf,
  type Ship,
  sizeOf,
  turnDown,
  unusedIn,
} from './ship.ts';
import { actingShip, activeShip, ask, mayReact, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

/** The longest range at which a volley can hit. */
export function reachOf(volley: DiceSet, { params }: Rules): number {
  if (volley === 0) return 0;
  return params.hitRule === 'sum' ? FACES * sizeOf(volley) : FACES;
}

/** The enemy in one row of a ship's line of fire, if its unused Firepower could hit it. */
export function targetOf(state: State, ship: Ship, line: number, rules: Rules): Ship | undefined {
  const direction = turned(ship.heading, rules.tables.lines[line]);
  const ahead = firstAhead(state.hexes, ship.cell, direction, reachOf(unusedIn(ship, FIREPOWER), rules));
  return isShip(ahead) && areEnemies(ship, state.ships[ahead]) ? state.ships[ahead] : undefined;
}

/** Whether a ship has a clear shot of this reach at a hex. */
export function isInLineOfFire(state: State, ship: Ship, cell: number, reach: number, { tables }: Rules): boolean {
  const range = BOARD.distance(ship.cell, cell);
  if (range > reach) return false;
  return tables.lines.some((turn) => {
    const direction = turned(ship.heading, turn);
    return (
      BOARD.inLine(ship.cell, direction, cell) && firstAhead(state.hexes, ship.cell, direction, range - 1) === EMPTY
    );
  });
}

/** Each different set of unused Firepower dice that could hit the target. */
export function volleysAt(target: Ship, shooter: Ship, rules: Rules): DiceSet[] {
  const unused = unusedIn(shooter, FIREPOWER);
  const range = BOARD.distance(shooter.cell, target.cell);
  const volleys: DiceSet[] = [];
  for (let volley = unused; volley !== 0; volley = (volley - 1) & unused) {
    if (range <= reachOf(volley, rules) && !skipsLikeDie(shooter, volley, unused & ~volley)) volleys.push(volley);
  }
  return volleys;
}

/** Such a volley only repeats the one that takes like dice in order. */
function skipsLikeDie(ship: Ship, volley: DiceSet, leftOut: DiceSet): boolean {
  return ship.dice.some((die) => includes(volley, die) && !leadsItsKind(ship, leftOut | only(die), die));
}

export function shoot(state: State, target: Ship, volley: DiceSet, attack: 'shot' | 'overwatch', play: Play): void {
  const shooter = actingShip(state);
  const fired = shooter.dice.filter((die) => includes(volley, die)).sort((a, b) => b.value - a.value);
  const white = play.dice.stream(attack, shooter.side);
  const rolls = fired.map(() => white.roll(FACES));
  const total = rolls.reduce((sum, roll) => sum + roll, 0);
  const range = BOARD.distance(shooter.cell, target.cell);
  const hits = fired.filter((_, index) => (play.params.hitRule === 'sum' ? total : rolls[index]) >= range);
  const damage = hits.reduce((sum, die) => sum + die.value + extraDamage(target, play), 0);
  strike(state, shooter, target, damage, attack, play);
  if (!isWon(state)) wearDown(state, shooter, fired, play);
}

function wearDown(state: State, ship: Ship, fired: readonly Die[], play: Play): void {
  let worn = 0;
  for (const die of fired) {
    die.used = true;
    worn += turnDown(die, play.params.wear);
  }
  play.emit.selfDamage(worn, ship.side, 'wear');
  if (pipsOf(ship) === 0) wreck(state, ship, 'wear', play);
}

export const mayWatch = (ship: Ship, rules: Rules): boolean => rules.params.advanced.overwatch && mayReact(ship, rules);

/** After a move, asks the first watcher from this place in the turn order on. With none, the mover flies on. */
export function offerOverwatch(state: State, from: number, rules: Rules): void {
  const mover = activeShip(state);
  for (let place = from; place < state.order.length && inPlay(mover); place++) {
    const watcher = state.ships[state.order[place]];
    if (!inPlay(watcher) || !areEnemies(watcher, mover) || !mayWatch(watcher, rules)) continue;
    if (isInLineOfFire(state, watcher, mover.cell, reachOf(unusedIn(watcher, FIREPOWER), rules), rules)) {
      return ask(state, 'overwatch', watcher.side);
    }
  }
  ask(state, 'flight', mover.side);
}

export function askNextWatcher(state: State, rules: Rules): void {
  offerOverwatch(state, state.order.indexOf(state.actor) + 1, rules);
}

export function overwatchActions(state: State, rules: Rules): number[] {
  return [PASS, ...volleysAt(activeShip(state), actingShip(state), rules).map(overwatchWith)];
}
