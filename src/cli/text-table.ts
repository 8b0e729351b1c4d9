import stringWidth from 'string-width';
import { plain, wrap } from '../report/text.ts';

export interface Column<Row> {
  head: string;
  cell: (row: Row) => string;
  /** Names are set to the left and wrap when room is short. Figures are set to the right. */
  name?: boolean;
  /** A name that the user may have to type, and so is never wrapped. */
  unbroken?: boolean;
  /** Dropped when room is short, the last first. */
  optional?: boolean;
}

const INDENT = '  ';
const GAP = '  ';
const NARROWEST_NAME = 8;

/** Lines of aligned columns, the heads first, within `width` wherever the figures allow. */
export function textTable<Row>(rows: Row[], columns: Column<Row>[], width: number, dim: (text: string) => string) {
  const shown = columns.map((column) => {
    const cells = [column.head, ...rows.map(column.cell)].map(plain);
    return { ...column, cells, width: cells.reduce((most, cell) => Math.max(most, stringWidth(cell)), 0) };
  });
  const excess = () => shown.reduce((sum, column) => sum + column.width + GAP.length, 0) - width;
  while (excess() > 0) {
    const [widest] = shown.filter((column) => column.name && !column.unbroken).sort((a, b) => b.width - a.width);
    const optional = shown.findLastIndex((column) => column.optional);
    if (widest?.width > (optional < 0 ? 1 : 3) * NARROWEST_NAME) widest.width--;
    else if (optional >= 0) shown.splice(optional, 1);
    else break;
  }
  return shown[0].cells.flatMap((_, row) => {
    const cells = shown.map(({ cells, name, width }) => (name ? wrap(cells[row], width, stringWidth) : [cells[row]]));
    return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) => {
      const padded = shown.map(({ name, width }, column) => {
        const text = cells[column][line] ?? '';
        const padding = ' '.repeat(Math.max(0, width - stringWidth(text)));
        return name ? text + padding : padding + text;
      });
      const text = (INDENT + padded.join(GAP)).trimEnd();
      return row === 0 ? dim(text) : text;
    });
  });
}
