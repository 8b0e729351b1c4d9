import { expect, test } from 'vitest';
import { inEmptyFolder, write } from '../input/folder.ts';
import { evenkeel, readCsv } from '../support/command.ts';

inEmptyFolder();

test('a built-in game with one rule replaced can be compared with the original', async () => {
  write({
    'house.ts': `import { defineGame, draw } from 'evenkeel';
import { arcade } from 'evenkeel/games';

export default defineGame({
  ...arcade,
  outcome(state, rules) {
    const outcome = arcade.outcome(state, rules);
    return outcome?.reason === 'time' ? draw('time') : outcome;
  },
});`,
    'house.yaml': `game: arcade
games: 100
params: { maxRounds: 5 }
compare: { variants: { published: {}, house: { game: ./house.ts } } }`,
  });
  expect((await evenkeel('run', 'house.yaml', '--workers', 1, '--no-report', '--games-csv')).code).toBe(0);

  const games = readCsv('results/house/games.csv');
  const [published, house] = ['published', 'house'].map((name) => games.filter(({ variant }) => variant === name));
  const underHouseRule = (game) => (game.reason === 'time' ? 'draw' : game.result);
  expect(published.some(({ reason, result }) => reason === 'time' && result === 'win')).toBe(true);
  expect(house.map(({ result, length }) => [result, length])).toEqual(
    published.map((game) => [underHouseRule(game), game.length]),
  );
  expect(readCsv('results/house/comparison.csv')).toMatchObject([{ variant: 'house', baseline: 'published' }]);
});
