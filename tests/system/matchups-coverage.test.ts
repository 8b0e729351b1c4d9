import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLANS, chancesOf } from '../fixtures/table.ts';
import { fixture } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

const SIDES = [...'abcdef'];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Every way to fill the seats, with no entrant holding two more than another. */
function everySeating(names, seats) {
  let all = [[]];
  for (let seat = 0; seat < seats; seat++) all = all.flatMap((seated) => names.map((name) => [...seated, name]));
  return all.filter((seated) => {
    const held = names.map((name) => seated.filter((one) => one === name).length);
    return Math.max(...held) - Math.min(...held) <= 1;
  });
}

/** Each seat's expected score in a game that ends. */
function scoresOf(seated, { play, tied }) {
  const chances = chancesOf(seated);
  const winsWith = (seat, drawn) =>
    play === 'together' ? drawn === 0 : play === 'teams' ? drawn % 2 === seat % 2 : drawn === seat;
  const wins = seated.map((_, seat) => chances.reduce((sum, chance, drawn) => sum + chance * winsWith(seat, drawn), 0));
  return wins.map((won) => (1 - tied) * won + tied / Math.max(2, seated.length));
}

function expectCoverage(name, held) {
  console.info(`matchups, ${name}: ${held.filter(Boolean).length} of ${held.length}`);
  expect(mean(held.map(Number))).toBeGreaterThan(0.95 - 2.5 * Math.sqrt(0.0475 / held.length));
}

const rules = {
  play: fc.constantFrom('alone', 'alone', 'teams', 'together'),
  tied: fc.constantFrom(0, 0, 0.3),
  stalls: fc.constantFrom(0, 0, 0.6),
  throws: fc.constantFrom(0, 0, 0.02),
};

test('scores over any seats hold the truth, and a strongest entrant is named rightly or not at all', async () => {
  const cases = fc.tuple(
    fc.record({ sides: fc.integer({ min: 1, max: 6 }), ...rules }),
    fc.shuffledSubarray(Object.keys(CLANS), { minLength: 2, maxLength: 5 }),
    fc.constantFrom(60, 100, 1000),
  );
  const held = { entrants: [], seats: [], 'drawn seatings': [], 'claims to beat': [] };
  for (const [seed, [params, names, games]] of fc.sample(cases, { seed: 1, numRuns: 100 }).entries()) {
    const seats = SIDES.slice(0, params.sides).map((side) => `${side}.clan`);
    const entrants = Object.fromEntries(names.map((value) => [value, { value }]));
    const results = await runHere({
      game: fixture('table'),
      games,
      seed,
      maxSteps: 2,
      params,
      matchups: { seats, entrants },
    });
    const scored = everySeating(names, params.sides).map((seated) => [seated, scoresOf(seated, params)]);
    const truthOf = (name) =>
      mean(scored.flatMap(([seated, scores]) => scores.filter((_, seat) => seated[seat] === name)));
    const holds = ({ ci_low, ci_high }, truth) => ci_low <= truth + 1e-9 && truth - 1e-9 <= ci_high;
    const { tables, beats } = results.run.study;
    held[tables.isSampled ? 'drawn seatings' : 'entrants'].push(
      ...results.standings.map((row) => holds(row, truthOf(row.entrant))),
    );
    held.seats.push(...results.seats.map((row, seat) => holds(row, mean(scored.map(([, scores]) => scores[seat])))));
    held['claims to beat'].push(
      ...names.flatMap((name, index) => beats[index].map((other) => truthOf(name) > truthOf(other))),
    );
  }
  for (const [name, outcomes] of Object.entries(held)) expectCoverage(name, outcomes);
});

test('pairs of equal entrants are told apart no more than 5 times in 100, at any table', async () => {
  const held = { 'equals left undecided': [], 'scores of pairs': [] };
  const cases = fc.record({ sides: fc.integer({ min: 2, max: 6 }), ...rules });
  for (const [seed, params] of fc.sample(cases, { seed: 1, numRuns: 200 }).entries()) {
    const matchups = { entrants: { one: {}, two: {}, three: {} } };
    const crows = Object.fromEntries(SIDES.map((side) => [`${side}.clan`, 'crow']));
    const results = await runHere({
      game: fixture('table'),
      games: 200,
      seed,
      maxSteps: 2,
      params: { ...params, ...crows },
      matchups,
    });
    const truth = mean(scoresOf(Array(params.sides).fill('crow'), params).slice(0, 2));
    held['equals left undecided'].push(results.run.study.beats.flat().length === 0);
    held['scores of pairs'].push(
      ...results.standings.map(({ ci_low, ci_high }) => ci_low <= truth && truth <= ci_high),
    );
  }
  for (const [name, outcomes] of Object.entries(held)) expectCoverage(name, outcomes);
});
