import { resolve } from 'node:path';
import type { AnyGame } from '../engine/game.ts';
import { declaredParams } from '../engine/param-paths.ts';
import type { TableParam } from '../engine/params.ts';
import { InputError } from '../input/problems.ts';
import { csvLines } from '../report/csv.ts';
import { writeNewFiles } from './new-files.ts';

/** Writes each of a game's tables as CSV, or nothing if any of the files exists. Gives the files by table. */
export function writeTables(game: AnyGame, folder: string): { path: string; file: string }[] {
  const names = new Set<string>();
  const tables = declaredParams(game.params).flatMap(([path, param]) =>
    param.kind === 'table' ? { path, file: resolve(folder, freeName(path, names)), content: tableCsv(param) } : [],
  );
  if (tables.length === 0) throw new InputError(`${game.name} has no tables.`);
  writeNewFiles(tables);
  return tables;
}

function tableCsv(table: TableParam): string {
  const columns = Object.keys(table.columns);
  const nameHeading = columns.some((column) => column.toLowerCase() === 'name') ? 'row' : 'name';
  // As text, a number keeps all its digits.
  const rows = Object.entries(table.default).map(([name, row]) => [name, ...columns.map((key) => String(row[key]))]);
  const text = csvLines([[nameHeading, ...columns], ...rows]);
  // Excel needs the byte-order mark to tell UTF-8.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}

/** A name that is safe on any file system, and differs from those taken by more than its letter case. */
function freeName(path: string, taken: Set<string>): string {
  const plain = path.replace(/[^\p{L}\p{N}._ -]/gu, '-').replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, '_');
  let name = plain;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${plain}-${copy}`;
  taken.add(name.toLowerCase());
  return `${name}.csv`;
}
