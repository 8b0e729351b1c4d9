import { unknownName } from '../../engine/nearest.ts';
import { isRecord, looseKey, showValue } from '../../engine/param-values.ts';
import { listText } from '../../engine/params.ts';
import { InputError } from '../problems.ts';
import type { Written } from '../written.ts';
import { type Cell, Grid } from './grid.ts';
import { nameFinder } from './names.ts';

const SHAPES = 'a list of rows, such as [{ name: tank, cost: 5 }], or rows by name, such as { tank: { cost: 5 } }';

/** The rows in a JSON or YAML file: all of it, or what it holds under `key`, the table's name or its only list. */
export function rowsIn(root: Written, name: string, path: string, key: string | undefined): Written {
  const keys = isRecord(root.value) ? root.members().map((member) => member.key) : [];
  const found = nameFinder(keys)(key ?? path.replace(/.*\./, ''));
  if (key !== undefined && found === undefined) throw new InputError(`${name}: ${unknownName('key', key, keys)}`);
  const holdsRows = (member: Written) => member.members().some(({ value }) => isRecord(value));
  if (found !== undefined && (key !== undefined || holdsRows(root.at(found)))) return root.at(found);
  const lists = keys.filter((each) => Array.isArray(root.at(each).value) && holdsRows(root.at(each)));
  if (lists.length > 1) throw new InputError(`${name}: It has several lists. Name one, as in ${name}#${lists[0]}.`);
  return lists.length === 1 ? root.at(lists[0]) : root;
}

/** Lays a list of rows, or rows by name, out as a sheet. Every cell keeps the place where it was written. */
export function gridOfRows(rows: Written, name: string): Grid {
  const isByName = isRecord(rows.value);
  if (!isByName && !Array.isArray(rows.value)) throw new InputError(`${name}: It must be ${SHAPES}.`);
  const members = rows.members();
  const stray = members.find(({ value }) => !isRecord(value) && value !== null);
  if (stray !== undefined) {
    throw new InputError(
      `${stray.place}: A row must be cells by column, not ${showValue(stray.value)}. Write ${SHAPES}.`,
    );
  }

  // A point is a decimal point here, as between commas.
  const grid = new Grid(name, ',');
  const headings = new Map<string, { index: number; first: Written }>();
  for (const cell of members.flatMap((row) => row.members())) {
    if (!headings.has(looseKey(cell.key))) headings.set(looseKey(cell.key), { index: headings.size + 1, first: cell });
  }
  const indexOf = (cell: Written) => headings.get(looseKey(cell.key))?.index as number;
  if (isByName) grid.nameColumn = 0;
  if (isByName && members.length > 0) grid.put(1, 0, { text: '(name)' });
  for (const { index, first } of headings.values()) grid.put(1, index, { text: first.key });
  grid.placeOfKey = (number, column) => {
    if (number === 1) return [...headings.values()].find(({ index }) => index === column)?.first.place ?? name;
    const row = members[number - 2];
    return (row.members().find((cell) => indexOf(cell) === column) ?? row).place;
  };
  for (const [at, row] of members.entries()) {
    if (isByName) grid.put(at + 2, 0, { text: row.key });
    for (const cell of row.members()) grid.put(at + 2, indexOf(cell), cellOf(cell.value));
  }
  return grid;
}

function cellOf(value: unknown): Cell {
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) {
    return { text: listText(value.map(String)) || '-' };
  }
  if (typeof value !== 'object' || value === null)
    return { text: String(value ?? ''), isStoredNumber: typeof value === 'number' };
  return { text: JSON.stringify(value), fault: 'A cell holds one value or a list of names, and no map.' };
}
