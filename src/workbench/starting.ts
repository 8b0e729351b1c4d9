// The ways to start a game: from shipped rules, from a built-in game, or from the designer's own sheets.

import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { parse as parseYaml, stringify } from 'yaml';
import { declaredParams } from '../engine/param-paths.ts';
import { looseKey } from '../engine/param-values.ts';
import { type TableParam, table } from '../engine/params.ts';
import { builtInGames } from '../games/built-in.ts';
import { MAX_SHEET_MEGABYTES } from '../input/limits.ts';
import { loadGame } from '../input/load-game.ts';
import { InputError } from '../input/problems.ts';
import { SHIPPED, shippedFile, shippedNames } from '../input/rulebook/shipped.ts';
import type { Grid } from '../input/sheets/grid.ts';
import { findHeader, type Headings, readLayout } from '../input/sheets/header.ts';
import { openGrid } from '../input/sheets/open-sheet.ts';
import { Workbook } from '../input/sheets/workbook.ts';
import { folderName, readBytes } from '../input/text-file.ts';
import { PLAIN_QUESTION } from '../studies/questions.ts';
import type { Change, Folder } from './folder.ts';
import type { Match, SheetView, StartView } from './views.ts';
import { editYaml, typedValue } from './yaml-edit.ts';

const SHOWN_ROWS = 4;
const ANY_TABLE: Headings = { path: '', table: table({}, {}), isOpen: true };
/** A rulebook plays without these. */
const OPTIONAL = [
  'faction',
  'max',
  'keywords',
  'for',
  'replaces',
  'models',
  'wounds',
  'move',
  'cost',
  'weapons',
  'range',
];

const newFile = (path: string, content: string | Uint8Array): Change => ({
  path,
  before: undefined,
  after: Buffer.from(content),
});
const gameOf = (id: string) => loadGame(shippedFile(id) ?? id, '.');

export async function startView(): Promise<StartView> {
  const entries = async (ids: string[]) =>
    Promise.all(
      ids.map(async (id) => {
        const { name, description = '' } = await gameOf(id);
        return { id, name, description };
      }),
    );
  return {
    templates: await entries(shippedNames()),
    builtIn: await entries(Object.keys(builtInGames)),
    megabytes: MAX_SHEET_MEGABYTES,
  };
}

function withQuestion(folder: Folder, stem: string, rulebook: string, files: Change[]) {
  const question = stringify({ title: PLAIN_QUESTION.asks, game: `./${rulebook}` });
  return { id: rulebook, changes: [...files, newFile(folder.freeName(`${stem}-balance`, '.yaml'), question)] };
}

/** A copy of shipped rules with their sheets, or a first question about a built-in game. */
export function fromTemplate(folder: Folder, id: string): { id: string; changes: Change[] } {
  const shipped = shippedFile(id);
  if (shipped === undefined) {
    if (!Object.hasOwn(builtInGames, id)) throw new InputError(`There is no template "${id}".`);
    return {
      id,
      changes: [newFile(folder.freeName(id, '.yaml'), stringify({ title: PLAIN_QUESTION.asks, game: id }))],
    };
  }
  const rulebook = folder.freeName(id, '.yaml');
  const stem = parse(rulebook).name;
  const text = readFileSync(shipped, 'utf8');
  const sheets = Object.entries(parseYaml(text)).flatMap(([key, value]) =>
    typeof value === 'string' && value.endsWith('.csv')
      ? { key, from: value, to: folder.freeName(`${stem}-${key}`, '.csv') }
      : [],
  );
  return withQuestion(folder, stem, rulebook, [
    ...sheets.map(({ from, to }) => newFile(to, readFileSync(join(SHIPPED, from)))),
    newFile(
      rulebook,
      editYaml(
        text,
        sheets.map(({ key, to }) => ({ keys: [key], value: to })),
      ),
    ),
  ]);
}

