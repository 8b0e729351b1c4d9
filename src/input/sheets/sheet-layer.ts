import { isRecord } from '../../engine/param-values.ts';
import type { UserFiles } from '../user-files.ts';
import type { Key, Written } from '../written.ts';
import type { TableWanted } from './read-table.ts';

/** Settings, and how to report a problem with the one that these keys lead to. */
export interface Layer {
  settings: Record<string, unknown>;
  report(keys: readonly Key[], message: string): void;
}

interface SheetGiven extends TableWanted {
  written: Written;
}

/** A path, or `{ file, sheet }`. A row called `file` is told apart by holding cells. */
export function namesSheet(value: unknown): boolean {
  return typeof value === 'string' || (isRecord(value) && typeof value.file === 'string');
}

/** The tables that a map of parameters gives as files. */
export function sheetsIn(map: Written, tables: TableWanted['tables'], prefix = ''): SheetGiven[] {
  return map.members().flatMap((written) => {
    const path = prefix + written.key;
    const table = tables.get(path);
    if (table !== undefined) return namesSheet(written.value) ? { written, path, table, tables } : [];
    return isRecord(written.value) ? sheetsIn(written, tables, `${path}.`) : [];
  });
}

/** `undefined` if the file could not be read, which is reported. */
export async function sheetLayer({ written, ...wanted }: SheetGiven, files: UserFiles): Promise<Layer | undefined> {
  const isMap = isRecord(written.value);
  if (isMap) written.allowKeys(['file', 'sheet']);
  const text = (isMap ? written.at('file') : written).text('rows by name, or the path of a CSV, TSV or xlsx file');
  if (text === undefined) return undefined;
  const [, file = text, afterMark] = /^(.*?\.xls[xm])#(.+)$/i.exec(text) ?? [];
  const name = written.at('sheet').isGiven ? written.at('sheet').text("a sheet's name") : afterMark;
  const sheet = await files.sheet(written.standIn(file), { ...wanted, sheet: name });
  if (sheet === undefined) return undefined;
  const report: Layer['report'] = ([, row, column], message) =>
    written.source.problems.add({ place: sheet.place(row as string, column as string), message });
  return { settings: { [wanted.path]: sheet.rows }, report };
}
