import { basename } from 'node:path';
import { isNumberParam, isRecord, looseKey } from '../engine/param-values.ts';
import { type Columns, type TableParam, table, text } from '../engine/params.ts';
import { InputError } from '../input/problems.ts';
import type { Grid } from '../input/sheets/grid.ts';
import { readLayout, withoutUnit } from '../input/sheets/header.ts';
import { nameFinder, namesFile, unguarded } from '../input/sheets/names.ts';
import { rowsIn } from '../input/sheets/read-rows.ts';
import { SheetTable, type TableWanted } from '../input/sheets/read-table.ts';
import { gridOf, requestsIn, type SheetRequest } from '../input/sheets/sheet-request.ts';
import { isWithin, shownPath } from '../input/text-file.ts';
import type { Key, Written } from '../input/written.ts';
import { ALIASES } from '../rulebook/keys.ts';
import { StaleError } from './folder.ts';
import { openYaml, settingAt, settingsUnder } from './settings.ts';
import type { CsvEdit } from './text-edit.ts';
import type { Edit, Problem, TableView } from './views.ts';
import { typedValue, type YamlEdit } from './yaml-edit.ts';

/** Where the edits to a table go. A YAML edit with no file is to the game's own set-up. */
export interface Drafts {
  csv(file: string, delimiter: string, edit: CsvEdit): void;
  yaml(file: string | undefined, edit: YamlEdit): void;
}

interface Layer {
  name: string;
  file?: string;
  grid: Grid;
  sheet: SheetTable;
  /** By the table's column. */
  indexes: Map<string, number>;
  /** For JSON or YAML that may be edited. */
  rows?: Written;
  isCsv: boolean;
}

interface Cell {
  text: string;
  place?: string;
  layer?: Layer;
  /** For a cell that is set by its own path. */
  keys?: readonly Key[];
  /** What the layers beneath say. */
  under?: Cell;
}

export interface TableSource {
  path: string;
  /** Missing for a rulebook that does not load. */
  declared?: TableParam;
  /** The parameters of the file that takes the edits. */
  settings: Written;
  /** For a rulebook: the table as each rulebook writes it, the lowest first. */
  whole?: Written[];
}

const NAME = '';
const YAML_FILE = /\.(ya?ml|json)$/i;

/** A table as its sheets spell it. It opens even if its cells are faulty, so that they can be fixed. */
export class OpenTable {
  private readonly source: TableSource;
  private readonly own: Written;
  private readonly layers: Layer[] = [];
  private readonly columns: Columns;
  private readonly headings = new Map<string, string>([[NAME, 'Name']]);
  private readonly rows = new Map<string, Map<string, Cell>>();
  /** The keys of the rows that take what no sheet can, once they are known. */
  private changes: readonly Key[] | undefined;

  constructor(source: TableSource) {
    const { path, declared, settings, whole } = source;
    this.source = source;
    this.own = settingAt(settings, path);
    const usual = Object.entries(ALIASES).map(([name, aliases]) => [name, text('', { aliases })]);
    this.columns = { ...(declared?.columns ?? Object.fromEntries(usual)) };
    for (const [name, row] of Object.entries(whole ? {} : (declared?.default ?? {}))) {
      for (const [column, value] of Object.entries({ [NAME]: name, ...row }))
        this.put(name, column, { text: String(value) });
    }
    const wanted = { path, table: table(this.columns, {}), tables: new Map(), isOpen: whole !== undefined };
    const hasSheets = namesFile(this.own.value) || Array.isArray(this.own.value);
    for (const written of whole ?? (hasSheets ? [this.own] : [])) {
      for (const request of requestsIn(written, wanted)) if (request) this.addLayer(request);
    }
    if (whole === undefined) this.addSettings(hasSheets);
    else if (declared) for (const name of this.rows.keys()) if (!(name in declared.default)) this.rows.delete(name);
  }

