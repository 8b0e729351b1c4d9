import { expect, test } from 'vitest';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

const SEEDS = 80;
const TIMEOUT = 900_000;
const WORTH = { bow: 30, horse: 80, giant: 120 };

// Under the square law the fitted curve is the wrong one, and with many games to a pairing its misfit outweighs luck.
test.each([
  ['logistic', 600],
  ['square', 8000],
])(
  'under the %s law and from %i games, about 95 in 100 intervals of price hold the truth',
  async (law, games) => {
    const price = { forces: ['left', 'right'], budget: 400, anchor: 'spear' };
    const hits = [];
    for (let seed = 0; seed < SEEDS; seed++) {
      const { prices } = await runHere({ game: fixture('auction'), games, seed, params: { law }, price });
      for (const { unit, ci_low, ci_high } of prices.slice(1))
        hits.push(ci_low <= WORTH[unit] && WORTH[unit] <= ci_high);
    }
    const covered = hits.filter(Boolean).length;
    console.info(`price, ${law}: ${covered} of ${hits.length}`);
    expect(covered / hits.length).toBeGreaterThan(0.9);
    expect(covered / hits.length).toBeLessThan(0.99);
  },
  TIMEOUT,
);
