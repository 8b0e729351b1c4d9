import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/run/load-experiment.ts';

const forces = ['green', 'orange'];
const armour = { force: { tank: 3 }, agent: 'greedy' };
const swarm = { force: { interceptor: 5 }, agent: 'greedy' };
const variantsOf = (...all) => ({ variants: Object.fromEntries(all.map((params, at) => [`v${at}`, { params }])) });
const warningsOf = async (study, flags) => (await loadExperiment({ game: 'arcade', ...study }, flags)).warnings;

test.each([
  [{ sweep: { params: { 'green.tank': [1, 3] } } }, 'green.tank is swept'],
  [{ tune: { param: 'green.tank', from: 1, to: 3 } }, 'green.tank is tuned'],
  [{ compare: variantsOf({ green: ['tank'] }, { green: ['interceptor'] }) }, 'green is set by every variant'],
  [{ matchups: { forces, entrants: { armour, swarm } } }, 'green is set by every entrant'],
  [{ price: { forces, budget: 300, anchor: 'tank' } }, 'green is filled with random armies'],
])('a setting that %j overrules is pointed out', async (study, cause) => {
  expect(await warningsOf(study, { set: ['green.tank=2'] })).toEqual([
    `--set green.tank=2: ${cause}, so this value of it is not used.`,
  ]);
});

test('so is an agent that is left without a seat', async () => {
  const warnings = await warningsOf({ matchups: { forces, entrants: { armour, swarm } } }, { agents: 'random' });
  expect(warnings).toEqual([expect.stringMatching(/^--agents: .* not used/)]);
});

test.each([
  { compare: variantsOf({}, { green: ['interceptor'] }) },
  { compare: variantsOf({ units: { tank: { cost: 1 } } }, { units: { tank: { cost: 2 } } }) },
  { matchups: { forces, entrants: { armour, plain: {} } } },
])('a setting that some game of %j keeps is not', async (study) => {
  expect(await warningsOf(study, { set: ['green.tank=2', 'units.tank.endurance=5'], agents: 'random' })).toEqual([]);
});
