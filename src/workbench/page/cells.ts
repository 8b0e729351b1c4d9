// The grid's sorting and pasting, apart from how it looks.

import type { Edit, TableView } from '../views.ts';

const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/** Numbers by size, then text, then empty cells. */
export function compareCells(one: string, other: string): number {
  const [a, b] = [one, other].map((cell) => Number.parseFloat(cell.replace(/,(?=\d{3}\b)/g, '').replace(',', '.')));
  if (Number.isNaN(a) !== Number.isNaN(b)) return Number.isNaN(a) ? 1 : -1;
  return a - b || Number(one === '') - Number(other === '') || collator.compare(one, other);
}

/** What a spreadsheet puts on the clipboard: tabs between cells, and quotation marks around one with a line break. */
function blockOf(pasted: string): string[][] {
  const rows: string[][] = [[]];
  const text = pasted.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"') ?? plain).trim());
    if (end === '') break;
    if (end === '\n') rows.push([]);
  }
  return rows;
}

/**
 * Cells go to `rows` in the order that they are shown, from a corner. If the block starts in the column of names, each
 * line goes to the row of its name or adds one, and a line of headings says which column is which.
 */
export function pasteEdits(
  { path: table, columns, rows: all }: TableView,
  rows: string[][],
  top: number,
  left: number,
  pasted: string,
): Edit[] {
  const block = blockOf(pasted);
  const isByName = left === 0 && block[0].length > 1;
  const headed = block[0].map((cell) =>
    columns.findIndex(({ heading, key }) => [heading, key].some((name) => name && collator.compare(name, cell) === 0)),
  );
  const hasHeadings = isByName && block.length > 1 && headed.slice(1).some((index) => index > 0);
  const indexes = hasHeadings ? [0, ...headed.slice(1)] : block[0].map((_, at) => left + at);
  if (indexes.some((index) => index >= columns.length))
    throw new Error('The pasted cells reach past the last column, so nothing was changed.');
  if (indexes.includes(-1))
    throw new Error(`This table has no column "${block[0][indexes.indexOf(-1)]}", so nothing was changed.`);
  if (!isByName && top + block.length > rows.length) {
    throw new Error(
      'The pasted cells reach past the last row, so nothing was changed. To add rows, paste them with their names.',
    );
  }
  const byName = new Map(all.map((row) => [row[0].toLowerCase(), row]));
  return block.slice(hasHeadings ? 1 : 0).flatMap((line, down): Edit[] => {
    const row = isByName ? byName.get(line[0].toLowerCase()) : rows[top + down];
    const cells = indexes
      .map((index, at) => ({ index, column: columns[index].key, text: line[at] ?? '' }))
      .slice(isByName ? 1 : 0);
    if (row !== undefined) {
      return cells.flatMap(({ index, column, text }) =>
        text === row[index] ? [] : { table, row: row[0], column, text, was: row[index] },
      );
    }
    return line.some(Boolean)
      ? [{ table, add: line[0], cells: Object.fromEntries(cells.map(({ column, text }) => [column, text])) }]
      : [];
  });
}
