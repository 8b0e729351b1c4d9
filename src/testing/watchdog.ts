import { createContext, Script } from 'node:vm';

/** Taken before any trap is set on the clock. */
const now = Date.now;
/** Starting a timer costs a thread, so each covers many steps. */
const SLICE_MS = 50;
const LONGEST_MS = 2 ** 31;

/** Runs `work` to its end, or gives false if it spends `seconds` between two yields. Only a script's timeout can end a loop. */
export function finishes(work: Iterator<unknown>, seconds: number): boolean {
  const slice = () => {
    const end = now() + SLICE_MS;
    while (now() < end) if (work.next().done) return true;
    return false;
  };
  const script = new Script('slice()');
  const context = createContext({ slice });
  const timeout = Math.min(Math.ceil(seconds * 1000) + SLICE_MS, LONGEST_MS);
  try {
    let isDone = false;
    while (!isDone) isDone = script.runInContext(context, { timeout, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}
