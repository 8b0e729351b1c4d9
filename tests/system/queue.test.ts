import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runExperiment } from '../../src/index.ts';
import { openQueue, serveQueue } from '../../src/play/queue/index.ts';
import { RunRegistry } from '../../src/play/queue/run-registry.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { gameWith, inEmptyFolder, write } from '../input/folder.ts';
import { csvTexts, evenkeel, fixture, MAIN } from '../support/command.ts';
import { EVERY_STUDY } from '../support/every-study.ts';
import { launch, launchRun, launchWorker, resumedGames, storedRun } from '../support/long-run.ts';
import { freePort, listening, startRedis } from '../support/redis.ts';
import { until, untilSaid } from '../support/waiting.ts';

inEmptyFolder();

/** Another machine's folder, with its own copy of a game. */
function machine(cwd, game = 'gated') {
  mkdirSync(cwd, { recursive: true });
  copyFileSync(fixture(game), `${cwd}/game.ts`);
  return { cwd };
}

async function onThreads(experiment) {
  await runExperiment(experiment, { workers: 2, out: 'threads', report: false, gamesCsv: true });
  return csvTexts('threads');
}

const untilClean = (redis) => until(async () => (await redis.ask('dbsize')) === 0, 100);

test('every study gives the same bytes as on threads, with all of them sharing one queue at once', {
  timeout: 900_000,
}, async () => {
  const redis = await startRedis();
  machine('.', 'tug');
  await Promise.all([launchWorker(redis.url, machine('a', 'tug')), launchWorker(redis.url, machine('b', 'tug'))]);
  const experiments = EVERY_STUDY.map(([, experiment]) => ({ ...experiment, game: './game.ts' }));
  experiments.push({ game: 'arcade', games: 100 }, { game: './game.ts', games: 100, train: {} });
  const options = { queue: redis.url, report: false, gamesCsv: true };
  await Promise.all(experiments.map((experiment, at) => runExperiment(experiment, { ...options, out: `out-${at}` })));
  await untilClean(redis);
  for (const [at, experiment] of experiments.entries())
    expect(csvTexts(`out-${at}`)).toEqual(await onThreads(experiment));
});

describe('a run ends with the same bytes as on threads, and leaves Redis empty,', () => {
  const runOn = ({ url }) => launchRun('e.json', 'out', '--games-csv', '--queue', url);

  /** A run whose only worker, in the folder `a`, is held at the gate with a batch in hand. */
  async function heldRun() {
    const redis = await startRedis();
    machine('.');
    write({ 'e.json': JSON.stringify({ game: './game.ts', games: 20_000, gameTimeout: 600 }), 'a/gate': '' });
    const worker = await launchWorker(redis.url, machine('a'));
    const run = runOn(redis);
    await until(() => existsSync('a/waiting') && existsSync('out/.evenkeel/checkpoint'));
    return { redis, worker, run };
  }

  async function expectSame(run, redis) {
    expect(await run.ended).toMatchObject({ code: 0 });
    expect(csvTexts('out')).toEqual(await onThreads('e.json'));
    await untilClean(redis);
  }

  test('when a worker is killed and another joins', async () => {
    const { redis, worker, run } = await heldRun();
    const jobs = (await redis.ask('keys', '*:batch-*')).filter((key) => !key.endsWith(':lock'));
    expect([1, 2]).toContain(jobs.length);
    await launchWorker(redis.url, machine('b'));
    worker.child.kill('SIGKILL');
    await expectSame(run, redis);
  });

  test('when a worker is told to leave', async () => {
    const { redis, worker, run } = await heldRun();
    worker.child.kill('SIGINT');
    rmSync('a/gate');
    expect((await worker.ended).code).toBe(0);
    await launchWorker(redis.url, machine('b'));
    await expectSame(run, redis);
  });

  test('when Redis restarts empty', async () => {
    const { redis, worker, run } = await heldRun();
    await redis.kill();
    await untilSaid(worker, /has failed/);
    await redis.start();
    await untilSaid(worker, /is back/);
    rmSync('a/gate');
    await expectSame(run, redis);
  });

  test('when the coordinating command is killed and resumed', async () => {
    const { redis, run } = await heldRun();
    run.child.kill('SIGKILL');
    await run.ended;
    rmSync('a/gate');
    const again = runOn(redis);
    await expectSame(again, redis);
    expect(resumedGames(again.output.stderr)).toBeGreaterThan(0);
  });
});

test('a batch whose result comes back twice counts once', async () => {
  const { url } = await startRedis();
  const { reply } = RunRegistry.prototype;
  const twice = vi.spyOn(RunRegistry.prototype, 'reply').mockImplementation(async function (...args) {
    await reply.apply(this, args);
    await reply.apply(this, args);
  });
  const leave = new AbortController();
  const serving = serveQueue(url, { threads: 1, signal: leave.signal, log: () => {} });
  onTestFinished(() => {
    twice.mockRestore();
    leave.abort();
    return serving;
  });
  const experiment = { game: 'arcade', games: 300 };
  await runExperiment(experiment, { queue: url, out: 'out', report: false, gamesCsv: true });
  expect(twice.mock.calls.filter(([, sent]) => 'result' in sent).length).toBeGreaterThan(1);
  expect(csvTexts('out')).toEqual(await onThreads(experiment));
});

