import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyEquilibrium, equilibriumOf } from '../../src/stats/equilibrium.ts';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { studyView } from '../support/studies.ts';

inEmptyFolder();

const MIX = { rock: 1 / 2, paper: 1 / 3, scissors: 1 / 6, pebble: 0 };

function hands(more = {}, names = Object.keys(MIX)) {
  const entrants = Object.fromEntries(names.map((name) => [name, { force: [name] }]));
  return { game: fixture('hands'), matchups: { forces: ['left', 'right'], entrants }, ...more };
}

test("finds the equilibrium of a lopsided rock-paper-scissors and its dominated entrant, despite a seat's edge", async () => {
  const results = await runHere(hands({ games: 20_001 }));
  for (const { entrant, nash_share, nash_low, nash_high } of results.standings) {
    expect(Math.abs(nash_share - MIX[entrant])).toBeLessThan(0.02);
    expect(nash_high - nash_low).toBeLessThan(0.04);
  }
  expect(results.matchups).toHaveLength(12);
  const rock = results.matchups.find((row) => row.entrant === 'rock' && row.opponent === 'scissors');
  expect(rock).toMatchObject({ games: 20_001, losses: 20_001 - rock.wins, score: expect.closeTo(0.7, 1.6) });
  expect(results.run.study.dominated).toEqual([{ entrant: 'pebble', by: ['rock'] }]);
  expect(results.run.study.seats[0].value).toBeCloseTo(0.6, 2);
  expect(studyView(results).answer.headline).toBe('No entrant is best: each loses to another');
});

test('the intervals of scores and of the mix cover the truth about 95 times in 100', async () => {
  const covered = { score: 0, mix: 0 };
  for (let seed = 0; seed < 150; seed++) {
    const { standings } = await runHere(hands({ games: 400, seed }, ['rock', 'paper', 'scissors']));
    const rock = standings.find((row) => row.entrant === 'rock');
    covered.score += rock.ci_low <= 0.55 && 0.55 <= rock.ci_high;
    covered.mix += rock.nash_low <= MIX.rock && MIX.rock <= rock.nash_high;
  }
  for (const count of Object.values(covered)) expect(Math.abs(count / 150 - 0.95)).toBeLessThan(0.045);
});

test('no choice gains against an equilibrium, whatever the gains', () => {
  const gain = fc.integer({ min: -5, max: 5 });
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 7 }), fc.array(gain, { minLength: 49, maxLength: 49 }), (size, raw) => {
      const choices = [...Array(size).keys()];
      const gains = choices.map((one) => choices.map((other) => (raw[7 * one + other] - raw[7 * other + one]) / 20));
      for (const mix of [equilibriumOf(gains), anyEquilibrium(gains)]) {
        expect(mix.reduce((sum, share) => sum + share)).toBeCloseTo(1, 6);
        for (const row of gains) expect(row.reduce((sum, won, other) => sum + won * mix[other], 0)).toBeLessThan(1e-6);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['drawn', 'by seat'])('when every game ends %s, no entrant is favoured', async (ends) => {
  const results = await runHere(hands({ games: 100, params: { ends } }));
  for (const row of results.standings) expect(row).toMatchObject({ score: 0.5, nash_share: 0.25, nash_low: 0 });
  expect(studyView(results).answer.headline).toMatch(/^Undecided/);
});

test.each([1, 2, 3])('%i games a pair give a sane answer', async (games) => {
  const results = await runHere(hands({ games }));
  expect(JSON.stringify([results.matchups, results.standings, studyView(results)])).not.toMatch(/NaN|null/);
  expect(results.run.study.beats.flat()).toEqual([]);
});

test('with agents as entrants it is a ladder, and names that are numbers keep their order', async () => {
  const entrants = '    300: { agent: random }\n    200: { agent: mcts:60 }\n    100: { agent: mcts:8 }';
  write({
    'e.yaml': `game: ${JSON.stringify(fixture('connect-four'))}\ngames: 120\nmatchups:\n  entrants:\n${entrants}`,
  });
  const results = await runHere('e.yaml');
  expect(results.run.study.entrants).toEqual(['300', '200', '100']);
  expect(results.standings.map((row) => row.entrant)).toEqual(['200', '100', '300']);
  expect(studyView(results).answer.headline).toBe('200 beats every other entrant');
});

test('precision stops all pairs together', async () => {
  const { matchups } = await runHere(hands({ games: 1e6, precision: 0.03 }));
  expect(new Set(matchups.map((row) => row.games)).size).toBe(1);
  expect(matchups[0].games).toBeLessThan(1400);
  for (const row of matchups) expect(row.ci_high - row.ci_low).toBeLessThanOrEqual(0.06);
});

test.each([
  [{ entrants: { a: {} } }, /from 2 to 24 entrants/],
  [{ entrants: { a: { force: ['rock'] }, b: {} } }, /matchups.forces is missing/],
  [{ forces: ['left', 'rihgt'], entrants: { a: {}, b: {} } }, /"right"/],
  [{ forces: ['left', 'right'], entrants: { a: { force: ['rokc'] }, b: {} } }, /"rock"/],
  [{ entrants: { a: { agent: 'gredy' }, b: {} } }, /"greedy"/],
  [{ entrants: { a: { agnt: 'greedy' }, b: {} } }, /"agent"/],
])('%j is refused', async (matchups, message) => {
  for (const line of await refusal(runHere(hands({ matchups })))) expect(line).toMatch(message);
});

test('a cross-check is refused when every entrant brings its own agent', async () => {
  const matchups = { entrants: { a: { agent: 'random' }, b: { agent: 'greedy' } } };
  expect(await refusal(runHere(hands({ matchups, crossCheck: ['mcts:9'] })))).toEqual([
    expect.stringContaining('the same games'),
  ]);
});
