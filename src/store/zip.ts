import { unzipSync, zipSync } from 'fflate';

export type Files = Record<string, Uint8Array>;

/** The same files give the same bytes: a zip holds local time, so this date is the same in every zone. */
export function zipped(files: Files): Uint8Array {
  return zipSync(files, { level: 9, mtime: new Date(2000, 0, 1, 12) });
}

/** `undefined` if it is damaged. */
export function unzipped(archive: Uint8Array): Files | undefined {
  try {
    return unzipSync(archive);
  } catch {
    return undefined;
  }
}
