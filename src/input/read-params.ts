import type { AnyGame } from '../engine/game.ts';
import { declaredParams } from '../engine/param-paths.ts';
import { isNumberParam, isRecord, matchName } from '../engine/param-values.ts';
import { int, number, type Param, type ScalarParam, type TableParam } from '../engine/params.ts';
import { isNone, readBool, readFraction, readNumber, withoutMarks } from './numbers.ts';
import { namesFile } from './sheets/names.ts';
import type { TableWanted } from './sheets/read-table.ts';
import type { Layer, Sheets } from './sheets/sheet-layer.ts';
import type { UserFiles } from './user-files.ts';
import type { Written } from './written.ts';

type Declared = [path: string, param: Param][];

/** Reads each map of settings into plain layers: first its sheets, and then the rest, which may refine their cells. */
export async function readLayers(game: AnyGame, written: readonly Written[], files: UserFiles): Promise<Layer[]> {
  if (written.some((map) => sheetsIn(map, tablesOf(game)).length > 0)) await files.loadSheets();
  return layersOf(game, written, files.sheets);
}

/** The same at once. `sheets` may be left out only if no map names one. */
export function layersOf(game: AnyGame, written: readonly Written[], sheets: Sheets | undefined): Layer[] {
  const declared = declaredParams(game.params);
  const tables = tablesOf(game);
  const layers: Layer[] = [];
  let isSheetLost = false;
  for (const map of written.filter((layer) => layer.isGiven)) {
    if (!isRecord(map.value)) {
      map.mustBe('a map of parameters');
      continue;
    }
    for (const layer of sheetsIn(map, tables).flatMap((given) => sheets?.layers(given.written, given.wanted))) {
      if (layer === undefined) isSheetLost = true;
      else layers.push(layer);
    }
    const settings = respell(declared, map.value, '') as Record<string, unknown>;
    layers.push({ settings, report: (keys, message) => map.at(...keys).report(message) });
  }
  // The rows of a sheet that could not be read are not known, so a name may well be right.
  const isInDoubt = (message: string) => isSheetLost && /^Unknown (unit|upgrade|row of) /.test(message);
  return layers.map(({ settings, report }) => ({
    settings,
    report: (keys, message) => (isInDoubt(message) ? undefined : report(keys, message)),
  }));
}

function tablesOf(game: AnyGame): TableWanted['tables'] {
  return new Map(
    declaredParams(game.params).filter((entry): entry is [string, TableParam] => entry[1].kind === 'table'),
  );
}

/** All but rows by name, which are plain settings. */
const namesSheet = (value: unknown) => namesFile(value) || Array.isArray(value);

/** The tables that a map of parameters gives as sheets. */
function sheetsIn(
  map: Written,
  tables: TableWanted['tables'],
  prefix = '',
): { written: Written; wanted: TableWanted }[] {
  return map.members().flatMap((written) => {
    const path = prefix + written.key;
    const table = tables.get(path);
    if (table !== undefined) return namesSheet(written.value) ? { written, wanted: { path, table, tables } } : [];
    return isRecord(written.value) ? sheetsIn(written, tables, `${path}.`) : [];
  });
}

/** Turns text into a number or a switch wherever the game declares one, and leaves out the sheets. */
function respell(declared: Declared, value: unknown, path: string): unknown {
  if (isRecord(value)) {
    const prefix = path === '' ? '' : `${path}.`;
    const isTable = (inner: string) => declared.some(([start, { kind }]) => start === inner && kind === 'table');
    const kept = Object.entries(value).filter(([key, at]) => !(namesSheet(at) && isTable(prefix + key)));
    return Object.fromEntries(kept.map(([key, at]) => [key, respell(declared, at, prefix + key)]));
  }
  const param = typeof value === 'string' ? scalarAt(declared, path) : undefined;
  return param === undefined ? value : readScalar(param, value as string);
}

export function readScalar(param: ScalarParam, text: string): unknown {
  if (isNumberParam(param) || param.kind === 'roll') {
    if (isNone(text) && param.none !== undefined) return param.none;
    // A footnote needs a warning, which only a sheet can give.
    const { bare, hasFootnote } = withoutMarks(text);
    const value = readFraction(bare) ?? readNumber(bare, isNumberParam(param) ? param : { kind: 'number' });
    return typeof value === 'number' && !hasFootnote ? value : text;
  }
  if (param.kind === 'bool') return readBool(text);
  if (param.kind !== 'choice' || matchName(text, param.choices.map(String)) !== undefined) return text;
  return readNumber(text, { kind: 'number' });
}

function scalarAt(declared: Declared, path: string): ScalarParam | undefined {
  const [start, param] = declared.find(([start]) => path === start || path.startsWith(`${start}.`)) ?? [''];
  if (param?.kind === 'force') {
    if (path === start || path.endsWith('.random.faction')) return undefined;
    return path.endsWith('.random.points') ? number(0) : int(0);
  }
  if (param?.kind !== 'table') return param;
  // A row's name may hold dots, and a column's does not.
  const [, written = ''] = /^\..+\.([^.]+)$/s.exec(path.slice(start.length)) ?? [];
  const column = matchName(written, Object.keys(param.columns));
  return column === undefined ? undefined : param.columns[column];
}
