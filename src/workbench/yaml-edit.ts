import { isDeepStrictEqual } from 'node:util';
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  stringify,
  visit,
} from 'yaml';
import { InputError } from '../input/problems.ts';
import type { Key } from '../input/written.ts';

/** A value of `undefined` takes the key out. */
export interface YamlEdit {
  keys: readonly Key[];
  value: unknown;
  /** What a removal leaves empty goes too, but for this many of the first keys. */
  kept?: number;
}

/** Each edit in place parses the file again, so a large paste has the file written out afresh, comments and all. */
const MOST_IN_PLACE = 40;

/** Changes only the text of the values, so that comments, order and layout stay. */
export function editYaml(text: string, edits: readonly YamlEdit[], isJson = false): string {
  const rewritten = (from: string, some: readonly YamlEdit[]) => {
    const document = parsed(from);
    for (const edit of some) apply(document, edit);
    return isJson ? `${JSON.stringify(document.toJS(), null, 2)}\n` : document.toString({ lineWidth: 0 });
  };
  const inPlace = (from: string, edit: YamlEdit) => {
    const sure = rewritten(from, [edit]);
    const neat = spliced(from, edit, isJson);
    return neat !== undefined && isDeepStrictEqual(dataIn(neat), dataIn(sure)) ? neat : sure;
  };
  const edited = edits.length > MOST_IN_PLACE ? rewritten(text, edits) : edits.reduce(inPlace, text);
  const tidying = leftEmpty(dataIn(edited), edits);
  return tidying.length === 0 ? edited : editYaml(edited, tidying, isJson);
}

/** The edits that take out what these have emptied, one level up. */
function leftEmpty(data: unknown, edits: readonly YamlEdit[]): YamlEdit[] {
  const at = (keys: readonly Key[]) => keys.reduce((inner, key) => Reflect.get(Object(inner), key), data);
  const tidying = edits.flatMap(({ keys, value, kept = Infinity }): YamlEdit[] => {
    const parent = keys.slice(0, -1);
    if (value !== undefined || parent.length < kept) return [];
    const left = at(parent);
    if (Array.isArray(left) && left.length === 1 && typeof left[0] === 'string')
      return [{ keys: parent, value: left[0] }];
    return parent.length > kept && isDeepStrictEqual(left, {}) ? [{ keys: parent, value: undefined, kept }] : [];
  });
  return [...new Map(tidying.map((edit) => [JSON.stringify(edit.keys), edit])).values()];
}

function dataIn(text: string): unknown {
  try {
    return parsed(text).toJS();
  } catch {
    return undefined;
  }
}

function flowText(data: unknown): string {
  if (Array.isArray(data)) return `[${data.map(flowText).join(', ')}]`;
  if (typeof data !== 'object' || data === null) {
    return stringify([data], { collectionStyle: 'flow', lineWidth: 0 }).trim().slice(2, -2);
  }
  const members = Object.entries(data).map(([key, value]) => `${flowText(key)}: ${flowText(value)}`);
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}

/** What a person means by typing this into a field. */
export function typedValue(text: string): string | number | boolean {
  if (text === 'true' || text === 'false') return text === 'true';
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

function parsed(text: string): Document {
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error !== undefined) throw new InputError(`Fix the file's text first: ${error.message.split('\n')[0]}`);
  return document;
}

const keyText = (key: unknown) => String(isScalar(key) ? (key.source ?? key.value) : key);

function memberOf(node: unknown, key: Key): { key?: unknown; value: unknown } | undefined {
  if (isSeq(node)) return Number(key) < node.items.length ? { value: node.items[Number(key)] } : undefined;
  return isMap(node) ? node.items.find((pair) => keyText(pair.key) === String(key)) : undefined;
}

