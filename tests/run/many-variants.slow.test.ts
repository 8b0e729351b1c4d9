import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runExperiment } from '../../src/index.ts';
import { republish } from '../../src/run/publish.ts';
import { inEmptyFolder } from '../input/folder.ts';
import { fixture, readCsv } from '../support/command.ts';

inEmptyFolder();

const sweep = (from, to) => ({
  game: fixture('tug'),
  games: 8,
  sweep: { params: { 'pullers.ox.cost': { from, to } } },
});

test('a sweep too large to hold in memory gives every row that its two halves give', async () => {
  const whole = await runExperiment(sweep(1, 220), { out: 'whole', workers: 1 });
  const halves = [
    await runExperiment(sweep(1, 110), { out: 'first', report: false, workers: 1 }),
    await runExperiment(sweep(111, 220), { out: 'second', report: false, workers: 1 }),
  ];
  for (const table of ['metrics', 'distributions']) {
    expect(whole[table]).toEqual(halves.flatMap((half) => half[table]));
    expect(readCsv(`whole/${table}.csv`)).toEqual(
      ['first', 'second'].flatMap((half) => readCsv(`${half}/${table}.csv`)),
    );
  }
  const stored = JSON.parse(readFileSync('whole/results.json', 'utf8'));
  const described = new Set(stored.distributions.map(({ variant }) => variant));
  expect(described.size).toBe(23);
  expect(described).toContain('pullers.ox.cost=100');

  const report = readFileSync('whole/report.md', 'utf8');
  expect(report).toContain('the figures describe 23 variants');
  await republish('whole');
  expect(readFileSync('whole/report.md', 'utf8')).toBe(report);
});
