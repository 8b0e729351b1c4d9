import { expect, test } from 'vitest';
import { markdownOf } from '../../src/report/markdown.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { runHere } from '../support/in-process.ts';
import { wholeReport } from '../support/studies.ts';

inEmptyFolder();

const GAME = `import { defineGame, int, metric, win } from 'evenkeel';
  export default defineGame({ name: 'blows', params: { power: int(1) }, metrics: { damage: metric() },
    sides: () => ['a', 'b'], setup: () => ({ isOver: false }), actor: () => 0, actions: () => ['hit'],
    apply(state, _action, { emit, params }) { emit.damage(params.power, 0, 'axe'); emit.damage(2, 1, 'bow'); state.isOver = true; },
    outcome: ({ isOver }) => (isOver ? win(0) : undefined), agents: { hitter: () => 'hit' } });`;

test('past 400 variants only the whole game is counted, a warning says so, and a measure by subject stays right', async () => {
  write({ 'blows.ts': GAME });
  const measure = { metric: 'damage', side: 'a', subject: 'axe' };
  const sweep = { params: { power: { from: 1, to: 401 } }, measure };
  const results = await runHere({ game: './blows.ts', games: 2, sweep });
  const powers = Array.from({ length: 401 }, (_, index) => index + 1);
  const totals = results.metrics.filter(({ metric, per }) => metric === 'damage' && per === 'game');
  expect(totals.map(({ side, subject, mean }) => [side, subject, mean])).toEqual(
    powers.map((power) => ['', '', power + 2]),
  );
  expect(results.run.study.points.map(({ value }) => value)).toEqual(powers);
  expect(results.distributions).toEqual([]);
  const text = markdownOf(wholeReport(results));
  expect(text).toContain('With more than 400 variants');
  expect(text).not.toMatch(/NaN|undefined|Infinity/);
});
