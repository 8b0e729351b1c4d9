import { Redis } from 'ioredis';
import { type Address, causeOf } from './address.ts';
import { QueueError } from './queue-error.ts';

/** A connection that answers nothing for this long is dropped, and made again. */
const SILENCE_MILLIS = 8000;
const RECONNECT_MILLIS = 500;

export function connectionOptions({ login }: Address) {
  return {
    ...login,
    connectTimeout: SILENCE_MILLIS,
    socketTimeout: SILENCE_MILLIS,
    disconnectTimeout: 0,
    retryStrategy: () => RECONNECT_MILLIS,
  };
}

/** The first attempt must succeed. After that it reconnects for ever, and commands fail at once while it is cut off. */
export async function connect(address: Address): Promise<Redis> {
  const redis = new Redis({
    ...connectionOptions(address),
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
  });
  let firstError: unknown;
  redis.on('error', (error) => {
    firstError ??= error;
  });
  try {
    await redis.connect();
    // A database that does not exist is only reported, and the connection then uses another.
    if (firstError !== undefined) throw firstError;
    return redis;
  } catch (error) {
    redis.disconnect();
    throw unusable(firstError ?? error, address);
  }
}

export function unusable(error: unknown, address: Address): QueueError {
  const cause = causeOf(error, address);
  return new QueueError(`Cannot use Redis at ${address.shown}: ${cause}. ${adviceOn(cause)}`);
}

function adviceOn(cause: string): string {
  if (/NOAUTH|WRONGPASS|AUTH/.test(cause))
    return 'Give the right password, as :password@host or in EVENKEEL_QUEUE_PASSWORD.';
  if (/certificate/i.test(cause)) return 'To trust a certificate of your own, name its file in NODE_EXTRA_CA_CERTS.';
  return 'Check that redis-server is running there, and whether it wants redis:// or rediss://.';
}
