import { defeat, draw, win } from 'evenkeel';
import { expect, test } from 'vitest';
import { scoreOf } from '../../src/engine/outcome.ts';
import connectFour from '../fixtures/connect-four.ts';
import { gamble, seat, treeGame, turn } from './table.ts';

const LINES = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const noughts = {
  name: 'noughts and crosses',
  sides: () => ['crosses', 'noughts'],
  setup: () => ({ marks: [0, 0], turn: 0 }),
  actor: (state) => state.turn,
  actions: ({ marks }) => CELLS.filter((cell) => !((marks[0] | marks[1]) & (1 << cell))),
  apply(state, cell) {
    state.marks[state.turn] |= 1 << cell;
    state.turn = 1 - state.turn;
  },
  outcome({ marks, turn }) {
    if (LINES.some((line) => (marks[1 - turn] & line) === line)) return win(1 - turn);
    return (marks[0] | marks[1]) === 0o777 ? draw() : undefined;
  },
};

const solved = new Map();

/** The first side's score under perfect play, by brute force. */
function solve(moves) {
  const state = noughts.setup();
  for (const move of moves) noughts.apply(state, move);
  const outcome = noughts.outcome(state);
  if (outcome) return scoreOf(outcome, 0);
  const key = String(state.marks);
  if (!solved.has(key)) {
    const scores = noughts.actions(state).map((move) => solve([...moves, move]));
    solved.set(key, state.turn === 0 ? Math.max(...scores) : Math.min(...scores));
  }
  return solved.get(key);
}

test.each([0, 1])('in noughts and crosses, every move of side %i is perfect', (side) => {
  const players = side === 0 ? ['mcts:3000', 'random'] : ['random', 'mcts:3000'];
  for (const { moves } of seat(noughts, players).playAll(20)) {
    for (let at = side; at < moves.length; at += 2)
      expect(solve(moves.slice(0, at + 1))).toBe(solve(moves.slice(0, at)));
  }
});

const [won, lost] = [win(0), win(1)];

test.each([
  [0.4, 'twice'],
  [0.58, 'once'],
])('against two chances of 0.7 in a row, one of %f means choosing "%s"', (p, best) => {
  const second = turn(0, { on: gamble(0.7, won, lost), stop: lost });
  const game = treeGame(2, turn(0, { once: gamble(p, won, lost), twice: gamble(0.7, second, lost) }));
  expect(seat(game, ['mcts:2000', 'random']).opens(20, best)).toBe(1);
});

test.each([
  ['chance', (dice) => dice.chance(0.5)],
  ['roll', (dice) => dice.stream('coin', 1).roll(2) === 1],
  ['pick', (dice) => dice.pick([true, false])],
  ['shuffle', (dice) => dice.shuffle([true, false])[0]],
])('knows that it will have seen a %s before it next decides', (_name, toss) => {
  const [heads, tails] = [turn(0, { heads: won, tails: lost }), turn(0, { heads: lost, tails: won })];
  const game = treeGame(2, turn(0, { look: (dice) => (toss(dice) ? heads : tails), bet: gamble(0.75, won, lost) }));
  expect(seat(game, ['mcts:500', 'random']).score(20)).toBe(1);
});

test('does not plan on knowing a secret, and copes with actions that depend on it', () => {
  const game = {
    name: 'secret',
    sides: () => ['guesser', 'keeper'],
    setup: ({ dice }) => ({ secret: dice.roll(3), moves: [] }),
    actor: ({ moves }) => (moves.length === 1 ? 1 : 0),
    actions: ({ moves, secret }) => [['guess', 'settle'], [`hum ${secret}`], [1, 2, 3]][moves.length],
    apply: (state, action) => void state.moves.push(action),
    outcome({ moves, secret }) {
      if (moves[0] === 'settle') return draw();
      return moves.length === 3 ? win(moves[2] === secret ? 0 : 1) : undefined;
    },
    resample: (state, _side, { dice }) => {
      state.secret = dice.roll(3);
    },
  };
  expect(seat(game, ['mcts:600', 'random']).opens(20, 'settle')).toBe(1);

  const keeperMayWin = {
    ...game,
    actions: ({ moves, secret }) => (moves.length === 0 ? ['guess', 'settle'] : ['a', 'b', secret === 1 ? 'win' : 'c']),
    outcome({ moves }) {
      if (moves[0] === 'settle') return draw();
      return moves.length === 2 ? win(moves[1] === 'win' ? 1 : 0) : undefined;
    },
  };
  expect(seat(keeperMayWin, ['mcts:600', 'random']).opens(20, 'guess')).toBe(1);
});

