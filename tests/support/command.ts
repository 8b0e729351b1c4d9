import { execFile, spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}.ts`, import.meta.url));

/** Starts the built command. `ended` gives its exit code and all that it printed. */
export function start(args, options = {}) {
  const child = spawn(process.execPath, [MAIN, ...args.map(String)], { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise((resolve) => child.on('close', (code, signal) => resolve({ code, signal, ...output })));
  return { child, output, ended };
}

export const evenkeel = (...args) => start(args).ended;

export const readCsv = (path) => parse(readFileSync(path), { columns: true });

/** The text of every CSV file under a folder, by path. */
export function csvTexts(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.csv'));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

const TSC = fileURLToPath(new URL('../../node_modules/typescript/bin/tsc', import.meta.url));

/** What the compiler has against a project: nothing, if its types are sound. */
export function typeErrorsIn(tsconfig) {
  return new Promise((resolve) => {
    execFile(process.execPath, [TSC, '--project', tsconfig], (error, stdout) =>
      resolve(stdout || (error?.message ?? '')),
    );
  });
}
