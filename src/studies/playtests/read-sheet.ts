// A sheet of recorded games, one a row, read into the set-ups that were played.

import { distance } from 'fastest-levenshtein';
import { LENGTH } from '../../engine/metrics.ts';
import { nearestName, unknownName } from '../../engine/nearest.ts';
import { declaredParams, type ScalarAt } from '../../engine/param-paths.ts';
import { isNumberParam, looseKey } from '../../engine/param-values.ts';
import { table, text } from '../../engine/params.ts';
import { MAX_VARIANTS } from '../../input/limits.ts';
import { isNone } from '../../input/numbers.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { type Notation, notationOf } from '../../input/sheets/cell-numbers.ts';
import { ANY_NUMBER, type CellWanted, readCell } from '../../input/sheets/cell-values.ts';
import { type Cell, columnLetters, type Grid, type GridRow, unmerged } from '../../input/sheets/grid.ts';
import { ROWS_SEARCHED, withoutUnit } from '../../input/sheets/header.ts';
import { nameFinder, unguarded } from '../../input/sheets/names.ts';
import { Remarks } from '../../input/sheets/remarks.ts';
import { gridOf, requestsIn, unlessRefused } from '../../input/sheets/sheet-request.ts';
import { type CheckedVariant, scalarsIn } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { valueText } from '../../report/text.ts';
import { settingName } from '../common/keys.ts';
import type { PlaytestsStudy, Setup } from './record.ts';

const WINNER = /^(winners?|won by)$/i;
const NOBODY = /^(draw|drawn|tie|tied|none|nobody|no one|loss|lost|lose|defeat|(the )?game|[-–—])$/i;
const EVERYBODY = /^(win|won|victory|all|(the )?(party|players))$/i;
const JOINED = /\s*(?:[+&,;/]|\sand\s)\s*/;
/** `2 tank`, `2 x tank`, or a bare `tank`. */
const COUNTED = /^(?:(\d{1,3})\s*[x×]?\s+)?(.+)$/s;

type Column =
  | { kind: 'winner' }
  | ({ kind: 'scalar' } & ScalarAt)
  | { kind: 'force'; path: string }
  | { kind: 'metric'; name: string; metric: string; side: string };

export async function readSheet(written: Written, base: CheckedVariant, reader: VariantReader) {
  const { problems } = written.source;
  const before = problems.count;
  const wanted = { path: 'playtests', table: table({ winner: text('') }, {}), tables: new Map(), isOpen: true };
  const [request] = requestsIn(written, wanted);
  const sheet =
    request && unlessRefused(written, () => new PlaytestSheet(gridOf(request, reader.files.data), base, reader));
  if (sheet === undefined) return undefined;
  for (const problem of sheet.faults.list()) problems.add(problem);
  for (const warning of sheet.doubts.list()) problems.warn(warning);
  return problems.count > before ? undefined : sheet.study();
}

/** Every heading that means something. Where a name is both, `param.` or `metric.` before it tells which is meant. */
function knownColumns(base: CheckedVariant): Map<string, Column[]> {
  const known = new Map<string, Column[]>();
  const add = (column: Column, ...headings: string[]) => {
    for (const heading of headings) known.set(heading, [...(known.get(heading) ?? []), column]);
  };
  for (const scalar of scalarsIn(base)) add({ kind: 'scalar', ...scalar }, scalar.path, `param.${scalar.path}`);
  for (const [path, { kind }] of declaredParams(base.game.params)) {
    if (kind === 'force') add({ kind, path }, path, `param.${path}`);
  }
  for (const metric of [...Object.keys(base.game.metrics ?? {}), LENGTH]) {
    add({ kind: 'metric', name: metric, metric, side: '' }, metric, `metric.${metric}`);
    for (const side of metric === LENGTH ? [] : base.sides) {
      add({ kind: 'metric', name: `${metric} (${side})`, metric, side }, `${metric} (${side})`);
    }
  }
  return known;
}

class PlaytestSheet {
  readonly faults: Remarks;
  readonly doubts: Remarks;
  private readonly grid: Grid;
  private readonly base: CheckedVariant;
  private readonly reader: VariantReader;
  private readonly header: GridRow;
  private readonly columns = new Map<number, Column>();
  private readonly ignored: string[] = [];
  private readonly notation: Notation;
  /** By what they change, so that a cell which repeats the experiment's own value makes no new one. */
  private readonly setups = new Map<string, Setup>();

