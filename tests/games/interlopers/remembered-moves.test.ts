import { describe, expect, test } from 'vitest';
import { movesOf } from '../../../src/games/interlopers/courses.ts';
import { APART, aerial, ground, position } from './position.ts';

/** Between a building and a forest, with sludge in reach. */
const SPOT = [2, 9];

const movesIn = ({ state, rules }) => movesOf(state, state.interlopers[0], rules);

/** Asks from elsewhere first, so that nothing remembered can hold. */
function freshMovesIn(game) {
  movesIn(position(APART, [ground(20, 0)]));
  return movesIn(game);
}

function razed() {
  const game = position(APART, [ground(...SPOT)]);
  game.state.sections.fill(0);
  return game;
}

const changes = {
  'a step across': () => position(APART, [ground(SPOT[0] - 1, SPOT[1])]),
  'a step down': () => position(APART, [ground(SPOT[0], SPOT[1] - 1)]),
  'another type': () => position(APART, [aerial(...SPOT)]),
  'another allowance': () => position(APART, [ground(...SPOT)], { 'interlopers.move': 3 }),
  'another cost of rough ground': () => position(APART, [ground(...SPOT)], { roughCost: 5 }),
  'a figure in the way': () => position(APART, [ground(...SPOT), ground(2, 6)]),
  'fallen buildings': razed,
};

describe('remembered moves', () => {
  test.each(Object.entries(changes))('are worked out again after %s', (_name, changed) => {
    const game = changed();
    const expected = freshMovesIn(game);
    const before = freshMovesIn(position(APART, [ground(...SPOT)]));
    expect(before).not.toEqual(expected);
    expect(movesIn(game)).toEqual(expected);
  });
});
