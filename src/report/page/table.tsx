import type { ReportTable } from '../content.ts';
import { plain } from '../text.ts';

/** A figure, and then its interval in brackets. */
const ESTIMATE = /^(\S+) (\([−+\d][^()]*\))$/;

export function Table({ columns, rows, bars }: ReportTable) {
  const classes = columns.map(({ name, remark }) => (remark ? 'remark' : name ? undefined : 'figure'));
  const cell = (text: string, column: number, row: number) => (
    <td class={classes[column]}>
      {bars?.column === column && <span class="bar" style={`--share:${bars.shares[row].toFixed(3)}`} />}
      {classes[column] === 'figure' ? estimate(plain(text)) : breakable(plain(text))}
    </td>
  );
  return (
    <div class="scroll">
      <table>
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

/** The interval is set apart, so that it can be paler, and can drop below its figure on a phone. */
function estimate(text: string) {
  const [, value, interval] = ESTIMATE.exec(text) ?? [];
  return value === undefined ? text : [value, ' ', <small>{interval}</small>];
}

/** A path such as `units.tank.cost` may break after a dot. */
function breakable(text: string) {
  return text.split(/(?<=\p{L}\.)(?=\p{L})/u).map((part, index) => (index === 0 ? part : [<wbr />, part]));
}
