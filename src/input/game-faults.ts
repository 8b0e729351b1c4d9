import { types } from 'node:util';
import { distance } from 'fastest-levenshtein';
import { type AnyGame, type AnyValues, objectionsTo } from '../engine/game.ts';
import { LENGTH } from '../engine/metrics.ts';
import { nearestName, unknownName } from '../engine/nearest.ts';
import { checkScalar, isRecord, showValue } from '../engine/param-values.ts';
import { isParam, type Param, type Params } from '../engine/params.ts';
import { resolveParams } from '../engine/resolve-params.ts';

export interface GameFault {
  /** The keys that lead to it in the game's source. */
  keys: string[];
  message: string;
}

const REQUIRED = ['sides', 'setup', 'actor', 'actions', 'apply', 'outcome'];
const OPTIONAL = [
  'validate',
  'prepare',
  'finish',
  'copy',
  'resample',
  'evaluate',
  'features',
  'kind',
  'describe',
  'ending',
  'round',
  'points',
  'scene',
];
const DATA = ['name', 'description', 'params', 'metrics', 'assumptions', 'agents'];
const KINDS = ['int', 'number', 'bool', 'choice', 'text', 'rowOf', 'roll', 'list', 'table', 'force'];
const ORIGINS = ['published', 'sourced', 'interpreted', 'invented'];

const fault = (path: string, message: string): GameFault => ({ keys: path.split('.').filter(Boolean), message });

const isAsync = (member: unknown) => types.isAsyncFunction(member);

const asyncFault = (path: string) =>
  fault(path, `${path} is async. If ${path} returned a promise, play would not wait for it. Remove async and await.`);

/** All that can be seen to be wrong with a game without playing it. Files are run without a type check. */
export function gameFaults(value: unknown): GameFault[] {
  if (!isRecord(value) || Object.keys(value).length === 0) {
    return [fault('', 'The file must export a game: export default defineGame({ … }).')];
  }
  const faults = [...memberFaults(value), ...listFaults(value), ...groupFaults(value.params ?? {}, 'params')];
  if (faults.length > 0) return faults;
  const game = value as unknown as AnyGame;
  const { values, problems } = resolveParams(game.params);
  if (problems.length > 0) return problems.map(({ message }) => fault('params', `In the defaults: ${message}`));
  // A game may have defaults that it objects to, so as to make the user choose; it then has no sides to ask for.
  const problem = objectionsTo(game, values).length > 0 ? undefined : sidesProblem(game, values);
  return problem === undefined ? [] : [fault('sides', problem)];
}

export function sidesProblem(game: AnyGame, values: AnyValues): string | undefined {
  const sides: unknown = game.sides(values);
  if (!Array.isArray(sides) || sides.length === 0) return 'sides must return a list of at least one name.';
  const names = sides.map((side) => (isRecord(side) ? side.name : side));
  const bad = names.findIndex((name) => typeof name !== 'string' || name.trim() === '');
  if (bad >= 0) return `A side's name must be text, not ${showValue(names[bad])}.`;
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  return repeated === undefined ? undefined : `Two sides are called "${repeated}".`;
}

function* memberFaults(game: Record<string, unknown>): Generator<GameFault> {
  if (typeof game.name !== 'string' || game.name.trim() === '') yield fault('name', 'The game needs a name, as text.');
  const members = [...REQUIRED, ...OPTIONAL, ...DATA];
  const strangers = Object.keys(game).filter((key) => !members.includes(key));
  // A misspelt `resample` would quietly show agents the secrets. A helper of the author's own is no fault.
  const misspelt = strangers.filter((key) => {
    const nearest = nearestName(key, members) as string;
    return game[nearest] === undefined && distance(key.toLowerCase(), nearest) <= (nearest.length > 5 ? 2 : 1);
  });
  for (const key of misspelt) yield fault(key, unknownName('member of a game:', key, members));
  for (const member of [...REQUIRED, ...OPTIONAL]) {
    const given = game[member];
    if (given !== undefined && typeof given !== 'function') {
      yield fault(member, `${member} must be a function, not ${showValue(given)}.`);
    } else if (isAsync(given)) {
      yield asyncFault(member);
    } else if (given === undefined && REQUIRED.includes(member)) {
      if (!misspelt.some((key) => nearestName(key, members) === member)) {
        yield fault('', `The game has no ${member} function.`);
      }
    }
  }
}

function* listFaults({ metrics = {}, agents = {}, assumptions = [] }: Record<string, unknown>): Generator<GameFault> {
  if (!isRecord(metrics) || !Object.values(metrics).every(isRecord)) {
    yield fault('metrics', "metrics must be a map such as { damage: metric('Damage dealt') }.");
  } else if (Object.hasOwn(metrics, LENGTH)) {
    yield fault(`metrics.${LENGTH}`, `The metric "${LENGTH}" is built in: give yours another name.`);
  }
  if (!isRecord(agents) || !Object.values(agents).every((script) => typeof script === 'function')) {
    yield fault('agents', 'agents must be a map of functions.');
  } else {
    for (const [name, script] of Object.entries(agents)) if (isAsync(script)) yield asyncFault(`agents.${name}`);
  }
  const origins = [...ORIGINS, 'omitted'];
  const isAssumption = (item: unknown) =>
    isRecord(item) && typeof item.text === 'string' && origins.includes(String(item.origin));
  if (!Array.isArray(assumptions) || !assumptions.every(isAssumption)) {
    yield fault('assumptions', `assumptions must be a list of { origin, text }; origin is ${origins.join(', ')}.`);
  }
}

function* groupFaults(group: unknown, path: string): Generator<GameFault> {
  if (!isRecord(group)) {
    yield fault(path, `${path} must be declared, as in int(3), or be a group; it is ${showValue(group)}.`);
    return;
  }
  for (const [name, node] of Object.entries(group)) {
    const at = `${path}.${name}`;
    if (name.includes('.')) yield fault(path, `The name "${name}" in ${path} may hold no dots.`);
    else if (isRecord(node) && isParam(node as Params)) yield* paramFaults(node as unknown as Param, at);
    else yield* groupFaults(node, at);
  }
}

function* paramFaults(param: Param, path: string): Generator<GameFault> {
  if (param.origin !== undefined && !ORIGINS.includes(param.origin)) {
    yield fault(path, unknownName('origin', String(param.origin), ORIGINS));
  }
  if (!KINDS.includes(param.kind)) yield fault(path, unknownName('kind of parameter', param.kind, KINDS));
  else if (param.kind === 'table') {
    const faults = [...groupFaults(param.columns, path)];
    yield* faults;
    if (faults.length > 0) return;
    for (const [name, row] of Object.entries(param.default)) {
      for (const [column, cell] of Object.entries(row)) {
        const at = `${path}.${name}.${column}`;
        if (Object.hasOwn(param.columns, column))
          yield* paramFaults({ ...param.columns[column], default: cell } as Param, at);
        else yield fault(at, unknownName('column', column, Object.keys(param.columns)));
      }
    }
  } else if (param.kind !== 'force') {
    const { problem } = checkScalar(param, path.replace('params.', 'The default of '), param.default);
    if (problem !== undefined) yield fault(path, problem);
  }
}
