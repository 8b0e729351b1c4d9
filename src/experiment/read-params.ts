import type { AnyGame, AnyValues } from '../engine/game.ts';
import { declaredParams } from '../engine/param-paths.ts';
import { isRecord, matchName } from '../engine/param-values.ts';
import { int, type Param, type ScalarParam, type TableParam } from '../engine/params.ts';
import { resolveParams } from '../engine/resolve-params.ts';
import { readBool, readNumber } from './numbers.ts';
import type { UserFiles } from './user-files.ts';
import type { Key, Written } from './written.ts';

type Declared = [path: string, param: Param][];

/** Settings, and how to report a problem with the one that these keys lead to. */
interface Layer {
  settings: Record<string, unknown>;
  report(keys: readonly Key[], message: string): void;
}

/** Lays each map of settings over the game's defaults in turn. `undefined` means that a problem was reported. */
export async function readParams(
  game: AnyGame,
  written: readonly Written[],
  fallback: Written,
  files: UserFiles,
): Promise<AnyValues | undefined> {
  const reported = fallback.source.problems;
  const before = reported.count;
  const declared = declaredParams(game.params);
  const layers: Layer[] = [];
  let isSheetLost = false;
  for (const map of written.filter((layer) => layer.isGiven)) {
    if (!isRecord(map.value)) {
      map.mustBe('a map of parameters');
      continue;
    }
    // A sheet is a layer of its own, under the rest of its map, which may refine its cells.
    for (const given of sheetsIn(declared, map, '')) {
      const layer = await sheetLayer(given, files);
      if (layer === undefined) isSheetLost = true;
      else layers.push(layer);
    }
    const settings = respell(declared, map.value, '') as Record<string, unknown>;
    layers.push({ settings, report: (keys, message) => map.at(...keys).report(message) });
  }

  const { values, problems } = resolveParams(game.params, ...layers.map((layer) => layer.settings));
  for (const { place, message } of problems) {
    // The rows of a sheet that could not be read are not known, so a name may well be right.
    if (isSheetLost && /^Unknown (unit|row of) /.test(message)) continue;
    const [index, ...keys] = place;
    if (index === undefined) fallback.report(message);
    else layers[index as number].report(keys, message);
  }
  return reported.count === before ? values : undefined;
}

interface SheetGiven {
  written: Written;
  path: string;
  table: TableParam;
}

/** A path, or `{ file, sheet }`. A row called `file` is told apart by holding cells. */
function namesSheet(value: unknown): boolean {
  return typeof value === 'string' || (isRecord(value) && typeof value.file === 'string');
}

function tableAt(declared: Declared, path: string): TableParam | undefined {
  const [, param] = declared.find(([start]) => start === path) ?? [];
  return param?.kind === 'table' ? param : undefined;
}

function sheetsIn(declared: Declared, map: Written, prefix: string): SheetGiven[] {
  return map.members().flatMap((written) => {
    const path = prefix + written.key;
    const table = tableAt(declared, path);
    if (table !== undefined) return namesSheet(written.value) ? { written, path, table } : [];
    return isRecord(written.value) ? sheetsIn(declared, written, `${path}.`) : [];
  });
}

async function sheetLayer({ written, path, table }: SheetGiven, files: UserFiles): Promise<Layer | undefined> {
  const isMap = isRecord(written.value);
  if (isMap) written.allowKeys(['file', 'sheet']);
  const text = (isMap ? written.at('file') : written).text('rows by name, or the path of a CSV, TSV or xlsx file');
  if (text === undefined) return undefined;
  const [, file = text, afterMark] = /^(.*?\.xls[xm])#(.+)$/i.exec(text) ?? [];
  const name = written.at('sheet').isGiven ? written.at('sheet').text("a sheet's name") : afterMark;
  const sheet = await files.sheet(written.standIn(file), { sheet: name, path, table });
  if (sheet === undefined) return undefined;
  const report: Layer['report'] = ([, row, column], message) =>
    written.source.problems.add({ place: sheet.place(row as string, column as string), message });
  return { settings: { [path]: sheet.rows }, report };
}

/** Turns text into a number or a switch wherever the game declares one, and leaves out the sheets. */
function respell(declared: Declared, value: unknown, path: string): unknown {
  if (isRecord(value)) {
    const prefix = path === '' ? '' : `${path}.`;
    const kept = Object.entries(value).filter(([key, at]) => !(namesSheet(at) && tableAt(declared, prefix + key)));
    return Object.fromEntries(kept.map(([key, at]) => [key, respell(declared, at, prefix + key)]));
  }
  const param = typeof value === 'string' ? scalarAt(declared, path) : undefined;
  return param === undefined ? value : readScalar(param, value as string);
}

function readScalar(param: ScalarParam, text: string): unknown {
  if (param.kind === 'int' || param.kind === 'number') return readNumber(text, param);
  if (param.kind === 'bool') return readBool(text);
  if (param.kind !== 'choice' || matchName(text, param.choices.map(String)) !== undefined) return text;
  return readNumber(text, { kind: 'number' });
}

function scalarAt(declared: Declared, path: string): ScalarParam | undefined {
  const [start, param] = declared.find(([start]) => path === start || path.startsWith(`${start}.`)) ?? [''];
  if (param?.kind === 'force') return path === start ? undefined : int(0);
  if (param?.kind !== 'table') return param;
  const [, , written = ''] = path.slice(start.length).split('.');
  const column = matchName(written, Object.keys(param.columns));
  return column === undefined ? undefined : param.columns[column];
}