  constructor(grid: Grid, base: CheckedVariant, reader: VariantReader) {
    this.grid = grid;
    this.base = base;
    this.reader = reader;
    this.faults = new Remarks(grid);
    this.doubts = new Remarks(grid);
    const rows = [...grid.rows.values()].map(unmerged);
    const isHeader = ({ cells }: GridRow) => [...cells.values()].some(({ text }) => WINNER.test(text));
    const header = rows.slice(0, ROWS_SEARCHED).find(isHeader);
    if (header === undefined) {
      throw grid.refusal('No column is headed "winner". Give each game a row, with the side that won in that column.');
    }
    this.header = header;
    this.readHeader();
    // Cells that are merged down or across stand for each game that they cover.
    const body = [...grid.rows.values()].filter((row) => row.number > header.number && !this.isNoGame(unmerged(row)));
    const isAmount = (column: Column) =>
      column.kind === 'metric' || (column.kind === 'scalar' && isNumberParam(column.param));
    const amounts = [...this.columns].filter(([, column]) => isAmount(column)).map(([index]) => index);
    this.notation = notationOf(
      body.flatMap(({ cells }) => amounts.flatMap((index) => cells.get(index) ?? [])),
      grid.delimiter,
    );
    for (const row of body) this.readRow(row);
    if (this.setups.size === 0 && this.faults.list().length === 0) {
      throw grid.refusal('There is no game with a winner below this header.', header.number);
    }
  }

