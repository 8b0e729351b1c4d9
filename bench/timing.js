import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const scratch = mkdtempSync(join(tmpdir(), 'evenkeel-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** Writes an experiment, and gives its path. */
export function experimentFile(experiment) {
  const file = join(scratch, 'experiment.json');
  writeFileSync(file, JSON.stringify(experiment));
  return file;
}

export const checksumOf = (played) => createHash('sha256').update(JSON.stringify(played)).digest('hex').slice(0, 8);

/** Seconds taken by `work`, and a checksum of what it gave. */
export async function timed(work) {
  const start = performance.now();
  const played = await work();
  return { seconds: (performance.now() - start) / 1000, checksum: checksumOf(played ?? null) };
}

/** Runs Node, and gives what it printed. */
export const node = (...args) => nodeWith({}, args);

function nodeWith(env, args) {
  const child = spawn(process.execPath, args.map(String), {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (text) => {
      printed[stream] += text;
    });
  }
  return new Promise((resolve, reject) => {
    child.on('close', (code) => (code === 0 ? resolve(printed.stdout) : reject(new Error(printed.stderr))));
  });
}

let runs = 0;

/** Times the whole command, by default with no report. Its results are deleted, unless they go into `folder`. */
export async function command(args, { env = {}, hasReport = false, folder } = {}) {
  const out = join(scratch, folder ?? String(runs++));
  const start = performance.now();
  const stdout = await nodeWith(env, [
    inProject('dist/cli/main.js'),
    'run',
    ...args,
    ...(hasReport ? [] : ['--no-report']),
    '--quiet',
    '--out',
    out,
  ]);
  const seconds = (performance.now() - start) / 1000;
  const tables = ['win-rates.csv', 'metrics.csv'].map((file) => readFileSync(join(out, file), 'utf8'));
  const recordBytes = statSync(join(out, 'run.json')).size;
  if (folder === undefined) rmSync(out, { recursive: true });
  return { seconds, checksum: checksumOf(tables), stdout, recordBytes };
}

/** The same, with the peak memory in MB and the processor seconds of the command and its child processes together. */
export async function commandWithPeak(args, options = {}) {
  const folder = mkdtempSync(join(scratch, 'peaks-'));
  // A child is killed when its work is done, so each process notes its peak as it goes.
  const noter = `import { appendFileSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
    const note = () => appendFileSync(${JSON.stringify(`${folder}/`)} + process.pid, '\\n' + JSON.stringify(process.resourceUsage()));
    if (isMainThread) { setInterval(note, 50).unref(); process.on('exit', note); }`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(noter)}` };
  const result = await command(args, { ...options, env });
  const last = (pid) => readFileSync(join(folder, pid), 'utf8').split('\n').at(-1);
  const usages = readdirSync(folder).map((pid) => JSON.parse(last(pid)));
  const total = (key) => usages.reduce((sum, usage) => sum + usage[key], 0);
  const processorSeconds = (total('userCPUTime') + total('systemCPUTime')) / 1e6;
  return { ...result, megabytes: total('maxRSS') / 1024, processorSeconds };
}

/** Games a second through the command on one worker, with the time of a one-game run taken off. */
export async function commandRate(args, games) {
  const play = (count) => command([...args, '--workers', 1, '--games', count]);
  const [start, whole] = [await play(1), await play(games)];
  return { rate: games / (whole.seconds - start.seconds), checksum: whole.checksum };
}
