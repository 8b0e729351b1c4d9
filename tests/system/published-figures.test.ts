import { describe, expect, test } from 'vitest';
import { runExperiment } from '../../src/index.ts';
import { fixture } from '../support/command.ts';

const GAMES = 100_000;

const play = (name, more = {}) => runExperiment({ game: fixture(name), games: GAMES, ...more }, { workers: 2 });

/** How many standard errors a count lies from a published share, which was printed to within `rounding`. */
function errorsFrom(count, share, rounding = 0) {
  return Math.max(0, Math.abs(count / GAMES - share) - rounding) / Math.sqrt((share * (1 - share)) / GAMES);
}

describe('tic-tac-toe at random (American Mathematical Monthly, problem E1324)', () => {
  test('goes 737, 363 and 160 times in 1,260', async () => {
    const [first, second] = (await play('tic-tac-toe', { agents: 'random' })).winRates;
    expect(errorsFrom(first.wins, 737 / 1260)).toBeLessThan(4);
    expect(errorsFrom(second.wins, 363 / 1260)).toBeLessThan(4);
    expect(errorsFrom(first.draws, 160 / 1260)).toBeLessThan(4);
    expect([first.losses, second.losses, second.draws]).toEqual([second.wins, first.wins, first.draws]);
  });

  test('is far from that without the diagonals', async () => {
    const [first] = (await play('tic-tac-toe', { agents: 'random', params: { diagonals: false } })).winRates;
    expect(errorsFrom(first.wins, 737 / 1260)).toBeGreaterThan(4);
  });
});

describe('a battle in Risk (Osborne 2003)', () => {
  test.each([
    [1, 0.417],
    [3, 0.47],
    [5, 0.506],
    [10, 0.568],
  ])('with %i armies each goes to the attacker %f of the time', async (armies, share) => {
    const [attacker] = (await play('risk', { params: { armies } })).winRates;
    expect(errorsFrom(attacker.wins, share, 0.0005)).toBeLessThan(4);
  });

  test('is far from that if ties go to the attacker', async () => {
    const [attacker] = (await play('risk', { params: { armies: 3, ties: 'attacker' } })).winRates;
    expect(errorsFrom(attacker.wins, 0.47, 0.0005)).toBeGreaterThan(4);
  });
});

test('Pig, holding at 20, goes to the first player 0.5347 of the time', async () => {
  const [first] = (await play('pig')).winRates;
  expect(errorsFrom(first.wins, 0.5347)).toBeLessThan(4);
});

test('Connect Four at random: the first player wins 0.556, 0.0026 are drawn, and games take 21.3 moves', async () => {
  const { winRates, metrics } = await play('connect-four', { agents: 'random' });
  const length = metrics.find((row) => row.metric === 'length' && row.per === 'game');
  expect(errorsFrom(winRates[0].wins, 0.556, 0.0005)).toBeLessThan(4);
  expect(errorsFrom(winRates[0].draws, 0.0026, 0.00005)).toBeLessThan(4);
  expect(Math.abs(length.mean - 21.3)).toBeLessThan(0.05 + (4 * length.sd) / Math.sqrt(GAMES));
});
