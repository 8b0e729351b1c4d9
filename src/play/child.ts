import { type ChildProcess, fork, type Serializable } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const isSource = import.meta.url.endsWith('.ts');

const PULSE = 'pulse';
/** A child's main thread runs none of the user's code, so only a frozen one is silent for this long. */
const SILENT_SECONDS = 60;
/** How Node begins the account of its own crash, which means nothing to a designer. */
const NATIVE_CRASH = /^(#\s*$|# Fatal|FATAL ERROR|<--- Last few GCs|-+ Native stack trace)/m;

/** A module of this package, as built or as source. `path` starts from `base`, and has no ending. */
export function moduleUrl(path: string, base: string): string {
  return new URL(`${path}.${isSource ? 'ts' : 'js'}`, base).href;
}

/**
 * Node's flags for a thread or a child. The host's own, such as --input-type, can stop one from starting. Unbuilt
 * source, as in the tests, needs tsx, which on Node 20 does not register itself in a thread.
 */
export function nodeFlags(): string[] {
  if (!isSource) return [];
  const api = import.meta.resolve('tsx/esm/api');
  return ['--import', `data:text/javascript,${encodeURIComponent(`(await import("${api}")).register()`)}`];
}

interface ChildOptions<Heard> {
  cwd?: string;
  /** Added to this process's own. */
  env?: Record<string, string>;
  onMessage(message: Heard): void;
  /** What it writes to standard output or standard error. */
  onOutput(text: string): void;
}

/** A process that may crash without harm to this one, and that never outlives it. Its module calls `joinParent`. */
export class Child<Told extends Serializable, Heard> {
  /** How it ended, in words that can follow "The game". Every message has been heard by then. */
  readonly ended: Promise<string>;
  private readonly process: ChildProcess;
  private crashReport = '';
  private silentSeconds = 0;

  constructor(module: string, { cwd, env, onMessage, onOutput }: ChildOptions<Heard>) {
    this.process = fork(fileURLToPath(module), {
      cwd,
      env: { ...process.env, ...env },
      execArgv: nodeFlags(),
      serialization: 'advanced',
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    this.process.on('message', (message) => {
      this.silentSeconds = 0;
      if (message !== PULSE) onMessage(message as Heard);
    });
    this.process.stdout?.setEncoding('utf8').on('data', onOutput);
    this.process.stderr?.setEncoding('utf8').on('data', (text: string) => {
      const end = this.crashReport === '' ? (NATIVE_CRASH.exec(text)?.index ?? text.length) : 0;
      this.crashReport += text.slice(end);
      if (text.slice(0, end).trim() !== '') onOutput(text.slice(0, end));
    });
    // Seconds are counted, and not read off a clock, so that a laptop's sleep is not taken for a hang.
    const watch = setInterval(() => ++this.silentSeconds === SILENT_SECONDS && this.kill(), 1000).unref();
    this.ended = new Promise<string>((resolve) => {
      this.process.on('error', ({ message }) => resolve(`could not be started (${message})`));
      this.process.on('close', (code, signal) => resolve(this.causeOfEnd(signal ?? `exit code ${code}`)));
      // A program that the game started may hold the pipes open.
      this.process.on('exit', () => setTimeout(() => this.closePipes(), 1000).unref());
    }).finally(() => clearInterval(watch));
  }

  /** A message to a child that has ended is dropped. */
  send(message: Told): void {
    this.process.send?.(message, () => {});
  }

  kill(): void {
    this.process.kill('SIGKILL');
  }

  private closePipes(): void {
    this.process.stdout?.destroy();
    this.process.stderr?.destroy();
  }

  private causeOfEnd(how: string): string {
    if (this.silentSeconds >= SILENT_SECONDS) return 'hung';
    const isMemory = /out of memory|invalid size|invalid (array|table) (length|size)/i.test(this.crashReport);
    return isMemory ? 'ran out of memory, as when a list grows without end' : `crashed (${how})`;
  }
}

/** Called in the child. Gives the function that sends to the parent. */
export function joinParent<Told, Heard>(onMessage: (message: Told) => void): (message: Heard) => void {
  // `process.exit` would wait for a thread that is stuck.
  const die = () => process.kill(process.pid, 'SIGKILL');
  const send = (message: unknown) => void process.send?.(message, undefined, undefined, () => {});
  // Ctrl-C reaches every process of the terminal, and it is for the parent to answer.
  process.on('SIGINT', () => {}).on('SIGTERM', () => {});
  process.on('disconnect', die).on('message', (message) => onMessage(message as Told));
  if (!process.connected) die();
  setInterval(() => send(PULSE), 1000);
  return send;
}
