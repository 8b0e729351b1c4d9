import { expect, test } from 'vitest';
import { runExperiment } from '../../src/run/run-experiment.ts';

test.each([
  [{ worker: 1 }, 'Did you mean "workers"?'],
  [{ seed: 5 }, 'Unknown option "seed"'],
  [{ out: 5 }, 'out must name a folder.'],
])('the options %j are refused', async (options, message) => {
  await expect(runExperiment('arcade', options)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});
