import { expect, test, vi } from 'vitest';
import arcade from '../../src/games/arcade/index.ts';
import { seat } from './table.ts';

test.each([
  ['greedy', 40],
  ['mcts:8', 10],
])('%s beats random at arcade from either seat', (agent, games) => {
  expect(seat(arcade, [agent, 'random']).score(games, 0)).toBeGreaterThanOrEqual(0.9);
  expect(seat(arcade, ['random', agent]).score(games, 1)).toBeGreaterThanOrEqual(0.9);
});

test.each(['greedy', 'mcts:8'])("%s plays the same games with the built-in copy as with arcade's own", (agent) => {
  const games = (game) => seat(game, [agent, 'balanced']).playAll(4);
  const copy = vi.fn(arcade.copy);
  expect(arcade.copy).toBeTypeOf('function');
  expect(games({ ...arcade, copy })).toEqual(games({ ...arcade, copy: undefined }));
  expect(copy).toHaveBeenCalled();
});
