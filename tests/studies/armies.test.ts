import { expect, test } from 'vitest';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { MUSTER, total } from '../support/lists.ts';
import { csvFiles, studyView } from '../support/studies.ts';

const run = (armies, params = {}, games = 1500) => runHere({ game: fixture('muster'), games, params, armies });
const itemsOf = (army) =>
  army.split(', ').flatMap((part) =>
    Array(Number.parseInt(part, 10))
      .fill(part.replace(/^\d+ x /, '').split(' + '))
      .flat(),
  );

test("a faction's strongest list is found, and the answer names what strong lists take", async () => {
  const results = await run(
    { forces: ['red', 'blue'], points: 300, faction: 'south' },
    { 'upgrades.shield.for': 'spear' },
  );
  expect(results.armies[0]).toMatchObject({ rank: 1, army: '5 x horse', points: 300 });
  expect(csvFiles(results).find(({ path }) => path === 'armies.csv').content).toMatch(
    /^rank,army,points,score,ci_low,ci_high\n1,5 x horse,300,/,
  );
  const { headline, detail } = studyView(results).answer;
  expect(headline).toBe('The strongest list found is 5 x horse');
  expect(detail).toMatch(/Every strong list takes horse/);
  expect(detail).not.toMatch(/spear|giant|shield/);
});

test('every party of a size is ranked, and each score is near its exact odds', async () => {
  const results = await run({ forces: ['red'], size: 3, faction: 'north' }, { foe: 180 });
  expect(results.armies).toHaveLength(9);
  for (const { army, score } of results.armies) {
    expect(
      Math.abs(score - 1 / (1 + Math.exp((180 - total(itemsOf(army), (item) => MUSTER[item])) / 60))),
    ).toBeLessThan(0.13);
  }
  expect(studyView(results).answer.headline).toMatch(/^The strongest party (found )?is 2 x giant, 1 x spear$/);
  expect(studyView(results).answer.detail).toMatch(/The weakest is 3 x bow.*Every strong party takes giant/);
});

test('where every list is as good as any other, none is called the strongest', async () => {
  const units = Object.fromEntries(
    Object.keys(MUSTER)
      .slice(0, 6)
      .map((unit) => [unit, { worth: 0 }]),
  );
  const results = await run({}, { units, upgrades: { shield: { worth: 0 }, banner: { worth: 0 } } }, 400);
  expect(studyView(results).answer.headline).toBe('No list was found that clearly does better than a random one');
});

test.each([
  [{ faction: 'nroth' }, {}, /armies.faction: .*Did you mean "north"/],
  [{ points: 20 }, {}, /armies.points: No legal list was found for 20 points/],
  [{ size: 21 }, {}, /armies.size: red holds from 1 to 20 units/],
  [{ forces: ['red'], size: 3, points: 60 }, {}, /No legal list was found for 3 units and 60 points/],
  [{}, { foe: 100 }, /Name one or two of red, blue/],
])('%j is refused before any game', async (armies, params, message) => {
  await expect(run(armies, params)).rejects.toThrow(message);
});
