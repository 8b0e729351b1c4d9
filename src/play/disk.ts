// Renaming and removing, in ways that hold on Windows too.
import { lstatSync, readdirSync, renameSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/** A virus scanner or an indexer holds a new file for a moment. These are the waits between tries, in milliseconds. */
const WAITS = [10, 40, 150, 300, 500];

/** A file is held open by another program. The message is for the user. */
export class FileInUse extends Error {}

/** Whether this is how Windows refuses to touch a file that is open elsewhere. */
export function isInUse(error: unknown): boolean {
  return ['EPERM', 'EBUSY', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '');
}

function patiently(act: () => void): void {
  for (const wait of WAITS) {
    try {
      return act();
    } catch (error) {
      if (!isInUse(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  act();
}

export function rename(from: string, to: string): void {
  patiently(() => renameSync(from, to));
}

/** Removes a file or a whole folder, if it is there. In Node 23 to 24.13, `rmSync` skips a non-ASCII path on Windows. */
export function remove(path: string): void {
  try {
    if (!lstatSync(path).isDirectory()) return patiently(() => unlinkSync(path));
    for (const name of readdirSync(path)) remove(join(path, name));
    patiently(() => rmdirSync(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}
