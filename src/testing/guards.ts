import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { createContext, Script } from 'node:vm';

export interface ForbiddenCall {
  kind: 'chance' | 'clock';
  name: string;
  /** Its stack leads to the caller. */
  trace: Error;
}

const TRAPPED: [ForbiddenCall['kind'], prefix: string, owner: object, keys: string[]][] = [
  ['chance', 'Math.', Math, ['random']],
  ['chance', 'crypto.', crypto, ['randomInt', 'randomBytes', 'randomUUID']],
  ['chance', 'crypto.', globalThis.crypto, ['getRandomValues', 'randomUUID']],
  ['clock', 'Date.', Date, ['now']],
  ['clock', '', globalThis, ['Date']],
  ['clock', 'performance.', performance, ['now']],
  ['clock', 'process.hrtime.', process.hrtime, ['bigint']],
  ['clock', 'process.', process, ['hrtime', 'uptime']],
];

/** Reports each use of a clock or of unseeded chance, which still work, until the function that it returns is called. */
export function setTraps(onCall: (call: ForbiddenCall) => void): () => void {
  const removals = TRAPPED.flatMap(([kind, prefix, owner, keys]) =>
    keys.map((key) => trap(owner, key, () => onCall({ kind, name: prefix + key, trace: new Error() }))),
  );
  syncBuiltinESMExports();
  return () => {
    for (const remove of removals.reverse()) remove();
    syncBuiltinESMExports();
  };
}

function trap(owner: object, key: string, onUse: () => void): () => void {
  const original = Reflect.get(owner, key);
  const isInherited = !Object.hasOwn(owner, key);
  const trapped = new Proxy(original, {
    apply(target, self, args) {
      onUse();
      return Reflect.apply(target, self, args);
    },
    construct(target, args, newTarget) {
      // A date that is spelt out reads no clock.
      if (args.length === 0) onUse();
      return Reflect.construct(target, args, newTarget);
    },
  });
  Reflect.set(owner, key, trapped);
  return () => (isInherited ? Reflect.deleteProperty(owner, key) : Reflect.set(owner, key, original));
}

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
