import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { InputError } from '../input/problems.ts';
import { FileInUse, isInUse, remove, rename } from '../play/disk.ts';
import { takeLock } from './lock.ts';
import { RUN_FILE, storedRun } from './stored-run.ts';

/** Holds the lock, the checkpoint and files on their way in. It is gone once a run completes. */
const WORK = '.evenkeel';
const SWAP_FILE = 'swap.json';
/** Where an unfinished run's results go when those of a finished one must stay whole. */
export const PARTIAL = 'partial';

/** A path inside the folder, with forward slashes. */
export interface NewFile {
  path: string;
  content: string | Uint8Array | Iterable<string> | AsyncIterable<string>;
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
  /** Where the earlier run's files wait until all of them could be moved. */
  private readonly outgoing: string;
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
    this.outgoing = join(this.work, 'outgoing');
    this.swapFile = join(this.work, SWAP_FILE);
    const missing = missingFolders(resolve(this.work));
    this.firstCreated = missing[0];
    const unlock = this.createAndLock(missing);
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
    const blocksFolder = (path: string) => statSync(join(this.path, path), { throwIfNoEntry: false })?.isFile();
    const folders = new Set(paths.filter((path) => path.includes('/')).map((path) => path.split('/')[0]));
    const taken = [...folders].find(blocksFolder) ?? paths.find((path) => !ours.has(path) && isTaken(path));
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
      rename(`${this.swapFile}.new`, this.swapFile);
    } finally {
      this.finishSwap();
    }
  }

  /** Frees the lock, and removes the folders that were made for nothing. */
  release(): void {
    this.unlock();
    this.removeUnused();
  }

  private removeUnused(): void {
    removeEmpty(resolve(this.work), this.firstCreated ?? resolve(this.work));
  }

  private createAndLock(missing: readonly string[]): (() => void) | undefined {
    try {
      for (const folder of missing) createFolder(folder);
      accessSync(this.path, constants.W_OK);
      return takeLock(join(this.work, 'lock'));
    } catch (error) {
      this.removeUnused();
      const cause = UNWRITABLE[(error as NodeJS.ErrnoException).code ?? ''];
      throw cause === undefined ? error : new InputError(`Results cannot go in ${this.path}: ${cause}.`);
    }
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
      const swap = JSON.parse(readFileSync(this.swapFile, 'utf8')) as Swap;
      const waiting = new Set(swap.add.filter((path) => isInside(path) && existsSync(join(this.staging, path))));
      const moved = new Set(swap.add.filter((path) => !waiting.has(path)));
      const old = swap.remove.filter((path) => isInside(path) && !moved.has(path));
      this.moveOut(old);
      for (const path of old.filter((inner) => inner.includes('/'))) {
        removeEmpty(resolve(this.path, dirname(path)), resolve(this.path, path.split('/')[0]));
      }
      for (const path of waiting) move(path, this.staging, this.path);
    }
    this.clearSwap();
  }

  /** All or none: Windows lets no file be moved while a program such as Excel has it open. */
  private moveOut(paths: readonly string[]): void {
    for (const path of paths) {
      try {
        if (isFile(join(this.path, path))) move(path, this.path, this.outgoing);
      } catch (error) {
        if (!isInUse(error)) throw error;
        const gone = paths.filter((other) => isFile(join(this.outgoing, other)));
        for (const other of gone.reverse()) move(other, this.outgoing, this.path);
        this.clearSwap();
        throw new FileInUse(
          `${join(this.path, path)} cannot be replaced. If it is open in another program, such as Excel, close it. ` +
            'Then give the same command again. The earlier results are whole, and no game will be played twice.',
        );
      }
    }
  }

  private clearSwap(): void {
    for (const path of [this.swapFile, `${this.swapFile}.new`, this.staging, this.outgoing]) remove(path);
  }
}

/** For a command that only reads: finishes the swap of a run that was killed in the middle of it. */
export function settleFolder(path: string): void {
  if (existsSync(join(path, WORK, SWAP_FILE))) new ResultsFolder(path, 'report').release();
}

/** By error code. A full disk is not among them: that is a fault, and no mistake in the command. */
const UNWRITABLE: Record<string, string | undefined> = {
  ENOTDIR: 'it is not a folder',
  EACCES: 'you have no permission to write there',
  EPERM: 'you have no permission to write there',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'its name is too long',
  ENOENT: 'no folder can be made there',
  EINVAL: 'no folder can have that name',
  ELOOP: 'it is a link that leads to itself',
};

/** Outermost first. What a recursive `mkdirSync` says that it made is spelt differently on Windows. */
function missingFolders(folder: string): string[] {
  return existsSync(folder) || dirname(folder) === folder ? [] : [...missingFolders(dirname(folder)), folder];
}

function createFolder(folder: string): void {
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another run may have made it just now.
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

function isFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
}

function move(path: string, from: string, to: string): void {
  mkdirSync(dirname(join(to, path)), { recursive: true });
  rename(join(from, path), join(to, path));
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
