import { readFileSync, statSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { start } from './command.ts';
import { until, untilSaid } from './waiting.ts';

/** Starts the command, and kills it if it outlives the test. */
export function launch(args, options = {}) {
  const started = start(args, options);
  onTestFinished(async () => {
    started.child.kill('SIGKILL');
    await started.ended;
  });
  return started;
}

export const launchRun = (experiment, out, ...flags) =>
  launch(['run', experiment, '--no-report', '--out', out, ...flags]);

export async function launchWorker(url, options = {}) {
  const worker = launch(['worker', '--queue', url, '--workers', 1], options);
  await untilSaid(worker, /is ready/);
  return worker;
}

/** Waits until a run has saved work since this call, or has ended. */
export async function untilSaved({ child }, out) {
  const stamp = () => {
    const stats = statSync(`${out}/.evenkeel/checkpoint`, { throwIfNoEntry: false });
    return stats && `${stats.size} ${stats.mtimeMs}`;
  };
  const before = stamp();
  await until(() => (stamp() ?? before) !== before || child.exitCode !== null, 5);
}

export const storedRun = (out) => JSON.parse(readFileSync(`${out}/run.json`, 'utf8'));

/** How many games a run said that it had taken up. */
export const resumedGames = (stderr) => Number(/Resuming after ([\d,]+)/.exec(stderr)?.[1].replaceAll(',', '') ?? 0);