test('expects each of three sides to serve itself, and a partner to help', () => {
  const trusting = (shared) =>
    treeGame(3, turn(0, { trust: turn(2, { a: shared, b: win(1), c: defeat(), d: draw([2]) }), settle: draw() }));
  const players = ['mcts', 'random', 'random'];
  expect(seat(trusting(win([0, 2])), players).opens(20, 'trust')).toBe(1);
  expect(seat(trusting(win(0)), players).opens(20, 'settle')).toBe(1);
});

const endless = {
  name: 'endless',
  sides: () => ['alone'],
  setup: () => ({ steps: 0 }),
  actor: () => 0,
  actions: () => ['on', 'round'],
  apply: (state) => void state.steps++,
  outcome: () => undefined,
};

test('an endless game is capped at a small cost for each iteration', () => {
  let applied = 0;
  const { outcome } = seat({ ...endless, apply: () => void applied++ }, ['mcts:100'], { maxSteps: 3000 }).play();
  expect(outcome).toBeUndefined();
  expect(applied / (3000 * 100)).toBeLessThan(15);
});

test('takes a win that it could put off for ever', () => {
  const game = {
    ...endless,
    apply: (state, action) => {
      state.steps += action === 'on' ? 1 : 0;
    },
    outcome: ({ steps }) => (steps === 1 ? win(0) : undefined),
  };
  expect(seat(game, ['mcts']).opens(30, 'on')).toBe(1);
});

test('steers by evaluate where the end is out of sight', () => {
  const game = {
    ...endless,
    apply: (state, action) => {
      state.steps += action === 'on' ? 1 : 0;
    },
    evaluate: ({ steps }) => steps / 1000,
  };
  expect(seat(game, ['mcts:20'], { maxSteps: 10 }).opens(20, 'on')).toBe(1);
});

test('with more actions than iterations, it keeps to the script until it finds better', () => {
  const odds = (option) => (option === 0 ? 0.5 : option % 10 === 5 ? 0.9 : 0.2);
  const options = Array.from({ length: 60 }, (_, option) => [
    option,
    turn(0, { roll: gamble(odds(option), won, lost) }),
  ]);
  const game = treeGame(2, turn(0, Object.fromEntries(options)), {
    agents: { first: (_state, actions) => actions[0] },
  });
  const strength = (agent) =>
    seat(game, [agent, 'random'])
      .playAll(300)
      .reduce((sum, { moves }) => sum + odds(Number(moves[0])) / 300, 0);
  const ladder = ['mcts:1', 'mcts:10', 'mcts:40', 'mcts:400'].map(strength);
  expect(ladder[0]).toBeCloseTo(0.5, 9);
  expect(ladder).toEqual(ladder.toSorted((a, b) => a - b));
  expect(ladder[3]).toBeGreaterThan(0.88);
});

test.each(['mcts:16', 'mcts:200'])('%s seldom lets luck talk it out of a slightly better script', (agent) => {
  // Different dice decide the two bets, so that trying them in the same worlds is no help.
  const bet = (name, p) => (dice) => (dice.stream(name).chance(p) ? won : lost);
  const game = treeGame(2, turn(0, { sound: bet('a', 0.52), rash: bet('b', 0.48) }), {
    agents: { sound: () => 'sound' },
  });
  expect(seat(game, [agent, 'random']).opens(400, 'sound')).toBeGreaterThan(0.96);
});

test('at Connect Four, a larger budget beats a smaller from the worse seat', () => {
  expect(seat(connectFour, ['greedy', 'mcts:50']).score(40, 1)).toBeGreaterThan(0.75);
  expect(seat(connectFour, ['mcts:50', 'mcts:800']).score(40, 1)).toBeGreaterThan(0.75);
});
