import { itemText, namesIn, readList } from './param-lists.ts';
import { checkScalar, isNumberParam, looseKey, matchName, plainValue, rollOf, withText } from './param-values.ts';
import { type Columns, type ListItem, listText, NONE, type ScalarParam } from './params.ts';

/** A row as a game receives it, with its rolls and lists read. */
export type GameRow = Readonly<Record<string, unknown>>;
export type GameRows = Readonly<Record<string, GameRow>>;

/** A table as a game receives it, with its declaration. */
export interface GameTable {
  path: string;
  columns: Columns;
  rows: GameRows;
}

/** What `spear + shield` is made of. */
export interface Parts {
  unit: string;
  upgrades: readonly string[];
}

/** These say who may take an upgrade and how, and are no stats to add. */
const LIMITS = ['for', 'max', 'faction', 'replaces'];
const parts = new WeakMap<object, Parts>();

/** `undefined` for a row that the table has of its own. */
export function partsOf(row: object): Parts | undefined {
  return parts.get(row);
}

/** The names of a table's rows, but for those derived from a unit and its upgrades. */
export function ownRows(rows: Readonly<Record<string, object>>): string[] {
  return Object.keys(rows).filter((name) => !parts.has(rows[name]));
}

export const nameOfParts = ({ unit, upgrades }: Parts) => [unit, ...upgrades].join(' + ');

/** Splits at each `+`, taking the longest name that fits, since `Sword +1` may be one. Unknown names stay as written. */
export function splitParts(written: string, find: (name: string, isUnit: boolean) => string | undefined): Parts {
  const pieces = written.split('+');
  const names: string[] = [];
  for (let start = 0; start < pieces.length; ) {
    const upTo = (end: number) => pieces.slice(start, end).join('+').trim();
    let end = Math.min(pieces.length, start + 4);
    while (end > start + 1 && find(upTo(end), start === 0) === undefined) end--;
    names.push(find(upTo(end), start === 0) ?? upTo(end));
    start = end;
  }
  return { unit: names[0], upgrades: names.slice(1) };
}

/** A cell of a column that has a meaning, however the game capitalises it. */
export function cellOf(row: GameRow, column: string): unknown {
  return row[matchName(column, Object.keys(row)) ?? column];
}

/** All that an upgrade's `for` may call a unit, as loose keys: its name, its faction and the names in its lists. */
export function labelsOf(name: string, row: GameRow): Map<string, string> {
  const lists = Object.values(row).filter(Array.isArray).flatMap(namesIn);
  const keywords = namesIn(cellOf(row, 'keywords')).flatMap((text) => namesIn(readList(text).items));
  return new Map([name, ...factionsOf(row), ...lists, ...keywords].map((label) => [looseKey(label), label]));
}

export function factionsOf(row: GameRow): string[] {
  const cell = cellOf(row, 'faction');
  return Array.isArray(cell) ? namesIn(cell) : [String(cell ?? '')].filter((name) => name !== '' && name !== NONE);
}

/** Whom an upgrade is for. Empty means anyone. */
export function takersOf(upgrade: GameRow): string[] {
  return namesIn(plainValue(cellOf(upgrade, 'for'))).filter((name) => !/^(-|any|all)$/i.test(name));
}

/** The row of a unit with its upgrades, or why it may not take them. All the names must be known. */
export function deriveRow(made: Parts, units: GameTable, upgrades: GameTable): GameRow | string {
  const row = { ...units.rows[made.unit] };
  const added = made.upgrades.map((name) => upgrades.rows[name]);
  for (const [column, param] of Object.entries(units.columns)) {
    const same = matchName(column, Object.keys(upgrades.columns));
    if (LIMITS.includes(column.toLowerCase())) continue;
    for (const upgrade of added) {
      if (param.kind === 'list') row[column] = joined(row[column], upgrade, same);
      else if (same !== undefined) row[column] = combined(param, row[column], upgrade[same], upgrades.columns[same]);
    }
    if (param.kind === 'list') continue;
    const checked = checkScalar(param, `its ${column}`, plainValue(row[column]));
    if (checked.problem !== undefined) return `${nameOfParts(made)} cannot be fielded: ${checked.problem}`;
    row[column] = param.kind === 'roll' ? rollOf(param, checked.value as string) : checked.value;
  }
  const refusals = made.upgrades.map((_, index) => refusal(made, index, units, upgrades));
  parts.set(row, made);
  return refusals.find((reason) => reason !== undefined) ?? Object.freeze(row);
}

function refusal(made: Parts, index: number, units: GameTable, upgrades: GameTable): string | undefined {
  const [name, unit] = [made.upgrades[index], units.rows[made.unit]];
  const upgrade = upgrades.rows[name];
  const cannot = (column: string, names: string[]) =>
    `${made.unit} cannot take ${name}: ${upgrades.path}.${name}.${column} is ${names.join(', ')}`;
  const labels = labelsOf(made.unit, unit);
  const isAnyOf = (names: string[]) => names.length === 0 || names.some((label) => labels.has(looseKey(label)));
  if (factionsOf(unit).length > 0 && !isAnyOf(factionsOf(upgrade))) return `${cannot('faction', factionsOf(upgrade))}.`;
  if (!isAnyOf(takersOf(upgrade))) return `${cannot('for', takersOf(upgrade))}.`;
  return undefined;
}

/** Numbers and rolls add up, and leave a none as it is. Any other cell that the upgrade fills in takes over. */
function combined(param: ScalarParam, value: unknown, change: unknown, changeParam: ScalarParam): unknown {
  const [before, more] = [plainValue(value), plainValue(change)];
  if (more === NONE || more === '') return value;
  if (!isNumberParam(param) && param.kind !== 'roll') return more === changeParam.default ? value : more;
  if (before === NONE || Number(more) === 0) return value;
  const sum = Number(before) + Number(more);
  return Number.isNaN(sum) ? `${before}+${more}`.replace('+-', '-') : Number(sum.toPrecision(15));
}

function joined(list: unknown, upgrade: GameRow, column: string | undefined): readonly ListItem[] {
  const replaced = namesIn(cellOf(upgrade, 'replaces')).map(looseKey);
  const cell = column === undefined ? [] : upgrade[column];
  const given: readonly ListItem[] = Array.isArray(cell) ? cell : readList(String(cell)).items;
  const items = [...(list as ListItem[]).filter(({ name }) => !replaced.includes(looseKey(name))), ...given];
  return Object.freeze(withText(items, listText(items.map(itemText))));
}
