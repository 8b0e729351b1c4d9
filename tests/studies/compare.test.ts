import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runHere } from '../support/in-process.ts';
import { printed } from '../support/studies.ts';
import { runWager, variantsOf, WAGER } from './wagers.ts';

const compared = (params, { games = 2000, ...keys } = {}, rest = {}) =>
  runWager({ games, ...rest, compare: { variants: variantsOf(params), ...keys } });
const warningsOf = (results) => results.run.warnings.join('\n');

test('each of the four verdicts is reached', async () => {
  const results = await compared({
    even: {},
    up: { edge: 0.6 },
    down: { edge: 0.4 },
    slight: { edge: 0.508 },
    recast: { cup: 1 },
  });
  expect(results.comparison.map(({ variant, baseline, verdict }) => [variant, baseline, verdict])).toEqual([
    ['up', 'even', 'higher'],
    ['down', 'even', 'lower'],
    ['slight', 'even', 'equivalent'],
    ['recast', 'even', 'undecided'],
  ]);
  // Real, and yet too small to matter.
  expect(results.comparison[2].ci_low).toBeGreaterThan(0);
  expect(printed(results)).toMatch(
    /"up" raises it: .*"down" lowers it: .*"slight" leaves it about the same: .*"recast" is undecided/,
  );
});

test.each([
  [undefined, "north's score", 0.2],
  [{ side: 'north' }, "north's win rate", 0.1],
  [{ side: 'north', minus: 'south' }, "north's lead over south", 0.4],
  [{ ending: 'tie' }, 'share of games ending by tie', 0.2],
  [{ metric: 'prize', side: 'north' }, "north's prize per game", 1],
])('the measure %j finds its exact difference', async (measure, name, truth) => {
  const { comparison } = await compared({ a: {}, b: { edge: 0.6, drawn: 0.2, faces: 8 } }, { games: 5000, measure });
  const [{ difference, ci_low, ci_high }] = comparison;
  expect(comparison[0]).toMatchObject({ measure: name, verdict: 'higher' });
  expect(Math.abs(difference - truth)).toBeLessThan(ci_high - ci_low);
  expect(ci_high - ci_low).toBeLessThan(0.2 * truth);
});

test('pairing saves what the shared dice should, and nothing when none are shared', async () => {
  const { run } = await compared({ a: {}, shared: { edge: 0.6 }, apart: { edge: 0.6, cup: 1 } }, { games: 10_000 });
  const [shared, apart] = run.study.contrasts;
  expect(shared.saved).toBeCloseTo(1 - (0.1 * 0.9) / (0.25 + 0.24), 1);
  expect(apart.saved).toBeCloseTo(0, 1);
});

test('the margin of a metric is 2% of the baseline unless given', async () => {
  const variants = { a: { bonus: 96 }, b: { bonus: 97 } };
  const measure = { metric: 'prize' };
  const byDefault = await compared(variants, { measure });
  expect(byDefault.run.study.margin).toBeCloseTo(1.99, 2);
  expect(byDefault.comparison[0].verdict).toBe('equivalent');
  expect((await compared(variants, { measure, margin: 0.5 })).comparison[0].verdict).toBe('higher');
});

test('precision stops all variants together, once the widest difference is tight enough', async () => {
  const results = await compared(
    { a: {}, near: { edge: 0.51 }, apart: { cup: 1 } },
    { games: 100_000 },
    { precision: 0.03 },
  );
  const counts = new Set(results.winRates.map(({ games }) => games));
  const needed = 0.5 * (2.2414 / 0.03) ** 2;
  expect([...counts].map((games) => Math.round(4 * (games / needed)))).toEqual([4]);
  for (const { ci_low, ci_high } of results.comparison) expect(ci_high - ci_low).toBeLessThanOrEqual(0.06);
  expect(printed(results)).toContain('and leave out precision');
});

test('in another game file, sides are matched by name', async () => {
  const variants = { ours: {}, theirs: { game: './tests/fixtures/wager-reseated.ts' } };
  const results = await runWager({ games: 50, params: { edge: 1 }, compare: { variants, measure: { side: 'north' } } });
  expect(results.comparison[0]).toMatchObject({ difference: -1, verdict: 'lower' });
  expect(printed(results)).toContain('theirs game ./tests/fixtures/wager.ts ./tests/fixtures/wager-reseated.ts');
});

test('variants called 300 and 200 keep their order', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'compare-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'points.yaml');
  const variants = '    300:\n    "200": { params: { edge: 0.2 } }\n    100: {}\n';
  writeFileSync(file, `game: ${resolve(WAGER)}\ngames: 20\ncompare:\n  variants:\n${variants}`);
  const { comparison, run } = await runHere(file);
  expect(comparison.map(({ baseline, variant }) => `${baseline}>${variant}`)).toEqual(['300>200', '300>100']);
  expect(run.variants.map(({ name }) => name)).toEqual(['300', '200', '100']);
});

test('a cross-check flags a verdict that rests on the agent', async () => {
  const results = await compared({ a: {}, b: { mayFold: true } }, { games: 500 }, { crossCheck: ['timid'] });
  expect(results.comparison[0].verdict).toBe('equivalent');
  expect(results.crossCheck).toMatchObject([
    { agent: 'timid', conclusion: "b against a: north's score", changed: true },
  ]);
});

