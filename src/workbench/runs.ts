import { moduleUrl } from '../play/child.ts';
import { commandLine } from '../report/text.ts';
import type { End, TaskEvent } from '../run/events.ts';
import { type RunningTask, startTask } from '../run/start-task.ts';
import type { RunEnd, RunRequest } from '../run/tasks.ts';
import type { QuestionEntry, RunView } from './views.ts';

export const TASKS = moduleUrl('../run/tasks', import.meta.url);
/** Time left is told from the pace of at least this long. */
const LEAST_MILLIS = 1000;

/** Runs wait their turn, and go on whether or not a page is watching. */
export class Runs {
  private readonly runs = new Map<string, RunView>();
  private readonly waiting: QuestionEntry[] = [];
  private current: { file: string; task: RunningTask<RunEnd> } | undefined;
  private readonly onChange: (hasEnded: boolean) => void;
  private readonly workers: number | undefined;

  constructor(workers: number | undefined, onChange: (hasEnded: boolean) => void) {
    this.workers = workers;
    this.onChange = onChange;
  }

  get views(): RunView[] {
    return [...this.runs.values()];
  }

  /** A run that was stopped goes on from where it was. */
  start(question: QuestionEntry): void {
    const { file } = question;
    if (this.current?.file === file || this.runs.get(file)?.status === 'waiting') return;
    this.runs.set(file, { file, status: 'waiting', problems: [] });
    this.waiting.push(question);
    this.next();
    this.onChange(false);
  }

  stop(file: string): void {
    const run = this.runs.get(file);
    if (run?.status === 'waiting') {
      this.waiting.splice(
        this.waiting.findIndex((question) => question.file === file),
        1,
      );
      this.runs.delete(file);
    } else if (run !== undefined && this.current?.file === file) {
      this.current.task[run.status === 'stopping' ? 'kill' : 'stop']();
      run.status = 'stopping';
    }
    this.onChange(false);
  }

  /** Lets the run under way write what it has. */
  async close(): Promise<void> {
    this.waiting.length = 0;
    this.current?.task.stop();
    await this.current?.task.ended;
  }

  private next(): void {
    const question = this.current === undefined ? this.waiting.shift() : undefined;
    if (question === undefined) return;
    const { file, results } = question;
    const run = this.runs.get(file) as RunView;
    let first: { at: number; done: number } | undefined;
    const onEvent = (event: TaskEvent | End<RunEnd>) => {
      if (event.type === 'progress') {
        run.progress = event;
        if (event.done > event.resumed) first ??= { at: performance.now(), done: event.done };
        const [millis, games] = first ? [performance.now() - first.at, event.done - first.done] : [0, 0];
        run.secondsLeft =
          millis >= LEAST_MILLIS && games > 0 ? ((event.total - event.done) * millis) / games / 1000 : undefined;
      } else if (event.type === 'end') {
        const status = event.status === 'done' ? event.value.status : event.status;
        run.status = status === 'complete' || status === 'stopped' ? status : 'failed';
        if (event.status === 'done') run.since = event.value.since;
        this.current = undefined;
        this.next();
      } else if (event.type === 'problem' || event.type === 'warning') {
        run.problems.push({ ...event, isWarning: event.type === 'warning' });
      } else return;
      this.onChange(event.type === 'end');
    };
    const request: RunRequest = {
      source: `./${file}`,
      out: results,
      workers: this.workers,
      command: commandLine('run', file),
    };
    run.status = 'running';
    this.current = { file, task: startTask<RunEnd>({ module: TASKS, name: 'run' }, request, { onEvent }) };
  }
}
