import { execFile } from 'node:child_process';
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { listRuns } from '../../src/run/history.ts';
import { keptNumbers, openStored } from '../../src/store/history.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { launchBrowser, openOffline, PHONE } from '../support/browser.ts';
import { evenkeel, fixture, readCsv, start } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

const RULEBOOKS = fileURLToPath(new URL('../../rulebooks', import.meta.url));
const run = (file, ...flags) => evenkeel('run', file, '--workers', 1, '--no-report', ...flags);
const lastLine = ({ stdout }) => stdout.trimEnd().split('\n').at(-1);

/** Kills its process at the given rename or removal, counted from the moment that the swap is about to be recorded. */
const KILLER = `const fs = require('node:fs');
let left = Infinity;
for (const name of ['renameSync', 'unlinkSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (left === Infinity && String(args[1]).endsWith('swap.json')) left = Number(process.env.KILL_AT);
    if (left-- === 0) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
require('node:module').syncBuiltinESMExports();`;

test('a kill at any point of keeping a run neither loses it nor keeps it twice', async () => {
  write({ 'killer.cjs': KILLER });
  const first = await runHere({ game: 'arcade', games: 4 }, { out: 'before', report: false });
  const moves = first.run.files.length + 1;
  const args = (out) => ['run', 'arcade', '--games', 4, '--seed', 2, '--workers', 1, '--no-report', '--out', out];
  // Before the swap; among the old files; before and after the entry moves; among the new files; and in tidying up.
  for (const at of [0, 2, moves + 1, moves + 2, moves + 5, 2 * moves + 4]) {
    const out = `out-${at}`;
    cpSync('before', out, { recursive: true });
    const env = { ...process.env, KILL_AT: at, NODE_OPTIONS: `--require ${JSON.stringify(resolve('killer.cjs'))}` };
    expect((await start(args(out), { env }).ended).signal).toBe('SIGKILL');
    expect((await listRuns(out)).map(({ changes }) => changes)).toEqual(at === 0 ? [[]] : [[], ['seed: 1 → 2']]);

    await runHere({ game: 'arcade', games: 4, seed: 2 }, { out, report: false });
    expect(keptNumbers(out)).toEqual([1]);
    expect(openStored(`${out}@1`).results().metrics).toEqual(first.metrics);
    expect(readdirSync(out)).not.toContain('.evenkeel');
  }
});

