import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyEquilibrium, equilibriumOf } from '../../src/stats/equilibrium.ts';
import { balancedSeatings } from '../../src/studies/matchups/seatings.ts';
import { chancesOf } from '../fixtures/table.ts';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { csvFiles, studyCharts, studyView, wholeReport } from '../support/studies.ts';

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
  [{ entrants: { a: {} } }, /from 2 to 64 entrants/],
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

const clans = (...names) => Object.fromEntries(names.map((value) => [value, { value }]));
const table = (seats, entrants, more = {}) => ({
  game: fixture('table'),
  games: 6000,
  maxSteps: 2,
  matchups: { seats: [...seats].map((side) => `${side}.clan`), entrants },
  ...more,
});

test('in every group of seatings, every entrant holds every seat equally often', () => {
  const sizes = fc.tuple(
    fc.integer({ min: 2, max: 20 }),
    fc.integer({ min: 1, max: 6 }),
    fc.integer({ min: 1, max: 1000 }),
  );
  fc.assert(
    fc.property(sizes, ([entrants, seats, games]) => {
      for (const group of balancedSeatings(entrants, seats, games, 'seed')) {
        const held = Array(entrants * seats).fill(0);
        for (const seating of group) for (const [seat, entrant] of seating.entries()) held[entrant * seats + seat]++;
        expect(new Set(held)).toEqual(new Set([group.length / entrants]));
        expect(group.every((seating) => new Set(seating).size === Math.min(entrants, seats))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("finds the strongest of four clans, and each seat's own edge", async () => {
  const results = await runHere(table('abcd', clans('hare', 'crow', 'mole', 'fox'), { games: 6001 }));
  const names = ['crow', 'fox', 'hare', 'mole'];
  expect(results.standings.map(({ entrant }) => entrant)).toEqual(names);
  expect(results.winRates.filter(({ side }) => side === 'a').reduce((sum, { games }) => sum + games, 0)).toBe(6001);
  const seatings = results.run.variants.map(({ name }) => name.split(' v '));
  expect(new Set(seatings.map(String)).size).toBe(24);
  const truth = (seatOf) => seatings.reduce((sum, seated) => sum + chancesOf(seated)[seatOf(seated)] / 24, 0);
  for (const { entrant, score } of results.standings)
    expect(score).toBeCloseTo(
      truth((seated) => seated.indexOf(entrant)),
      1.4,
    );
  for (const [seat, { score }] of results.seats.entries())
    expect(score).toBeCloseTo(
      truth(() => seat),
      1.4,
    );
  expect(results.seats[0]).toMatchObject({ seat: 'a', fair_share: expect.closeTo(0.25, 9), verdict: 'ahead' });
  expect(studyView(results).answer.headline).toMatch(
    /^crow is the strongest over all seatings: .* a fair share of 25%$/,
  );
  expect(csvFiles(results).map(({ path }) => path)).toEqual(expect.arrayContaining(['standings.csv', 'seats.csv']));
  expect(studyCharts(results).map(({ name }) => name)).toEqual(['standings', 'seats']);
});

test('a seat goes to the side that its path names, and the answer says who held the rest', async () => {
  const results = await runHere(table('db', clans('crow', 'mole')));
  expect(results.seats.map(({ seat }) => seat)).toEqual(['d', 'b']);
  const { headline, detail } = studyView(results).answer;
  expect(headline).toMatch(/^crow is the strongest/);
  expect(detail).toContain('a (played by only) and c (played by only)');
});

test('seats: all seats agents, several times each if they are few', async () => {
  const matchups = { seats: 'all', entrants: { one: { agent: 'only' }, other: { agent: 'random' } } };
  const results = await runHere({ game: fixture('table'), games: 600, matchups });
  expect(results.run.variants).toHaveLength(6);
  expect(results.standings[0].score + results.standings[1].score).toBeCloseTo(0.5, 9);
  expect(studyView(results).answer.headline).toMatch(/^Undecided/);
});

test('games that do not end neither count as losses nor tilt the seats', async () => {
  const entrants = { crow: { value: 'crow' }, hare: { value: 'hare' } };
  const truth = (chancesOf(['crow', 'hare'])[0] + chancesOf(['hare', 'crow'])[1]) / 2;
  const some = await runHere(table('ab', entrants, { params: { sides: 2, stalls: 0.8 } }));
  expect(some.standings[0].score).toBeCloseTo(truth, 1.2);
  expect(studyView(some).answer.detail).toMatch(/Only games that ended are judged: (39|4[01])%/);
  const half = await runHere(table('ab', entrants, { games: 600, params: { sides: 2, stalls: 1 } }));
  expect(studyView(half).answer.headline).toMatch(/^Undecided/);
});

test.each([{}, { seats: 'all' }])('with no game ended there is no score, given %j', async (keys) => {
  const matchups = { ...keys, entrants: { one: {}, other: {} } };
  const results = await runHere({ game: fixture('lottery'), games: 40, maxSteps: 2, params: { stalls: 1 }, matchups });
  for (const row of results.standings) expect(row).toMatchObject({ score: null, ci_low: 0, ci_high: 1 });
  expect(studyView(results).answer.headline).toBe('Undecided: no game was played to its end');
  expect(JSON.stringify(studyView(results))).not.toMatch(/NaN|null|undefined/);
  expect(studyCharts(results)).toEqual([]);
});

test.each([
  ['alone', 0.25],
  ['teams', 0.5],
])('pairs in a game of four playing %s are coloured from a fair share of %d', async (play, fair) => {
  const matchups = { entrants: { one: {}, other: {} } };
  const results = await runHere({ game: fixture('lottery'), games: 200, params: { sides: 4, play }, matchups });
  const [{ spec, notes }] = studyCharts(results);
  expect(JSON.parse(/"domain":(\[0,[^\]]*\])/.exec(JSON.stringify(spec))[1])[1]).toBeCloseTo(fair, 9);
  expect(notes).toContain(`a fair share of ${100 * fair}%`);
  expect(studyView(results).answer.detail).toContain('c (played by only) and d (played by only)');
});

test('of many seatings the report describes a few, and the tables keep them all', async () => {
  const entrants = Object.fromEntries(Array.from({ length: 7 }, (_, index) => [`e${index}`, {}]));
  const results = await runHere({ game: fixture('lottery'), games: 4, matchups: { entrants } });
  expect(new Set(results.metrics.map(({ variant }) => variant)).size).toBe(42);
  expect(new Set(JSON.stringify(wholeReport(results)).match(/e\d v e\d/g)).size).toBe(6);
});

test('pairs that are allies draw a warning', async () => {
  const matchups = { entrants: { one: {}, other: {} } };
  const { run } = await runHere({ game: fixture('lottery'), games: 50, params: { play: 'together' }, matchups });
  expect(run.warnings.join()).toContain('a and b win and lose together');
});

test("finds a rulebook's forces by itself", async () => {
  const entrants = { many: { force: { Troopers: 4 } }, few: { force: { Troopers: 1 } } };
  const { standings } = await runHere({ game: 'squads', games: 8, matchups: { entrants } });
  expect(standings[0]).toMatchObject({ entrant: 'many', score: expect.toSatisfy((score) => score > 0.7) });
});

test.each([
  [{ entrants: clans('crow', 'fox') }, /value needs matchups.seats/],
  [{ seats: 'all', entrants: clans('crow', 'fox') }, /must list the path/],
  [{ seats: 4, entrants: clans('crow', 'fox') }, /must be all, or a list/],
  [{ seats: ['a.clam'], entrants: clans('crow', 'fox') }, /"a.clan"/],
  [{ seats: ['a.clan', 'a.bonus'], entrants: clans('crow', 'fox') }, /a already has a seat/],
  [{ seats: [...'abcde'].map((side) => `${side}.clan`), entrants: clans('crow', 'fox') }, /5 seats/],
  [{ seats: ['a.clan', 'b.clan'], entrants: clans('crew', 'fox') }, /entrants.crew.value.*"crow"/],
  [{ seats: ['sides'], entrants: clans(3, 4) }, /may not change the sides/],
])('%j is refused', async (matchups, message) => {
  expect(await refusal(runHere({ game: fixture('table'), matchups }))).toEqual([expect.stringMatching(message)]);
});
