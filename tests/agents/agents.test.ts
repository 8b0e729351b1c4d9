import { draw, win } from 'evenkeel';
import { describe, expect, test } from 'vitest';
import { agentNames, agentProblem, defaultAgent } from '../../src/agents/spec.ts';
import coin from '../fixtures/coin.ts';
import connectFour from '../fixtures/connect-four.ts';
import pig from '../fixtures/pig.ts';
import { gamble, noise, seat, treeGame, turn } from './table.ts';

describe('guessing a coin', () => {
  const agents = ['random', 'greedy', 'mcts:30', 'peek', coin.agents.peek];

  test.each(['hidden', 'future'].flatMap((kind) => agents.map((agent) => [kind, agent])))(
    'a %s coin: %s wins half the time',
    (kind, agent) => {
      const score = seat(coin, [agent, 'random'], { params: { coin: kind } }).score(2000);
      expect(Math.abs(score - 0.5)).toBeLessThan(noise(0.5, 2000));
    },
  );

  test.each(['greedy', 'mcts', 'mcts:2', 'peek'])('an open coin: %s always wins', (agent) => {
    expect(seat(coin, [agent, 'random'], { params: { coin: 'open' } }).score(100)).toBe(1);
  });

  test.each(['greedy', 'mcts'])('%s needs no script to read an open coin, or one that is not hidden', (agent) => {
    expect(seat({ ...coin, agents: undefined }, [agent, 'random'], { params: { coin: 'open' } }).score(100)).toBe(1);
    expect(seat({ ...coin, resample: undefined }, [agent, 'random']).score(100)).toBe(1);
  });

  test.each(agents)('%s neither emits nor disturbs the dice', (agent) => {
    const faces = (player) =>
      seat(coin, [player, 'random'], { params: { coin: 'future' } })
        .playAll(50)
        .map(({ outcome, moves, events }) => [(moves[0] === 'heads') === (outcome.sides[0] === 0), events]);
    expect(faces(agent)).toEqual(faces(() => 'heads'));
  });
});

test.each([
  ['pig', pig, ['mcts:12', 'greedy'], { target: 20 }],
  ['Connect Four', connectFour, ['mcts:40', 'random'], {}],
  ['coin', coin, ['peek', 'random'], {}],
])('a game of %s is the same whatever was played before it', (_name, game, players, params) => {
  const alone = [0, 1, 2, 3, 4, 5].map((number) => seat(game, players, { params }).play(number));
  expect(seat(game, players, { params }).playAll(6)).toEqual(alone);
});

test.each(['random', 'greedy', 'mcts:1', 'mcts:7', 'mcts:40'])('%s breaks ties evenly', (agent) => {
  const table = seat(treeGame(1, turn(0, { a: win(0), b: win(0), c: win(0) })), [agent]);
  for (const action of 'abc') expect(Math.abs(table.opens(1500, action) - 1 / 3)).toBeLessThan(noise(1 / 3, 1500));
});

describe('greedy', () => {
  const [won, lost] = [win(0), win(1)];

  test('weighs a gamble by its odds, not by one lucky try', () => {
    const table = (p) => seat(treeGame(2, turn(0, { bet: gamble(p, won, lost), pass: draw() })), ['greedy', 'random']);
    expect(table(1 / 6).opens(500, 'bet')).toBeLessThan(0.03);
    expect(table(5 / 6).opens(500, 'bet')).toBeGreaterThan(0.97);
  });

  test('never takes the worse of two like gambles for the better', () => {
    const game = treeGame(2, turn(0, { poor: gamble(0.3, won, lost), good: gamble(0.7, won, lost) }));
    expect(seat(game, ['greedy', 'random']).opens(200, 'good')).toBe(1);
  });

  test('follows evaluate, but puts a sure win above any estimate', () => {
    const race = (target) => ({
      ...treeGame(1, undefined),
      setup: () => ({ total: 0 }),
      actor: () => 0,
      actions: () => [1, 3, 2],
      apply: (state, step) => {
        state.total += step;
      },
      outcome: ({ total }) => (total === target ? win(0) : undefined),
      evaluate: ({ total }) => Math.min(1, total / 9),
    });
    for (const { moves } of seat(race(10), ['greedy']).playAll(20)) expect(moves).toEqual([3, 3, 3, 1]);
  });

  test.each([Number.NaN, 7, undefined])('refuses an estimate of %s', (estimate) => {
    const table = seat({ ...connectFour, evaluate: () => estimate }, ['greedy', 'random']);
    expect(table.play).toThrow(`evaluate must give a number from 0 to 1, not ${estimate}`);
  });
});

