import { InputError } from '../input/problems.ts';
import { FileInUse } from '../play/disk.ts';
import { QueueError } from '../play/queue/address.ts';
import type { Progress } from '../play/runner.ts';

/** Where something is, as far as that is known. Lines, columns and rows count from 1. */
interface Place {
  /** From the folder that the task runs in. */
  file?: string;
  line?: number;
  column?: number;
  sheet?: string;
  row?: number;
  /** Such as `B3`. */
  cell?: string;
}

export interface Remark extends Place {
  /** Without the place, where the text begins with one. */
  message: string;
  /** The whole of it, as the terminal shows it. */
  text: string;
}

/** A side's win rate over the games finished so far, with its 95% interval. */
export interface RateSoFar {
  variant: string;
  side: string;
  games: number;
  winRate: number;
  low: number;
  high: number;
}

/** Comes a few times a second at most, and once a second at least, while games are played. */
export interface ProgressEvent extends Progress {
  type: 'progress';
  /** False while no game has reached its end: all are still going, or were capped. */
  hasAnyEnded: boolean;
  /** Of the variants that are being played: the first few, if they are many. */
  winRates: RateSoFar[];
}

/** What a task tells its reader, as plain data. */
export type TaskEvent =
  | ProgressEvent
  /** Bears on this attempt but not on its results, such as a worker that has joined. */
  | { type: 'note'; text: string }
  | ({ type: 'warning' } & Remark)
  | ({ type: 'problem' } & Remark)
  /** The task's own, such as a position for its reader to choose a move in. */
  | { type: 'data'; value: unknown }
  /** What the task, or a game, printed. */
  | { type: 'output'; stream: 'stdout' | 'stderr'; text: string };

/** The last event. Problems before it tell the cause of `bad input` and of a `fault`. */
export type End<Value> =
  { type: 'end'; status: 'done'; value: Value } | { type: 'end'; status: 'bad input' | 'fault' | 'stopped' };

export interface TaskContext {
  emit(event: TaskEvent): void;
  /** Asking for the signal promises to end soon after it aborts. Until then, to stop the task is to kill it. */
  stopSignal(): AbortSignal;
  /** Sets for how many seconds the user's code may run without a break. */
  hangsAfter(seconds: number): void;
}

/** A task in a child process is a function of its input and this. Its input and its value must be plain data. */
export interface ChildTaskContext extends TaskContext {
  /** The next thing that its reader sends. Waiting for it is no hang. Await one call before making the next. */
  receive(): Promise<unknown>;
}

/** `game.ts:4:2: `, `units.csv, row 3, column B: ` or `army.xlsx, sheet "Units", row 3: `. */
const LEADING_PLACE = new RegExp(
  '^(?!--)(?<file>(?:(?!: )[^\\n"])+?\\.(?:[cm]?[jt]s|json|ya?ml|[ct]sv|txt|xls[xm]?))' +
    '(?::(?<line>\\d+)(?::(?<column>\\d+))?)?' +
    '(?:, sheet "(?<sheet>.+?)")?(?:, row (?<row>\\d+)(?:, column (?<letters>[A-Z]+))?)?: ',
  'i',
);
const AT_LINE = /(?:, |\n +)at (?<file>[^\n]+?):(?<line>\d+):(?<column>\d+)/;

/** Reads the place out of a message. All are written in these few forms, so that editors can follow them too. */
export function remarkOf(text: string): Remark {
  const leading = LEADING_PLACE.exec(text);
  const { file, line, column, sheet, row, letters } = (leading ?? AT_LINE.exec(text))?.groups ?? {};
  const [atLine, atColumn, atRow] = [line, column, row].map((digits) => (digits ? Number(digits) : undefined));
  const place = { file, line: atLine, column: atColumn, sheet, row: atRow, cell: letters && letters + row };
  const known = Object.entries(place).filter(([, part]) => part !== undefined);
  return { ...Object.fromEntries(known), message: text.slice(leading?.[0].length ?? 0), text };
}

/** Runs a task on this thread, where nothing can stop a hang, and turns what it throws into problems. */
export async function settle<Value>(work: () => Promise<Value>, emit: TaskContext['emit']): Promise<End<Value>> {
  try {
    return { type: 'end', status: 'done', value: await work() };
  } catch (error) {
    const isInput = error instanceof InputError;
    // A line that is indented goes on from the one before.
    for (const text of isInput ? error.message.split(/\n(?=\S)/) : [faultText(error)]) {
      emit({ type: 'problem', ...remarkOf(text) });
    }
    return { type: 'end', status: isInput ? 'bad input' : 'fault' };
  }
}

function faultText(error: unknown): string {
  const { syscall, message, stack } = (error ?? {}) as NodeJS.ErrnoException;
  if (error instanceof QueueError || error instanceof FileInUse) return message;
  if (syscall === undefined) return stack ?? String(error);
  return `The disk failed: ${message}. Finished work is kept: fix that, and the same command will go on.`;
}
