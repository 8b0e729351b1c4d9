import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { republish } from '../../src/run/publish.ts';
import { ResultsFolder } from '../../src/store/results-folder.ts';
import { storedResults } from '../../src/store/stored-results.ts';
import { openRun } from '../../src/store/stored-run.ts';
import { inEmptyFolder, refusal, write } from '../input/folder.ts';
import { evenkeel, fixture, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { EXPERIMENTS } from './experiments.ts';

inEmptyFolder();

/** A folder for each format that has been released. Never write one afresh: it stands for the results that users keep. */
const STORED = fileURLToPath(new URL('../fixtures/stored', import.meta.url));

function contentsOf(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'latin1')]));
}

const edit = (path, change) => write({ [path]: change(readFileSync(path, 'utf8')) });
const copyStored = (format = 'format-1') => cpSync(join(STORED, format), 'out', { recursive: true });

test('the command gives the bytes that the run did, without the game, and again', async () => {
  copyFileSync(fixture('pig'), 'pig.ts');
  write({
    'e.yaml':
      'game: ./pig.ts\ngames: 50\ncrossCheck: [random]\nsweep: { params: { headStart: [0, 9], target: [50, 60] } }',
  });
  await evenkeel('run', 'e.yaml', '--workers', 1, '--out', 'whole');
  cpSync('whole', 'later', { recursive: true });
  for (const path of ['pig.ts', 'later/report.html', 'later/report.md', 'later/charts'])
    rmSync(path, { recursive: true });
  expect(readdirSync('later')).not.toContain('report.html');
  expect(await evenkeel('report', 'later')).toMatchObject({ code: 0, stdout: expect.stringContaining('report.html') });
  expect(contentsOf('later')).toEqual(contentsOf('whole'));
  await republish('later/run.json');
  expect(contentsOf('later')).toEqual(contentsOf('whole'));
  expect((await refusal(republish('later/cross-check/random')))[0]).toContain('the folder of the whole run');
});

test.each(['a plain run', 'expect and crossCheck', 'odd names'])('every row of %s is stored exactly', async (name) => {
  const results = await runHere(EXPERIMENTS[name], { out: 'out', report: false });
  expect(storedResults('out', openRun('out').run)).toEqual(results);
});

test.each(readdirSync(STORED))('results stored in %s still open', async (format) => {
  copyStored(format);
  write({ 'out/notes.txt': 'mine', 'out/charts/mine.svg': 'mine' });
  const { 'run.json': _, ...before } = contentsOf('out');
  await republish('out');
  expect(contentsOf('out')).toMatchObject(before);
  const markdown = readFileSync('out/report.md', 'utf8');
  const { command, variants } = JSON.parse(readFileSync('out/run.json', 'utf8'));
  const featured = variants.filter(({ detailed }) => detailed).map(({ name }) => name);
  for (const { variant, wins, losses } of readCsv('out/win-rates.csv')) {
    if (featured.includes(variant)) expect(markdown).toContain(`| ${wins} | ${losses} |`);
  }
  expect(markdown).toContain(command);
  expect(markdown).not.toMatch(/NaN|undefined/);
  expect(readFileSync('out/report.html', 'utf8').includes('A typical game')).toBe(format === 'format-1-replays');
});

test('files that an editor has laid out afresh still open, and a rebuilt report goes with the next run', async () => {
  copyStored();
  for (const path of ['out/run.json', 'out/results.json']) {
    edit(path, (text) => `\uFEFF${JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n')}`);
  }
  await republish('out');
  expect(readdirSync('out')).toContain('report.md');
  await runHere({ game: 'arcade', games: 2 }, { out: 'out', report: false });
  expect(readdirSync('out').filter((name) => /report|charts/.test(name))).toEqual([]);
});

describe('a refusal names its cause and changes nothing', () => {
  test.each([
    [/results.json is missing/, () => rmSync('out/results.json')],
    [/results.json is damaged/, () => edit('out/results.json', (text) => text.slice(0, 500))],
    [/results.json has been changed/, () => edit('out/results.json', (text) => text.replace('"wins":', '"wins":1'))],
    [/it has no run.json/, () => rmSync('out/run.json')],
    [/its run.json is damaged/, () => edit('out/run.json', (text) => text.slice(0, 500))],
    [/run.json is damaged: "warnings"/, () => edit('out/run.json', (text) => text.replaceAll('"warnings"', '"w"'))],
    [/evenkeel 9.0.0, which is newer/, () => write({ 'out/run.json': '{ "format": 99, "version": "9.0.0" }' })],
    [/report.md is not from an earlier run/, () => write({ 'out/report.md': 'mine' })],
  ])('%s', async (message, spoil) => {
    copyStored();
    spoil();
    const before = contentsOf('out');
    expect(await refusal(republish('out'))).toEqual([expect.stringMatching(message)]);
    expect(contentsOf('out')).toEqual(before);
    expect(readdirSync('out')).not.toContain('.evenkeel');
  });

  test('while a run is writing to the folder', async () => {
    copyStored();
    const held = new ResultsFolder('out');
    expect((await refusal(republish('out')).finally(() => held.release()))[0]).toContain('Another run');
  });

  test('for a path that is not a folder', async () => {
    write({ 'e.yaml': '' });
    expect(await evenkeel('report', 'nowhere')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no such folder'),
    });
    expect((await refusal(republish('e.yaml')))[0]).toContain('it is a file');
    expect(readdirSync('.')).toEqual(['e.yaml']);
  });
});
