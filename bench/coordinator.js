// How many worker threads one coordinator can feed. Stand-in workers answer each batch at once, with a recorded result.
// Build first, then: node bench/coordinator.js redis://127.0.0.1:6379 [seconds for each row]
import { fork } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { runExperiment } from '../dist/index.js';
import { playBatch } from '../dist/play/play-batch.js';
import { serveQueue } from '../dist/play/queue/index.js';

const [queue, seconds = 10] = process.argv.slice(2);
if (queue === undefined) throw new Error('Give the address of a Redis that nothing else is using.');

const WORKERS = 25;
const THREADS_EACH = 8;
/** A real thread hands back a batch this often. */
const BATCH_SECONDS = 0.6;
const WARM_UP_BATCHES = 500;
/** With about the games that a thread plays in one batch. */
const CASES = [
  ['arcade', 'arcade', 1500, false],
  ['arcade, --games-csv', 'arcade', 1500, true],
  ['dust', 'dust', 150, false],
];

/** Real workers in all but their threads. One full batch is played, and its tallies stand for every other. */
function standIns() {
  const recorded = new Map();
  async function play(batch) {
    const [job] = batch.jobs;
    const [, , full] = CASES.find(([, game]) => game === job.variants[0].game);
    const key = [job.variants[0].game, batch.listGames].join();
    if (!recorded.has(key)) {
      recorded.set(key, playBatch({ ...batch, jobs: [{ ...job, from: 0, to: full }], millis: Infinity }));
    }
    const [result] = (await recorded.get(key)).jobResults;
    return { jobResults: [{ ...result, to: job.to }], millis: (1000 * BATCH_SECONDS * (job.to - job.from)) / full };
  }
  const pool = { capacity: THREADS_EACH, play, close: async () => {} };
  for (let worker = 0; worker < WORKERS; worker++) {
    serveQueue(queue, { pool, name: `stand-in ${worker}`, signal: new AbortController().signal, log() {} });
  }
  process.on('disconnect', () => process.exit());
}

async function usage(redis, batches) {
  const { user, system } = process.cpuUsage();
  const clock = performance.now() / 1000;
  const info = await redis.info('cpu');
  const used = (mode) => Number(new RegExp(`used_cpu_${mode}:([\\d.]+)`).exec(info)[1]);
  return { batches, clock, coordinator: (user + system) / 1e6, redis: used('user') + used('sys') };
}

async function measure(redis, [, game, full, gamesCsv]) {
  const out = mkdtempSync(join(tmpdir(), 'evenkeel-'));
  const looks = [];
  let played = 0;
  // Thrown and not signalled, so that no time goes into writing results that nobody wants.
  const enough = new Error('Enough');
  const onProgress = ({ done }) => {
    played = done / full;
    if (looks.length === 2) throw enough;
    if (looks.length > 0 || played < WARM_UP_BATCHES) return;
    looks.push(usage(redis, played));
    setTimeout(() => looks.push(usage(redis, played)), seconds * 1000);
  };
  await runExperiment({ game, games: 1e9 }, { queue, out, gamesCsv, report: false, onProgress }).catch((error) => {
    if (error !== enough) throw error;
  });
  rmSync(out, { recursive: true });
  const [before, after] = await Promise.all(looks);
  const batches = after.batches - before.batches;
  const each = (what) => (after[what] - before[what]) / batches;
  return {
    batches: Math.round(batches),
    'coordinator ms': Number((1000 * each('coordinator')).toFixed(2)),
    'Redis ms': Number((1000 * each('redis')).toFixed(2)),
    'threads fed here': Math.floor(BATCH_SECONDS / each('clock')),
    'with a core to itself': Math.floor(BATCH_SECONDS / each('coordinator')),
  };
}

if (process.send !== undefined) standIns();
else {
  const workers = fork(fileURLToPath(import.meta.url), [queue]);
  const redis = new Redis(queue);
  try {
    for (const row of CASES) console.log(row[0], await measure(redis, row));
  } finally {
    workers.kill();
    redis.disconnect();
  }
}