describe('what differs', () => {
  test('parameters, forces, cells and agents are listed against the baseline, not the defaults', async () => {
    const variants = {
      a: { params: { slices: 2, repair: 1 } },
      b: { params: { repair: 1, green: ['tank'], 'units.tank.cost': 90 }, agents: { orange: 'random' } },
    };
    const { run } = await runHere({ game: 'arcade', games: 2, compare: { variants } });
    expect(run.study.contrasts[0].changes).toEqual([
      { what: 'green', from: ['tank', 'tank', 'interceptor'], to: ['tank'] },
      { what: 'units.tank.cost', from: 100, to: 90 },
      { what: 'slices', from: 2, to: 1 },
      { what: "orange's agent", from: run.variants[0].agents[1].use, to: 'random' },
    ]);
  });

  test('nothing at all, a change that no game felt and an unused action each have their warning', async () => {
    const warnings = warningsOf(
      await compared({ a: {}, twin: { edge: 0.5 }, red: { felt: 'red' }, folds: { mayFold: true } }),
    );
    expect(warnings).toContain('Nothing differs between the baseline "a" and "twin":');
    expect(warnings).toContain('In "red", "folds", north\'s score was the baseline\'s in every single game');
    expect(warnings).toContain('"folds" adds "fold", which was never taken');
  });

  test('lifting a ban adds an action, and one that is taken draws no warning', async () => {
    const variants = { banned: { agents: { forbid: 'fold' } }, free: {}, used: { agents: 'timid' } };
    const warnings = warningsOf(await runWager({ games: 50, params: { mayFold: true }, compare: { variants } }));
    expect(warnings).toContain('"free" adds "fold"');
    expect(warnings).not.toContain('"used"');
  });
});

test.each([
  ['all wins', { edge: 1 }, { edge: 1, cup: 1 }, {}, 0, 'equivalent'],
  ['all draws', { edge: 0, drawn: 1 }, { edge: 0, drawn: 1, cup: 1 }, {}, 0, 'equivalent'],
  ['all losses against all wins', { edge: 0 }, { edge: 1 }, {}, 1, 'higher'],
  ['a constant metric', { faces: 1 }, { faces: 1, bonus: 3 }, { measure: { metric: 'prize' } }, 3, 'higher'],
  ['a metric that is always 0', {}, { cup: 1 }, { measure: { metric: 'prize', side: 'south' } }, 0, 'undecided'],
  ['one game', { faces: 1 }, { faces: 1, bonus: 3 }, { games: 1, measure: { metric: 'prize' } }, 3, 'undecided'],
  ['no margin', { edge: 1 }, { edge: 1 }, { margin: 0 }, 0, 'undecided'],
])('%s gives a sane answer, with precision too', async (_name, a, b, keys, difference, verdict) => {
  for (const rest of [{}, { precision: 0.01 }]) {
    const results = await compared({ a, b }, keys, rest);
    const [row] = results.comparison;
    expect(row).toMatchObject({ difference, verdict });
    if (row.ci_low !== null) expect(row.ci_low <= difference && difference <= row.ci_high).toBe(true);
    if (keys.measure === undefined) expect(row.ci_high).toBeLessThanOrEqual(1);
    expect(printed(results) + warningsOf(results)).not.toMatch(/NaN|Infinity|∞|undefined|null/);
  }
});

test.each([
  [{ variants: { a: {} } }, 'at least two variants'],
  [{ variants: [{}, {}] }, 'a map of variants by name'],
  [{ variants: { a: {}, 'a ': {} } }, 'Two variants are called "a"'],
  [{ variants: { a: {}, b: { edge: 1 } } }, 'Unknown key "edge"'],
  [{ variants: { a: {}, b: { params: { egde: 1 } } } }, 'Did you mean "edge"'],
  [{ variants: { a: {}, b: { params: { drawn: 1 } } } }, 'more than 1'],
  [{ variants: { a: {}, b: {} }, margin: 2 }, 'Write 2% or 0.02'],
  [{ variants: { a: {}, b: {} }, margin: '5%', measure: { metric: 'prize' } }, "the metric's own units"],
  [{ variants: { a: {}, b: { game: 'arcade' } } }, 'The variant "b" has no side "north"'],
])('%j is refused', async (compare, message) => {
  await expect(runWager({ compare })).rejects.toThrow(message);
});

test('a metric that no game emitted is not said to be unchanged', async () => {
  const results = await compared({ even: {}, up: { edge: 0.6 } }, { measure: { metric: 'prize', side: 'south' } });
  expect(printed(results)).toContain(`We cannot tell yet whether "up" changes south's prize per game`);
});

test('several measures are judged in one run, each with its own row', async () => {
  const measures = [{ side: 'north' }, { metric: 'prize' }];
  const { comparison } = await runWager({
    games: 2000,
    compare: { variants: variantsOf({ a: {}, b: { edge: 0.6, bonus: 2 } }), measures },
  });
  expect(comparison).toMatchObject([
    { measure: "north's win rate", verdict: 'higher' },
    { measure: 'prize per game', difference: 2, verdict: 'higher' },
  ]);
  expect(comparison[0].difference).toBeCloseTo(0.1, 1);
});

test('what else moved is said, and what did not is not', async () => {
  const output = async (b) => printed(await runWager({ games: 2000, compare: { variants: variantsOf({ a: {}, b }) } }));
  expect(await output({ drawn: 0.2, bonus: 2 })).toMatch(
    /Also changed: draws from 0% to (19|20|21)% and prize per game from 3\.\d+ to 5\.\d+\./,
  );
  expect(await output({ cup: 1 })).toContain('Nothing else clearly changed');
});

test('in a co-operative game, every table speaks of the party', async () => {
  const compare = { variants: { a: {}, b: { params: { enemyScale: 0.5 } } } };
  const output = printed(await runHere({ game: 'quest', games: 30, compare, crossCheck: 'aggressive' }));
  expect(output).toContain("b against a: the party's score");
  expect(output).not.toContain("sergeant's");
});
