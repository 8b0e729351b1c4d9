import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { inEmptyFolder } from '../input/folder.ts';
import { csvTexts, evenkeel } from '../support/command.ts';

inEmptyFolder();

const FOLDER = fileURLToPath(new URL('../../experiments/', import.meta.url));

test.each(readdirSync(FOLDER).filter((file) => file.endsWith('.yaml')))('%s runs with few games', async (file) => {
  const { code, stdout, stderr } = await evenkeel('run', FOLDER + file, '--games', 6, '--no-report', '--out', 'out');
  expect(code, stderr).toBe(0);
  expect(stdout + stderr + Object.values(csvTexts('out')).join()).not.toMatch(/NaN|undefined|Infinity/);
  const { complete, experiment, study } = JSON.parse(readFileSync('out/run.json', 'utf8'));
  expect([complete, study?.kind]).toEqual([true, experiment.across ? 'across' : experiment.study?.kind]);
});
