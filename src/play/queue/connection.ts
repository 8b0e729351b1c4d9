import { Redis } from 'ioredis';
import { type Address, causeOf, QueueError } from './address.ts';

/** A connection that answers nothing for this long is dropped, and made again. */
const SILENCE_MILLIS = 8000;
const RECONNECT_MILLIS = 500;

export function connectionOptions({ login }: Address) {
  return {
    ...login,
    connectTimeout: SILENCE_MILLIS,
    socketTimeout: SILENCE_MILLIS,
    disconnectTimeout: 0,
    // It asks for INFO, which hosted Redis may forbid.
    enableReadyCheck: false,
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
  const advice =
    adviceOn(cause) ?? 'Check that redis-server is running there, and whether it wants redis:// or rediss://.';
  return new QueueError(`Cannot use Redis at ${address.shown}: ${cause}. ${advice}`);
}

/** What has gone wrong with a connection that once worked, as the end of a sentence. */
export function troubleWith(redis: Redis, error: unknown, address: Address): string {
  if (redis.status !== 'ready') return 'the connection was lost.';
  const cause = causeOf(error, address);
  return `${cause}. ${adviceOn(cause) ?? ''}`.trim();
}

const ADVICE: [RegExp, string][] = [
  [
    /NOPERM|can't run this command|ACL failure/,
    'This Redis user needs the keys evenkeel:* and the ordinary commands, scripts included: ~evenkeel:* +@all -@dangerous.',
  ],
  [/\bOOM\b/, 'Redis is full. Free some of its memory, or raise its maxmemory.'],
  [/READONLY/, 'This Redis is a read-only replica. Give the address of its primary.'],
  [/MISCONF/, "Redis cannot save to its disk. Fix that, or start it with --save ''."],
  [/\b(MOVED|CROSSSLOT|CLUSTERDOWN)\b/, 'Redis Cluster is not supported. Use a single server.'],
  [/max number of clients/, 'Stop some of its other clients, or raise its maxclients.'],
  [/DB index/, 'Give the number of a database that it has, or none.'],
  [/AUTH|WRONGPASS/, 'Give the right password, as :password@host or in EVENKEEL_QUEUE_PASSWORD.'],
  [/certificate/i, 'To trust a certificate of your own, name its file in NODE_EXTRA_CA_CERTS.'],
  [/^ERR /, 'Redis is running, but it refused that command.'],
];

function adviceOn(cause: string): string | undefined {
  return ADVICE.find(([sign]) => sign.test(cause))?.[1];
}
