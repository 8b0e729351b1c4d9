import { expect, test } from 'vitest';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

const SEEDS = 300;

test.each([
  ['logistic', {}],
  ['bent', {}],
  ['shelves', {}],
  ['flat', { measure: { metric: 'noisy' }, target: 3.7 ** 2 }],
])('on a %s response, the interval of tune holds the truth about 95 times in 100', async (shape, tune) => {
  let covered = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const experiment = { game: fixture('dial'), games: 3000, seed, params: { shape }, tune: { param: 'x', ...tune } };
    const [{ ci_low, ci_high }] = (await runHere(experiment)).tuning;
    covered += ci_low !== null && ci_low <= 3.7 && 3.7 <= ci_high;
  }
  console.info(`tune, ${shape}: ${covered} of ${SEEDS}`);
  expect(covered / SEEDS).toBeGreaterThan(0.92);
  expect(covered / SEEDS).toBeLessThan(0.99);
});