function apply(document: Document, { keys, value }: YamlEdit): void {
  if (!isMap(document.contents) && !isSeq(document.contents)) document.contents = document.createNode({});
  let node: unknown = document.contents;
  for (const [depth, key] of keys.entries()) {
    if (!isMap(node) && !isSeq(node)) return;
    const member = memberOf(node, key);
    const own = member?.key ?? key;
    if (value === undefined && member === undefined) return;
    // Those that share this value keep it as it was.
    const shared = member?.value;
    if (isNode(shared) && !isAlias(shared) && shared.anchor !== undefined) {
      const copy = () => document.createNode(shared.toJS(document), { flow: true });
      visit(document, { Alias: (_, alias) => (alias.resolve(document) === shared ? copy() : undefined) });
    }
    if (depth === keys.length - 1) {
      if (value === undefined) node.delete(own);
      else node.set(own, typeof value === 'object' ? document.createNode(value, { flow: true }) : value);
      return;
    }
    let next = member?.value;

    if (isAlias(next)) next = document.createNode(next.resolve(document)?.toJS(document));
    if (!isMap(next) && !isSeq(next)) next = document.createNode({}, { flow: depth > 0 });
    if (next !== member?.value) node.set(own, next);
    node = next;
  }
}

function spliced(text: string, { keys, value }: YamlEdit, isJson: boolean): string | undefined {
  const flow = isJson ? JSON.stringify : flowText;
  const cut = (from: number, to: number, insert: string) => text.slice(0, from) + insert + text.slice(to);
  const rangeOf = (node: unknown) => (isNode(node) ? (node as Node).range : undefined) ?? [0, 0, 0];
  const endOf = (node: unknown) => text.slice(0, rangeOf(node)[1]).trimEnd().length;
  const lineStart = (at: number) => text.lastIndexOf('\n', at - 1) + 1;
  const lineEnd = (at: number) => `${text}\n`.indexOf('\n', at);
  const nested = (rest: readonly Key[]) => rest.reduceRight((inner, key) => ({ [key]: inner }), value);

  let node: unknown = parsed(text).contents;
  for (const [depth, key] of keys.entries()) {
    const member = memberOf(node, key);
    const rest = keys.slice(depth + 1);
    if (member === undefined) {
      if (value === undefined) return text;
      if (!isMap(node)) return undefined;
      if (node.items.length === 0) return cut(rangeOf(node)[0], endOf(node), flow(nested(keys.slice(depth))));
      const last = endOf(node.items[node.items.length - 1].value);
      if (node.flow) return cut(last, last, `, ${flow(key)}: ${flow(nested(rest))}`);
      const [first] = rangeOf(node.items[0].key);
      const indent = `\n${' '.repeat(first - lineStart(first))}`;
      const inner = depth === 0 && rest.length > 0 ? `${indent}  ${flow(rest[0])}: ${flow(nested(rest.slice(1)))}` : '';
      return cut(lineEnd(last), lineEnd(last), `${indent}${flow(key)}:${inner || ` ${flow(nested(rest))}`}`);
    }
    if (rest.length > 0 && (isMap(member.value) || isSeq(member.value))) {
      node = member.value;
      continue;
    }
    const [start, end] = [rangeOf(member.value)[0], endOf(member.value)];
    if (value === undefined) {
      const [from] = rangeOf(member.key ?? member.value);
      if (!(node as { flow?: boolean }).flow) return cut(lineStart(from), lineEnd(end) + 1, '');
      const before = /,\s*$/.exec(text.slice(0, from));
      return before
        ? cut(before.index, end, '')
        : cut(from, end + (/^\s*,\s*/.exec(text.slice(end))?.[0].length ?? 0), '');
    }
    if (isMap(member.value) && !member.value.flow && typeof value === 'object' && !Array.isArray(value)) {
      const lines = stringify(value, { lineWidth: 0 }).trimEnd();
      return cut(start, end, lines.replaceAll('\n', `\n${' '.repeat(start - lineStart(start))}`));
    }
    return cut(start, end, flow(nested(rest)));
  }
  return undefined;
}
