// What a batch costs the coordinating command and Redis, in CPU time, and so how many worker threads they can feed.
// Build first, then: node bench/coordinator.js redis://127.0.0.1:6379 [seconds for each row]
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { runExperiment } from '../dist/index.js';

const [queue, seconds = 20] = process.argv.slice(2);
if (queue === undefined) throw new Error('Give the address of a Redis that nothing else is using.');

const BATCH_MILLIS = 600;
const WARM_UP_BATCHES = 10;
const price = { forces: ['green', 'orange'], budget: 600, anchor: 'tank' };
const CASES = [
  ['arcade', { game: 'arcade' }, {}],
  ['arcade, --games-csv', { game: 'arcade' }, { gamesCsv: true }],
  ['dust', { game: 'dust' }, {}],
  ['arcade, price', { game: 'arcade', price }, {}],
];

const redis = new Redis(queue);

async function cpuMillis() {
  const { user, system } = process.cpuUsage();
  const info = await redis.info('cpu');
  const used = (mode) => 1000 * Number(new RegExp(`used_cpu_${mode}:([\\d.]+)`).exec(info)[1]);
  return { coordinator: (user + system) / 1000, redis: used('user') + used('sys') };
}

/** The cost includes what both spend each second on keeping in touch, so it overstates that of a busier run. */
async function measure(experiment, options) {
  const out = mkdtempSync(join(tmpdir(), 'evenkeel-'));
  const enough = new AbortController();
  let batches = -WARM_UP_BATCHES;
  let start;
  let end;
  const finish = () => {
    end = cpuMillis().then((cpu) => ({ ...cpu, batches }));
    enough.abort();
  };
  const onProgress = () => {
    if (++batches !== 0) return;
    start = cpuMillis();
    setTimeout(finish, seconds * 1000);
  };
  const all = { ...options, queue, out, report: false, signal: enough.signal, onProgress };
  await runExperiment({ ...experiment, games: 1e8 }, all).catch((error) => {
    if (error.name !== 'AbortError') throw error;
  });
  rmSync(out, { recursive: true });
  const [before, after] = await Promise.all([start, end]);
  const each = (who) => (after[who] - before[who]) / after.batches;
  return {
    batches: after.batches,
    'coordinator ms': Number(each('coordinator').toFixed(2)),
    'Redis ms': Number(each('redis').toFixed(2)),
    'threads fed': Math.floor(BATCH_MILLIS / each('coordinator')),
  };
}

const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const worker = spawn(process.execPath, [main, 'worker', '--queue', queue], { stdio: 'ignore' });
try {
  const rows = {};
  for (const [name, experiment, options] of CASES) rows[name] = await measure(experiment, options);
  console.table(rows);
} finally {
  worker.kill();
  redis.disconnect();
}
