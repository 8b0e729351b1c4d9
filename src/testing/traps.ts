import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

export interface Sprung {
  kind: 'chance' | 'clock';
  name: string;
  /** Its stack leads to the caller. */
  trace: Error;
}

const TRAPPED: [Sprung['kind'], prefix: string, owner: object, keys: string[]][] = [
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
export function setTraps(onSprung: (sprung: Sprung) => void): () => void {
  const removals = TRAPPED.flatMap(([kind, prefix, owner, keys]) =>
    keys.map((key) => trap(owner, key, () => onSprung({ kind, name: prefix + key, trace: new Error() }))),
  );
  syncBuiltinESMExports();
  return () => {
    for (const remove of removals.reverse()) remove();
    syncBuiltinESMExports();
  };
}

function trap(owner: object, key: string, spring: () => void): () => void {
  const original = Reflect.get(owner, key);
  const isInherited = !Object.hasOwn(owner, key);
  const trapped = new Proxy(original, {
    apply(target, self, args) {
      spring();
      return Reflect.apply(target, self, args);
    },
    construct(target, args, newTarget) {
      // A date that is spelt out reads no clock.
      if (args.length === 0) spring();
      return Reflect.construct(target, args, newTarget);
    },
  });
  Reflect.set(owner, key, trapped);
  return () => (isInherited ? Reflect.deleteProperty(owner, key) : Reflect.set(owner, key, original));
}
