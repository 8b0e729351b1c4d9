import { describe, expect, test } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { runKey } from '../../src/engine/seed.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { predictMean, predictWins } from '../../src/studies/playtests/predict.ts';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { studyView } from '../support/studies.ts';

inEmptyFolder();

const MANY = 1e9;
const fair = (games) => ({ games, wins: MANY / 2, played: MANY });

describe('what the model expects', () => {
  test('of a dozen tosses of a coin is the binomial table', () => {
    // 0 to 2 heads come 79 times in 4,096, and 0 to 3 come 299 times.
    const found = predictWins([fair(12)], 10, 0.05);
    expect(found).toMatchObject({ expected: 6, low: 3, high: 9 });
    expect(found.chance).toBeCloseTo((2 * 79) / 4096, 6);
    const caught = (p) => p ** 12 + 12 * p ** 11 * (1 - p) + 66 * p ** 10 * (1 - p) ** 2;
    expect([caught(0.5 + found.gap - 0.005) >= 0.8, caught(0.5 + found.gap) >= 0.8]).toEqual([false, true]);
    expect(predictWins([fair(4)], 4, 0.05)).toMatchObject({ low: 0, high: 4, gap: null });
  });

  test('of mixed set-ups is narrower than of their average', () => {
    const parts = [0.9, 0.1].map((rate) => ({ games: 1, wins: rate * MANY, played: MANY }));
    expect(predictWins(parts, 2, 0.05).chance).toBeCloseTo(2 * 0.09, 6);
  });

  test('allows for the luck of the simulation', () => {
    // After no win in 9 games, Jeffreys' rule gives the next a chance of 0.5 in 10.
    expect(predictWins([{ games: 1, wins: 0, played: 9 }], 1, 0.05).chance).toBeCloseTo(2 * 0.05, 9);
  });

  test('of a metric is that of the dice: 3d6 lies from 5 to 16', () => {
    const bins = [1, 2, 3, 4, 5, 6].map((from) => ({ from, to: null, count: 1e6 }));
    const dice = new KeyedDice(runKey(1));
    dice.begin(0);
    const found = predictMean([{ games: 3, bins, mean: 3.5, variance: 35 / 12 }], 16 / 3, 0.05, dice);
    expect(3 * found.low).toBeCloseTo(5, 4);
    expect(3 * found.high).toBeCloseTo(16, 4);
    expect(found.chance).toBeCloseTo((2 * 10) / 216, 2);
  });
});

describe('the sheet', () => {
  const load = (sheet, game = fixture('tug')) => {
    write({ 'club.csv': sheet });
    return loadExperiment({ game, playtests: 'club.csv' });
  };
  const setupsOf = async (sheet) => (await load(sheet)).experiment.study.setups;

  test('reads alike however it was saved or sorted', async () => {
    const clean = await setupsOf('winner,slope,pull\neast,0.5,4.5\nwest,1,6\ndraw,,\n');
    expect(clean.map(({ name, games }) => [name, games])).toEqual([
      ['base', 2],
      ['slope=0.5', 1],
    ]);
    const saved =
      '\uFEFFClub night;;;\r\n\r\nDate;Pull;Slope;Winner\r\n3 May;?;;Draw\r\n3 May;6;1; WEST \r\n;;;\r\n' +
      'Date;Pull;Slope;Winner\r\n4 May;4,5;0,5;East\r\nGood fun;;;\r\n';
    expect(await setupsOf(saved)).toEqual(clean);
  });

  test('is kept with the run, but is no rule that a worker must have', async () => {
    const { rules, sources } = await load('winner\ngreen', 'arcade');
    expect([rules.files, [...sources.keys()]]).toEqual([{}, ['./club.csv']]);
  });

  test('may give a whole force', async () => {
    const [{ patch }] = await setupsOf('winner,east\neast,"2 x goat, ox"');
    expect(patch.params).toEqual([{ east: ['goat', 'goat', 'ox'] }]);
  });

  test.each([
    ['slope,winner\n1,east\n1,eats', /^club.csv, row 3, column B: Unknown side "eats".*"east"/],
    ['winner,heaves\neast,40', /^club.csv, row 2, column B: heaves must be .* 2 to 10/],
    ['winner,pull\neast,lots', /^club.csv, row 2, column B: pull must be a number/],
    ['winner,east\neast,2 yak', /^club.csv, row 2, column B: Unknown unit "yak"/],
    ['victor,pull\neast,3', /^club.csv: No column is headed "winner"/],
    ['winner,pull\n', /^club.csv, row 1: There is no game/],
    ['winner,pull,Pull\neast,1,2', /^club.csv, row 1, column C: "Pull" heads column B too/],
  ])('%j is refused at its cell', async (sheet, message) => {
    expect(await refusal(load(sheet))).toEqual([expect.stringMatching(message)]);
  });

  test('warns of a misspelt heading and a game with no winner, but not of notes', async () => {
    expect((await load('date,winner,heavs,pull\n1 May,east,3,4\n2 May,,3,5')).warnings).toEqual([
      expect.stringMatching(/column C: "heavs" .* Did you mean "heaves"/),
      expect.stringMatching(/row 3, column B: This row names no winner/),
    ]);
  });
});

describe('the study', () => {
  const play = (members, sheet) => {
    write({
      'g.ts': `import { defeat, defineGame, int, win } from 'evenkeel';
        export default defineGame({ name: 'die', params: { need: int(4) }, sides: () => ['a', 'b'], actor: () => 0,
          setup: ({ dice, params }) => ({ isHit: dice.roll(6) >= params.need }), actions: () => ['go'], apply() {}, ${members} });`,
      'club.csv': sheet,
    });
    return runHere({ game: './g.ts', games: 600, playtests: 'club.csv' });
  };
  const RIVALS = 'outcome: ({ isHit }) => win(isHit ? 0 : 1)';

  test('judges each game by its own set-up', async () => {
    const sheet = (sure, never) => `need,winner\n${`1,${sure}\n`.repeat(8)}${`7,${never}\n`.repeat(2)}`;
    const results = await play(RIVALS, sheet('a', 'b'));
    expect(results.playtests[0]).toMatchObject({ figure: 'a wins', observed: 8, expected: 8, verdict: 'consistent' });
    expect((await play(RIVALS, sheet('b', 'a'))).playtests[0]).toMatchObject({ observed: 2, verdict: 'contradicts' });
  });

  test('takes one member of a party for all', async () => {
    const results = await play('outcome: ({ isHit }) => (isHit ? win([0, 1]) : defeat())', 'winner\na\nwon\nlost\nb');
    expect(results.playtests.map(({ observed }) => observed)).toEqual([3, 3]);
    const { headline, detail } = studyView(results).answer;
    expect(headline).toContain('too few to confirm it');
    expect(detail).toMatch(/the party won 3 of 4 games.*could miss any error/);
  });

  test('refuses "won" where the sides are rivals', async () => {
    expect(await refusal(play(RIVALS, 'winner\nwon'))).toEqual([expect.stringContaining('several winners')]);
  });
});
