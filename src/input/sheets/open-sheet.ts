import { LineCounter } from 'yaml';
import { InputError, Problems } from '../problems.ts';
import { decodeText, shownPath } from '../text-file.ts';
import { type Source, Written } from '../written.ts';
import { parseTree } from '../yaml-tree.ts';
import type { Grid } from './grid.ts';
import type { Headings } from './header.ts';
import { readCsv } from './read-csv.ts';
import { gridOfRows, rowsIn } from './read-rows.ts';
import { readXlsx } from './read-xlsx.ts';

const ZIP = Buffer.from('PK\x03\x04', 'latin1');
/** How an xls file starts, and an xlsx file with a password. */
const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');

/** Goes by the content where it can, since the extension may be wrong. `sheet` is one of a workbook, or a key of JSON or YAML. */
export function openGrid(bytes: Uint8Array, file: string, headings: Headings, sheet?: string): Grid {
  const name = shownPath(file);
  const start = bytes.subarray(0, 4);
  if (COMPOUND_FILE.equals(start)) {
    throw new InputError(`${name}: This is an old xls file, or it has a password. Save it as xlsx or CSV, with none.`);
  }
  if (ZIP.equals(start)) {
    return readXlsx(bytes, name, headings, sheet);
  }
  if (/\.(json|ya?ml)$/i.test(file) || /^\s*(\[\s*\{|\{\s*")/.test(decodeText(bytes.subarray(0, 100)))) {
    return gridOfRows(rowsIn(parseData(decodeText(bytes), name), name, headings.path, sheet), name);
  }
  if (sheet !== undefined) throw new InputError(`${name}: It has no sheet "${sheet}", as it is not an xlsx workbook.`);
  return readCsv(bytes, name, headings);
}

function parseData(text: string, name: string): Written {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  const place: Source['place'] = (_, offset = 0) =>
    `${name}:${lines.linePos(offset).line}:${lines.linePos(offset).col}`;
  const source = { problems: new Problems(), folder: '', place };
  const root = new Written(source, parseTree(text, source));
  if (source.problems.count > 0) throw source.problems.toError();
  if (!root.isGiven) throw new InputError(`${name}: It is empty.`);
  return root;
}
