// What release 0.1.0 offered must go on working. The fixtures were written by that release, and are never edited.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { declaredParams } from '../../src/engine/param-paths.ts';
import * as games from '../../src/games/index.ts';
import { inEmptyFolder } from '../input/folder.ts';
import { csvTexts, evenkeel, fixture, typeErrorsIn } from '../support/command.ts';
import { EVERY_STUDY } from '../support/every-study.ts';
import { runHere } from '../support/in-process.ts';

inEmptyFolder();

const released = (name) => fileURLToPath(new URL(`../fixtures/release-0.1.0/${name}`, import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const surface = readJson(released('surface.json'));
const missing = (names, now) => names.filter((name) => name !== '' && !now.includes(name));

test('a program written against it compiles, and gets the same figures', async () => {
  expect(await typeErrorsIn(released('tsconfig.json'))).toBe('');
  execFileSync(process.execPath, [
    '--import',
    import.meta.resolve('tsx'),
    released('program.ts'),
    fixture('pig'),
    'figures.json',
  ]);
  expect(readJson('figures.json')).toEqual(readJson(released('figures.json')));
});

test.each(Object.entries(surface.exports))('%s keeps its exports', async (entry, names) => {
  expect(
    missing(
      names.split(' '),
      Object.keys(await import(new URL(`../../${entry.replace('evenkeel', 'dist')}/index.js`, import.meta.url).href)),
    ),
  ).toEqual([]);
});

test.each(Object.entries(surface.flags))('evenkeel %s keeps its flags', async (command, flags) => {
  const { code, stdout } = await evenkeel(command, '--help');
  expect([code, missing(flags.split(' '), stdout.split(/\s+/))]).toEqual([0, []]);
});

test.each(Object.entries(surface.params))(
  '%s keeps its parameters, rows, choices, agents and metrics',
  (name, paths) => {
    const { params, agents, metrics } = Reflect.get(games, name);
    const now = declaredParams(params).flatMap(([path, param]) => [
      path,
      ...Object.keys(param.columns ?? {}).map((column) => `${path}.*.${column}`),
      ...Object.keys(param.kind === 'table' ? param.default : {}).map((row) => `${path}.${row}`),
      ...(param.choices ?? []).map((choice) => `${path}=${choice}`),
    ]);
    now.push(
      ...Object.keys(agents).map((agent) => `agent:${agent}`),
      ...Object.keys(metrics).map((metric) => `metric:${metric}`),
    );
    expect(missing(paths.split(', '), now)).toEqual([]);
  },
);

test('every CSV file starts with the columns that it had', async () => {
  const heads = {};
  for (const [, experiment] of EVERY_STUDY) {
    await runHere(experiment, { out: 'out', report: false, gamesCsv: true });
    for (const [file, text] of Object.entries(csvTexts('out'))) heads[file] = text.split('\n')[0];
  }
  const starts = Object.entries(surface.columns).map(([file, columns]) => [
    file,
    heads[file]?.slice(0, columns.length),
  ]);
  expect(Object.fromEntries(starts)).toEqual(surface.columns);
});