test('a game that hangs is named, and its worker plays on', async () => {
  const { url } = await startRedis();
  write({ 'g.ts': gameWith('setup() { for (;;); },'), 'e.json': JSON.stringify({ game: './g.ts', gameTimeout: 0.5 }) });
  await launchWorker(url);
  const { code, stderr } = await launchRun('e.json', 'out', '--queue', url).ended;
  expect([code, stderr]).toEqual([3, expect.stringMatching(/Game \d+ of "base" hung .* played by worker/)]);
  expect((await runExperiment({ game: 'arcade', games: 5 }, { queue: url })).run.complete).toBe(true);
});

test('a game that crashes Node is named, and its worker plays on', async () => {
  const { url } = await startRedis();
  const crash =
    "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500); process.kill(process.pid, 'SIGKILL');";
  write({ 'g.ts': gameWith(`setup() { ${crash} },`) });
  await launchWorker(url);
  const { code, stderr } = await launchRun('g.ts', 'out', '--queue', url, '--games', 1).ended;
  expect([code, stderr]).toEqual([
    3,
    expect.stringMatching(/Game 0 of "base" crashed .* at g.ts:4:.* played by worker/),
  ]);
  expect((await runExperiment({ game: 'arcade', games: 5 }, { queue: url })).run.complete).toBe(true);
});

test('a batch that three workers have died with fails the run', async () => {
  const redis = await startRedis();
  write({ 'g.ts': gameWith() });
  const run = await impatient(redis.url, './g.ts', { beforeSaying: 1, atStart: 600, midRun: 600 });
  const playing = run.play();
  const key = await until(async () => (await redis.ask('keys', '*:batch-0'))[0]);
  // BullMQ's own count of the times that a job was lost.
  await redis.ask('hset', key, 'stc', 3);
  await launchWorker(redis.url);
  expect((await playing).halt.message).toMatch(/^3 workers in turn died .* "base" from number 0/);
});

test('a Redis that forbids KEYS and INFO serves run after run, and is left empty', async () => {
  const redis = await startRedis();
  await redis.ask('acl', 'setuser', 'guest', 'on', '>word', '~evenkeel:*', '+@all', '-@dangerous');
  const url = `redis://guest:word@127.0.0.1:${redis.port}`;
  await launchWorker(url);
  for (const seed of [1, 2]) {
    const { code, stderr } = await launchRun('arcade', 'out', '--games', 50, '--seed', seed, '--queue', url).ended;
    expect([code, stderr]).toEqual([0, expect.not.stringMatching(/NOPERM/)]);
  }
  await untilClean(redis);
});

/** A coordinator that soon gives up, with one batch to play. */
async function impatient(url, experiment, patience = { beforeSaying: 1, atStart: 2, midRun: 2 }) {
  const { folder, rules, experiment: read } = await loadExperiment(experiment);
  const conditions = { folder, rules, seed: '1', maxSteps: 100, gameTimeout: 60, listGames: false };
  const notes = [];
  const pool = await openQueue(url, { name: 'test', conditions, patience, note: (note) => notes.push(note) });
  onTestFinished(() => pool.close());
  const play = (variant = read.base) =>
    pool.play({ ...conditions, jobs: [{ variants: [variant], from: 0, to: 1 }], millis: 10 });
  return { play, notes, base: read.base };
}

