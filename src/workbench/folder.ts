import { createHash } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../input/problems.ts';
import { isWithin, outsideFolder } from '../input/text-file.ts';
import { isInUse, rename } from '../play/disk.ts';

const MOST_UNDOS = 200;

/** What the page asked for rests on a file that has since changed. */
export class StaleError extends InputError {}

export class OutsideError extends InputError {}

/** One file's bytes before and after an edit. `undefined` means that there is no such file. */
export interface Change {
  path: string;
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
}

interface Step {
  label: string;
  changes: Change[];
}

export const versionOf = (bytes: Uint8Array | undefined) =>
  bytes === undefined ? '' : createHash('sha256').update(bytes).digest('hex');

export const isChange = ({ before, after }: Change) => versionOf(before) !== versionOf(after);

/** The folder that the workbench opened. Every write goes through here, and can be undone. */
export class Folder {
  readonly root: string;
  private readonly done: Step[] = [];
  private undone: Step[] = [];

  constructor(root: string) {
    this.root = realpathSync(root);
  }

  /** The absolute path of something in the folder. */
  resolve(path: string): string {
    const file = resolve(this.root, path);
    const isInside = !isAbsolute(path) && !path.includes('\0') && isWithin(file, this.root);
    if (!isInside) throw new OutsideError(outsideFolder(path));
    return file;
  }

  /** The same for a folder that a run will write all over. */
  resolveTree(path: string): string {
    const folder = this.resolve(path);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isSymbolicLink()) this.resolve(`${path}/${entry.name}`);
      else if (entry.isDirectory()) this.resolveTree(`${path}/${entry.name}`);
    }
    return folder;
  }

  read(path: string): Buffer | undefined {
    const file = this.resolve(path);
    return existsSync(file) && statSync(file).isFile() ? readFileSync(file) : undefined;
  }

  /** `name`, or else `name-2` and so on. */
  freeName(name: string, ending: string, isTaken = (_name: string) => false): string {
    let free = name;
    for (let copy = 2; existsSync(join(this.root, free + ending)) || isTaken(free); copy++) free = `${name}-${copy}`;
    return free + ending;
  }

  get labels(): { undo?: string; redo?: string } {
    return { undo: this.done.at(-1)?.label, redo: this.undone.at(-1)?.label };
  }

  save(label: string, wanted: readonly Change[]): void {
    const changes = wanted.filter(isChange);
    if (changes.length === 0) return;
    this.write(changes);
    this.done.push({ label, changes });
    this.done.splice(0, this.done.length - MOST_UNDOS);
    this.undone = [];
  }

  /** Gives the label of what it did. A step that would overwrite another program's save is dropped. */
  step(way: 'undo' | 'redo'): string | undefined {
    const [from, to] = way === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    if (step === undefined) return undefined;
    const changes = step.changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
    try {
      this.write(changes);
    } catch (error) {
      if (!(error instanceof StaleError)) from.push(step);
      throw error;
    }
    to.push({ label: step.label, changes });
    return step.label;
  }

  /** All or none. */
  private write(changes: readonly Change[]): void {
    for (const { path, before } of changes) {
      if (versionOf(this.read(path)) === versionOf(before)) continue;
      const cause = before === undefined ? 'is there already' : 'was changed by another program';
      throw new StaleError(`${path} ${cause}, so nothing was saved.`);
    }
    for (const [index, { path, after }] of changes.entries()) {
      try {
        this.put(path, after);
      } catch (error) {
        for (const written of changes.slice(0, index)) this.put(written.path, written.before);
        if (!isInUse(error)) throw error;
        throw new InputError(`${path} cannot be saved. It is read-only, or open in a program such as Excel.`);
      }
    }
  }

  private put(path: string, bytes: Uint8Array | undefined): void {
    const named = this.resolve(path);
    if (bytes === undefined) return rmSync(named, { force: true });
    const file = existsSync(named) ? realpathSync(named) : named;
    // Renaming would replace a file that was made read-only.
    if (existsSync(file)) accessSync(file, constants.W_OK);
    const draft = join(dirname(file), `.${basename(file)}.${process.pid}.new`);
    mkdirSync(dirname(file), { recursive: true });
    try {
      writeFileSync(draft, bytes, { flag: 'wx', mode: statSync(file, { throwIfNoEntry: false })?.mode });
      rename(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  }
}