  view(problems: readonly Problem[]): TableView {
    const columns = [...this.headings].map(([key, heading]) => {
      const column = this.columns[key];
      const looksNumeric = () => [...this.rows.values()].some((cells) => /^\d+\+?$/.test(cells.get(key)?.text ?? ''));
      const isNumber =
        column && (this.source.declared ? isNumberParam(column) || column.kind === 'roll' : looksNumeric());
      return { key, heading, doc: column?.doc, isNumber };
    });
    const faults = new Map(
      problems.flatMap(({ text, message, isWarning }) =>
        isWarning ? [] : [[text.slice(0, -message.length - 2), message]],
      ),
    );
    const marks = [...this.rows].flatMap(([row, cells]) =>
      [...cells].flatMap(([column, { place, under, layer }]) => {
        const problem = faults.get(place ?? '');
        const isOver = column !== NAME && under !== undefined && layer?.file === undefined;
        return problem || isOver ? { row, column, problem, under: isOver ? under.text : undefined } : [];
      }),
    );
    const rows = [...this.rows].map(([name, cells]) =>
      columns.map(({ key }) => (key ? (cells.get(key)?.text ?? '') : name)),
    );
    return { path: this.source.path, sources: this.layers.map(({ name }) => name), columns, rows, marks };
  }

  edit(edit: Extract<Edit, { table: string }>, drafts: Drafts): void {
    if ('add' in edit) return this.add(edit.add.trim(), edit.cells, drafts);
    const row = 'remove' in edit ? edit.remove : edit.row;
    const cells = this.rows.get(row);
    if (cells === undefined) throw new StaleError(`${this.source.path} no longer has "${row}", so nothing was saved.`);
    if ('remove' in edit) return this.rename(row, undefined, drafts);
    if (edit.column === NAME) return edit.text === row ? undefined : this.rename(row, edit.text.trim(), drafts);
    const now = cells.get(edit.column)?.text ?? '';
    if (edit.was !== undefined && edit.was !== now) {
      const cause = `Another program changed the ${this.headings.get(edit.column)} of ${row} to "${now}"`;
      throw new StaleError(`${cause}, so your "${edit.text}" was not saved.`);
    }
    if (edit.text !== now) this.set(row, edit.column, edit.text, drafts);
  }

  private put(name: string, column: string, cell: Cell): void {
    const cells = this.rows.get(name) ?? new Map<string, Cell>();
    this.rows.set(name, cells.set(column, { ...cell, under: cells.get(column) }));
  }

  private addLayer(request: SheetRequest): void {
    const { file, written } = request;
    let opened: { grid: Grid; sheet: SheetTable };
    try {
      opened = this.open(request);
    } catch (error) {
      // Loading the game reports it.
      if (error instanceof InputError) return;
      throw error;
    }
    const { grid, sheet } = opened;
    const { header, columns, nameColumn } = sheet.layout;
    const isEditable =
      file === undefined ? written.path[0] === this.own.path[0] && this.isOwn(written) : isWithin(file, '.');
    const rowsOf = (path: string) => rowsIn(openYaml(path), grid.name, this.source.path, request.sheet);
    const layer: Layer = {
      name:
        file === undefined
          ? written.place.replace(/(:\d+)+$/, '')
          : isEditable
            ? grid.name
            : `the shipped ${basename(file)}`,
      file,
      grid,
      sheet,
      indexes: new Map([[NAME, nameColumn], ...[...columns].map(([index, key]): [string, number] => [key, index])]),
      rows:
        !isEditable || !grid.placeOfKey
          ? undefined
          : file === undefined
            ? written
            : YAML_FILE.test(file)
              ? rowsOf(file)
              : undefined,
      isCsv: isEditable && grid.delimiter !== undefined && grid.placeOfKey === undefined,
    };
    this.layers.push(layer);
    if (request.wanted.replace)
      for (const name of this.rows.keys()) if (!sheet.rowNumbers.has(name)) this.rows.delete(name);
    for (const [key, index] of layer.indexes) {
      if (!this.headings.has(key) && index !== nameColumn) this.headings.set(key, header.cells.get(index)?.text ?? key);
      for (const [name, number] of sheet.rowNumbers) {
        const cell = grid.rows.get(number)?.cells.get(index);
        if (cell) this.put(name, key, { text: unguarded(cell.text), place: grid.place(number, index), layer });
      }
    }
  }

  private isOwn(written: Written): boolean {
    const fileOf = ({ place }: Written) => place.replace(/(:\d+)+$/, '');
    return fileOf(written) === fileOf(this.own);
  }