  /** In an order that does not depend on how the sheet was sorted. */
  study(): PlaytestsStudy {
    const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1);
    const setups = [...this.setups.values()].map((setup) => ({
      ...setup,
      results: setup.results.sort(byName),
      metrics: setup.metrics.sort(byName).map((one) => ({ ...one, total: Number(one.total.toPrecision(12)) })),
    }));
    return { kind: 'playtests', setups: setups.sort(byName), ignored: this.ignored };
  }

  private readHeader(): void {
    const known = knownColumns(this.base);
    const names = [...known.keys()];
    const find = nameFinder(names);
    const winner: Column[] = [{ kind: 'winner' }];
    for (const [index, { text }] of this.header.cells) {
      const name = find(text) ?? find(withoutUnit(text));
      const [column, other] = WINNER.test(text) ? winner : (known.get(name ?? '') ?? []);
      const refuse = (message: string) => this.grid.refusal(message, this.header.number, index);
      if (other !== undefined) {
        throw refuse(`"${text}" is both a parameter and a metric. Head it param.${name} or metric.${name}.`);
      }
      const [twin] = [...this.columns].find(([, taken]) => taken === column) ?? [];
      if (twin !== undefined) throw refuse(`"${text}" heads column ${columnLetters(twin)} too. Keep one of them.`);
      if (column !== undefined) this.columns.set(index, column);
      else this.ignore(text, index, names);
    }
  }

  /** Dates and players' names are expected here, but a misspelt path would have the wrong set-up played. */
  private ignore(heading: string, index: number, names: readonly string[]): void {
    this.ignored.push(heading);
    const nearest = nearestName(heading, names);
    const isSlip = nearest !== undefined && distance(looseKey(heading), looseKey(nearest)) <= nearest.length / 4;
    if (!isSlip && !/^\p{L}\S*\.\p{L}{2}/u.test(heading)) return;
    const hint = nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
    const message = `"${heading}" is no parameter or metric of the game, so it is ignored.${hint}`;
    this.doubts.add(`ignored ${index}`, message, this.header.number, index);
  }

  /** A note, or the header again. */
  private isNoGame({ cells }: GridRow): boolean {
    const read = [...this.columns.keys()].filter((index) => cells.has(index));
    return read.every((index) => cells.get(index)?.text === this.header.cells.get(index)?.text);
  }

  private cellsOf<Kind extends Column['kind']>(row: GridRow, ...kinds: Kind[]) {
    return [...this.columns].flatMap(([index, column]) => {
      const cell = row.cells.get(index);
      const isWanted = cell !== undefined && kinds.includes(column.kind as Kind);
      return isWanted ? { index, cell, column: column as Extract<Column, { kind: Kind }> } : [];
    });
  }

  private readRow(row: GridRow): void {
    const overflow = [...row.cells.keys()].find((index) => index >= (this.header.width ?? Infinity));
    if (overflow !== undefined) {
      const mend = `Put quotation marks around any cell that holds ${JSON.stringify(this.grid.delimiter)}.`;
      this.faults.add('overflow', `This row has more cells than the header. ${mend}`, row.number, overflow);
      return;
    }
    const [winner] = this.cellsOf(row, 'winner');
    if (winner === undefined) {
      const [index] = [...this.columns].find(([, { kind }]) => kind === 'winner') ?? [];
      const message = 'This row names no winner, so it is left out. If nobody won, write draw or lost.';
      this.doubts.add('no winner', message, row.number, index);
      return;
    }
    const played = this.setupOf(row);
    const sides = played?.sides ?? this.base.sides;
    const winners = this.winnersIn(winner.cell, sides, row.number, winner.index);
    const metrics = this.metricsIn(row, sides);
    if (played === undefined || winners === undefined) return;

    const { setup } = played;
    const name = winners.join(' + ') || 'nobody';
    setup.games++;
    entryOf(setup.results, { name, winners, games: 0 }).games++;
    for (const { value, kind: _, ...metric } of metrics) {
      const entry = entryOf(setup.metrics, { ...metric, games: 0, total: 0 });
      entry.games++;
      entry.total += value;
    }
  }

  private setupOf(row: GridRow): { setup: Setup; sides: string[] } | undefined {
    const cells = this.cellsOf(row, 'scalar', 'force');
    const values = cells.map(({ index, cell, column }) => {
      if (column.kind === 'force') return unitsIn(cell.text);
      const { param, path, value: usual } = column;
      const none = 'none' in param ? param.none : undefined;
      return this.valueOf(cell, { column: param, path, usual, none }, row.number, index);
    });
    if (values.includes(undefined)) return undefined;
    const isOwn = (at: number) => !('value' in cells[at].column) || values[at] !== cells[at].column.value;
    const settings = cells
      .map(({ column: { path } }, at) => [path, values[at]] as const)
      // A count in a force is not the experiment's own once another column has replaced that force.
      .filter(([path], at) => isOwn(at) || cells.some(({ column }) => path.startsWith(`${column.path}.`)))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    const label = (value: unknown) => (Array.isArray(value) ? valueText(value) : String(value));
    const name = settings.map(([path, value]) => settingName(path, label(value))).join(', ') || 'base';
    const patch = { params: [Object.fromEntries(settings)] };
    const made = this.reader.attempt(this.base, name, patch);
    if ('reason' in made) {
      for (const { keys = [], message } of made.problems) {
        const blamed = cells.find(({ column }) => column.path === keys[0]);
        this.faults.add(message, message, row.number, blamed?.index);
      }
      return undefined;
    }
    const key = JSON.stringify([made.variant.patch, made.variant.agents]);
    const isTaken = !this.setups.has(key) && [...this.setups.values()].some((other) => other.name === name);
    const fresh = { name: isTaken ? `${name} (row ${row.number})` : name, patch, games: 0, results: [], metrics: [] };
    const setup = this.setups.get(key) ?? fresh;
    if (this.setups.set(key, setup).size > MAX_VARIANTS) {
      throw this.grid.refusal(`There are more than ${MAX_VARIANTS} different set-ups.`, row.number);
    }
    return { setup, sides: made.sides };
  }

  private valueOf(cell: Cell, wanted: Omit<CellWanted, 'notation'>, row: number, index: number) {
    const read = readCell(cell, { ...wanted, notation: this.notation });
    const { problem, warning, cause } = read;
    const label = `"${cell.text.slice(0, 20)}" in row ${row}`;
    if (problem !== undefined) this.faults.add(`${index} ${cause}`, problem, row, index, label);
    if (warning !== undefined) this.doubts.add(`${cause}`, warning, row, index, label);
    return read.problem === undefined ? read.value : undefined;
  }

  private winnersIn({ text, fault }: Cell, sides: string[], row: number, index: number): string[] | undefined {
    const find = nameFinder(sides);
    const whole = find(text);
    if (whole !== undefined) return [whole];
    if (NOBODY.test(unguarded(text))) return [];
    // Whether all can win together is known only once games have been played.
    if (EVERYBODY.test(text)) return sides;
    const names = text.split(JOINED);
    const unknown = names.find((name) => find(name) === undefined);
    if (unknown === undefined) return sides.filter((side) => names.some((name) => find(name) === side));
    const message = `${unknownName('side', unknown, sides)} If nobody won, write draw or lost.`;
    this.faults.add(`winner ${looseKey(unknown)}`, fault ?? message, row, index);
    return undefined;
  }

  /** A dash or a question mark means that nobody counted. */
  private metricsIn(row: GridRow, sides: readonly string[]) {
    return this.cellsOf(row, 'metric').flatMap(({ index, cell, column }) => {
      if (cell.fault === undefined && (isNone(cell.text) || cell.text === '?')) return [];
      if (column.side !== '' && !sides.includes(column.side)) {
        this.faults.add(`${index} side`, `This game has no side "${column.side}".`, row.number, index);
      }
      const value = this.valueOf(cell, { column: ANY_NUMBER, path: column.name, usual: 0 }, row.number, index);
      return typeof value === 'number' ? { ...column, value } : [];
    });
  }
}

function unitsIn(cell: string): string[] {
  return cell.split(/\s*[,;]\s*/).flatMap((part) => {
    const [, count = '1', unit] = COUNTED.exec(part) ?? [];
    return unit === undefined ? [] : Array<string>(Number(count)).fill(unit);
  });
}

function entryOf<Entry extends { name: string }>(entries: Entry[], fresh: Entry): Entry {
  const known = entries.find(({ name }) => name === fresh.name);
  if (known === undefined) entries.push(fresh);
  return known ?? fresh;
}
