import { moduleUrl } from '../play/child.ts';
import { type End, settle, type TaskContext, type TaskEvent } from '../run/events.ts';
import type { ProgressView } from './progress.ts';
import { complain, EXIT, terminal } from './terminal.ts';

/** The file of a command in this folder, and the arguments of its default export. */
interface Call {
  name: string;
  args: unknown[];
}

/** Runs a command, here or apart in a child process, and shows its events. Gives its exit code. */
export async function perform(name: string, args: unknown[], isApart: boolean): Promise<number> {
  const progress = name === 'run' ? await (await import('./progress.ts')).showProgress() : undefined;
  const show = (event: TaskEvent) => showEvent(event, progress);
  const end = await (isApart ? performApart : performHere)({ name, args }, show);
  progress?.clear();
  if (end.status === 'done') return end.value;
  return { 'bad input': EXIT.badInput, fault: EXIT.fault, stopped: EXIT.interrupted }[end.status];
}

/** A task. A command gets the task's context after its own arguments. */
export async function command({ name, args }: Call, task: TaskContext): Promise<number> {
  return (await import(moduleUrl(`./${name}`, import.meta.url))).default(...args, task);
}

function performHere(call: Call, emit: TaskContext['emit']): Promise<End<number>> {
  const stopSignal = () => {
    const controller = new AbortController();
    onInterrupt(() => controller.abort());
    return controller.signal;
  };
  return settle(() => command(call, { emit, stopSignal, hangsAfter() {} }), emit);
}

async function performApart(call: Call, show: TaskContext['emit']): Promise<End<number>> {
  const { startTask } = await import('../run/start-task.ts');
  const task = startTask<number>({ module: import.meta.url, name: 'command' }, call, {
    env: { EVENKEEL_TERMINAL: JSON.stringify(terminal()) },
    onEvent: (event) => event.type !== 'end' && show(event),
  });
  onInterrupt(task.stop);
  return task.ended;
}

/** The first Ctrl-C ends the command in good order, and a second at once. */
function onInterrupt(stop: () => void): void {
  let count = 0;
  const interrupt = () => (count++ === 0 ? stop() : process.exit(EXIT.interrupted));
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
}

function showEvent(event: TaskEvent, progress: ProgressView | undefined): void {
  if (event.type === 'progress') return progress?.update(event);
  progress?.clear();
  if (event.type === 'output') process[event.stream].write(event.text);
  else if (event.type !== 'data') complain(event.type === 'warning' ? `Warning: ${event.text}` : event.text);
}
