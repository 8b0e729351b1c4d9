import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { until } from './waiting.ts';

/** A server on loopback, with a port that was free. */
export async function listening(server = createServer()) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, port: server.address().port };
}

export async function freePort() {
  const { server, port } = await listening();
  await once(server.close(), 'close');
  return port;
}

/** A redis-server of this test's own, on loopback. `settings` takes its port, and gives further flags. */
export async function startRedis(settings = (_port) => []) {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-redis-'));
  const flags = ['--bind', '127.0.0.1', '--port', port, '--dir', folder, '--save', '', ...settings(port)];
  let child;

  async function start() {
    child = spawn('redis-server', flags.map(String), { stdio: ['ignore', 'pipe', 'inherit'] });
    let log = '';
    child.stdout.on('data', (text) => {
      log += text;
    });
    await once(child, 'spawn');
    await until(() => log.includes('Ready to accept connections') || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(`redis-server did not start:\n${log}`);
  }

  async function kill() {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  }

  async function ask(...command) {
    const client = new Redis(port, '127.0.0.1');
    return client.call(...command).finally(() => client.disconnect());
  }

  onTestFinished(async () => {
    await kill();
    rmSync(folder, { recursive: true });
  });
  await start();
  return { port, url: `redis://127.0.0.1:${port}`, start, kill, ask };
}
