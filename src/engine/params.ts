/** Where a rule comes from: the publisher's text, another source, our reading of a doubtful text, or our own head. */
export type Origin = 'published' | 'sourced' | 'interpreted' | 'invented';

export interface ParamOptions {
  doc?: string;
  origin?: Origin;
  /** Other headings that a sheet may give this column, such as `Pts` for `cost`. */
  aliases?: readonly string[];
  /** @internal It can be set, but changes nothing as it stands, so lists of parameters leave it out. */
  isUnlisted?: boolean;
  /** @internal Checks a given value in place of the kind's own check. A problem is put after the path. */
  read?: (given: unknown) => Checked;
}

export type Checked = { value: string | number | boolean; problem?: undefined } | { problem: string };

export interface RangeOptions extends ParamOptions {
  min?: number;
  max?: number;
}

/** The value of a cell that has none, in a column declared `orNone`. */
export const NONE = '-';

export interface NumberOptions extends RangeOptions {
  /** What a cell such as `-` or `N/A` counts as. It may lie outside `min` and `max`. */
  none?: number | typeof NONE;
}

export interface NumberParam extends NumberOptions {
  kind: 'int' | 'number';
  default: number;
}

/** Declarations and settings hold its text, and the game receives what `parse` makes of that. */
export interface RollParam<Value extends object = object> extends ParamOptions {
  kind: 'roll';
  default: string;
  /** What a cell such as `-` or `N/A` counts as. */
  none?: number | string;
  /** Throws an error that gives the cause. */
  parse(text: string): Value;
}

/** One member of a list: `Tough(3)` has an argument, and `2x Launcher` a count. */
export interface ListItem<Name extends string = string> {
  readonly name: Name;
  readonly argument?: number | string;
  readonly count?: number;
}

/** Declarations and settings hold its text, and the game receives its items. */
export interface ListParam<Name extends string = string> extends ParamOptions {
  kind: 'list';
  default: string;
  /** The path of the table whose rows it names. With neither this nor `names`, any name will do. */
  table?: string;
  names?: readonly Name[];
}

export interface BoolParam extends ParamOptions {
  kind: 'bool';
  default: boolean;
}

export interface ChoiceParam<Choice extends string | number = string | number> extends ParamOptions {
  kind: 'choice';
  default: Choice;
  choices: readonly Choice[];
}

export interface TextParam extends ParamOptions {
  kind: 'text';
  default: string;
}

export interface RowOfParam extends ParamOptions {
  kind: 'rowOf';
  default: string;
  table: string;
}

export type ScalarParam = NumberParam | BoolParam | ChoiceParam | TextParam | RowOfParam | RollParam | ListParam;
export type Columns = Record<string, ScalarParam>;
export type Scalar = ScalarParam['default'];
export type Row<C extends Columns = Columns> = { [Column in keyof C]: C[Column]['default'] };

type WrittenRow<C extends Columns> = {
  [Column in keyof C]?: C[Column] extends { kind: 'roll' }
    ? string | number
    : C[Column] extends { kind: 'list' }
      ? string | readonly string[]
      : C[Column]['default'];
};

export interface TableOptions extends ParamOptions {
  /** By row and column, for the cells whose origin is not their column's. */
  origins?: Readonly<Record<string, Readonly<Record<string, Origin>>>>;
}

export interface TableParam<C extends Columns = Columns, Name extends string = string> extends TableOptions {
  kind: 'table';
  /** Users may add rows, so any name can be looked up. */
  default: Record<Name, Row<C>> & Record<string, Row<C>>;
  columns: C;
}

/** `min` and `max` limit the number of units. */
export interface ForceOptions extends RangeOptions {
  /** The path of a table whose rows may be added to a unit, as in `spear + shield`. */
  upgrades?: string;
}

/** Asks for a random legal list in place of a given one. */
export interface RandomForce {
  points: number;
  faction?: string;
}

export interface ForceParam extends ForceOptions {
  kind: 'force';
  default: string[];
  table: string;
  /** Stands in place of `default`. */
  random?: RandomForce;
}

export type Param = ScalarParam | TableParam | ForceParam;

export interface Params {
  [name: string]: Param | Params;
}

/** What a game's functions receive for the parameters that it declares. */
export type Values<P> = {
  readonly [Name in keyof P]: P[Name] extends { kind: 'table'; columns: infer C; default: infer Rows }
    ? { [Row in keyof Rows]: { [Column in keyof C]: ValueOf<C[Column]> } }
    : P[Name] extends { kind: string; default: unknown }
      ? ValueOf<P[Name]>
      : Values<P[Name]>;
};