  private open(request: SheetRequest): { grid: Grid; sheet: SheetTable } {
    const grid = gridOf(request, new Map());
    const wanted = (): TableWanted => ({
      ...request.wanted,
      table: table(this.columns, Object.fromEntries([...this.rows.keys()].map((name) => [name, {}]))),
    });
    if (this.source.declared === undefined) {
      const { header, ignored } = readLayout(grid, wanted());
      const renamed = Object.entries(request.wanted.columns ?? {});
      for (const heading of ignored.flatMap((index) => header.cells.get(index)?.text ?? [])) {
        const key = renamed.find(([, other]) => looseKey(other) === looseKey(heading))?.[0] ?? withoutUnit(heading);
        if (!(key in Object.prototype)) this.columns[key] = text('');
      }
    }
    return { grid, sheet: new SheetTable(grid, wanted()) };
  }

  /** In an experiment, a cell may also be set by its path, as in `units.tank.cost: 90`. */
  private addSettings(hasSheets: boolean): void {
    const { path, settings } = this.source;
    const [findRow, findColumn] = [[...this.rows.keys()], Object.keys(this.columns)].map(nameFinder);
    for (const key of Object.keys(this.columns)) if (!this.headings.has(key)) this.headings.set(key, key);
    for (const [whole, written] of settingsUnder(settings, path)) {
      if (hasSheets && this.own.path.every((key, at) => written.path[at] === key)) continue;
      const [, row, heading = ''] = /^(.+)\.([^.]+)$/s.exec(whole.slice(path.length + 1)) ?? [];
      const column = findColumn(heading);
      if (column === undefined) continue;
      const name = findRow(row) ?? row;
      if (!this.rows.has(name)) this.put(name, NAME, { text: name, keys: written.path.slice(0, -1) });
      this.put(name, column, { text: String(written.value), place: written.place, keys: written.path });
    }
  }

  private set(row: string, column: string, typed: string, drafts: Drafts): void {
    const cell = this.rows.get(row)?.get(column);
    const above = this.layers.slice(cell?.layer ? this.layers.indexOf(cell.layer) : 0);
    // An empty cell would let the one beneath show through.
    const text = typed === '' && cell?.under?.text ? '-' : typed;
    const value = text === '' || text === cell?.under?.text ? undefined : typedValue(text);
    if (cell?.keys) return drafts.yaml(undefined, { keys: cell.keys, value });
    const layer = above.findLast(({ isCsv, rows, sheet, indexes }) => {
      return sheet.rowNumbers.has(row) && (isCsv ? indexes.has(column) : rows !== undefined);
    });
    const number = layer?.sheet.rowNumbers.get(row) as number;
    if (layer?.isCsv) {
      const index = layer.indexes.get(column) as number;
      return drafts.csv(layer.file as string, layer.grid.delimiter as string, {
        row: number,
        column: index,
        text: inDialect(text, layer),
      });
    }
    if (layer?.rows === undefined) {
      return drafts.yaml(undefined, {
        keys: [...this.changesKeys(drafts), row, column],
        value: typedValue(text || '-'),
      });
    }
    const member = layer.rows.members()[number - 2];
    const heading = layer.sheet.layout.header.cells.get(layer.indexes.get(column) ?? -1)?.text ?? column;
    const key = member.members().find((each) => looseKey(each.key) === looseKey(heading))?.key ?? heading;
    const isKept = layer.file !== undefined && text !== '';
    const isOver = layer.file === undefined && this.rows.get(row)?.get(NAME)?.under !== undefined;
    drafts.yaml(layer.file, {
      keys: [...member.path, key],
      value: isKept ? typedValue(text) : value,
      kept: isOver ? this.own.path.length : undefined,
    });
  }

