/** Memory that a worker shares with its watcher, who can then name the game even if the worker hangs or dies. */
export type Heartbeat = Float64Array;

/** Rises with every step played, and is 0 until a thread takes the batch up. */
export const BEATS = 0;
/** Indices into the batch's jobs and that job's variants, and the game's number. */
export const JOB = 1;
export const VARIANT = 2;
export const GAME = 3;
/** In place of a game's number, while files are being loaded. */
export const LOADING = -1;

export function createHeartbeat(): Heartbeat {
  return new Float64Array(new SharedArrayBuffer(4 * Float64Array.BYTES_PER_ELEMENT));
}
