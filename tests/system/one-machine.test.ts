import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { gameWith, inEmptyFolder, write } from '../input/folder.ts';
import { csvTexts, evenkeel, fixture, MAIN, readCsv } from '../support/command.ts';
import { runHere } from '../support/in-process.ts';
import { launch, launchRun, resumedGames, storedRun, untilSaved } from '../support/long-run.ts';
import { until, untilSaid } from '../support/waiting.ts';

inEmptyFolder();

async function unbroken(experiment) {
  await runHere(experiment, { out: 'unbroken', report: false, gamesCsv: true });
  return csvTexts('unbroken');
}

const gated = { game: fixture('gated'), games: 20_000 };

/** Starts a run, and waits until it has saved some work and is held at the gate. */
async function heldRun(...flags) {
  write({ 'e.json': JSON.stringify(gated), gate: '' });
  const run = launchRun('e.json', 'out', '--workers', 1, '--games-csv', ...flags);
  await until(() => existsSync('waiting') && existsSync('out/.evenkeel/checkpoint'));
  return run;
}

const runAgain = () => launchRun('e.json', 'out', '--workers', 2, '--games-csv').ended;

test('a run killed at 20 random moments ends with the same bytes', { timeout: 900_000 }, async () => {
  // Each game sleeps, so that the run outlasts the kills on any machine. It changes no figure.
  const sleepy = `import darts from ${JSON.stringify(fixture('darts'))};
    const bed = new Int32Array(new SharedArrayBuffer(4));
    export default { ...darts, setup(play) {
      if (process.env.SLEEPY) Atomics.wait(bed, 0, 0, 2);
      return darts.setup(play);
    } };`;
  const sweep = { params: { endless: [0, 0.05] } };
  const experiment = { game: './sleepy.ts', agents: 'random', games: 1e6, maxSteps: 20, precision: 0.01, sweep };
  write({ 'sleepy.ts': sleepy, 'e.json': JSON.stringify(experiment) });
  const random = seedrandom('kills');
  const resumed = [];
  for (let kill = 0; kill < 20; kill++) {
    const args = ['run', 'e.json', '--no-report', '--out', 'out', '--games-csv', '--workers', 1 + (kill % 2)];
    const run = launch(args, { env: { ...process.env, SLEEPY: '1' } });
    if (kill % 5 === 4) await sleep(500 * random());
    else await untilSaved(run, 'out').then(() => sleep(300 * random()));
    run.child.kill('SIGKILL');
    const { signal, stderr } = await run.ended;
    expect(signal).toBe('SIGKILL');
    expect(stderr).not.toMatch(/afresh|Another run/);
    if (kill % 5 !== 4) resumed.push(resumedGames(stderr));
  }
  expect(resumed).toEqual([...new Set(resumed)].sort((a, b) => a - b));
  expect((await runAgain()).code).toBe(0);
  expect(csvTexts('out')).toEqual(await unbroken('e.json'));
  expect(existsSync('out/.evenkeel')).toBe(false);
});

test('Ctrl-C exits 130 with results labelled as partial, and the same command goes on from there', async () => {
  const run = await heldRun();
  run.child.kill('SIGINT');
  expect(await run.ended).toMatchObject({ code: 130, stderr: expect.stringMatching(/incomplete[\s\S]*Interrupted/) });
  expect(storedRun('out').complete).toBe(false);
  const finished = Number(readCsv('out/win-rates.csv')[0].games);
  expect(readCsv('out/games.csv')).toHaveLength(finished);

  rmSync('gate');
  const { code, stderr } = await runAgain();
  expect([code, resumedGames(stderr), storedRun('out').complete]).toEqual([0, finished, true]);
  expect(csvTexts('out')).toEqual(await unbroken(gated));
});

test('a second run into the folder is refused, and does the first no harm', async () => {
  const first = await heldRun();
  expect(await runAgain()).toMatchObject({ code: 2, stderr: expect.stringContaining('Another run is writing to out') });
  rmSync('gate');
  expect((await first.ended).code).toBe(0);
  expect(csvTexts('out')).toEqual(await unbroken(gated));
});

test('piped progress is a plain line with games done, rate and time left', async () => {
  const run = launchRun(fixture('pig'), 'out', '--games', 1e9, '--workers', 1);
  await untilSaid(run, /left\n/);
  // A slow machine may take long over its first game.
  expect(run.output.stderr.replace(/^Still playing.*\n/m, '')).toMatch(
    /^([\d,]+ of 1,000,000,000 games(, [\d,.]+ a second, [\d.]+ (s|min|h) left)?\n)+$/,
  );
});

