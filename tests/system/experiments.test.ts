import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { inEmptyFolder } from '../input/folder.ts';
import { csvTexts, evenkeel } from '../support/command.ts';

inEmptyFolder();

const FOLDER = fileURLToPath(new URL('../../experiments/', import.meta.url));

/** `--games` leaves the budget of `trained` alone, so a file that has one is run as a copy with a small one. */
function withShortTraining(file: string) {
  const text = readFileSync(FOLDER + file, 'utf8');
  const short = text.replace(/use: trained, games: \d+/, 'use: trained, games: 100');
  if (short === text) return FOLDER + file;
  writeFileSync(file, short);
  return file;
}

test.each(readdirSync(FOLDER).filter((file) => file.endsWith('.yaml')))('%s runs with few games', async (file) => {
  const { code, stdout, stderr } = await evenkeel(
    'run',
    withShortTraining(file),
    '--games',
    6,
    '--no-report',
    '--out',
    'out',
  );
  expect(code, stderr).toBe(0);
  expect(stdout + stderr + Object.values(csvTexts('out')).join()).not.toMatch(/NaN|undefined|Infinity/);
  const { complete, experiment, study } = JSON.parse(readFileSync('out/run.json', 'utf8'));
  expect([complete, study?.kind]).toEqual([true, experiment.across ? 'across' : experiment.study?.kind]);
});