  /** The rows written in the set-up file, over all the sheets. They are added if there are none. */
  private changesKeys(drafts: Drafts): readonly Key[] {
    if (this.changes !== undefined) return this.changes;
    const { value, path } = this.own;
    const isRows = (layer: unknown) =>
      isRecord(layer) && !namesFile(layer) && Object.values(layer).every((row) => isRecord(row) || !row);
    const isList = Array.isArray(value) && value.every((layer) => namesFile(layer) || isRows(layer));
    const layers: unknown[] = isList ? value : [value];
    if (!namesFile(value) && !Array.isArray(value)) this.changes = path;
    else if (isRows(layers.at(-1))) this.changes = [...path, layers.length - 1];
    else {
      drafts.yaml(undefined, { keys: path, value: [...layers, {}] });
      this.changes = [...path, layers.length];
    }
    return this.changes;
  }

  private add(name: string, cells: Record<string, string>, drafts: Drafts): void {
    this.claim(name);
    const filled = Object.entries(cells).filter(([column, cell]) => column !== NAME && cell !== '');
    const layer = this.layers.findLast(({ isCsv }) => isCsv);
    const isBlank = (column: string, cell: string) => cell === String(this.columns[column]?.default);
    if (layer && filled.every(([column, cell]) => layer.indexes.has(column) || isBlank(column, cell))) {
      const { header } = layer.sheet.layout;
      const placed = [[NAME, name], ...filled].map(([key, cell]): [number, string] => [
        layer.indexes.get(key) ?? -1,
        cell,
      ]);
      const after = Math.max(header.number, ...layer.sheet.rowNumbers.values());
      return drafts.csv(layer.file as string, layer.grid.delimiter as string, {
        after,
        cells: new Map(placed),
        width: header.width ?? 1,
      });
    }
    const value = Object.fromEntries(filled.map(([column, cell]) => [column, typedValue(cell)]));
    drafts.yaml(undefined, { keys: [...this.changesKeys(drafts), name], value });
  }

  private claim(name: string): void {
    if (name === '') throw new InputError('A row needs a name.');
    if (this.rows.has(name)) throw new InputError(`${this.source.path} has a row called "${name}" already.`);
    this.rows.set(name, new Map());
  }

  /** With no new name, the row is removed. Every layer that has it must be one that we may change. */
  private rename(row: string, name: string | undefined, drafts: Drafts): void {
    const cells = this.rows.get(row) as Map<string, Cell>;
    if (name !== undefined) this.claim(name);
    for (let cell = cells.get(NAME); cell !== undefined; cell = cell.under) {
      const { layer } = cell;
      const number = layer?.sheet.rowNumbers.get(row) as number;
      if (layer?.isCsv) {
        const edit =
          name === undefined ? { remove: number } : { row: number, column: layer.sheet.layout.nameColumn, text: name };
        drafts.csv(layer.file as string, layer.grid.delimiter as string, edit);
        continue;
      }
      const member =
        layer?.rows?.members()[number - 2] ??
        (cell.keys && settingAt(this.source.settings, `${this.source.path}.${row}`));
      if (member?.value === undefined) {
        const where =
          layer === undefined
            ? "is one of the game's own"
            : `comes from ${layer.name}, which the workbench never changes`;
        throw new InputError(`"${row}" ${where}. It cannot be ${name === undefined ? 'deleted' : 'renamed'} here.`);
      }
      const nameKey = layer?.sheet.layout.header.cells.get(layer.sheet.layout.nameColumn)?.text ?? '';
      const isListed = typeof member.path.at(-1) === 'number';
      if (name !== undefined) {
        const keys = isListed ? [...member.path, nameKey] : [...member.path.slice(0, -1), name];
        drafts.yaml(layer?.file, { keys, value: isListed ? name : member.value });
      }
      if (name === undefined || !isListed)
        drafts.yaml(layer?.file, {
          keys: member.path,
          value: undefined,
          kept: layer?.file ? undefined : this.own.path.length,
        });
    }
  }
}

/** `2.5` goes into a sheet with decimal commas as `2,5`. */
function inDialect(cell: string, { grid }: Layer): string {
  if (grid.delimiter === ',' || !/^-?\d+\.\d+$/.test(cell)) return cell;
  const texts = [...grid.rows.values()].flatMap(({ cells }) => [...cells.values()].map(({ text }) => text));
  return texts.some((text) => /^-?\d+,\d{1,2}$/.test(text)) ? cell.replace('.', ',') : cell;
}

export const pathOf = (file: string) => shownPath(file).replaceAll('\\', '/');
