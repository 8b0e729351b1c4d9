import type { AnyValues } from './game.ts';
import { unknownName } from './nearest.ts';
import {
  cellOf,
  deriveRow,
  factionsOf,
  type GameRow,
  type GameRows,
  type GameTable,
  ownRows,
  partsOf,
  splitParts,
} from './param-upgrades.ts';
import { isNumberParam, matchName } from './param-values.ts';
import { type ForceParam, isParam, type Param, type Params, type RandomForce, type TableParam } from './params.ts';

export const MAX_FORCE_SIZE = 10_000;

const requests = new WeakMap<object, RandomForce>();
/** By the table of upgrades. Random lists ask for the same few rows in every game. */
const derivedRows = new WeakMap<object, Map<string, { unit: string; from: GameRow; row: GameRow }>>();
const MOST_DERIVED_KEPT = 5000;

/** What was asked for, if this list of a game's values only stands in for random ones. */
export function randomOf(list: unknown): RandomForce | undefined {
  return requests.get(list as object);
}

/** The forces that are to be drawn afresh for each game. Until `withForce` fills one, it holds a legal stand-in. */
export function randomForces(params: Params | undefined, values: AnyValues): (RandomForce & { path: string })[] {
  return Object.entries(params ?? {}).flatMap(([name, node]) => {
    if (!isParam(node)) {
      const inner = randomForces(node, values[name] as AnyValues);
      return inner.map((found) => ({ ...found, path: `${name}.${found.path}` }));
    }
    const random = randomOf(values[name]);
    return random === undefined ? [] : [{ ...random, path: name }];
  });
}

/**
 * `values` with this list in the force at `path`, sharing all the rest. Names are spelt as the tables spell them, and a
 * row such as `spear + shield` is derived if it is missing. Limits of number are the caller's to keep.
 */
export function withForce(params: Params, values: AnyValues, path: string, names: readonly string[]): AnyValues {
  const force = nodeAt(params, path) as ForceParam;
  const tableAt = (at: string): GameTable => ({
    path: at,
    columns: (nodeAt(params, at) as TableParam).columns,
    rows: nodeAt(values, at) as GameRows,
  });
  const units = tableAt(force.table);
  const seated = withValue(values, path.split('.'), Object.freeze([...names]));
  const missing = [...new Set(names)].filter((name) => !Object.hasOwn(units.rows, name));
  if (missing.length === 0) return seated as AnyValues;

  const upgrades = force.upgrades === undefined ? { ...units, rows: {} } : tableAt(force.upgrades);
  const find = (name: string, isUnit: boolean) => {
    const { rows } = isUnit ? units : upgrades;
    return Object.hasOwn(rows, name) && partsOf(rows[name]) === undefined ? name : undefined;
  };
  const rows = { ...units.rows };
  const known = derivedRows.get(upgrades.rows) ?? new Map();
  derivedRows.set(upgrades.rows, known);
  for (const name of missing) {
    const before = known.get(name);
    if (before !== undefined && before.from === units.rows[before.unit]) {
      rows[name] = before.row;
      continue;
    }
    const parts = splitParts(name, find);
    const isKnown = [parts.unit, ...parts.upgrades].every((part, index) => find(part, index === 0) !== undefined);
    const row = isKnown ? deriveRow(parts, units, upgrades) : `${path} cannot hold "${name}", which is unknown.`;
    if (typeof row === 'string') throw new Error(row);
    if (known.size >= MOST_DERIVED_KEPT) known.clear();
    known.set(name, { unit: parts.unit, from: units.rows[parts.unit], row });
    rows[name] = row;
  }
  return withValue(seated, force.table.split('.'), Object.freeze(rows)) as AnyValues;
}

function nodeAt(root: object, path: string): unknown {
  return path.split('.').reduce((node, name) => (node as Record<string, Param>)[name], root);
}

function withValue(group: unknown, [name, ...rest]: string[], value: unknown): unknown {
  const members = group as Record<string, unknown>;
  return Object.freeze({ ...members, [name]: rest.length === 0 ? value : withValue(members[name], rest, value) });
}

/** One legal list for a random force, so that the game can judge its parameters; or why there can be none. */
export function standIn(path: string, force: ForceParam, asked: Partial<RandomForce>, units: GameTable) {
  const { points } = asked;
  if (points === undefined) return `${path}.random needs points, as in { random: { points: 500 } }.`;
  if (!isNumberParam(units.columns[matchName('cost', Object.keys(units.columns)) ?? ''])) {
    return `${path} cannot be random, since ${units.path} has no column of numbers called cost.`;
  }
  const own = ownRows(units.rows);
  const factions = [...new Set(own.flatMap((name) => factionsOf(units.rows[name])))];
  const faction = asked.faction ? matchName(asked.faction, factions) : undefined;
  if (asked.faction && faction === undefined) {
    if (factions.length > 0) return unknownName(`faction for ${path}:`, asked.faction, factions);
    return `${path} asks for the faction "${asked.faction}", but no row of ${units.path} has one in a column called faction.`;
  }

  const offers = own
    .map((name) => ({ name, row: units.rows[name], cost: Number(cellOf(units.rows[name], 'cost')) }))
    .filter(({ row }) => faction === undefined || factionsOf(row).length === 0 || factionsOf(row).includes(faction))
    .map(({ name, row, cost }) => ({ name, cost, left: mostCopies(row) }))
    .filter(({ cost, left }) => cost >= 0 && left > 0)
    .sort((a, b) => a.cost - b.cost);
  if (offers.length > 0 && offers.every(({ cost }) => cost === 0)) {
    return `${path} cannot be random, since no unit that it may buy has a cost above 0.`;
  }
  const { min = 0, max = MAX_FORCE_SIZE } = force;
  const list: string[] = [];
  let unspent = points;
  const buy = (offer: (typeof offers)[number]) => {
    if (offer.left < 1 || offer.cost > unspent || list.length >= max) return false;
    offer.left--;
    unspent -= offer.cost;
    return list.push(offer.name) > 0;
  };
  const least = Math.max(1, min);
  for (const offer of offers) while (list.length < least && buy(offer));
  if (list.length < least) {
    const cheapest = offers.length === 0 ? '' : ` The cheapest is ${offers[0].name}, at ${offers[0].cost}.`;
    return `${path} cannot buy ${least === 1 ? 'any unit' : `${least} units`} for ${points} points.${cheapest}`;
  }
  for (let open = offers.filter(({ cost }) => cost > 0); open.length > 0; ) open = open.filter(buy);
  requests.set(list, Object.freeze(faction === undefined ? { points } : { points, faction }));
  return list;
}

/** How often one force may hold a unit or an upgrade. */
export function mostCopies({ max }: GameRows[string]): number {
  return typeof max === 'number' ? max : Infinity;
}
