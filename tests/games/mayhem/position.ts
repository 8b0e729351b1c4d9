import { kindOf } from '../../../src/games/mayhem/actions.ts';
import { ASTEROID, BOARD, EMPTY } from '../../../src/games/mayhem/board.ts';
import mayhem from '../../../src/games/mayhem/index.ts';
import { inPlay, pipsOf, SYSTEMS, toReactor } from '../../../src/games/mayhem/ship.ts';
import { ask, putShip } from '../../../src/games/mayhem/state.ts';
import { startGame } from '../../support/play.ts';

export const [NORTH, NORTH_EAST, SOUTH_EAST, SOUTH] = [0, 1, 2, 3, 4, 5];

/** `dice` gives Shields, Speed and Firepower, a digit to a die: `'3/52/'` is Shields 3 and Speed 5, 2. */
export const ship = (x, y, heading, dice) => ({ x, y, heading, dice });
/** A ship that takes no part, one for each column from 14 on. */
export const bystander = (x) => ship(x, 0, NORTH, '6//');

/** A game whose actions are chosen by how their descriptions begin. */
export function table(settings = {}) {
  const game = startGame(mayhem, settings);
  const { state, rules } = game;
  const words = (action) => mayhem.describe(state, action, rules);
  function find(text) {
    const action = game.actions().find((action) => words(action).startsWith(text));
    if (action === undefined) throw new Error(`"${text}" is not among: ${game.actions().map(words).join('; ')}`);
    return action;
  }
  const valuesIn = (side, system) =>
    state.ships[side].dice.flatMap((die) => (die.place === system ? [die.value] : [])).sort((a, b) => b - a);
  return {
    ...game,
    words,
    take: (text, rolls = []) => game.apply(find(text), rolls),
    /** For an action that opens a round, whose rolls do not matter. */
    takeWithAnyRolls: (text) => mayhem.apply(state, find(text), game.play),
    offered: (kind) => game.actions().flatMap((action) => (kindOf(action) === kind ? [words(action)] : [])),
    deciding: () => [mayhem.actor(state), state.step],
    dice: (side) => SYSTEMS.map((system) => valuesIn(side, system).join('')).join('/'),
    pips: () => state.ships.map(pipsOf),
    place(side) {
      const { cell } = state.ships[side];
      return inPlay(state.ships[side]) ? [BOARD.x(cell), BOARD.y(cell)] : undefined;
    },
    emitted: (name) =>
      game.events.filter(({ metric }) => metric === name).map(({ amount, side, subject }) => [amount, side, subject]),
  };
}

/** These ships in seat and turn order, with p1 about to fly. `rocks` lists the asteroids as [x, y]. */
export function position(ships, { rocks = [], ...settings } = {}) {
  // One row of fire and no extra damage keep the sums of each rule plain.
  const game = table({ players: ships.length, fireLines: 1, unshielded: 0, ...settings });
  const { state } = game;
  state.hexes.fill(EMPTY);
  for (const [x, y] of rocks) state.hexes[BOARD.cell(x, y)] = ASTEROID;
  ships.forEach(({ x, y, heading, dice }, side) => {
    const placed = state.ships[side];
    placed.dice.forEach(toReactor);
    const installed = dice
      .split('/')
      .flatMap((digits, place) => [...digits].map((digit) => ({ place, value: Number(digit) })));
    for (const [id, die] of installed.entries()) Object.assign(placed.dice[id], die);
    Object.assign(placed, { heading, fresh: false });
    putShip(state, placed, BOARD.cell(x, y));
    state.order[side] = side;
  });
  state.active = 0;
  ask(state, 'flight', 0);
  return game;
}

/** p2 with these dice, at the start of its turn. */
export function startOfTurn(dice, settings = {}) {
  const game = position([bystander(14), ship(5, 10, NORTH, dice)], settings);
  game.take('ends its turn');
  return game;
}

/** Passes the active ship's recharge and recalibration. */
export function skipUpkeep(game) {
  game.take('recharges no');
  game.take('keeps');
}

/** p1, faster than p2, is about to allocate its last die and spawn. p2 stands on spawn point 6. */
export function aboutToSpawn(settings = {}, others = [ship(4, 10, NORTH, '6//')]) {
  const game = position([ship(0, 0, NORTH, '33/66/3'), ...others], settings);
  const [newcomer] = game.state.ships;
  putShip(game.state, newcomer, -1);
  newcomer.dice[5].value = 1;
  ask(game.state, 'allocate', 0);
  return game;
}