/** Keeps an uploaded file under a free name, if it can be read as sheets. */
export function upload(folder: Folder, given: string, bytes: Uint8Array): { sheets: SheetView[]; changes: Change[] } {
  const { name, ext } = parse(given.replaceAll('\\', '/'));
  if (!/^\.(csv|tsv|txt|xls[xm]?)$/i.test(ext))
    throw new InputError(`${given} is no spreadsheet. Save it as xlsx or CSV.`);
  const wanted = folderName(name.replaceAll('#', '-'));
  const isThere = folder.read(wanted + ext)?.equals(bytes) === true;
  const file = isThere ? wanted + ext : folder.freeName(wanted, ext);
  const isWorkbook = Buffer.from(bytes.subarray(0, 2)).toString() === 'PK';
  const names = isWorkbook
    ? new Workbook(bytes, file).sheets.flatMap((sheet) => (sheet.isHidden ? [] : sheet.name))
    : [undefined];
  const sheets = names.flatMap((sheet) => {
    const grid = openGrid(bytes, file, ANY_TABLE, sheet);
    const header = findHeader(grid, ANY_TABLE)?.row;
    if (header === undefined) return [];
    const body = [...grid.rows.values()].filter(({ number }) => number > header.number).slice(0, SHOWN_ROWS);
    const [headings, ...rows] = [header, ...body].map(({ cells }) =>
      [...header.cells.keys()].map((at) => cells.get(at)?.text ?? ''),
    );
    return { file, sheet, headings, rows };
  });
  if (sheets.length === 0) throw new InputError(`${given} is empty.`);
  return { sheets, changes: isThere ? [] : [newFile(file, bytes)] };
}

/** How the sheets fit the rules that were asked for, or else the shipped rules that fit them best. */
export async function bestMatch(
  folder: Folder,
  asked: { id?: string; sheets: SheetView[]; chosen: Record<string, number | null> },
) {
  if (asked.id !== undefined && !shippedFile(asked.id) && !Object.hasOwn(builtInGames, asked.id))
    throw new InputError(`There are no rules "${asked.id}".`);
  const ids = asked.id === undefined ? shippedNames() : [asked.id];
  const fits = await Promise.all(
    ids.map(async (id) => ({ id, matches: await matchSheets(folder, id, asked.sheets, asked.chosen) })),
  );
  const scoreOf = ({ matches }: (typeof fits)[number]) =>
    matches
      .flatMap(({ columns }) => columns)
      .reduce((score, { heading, fill }) => score + (fill === undefined ? 0 : heading ? 3 : -1), 0);
  return fits.sort((one, other) => scoreOf(other) - scoreOf(one))[0];
}

/** For each table of these rules, the sheet that fits it best and the headings that we know. `chosen` overrules the sheet. */
async function matchSheets(
  folder: Folder,
  id: string,
  sheets: readonly SheetView[],
  chosen: Record<string, number | null>,
): Promise<Match[]> {
  const isRulebook = shippedFile(id) !== undefined;
  const grids = sheets.map(({ file, sheet }) => openGrid(readBytes(folder.resolve(file)), file, ANY_TABLE, sheet));
  const tables = declaredParams((await gameOf(id)).params).filter(
    ([path, { kind }]) => kind === 'table' && !path.includes('.'),
  );
  const fits = tables.flatMap(([path, param]) =>
    grids.map((grid, index) => {
      const isNamed = looseKey(sheets[index].sheet ?? sheets[index].file).includes(looseKey(path).replace(/s$/, ''));
      const known = findHeader(grid, { path, table: param as TableParam })?.matches ?? 0;
      return { path, index, score: (isNamed ? 100 : 0) + known + (path === tables[0][0] ? 2 : 0) };
    }),
  );
  const taken = new Map<string, number>();
  for (const { path, index, score } of fits.sort((one, other) => other.score - one.score)) {
    if (score > 1 && !taken.has(path) && ![...taken.values()].includes(index)) taken.set(path, index);
  }
  // With no sheet of weapons, each unit's own row is its weapon.
  if (isRulebook && !taken.has('weapons') && taken.has('units')) taken.set('weapons', taken.get('units') as number);
  const sheetOf = (path: string) => (Object.hasOwn(chosen, path) ? (chosen[path] ?? undefined) : taken.get(path));
  return tables.map(([path, param]) => {
    const sheet = sheetOf(path);
    const match = matchOf(path, param as TableParam, sheet === undefined ? undefined : grids[sheet], isRulebook);
    const carried = match.columns.find(({ key }) => key === 'weapons');
    if (isRulebook && carried && path === 'units' && sheet === sheetOf('weapons')) carried.heading = match.name;
    return { ...match, sheet };
  });
}

