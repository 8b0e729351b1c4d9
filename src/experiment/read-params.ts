import type { AnyGame, AnyValues } from '../engine/game.ts';
import { declaredParams } from '../engine/param-paths.ts';
import { isRecord, matchName } from '../engine/param-values.ts';
import { int, type Param, type ScalarParam } from '../engine/params.ts';
import { resolveParams } from '../engine/resolve-params.ts';
import { readBool, readNumber } from './numbers.ts';
import type { Written } from './written.ts';

type Declared = [path: string, param: Param][];

/** Lays each map of settings over the game's defaults in turn. `undefined` means that a problem was reported. */
export function readParams(game: AnyGame, written: readonly Written[], fallback: Written): AnyValues | undefined {
  const given = written.filter((layer) => layer.isGiven);
  const layers = given.filter((layer) => isRecord(layer.value) || layer.mustBe('a map of parameters'));
  const declared = declaredParams(game.params);
  const settings = layers.map((layer) => respell(declared, layer.value, '') as Record<string, unknown>);
  const { values, problems } = resolveParams(game.params, ...settings);
  for (const { place, message } of problems) {
    const [index, ...keys] = place;
    (index === undefined ? fallback : layers[index as number].at(...keys)).report(message);
  }
  return problems.length === 0 && layers.length === given.length ? values : undefined;
}

/** Turns text into a number or a switch wherever the game declares one, and nowhere else. */
function respell(declared: Declared, value: unknown, path: string): unknown {
  if (isRecord(value)) {
    const prefix = path === '' ? '' : `${path}.`;
    return Object.fromEntries(Object.entries(value).map(([key, at]) => [key, respell(declared, at, prefix + key)]));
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
