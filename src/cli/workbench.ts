import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { InputError } from '../input/problems.ts';
import type { TaskContext } from '../run/events.ts';
import { serve } from '../workbench/server.ts';
import { writeTemplate } from './init.ts';
import { EXIT, print, wholeNumber } from './terminal.ts';

const USUAL_PORT = 4680;
const MOST_PORT = 65_535;

interface Flags {
  port?: string;
  workers?: string;
  open: boolean;
}

export default async function workbench(folder: string | undefined, flags: Flags, task: TaskContext): Promise<number> {
  const port = flags.port === undefined ? undefined : wholeNumber('--port', flags.port, 0);
  if (port !== undefined && port > MOST_PORT) throw new InputError(`--port must be ${MOST_PORT} at most, not ${port}.`);
  const workers = flags.workers === undefined ? undefined : wholeNumber('--workers', flags.workers, 1);
  enter(folder ?? '.');

  const listen = (on: number) => serve({ port: on, workers, writeTemplate: (name) => writeTemplate('.', name) });
  const server = await listen(port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall !== 'listen') throw error;
    if (port === undefined) return listen(0);
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : 'cannot be used';
    throw new InputError(`Port ${port} ${cause}. Give another, or --port 0 for any free one.`);
  });
  const signal = task.stopSignal();
  print(
    `The workbench for ${process.cwd()} is at\n\n  ${server.link}\n\nKeep this window open. Ctrl-C closes the workbench.`,
  );
  if (flags.open) openInBrowser(server.link);
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
  await server.close();
  return EXIT.done;
}

function enter(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    process.chdir(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot open the folder "${folder}": ${code === 'EEXIST' ? 'it is a file' : code}.`);
  }
}

/** If no browser opens, the printed link still does. */
function openInBrowser(link: string): void {
  const programs: Record<string, string[]> = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };
  const [program, ...args] = programs[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, link], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
