import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { version } from '../version.ts';
import type { RulesStamp } from './experiment.ts';
import { InputError } from './problems.ts';
import { decodeText, readBytes, refTo } from './text-file.ts';

/** The hash of each file, by its absolute path. */
export type FileHashes = ReadonlyMap<string, string>;

const digest = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex').slice(0, 32);

/** Text is hashed as it reads, so that a checkout with other line ends has the same rules. */
export function hashContent(file: string, bytes: Uint8Array): string {
  return digest(/\.xls[xm]$/i.test(file) ? bytes : decodeText(bytes));
}

/** `undefined` if the file cannot be read. */
export function hashFile(file: string): string | undefined {
  try {
    return hashContent(file, readBytes(file));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function stampRules(hashes: FileHashes, folder: string): RulesStamp {
  const entries = [...hashes].map(([file, hash]) => [refTo(file, folder), hash]);
  const files = Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  return { hash: hashAll(files), files };
}

/** Why the rules in `folder` are no longer those of the stamp, if they are not. It runs none of the files. */
export function staleRules(stamp: RulesStamp, folder: string): string | undefined {
  const reasons = Object.entries(stamp.files).flatMap(([ref, hash]) => {
    const now = hashFile(resolve(folder, ref));
    return now === hash ? [] : `${ref} ${now === undefined ? 'is missing' : 'has changed'}`;
  });
  if (hashAll(stamp.files) !== stamp.hash) reasons.push(`the version of evenkeel differs (this is ${version})`);
  return reasons.length === 0 ? undefined : reasons.join('; ');
}

function hashAll(files: Record<string, string>): string {
  const lines = Object.entries(files).map(([ref, hash]) => `${hash} ${ref}`);
  return digest([version, ...lines.sort()].join('\n'));
}
