import type { Problem } from '../problems.ts';
import type { Grid } from './grid.ts';

const LISTED = 8;

/** Such as `a, b, c and 9 more`. */
export function someOf(names: readonly string[], most = LISTED): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + rest;
}

/** The problems or the warnings of one sheet. Each cause is told once, at its first place, with the other rows named. */
export class Remarks {
  private readonly grid: Grid;
  private readonly causes = new Map<string, Problem & { others: string[] }>();

  constructor(grid: Grid) {
    this.grid = grid;
  }

  /** `label` is what to call this row if it is not the first. */
  add(cause: string, message: string, row?: number, column?: number, label = `row ${row}`): void {
    const first = this.causes.get(cause);
    if (first === undefined) this.causes.set(cause, { place: this.grid.place(row, column), message, others: [] });
    else first.others.push(label);
  }

  list(): Problem[] {
    return [...this.causes.values()].map(({ place, message, others }) => ({
      place,
      message:
        others.length === 0 ? message : `${message}${/[.?]$/.test(message) ? '' : '.'} Likewise ${someOf(others)}.`,
    }));
  }
}
