import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { nearestName } from '../engine/nearest.ts';
import { InputError } from './problems.ts';

export const MEGABYTE = 2 ** 20;
export const CODE_FILE = /\.[cm]?[jt]s$/i;

// Bytes 0x80 to 0x9f, where Windows-1252 differs from Latin-1. Some releases of Node decode it as Latin-1.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Text however it was saved, with no byte-order mark and with `\n` for every line end. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n');
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const hasMark = first === 0xef && second === 0xbb;
    return Buffer.from(bytes)
      .toString('latin1', hasMark ? 3 : 0)
      .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252[character.charCodeAt(0) - 0x80]);
  }
}

/** Names the one folder whose files may be read. It is in the environment so that threads and child processes obey it. */
export const ONLY_FOLDER = 'EVENKEEL_ONLY_FOLDER';
const OWN_FOLDERS = ['rulebooks', 'dist'].map((name) => fileURLToPath(new URL(`../../${name}`, import.meta.url)));

/** Whether a path, which need not exist, stays in `folder` when every link is followed. */
export function isWithin(path: string, folder: string): boolean {
  try {
    const way = relative(realpathSync(folder), realpathSync(path));
    return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
  } catch {
    // A link that leads nowhere could still be written through.
    return !isLink(path) && dirname(path) !== path && isWithin(dirname(path), folder);
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

export const outsideFolder = (shown: string) =>
  `${shown} is outside the folder that the workbench opened. Copy it into the folder.`;

/** Why this is no file to read, if it is not. */
export function fileProblem(file: string, megabytes = 16): string | undefined {
  const shown = shownPath(file);
  const only = process.env[ONLY_FOLDER];
  if (only && ![only, ...OWN_FOLDERS].some((folder) => isWithin(file, folder))) return outsideFolder(shown);
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return `${shown} is ${stats.isDirectory() ? 'a folder, ' : ''}not a file.`;
    return stats.size > megabytes * MEGABYTE ? `${shown} is over the limit of ${megabytes} MB.` : undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT' && code !== 'ENOTDIR') return `Cannot read ${shown} (${code}).`;
    const nearest = nearestFile(file);
    return `There is no file ${shown}.${nearest === undefined ? '' : ` The nearest is ${nearest}.`}`;
  }
}

function nearestFile(file: string): string | undefined {
  try {
    const names = readdirSync(dirname(file)).filter((name) => /\.([cm]?[jt]s|ya?ml|json|[ct]sv|xlsx)$/i.test(name));
    const nearest = nearestName(basename(file), names);
    return nearest === undefined ? undefined : shownPath(resolve(dirname(file), nearest));
  } catch {
    return undefined;
  }
}

export function readBytes(file: string, megabytes?: number): Buffer {
  const problem = fileProblem(file, megabytes);
  if (problem !== undefined) throw new InputError(problem);
  try {
    return readFileSync(file);
  } catch (error) {
    throw new InputError(`Cannot read ${shownPath(file)} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** A path as the user would type it from where they stand. */
export function shownPath(file: string): string {
  return relative(process.cwd(), file) || '.';
}

/** A path in the one form that results hold: from `folder`, with forward slashes, starting `./` or `../`. */
export function refTo(file: string, folder: string): string {
  const path = relative(folder, file).replaceAll(sep, '/');
  return path.startsWith('../') || isAbsolute(path) ? path : `./${path}`;
}

/** Keeps a name as it is where every file system would take it for one plain folder. */
export function folderName(name: string): string {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]+/gu, '-');
  const short = [...plain].slice(0, 60).join('');
  const trimmed = short.replace(/^[\s.-]+|[\s.-]+$/g, '') || 'experiment';
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(trimmed) ? `_${trimmed}` : trimmed;
}
