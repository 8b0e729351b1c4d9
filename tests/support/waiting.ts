import { vi } from 'vitest';

/** Waits for a condition, for as long as a busy machine may need. */
export const until = (condition, interval = 20) => vi.waitUntil(condition, { timeout: 120_000, interval });

/** Waits until a started command has printed this on standard error. */
export function untilSaid({ child, output }, pattern) {
  return until(() => {
    if (output.stderr.match(pattern)) return true;
    if (child.stderr.closed) throw new Error(`It ended without saying ${pattern}:\n${output.stderr}`);
    return false;
  });
}
