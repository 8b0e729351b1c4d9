import { expect, test } from 'vitest';
import { allBlocks } from '../../src/report/content.ts';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { runHere } from '../support/in-process.ts';
import { csvFiles, printed, studyCharts, wholeReport } from '../support/studies.ts';

inEmptyFolder();

const RULES = `rulebook: Test
units:
  Archers: { cost: 20, models: 2, weapons: Bow }
  Ogres: { cost: 30, models: 2, wounds: 2, weapons: Club }
weapons:
  Bow: { range: 20, damage: 1 }
  Club: { range: Melee, damage: 3 }
upgrades:
  Third: { cost: 10, models: 1 }
attack:
  steps: { hit: { need: 4 + (distance > 10) } }
  damage: weapon.damage
`;

function odds(question, more = {}, rules = RULES) {
  write({ 'rules.yaml': rules });
  return runHere({ game: 'rules.yaml', odds: question, ...more });
}

test('writes the exact figures of each attack', async () => {
  const results = await odds({ attackers: 'archers', targets: ['Ogres'], distance: 5 });
  const files = Object.fromEntries(csvFiles(results).map(({ path, content }) => [path, content.trim().split(/\r?\n/)]));
  expect(files['odds.csv']).toEqual([
    'attacker,target,mean_damage,mean_kills,destroy_chance,damage_per_point',
    'Archers,Ogres,1,0.25,0,0.05',
  ]);
  expect(files['odds-distributions.csv']).toEqual([
    'attacker,target,measure,value,share,at_least',
    ...['damage,0,0.25,1', 'damage,1,0.5,0.75', 'damage,2,0.25,0.25', 'kills,0,0.75,1', 'kills,1,0.25,0.25'].map(
      (row) => `Archers,Ogres,${row}`,
    ),
  ]);
  expect(printed(results)).toMatch(/^An attack by Archers on Ogres removes 1 wound on average\./);
});

test.each([
  ['at full range', {}, [2 / 3, 2 / 3, 0, 0]],
  ['out of range', { distance: 21 }, [0, 0, 0, 0]],
  ['in melee', { melee: true }, [0, 0, 1, 2]],
  ['with an upgrade', { attackers: ['Archers + third'], targets: 'Ogres' }, [1]],
])('every unit against every other, %s', async (_, question, means) => {
  const results = await odds(question);
  expect(results.odds.map((row) => row.mean_damage)).toEqual(means.map((mean) => expect.closeTo(mean, 12)));
});

test('follows the parameters of the experiment', async () => {
  const results = await odds({ attackers: 'Archers', targets: 'Ogres' }, { params: { 'attack.steps.hit.need': 2 } });
  expect(results.odds[0].mean_damage).toBeCloseTo(5 / 3, 12);
});

test('the report speaks of attacks, and not of games', async () => {
  const results = await odds({});
  const { sections } = wholeReport(results);
  const said = sections.filter(({ id }) => id !== 'parameters').flatMap(({ blocks }) => allBlocks(blocks));
  const text = JSON.stringify(said.filter(({ kind }) => kind !== 'chart'));
  expect(text).toContain('With no ranged weapon, and so no damage: Ogres.');
  expect(text.replace('No game was played', '')).not.toMatch(/\b(games?|agent|seed|interval|win rate)\b/i);
  expect(studyCharts(results).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['odds-damage', 'odds-damage-chances']),
  );
});

test('says so when it had to sample', async () => {
  const huge = RULES.replace('need: 4 + (distance > 10)', 'roll: d1000, bonus: d4, need: d1000');
  const { run } = await odds({ attackers: 'Archers', targets: 'Ogres' }, {}, huge);
  expect(run.warnings).toEqual([expect.stringMatching(/sampled by rolling 20,000 times: Archers against Ogres/)]);
});

test.each([
  [{ targets: ['Archers', 'Orges'] }, {}, /odds.targets\[1\]: Unknown unit "Orges". Did you mean "Ogres"/],
  [{ attackers: 'Archers + Thrid' }, {}, /Unknown upgrade "Thrid"/],
  [{}, { precision: 0.01 }, /no game is played/],
  [{}, { game: 'arcade' }, /odds needs a rulebook/],
])('refuses %j %j', async (question, more, message) => {
  expect(await refusal(odds(question, more))).toEqual([expect.stringMatching(message)]);
});
