/** Where a rule comes from: the publisher's text, another source, our reading of a doubtful text, or our own head. */
export type Origin = 'published' | 'sourced' | 'interpreted' | 'invented';

export interface ParamOptions {
  doc?: string;
  origin?: Origin;
}

export interface RangeOptions extends ParamOptions {
  min?: number;
  max?: number;
}

export interface NumberParam extends RangeOptions {
  kind: 'int' | 'number';
  default: number;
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

export type ScalarParam = NumberParam | BoolParam | ChoiceParam | TextParam | RowOfParam;
export type Columns = Record<string, ScalarParam>;
export type Scalar = ScalarParam['default'];
export type Row<C extends Columns = Columns> = { [Column in keyof C]: C[Column]['default'] };

export interface TableParam<C extends Columns = Columns, Name extends string = string> extends ParamOptions {
  kind: 'table';
  /** Users may add rows, so any name can be looked up. */
  default: Record<Name, Row<C>> & Record<string, Row<C>>;
  columns: C;
}

/** `min` and `max` limit the number of units. */
export interface ForceParam extends RangeOptions {
  kind: 'force';
  default: string[];
  table: string;
}

export type Param = ScalarParam | TableParam | ForceParam;

export interface Params {
  [name: string]: Param | Params;
}

/** What a game's functions receive for the parameters that it declares. */
export type Values<P> = {
  readonly [Name in keyof P]: P[Name] extends { kind: string; default: infer Value } ? Value : Values<P[Name]>;
};

/** A group may itself hold a parameter called `kind`, but that is never a string. */
export function isParam(node: Param | Params): node is Param {
  return typeof node.kind === 'string';
}

/** A whole number. */
export function int(value: number, options: RangeOptions = {}): NumberParam {
  return { ...options, kind: 'int', default: value };
}

/** A number that may have a fraction. */
export function number(value: number, options: RangeOptions = {}): NumberParam {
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

/** A column that names a row of the table at path `table`, or is empty (`''`). */
export function rowOf(table: string, options: ParamOptions = {}): RowOfParam {
  return { ...options, kind: 'rowOf', default: '', table };
}

/** Named rows of the same columns, such as unit cards. A cell left out takes its column's default. */
export function table<C extends Columns, Name extends string>(
  columns: C,
  rows: Record<Name, Partial<Row<NoInfer<C>>>>,
  options: ParamOptions = {},
): TableParam<C, Name> {
  const filled = Object.entries<Partial<Row<C>>>(rows).map(([name, cells]) => [
    name,
    { ...blankRow(columns), ...cells },
  ]);
  return { ...options, kind: 'table', default: Object.fromEntries(filled), columns };
}

/** An army: row names from the table at path `table`, as a list or as counts. */
export function force(
  table: string,
  units: readonly string[] | Readonly<Record<string, number>>,
  options: RangeOptions = {},
): ForceParam {
  const list = Array.isArray(units)
    ? [...units]
    : Object.entries(units).flatMap(([name, count]) => new Array<string>(count).fill(name));
  return { ...options, kind: 'force', default: list, table };
}

export function blankRow(columns: Columns): Row {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column.default]));
}