// A limit on the size of files fails a write part-way, as a full disk does, and needs no rights to set up.
test.each([
  ['its lock', 0],
  ['the checkpoint', 100],
  ['the results', 14_000],
])('a disk that fills at %s exits 3, keeps the earlier results, and loses nothing', async (at, blocks) => {
  // The name is on each row of the results but not of the checkpoint, so the results are the larger.
  const experiment = { ...gated, compare: { variants: { ['long name '.repeat(40).trim()]: {}, other: {} } } };
  const small = { ...experiment, games: 10_000 };
  write({ 'e.json': JSON.stringify(small) });
  await runHere({ ...gated, games: 10 }, { out: 'out', report: false });
  const earlier = csvTexts('out');

  const command = [process.execPath, MAIN, 'run', 'e.json', '--no-report', '--out', 'out', '--games-csv'];
  const limited = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ...command, '--workers', '1'];
  const { status, stderr } = spawnSync('sh', limited, { encoding: 'utf8' });
  expect(stderr).toMatch(/^The disk failed: .*the same command will go on\.\n$/m);
  expect(status).toBe(3);
  expect(csvTexts('out')).toEqual(earlier);

  const again = await runAgain();
  expect(again.code).toBe(0);
  if (at === 'the checkpoint') expect(resumedGames(again.stderr)).toBeGreaterThan(0);
  if (at === 'the results') expect(resumedGames(again.stderr)).toBe(20_000);
  expect(csvTexts('out')).toEqual(await unbroken(small));
});

describe('a faulty game', () => {
  async function play(members, keys = {}, imports = '') {
    write({ 'g.ts': gameWith(members, imports), 'e.json': JSON.stringify({ game: './g.ts', games: 500, ...keys }) });
    return launchRun('e.json', 'out', '--workers', 1).ended;
  }
  const rarely = (fault) => `setup({ dice }) { if (dice.roll(100) === 1) { ${fault} } return {}; },`;
  const replayArgs = (stderr) => /To watch it: evenkeel (.*)/.exec(stderr)[1].split(' ');

  test("that throws is counted, and named with the user's line and a command that replays it", async () => {
    const { code, stderr } = await play(rarely("throw new Error('Lost the ball');"));
    expect(code).toBe(3);
    expect(stderr).toMatch(/Game \d+ of "base" threw: Lost the ball\n {2}at g\.ts:4:/);
    const [{ games, wins, errors }] = readCsv('out/win-rates.csv');
    expect([Number(games), Number(wins) + Number(errors), errors > 0]).toEqual([500, 500, true]);
    expect((await evenkeel(...replayArgs(stderr))).stdout).toContain('Lost the ball');
  });

  test('that always throws stops the run at once', async () => {
    const { code, stderr } = await play("setup() { throw new Error('No ball'); },", { games: 1e9 });
    expect([code, stderr]).toEqual([3, expect.stringMatching(/first 20 games of "base" all threw[\s\S]*No ball/)]);
  });

  test('that never ends is capped, with a warning', async () => {
    const { code, stderr } = await play('outcome: () => undefined,', { games: 30, maxSteps: 100 });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/Warning: .*maxSteps/)]);
    expect(readCsv('out/win-rates.csv')[0]).toMatchObject({ capped: '30', draws: '0' });
  });

  test('that hangs, or ends its thread, is named by the number of the same game that throws', async () => {
    const number = /Game (\d+) of/.exec((await play(rarely('throw 1;'))).stderr)[1];
    for (const [fault, cause] of [
      ['for (;;);', 'hung for 2 s (gameTimeout)'],
      ['process.exit(7);', 'died'],
    ]) {
      const { code, stderr } = await play(rarely(fault), { gameTimeout: 2 });
      expect([code, stderr]).toEqual([3, expect.stringContaining(`Error: Game ${number} of "base" ${cause}`)]);
      expect(replayArgs(stderr)).toEqual(['replay', 'out/partial', '--game', number, '--variant', 'base']);
    }
  });

  test('that hangs in prepare is stopped too', async () => {
    const { code, stderr } = await play('prepare() { for (;;); },', { gameTimeout: 0.5 });
    expect([code, stderr]).toEqual([3, expect.stringContaining('Game 0 of "base" hung')]);
  });

  test.each([
    ['at the top of its file', '', 'for (;;);', 1],
    ['in validate', 'validate() { for (;;); },', '', 4],
  ])('that hangs %s is stopped, and the line named', async (_, members, top, line) => {
    const { code, stderr } = await play(members, { gameTimeout: 1 }, top);
    expect([code, stderr]).toEqual([3, expect.stringMatching(`^Error: The rules hung .*\n  at g.ts:${line}:\\d+\n$`)]);
  });

  test('that runs out of memory is named', async () => {
    const { code, stderr } = await play(rarely('const hoard = []; for (;;) hoard.push(new Array(1e6).fill(0.5));'));
    expect([code, stderr]).toEqual([3, expect.stringMatching(/Game \d+ of "base" ran out of memory/)]);
  });

  test('that is slow to load is not taken for hung', async () => {
    const slowStart = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);';
    expect((await play('', { gameTimeout: 1 }, slowStart)).code).toBe(0);
  });
});

test('a file saved while the run goes on is not mixed in, and the finished work is kept', async () => {
  const agent = 'export default (state, actions) => actions[0];';
  write({ 'a.ts': agent, 'e.json': JSON.stringify({ ...gated, crossCheck: ['./a.ts'] }), gate: '' });
  const run = launchRun('e.json', 'out', '--workers', 1);
  await until(() => existsSync('waiting'));
  write({ 'a.ts': 'export default (' });
  rmSync('gate');
  expect(await run.ended).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('a.ts has changed since the run began'),
  });

  write({ 'a.ts': agent });
  const { code, stderr } = await launchRun('e.json', 'out', '--workers', 1).ended;
  expect([code, resumedGames(stderr)]).toEqual([0, gated.games]);
});
