import type { ReportTable } from '../content.ts';
import { plain } from '../text.ts';

/** A figure, and then its interval in brackets. */
const ESTIMATE = /^(\S+) (\([−+\d][^()]*\))$/;

/** A phone's line of a table holds about this many letters, and the gap between two columns takes this many. */
const PHONE = { letters: 44, gap: 1.5 };
/** A name up to this long is never broken. */
const LONGEST_WHOLE = 32;
/** Words this long need the whole line, where a row is stacked. */
const LONG_CELL = 22;

export function Table({ columns, rows, bars }: ReportTable) {
  const classes = columns.map(({ name, remark }) => (remark ? 'remark' : name ? undefined : 'figure'));
  const isStacked = !fitsPhone({ columns, rows });
  const isLong = columns.map(({ name }, column) => name && rows.some((row) => row[column].length > LONG_CELL));
  const cell = (text: string, column: number, row: number) => (
    <td
      class={classes[column] ?? (isStacked && isLong[column] ? 'long' : undefined)}
      data-head={isStacked && classes[column] !== 'remark' ? plain(columns[column].head) : undefined}
    >
      {bars?.column === column && <span class="bar" style={`--share:${bars.shares[row].toFixed(3)}`} />}
      {classes[column] === 'figure' ? estimate(plain(text)) : breakable(plain(text))}
    </td>
  );
  return (
    <div class="scroll">
      <table class={isStacked ? 'stacked' : undefined}>
        <thead>
          <tr>
            {columns.map(({ head }, column) => (
              <th scope="col" class={classes[column]}>
                {breakable(plain(head))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr>{cells.map((text, column) => cell(text, column, row))}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Whether the columns stand side by side with no word or interval broken. A remark goes under its row. */
function fitsPhone({ columns, rows }: ReportTable): boolean {
  const longestIn = (text: string) => {
    const [, ...estimate] = ESTIMATE.exec(text) ?? [];
    return Math.max(
      ...(estimate.length > 0 ? estimate : text.split(' ')).map((word) => word.length + (word.includes('%') ? 0.6 : 0)),
    );
  };
  const widths = columns.flatMap(({ head, remark }, column) =>
    remark ? [] : rows.reduce((most, row) => Math.max(most, longestIn(row[column])), longestIn(head)) + PHONE.gap,
  );
  return widths.reduce((sum, width) => sum + width, 0) <= PHONE.letters;
}

/** The interval is set apart, so that it can be paler, and can drop below its figure on a phone. */
function estimate(text: string) {
  const [, value, interval] = ESTIMATE.exec(text) ?? [];
  return value === undefined ? text : [value, ' ', <small>{interval}</small>];
}

/** A very long path may break after a dot. */
function breakable(text: string) {
  if (text.split(' ').every(({ length }) => length <= LONGEST_WHOLE)) return text;
  return text.split(/(?<=\p{L}\.)(?=\p{L})/u).map((part, index) => (index === 0 ? part : [<wbr />, part]));
}
