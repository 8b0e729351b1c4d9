/** Memory that a worker shares with its watcher, who can then name the game even if the worker hangs or dies. */
export type Heartbeat = Float64Array;

/** Rises with every step played, and is 0 until a thread takes the batch up. */
export const BEATS = 0;
/** Indices into the batch's jobs and that job's variants, and the game's number. */
export const JOB = 1;
export const VARIANT = 2;
export const GAME = 3;
/** The id of the thread that took the batch up. */
export const THREAD = 4;
/** By how many bytes that thread's typed arrays have grown since its first batch. Set as a batch ends. */
export const BUFFERS = 5;
/** In place of a game's number, while files are being loaded. */
export const LOADING = -1;

export function createHeartbeat(): Heartbeat {
  return new Float64Array(new SharedArrayBuffer(6 * Float64Array.BYTES_PER_ELEMENT));
}
