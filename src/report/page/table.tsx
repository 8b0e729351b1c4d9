import type { ReportTable } from '../content.ts';
import { plain } from '../text.ts';

/** A figure, and then its interval in brackets. */
const ESTIMATE = /^(\S+) (\([−+\d][^()]*\))$/;

export function Table({ columns, rows, bars }: ReportTable) {
  const classOf = (column: number) => (columns[column]?.name ? undefined : 'figure');
  const cell = (text: string, column: number, row: number) => (
    <td class={classOf(column)}>
      {bars?.column === column && <span class="bar" style={`--share:${bars.shares[row].toFixed(3)}`} />}
      {columns[column]?.name ? plain(text) : estimate(plain(text))}
    </td>
  );
  return (
    <div class="scroll">
      <table class={bars && 'barred'}>
        <thead>
          <tr>
            {columns.map(({ head }, column) => (
              <th scope="col" class={classOf(column)}>
                {plain(head)}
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

/** The interval is set apart, so that it can be paler, and can drop below its figure on a phone. */
function estimate(text: string) {
  const [, value, interval] = ESTIMATE.exec(text) ?? [];
  return value === undefined ? text : [value, ' ', <small>{interval}</small>];
}
