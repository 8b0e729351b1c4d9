import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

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

interface ThreadReport {
  header: { threadId: number };
  javascriptStack: { stack?: string[] };
}

/** The user's line that a thread is running. Node's diagnostic report can look into one that is stuck in a loop. */
export function usersLineOnThread(threadId: number, folder: string): string | undefined {
  // Otherwise the report looks up a name for every open socket.
  const { workers } = Object.assign(process.report, { excludeNetwork: true }).getReport() as {
    workers: ThreadReport[];
  };
  const frames = workers.find(({ header }) => header.threadId === threadId)?.javascriptStack.stack ?? [];
  return usersLine(frames.map((frame) => ` ${frame}`).join('\n'), folder);
}

/** Where a thread is. With no game, it is loading the rules. */
export interface Position {
  game?: Halt['game'];
  /** The user's line. */
  at?: string;
}

/** `cause` is a verb, such as "hung". */
export function faultIn({ game, at }: Position, cause: string): Halt {
  const who = game === undefined ? 'While loading the rules, a thread' : `Game ${game.number} of "${game.variant}"`;
  return { kind: 'fault', message: `${who} ${cause}${at === undefined ? '' : `, at ${at}`}.`, game };
}
export interface GameFailure {
  game: number;
  message: string;
  /** The line of the user's own code that threw, as `file:line:column` from the experiment's folder. */
  at?: string;
}

export interface Halt {
  /** `input` is the user's to fix before any result means anything; a `fault` leaves finished work worth keeping. */
  kind: 'input' | 'fault';
  message: string;
  /** The game to blame. */
  game?: { variant: string; number: number };
  /** The rules are to blame, though no one game can be named. */
  isOfRules?: true;
}
