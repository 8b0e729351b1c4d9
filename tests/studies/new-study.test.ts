import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { experimentJsonSchema } from '../../src/run/schema.ts';
import { studies } from '../../src/studies/index.ts';
import { inEmptyFolder } from '../input/folder.ts';
import { csvTexts, fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

// The one line.
studies.tilt = () => import('../fixtures/toy-study/index.ts');

const experiment = { game: fixture('tug'), games: 300, tilt: { slope: 2 }, crossCheck: ['steady'] };

test('a study from one folder and one line has a schema, which is also checked', async () => {
  expect((await experimentJsonSchema()).properties.tilt).toMatchObject({ required: ['slope'] });
  await expect(runHere({ ...experiment, tilt: { slop: 2 } })).rejects.toThrow('Did you mean "slope"?');
});

test('it gets its CSV, chart, report section and cross-check', async () => {
  await runHere(experiment, { out: 'out' });
  const [uphill, downhill] = readCsv('out/tilts.csv').map(({ value }) => Number(value));
  expect(Math.abs(uphill - downhill)).toBeGreaterThan(0.2);
  expect(existsSync('out/charts/tilts.vl.json')).toBe(true);
  expect(readFileSync('out/report.md', 'utf8')).toMatch(/# Does the slope matter\?.*### Both ways.*Cross-check/s);
  expect(readCsv('out/cross-check.csv').map((row) => row.conclusion)).toEqual(['slope 2', 'slope -2']);
  expect(readCsv('out/cross-check/steady/tilts.csv')).toHaveLength(2);
});

test('it resumes inside its cross-check, and ends with the same bytes', async () => {
  await runHere(experiment, { out: 'whole', report: false });
  const stop = new AbortController();
  const onProgress = ({ done }) => done > 700 && stop.abort();
  await expect(runHere(experiment, { out: 'out', report: false, signal: stop.signal, onProgress })).rejects.toThrow(
    'interrupted',
  );

  let last;
  await runHere(experiment, { out: 'out', report: false, onProgress: (progress) => (last = progress) });
  expect(last.resumed).toBeGreaterThan(700);
  expect(last.done).toBe(1200);
  expect(csvTexts('out')).toEqual(csvTexts('whole'));
});
