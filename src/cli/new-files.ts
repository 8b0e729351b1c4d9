import { existsSync, lstatSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../input/problems.ts';
import { shownPath } from '../input/text-file.ts';

const LISTED = 6;

export interface NewFile {
  /** An absolute path. */
  file: string;
  content: string | Uint8Array;
}

/** Writes all of the files and their folders, or nothing if anything is in the way. */
export function writeNewFiles(files: readonly NewFile[]): void {
  const folders = new Set(files.map(({ file }) => dirname(file)));
  for (const folder of folders) {
    if (!canBeFolder(folder))
      throw new InputError(`Cannot make the folder "${shownPath(folder)}": a file is in the way.`);
  }
  const taken = files.filter(({ file }) => lstatSync(file, { throwIfNoEntry: false }) !== undefined);
  if (taken.length > 0) {
    const names = taken.slice(0, LISTED).map(({ file }) => shownPath(file));
    const more = taken.length > LISTED ? ` and ${taken.length - LISTED} more` : '';
    throw new InputError(`Nothing was written, as it would replace ${names.join(', ')}${more}. Choose another folder.`);
  }
  for (const folder of folders) {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot make the folder "${shownPath(folder)}": ${(error as NodeJS.ErrnoException).code}.`);
    }
  }
  for (const { file, content } of files) writeFileSync(file, content, { flag: 'wx' });
}

function canBeFolder(path: string): boolean {
  if (existsSync(path)) return statSync(path).isDirectory();
  return dirname(path) === path || canBeFolder(dirname(path));
}
