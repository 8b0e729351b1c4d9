import { defineGame, win } from 'evenkeel';
import { expect, test } from 'vitest';
import { SeatedGame } from '../../src/workbench/seat.ts';

const CARDS = ['ace', 'king', 'queen', 'jack'];

/** Each side holds a card. The second bids in secret, and the first then guesses its card. */
const guessing = defineGame({
  name: 'guessing',
  sides: () => ['guesser', 'holder'],
  setup: ({ dice }) => ({ cards: dice.shuffle([...CARDS]).slice(0, 2), bid: '', guess: '' }),
  actor: ({ bid }) => (bid === '' ? 1 : 0),
  actions: ({ bid }) => (bid === '' ? ['bid low', 'bid high'] : ['first', 'second']),
  apply(state, action) {
    state[state.bid === '' ? 'bid' : 'guess'] = action;
  },
  outcome: ({ guess }) => (guess === '' ? undefined : win(guess === 'first' ? 0 : 1)),
  describe: ({ cards }, action) =>
    action === 'first' ? `first, against the ${cards[1]}` : `${action}, with the ${cards[0]}`,
  resample(state, side, { dice }) {
    state.cards[1 - side] = dice.pick(CARDS.filter((card) => card !== state.cards[side]));
    if (side === 0 && state.bid !== '') state.bid = dice.pick(['bid low', 'bid high']);
  },
});
const scene = ({ cards }) => ({
  board: { grid: 'square', width: 2, height: 1 },
  pieces: cards.map((name, side) => ({ id: name, name, side, x: side, y: 0 })),
  status: ['Round 1', `The holder has the ${cards[1]}`],
});

function sit(game, seed) {
  const variant = { name: 'base', agents: [{ use: 'random' }, { use: 'random' }] };
  return new SeatedGame({ variant, game, params: {}, sides: game.sides(), scripts: [] }, 0, seed, 100);
}

test.each([
  ['a board', { ...guessing, scene }],
  ['no board', guessing],
])('with %s, what a side sees rests on its own card alone', (_, game) => {
  const seen = new Map();
  for (let seed = 0; seed < 30; seed++) {
    const table = sit(game, String(seed));
    const [own] = table.state.cards;
    const view = JSON.stringify(table.view());
    expect(view).toBe(seen.get(own) ?? view);
    expect([...CARDS, 'bid low', 'bid high'].filter((word) => view.includes(word))).toEqual([own]);
    seen.set(own, view);
  }
  expect(seen.size).toBe(CARDS.length);
});

test('only a legal move is taken, and the end is told', () => {
  const table = sit({ ...guessing, scene, resample: undefined }, '1');
  expect(table.view().log[0].text).toMatch(/^bid/);
  expect(() => table.choose('bid low')).toThrow('not allowed');
  table.choose('second');
  expect(table.view()).toMatchObject({ ending: 'You lost to holder.', actions: [] });
});

test('a move is told if its maker holds no secret, and not if the move itself is one', () => {
  const hidesCards = (state, _side, { dice }) => dice.shuffle(state.cards);
  const hidesBid = (state, side, { dice }) =>
    Object.assign(state, side === 0 && state.bid && { bid: dice.pick(['bid low', 'bid high']) });
  const told = (resample) => sit({ ...guessing, resample }, '1').view().log[0].text;
  expect(told(hidesCards)).toMatch(/^bid (low|high)$/);
  expect(told(hidesBid)).toBe('played, in a way that you cannot see');
});
