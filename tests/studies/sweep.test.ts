import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { runHere } from '../support/in-process.ts';
import { printed } from '../support/studies.ts';
import { runWager, WAGER } from './wagers.ts';

const studyOf = async (params, game = WAGER) => (await loadExperiment({ game, sweep: { params } })).experiment.study;

test('a curve follows the exact chances, and the answer brackets the even point', async () => {
  const results = await runWager({ games: 2000, sweep: { params: { edge: { from: 0.1, to: 0.9, step: 0.2 } } } });
  const rows = results.winRates.filter(({ side }) => side === 'north');
  expect(rows.map((row) => row['param.edge'])).toEqual([0.1, 0.3, 0.5, 0.7, 0.9]);
  for (const row of rows) expect(Math.abs(row.win_rate - row['param.edge'])).toBeLessThan(row.ci_high - row.ci_low);
  expect(printed(results)).toMatch(
    /^The game is nearest to fair with edge at 0.5, .* north's score rises from \d+% to \d+% as edge goes from 0.1 to 0.9\. It passes 50% between 0.3 and 0.7\./,
  );
});

test('the best of many equal variants is not called a change', async () => {
  const results = await runWager({ games: 200, sweep: { params: { cup: { from: 1, to: 60 } } } });
  expect(printed(results)).toMatch(
    /^Undecided: play about [\d,]+ games of each to see whether north's score changes with cup\..*luck could explain/,
  );
});

test('every combination is played in order, but for the unplayable, which are listed', async () => {
  const results = await runWager({ games: 10, sweep: { params: { edge: [0.9, 0.2], drawn: [0, 0.5] } } });
  expect(results.run.variants.map(({ name }) => name)).toEqual([
    'edge=0.9, drawn=0',
    'edge=0.2, drawn=0',
    'edge=0.2, drawn=0.5',
  ]);
  expect(printed(results)).toContain('edge=0.9, drawn=0.5 edge and drawn come to more than 1.');
  expect(results.run.warnings.join()).toContain('Skipped as unplayable: "edge=0.9, drawn=0.5"');
});

test.each([
  [{ edge: { from: 0, to: 0.3, step: 0.1 } }, [0, 0.1, 0.2, 0.3]],
  [{ edge: { from: 0.3, to: 0, step: -0.1 } }, [0.3, 0.2, 0.1, 0]],
  [{ bonus: { from: 3, to: 1 } }, [3, 2, 1]],
  [{ bonus: { from: 0, to: 5, step: 2 } }, [0, 2, 4]],
  [{ edge: ['25%', '0.50'] }, [0.25, 0.5]],
  [{ felt: ['RED', 'blue'] }, ['red', 'blue']],
  [{ mayFold: ['no', true] }, [false, true]],
])('%j gives %j', async (params, values) => {
  expect((await studyOf(params)).axes[0].values).toEqual(values);
});

test('counts, cells, whole forces and groups can be swept', async () => {
  const played = async (params) => (await runHere({ game: 'arcade', games: 1, sweep: { params } })).run;
  const counts = await played({ 'green.Tank': [0], 'green.interceptor': [0, 2], units: { tank: { cost: [90] } } });
  expect(counts.variants.map((variant) => variant.params)).toEqual([
    { green: ['interceptor', 'interceptor'], 'units.tank.cost': 90 },
  ]);
  expect(counts.study.skipped[0].reason).toContain('green has 0 units');
  const forces = await played({ green: [['tank', 'interceptor'], { tank: 2 }] });
  expect(forces.variants.map((variant) => [variant.name, variant.params.green])).toEqual([
    ['green=tank + interceptor', ['tank', 'interceptor']],
    ['green=tank 2', ['tank', 'tank']],
  ]);
});

test('precision and expect go by every combination', async () => {
  const sweep = { params: { faces: [1, 6] }, measure: { metric: 'prize' } };
  const { run } = await runWager({
    games: 100_000,
    precision: 0.1,
    sweep,
    expect: [{ metric: 'prize', between: [3, 4] }],
  });
  expect(run.study.games / ((35 / 12) * (1.96 / 0.1) ** 2)).toBeCloseTo(1.1, 0);
  expect(run.expectations.map(({ status }) => status)).toEqual(['unmet', 'met']);
});

test.each([
  [{ edge: 1 }, { cup: [1, 2] }, 'It is 100% '],
  [{ edge: 0, drawn: 1 }, { cup: [1, 2], felt: ['red', 'blue'] }, 'It is 50% '],
  [{ edge: 0 }, { cup: [1] }, "With cup=1, north's score is 0% "],
])('%j, which never varies, gives a sane answer', async (params, swept, text) => {
  const output = printed(await runWager({ games: 100, params, sweep: { params: swept } }));
  expect(output).toContain(text);
  expect(output).not.toMatch(/NaN|Infinity|∞|undefined/);
});

test.each([
  [{}, 'sweep needs a parameter'],
  [{ egde: [1] }, 'Did you mean "edge"'],
  [{ edge: 0.5 }, 'must be a list of values, or a range'],
  [{ edge: [] }, 'at least one value'],
  [{ edge: [0.5, '50%'] }, 'hold 0.5 twice'],
  [{ edge: [0.5, 2] }, 'edge must be a number from 0 to 1, not 2'],
  [{ felt: ['red', 'bleu'] }, 'Did you mean "blue"'],
  [{ edge: { from: 0.1, too: 0.9 } }, 'Unknown key "too"'],
  [{ edge: { from: 0.1, to: 0.9 } }, 'Give a smaller step'],
  [{ edge: { from: 0, to: 1, step: 0 } }, 'step cannot be 0'],
  [{ bonus: { from: 0, to: 1, step: 0.5 } }, 'whole number'],
  [{ edge: { from: 0, to: 1, step: 1e-12 } }, 'the most is 2,500'],
  [{ bonus: { from: 0, to: 100 }, cup: { from: 1, to: 100 } }, 'has 10,100 combinations'],
  [{ drawn: [0.6, 0.7] }, 'No combination can be played. With drawn=0.6: edge and drawn'],
])('%j is refused', async (params, message) => {
  await expect(runHere({ game: WAGER, sweep: { params } })).rejects.toThrow(message);
});

const lottery = (keys) => runHere({ game: './tests/fixtures/lottery.ts', games: 3000, ...keys });

test('the answer names the fairest setting for that number of players, and marks today', async () => {
  const results = await lottery({ params: { sides: 4 }, sweep: { params: { edge: [0.1, 0.25, 0.5] } } });
  expect(printed(results)).toMatch(
    /^The game is nearest to fair with edge at 0.25: .* and 25% would be fair\. Today, with edge=0.5, it is (49|50|51)%/,
  );
  expect(printed(results)).toContain('edge=0.5 (today)');
});

test('two teams of two are fair at a half', async () => {
  const results = await lottery({ params: { sides: 4, play: 'teams' }, sweep: { params: { edge: [0.25, 0.5] } } });
  expect(printed(results)).toMatch(
    /^The game is nearest to fair with edge at 0.5, as it is today: .* and 50% would be fair/,
  );
});

test('too few games are undecided, and the number advised decides it', async () => {
  const sweep = { params: { tied: [0, 0.1, 0.2] }, measure: { ending: 'draw' } };
  const few = await lottery({ games: 30, sweep });
  expect(printed(few)).toMatch(/^Undecided: play about [\d,]+ games of each/);
  expect(printed(await lottery({ games: few.run.study.gamesNeeded, sweep }))).toMatch(
    /^With tied at 0, as it is today, share of games ending by draw is at its lowest: 0% .* highest with tied=0.2/,
  );
});
