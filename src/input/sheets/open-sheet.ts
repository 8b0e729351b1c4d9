import { InputError } from '../problems.ts';
import { shownPath } from '../text-file.ts';
import { SheetTable, type TableWanted } from './read-table.ts';

export interface SheetRequest extends TableWanted {
  file: string;
  /** The name of a sheet of a workbook. */
  sheet?: string;
}

const ZIP = Buffer.from('PK\x03\x04', 'latin1');
/** How an xls file starts, and an xlsx file with a password. */
const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');

/** Goes by the content, since the extension may be wrong, and loads only the library that it needs. */
export async function openSheet(bytes: Uint8Array, request: SheetRequest): Promise<SheetTable> {
  const { file, sheet, path, table } = request;
  const name = shownPath(file);
  const start = bytes.subarray(0, 4);
  if (COMPOUND_FILE.equals(start)) {
    throw new InputError(`${name}: This is an old xls file, or it has a password. Save it as xlsx or CSV, with none.`);
  }
  if (ZIP.equals(start)) {
    const { readXlsx } = await import('./read-xlsx.ts');
    return new SheetTable(readXlsx(bytes, name, path, table, sheet), request);
  }
  if (sheet !== undefined) throw new InputError(`${name}: It has no sheet "${sheet}", as it is not an xlsx workbook.`);
  const { readCsv } = await import('./read-csv.ts');
  return new SheetTable(readCsv(bytes, name, table), request);
}