describe('a worker', () => {
  const tattler = gameWith('', "import { writeFileSync } from 'node:fs'; writeFileSync('loaded', '');");

  test('runs no file that differs, is missing or lies outside its folder, and joins once that is mended', async () => {
    const { url } = await startRedis();
    write({ 'g.ts': tattler, 'changed/g.ts': `${tattler}// edited`, 'missing/other': '', 'linked/other': '' });
    symlinkSync(resolve('g.ts'), 'linked/g.ts');
    const folders = ['changed', 'missing', 'linked'];
    await Promise.all(folders.map((cwd) => launchWorker(url, { cwd })));
    const run = await impatient(url, './g.ts', { beforeSaying: 1, atStart: 600, midRun: 600 });
    const playing = run.play();
    for (const reason of [/g.ts has changed/, /g.ts is missing/, /g.ts is outside the folder/]) {
      await until(() => run.notes.some((note) => reason.test(note)));
    }
    expect(folders.filter((folder) => existsSync(`${folder}/loaded`))).toEqual([]);

    write({ 'changed/g.ts': tattler });
    expect((await playing).jobResults).toHaveLength(1);
  });

  test('runs no file that a batch names and the rules do not', async () => {
    const { url } = await startRedis();
    write({ 'a/g.ts': tattler });
    const worker = await launchWorker(url, { cwd: 'a' });
    const run = await impatient(url, 'arcade', { beforeSaying: 1, atStart: 600, midRun: 600 });
    run.play({ ...run.base, game: './g.ts' });
    await untilSaid(worker, /g.ts is not among the run's rules/);
    expect(existsSync('a/loaded')).toBe(false);
  });

  test('that lacks a package leaves the run to the others', async () => {
    const { url } = await startRedis();
    const game = gameWith('', "import 'house-rules';");
    write({ 'g.ts': game, 'node_modules/house-rules/index.js': '' });
    // The same package, broken.
    write({ 'a/g.ts': game, 'a/node_modules/house-rules/index.js': "throw new Error('Half installed');" });
    await launchWorker(url, { cwd: 'a' });
    const run = launchRun('./g.ts', 'out', '--queue', url);
    await untilSaid(run, /refuses: .*Half installed/);
    await launchWorker(url);
    expect((await run.ended).code).toBe(0);
  });
});

test('rediss:// and a password work, and the password is never shown or stored', async () => {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test';
  const files = '-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem';
  execFileSync('openssl', `${request} ${files}`.split(' '), { stdio: 'pipe' });
  const password = 'sesame/@#1';
  const { port } = await startRedis((port) => [
    ...['--port', 0, '--tls-port', port, '--tls-auth-clients', 'no', '--requirepass', password],
    ...['--tls-cert-file', resolve('cert.pem'), '--tls-key-file', resolve('key.pem')],
  ]);
  const url = (secret) => `rediss://:${encodeURIComponent(secret)}@127.0.0.1:${port}`;
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: resolve('cert.pem') };
  const run = (queue, options = { env }) =>
    launch(['run', 'arcade', '--games', 20, '--no-report', '--out', 'out', '--queue', queue], options).ended;

  const worker = await launchWorker(`rediss://127.0.0.1:${port}`, {
    env: { ...env, EVENKEEL_QUEUE_PASSWORD: password },
  });
  const ends = [await run(url(password)), await run(url('sesame2')), await run(url(password), {})];
  expect(ends).toMatchObject([
    { code: 0 },
    { code: 3, stderr: expect.stringMatching(/^Cannot use Redis .*right password/) },
    { code: 3, stderr: expect.stringMatching(/^Cannot use Redis .*certificate/) },
  ]);
  ends.push(await evenkeel('run', 'arcade', `--qeue=${url(password)}`), await evenkeel('run', url(password)));
  const stored = readdirSync('out').map((file) => readFileSync(`out/${file}`, 'utf8'));
  expect(JSON.stringify([ends, worker.output, stored])).not.toContain('sesame');
  expect(storedRun('out').complete).toBe(true);
});

describe('a clear message is given for', () => {
  test.each([[['run', 'arcade']], [['worker']]])('%s with no Redis, and nothing is written', async (command) => {
    const url = `redis://127.0.0.1:${await freePort()}`;
    const { code, stderr } = await evenkeel(...command, '--queue', url);
    expect([code, stderr]).toEqual([3, expect.stringMatching(`^Cannot use Redis at ${url}: .*is running there.*\n$`)]);
    expect(readdirSync('.')).toEqual([]);
  });

  test('an install without the optional packages, which still plays on threads', async () => {
    const project = resolve(MAIN, '../../..');
    for (const part of ['dist', 'package.json']) cpSync(`${project}/${part}`, part, { recursive: true });
    mkdirSync('node_modules');
    const kept = readdirSync(`${project}/node_modules`).filter((name) => !['bullmq', 'ioredis'].includes(name));
    for (const name of kept) symlinkSync(`${project}/node_modules/${name}`, `node_modules/${name}`);
    const args = ['dist/cli/main.js', 'run', 'arcade', '--games', '5', '--no-report'];
    const run = (...flags) => spawnSync(process.execPath, [...args, ...flags], { encoding: 'utf8' });
    expect(run().status).toBe(0);
    expect(run('--queue', `redis://127.0.0.1:${await freePort()}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^A queue needs the optional packages bullmq and ioredis.*\n$/),
    });
  });

  test.each([
    ['is full', ['config', 'set', 'maxmemory', 1], /OOM.*Redis is full/],
    ['forbids our keys', ['acl', 'setuser', 'default', 'resetkeys', '~other:*'], /NOPERM.*needs the keys evenkeel/],
  ])('a Redis that %s', async (_, setting, advice) => {
    const redis = await startRedis();
    await redis.ask(...setting);
    await expect(impatient(redis.url, 'arcade')).rejects.toThrow(advice);
  });

  test('a server that never answers', async () => {
    const { server, port } = await listening();
    onTestFinished(() => void server.close());
    await expect(impatient(`redis://127.0.0.1:${port}`, 'arcade')).rejects.toThrow(/^Cannot use Redis/);
  });

  test('no workers', async () => {
    const { url } = await startRedis();
    const run = await impatient(url, 'arcade');
    const message = expect.stringContaining(`No worker is listening at ${url}`);
    expect((await run.play()).halt).toEqual({ kind: 'fault', message });
    expect(run.notes).toEqual([message]);
  });

  test('a Redis that does not come back', async () => {
    const redis = await startRedis();
    const run = await impatient(redis.url, 'arcade', { beforeSaying: 1, atStart: 4, midRun: 4 });
    await redis.kill();
    expect((await run.play()).halt.message).toBe(`Redis at ${redis.url} has failed: the connection was lost.`);
  });
});
