import { randomBytes, timingSafeEqual } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { MAX_SHEET_MEGABYTES } from '../input/limits.ts';
import { InputError } from '../input/problems.ts';
import { MEGABYTE, ONLY_FOLDER } from '../input/text-file.ts';
import { apiOf } from './api.ts';
import { OutsideError, StaleError } from './folder.ts';
import { Workbench } from './workbench.ts';

const LOOPBACK = '127.0.0.1';
const ASSETS = new URL('../../dist/workbench/page/', import.meta.url);
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
/** A report is a file that anyone may have written. It is shown with no origin, and so cannot reach the token. */
const FRAME_POLICY =
  "sandbox allow-scripts allow-modals; default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

export interface ServerOptions {
  /** 0 takes any free one. */
  port: number;
  workers?: number;
  /** Writes one of `init`'s templates into the current folder. */
  writeTemplate(name: string): void;
}

/** Serves the current folder. From here on, this process and its children read nothing outside it. */
export async function serve({
  port,
  workers,
  writeTemplate,
}: ServerOptions): Promise<{ link: string; close(): Promise<void> }> {
  const token = randomBytes(24).toString('base64url');
  const app = new Hono();
  const server = createAdaptorServer({ fetch: app.fetch }) as Server;
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, LOOPBACK, resolve));
  const bound = (server.address() as AddressInfo).port;
  const hosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${bound}`).host);
  process.env[ONLY_FOLDER] = process.cwd();
  const bench = new Workbench(workers);

  app.use(async (c, next) => {
    const [host = '', origin] = [c.req.header('host'), c.req.header('origin')];
    if (!hosts.includes(host) || (origin !== undefined && origin !== `http://${host}`)) {
      return c.json({ error: 'The workbench answers only its own page.' }, 403);
    }
    c.header('Content-Security-Policy', c.req.path === '/frame.html' ? FRAME_POLICY : POLICY);
    c.header('X-Content-Type-Options', 'nosniff');
    c.header('Referrer-Policy', 'no-referrer');
    c.header('Cache-Control', 'no-store');
    return next();
  });
  for (const name of readdirSync(ASSETS).filter((file) => extname(file) in TYPES)) {
    const content = readFileSync(new URL(name, ASSETS), 'utf8');
    app.get(name === 'index.html' ? '/' : `/${name}`, (c) =>
      c.body(content, 200, { 'Content-Type': `${TYPES[extname(name)]}; charset=utf-8` }),
    );
  }
  app.use(async (c, next) => {
    const given = Buffer.from(c.req.header('authorization')?.replace(/^Bearer /, '') ?? c.req.query('token') ?? '');
    if (given.length === token.length && timingSafeEqual(given, Buffer.from(token))) return next();
    return c.json({ error: 'Open the link that the workbench printed in the terminal.' }, 401);
  });
  const tooLarge = { error: `That is over the limit of ${MAX_SHEET_MEGABYTES} MB.` };
  app.use(bodyLimit({ maxSize: MAX_SHEET_MEGABYTES * MEGABYTE, onError: (c) => c.json(tooLarge, 413) }));
  app.route('/api', apiOf(bench, writeTemplate));
  app.onError((error, c) => {
    const status =
      error instanceof StaleError ? 409 : error instanceof OutsideError ? 403 : error instanceof InputError ? 400 : 500;
    return c.json({ error: error.message }, status);
  });

  await bench.isWatching;
  return {
    link: `http://${hosts[0]}/#token=${token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await bench.close();
    },
  };
}
