import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { InputError } from '../input/problems.ts';
import { takeLock } from './lock.ts';
import { RUN_FILE, storedRun } from './stored-run.ts';

/** Holds the lock, the checkpoint and files on their way in. It is gone once a run completes. */
const WORK = '.evenkeel';
/** Where an unfinished run's results go when those of a finished one must stay whole. */
export const PARTIAL = 'partial';

/** A path inside the folder, with forward slashes. */
export interface NewFile {
  path: string;
  content: string | Uint8Array | AsyncIterable<string>;
}

interface Swap {
  remove: string[];
  add: string[];
}

/** A results folder that this run alone may write to. It touches no file that evenkeel did not write. */
export class ResultsFolder {
  /** As the user gave it. */
  readonly path: string;
  readonly work: string;
  private readonly staging: string;
  private readonly swapFile: string;
  private readonly firstCreated: string | undefined;
  private readonly unlock: () => void;
  /** Ends a refusal. Only `run` can be sent elsewhere. */
  private readonly otherwise: string;

  constructor(path: string, command: 'run' | 'report' = 'run') {
    this.otherwise = command === 'run' ? 'or use --out' : 'and try again';
    this.path = path;
    this.work = join(path, WORK);
    this.staging = join(this.work, 'staging');
    this.swapFile = join(this.work, 'swap.json');
    this.firstCreated = createFolder(this.work, path);
    const unlock = takeLock(join(this.work, 'lock'));
    if (unlock === undefined)
      throw new InputError(`Another run is writing to ${path}. Wait for it, ${this.otherwise}.`);
    this.unlock = unlock;
    try {
      this.finishSwap();
    } catch (error) {
      unlock();
      throw error;
    }
  }

  /** Refuses if a file of the user's has one of these paths. */
  checkFree(paths: readonly string[]): void {
    const ours = new Set(this.ownFiles());
    const isTaken = (path: string) => lstatSync(join(this.path, path), { throwIfNoEntry: false }) !== undefined;
    const taken = paths.find((path) => !ours.has(path) && isTaken(path));
    if (taken === undefined) return;
    throw new InputError(
      `${join(this.path, taken)} is not from an earlier run, so it will not be replaced. Move it, ${this.otherwise}.`,
    );
  }

  /**
   * Puts `files` in place of the earlier run's, but for those that `keeps` names. Nothing is removed until all are
   * safely on disk, and a swap cut short is finished by the next command to open the folder.
   */
  async replace(files: readonly NewFile[], keeps: (path: string) => boolean = () => false): Promise<void> {
    const add = files.map(({ path }) => path);
    const outside = add.find((path) => !isInside(path));
    if (outside !== undefined) throw new Error(`${outside} is outside the results folder`);
    this.checkFree(add);
    try {
      for (const { path, content } of files) {
        mkdirSync(dirname(join(this.staging, path)), { recursive: true });
        await writeFile(join(this.staging, path), content);
      }
      const swap: Swap = { remove: this.ownFiles().filter((path) => !keeps(path)), add };
      writeFileSync(`${this.swapFile}.new`, JSON.stringify(swap));
      renameSync(`${this.swapFile}.new`, this.swapFile);
    } finally {
      this.finishSwap();
    }
  }

  /** Frees the lock, and removes the folders that were made for nothing. */
  release(): void {
    this.unlock();
    removeEmpty(resolve(this.work), resolve(this.firstCreated ?? this.work));
  }

  /** Each run.json comes before the files that it lists. */
  private ownFiles(): string[] {
    return ['', `${PARTIAL}/`].flatMap((prefix) => {
      const run = storedRun(join(this.path, prefix));
      return run === undefined ? [] : [RUN_FILE, ...(run.files ?? [])].filter(isInside).map((path) => prefix + path);
    });
  }

  /** Old files all go before any new one comes, so the two are never mixed. Safe to repeat. */
  private finishSwap(): void {
    if (existsSync(this.swapFile)) {
      const { remove, add } = JSON.parse(readFileSync(this.swapFile, 'utf8')) as Swap;
      const waiting = new Set(add.filter((path) => isInside(path) && existsSync(join(this.staging, path))));
      const moved = new Set(add.filter((path) => !waiting.has(path)));
      for (const path of remove.filter((old) => isInside(old) && !moved.has(old))) {
        rmSync(join(this.path, path), { force: true });
        if (path.includes('/')) removeEmpty(resolve(this.path, dirname(path)), resolve(this.path, path.split('/')[0]));
      }
      for (const path of waiting) {
        mkdirSync(dirname(join(this.path, path)), { recursive: true });
        renameSync(join(this.staging, path), join(this.path, path));
      }
    }
    for (const path of [this.swapFile, `${this.swapFile}.new`, this.staging])
      rmSync(path, { recursive: true, force: true });
  }
}

function createFolder(folder: string, shown: string): string | undefined {
  try {
    return mkdirSync(folder, { recursive: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOTDIR' || code === 'EEXIST')
      throw new InputError(`Results cannot go in ${shown}: it is not a folder.`);
    throw error;
  }
}

function isInside(path: string): boolean {
  return (
    typeof path === 'string' && !isAbsolute(path) && path.split(/[\\/]/).every((part) => part !== '..' && part !== '')
  );
}

/** Removes `folder` and its parents as far as `outermost`, stopping at the first that holds anything. */
function removeEmpty(folder: string, outermost: string): void {
  try {
    for (let path = folder; (path + sep).startsWith(outermost + sep); path = dirname(path)) rmdirSync(path);
  } catch {
    // It holds something, so it stays.
  }
}
