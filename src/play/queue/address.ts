import { isIP } from 'node:net';
import { InputError } from '../../input/problems.ts';

const DEFAULT_PORT = 6379;

/** Where Redis is, and how to be let in. */
export interface Address {
  /** Safe to print. */
  shown: string;
  login: {
    host: string;
    port: number;
    db: number;
    username?: string;
    password?: string;
    tls?: { servername?: string };
  };
}

export function readAddress(text: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A stray / ? or # in a password makes the rest pass for a host, so nothing of a faulty address is repeated.
  if (url === undefined || !isRedisUrl(url)) {
    throw new InputError(
      'The queue must be an address such as redis://host:6379 or rediss://host:6379/0. ' +
        'A password goes before the host, as :password@host, with / written as %2F, ? as %3F and # as %23.',
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port || DEFAULT_PORT);
  const db = Number(url.pathname.slice(1));
  return {
    shown: `${url.protocol}//${url.hostname}:${port}${db === 0 ? '' : `/${db}`}`,
    login: {
      host,
      port,
      db,
      username: decoded(url.username) || undefined,
      password: decoded(url.password) || process.env.EVENKEEL_QUEUE_PASSWORD || undefined,
      tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
    },
  };
}

/** What went wrong, without the password, which some of Redis's errors repeat. */
export function causeOf(error: unknown, { login }: Address): string {
  const { message, code } = error as NodeJS.ErrnoException;
  const cause = (message || code || String(error)).trim().replace(/\.$/, '');
  return login.password === undefined ? cause : cause.replaceAll(login.password, '***');
}

function isRedisUrl({ protocol, hostname, pathname, search, hash }: URL): boolean {
  return /^rediss?:$/.test(protocol) && hostname !== '' && /^(\/\d*)?$/.test(pathname) && search + hash === '';
}

/** A % that starts no escape stands for itself. */
function decoded(part: string): string {
  return part.replace(/(%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

/** Redis cannot be used. The message is for the user, and holds no password. */
export class QueueError extends Error {
  override name = 'QueueError';
}
