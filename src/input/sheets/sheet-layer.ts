import type { AnyValues } from '../../engine/game.ts';
import { randomOf } from '../../engine/param-forces.ts';
import { ALL_ROWS, declaredParams, valueAt } from '../../engine/param-paths.ts';
import { type GameRows, partsOf } from '../../engine/param-upgrades.ts';
import type { Params, TableParam } from '../../engine/params.ts';
import type { Key, Written } from '../written.ts';
import { SheetTable, type TableWanted } from './read-table.ts';
import { someOf } from './remarks.ts';
import { gridOf, reportRemarks, requestsIn, type SheetRequest, unlessRefused } from './sheet-request.ts';

/** Settings, and how to report a problem with the one that these keys lead to. */
export interface Layer {
  settings: Record<string, unknown>;
  report(keys: readonly Key[], message: string): void;
}

interface Opened {
  table: SheetTable;
  settings: Layer['settings'];
}

/** Reads each file once for each way that it is asked for, so that variants share its rows. */
export class Sheets {
  private readonly hashes: Map<string, string>;
  private readonly origins = new WeakMap<object, { table: SheetTable; request: SheetRequest }>();
  private readonly opened = new Map<TableParam, Map<unknown, Opened>>();

  /** `hashes` gains each file that is read, by its absolute path. */
  constructor(hashes: Map<string, string>) {
    this.hashes = hashes;
  }

  /** The layers in a table's value. One that could not be read is reported, and `undefined`. */
  layers(written: Written, wanted: TableWanted): (Layer | undefined)[] {
    return requestsIn(written, wanted).map((request) => request && this.layer(request));
  }

  /** What is wrong with a sheet is reported, and its sound cells are still given. */
  private layer(request: SheetRequest): Layer | undefined {
    const { written, file, sheet, wanted } = request;
    const known = this.opened.get(wanted.table) ?? new Map<unknown, Opened>();
    const key = file === undefined ? written.value : JSON.stringify([file, sheet, { ...wanted, table: 0, tables: 0 }]);
    const opened = known.get(key) ?? unlessRefused(written, () => this.open(request));
    if (opened === undefined) return undefined;
    this.opened.set(wanted.table, known.set(key, opened));
    const { table, settings } = opened;
    reportRemarks(written, table);
    const report: Layer['report'] = ([, row, column], message) =>
      written.source.problems.add({ place: table.place(row as string, column as string), message });
    this.origins.set(settings, { table, request });
    return { settings, report };
  }

  private open(request: SheetRequest): Opened {
    const { path, replace } = request.wanted;
    const table = new SheetTable(gridOf(request, this.hashes), request.wanted);
    const listed = replace ? { [`${path}.${ALL_ROWS}`]: Object.keys(table.rows) } : {};
    return { table, settings: { ...listed, [path]: table.rows } };
  }

  /** A row that was deleted from a sheet lives on in the game's own table. That matters once a force fields it. */
  warnOfRowsLeftOut(params: Params | undefined, layers: readonly object[], values: AnyValues): void {
    const sheets = layers
      .flatMap((layer) => this.origins.get(layer) ?? [])
      .filter(({ request }) => request.file !== undefined);
    const forces = declaredParams(params).flatMap(([path, param]) =>
      param.kind === 'force' ? { ...param, path } : [],
    );
    for (const path of new Set(sheets.map(({ request }) => request.wanted.path))) {
      const own = sheets.filter(({ request }) => request.wanted.path === path);
      const fielded = forces.flatMap((force) => {
        const rows = valueAt(values, force.table) as GameRows;
        const list = valueAt(values, force.path) as string[];
        // A random force may field any row.
        const names = randomOf(list) === undefined ? [...new Set(list)] : Object.keys(rows);
        const parts = names.map((name) => partsOf(rows[name]) ?? { unit: name, upgrades: [] });
        return parts.flatMap(({ unit, upgrades }) =>
          force.table === path ? unit : force.upgrades === path ? upgrades : [],
        );
      });
      const { table, request } = own[0];
      const isLeftOut = (name: string) =>
        Object.hasOwn(request.wanted.table.default, name) && own.every((sheet) => !(name in sheet.table.rows));
      const names = [...new Set(fielded)].filter(isLeftOut);
      if (names.length === 0) continue;
      const mend = `To make the sheet the whole table, write ${request.wanted.lineWith?.({ replace: true })}`;
      const message = `This sheet lacks ${someOf(names)}, which a force fields with the game's own values. ${mend}`;
      request.written.source.problems.warn({ place: table.place(), message });
    }
  }
}
