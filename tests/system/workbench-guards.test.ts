import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { evenkeel } from '../support/command.ts';
import { until } from '../support/waiting.ts';
import { coinGame, installPacked, openWorkbench, scratchFolder } from '../support/workbench.ts';

const scratch = scratchFolder();
const [folder, outside] = ['games', 'outside'].map((name) => join(scratch, name));
const PRIVATE = 'name,cost\nprivate unit,1\n';
let bench;

beforeAll(async () => {
  for (const each of [folder, outside]) mkdirSync(each);
  writeFileSync(join(outside, 'private.csv'), PRIVATE);
  symlinkSync(join(outside, 'private.csv'), join(folder, 'linked.csv'));
  symlinkSync(outside, join(folder, 'door'), 'junction');
  bench = await openWorkbench(installPacked(scratch), folder, {
    'coin.ts': coinGame('', "import { writeFileSync } from 'node:fs';\nwriteFileSync('ran.txt', '');"),
    'coin.yaml': 'game: ./coin.ts\ngames: 10\n',
    'exits.ts': coinGame('', 'process.exit(3);'),
    'climbs.yaml': 'rulebook: Climbs\nextends: squads\nunits: ../outside/private.csv\n',
    'links.yaml': 'game: arcade\nparams: { units: linked.csv }\n',
  });
});
afterAll(async () => {
  expect(await bench?.close()).toBe(0);
  rmSync(scratch, { recursive: true });
});

/** `fetch` would not send a Host of our choosing. */
const statusOf = (path, headers = {}) =>
  new Promise((resolve, reject) =>
    get(bench.origin + path, { headers }, (reply) => resolve(reply.resume().statusCode)).on('error', reject),
  );

test('the link is on loopback, and all but the page itself needs its token', async () => {
  expect(bench.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  expect(await Promise.all(['/', '/main.js', '/main.css'].map((path) => statusOf(path)))).toEqual([200, 200, 200]);
  for (const path of [
    '/api/file?path=coin.yaml',
    '/api/events',
    '/coin.yaml',
    `/api/file?path=coin.yaml&token=${'x'.repeat(32)}`,
  ]) {
    expect(await statusOf(path)).toBe(401);
  }
  expect((await fetch(`${bench.origin}/api/folder`, { method: 'POST', body: '{}' })).status).toBe(401);
  expect(await statusOf(`/api/file?path=coin.yaml&token=${bench.token}`)).toBe(200);
});

test('another Host or Origin is refused, even with the token', async () => {
  const path = `/api/file?path=coin.yaml&token=${bench.token}`;
  for (const headers of [{ Host: 'example.test' }, { Origin: 'http://example.test' }, { Origin: 'null' }]) {
    expect([await statusOf(path, headers), await statusOf('/', headers)]).toEqual([403, 403]);
  }
  expect(await statusOf(path, { Origin: bench.origin })).toBe(200);
});

test("a game's code runs only once that game is opened", async () => {
  const { value } = await bench.ask('folder');
  expect(value.games.map(({ id }) => id)).toContain('coin.ts');
  await bench.ask('game', { game: 'climbs.yaml' });
  expect(bench.has('ran.txt')).toBe(false);
  await bench.ask('game', { game: 'coin.ts' });
  expect(bench.has('ran.txt')).toBe(true);
});

test.each(['../outside/private.csv', 'linked.csv', 'door/private.csv', join(outside, 'private.csv')])(
  '%s is neither read nor written',
  async (file) => {
    expect(await statusOf(`/api/file?${new URLSearchParams({ path: file, token: bench.token })}`)).toBe(403);
    expect((await bench.ask('text', { file })).status).toBe(403);
    expect((await bench.ask('saveText', { file, text: 'lost', version: '' })).status).toBe(403);
    expect(readFileSync(join(outside, 'private.csv'), 'utf8')).toBe(PRIVATE);
  },
);

test("a game's own files cannot lead outside, nor can its results", async () => {
  for (const game of ['climbs.yaml', 'arcade']) {
    const view = JSON.stringify(await bench.ask('game', { game }));
    expect(view).toContain('is outside the folder');
    expect(view).not.toContain('private unit');
  }
  symlinkSync(outside, join(folder, 'results'), 'junction');
  expect((await bench.ask('run', { file: 'coin.yaml' })).status).toBe(403);
  rmSync(join(folder, 'results'));
  expect(readdirSync(outside)).toEqual(['private.csv']);
});

test('an upload has a stated limit, must be a sheet, and replaces no file', async () => {
  const upload = async (name, body) => {
    const response = await fetch(`${bench.origin}/api/upload?${new URLSearchParams({ name, token: bench.token })}`, {
      method: 'POST',
      body,
    });
    return response.json();
  };
  const headers = { 'Content-Length': 17 * 2 ** 20, Authorization: `Bearer ${bench.token}` };
  const tooLarge = await new Promise((resolve) =>
    get(`${bench.origin}/api/upload?name=big.csv`, { method: 'POST', headers }, resolve).on('error', () => {}),
  );
  expect(tooLarge.statusCode).toBe(413);
  expect((await tooLarge.toArray()).join('')).toContain('16 MB');
  expect((await upload('game.ts', 'code')).error).toContain('no spreadsheet');
  expect((await upload('../new.csv', 'name,cost\na,1\n')).value[0].file).toBe('new.csv');
  expect((await upload('new.csv', 'name,cost\nb,2\n')).value[0].file).toBe('new-2.csv');
  expect(['big.csv', 'game.ts'].filter(bench.has)).toEqual([]);
});

test('a game that ends its process as it loads is named, and opens once it is fixed', async () => {
  expect((await bench.ask('game', { game: 'exits.ts' })).error).toMatch(/crashed|exit/);
  bench.write('exits.ts', coinGame());
  await until(async () => (await bench.ask('game', { game: 'exits.ts' })).value?.isSound, 200);
});

test('a port in use is named', async () => {
  const { code, stderr } = await evenkeel('workbench', folder, '--no-open', '--port', new URL(bench.origin).port);
  expect([code, stderr]).toEqual([2, expect.stringContaining('is in use')]);
});
