// The user's files that a run read. They are stored with its results, since by the next run they will have changed.

import { existsSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, parse, relative, resolve } from 'node:path';
import type { RunRecord, VariantRecord } from '../findings/results.ts';
import type { RulesStamp } from '../input/experiment.ts';
import { InputError } from '../input/problems.ts';
import { hashContent, hashFile, staleRules } from '../input/rules-stamp.ts';
import { decodeText, isWithin, ONLY_FOLDER, readBytes } from '../input/text-file.ts';
import { remove } from '../play/disk.ts';
import { unzipped, zipped } from './zip.ts';

export const INPUTS_FILE = 'inputs.zip';
/** Stands for `..` in the archive, where that would lead out of the folder that it is unpacked to. */
const UP = '(up)/';

/** By path from the experiment's folder, as `RulesStamp.files` has them. */
export type Inputs = ReadonlyMap<string, Uint8Array>;

/** The files of the stamp that are still as it says. */
export function readInputs({ files }: RulesStamp, folder: string): Inputs {
  const inputs = new Map<string, Uint8Array>();
  for (const [ref, hash] of Object.entries(files)) {
    try {
      const bytes = readBytes(resolve(folder, ref), Infinity);
      if (hashContent(ref, bytes) === hash) inputs.set(ref, bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return inputs;
}

export function packInputs(inputs: Inputs): Uint8Array {
  const nameOf = (ref: string) => ref.replace(/^\.\//, '').replaceAll('../', UP);
  return zipped(Object.fromEntries([...inputs].map(([ref, bytes]) => [nameOf(ref), bytes])));
}

/** Empty if there is no archive, or a damaged one: the figures can be read without it. */
export function unpackInputs(archive: Uint8Array | undefined): Inputs {
  const refOf = (name: string) => (name.startsWith(UP) ? name.replaceAll(UP, '../') : `./${name}`);
  return new Map(Object.entries((archive && unzipped(archive)) ?? {}).map(([name, bytes]) => [refOf(name), bytes]));
}

export interface RunSource {
  /** How a command names it: `results/x`, or `results/x@3`. */
  name: string;
  /** The results folder. */
  folder: string;
  run: RunRecord;
  inputs: Inputs;
}

/**
 * Calls `use` with a folder that has the rules of the run: the user's own if it still has, and otherwise a copy of
 * the kept inputs. `changes` then says how the user's differ.
 */
export async function withRules<Result>(
  source: RunSource,
  variants: readonly VariantRecord[],
  use: (folder: string, changes?: string) => Promise<Result>,
): Promise<Result> {
  const { name, run } = source;
  const staleIn = (folder: string) => staleRules(run.rules, folder, variants);
  const refusal = (reason: string | undefined) =>
    new InputError(`The rules are not those that ${name} was played under, so its games would differ: ${reason}.`);
  const home = resolve(source.folder, run.folder ?? '.');
  // If the results were moved away from the game's files, those are looked for here too.
  const found = [home, process.cwd()].find((folder) => staleIn(folder) === undefined);
  if (found !== undefined) return use(found);
  if (source.inputs.size === 0 || namesChangedFileInFull(source, home)) throw refusal(staleIn(home));

  const root = mkdtempSync(join(process.env[ONLY_FOLDER] || tmpdir(), '.evenkeel-inputs-'));
  try {
    const copy = restore(source, home, root);
    const reason = staleIn(copy);
    if (reason !== undefined) throw refusal(reason.replaceAll('is missing', 'has changed, and no copy was kept'));
    return await use(copy, staleIn(home));
  } finally {
    remove(root);
  }
}

/** A file that another names by its absolute path would be read where it is now, and not from the copy. */
function namesChangedFileInFull({ run: { rules }, inputs }: RunSource, home: string): boolean {
  const refs = Object.keys(rules.files);
  const changed = refs.filter((ref) => hashFile(resolve(home, ref)) !== rules.files[ref]);
  const texts = refs.map((ref) => decodeText(inputs.get(ref) ?? new Uint8Array()).replace(/\\+/g, '/'));
  return changed.some((ref) => texts.some((text) => text.includes(resolve(home, ref).replaceAll('\\', '/'))));
}

/** Lays the files out under `root` as they lay on the disk, so that each finds the others. Gives the copy of `home`. */
function restore({ run, inputs }: RunSource, home: string, root: string): string {
  const refs = Object.keys(run.rules.files).filter((ref) => inputs.has(ref));
  // Results that were moved may now lie less deep than their paths climb.
  const climb = Math.max(0, ...refs.map((ref) => ref.split('../').length - 1));
  const copy = join(root, 'up/'.repeat(climb), relative(parse(home).root, home));
  mkdirSync(copy, { recursive: true });
  for (const ref of refs) {
    const file = resolve(copy, ref);
    if (!isWithin(file, root)) continue;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, inputs.get(ref) as Uint8Array);
  }
  const packages = packagesAbove(home);
  if (packages !== undefined) symlinkSync(packages, join(root, 'node_modules'), 'junction');
  return copy;
}

/** Packages that a game imports are not kept. Those that are installed now serve. */
function packagesAbove(folder: string): string | undefined {
  const packages = join(folder, 'node_modules');
  if (existsSync(packages)) return packages;
  return dirname(folder) === folder ? undefined : packagesAbove(dirname(folder));
}
