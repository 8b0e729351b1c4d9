import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';

const TOUCH_MILLIS = 10_000;
/** A process number can be given out again, or be another machine's, so a lock also lapses unless it is touched. */
const LAPSE_MILLIS = 120_000;
/** A lock is empty for an instant while it is being written. */
const WRITING_MILLIS = 1000;

/** Takes the lock and gives the function that frees it, or `undefined` while another run holds it. */
export function takeLock(file: string): (() => void) | undefined {
  if (!create(file)) {
    if (isHeld(file)) return undefined;
    rmSync(file, { force: true });
    if (!create(file)) return undefined;
  }
  const timer = setInterval(() => touch(file), TOUCH_MILLIS).unref();
  return () => {
    clearInterval(timer);
    rmSync(file, { force: true });
  };
}

function create(file: string): boolean {
  try {
    writeFileSync(file, `${process.pid} ${hostname()}`, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    rmSync(file, { force: true });
    throw error;
  }
}

function isHeld(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats === undefined) return false;
  const age = Date.now() - stats.mtimeMs;
  const [, pid, host] = /^(\d+) (.*)$/.exec(readFileSync(file, 'utf8')) ?? [];
  if (pid === undefined) return age < WRITING_MILLIS;
  return age < LAPSE_MILLIS && (host !== hostname() || isAlive(Number(pid)));
}

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
  return !isZombie(pid);
}

/** In a container, a killed process whose parent is gone may never be cleared away. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

function touch(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // The folder has gone, which the next write will report.
  }
}
