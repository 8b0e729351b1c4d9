import { NONE, textValue } from '../dice/formula.ts';
import { FormulaError } from '../dice/parse.ts';
import type { GameRows } from '../engine/param-upgrades.ts';

/** Values this large stand for words. */
const TEXT = 2 ** 52;

/** A table of numbers by two headings, such as strength against toughness. */
export class Chart {
  private readonly cells: number[][];
  private readonly rows: Headings;
  private readonly columns: Headings;

  constructor(name: string, rows: GameRows) {
    const columns = Object.keys(Object.values(rows)[0] ?? {});
    this.cells = Object.values(rows).map((row) => columns.map((column) => Number(row[column])));
    this.rows = new Headings(`The chart ${name} has no row`, Object.keys(rows));
    this.columns = new Headings(`The chart ${name} has no column`, columns);
  }

  /** With no `column`, the first. */
  at(row: number, column: number | undefined): number {
    if (Number.isNaN(row) || Number.isNaN(column)) return NONE;
    return this.cells[this.rows.find(row)][column === undefined ? 0 : this.columns.find(column)];
  }
}

/** A number takes the last heading that it reaches, or else the lowest. A word must be one of them. */
class Headings {
  private readonly refusal: string;
  private readonly words: number[];
  private readonly starts: { start: number; index: number }[];

  constructor(refusal: string, headings: readonly string[]) {
    this.refusal = `${refusal} for this value. It has: ${headings.join(', ')}.`;
    this.words = headings.map(textValue);
    this.starts = headings
      .map((heading, index) => ({ start: Number(/-?\d+(\.\d+)?/.exec(heading.replace('−', '-'))?.[0]), index }))
      .filter(({ start }) => !Number.isNaN(start))
      .sort((a, b) => a.start - b.start);
  }

  find(value: number): number {
    const index =
      value >= TEXT
        ? this.words.indexOf(value)
        : ((this.starts.findLast(({ start }) => start <= value) ?? this.starts[0])?.index ?? -1);
    if (index < 0) throw new FormulaError(this.refusal);
    return index;
  }
}
