import type { AnyGame } from '../engine/game.ts';
import { declaredParams } from '../engine/param-paths.ts';
import { isRecord, matchName } from '../engine/param-values.ts';
import { int, type Param, type ScalarParam, type TableParam } from '../engine/params.ts';
import { readBool, readNumber } from './numbers.ts';
import { type Layer, namesSheet, sheetLayer, sheetsIn } from './sheets/sheet-layer.ts';
import type { UserFiles } from './user-files.ts';
import type { Written } from './written.ts';

type Declared = [path: string, param: Param][];

/** Reads each map of settings into plain layers: first its sheets, and then the rest, which may refine their cells. */
export async function readLayers(game: AnyGame, written: readonly Written[], files: UserFiles): Promise<Layer[]> {
  const declared = declaredParams(game.params);
  const tables = new Map(declared.filter((entry): entry is [string, TableParam] => entry[1].kind === 'table'));
  const layers: Layer[] = [];
  let isSheetLost = false;
  for (const map of written.filter((layer) => layer.isGiven)) {
    if (!isRecord(map.value)) {
      map.mustBe('a map of parameters');
      continue;
    }
    for (const given of sheetsIn(map, tables)) {
      const layer = await sheetLayer(given, files);
      if (layer === undefined) isSheetLost = true;
      else layers.push(layer);
    }
    const settings = respell(declared, map.value, '') as Record<string, unknown>;
    layers.push({ settings, report: (keys, message) => map.at(...keys).report(message) });
  }
  // The rows of a sheet that could not be read are not known, so a name may well be right.
  const isInDoubt = (message: string) => isSheetLost && /^Unknown (unit|row of) /.test(message);
  return layers.map(({ settings, report }) => ({
    settings,
    report: (keys, message) => (isInDoubt(message) ? undefined : report(keys, message)),
  }));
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
