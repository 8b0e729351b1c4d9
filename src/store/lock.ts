import { existsSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { remove } from '../play/disk.ts';

const TOUCH_MILLIS = 10_000;
/** Where its holder cannot be told from another process, as on another machine, a lock lapses unless it is touched. */
const LAPSE_MILLIS = 120_000;
/** A lock is empty for an instant while it is being written. */
const WRITING_MILLIS = 1000;
/** In /proc/PID/stat, counted from after the command's name. */
const STATE_FIELD = 0;
const START_TIME_FIELD = 19;

/**
 * Takes the lock and gives the function that frees it, or `undefined` while another run holds it. A lock that went by
 * its age alone would keep a killed run from resuming at once, and would be taken from one that is suspended.
 */
export function takeLock(file: string): (() => void) | undefined {
  if (!create(file)) {
    if (isHeld(file)) return undefined;
    remove(file);
    if (!create(file)) return undefined;
  }
  const timer = setInterval(() => touch(file), TOUCH_MILLIS).unref();
  return () => {
    clearInterval(timer);
    remove(file);
  };
}

function create(file: string): boolean {
  try {
    writeFileSync(file, `${process.pid} ${birthOf(process.pid) ?? '-'} ${hostname()}`, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    // A full disk leaves it empty.
    if (existsSync(file)) remove(file);
    throw error;
  }
}

function isHeld(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats === undefined) return false;
  const age = Date.now() - stats.mtimeMs;
  const [, pid, birth, host] = /^(\d+) (\S+) (.*)$/.exec(readFileSync(file, 'utf8')) ?? [];
  if (pid === undefined) return age < WRITING_MILLIS;
  if (host !== hostname()) return age < LAPSE_MILLIS;
  const birthNow = birthOf(Number(pid));
  // This holds however long a run has been suspended, and frees at once a number that was given out again.
  if (birthNow !== undefined) return birthNow === birth;
  return age < LAPSE_MILLIS && isAlive(Number(pid));
}

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** When a process started, if the system tells, as Linux does. In a container, a dead one may never be cleared away. */
function birthOf(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[STATE_FIELD] === 'Z' ? 'dead' : fields[START_TIME_FIELD];
  } catch {
    return undefined;
  }
}

function touch(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // The folder has gone, which the next write will report.
  }
}
