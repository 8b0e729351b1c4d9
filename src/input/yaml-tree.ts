import {
  CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  parseDocument,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import { MAX_ALIASES, MAX_DEPTH, MAX_VALUES } from './limits.ts';
import { InputError } from './problems.ts';
import { branch, type Key, type Source, type Tree } from './written.ts';

const TOO_DEEP = `This is nested more than ${MAX_DEPTH} deep.`;
const TOO_MANY = `There are more than ${MAX_VALUES} values, with aliases expanded.`;

/** The library's words for these are meant for programmers. */
const PLAINER: Record<string, string> = {
  MULTIPLE_DOCS: 'A file holds one experiment: remove this "---".',
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here, and put quotes around any text that holds ": ".',
};

/** Reads YAML, and so JSON too. Text that cannot be read at all is refused at once, at its first fault. */
export function parseTree(text: string, source: Source): Tree {
  // Text copied from a web page is often laid out with no-break spaces, which YAML takes for letters.
  const spaced = text.replace(/^[ \u00a0]+|[:,-]\u00a0/gm, (gap) => gap.replaceAll('\u00a0', ' '));
  refuseExcess(spaced, source);
  const document = parseDocument(spaced, { prettyErrors: false, uniqueKeys: false, logLevel: 'error' });
  const builder = new TreeBuilder(document, source);
  const stray = /^(```|\/\/)/m.exec(text);
  if (stray !== null) throw builder.refusal(stray.index, `Remove this line: "${stray[1]}" is neither YAML nor JSON.`);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault !== undefined) {
    const isTabbed = !/^\s*[[{]/.test(spaced) && /^ *\t/.test(spaced.slice(spaced.lastIndexOf('\n', fault.pos[0]) + 1));
    throw builder.refusal(fault.pos[0], PLAINER[isTabbed ? 'TAB_AS_INDENT' : fault.code] ?? `${fault.message}.`);
  }
  return builder.build(document.contents, 0, 0);
}

/** Stops at the first sign that a limit is passed: a whole document takes hundreds of times its size in memory. */
function refuseExcess(text: string, source: Source): void {
  const parser = new Parser();
  let scalars = 0;
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    // Keys are scalars too, and the parser's stack also holds the document and the value in hand.
    const isTooMany = lexeme === CST.SCALAR && ++scalars > 2 * MAX_VALUES;
    if (isTooMany || parser.stack.length > MAX_DEPTH + 2) {
      throw new InputError(`${source.place([], parser.offset)}: ${isTooMany ? TOO_MANY : TOO_DEEP}`);
    }
  }
}

class TreeBuilder {
  private readonly document: Document;
  private readonly source: Source;
  private readonly targets = new Map<unknown, unknown>();
  private count = 0;

  constructor(document: Document, source: Source) {
    this.document = document;
    this.source = source;
  }

  refusal(offset: number, message: string): InputError {
    return new InputError(`${this.source.place([], offset)}: ${message}`);
  }

  build(node: unknown, offset: number, depth: number): Tree {
    if (depth > MAX_DEPTH) throw this.refusal(offset, TOO_DEEP);
    if (++this.count > MAX_VALUES) throw this.refusal(offset, TOO_MANY);
    if (isAlias(node)) {
      if (!this.targets.has(node)) this.targets.set(node, node.resolve(this.document));
      if (this.targets.size > MAX_ALIASES) throw this.refusal(offset, `There are more than ${MAX_ALIASES} aliases.`);
      const target = this.targets.get(node);
      if (target === undefined) throw this.refusal(offset, `No anchor &${node.source} comes before this alias.`);
      return this.build(target, offset, depth);
    }
    if (isMap(node)) return branch(this.membersOf(node, offset, depth), false, offset);
    if (!isSeq(node)) return { value: isScalar(node) ? scalarValue(node) : null, offset };
    const items = node.items.map((item) => this.build(item, startOf(item) ?? offset, depth + 1));
    return branch(new Map(items.entries()), true, offset);
  }

  private membersOf(map: YAMLMap, start: number, depth: number): Map<Key, Tree> {
    const members = new Map<Key, Tree>();
    const own = new Set<string>();
    for (const pair of map.items) {
      const offset = startOf(pair.key) ?? start;
      if (!isScalar(pair.key)) throw this.refusal(offset, 'A key must be a name.');
      const key = pair.key.source ?? String(pair.key.value);
      const member = this.build(pair.value, offset, depth + 1);
      if (key === '<<' && pair.key.type === 'PLAIN') this.merge(member, members, offset);
      else if (own.has(key)) {
        this.source.problems.add({ place: this.source.place([], offset), message: `"${key}" is given twice.`, offset });
      } else {
        own.add(key);
        members.set(key, member);
      }
    }
    return members;
  }

  private merge(merged: Tree, into: Map<Key, Tree>, offset: number): void {
    for (const map of Array.isArray(merged.value) ? (merged.members?.values() ?? []) : [merged]) {
      if (map.members === undefined || Array.isArray(map.value)) throw this.refusal(offset, '<< merges only maps.');
      for (const [key, member] of map.members) if (!into.has(key)) into.set(key, member);
    }
  }
}

const startOf = (node: unknown) => (isNode(node) ? node.range?.[0] : undefined);

/** Only its reader knows whether `007` is a number or a name, so a value that would lose its spelling stays text. */
function scalarValue({ value, source = '' }: Scalar): unknown {
  if (value === null || typeof value === 'string') return value;
  return (typeof value === 'number' || typeof value === 'boolean') && String(value) === source ? value : source;
}