function isShortFor(heading: string, name: string): boolean {
  let at = -1;
  return (
    heading[0] === name[0] &&
    [...heading].every((letter) => {
      at = name.indexOf(letter, at + 1);
      return at >= 0;
    })
  );
}

function matchOf(path: string, param: TableParam, grid: Grid | undefined, isRulebook: boolean): Match {
  const layout = grid && readLayout(grid, { path, table: param, isOpen: true });
  const headingAt = (index: number | undefined) => layout?.header.cells.get(index ?? -1)?.text;
  const rows = Object.values(param.default);
  const columns = Object.keys(param.columns).map((key) => {
    // `T` and `Sv` may well be toughness and save, if no other column can be shortened so.
    const short = layout?.ignored.filter((index) => {
      const heading = looseKey(headingAt(index) ?? '');
      const free = Object.keys(param.columns).filter((other) => ![...layout.columns.values()].includes(other));
      return heading !== '' && String(free.filter((other) => isShortFor(heading, looseKey(other)))) === key;
    });
    const heading = headingAt([...(layout?.columns ?? [])].find(([, column]) => column === key)?.[0] ?? short?.[0]);
    const usual = [...new Set(rows.map((row) => String(row[key])))].filter((value) => !['', '-'].includes(value));
    const example = usual.slice(0, 3).join(' · ');
    const needsValue = isRulebook && path !== 'upgrades' && !OPTIONAL.includes(key);
    return { key, example, heading, fill: needsValue ? usual[0] : undefined };
  });
  return { table: path, name: headingAt(layout?.nameColumn), columns };
}

/** A rulebook that lays the designer's sheets over shipped rules, or a question that lays them over a built-in game. */
export function fromSheets(folder: Folder, asked: { id: string; name: string; sheets: SheetView[]; matches: Match[] }) {
  const matches = asked.matches.filter(({ sheet }) => sheet !== undefined);
  if (matches.length === 0) throw new InputError('Choose a sheet for at least one table.');
  const tables = matches.map(({ table: path, sheet, name, columns }) => {
    const source = asked.sheets[sheet as number];
    const renamed = columns.flatMap(({ key, heading }) =>
      heading && looseKey(heading) !== looseKey(key) ? [[key, heading]] : [],
    );
    const file = source.sheet === undefined ? source.file : `${source.file}#${source.sheet}`;
    const options = {
      ...((name !== source.headings[0] || columns.some(({ heading }) => heading === name)) && { name }),
      ...(renamed.length > 0 && { columns: Object.fromEntries(renamed) }),
    };
    return [path, Object.keys(options).length === 0 ? file : { file, ...options }];
  });
  const stem = folderName(asked.name.toLowerCase().replace(/\s+/g, '-'));
  const file = folder.freeName(stem, '.yaml');
  if (shippedFile(asked.id) === undefined) {
    const question = { title: PLAIN_QUESTION.asks, game: asked.id, params: Object.fromEntries(tables) };
    return { id: asked.id, changes: [newFile(file, stringify(question))] };
  }
  const fills = matches.flatMap(({ table: path, columns }) =>
    columns.flatMap(({ key, heading, fill }) => (!heading && fill ? [[`${path}.${key}`, typedValue(fill)]] : [])),
  );
  // The shipped upgrades and armies are for the shipped units.
  const rules = {
    rulebook: asked.name,
    extends: asked.id,
    ...(tables.some(([path]) => path === 'units') && { units: null, weapons: undefined, upgrades: null, forces: null }),
    ...Object.fromEntries(tables),
    ...(fills.length > 0 && { defaults: Object.fromEntries(fills) }),
  };
  return withQuestion(folder, stem, file, [newFile(file, stringify(rules))]);
}
