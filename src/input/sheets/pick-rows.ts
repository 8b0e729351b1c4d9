import { unknownName } from '../../engine/nearest.ts';
import { splitList } from '../../engine/param-lists.ts';
import { looseKey } from '../../engine/param-values.ts';
import { type Notation, readCellNumber } from './cell-numbers.ts';
import { ANY_NUMBER } from './cell-values.ts';
import type { Grid, GridRow } from './grid.ts';
import { columnHeaded, type Layout } from './header.ts';
import { type NameFinder, unguarded } from './names.ts';
import type { Remarks } from './remarks.ts';

const TOTALS = `(sub|grand|sous|zwischen|gesamt)?[ -]?(totals?|totale|totaal|totalt|totaux|sum|summe|summa|suma|soma|somme|somma|gesamt|insgesamt|razem|celkem|yhteensä|összesen|toplam|итого|всего|сумма|合計|合计|总计|總計|小計|합계)`;
const AVERAGES =
  'average|avg|mean|median|durchschnitt|mittelwert|moyenne|promedio|média|gemiddelde|średnia|среднее|平均';
const SUMMARY = new RegExp(`^(${TOTALS}( (general|général|geral|cost|points|pts))?|${AVERAGES}) ?[:.]?$`, 'iu');
const HAS_TOTAL = new RegExp(`(^|\\s)${TOTALS}(:?\\s|:?$)`, 'iu');
/** Not a name: a sentence, a label, a comment or a rule. */
const NOTE = /[.:]|^(#|\*|\/\/|```|[-=_]{3})/;
/** Such a column differs in every row, and says nothing of any. */
const SERIAL = /^(|#|id|uid|uuid|key|ref|no\.?|nr\.?|index|row|unnamed: \d+)$/i;
const LONGEST_LABEL = 40;

export interface NamedRow {
  row: GridRow;
  name: string;
  /** The game has a row of this name. */
  isKnown: boolean;
}

/** All that it takes to tell a table's rows from the rest of a sheet. */
export interface Picking {
  grid: Grid;
  layout: Layout;
  notation: Notation;
  /** The columns that hold numbers. */
  numeric: readonly number[];
  findRow: NameFinder;
  /** By heading or column, the values that a row must have. */
  where: Readonly<Record<string, readonly string[]>>;
  /** The sheet is the whole table, so a row with nothing but a name heads a section. */
  isWhole: boolean;
  problems: Remarks;
  warnings: Remarks;
}

/** The rows of the table, each with a name of its own: no totals, notes or repeats. */
export function pickRows(picking: Picking): NamedRow[] {
  const { layout, findRow, problems, warnings, isWhole } = picking;
  const { body, nameColumn, columns } = layout;
  const isWanted = filterOf(picking);
  const sums = new Sums(picking);
  const last = body.findLast((row) => picking.numeric.some((index) => row.cells.has(index)));
  const named: NamedRow[] = [];
  for (const row of body) {
    const hasValues = [...columns.keys()].some((index) => row.cells.has(index));
    const cell = row.cells.get(nameColumn);
    const known = cell && findRow(cell.text);
    const name =
      known ??
      unguarded(cell?.text ?? '')
        .replace(/\s+/g, ' ')
        .trim();
    const remark = (remarks: Remarks, cause: string, message: string) => {
      if (isWanted(row)) remarks.add(cause, message, row.number, nameColumn, name === '' ? undefined : `"${name}"`);
    };
    const evidence =
      known === undefined && (row === last || name === '' || HAS_TOTAL.test(name)) ? sums.evidence(row) : 0;
    const isLabelled = [...row.cells].some(([index, { text }]) => index !== nameColumn && SUMMARY.test(text));
    const isTotal = evidence >= (name === '' || HAS_TOTAL.test(name) ? 1 : 3) || (name === '' && isLabelled);
    const isNote =
      !hasValues && name !== '' && (NOTE.test(name) || (isWhole && row.cells.size === 1 && columns.size > 0));

    if (known === undefined && (SUMMARY.test(name) || isNote)) {
      remark(warnings, 'note', `"${name}" is taken for a note or a total, and ignored.`);
      sums.endSection();
    } else if (isTotal) {
      const mend = name === '' ? '' : ' If it is no total, move it up.';
      remark(
        warnings,
        'total',
        `${name === '' ? 'This row' : `"${name}"`} is taken for the total of the rows above, and ignored.${mend}`,
      );
      sums.endSection();
    } else if (cell?.fault !== undefined) remark(problems, cell.fault, cell.fault);
    else if (name === '') {
      if (hasValues) remark(problems, 'nameless', 'This row has values, but no name.');
    } else {
      if (evidence > 0)
        remark(
          warnings,
          'sum',
          `"${name}" is read as a row, but equals the two above it added up. If it is a total, call it Total.`,
        );
      sums.add(row);
      if (isWanted(row)) named.push({ row, name, isKnown: known !== undefined });
    }
  }
  return withOwnNames(named, picking);
}

function filterOf({ grid, layout, where }: Picking): (row: GridRow) => boolean {
  const tests = Object.entries(where).map(([heading, values]) => {
    const read = [...layout.columns].find(([, column]) => looseKey(column) === looseKey(heading));
    const index = read?.[0] ?? columnHeaded(grid, layout.header, heading);
    // A cell may list several, as a unit may serve two factions.
    const valuesIn = ({ cells }: GridRow) =>
      [cells.get(index)?.text ?? ''].flatMap((text) => [text, ...splitList(text)]);
    const present = new Map(layout.body.flatMap(valuesIn).map((text) => [looseKey(text), text]));
    const absent = values.find((value) => !present.has(looseKey(value)));
    if (absent !== undefined) {
      const others = [...present.values()].filter((text) => text !== '');
      throw grid.refusal(unknownName(`${heading} in "where":`, absent, others), layout.header.number, index);
    }
    const keys = values.map(looseKey);
    return (row: GridRow) => valuesIn(row).some((text) => keys.includes(looseKey(text)));
  });
  if (!layout.body.some((row) => tests.every((test) => test(row))) && tests.length > 0) {
    throw grid.refusal('No row has all the values that "where" asks for.');
  }
  return (row) => tests.every((test) => test(row));
}

/** Adds up the rows so far, to know a total by its numbers. */
class Sums {
  private readonly picking: Picking;
  private readonly rows: GridRow[] = [];
  private sectionStart = 0;
  /** For each count of rows, by column of numbers: their sum, and how many were not 0. */
  private readonly running: { sum: number; count: number }[][];

  constructor(picking: Picking) {
    this.picking = picking;
    this.running = [picking.numeric.map(() => ({ sum: 0, count: 0 }))];
  }

  add(row: GridRow): void {
    const before = this.running[this.rows.length];
    this.rows.push(row);
    const more = (value = 0, at: number) => ({
      sum: before[at].sum + value,
      count: before[at].count + Number(value !== 0),
    });
    this.running.push(this.numbersIn(row).map(more));
  }

  endSection(): void {
    this.sectionStart = this.rows.length;
  }

  /** How many numbers add up to this row's, in its section or from the top. It is 0 unless all of them do. */
  evidence(row: GridRow): number {
    const { layout, numeric } = this.picking;
    // A unit has a faction, a weapon or the like, and a total has none.
    if ([...layout.columns.keys()].some((index) => row.cells.has(index) && !numeric.includes(index))) return 0;
    const now = this.running[this.rows.length];
    const values = this.numbersIn(row);
    const counts = [0, this.sectionStart].map((start) => {
      const from = this.running[start];
      const added = values.flatMap((value, at) =>
        value === undefined ? [] : { off: now[at].sum - from[at].sum - value, count: now[at].count - from[at].count },
      );
      if (added.some(({ off }) => Math.abs(off) > 1e-6)) return 0;
      return added.reduce((all, { count }) => all + (count > 1 ? count : 0), 0);
    });
    return Math.max(...counts);
  }

  private numbersIn({ cells }: GridRow): (number | undefined)[] {
    return this.picking.numeric.map((index) => {
      const cell = cells.get(index);
      const read = cell && readCellNumber(cell, ANY_NUMBER, '', this.picking.notation);
      return read === undefined || read.problem !== undefined ? undefined : (read.value as number);
    });
  }
}

/** Drops a row that repeats whole, and tells the others of one name apart by the first columns that differ. */
function withOwnNames(named: readonly NamedRow[], { layout, findRow, problems, warnings }: Picking): NamedRow[] {
  const { header, nameColumn, columns, ignored } = layout;
  const telling = [...columns.keys(), ...ignored.filter((index) => !SERIAL.test(header.cells.get(index)?.text ?? ''))]
    .filter((index) => index !== nameColumn)
    .sort((a, b) => a - b);
  const textIn = ({ row }: NamedRow, index: number) => row.cells.get(index)?.text.replace(/\s+/g, ' ') ?? '';
  const keyOf = ({ name, isKnown }: NamedRow) => (isKnown ? name : name.toLowerCase());
  const labels = new Map<NamedRow, string[]>();
  const tellApart = (rows: NamedRow[], label: string[]) => {
    const differing = telling.filter((at) =>
      rows.some((row) => textIn(row, at).toLowerCase() !== textIn(rows[0], at).toLowerCase()),
    );
    const index = differing.find((at) => rows.every((row) => textIn(row, at).length <= LONGEST_LABEL)) ?? differing[0];
    if (index === undefined) return void labels.set(rows[0], label);
    for (const alike of groupsOf(rows, (row) => textIn(row, index).toLowerCase()))
      tellApart(alike, [...label, textIn(alike[0], index)]);
  };
  for (const namesakes of groupsOf(named, keyOf)) tellApart(namesakes, []);

  const taken = new Map<string, number>();
  return named.flatMap((written) => {
    const { row } = written;
    const label = labels
      .get(written)
      ?.filter((text) => text !== '')
      .join(', ');
    if (label === undefined) {
      warnings.add(
        'repeat',
        `"${written.name}" repeats an earlier row whole, and is dropped.`,
        row.number,
        nameColumn,
        `"${written.name}"`,
      );
      return [];
    }
    const name = label === '' ? written.name : `${written.name} (${label})`;
    const known = label === '' ? undefined : findRow(name);
    const own = label === '' ? written : { row, name: known ?? name, isKnown: known !== undefined };
    const first = taken.get(keyOf(own));
    taken.set(keyOf(own), row.number);
    if (first !== undefined) {
      problems.add(
        'clash',
        `"${name}" is repeated: row ${first} has that name too. Rename one of them.`,
        row.number,
        nameColumn,
      );
      return [];
    }
    if (label !== '' && !own.isKnown) {
      warnings.add(
        'namesake',
        `Several rows are called "${written.name}", so this one is "${name}".`,
        row.number,
        nameColumn,
        `"${name}"`,
      );
    }
    return own;
  });
}

function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return [...groups.values()];
}