test('an evening of changes: each run says what moved, and history and diff agree', async () => {
  copyFileSync(fixture('tug'), 'tug.ts');
  write({
    'e.yaml': 'game: ./tug.ts\ngames: 600\nparams: { slope: 0, pullers: p.csv }',
    'p.csv': 'name,strength\nox,3',
  });
  expect(lastLine(await run('e.yaml'))).toMatch(/^Results are in/);
  write({ 'p.csv': 'name,strength\r\nox,3\r\n'.trimEnd() });
  expect(lastLine(await run('e.yaml'))).toBe('Since the last run: nothing changed.');
  write({ 'p.csv': 'name,strength\nox,2' });
  expect(lastLine(await run('e.yaml'))).toMatch(/pullers.ox.strength: 3 → 2\. .*east's win rate fell from \d+.*%/);
  write({ 'p.csv': 'name,strength,cost\nox,2,90' });
  expect(lastLine(await run('e.yaml'))).toMatch(/pullers.ox.cost: 100 → 90\. No figure moved by more than luck\.$/);

  const { stdout } = await evenkeel('diff', 'results/e', 1);
  expect(stdout).toMatch(/cost: 100 → 90\n.*strength: 3 → 2\n/);
  expect(stdout).toContain("east's pull per game");
  expect(stdout).not.toContain("west's pull per game");
  expect((await evenkeel('history', 'results/e')).stdout).toMatch(/Run 1.*Run 2.*3 → 2.*Run 3.*latest.*100 → 90/s);
  expect((await evenkeel('history', 'results/e', '--prune', 'all')).code).toBe(2);
  expect((await evenkeel('history', 'results/e', '--prune', 1)).stdout).toContain('Deleted 1 earlier run');
  expect(readdirSync('results/e/history')).toEqual(['run-0002.zip']);
});

test('a kept run of a rulebook reports and replays as it did, once its files are gone', async () => {
  cpSync(RULEBOOKS, 'rules', { recursive: true });
  await evenkeel('run', 'rules/squads.yaml', '--games', 10, '--workers', 1, '--out', 'out');
  const [page, replay] = [readFileSync('out/report.html', 'utf8'), await evenkeel('replay', 'out', '--game', 3)];
  expect(replay.code).toBe(0);
  rmSync('rules', { recursive: true });
  await runHere({ game: fixture('tug'), games: 5 }, { out: 'out', report: false });

  expect(statSync('out/history/run-0001.zip').size).toBeLessThan(200_000);
  expect(await evenkeel('replay', 'out@1', '--game', 3)).toMatchObject({ code: 0, stdout: replay.stdout });
  expect((await evenkeel('report', 'out@1')).code).toBe(0);
  expect(readFileSync('out/history/run-0001.html', 'utf8')).toBe(page);
});

test.each([
  ['consistent', 'caller\ntosser\n'.repeat(6), /consistent with the model, but too few.*error of less than 3\d points/],
  [
    'contradicts',
    'tosser\n'.repeat(12),
    /contradict the model: tosser won 12 of 12 games, where the model expects 3 to 9/,
  ],
])('playtests of an even game: %s', async (verdict, winners, answer) => {
  write({
    'club.csv': `winner\n${winners}`,
    'e.json': JSON.stringify({ game: fixture('coin'), games: 4000, agents: 'random', playtests: 'club.csv' }),
  });
  const { code, stdout } = await run('e.json');
  expect([code, stdout.replace(/\s+/g, ' ')]).toEqual([0, expect.stringMatching(answer)]);
  const rows = readCsv('results/e/playtests.csv');
  expect(Object.keys(rows[0])).toEqual(['figure', 'observed', 'expected', 'ci_low', 'ci_high', 'verdict']);
  expect(rows.map((row) => [row.figure, row.verdict])).toEqual([
    ['caller wins', verdict],
    ['tosser wins', verdict],
  ]);
});

/** Firefox has no flag to stay off the network. */
const OFFLINE = Object.entries({
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
});

test('the report of several opens offline in Chromium, prints, and opens in Firefox', async () => {
  const game = fixture('tug');
  const questions = {
    plain: { title: 'Is it even?' },
    price: { games: 400, price: { forces: ['east', 'west'], budget: 400, anchor: 'ox' } },
    slope: { params: { heaves: 6 }, compare: { variants: { flat: { params: { slope: 0 } }, steep: {} } } },
  };
  for (const [out, keys] of Object.entries(questions))
    await runHere({ game, games: 300, ...keys }, { out, report: false });
  write({ 'mine.html': 'mine' });
  expect((await evenkeel('report', 'plain', 'price', '--out', 'mine.html')).code).toBe(2);
  const made = await evenkeel('report', ...Object.keys(questions), '--out', 'send/all.html');
  expect(made).toMatchObject({ code: 0, stderr: expect.stringMatching(/different rules.*heaves: 4 → 6/) });

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page, faults } = await openOffline(browser, resolve('send/all.html'), { viewport: PHONE });
  const found = await page.evaluate(() => ({
    sections: [...document.querySelectorAll('section')].map(({ id }) => id),
    ids: [...document.querySelectorAll('[id]')].map(({ id }) => id),
    deadLinks: [...document.links].filter(({ hash }) => !document.getElementById(hash.slice(1))).length,
    isTooWide: document.documentElement.scrollWidth > innerWidth,
  }));
  expect(found.sections.slice(0, 6)).toEqual([
    'warnings',
    'answers',
    'points-list',
    ...[1, 2, 3].map((n) => `question-${n}`),
  ]);
  expect([new Set(found.ids).size, found.deadLinks, found.isTooWide]).toEqual([found.ids.length, 0, false]);
  expect(await page.locator('#answers .finding').allTextContents()).toEqual(
    await page.locator('.question .answer .finding').allTextContents(),
  );
  expect(await page.locator('#points-list').textContent()).toContain('goat');
  const pages = (await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g).length;
  expect([pages >= 4 && pages <= 12, faults]).toEqual([true, []]);

  write({ 'profile/user.js': OFFLINE.map(([name, value]) => `user_pref("${name}", ${value});`).join('\n') });
  const flags = [
    '--headless',
    '--profile',
    resolve('profile'),
    '--window-size',
    '1000',
    '--screenshot',
    resolve('shot.png'),
  ];
  await promisify(execFile)('firefox-esr', [...flags, pathToFileURL('send/all.html').href], {
    env: { ...process.env, HOME: resolve('profile') },
  });
  // The picture is of the whole page, so its height shows that Firefox laid out all that Chromium did.
  await page.setViewportSize({ width: 1000, height: 800 });
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  expect(Math.abs(readFileSync('shot.png').readUInt32BE(20) / height - 1)).toBeLessThan(0.15);
}, 300_000);