type ValueOf<P> =
  P extends RollParam<infer Roll>
    ? Roll
    : P extends ListParam<infer Name>
      ? readonly ListItem<Name>[]
      : P extends { default: infer Value }
        ? Value
        : never;

/** A group may itself hold a parameter called `kind`, but that is never a string. */
export function isParam(node: Param | Params): node is Param {
  return typeof node.kind === 'string';
}

/** A whole number. */
export function int(value: number, options: NumberOptions = {}): NumberParam {
  return { ...options, kind: 'int', default: value };
}

/** A number that may have a fraction. */
export function number(value: number, options: NumberOptions = {}): NumberParam {
  return { ...options, kind: 'number', default: value };
}

/** A switch. */
export function bool(value: boolean, options: ParamOptions = {}): BoolParam {
  return { ...options, kind: 'bool', default: value };
}

/** One of a few values. The first is the default. */
export function choice<const Choice extends string | number>(
  choices: readonly Choice[],
  options: ParamOptions = {},
): ChoiceParam<Choice> {
  return { ...options, kind: 'choice', default: choices[0], choices };
}

/** Free text, such as a map. */
export function text(value: string, options: ParamOptions = {}): TextParam {
  return { ...options, kind: 'text', default: value };
}

interface NamingOptions<Default> extends ParamOptions {
  default?: Default;
}

/** A column that names a row of the table at path `table`. Unless it is given a default, it may be empty (`''`). */
export function rowOf(table: string, options?: NamingOptions<string>): RowOfParam;
export function rowOf(table: string, value: string, options?: ParamOptions): RowOfParam;
export function rowOf(table: string, second: string | NamingOptions<string> = {}, third?: ParamOptions): RowOfParam {
  const options = typeof second === 'string' ? { ...third, default: second } : second;
  return { ...options, kind: 'rowOf', default: options.default ?? '', table };
}

/** A list such as `Blast, Tough(3)`: of rows of the table at a path, of the names given, or else of any names. */
export function listOf<const Name extends string = string>(
  source?: string | readonly Name[],
  options: NamingOptions<string | readonly string[]> = {},
): ListParam<Name> {
  const of = typeof source === 'string' ? { table: source } : source && { names: source };
  return { ...options, ...of, kind: 'list', default: listText(options.default ?? '') };
}

export function listText(items: string | readonly string[]): string {
  if (typeof items === 'string') return items;
  return items.map((item) => (/[,;]/.test(item.replace(/\([^()]*\)/g, '')) ? `"${item}"` : item)).join(', ');
}

/** The same column, but a cell that is empty or holds a dash has the value `NONE`, which its reader must expect. */
export function orNone<Column extends NumberParam | RollParam>(column: Column): Column {
  return { ...column, none: NONE, default: NONE };
}

/** Named rows of the same columns, such as unit cards. A cell left out takes its column's default. */
export function table<C extends Columns, Name extends string>(
  columns: C,
  rows: Record<Name, WrittenRow<NoInfer<C>>>,
  options: TableOptions = {},
): TableParam<C, Name> {
  const plain = ([column, cell]: [string, unknown]) => {
    const kind = columns[column]?.kind;
    if (kind === 'list' && Array.isArray(cell)) return [column, listText(cell)];
    return [column, kind === 'roll' && typeof cell === 'number' ? String(cell) : cell];
  };
  const filled = Object.entries<object>(rows).map(([name, cells]) => [
    name,
    { ...blankRow(columns), ...Object.fromEntries(Object.entries(cells ?? {}).map(plain)) },
  ]);
  return { ...options, kind: 'table', default: Object.fromEntries(filled), columns };
}

/** An army: row names from the table at path `table`, as a list or as counts. */
export function force(
  table: string,
  units: readonly string[] | Readonly<Record<string, number>> | { random: RandomForce },
  options: ForceOptions = {},
): ForceParam {
  if ('random' in units && typeof units.random === 'object') {
    return { ...options, kind: 'force', default: [], table, random: units.random };
  }
  const list = Array.isArray(units)
    ? [...units]
    : Object.entries(units).flatMap(([name, count]) => new Array<string>(count).fill(name));
  return { ...options, kind: 'force', default: list, table };
}

export function blankRow(columns: Columns): Row {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column.default]));
}
