import { stringify } from 'yaml';
import { unknownName } from '../../engine/nearest.ts';
import { isRecord } from '../../engine/param-values.ts';
import type { Scalar } from '../../engine/params.ts';
import { MAX_SHEET_MEGABYTES } from '../limits.ts';
import { readBool, readNumber } from '../numbers.ts';
import { InputError } from '../problems.ts';
import { hashContent } from '../rules-stamp.ts';
import { fileProblem, readBytes } from '../text-file.ts';
import type { Written } from '../written.ts';
import type { Grid } from './grid.ts';
import { nameFinder, namesFile } from './names.ts';
import { openGrid } from './open-sheet.ts';
import { gridOfRows } from './read-rows.ts';
import type { SheetTable, TableWanted } from './read-table.ts';

const KEYS = ['file', 'sheet', 'name', 'where', 'columns', 'none', 'replace'];

/** One layer of a table, as the user asked for it. */
export interface SheetRequest {
  written: Written;
  /** The absolute path, or `undefined` for rows that are written in place. */
  file?: string;
  sheet?: string;
  wanted: TableWanted;
}

/** The layers in a table's value, in order. One that is faulty is reported, and `undefined`. */
export function requestsIn(written: Written, wanted: TableWanted): (SheetRequest | undefined)[] {
  const isRow = ({ value }: Written) => isRecord(value) && !namesFile(value) && !Object.values(value).every(isRecord);
  const areLayers = Array.isArray(written.value) && !written.members().some(isRow);
  if (areLayers && written.members().length === 0)
    return [written.report(`${written.name} is an empty list. Name a file, or give rows.`)];
  return (areLayers ? written.members() : [written]).map((layer) => {
    const before = layer.source.problems.count;
    const request =
      typeof layer.value === 'object' && layer.isGiven && !namesFile(layer.value)
        ? { written: layer, wanted }
        : fileRequest(layer, wanted);
    return layer.source.problems.count > before ? undefined : request;
  });
}

function fileRequest(written: Written, wanted: TableWanted): SheetRequest | undefined {
  const isMap = isRecord(written.value);
  if (isMap) written.allowKeys(KEYS);
  const text = (isMap ? written.at('file') : written).text(
    'rows by name, or the path of a CSV, TSV, xlsx, JSON or YAML file',
  );
  if (text === undefined) return undefined;
  const [, path = text, afterMark] = /^(.*?\.(?:xls[xm]|json|ya?ml))#(.+)$/i.exec(text) ?? [];
  const file = written.standIn(path).file();
  const problem = fileProblem(file, MAX_SHEET_MEGABYTES);
  if (problem !== undefined) written.report(problem);

  const option = <Value>(key: string, read: (given: Written) => Value) =>
    written.at(key).isGiven ? read(written.at(key)) : undefined;
  const findColumn = nameFinder(Object.keys(wanted.table.columns));
  const columnOf = (member: Written) => {
    const column = findColumn(member.key) ?? (wanted.isOpen ? member.key : undefined);
    return (
      column ??
      member.report(unknownName(`column of ${wanted.path}:`, member.key, Object.keys(wanted.table.columns))) ??
      ''
    );
  };
  const options = {
    name: option('name', (given) => given.text('the heading over the names')),
    columns: option('columns', (given) =>
      mapOf(given, '{ save: Sv }', (member) => [columnOf(member), member.text('a heading') ?? '']),
    ),
    where: option('where', (given) => mapOf(given, '{ faction: north }', (member) => [member.key, textsOf(member)])),
    none: option('none', (given) =>
      isRecord(given.value)
        ? mapOf(given, '', (member) => [columnOf(member), noneOf(member) as Scalar])
        : noneOf(given),
    ),
    replace: option('replace', (given) => {
      const value = readBool(given.value);
      return typeof value === 'boolean' ? value : given.mustBe('true or false');
    }),
  };
  const sheet = option('sheet', (given) => given.text("a sheet's name")) ?? afterMark;
  const given = isMap ? (written.value as object) : { file: text };
  const start = typeof written.path.at(-1) === 'number' ? '' : `${wanted.path}: `;
  const lineWith = (more: object) => start + flowText({ ...given, ...more });
  return { written, file, sheet, wanted: { ...wanted, ...options, lineWith } };
}

function flowText(value: unknown): string {
  return stringify(value, { collectionStyle: 'flow', lineWidth: 0 }).trim();
}

function mapOf<Value>(map: Written, example: string, read: (member: Written) => [string, Value]) {
  return isRecord(map.value) ? Object.fromEntries(map.members().map(read)) : map.mustBe(`a map such as ${example}`);
}

function textsOf(written: Written): string[] {
  const members = written.members().length > 0 && Array.isArray(written.value) ? written.members() : [written];
  return members.map((member) => member.text('a value, or a list of values') ?? '');
}

function noneOf(written: Written): number | undefined {
  const value = readNumber(written.value, { kind: 'number' });
  return typeof value === 'number' && Number.isFinite(value)
    ? value
    : written.mustBe('the number that a dash counts as');
}

/** Reads the cells, and notes a file's content in `hashes`. */
export function gridOf({ written, file, sheet, wanted }: SheetRequest, hashes: Map<string, string>): Grid {
  if (file === undefined) return gridOfRows(written, written.place);
  const bytes = readBytes(file, MAX_SHEET_MEGABYTES);
  hashes.set(file, hashContent(file, bytes));
  return openGrid(bytes, file, wanted, sheet);
}

/** What `read` gives, or `undefined` once its refusal has been reported. */
export function unlessRefused<Result>(written: Written, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    written.source.problems.add({ place: '', message: error.message });
    return undefined;
  }
}

export function reportRemarks({ source: { problems } }: Written, sheet: SheetTable): void {
  for (const problem of sheet.problems) problems.add(problem);
  for (const warning of sheet.warnings) problems.warn(warning);
}