describe('a script', () => {
  test('has a memory of its own for each side and game', () => {
    const counts = [];
    const script = (_state, actions, { memory }) => {
      memory.count = (memory.count ?? 0) + 1;
      counts.push(memory.count);
      return actions[0];
    };
    seat(connectFour, [script, script], { maxSteps: 4 }).playAll(2);
    expect(counts).toEqual([1, 1, 2, 2, 1, 1, 2, 2]);
  });

  test.each([
    [9, '9'],
    ['3', '"3"'],
    [undefined, 'undefined'],
    [Promise.resolve(3), 'a promise'],
  ])('is stopped when it gives %s', (action, shown) => {
    expect(seat(connectFour, [() => action, 'random']).play).toThrow(
      `The agent "./mine.ts" chose ${shown}, but must return one of its actions: 0, 1, 2, 3, 4, 5, 6`,
    );
  });

  test('cannot make an action legal by adding it to the list', () => {
    const script = (_state, actions) => actions[actions.push(9) - 1];
    expect(seat(connectFour, [script, 'random']).play).toThrow('chose 9');
  });

  test.each(['last', 'mcts:20'])('may consume its list and ask for actions again, as %s', (agent) => {
    const tidy = (_state, actions) => actions.at(-1);
    const messy = (state, actions) => {
      connectFour.actions({ ...state, heights: [0, 6, 6, 6, 6, 6, 6] });
      return actions.reverse().splice(0)[0];
    };
    const games = (last) => seat({ ...connectFour, agents: { last } }, [agent, 'random']).playAll(5);
    expect(games(messy)).toEqual(games(tidy));
  });
});

describe('forbid', () => {
  const game = treeGame(2, turn(0, { nuke: win(0), wait: turn(0, { nuke: draw() }), yield: win(1) }));

  test.each(['random', 'greedy', 'mcts:20'])('keeps %s from a kind until nothing else is left', (use) => {
    const played = seat(game, [{ use, forbid: ['nuke', 'yield'] }, 'random']).playAll(20);
    for (const { moves } of played) expect(moves).toEqual(['wait', 'nuke']);
    expect(seat(game, [{ use, forbid: ['nuke', 'wait', 'yield'] }, 'random']).opens(50, 'nuke')).toBeGreaterThan(0);
  });

  test('is made known to the script that it binds, and to no other', () => {
    const known = [];
    const note = (_state, actions, { side, forbidden }) => {
      known[side] = forbidden;
      return actions[0];
    };
    seat({ ...connectFour, agents: { note } }, [{ use: 'note', forbid: ['nuke'] }, 'note']).play();
    expect(known).toEqual([['nuke'], []]);
  });

  test('goes by the kinds that a game gives to integers', () => {
    const kinded = { ...connectFour, kind: (column) => (column < 6 ? 'inner' : 'edge') };
    expect(seat(kinded, [{ use: 'random', forbid: ['inner'] }, 'random']).opens(20, 6)).toBe(1);
  });

  test('binds the searching side in its plans, and no other', () => {
    const banned = [{ use: 'mcts', forbid: ['nuke'] }, 'random'];
    const own = treeGame(2, turn(0, { arm: turn(0, { nuke: win(0), yield: win(1) }), peace: draw() }));
    expect(seat(own, ['mcts', 'random']).opens(20, 'arm')).toBe(1);
    expect(seat(own, banned).opens(20, 'peace')).toBe(1);
    const theirs = treeGame(2, turn(0, { taunt: turn(1, { nuke: win(1), yield: win(0) }), peace: draw() }));
    expect(seat(theirs, banned).opens(20, 'peace')).toBe(1);
  });
});

describe('names', () => {
  test('the default is the first script, or else mcts', () => {
    expect([pig, connectFour].map(defaultAgent)).toEqual([{ use: 'holdAt20' }, { use: 'mcts' }]);
  });

  test("a game's own script wins a clash", () => {
    const game = { ...connectFour, agents: { greedy: (_state, actions) => actions[0] } };
    expect(agentNames(game)).toEqual(['greedy', 'random', 'mcts', 'trained']);
    expect(seat(game, ['greedy', 'random']).opens(20, 0)).toBe(1);
  });

  test.each(['random', 'mcts', 'mcts:1', 'holdAt20', '../mine.ts'])('%s is an agent', (use) => {
    expect(agentProblem(pig, use)).toBeUndefined();
  });

  test.each([
    ['gredy', 'Did you mean "greedy"?'],
    ['constructor', 'Unknown agent'],
    ['greedy:5', 'Only mcts takes a budget'],
    ['mine.ts', 'starts with ./'],
    ...['0', '2s', '', '-1', '1.5', '1e3', '99999999'].map((budget) => [
      `mcts:${budget}`,
      'whole number of iterations',
    ]),
  ])('%s is not', (use, message) => {
    expect(agentProblem(pig, use)).toContain(message);
  });
});
