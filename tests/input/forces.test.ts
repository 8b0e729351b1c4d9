import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { fixture } from '../support/command.ts';

const matchups = (forces, ...units) => ({
  matchups: { forces, entrants: Object.fromEntries(units.map((unit) => [unit, { force: [unit] }])) },
});

test.each([
  matchups(['orange', 'green'], 'tank', 'interceptor'),
  { price: { forces: ['orange', 'green'], budget: 300, anchor: 'tank' } },
])("a force named after a side is refused in another's seat: %j", async (study) => {
  await expect(loadExperiment({ game: 'arcade', ...study })).rejects.toThrow(
    "takes green's force and then orange's, but has orange first",
  );
});

test('other forces draw a warning when they are not in the order of the game', async () => {
  const warningsOf = async (forces) =>
    (await loadExperiment({ game: fixture('hands'), ...matchups(forces, 'rock', 'paper') })).warnings;
  expect(await warningsOf(['left', 'right'])).toEqual([]);
  expect(await warningsOf(['right', 'left'])).toEqual([expect.stringContaining('declares left before right')]);
});
