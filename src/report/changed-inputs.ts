// What differs between the inputs of two runs, by the names that the user gave them.

import { agentLabel } from '../agents/spec.ts';
import { ALL_ROWS } from '../engine/param-paths.ts';
import { isRecord } from '../engine/param-values.ts';
import type { RunRecord } from '../findings/results.ts';
import { CODE_FILE, decodeText } from '../input/text-file.ts';
import { valueText } from './text.ts';

const LONGEST_VALUE = 60;
const MOST_LINES = 6;
/** Comparing the lines of two files takes the product of their numbers in time and memory. */
const MOST_LINE_PAIRS = 4_000_000;
const SHEET = /\.([ct]sv|txt|xls[xm])$/i;

export interface InputChange {
  /** A parameter's path, a key of the experiment, or a file. */
  name: string;
  from?: string;
  to?: string;
  /** `units.Gaunts.save: 6 → 4` */
  text: string;
  /** For a text file: the lines that differ. */
  lines?: string[];
  /** A sheet whose change shows in the parameters already, as far as can be told. */
  isRepeat?: boolean;
}

/** A run, and the content of its files where that was kept. */
interface Made {
  run: RunRecord;
  inputs: ReadonlyMap<string, Uint8Array>;
}

type Values = Map<string, unknown>;

export function changedInputs(before: Made, after: Made): InputChange[] {
  const rules = changedRules(before.run, after.run);
  const [old, now] = [before, after].map(({ run }) => run.experiment.study?.kind);
  const keys = differences(keysOf(before.run, old === now), keysOf(after.run, old === now));
  const files = new Set([before, after].flatMap(({ run }) => Object.keys(run.rules.files)));
  const hasCells = rules.some(({ name }) => name.includes('.'));
  const edits = [...files].flatMap((ref) => changedFile(ref, before, after));
  return [...rules, ...keys, ...edits.map((edit) => ({ ...edit, isRepeat: hasCells && SHEET.test(edit.name) }))];
}

/** The game, its parameters, and evenkeel's own part in the rules. */
export function changedRules(before: RunRecord, after: RunRecord): InputChange[] {
  const [from, to] = [before, after].map(({ games, experiment }) => games[experiment.base.game].name);
  if (from !== to && before.experiment.base.game !== after.experiment.base.game) return [change('game', from, to)];
  return [...changedSettings(before, after), ...changedCode(before, after)];
}

function change(name: string, from: string | undefined, to: string | undefined): InputChange {
  const text = from === to ? `${name} was edited` : `${name}: ${from ?? '(not set)'} → ${to ?? '(not set)'}`;
  return { name, from, to, text };
}

function differences(before: Values, after: Values): InputChange[] {
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((name) => JSON.stringify(before.get(name)) !== JSON.stringify(after.get(name)))
    .map((name) => change(name, shown(before.get(name)), shown(after.get(name))));
}

function shown(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  return shortened(valueText(value as string)) || '(empty)';
}

const shortened = (text: string) => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text);

/** A row that came or went is one change, and not one for each of its cells. */
function changedSettings(before: RunRecord, after: RunRecord): InputChange[] {
  const [old, now] = [before, after].map(settingsOf);
  const rows = [...new Set([...now.rows.keys(), ...old.rows.keys()])];
  const whole = rows.filter((row) => old.rows.has(row) !== now.rows.has(row));
  for (const row of whole) {
    for (const { values, rows: own } of [old, now]) for (const cell of own.get(row) ?? []) values.delete(cell);
  }
  return [
    ...differences(old.values, now.values),
    ...whole.map((name) => {
      const [from, to] = now.rows.has(name) ? ['(none)', 'a row'] : ['a row', '(none)'];
      return { name, from, to, text: `${name} was ${now.rows.has(name) ? 'added' : 'removed'}` };
    }),
  ];
}

/** Every value of the base variant, whether the game, a sheet or the experiment set it; and the cells of each row. */
function settingsOf({ experiment: { base }, games }: RunRecord) {
  const values: Values = new Map();
  const rows = new Map<string, string[]>();
  const given = new Map(Object.entries(base.params));
  for (const { path, columns, rows: own = {}, default: usual } of games[base.game].params) {
    if (columns === undefined) {
      values.set(path, given.get(path) ?? usual);
      continue;
    }
    const added = [...given].filter(([key, value]) => key.startsWith(`${path}.`) && isRecord(value));
    const listed = given.get(`${path}.${ALL_ROWS}`) as string[] | undefined;
    for (const row of listed ?? [...Object.keys(own), ...added.map(([key]) => key.slice(path.length + 1))]) {
      const cells = columns.map((column) => {
        const cell = `${path}.${row}.${column.path}`;
        values.set(cell, given.get(cell) ?? (Object.hasOwn(own, row) ? own[row][column.path] : column.default));
        return cell;
      });
      rows.set(`${path}.${row}`, cells);
    }
  }
  // A parameter that the game does not list has no stored default.
  for (const [path, value] of given) {
    if (!values.has(path) && !rows.has(path) && !path.endsWith(`.${ALL_ROWS}`)) values.set(path, value);
  }
  return { values, rows };
}

