import picocolors from 'picocolors';
import stringWidth from 'string-width';
import { agentNames } from '../agents/spec.ts';
import { type AnyGame, sidesOf } from '../engine/game.ts';
import { declaredParams, type Rows } from '../engine/param-paths.ts';
import type { Param } from '../engine/params.ts';
import { valuesOf } from '../engine/resolve-params.ts';
import { builtInGames } from '../games/built-in.ts';
import { loadGame } from '../input/load-game.ts';
import { InputError } from '../input/problems.ts';
import { refTo } from '../input/text-file.ts';
import { valueText, wrap } from '../report/text.ts';
import { EXIT, print, terminal } from './terminal.ts';
import { type Column, textTable } from './text-table.ts';

const { colour, width } = terminal();
const { bold, dim } = picocolors.createColors(colour);

const prose = (text: string) => wrap(text, width, stringWidth);
const table = <Row>(rows: Row[], columns: Column<Row>[]) => textTable(rows, columns, width, dim);
const words = <Row>(head: string, cell: (row: Row) => string): Column<Row> => ({ head, cell, name: true });
const section = (heading: string, lines: string[]) =>
  lines.length > 1 ? ['', ...prose(heading).map(bold), ...lines] : [];

export default async function games(ref: string | undefined, options: { tables?: string }): Promise<number> {
  if (options.tables !== undefined) return exportTables(ref, options.tables);
  const lines = ref === undefined ? await catalogue() : description(await loadGame(ref, process.cwd()));
  print(lines.join('\n'));
  return EXIT.done;
}

async function exportTables(ref: string | undefined, folder: string): Promise<number> {
  if (ref === undefined) throw new InputError('--tables needs a game, as in: evenkeel games arcade --tables sheets');
  const { writeTables } = await import('./write-tables.ts');
  const written = writeTables(await loadGame(ref, process.cwd()), folder);
  const settings = written.map(({ path, file }) => `  ${path}: ${refTo(file, process.cwd())}`);
  print(['Written. Edit them, then name them in an experiment in this folder:', '', 'params:', ...settings].join('\n'));
  return EXIT.done;
}

async function catalogue(): Promise<string[]> {
  const all = await Promise.all(Object.keys(builtInGames).map((name) => loadGame(name, process.cwd())));
  return [
    ...table(all, [words('Game', (game) => game.name), words('About', (game) => game.description ?? '')]),
    '',
    'evenkeel games <game> shows its parameters, agents and assumptions.',
  ];
}

function description(game: AnyGame): string[] {
  const params = declaredParams(game.params).filter(([, param]) => !param.isUnlisted);
  const sides = sidesOf(game, valuesOf(game.params)).map(({ name, spoiler }) => (spoiler ? `${name} (spoiler)` : name));
  const [first, ...others] = agentNames(game);
  const agents =
    Object.keys(game.agents ?? {}).length > 0
      ? [`${first} (default)`, ...others]
      : ['mcts (default)', 'random', 'greedy'];
  return [
    ...prose(game.description ? `${game.name}: ${game.description}` : game.name).map(bold),
    ...prose(`Sides: ${sides.join(', ')}`),
    ...prose(`Agents: ${agents.join(', ')}`),
    ...section('Parameters', paramTable(params.filter(([, param]) => param.kind !== 'table'))),
    ...params.flatMap(([path, param]) => tableSection(path, param)),
    ...section(
      'Metrics',
      table(Object.entries(game.metrics ?? {}), [
        words('Name', ([name]) => name),
        words('Counts', ([, { doc }]) => doc),
      ]),
    ),
    ...section(
      'Assumptions',
      table(
        [...(game.assumptions ?? [])],
        [words('Origin', ({ origin }) => origin), words('Rule', ({ text }) => text)],
      ),
    ),
  ];
}

function paramTable(params: [string, Param][]): string[] {
  return table(params, [
    { ...words('Name', ([path]) => path), unbroken: true },
    words('Default', ([, param]) => (param.kind === 'table' ? '' : valueText(param.default))),
    words('Allowed', ([, param]) => allowed(param)),
    words('Origin', ([, param]) => param.origin ?? ''),
    words('Meaning', ([, param]) => param.doc ?? ''),
  ]);
}

function tableSection(path: string, param: Param): string[] {
  if (param.kind !== 'table') return [];
  const columns = Object.entries(param.columns);
  const cells = columns.map(
    ([name]): Column<[string, Rows[string]]> => ({ head: name, cell: ([, row]) => String(row[name]) }),
  );
  const paths = columns.map(([name, column]): [string, Param] => [
    name,
    { ...column, origin: column.origin ?? param.origin },
  ]);
  for (const [row, origins] of Object.entries(param.origins ?? {})) {
    for (const [name, origin] of Object.entries(origins)) {
      const value = param.default[row]?.[name];
      if (value !== undefined)
        paths.push([`${row}.${name}`, { ...param.columns[name], default: value, origin } as Param]);
    }
  }
  return section(`Table ${path}${param.doc ? `: ${param.doc}` : ''}`, [
    ...table(Object.entries(param.default as Rows), [{ ...words('Row', ([name]) => name), unbroken: true }, ...cells]),
    '',
    ...paramTable(paths),
  ]);
}

function allowed(param: Param): string {
  if (param.kind === 'choice') return param.choices.join(', ');
  if (param.kind === 'bool') return 'true, false';
  if (param.kind === 'rowOf') return `a row of ${param.table}`;
  if (param.kind === 'force') return `rows of ${param.table}`;
  if (param.kind === 'roll') return 'a roll or a number';
  if (param.kind === 'list') return `a list of ${param.names?.join(', ') ?? param.table ?? 'names'}`;
  if (param.kind === 'text' || param.kind === 'table') return param.kind;
  const { min, max } = param;
  if (min === undefined) return max === undefined ? 'any' : `up to ${max}`;
  return max === undefined ? `${min} or more` : `${min} to ${max}`;
}
