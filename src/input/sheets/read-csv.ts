import { CsvError, type Options, parse } from 'csv-parse/sync';
import { MAX_CSV_LINE, MAX_CSV_LINES } from '../limits.ts';
import { InputError } from '../problems.ts';
import { decodeText } from '../text-file.ts';
import { Grid } from './grid.ts';
import { findHeader, type Headings, ROWS_SEARCHED } from './header.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SEP_LINE = /^"?sep=(.)"?[ ,;\t]*$/i;
/** Lines of nothing but empty cells: a spreadsheet may save a million of them. */
const BLANK_LINE = /^(""[,;\t]|[ ,;\t])+("")?$/;

/** Reads CSV or TSV, whatever its extension says, with the delimiter under which its header names the most columns. */
export function readCsv(bytes: Uint8Array, name: string, headings: Headings): Grid {
  const text = decodeText(bytes);
  if (text.includes('\0')) throw new InputError(`${name}: This is not text. Save the table as CSV, TSV or xlsx.`);
  let lines = 0;
  const tidy = text.replace(/[^\n]+/g, (line, offset: number) => {
    if (line.length > MAX_CSV_LINE) throw new InputError(`${name}: A line is longer than ${MAX_CSV_LINE} characters.`);
    if (BLANK_LINE.test(line) || (offset === 0 && SEP_LINE.test(line))) return '';
    if (++lines > MAX_CSV_LINES) throw new InputError(`${name}: There are more than ${MAX_CSV_LINES} lines.`);
    return line;
  });
  const stated = SEP_LINE.exec(text.split('\n', 1)[0])?.[1];
  return readGrid(tidy, name, stated ?? likeliestDelimiter(tidy, name, headings));
}

function likeliestDelimiter(text: string, name: string, headings: Headings): string {
  const fits = DELIMITERS.map((delimiter) => {
    const top = new Grid(name, delimiter);
    fill(top, text, { to: ROWS_SEARCHED });
    const widths = [...top.rows.values()].map((row) => row.cells.size);
    return { delimiter, matches: findHeader(top, headings)?.matches ?? 0, widest: Math.max(0, ...widths) };
  });
  return fits.sort((a, b) => b.matches - a.matches || b.widest - a.widest)[0].delimiter;
}

function readGrid(text: string, name: string, delimiter: string): Grid {
  const trimmed = new Grid(name, delimiter);
  if (fill(trimmed, text, { trim: true }) === undefined) return trimmed;
  // Trimming allows spaces around a quoted cell, but not a cell such as: "Big" Bertha.
  const grid = new Grid(name, delimiter);
  const row = fill(grid, text, {});
  if (row !== undefined) throw grid.refusal('A quotation mark opens a cell here, and none closes it.', row);
  return grid;
}

/** Gives the number of the row that could not be read, if there is one. */
function fill(grid: Grid, text: string, options: Pick<Options, 'to' | 'trim'>): number | undefined {
  try {
    parse(text, {
      ...options,
      delimiter: grid.delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      on_record(record, { records, empty_lines }) {
        for (const [column, cell] of record.entries())
          grid.put(records + empty_lines, column, { text: cell }, record.length);
        return null;
      },
    });
    return undefined;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return Number(error.records) + Number(error.empty_lines) + 1;
  }
}
