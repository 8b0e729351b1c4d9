import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { GameFailure } from './tally.ts';

const TOOL_FOLDER = fileURLToPath(new URL('..', import.meta.url));
const LONGEST_MESSAGE = 500;
const FRAME = /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/;

/** What a game threw, as plain data that holds no absolute path. */
export function failureOf(game: number, thrown: unknown, folder: string): GameFailure {
  const text = thrown instanceof Error ? thrown.message : String(thrown);
  const message = (folder.endsWith(sep) ? text : text.replaceAll(folder + sep, '')).slice(0, LONGEST_MESSAGE);
  const at = thrown instanceof Error ? usersLine(thrown.stack ?? '', folder) : undefined;
  return at === undefined ? { game, message } : { game, message, at };
}

/** The innermost frame that is neither evenkeel's nor a package's. */
export function usersLine(stack: string, folder: string): string | undefined {
  for (const frame of stack.split('\n')) {
    const [, where, line, column] = FRAME.exec(frame) ?? [];
    const file = where?.startsWith('file:') ? fileURLToPath(where) : where;
    if (file === undefined || !isAbsolute(file) || file.startsWith(TOOL_FOLDER)) continue;
    const path = relative(folder, file).split(sep);
    if (!path.includes('node_modules')) return `${path.join('/')}:${line}:${column}`;
  }
  return undefined;
}