/** The experiment's keys, but for its game and its parameters. */
function keysOf({ experiment }: RunRecord, withPlan: boolean): Values {
  const { name: _name, gameTimeout: _timeout, base, study, ...keys } = experiment;
  const values: Values = new Map();
  const labels = base.agents.map(agentLabel);
  values.set('agents', new Set(labels).size === 1 ? labels[0] : labels.join(', '));
  const { kind, ...plan } = study ?? { kind: undefined };
  values.set('the question', kind ?? 'a plain run');
  flatten({ ...keys, ...(kind && withPlan && { [kind]: plan }) }, '', values);
  return values;
}

/** These are how a plan is built, and no part of what the user wrote. */
const UNWRITTEN = new Set(['patch', 'params', 'all', 'bySide']);

function flatten(value: unknown, path: string, values: Values, isLayers = false): void {
  const within = (key: string) => (path === '' ? key : `${path}.${key}`);
  if (Array.isArray(value)) {
    if (value.every((member) => typeof member !== 'object')) return void values.set(path, value.join(', '));
    for (const [index, member] of value.entries()) {
      const name = isLayers ? undefined : [member?.name, member?.path].find((key) => typeof key === 'string');
      flatten(member, isLayers ? path : within(name ?? String(index + 1)), values);
      if (name === undefined) continue;
      for (const key of ['name', 'path']) values.delete(`${within(name)}.${key}`);
      values.set(within(name), 'included');
    }
  } else if (isRecord(value)) {
    for (const [key, member] of Object.entries(value)) {
      const areLayers = key === 'params' && Array.isArray(member) && !member.some((layer) => layer?.path);
      // A trained network is thousands of numbers, and its file is named among the changes.
      if (key !== 'model') flatten(member, UNWRITTEN.has(key) ? path : within(key), values, areLayers);
    }
  } else values.set(path, value);
}

function changedCode(before: RunRecord, after: RunRecord): InputChange[] {
  if (before.version !== after.version) return [change('the version of evenkeel', before.version, after.version)];
  const [old = {}, now = {}] = [before.rules.code, after.rules.code];
  const parts = Object.keys(now).filter((part) => part in old && old[part] !== now[part]);
  return parts.map((part) => ({ name: `evenkeel ${part}`, text: `evenkeel's own code for ${part} has changed` }));
}

function changedFile(ref: string, before: Made, after: Made): InputChange[] {
  const [old, now] = [before, after].map(({ run }) => run.rules.files[ref]);
  if (old === now) return [];
  const name = ref.replace(/^\.\//, '');
  if (old === undefined || now === undefined) {
    return [{ name, text: `${name} is ${old === undefined ? 'now' : 'no longer'} used` }];
  }
  const [from, to] = [before, after].map(({ inputs }) => inputs.get(ref));
  const isText = CODE_FILE.test(ref) || /\.(ya?ml|[ct]sv|txt)$/i.test(ref);
  const lines = from && to && isText ? changedLines(decodeText(from), decodeText(to)) : undefined;
  return [{ name, text: `${name} was edited`, lines }];
}

/** The lines outside the longest run that both texts share, in order. */
function changedLines(before: string, after: string): string[] | undefined {
  const [old, now] = [before, after].map((text) => text.trimEnd().split('\n'));
  if (old.length * now.length > MOST_LINE_PAIRS) return undefined;
  const shared = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      shared[i][j] = old[i] === now[j] ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  const lines: string[] = [];
  for (let i = 0, j = 0; i < old.length || j < now.length; ) {
    if (old[i] === now[j]) [i, j] = [i + 1, j + 1];
    else if (j === now.length || (i < old.length && shared[i + 1][j] >= shared[i][j + 1])) {
      lines.push(`line ${i + 1} was: ${old[i++].trim().slice(0, 100)}`);
    } else lines.push(`line ${j + 1} is:  ${now[j++].trim().slice(0, 100)}`);
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), `and ${lines.length - MOST_LINES} more`] : lines;
}

/** The first few, for one line. */
export function briefly(changes: readonly InputChange[], most: number): string[] {
  const texts = changes.filter(({ isRepeat }) => !isRepeat).map(({ text }) => text);
  return texts.length > most + 1 ? [...texts.slice(0, most), `${texts.length - most} more changes`] : texts;
}
