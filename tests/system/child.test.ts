import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { gameWith, inEmptyFolder, write } from '../input/folder.ts';
import { evenkeel, fixture, MAIN, readCsv } from '../support/command.ts';
import { launch, launchRun, storedRun } from '../support/long-run.ts';
import { until, untilSaid } from '../support/waiting.ts';

inEmptyFolder();

const built = (path) => pathToFileURL(resolve(MAIN, '../..', path)).href;
const rarely = (fault) => `setup({ dice }) { if (dice.roll(50) === 1) { ${fault} } return {}; },`;

function play(members, ...flags) {
  write({ 'g.ts': gameWith(members) });
  return launchRun('g.ts', 'out', '--workers', 1, ...flags);
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, a dead process may never be cleared away.
    return !existsSync(`/proc/${pid}`) || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('a reader of events can start a run, stop it and resume it', async () => {
  const { startTask } = await import(built('run/start-task.js'));
  write({ 'project/gate': '' });
  const request = { source: { game: fixture('gated'), games: 20_000 }, workers: 1, report: false, out: 'out' };
  const start = (events) =>
    startTask({ module: built('run/tasks.js'), name: 'run' }, request, {
      cwd: 'project',
      onEvent: (event) => events.push(event),
    });
  const [first, second] = [[], []];
  const run = start(first);
  await until(() => existsSync('project/waiting') && first.some(({ winRates }) => winRates?.length > 0));
  run.stop();
  expect(await run.ended).toEqual({ type: 'end', status: 'done', value: { status: 'stopped', folder: 'out' } });
  expect(first.at(-1).type).toBe('end');

  const finished = Number(readCsv('project/out/win-rates.csv')[0].games);
  rmSync('project/gate');
  expect(await start(second).ended).toMatchObject({ value: { status: 'complete' } });
  expect(second[0]).toMatchObject({ type: 'progress', resumed: finished, total: 20_000 });
});

test('a task can talk with its reader, and be stopped while it waits', async () => {
  const { startTask } = await import(built('run/start-task.js'));
  write({
    'sum.mjs': `export async function sum(total, task) {
      for (;;) task.emit({ type: 'data', value: (total += await task.receive()) });
    }`,
  });
  const totals = [];
  const onEvent = ({ type, value }) => type === 'data' && totals.push(value);
  const task = startTask({ module: pathToFileURL('sum.mjs').href, name: 'sum' }, 10, { onEvent });
  task.send(1);
  task.send(2);
  await until(() => totals.length === 2);
  task.send(3);
  await until(() => totals.length === 3);
  task.stop();
  expect([await task.ended, totals]).toEqual([{ type: 'end', status: 'stopped' }, [11, 13, 16]]);
});

describe('a game is stopped and named when it', () => {
  test('grows a list without end, which on Node 20 crashes the process', async () => {
    const number = /Game (\d+) of/.exec((await play(rarely('throw 1;')).ended).stderr)[1];
    const { code, stderr } = await play(rarely('const path = []; for (;;) path.push(0);')).ended;
    expect([code, stderr]).toEqual([
      3,
      expect.stringMatching(`Error: Game ${number} of "base" (ran out of memory|died)`),
    ]);
    expect(stderr).not.toMatch(/Native stack|FATAL/);
  });

  test('keeps typed arrays', async () => {
    // Never written to, so the test itself needs little memory.
    const keep = 'setup() { (globalThis.kept ??= []).push(new Uint8Array(2 ** 21)); return {}; },';
    const { code, stderr } = await play(keep, '--games', 1400).ended;
    expect([code, stderr]).toEqual([3, expect.stringMatching(/Game \d+ of "base" ran out of memory.*typed arrays/)]);
  });

  test('leaves a promise to fail later', async () => {
    const { code, stderr } = await play(rarely("Promise.reject(new Error('too late'));")).ended;
    expect([code, stderr]).toEqual([3, expect.stringMatching(/Error: A promise .* "too late", at g.ts:4:/)]);
  });

  test('returns a promise', async () => {
    const { code, stderr } = await play('outcome: () => undefined, apply: () => Promise.resolve(),').ended;
    expect([code, stderr]).toEqual([3, expect.stringContaining('apply returned a promise')]);
  });

  test.each([
    ['process.exit(0);', /ended the program/],
    ["process.kill(process.pid, 'SIGKILL');", /The rules crashed/],
  ])('ends the process as it loads: %s', async (code, message) => {
    write({ 'g.ts': gameWith('', code) });
    expect(await evenkeel('games', 'g.ts')).toMatchObject({ code: 3, stderr: expect.stringMatching(message) });
  });
});

test('a run says so while no game has ended', async () => {
  const run = play('setup() { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); },');
  await untilSaid(run, /no game has ended yet/);
  run.child.kill('SIGINT');
  expect((await run.ended).code).toBe(130);
});

test.each([
  ['loads', (hang) => gameWith('', hang)],
  ['plays', (hang) => gameWith(`setup() { ${hang} },`)],
])('killing the command while a game hangs as it %s leaves no process behind', async (_, game) => {
  const hang =
    "process.getBuiltinModule('fs').writeFileSync('pids', process.pid + ' ' + process.ppid + '.'); for (;;);";
  write({ 'g.ts': game(hang) });
  const run = launch(['run', 'g.ts', '--workers', 1]);
  const written = await until(() => existsSync('pids') && /(\d+) (\d+)\./.exec(readFileSync('pids', 'utf8')));
  const pids = written.slice(1).map(Number);
  expect(pids.filter(isRunning)).toHaveLength(2);
  run.child.kill('SIGKILL');
  await until(() => !pids.some(isRunning));
});

describe("the rules' stamp", () => {
  /** Runs a copy of the package, whose code a test may change. */
  function copyOfPackage() {
    const project = resolve(MAIN, '../../..');
    for (const part of ['dist', 'rulebooks', 'package.json'])
      cpSync(`${project}/${part}`, `own/${part}`, { recursive: true });
    symlinkSync(`${project}/node_modules`, 'own/node_modules', 'junction');
    return (...args) => spawnSync(process.execPath, ['own/dist/cli/main.js', ...args], { encoding: 'utf8' });
  }
  const edit = (file) => appendFileSync(`own/dist/${file}.js`, '\nexport const edited = 1;\n');
  const quickly = ['--games', '2', '--workers', '1', '--no-report', '--out'];

  test("covers a built-in game's code, and not that of another game or of the report", () => {
    const command = copyOfPackage();
    command('run', 'arcade', ...quickly, 'out');
    for (const file of ['games/dust/index', 'report/csv', 'agents/mcts']) edit(file);
    expect(command('replay', 'out', '--game', '0').status).toBe(0);
    edit('games/arcade/params');
    expect(command('replay', 'out', '--game', '0')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('the built-in game arcade has changed'),
    });
    // A checkpoint is taken up only under the same hash.
    command('run', 'arcade', ...quickly, 'again');
    expect(storedRun('again').rules.hash).not.toBe(storedRun('out').rules.hash);
  });

  test("lets a user's scripted game be replayed after an upgrade, but not one that searched", () => {
    const command = copyOfPackage();
    const compare = { variants: { scripted: {}, searched: { agents: 'mcts:5' } } };
    write({ 'g.ts': gameWith("agents: { only: () => 'go' },"), 'e.json': JSON.stringify({ game: './g.ts', compare }) });
    command('run', 'e.json', ...quickly, 'out');
    const replays = () =>
      ['scripted', 'searched'].map((variant) => command('replay', 'out', '--game', '0', '--variant', variant).status);
    for (const file of ['agents/mcts', 'engine/match']) edit(file);
    expect(replays()).toEqual([0, 2]);

    // As release 0.1.0 stamped it.
    const run = storedRun('out');
    const { files } = run.rules;
    const hash = createHash('sha256').update(`0.1.0\n${files['./g.ts']} ./g.ts`).digest('hex').slice(0, 32);
    writeFileSync('out/run.json', JSON.stringify({ ...run, rules: { hash, files } }));
    expect(replays()).toEqual([0, 2]);
  });
});
