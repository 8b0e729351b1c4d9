import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomListsOf } from '../../src/armies/legal-lists.ts';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { runKey } from '../../src/engine/seed.ts';
import { VariantLoader } from '../../src/play/seating.ts';
import { replayGame } from '../../src/replay/replay-game.ts';
import { playGame } from '../../src/testing/play-game.ts';
import muster from '../fixtures/muster.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

const random = (points, faction?) => ({ random: { points, ...(faction && { faction }) } });
const drawn = (params, game, seed = 1) =>
  randomListsOf(muster, valuesOf(muster.params, params)).valuesFor(runKey(seed), game);
const total = (values, force, column) => values[force].reduce((sum, name) => sum + values.units[name][column], 0);
const run = (params, others = {}) => runHere({ game: fixture('muster'), games: 300, params, ...others });

test('a list is one that could have been written, within its points and faction, and has room for no further unit', () => {
  const faction = fc.constantFrom('north', 'south', undefined);
  fc.assert(
    fc.property(fc.integer({ min: 40, max: 1500 }), faction, fc.nat(), (points, faction, game) => {
      const values = drawn({ red: random(points, faction) }, game);
      expect(valuesOf(muster.params, { red: [...values.red] }).red).toEqual(values.red);
      const left = points - total(values, 'red', 'cost');
      expect(left).toBeGreaterThanOrEqual(0);
      if (values.red.length < 20) expect(left).toBeLessThan(faction === 'north' ? 40 : 35);
      if (faction) expect(new Set(values.red.map((name) => values.units[name].faction))).toEqual(new Set([faction]));
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('lists vary, take every unit and upgrade, and spend 98% of their points on average', () => {
  const all = [...Array(200).keys()].map((game) => drawn({ red: random(400) }, game));
  expect(new Set(all.map(({ red }) => String(red.toSorted()))).size).toBeGreaterThan(150);
  expect(new Set(all.flatMap(({ red }) => red.flatMap((name) => name.split(' + ')))).size).toBe(8);
  expect(all.reduce((sum, values) => sum + total(values, 'red', 'cost'), 0) / 200).toBeGreaterThan(0.98 * 400);
});

test("a list depends on the seed and the game's number, and not on the other force", () => {
  const red = (blue, game, seed) => drawn({ red: random(400), blue }, game, seed).red;
  expect(red(random(300), 5, 1)).toEqual(red(['axe'], 5, 1));
  expect(red(['axe'], 6, 1)).not.toEqual(red(['axe'], 5, 1));
  expect(red(['axe'], 5, 2)).not.toEqual(red(['axe'], 5, 1));
});

test('the win rate is that of the exact odds of the lists drawn, which keep to a rule that few lists meet', async () => {
  const params = { red: random(400), blue: random(350), rule: 'one giant' };
  const { winRates, run: record } = await run(params, { games: 400 });
  const lists = randomListsOf(muster, valuesOf(muster.params, params));
  const all = [...Array(400).keys()].map((game) => lists.valuesFor(runKey(record.experiment.seed), game));
  expect(all.flatMap((values) => muster.validate(values) ?? [])).toEqual([]);
  const exact = all.reduce((sum, values) => sum + muster.prepare(values).redWins, 0) / 400;
  expect(winRates[0].errors).toBe(0);
  expect(Math.abs(winRates[0].win_rate - exact)).toBeLessThan(0.07);
  expect(record.warnings).toEqual([]);
});

test('a replay and playGame have the lists and the winner of the run', async () => {
  const params = { red: random(400, 'north'), blue: random(400, 'south') };
  const { winRates, run: record } = await run(params, { games: 30 });
  const loaded = await new VariantLoader(process.cwd()).load(record.variants[0]);
  const replays = [...Array(30).keys()].map((game) => replayGame(loaded, game, { ...record.experiment, folder: '.' }));
  expect(replays.filter(({ sharers }) => sharers[0] === 0)).toHaveLength(winRates[0].wins);
  expect(replays[0].steps[0].text).toMatch(/^Set-up\. red: \d x (spear|bow|giant).*\. blue: \d x (axe|horse|sling)/);
  for (const { game, sharers } of replays) expect(playGame(muster, { params, game }).outcome.sides).toEqual(sharers);
});

test('points can be swept', async () => {
  const sweep = { params: { 'red.random.points': [200, 600] } };
  const { winRates } = await run({ red: random(400), blue: random(400) }, { sweep });
  const [poor, rich] = winRates.filter(({ side }) => side === 'red');
  expect(poor.win_rate).toBeLessThan(0.12);
  expect(rich.win_rate).toBeGreaterThan(0.88);
});

test.each([
  [{ red: random(400), rule: 'never' }, /No legal list was found for red at 400 points\. No army will do/],
  [
    { red: random(400, 'north'), units: { spear: { cost: 0 }, bow: { cost: 0 }, giant: { cost: 0 } } },
    /has a cost above 0/,
  ],
  [{ red: random(30) }, /red cannot buy any unit for 30 points/],
  [{ red: random(400, 'nroth') }, /Did you mean "north"/],
])('%j is refused before any game', async (params, message) => {
  await expect(run(params)).rejects.toThrow(message);
});
