/** Redis cannot be used. The message is for the user, and holds no password. */
export class QueueError extends Error {
  override name = 'QueueError';
}
