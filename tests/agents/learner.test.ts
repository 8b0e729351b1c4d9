import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Encoder } from '../../src/agents/learner/encoder.ts';
import { findLayout } from '../../src/agents/learner/layout.ts';
import { firstWeights, Gradient, Network, rowCount } from '../../src/agents/learner/network.ts';
import { runTask } from '../../src/agents/training/tasks.ts';
import { KeyedDice } from '../../src/engine/dice.ts';
import { rulesOf } from '../../src/engine/game.ts';
import { draw, win } from '../../src/engine/outcome.ts';
import connectFour from '../fixtures/connect-four.ts';
import { gamble, seat, treeGame, turn } from './table.ts';

const key = [1, 2, 3, 4];

function survey(game, games) {
  const rules = rulesOf(game, {});
  const lineups = [{ agents: [{ use: 'random' }, { use: 'random' }], sides: [0, 1] }];
  const setting = {
    game,
    rulesFor: () => rules,
    key,
    maxSteps: 100,
    scripts: new Map(),
    onStep() {},
    describe: String,
  };
  return runTask({ kind: 'survey', dice: '', from: 0, to: games, lineups }, setting);
}

function readerOf(states, side = 0) {
  const layout = { sides: 2, features: 0, state: findLayout({ values: states, endings: [] }, ['red', 'blue']) };
  const encoder = new Encoder(layout, {}, {}, side);
  return (state) => {
    encoder.read(state, 0);
    return [...encoder.inputs.slice(4)];
  };
}

test('all 69 lines of Connect Four are found from random play, and few others', () => {
  const [, board] = survey(connectFour, 400).design.layout.state.fields.find(([name]) => name === 'cells');
  const isStraight = (line) => {
    const cells = line.map((index) => board.cells[index]);
    const rise = (at) => (cells[at + 1] % 6) - (cells[at] % 6);
    return Math.abs(rise(0)) <= 1 && rise(0) === rise(1) && rise(1) === rise(2);
  };
  expect(board.lines.filter(isStraight)).toHaveLength(69);
  // A run that wraps round the edge is ruled out only once it has been seen filled in a game that went on.
  expect(board.lines.length).toBeLessThan(85);
});

test('a pile is read by what it holds, and each side reads its own first', () => {
  const state = (red, blue) => ({ piles: { red, blue } });
  const long = ['a', 'b', 'c', 'a', 'b', 'c'];
  const samples = [state(long, ['b']), state(['c'], [])];
  const [asRed, asBlue] = [0, 1].map((side) => readerOf(samples, side));
  expect(asRed(state(['a', 'b'], ['c']))).toEqual(asRed(state(['b', 'a'], ['c'])));
  expect(asRed(state(['a', 'b'], ['c']))).toEqual(asBlue(state(['c'], ['a', 'b'])));
  expect(asRed(state(['a', 'b'], ['c']))).not.toEqual(asRed(state(['a', 'a'], ['c'])));
});

test('any state gives finite inputs, even one unlike those surveyed', () => {
  const value = fc.anything({ maxDepth: 3, withMap: true, withSet: true, withTypedArray: true, withBigInt: true });
  const property = fc.property(fc.array(value, { minLength: 1, maxLength: 5 }), value, (samples, other) => {
    const read = readerOf(samples);
    expect([...samples, other].flatMap(read).every(Number.isFinite)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('the gradient is the slope of the output, and adding changes gives what starting afresh does', () => {
  const design = {
    layout: { sides: 1, features: 2 },
    centres: [0, 0, 1, 0],
    scales: [1, 1, 0.5, 2],
    actions: [],
    kinds: [],
  };
  const dice = new KeyedDice(key);
  const weights = firstWeights(design, dice).map(() => dice.roll(100) / 100 - 0.5);
  const inputs = Float32Array.of(1, 0, 3, -0.5);
  const outputOf = (given, ...earlier) => {
    const network = new Network(design, given);
    for (const each of [...earlier, inputs]) network.feed(each);
    return { value: network.output(1), hidden: network.hidden };
  };
  const { value, hidden } = outputOf(weights);
  expect(outputOf(weights, Float32Array.of(0, 1, 7, 2)).value).toBeCloseTo(value, 6);
  const gradient = new Gradient(design, weights, new Float32Array(rowCount(design)));
  gradient.raise(1, 1, hidden);
  gradient.passBack(inputs, hidden);
  for (const index of weights.keys()) {
    const slope = (outputOf(weights.with(index, weights[index] + 1e-3)).value - value) / 1e-3;
    expect(gradient.totals[index]).toBeCloseTo(slope, 2);
  }
});

test('features that are no numbers are named as the fault', () => {
  expect(survey({ ...connectFour, features: () => [1, undefined] }, 2).error).toContain(
    'features gave undefined as its number 2',
  );
});

test.each([
  ['an object', () => ({}), (cards, n) => (cards[n] ??= { n })],
  ['a list within a list', () => [], (cards, n) => ((cards[n % 2] ??= [])[n] ??= { n })],
  ['a Map', () => new Map(), (cards, n) => cards.get(n) ?? cards.set(n, { n }).get(n)],
])('what play caches in %s in tables is the very same object in a copy', (_name, empty, card) => {
  const game = {
    name: 'trumps',
    sides: () => ['a', 'b'],
    prepare: () => ({ cards: empty() }),
    setup: ({ dice, tables }) => ({ trump: card(tables.cards, dice.roll(40)), winner: -1 }),
    actor: () => 0,
    actions: ({ trump }) => [trump.n, 0],
    apply(state, n, { tables }) {
      state.winner = card(tables.cards, n) === state.trump ? 0 : 1;
    },
    outcome: ({ winner }) => (winner < 0 ? undefined : win(winner)),
  };
  expect(seat(game, ['greedy', 'greedy']).score(100)).toBe(1);
});

test('with four sides, a certain tie of all is worth less to an agent than two chances in five of winning', () => {
  const game = treeGame(4, turn(0, { tie: draw(), bet: gamble(0.4, win(0), win(1)) }));
  expect(seat(game, ['mcts:400', 'random', 'random', 'random']).opens(20, 'bet')).toBeGreaterThan(0.9);
});
