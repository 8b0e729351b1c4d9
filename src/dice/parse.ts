/** A formula that cannot be read or worked out. The message is complete but for the formula's place. */
export class FormulaError extends Error {
  override readonly name = 'FormulaError';
}

export const LIMITS = { characters: 1000, depth: 40, dice: 1000, faces: 1000 } as const;

export type Operator = '+' | '-' | '*' | '/' | '=' | '<>' | '<' | '<=' | '>' | '>=';

export interface DiceNode {
  kind: 'dice';
  count: Node;
  /** A text is the name of a die with faces of its own. */
  faces: Node | string;
  keep?: { count: number; highest: boolean };
  explodes: boolean;
}

export type Node =
  | { kind: 'number'; value: number }
  | { kind: 'text'; text: string }
  | { kind: 'name'; name: string }
  | { kind: 'operator'; operator: Operator; left: Node; right: Node }
  | { kind: 'call'; name: string; args: Node[] }
  | DiceNode;

/** A name as it is compared: letter case, spaces and punctuation do not count. */
export function plainName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

/** What word processors put in place of the signs that were typed. */
const SIGNS: Record<string, string> = {
  '−': '-',
  '–': '-',
  '×': '*',
  '÷': '/',
  '≤': '<=',
  '≥': '>=',
  '≠': '<>',
  '“': '"',
  '”': '"',
  '‘': "'",
  '’': "'",
};
const SAME: Record<string, Operator> = { '==': '=', '!=': '<>' };
const END = String.raw`(?![\p{L}\p{M}\p{N}_])`;
const sticky = (source: string) => new RegExp(source, 'iuy');
const NUMBER = /\d+(?:\.\d+)?|\.\d+/y;
const FACES = sticky(String.raw`d(?:(\d+|%)(?=k[hl]?\d*${END}|${END})|(?=\())`);
const KEEP = sticky(String.raw`k([hl]?)(\d*)`);
const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
/** A column's name may have spaces, so a name runs on until an operator's word. */
const NAME = sticky(String.raw`${WORD}(?:\.[\p{L}\p{M}\p{N}_]+| +(?!(?:and|or|not|d\d+)${END})${WORD})*`);
const [OR, AND, NOT] = [`or${END}|\\|\\|`, `and${END}|&&`, `not${END}(?!\\s*\\()`].map(sticky);
const QUOTED = /"[^"]*"|'[^']*'/y;
const ONE: Node = { kind: 'number', value: 1 };

/**
 * `ownDice` are the plain names of dice with faces of their own. The parser is our own because names hold spaces and
 * `and` is both an operator and a function, in any letter case.
 */
export function parse(text: string, ownDice: readonly string[] = []): Node {
  if (text.length > LIMITS.characters) {
    throw new FormulaError(`A formula may have ${LIMITS.characters} characters, and this has ${text.length}.`);
  }
  const plain = text.replace(/[−–×÷≤≥≠“”‘’]/g, (sign) => SIGNS[sign]).replace(/[！-～]/g, (c) => c.normalize('NFKC'));
  return new Parser(plain.trim().replace(/^=/, ''), ownDice).whole();
}

class Parser {
  private readonly text: string;
  private readonly ownDice: readonly string[];
  private at = 0;
  private depth = 0;

  constructor(text: string, ownDice: readonly string[]) {
    this.text = text;
    this.ownDice = ownDice;
  }

  whole(): Node {
    if (this.text.trim() === '') throw new FormulaError('The formula is empty.');
    const node = this.or();
    if (this.take(/$/y) === undefined) this.fail('an operator such as + or *');
    return node;
  }

  private or(): Node {
    return this.nested(() => this.joined('or', OR, () => this.joined('and', AND, () => this.not())));
  }

  private joined(name: string, word: RegExp, part: () => Node): Node {
    const args = [part()];
    while (this.take(word)) args.push(part());
    return args.length === 1 ? args[0] : { kind: 'call', name, args };
  }

  private not(): Node {
    if (this.take(NOT)) return { kind: 'call', name: 'not', args: [this.nested(() => this.not())] };
    const comparison = /<=|>=|<>|!=|==|[<>=]/y;
    const left = this.sum();
    const sign = this.take(comparison)?.[0];
    if (sign === undefined) return left;
    const right = this.sum();
    if (this.take(comparison)) {
      throw new FormulaError(`"${this.text}" compares three things at once. Write it as in: a < b and b < c.`);
    }
    return { kind: 'operator', operator: SAME[sign] ?? sign, left, right };
  }

  private sum(): Node {
    return this.chain(/[-+]/y, () => this.chain(/[*/]/y, () => this.signed()));
  }

  private chain(signs: RegExp, part: () => Node): Node {
    let left = part();
    for (let sign = this.take(signs); sign; sign = this.take(signs)) {
      left = { kind: 'operator', operator: sign[0] as Operator, left, right: part() };
    }
    return left;
  }

  private signed(): Node {
    const sign = this.take(/[-+]/y)?.[0];
    if (sign === undefined) return this.value();
    const right = this.nested(() => this.signed());
    return { kind: 'operator', operator: sign as Operator, left: { kind: 'number', value: 0 }, right };
  }

  private value(): Node {
    const quoted = this.take(QUOTED)?.[0];
    if (quoted !== undefined) return { kind: 'text', text: quoted.slice(1, -1) };
    const digits = this.take(NUMBER)?.[0];
    if (digits !== undefined) {
      const number: Node = { kind: 'number', value: Number(digits) };
      if (number.value > Number.MAX_SAFE_INTEGER) throw new FormulaError(`The number ${digits} is too large.`);
      // Designers write a roll to beat as 4+, and inches as 6".
      return this.match(/\+(?=\s*(?:$|[,;)]))|"/y) ? number : (this.dice(number) ?? number);
    }
    if (this.take(/\(/y)) {
      const inner = this.bracketed();
      return this.dice(inner) ?? inner;
    }
    const dice = this.dice(ONE);
    if (dice !== undefined) return dice;
    const name = this.take(NAME)?.[0] ?? this.fail('a number, a name or dice');
    if (!this.take(/\(/y)) return { kind: 'name', name };
    const args: Node[] = [];
    if (this.take(/\)/y)) return { kind: 'call', name, args };
    do args.push(this.or());
    while (this.take(/[,;]/y));
    if (!this.take(/\)/y)) this.fail('a comma or a closing bracket');
    return { kind: 'call', name, args };
  }

  private bracketed(): Node {
    const inner = this.or();
    if (!this.take(/\)/y)) this.fail('a closing bracket');
    return inner;
  }

  private dice(count: Node): Node | undefined {
    const faces = this.faces();
    if (faces === undefined) return undefined;
    const explodes = this.match(/!(?!=)/y) !== undefined;
    const kept = this.match(KEEP);
    const keep = kept && { count: Number(kept[2] || 1), highest: kept[1].toLowerCase() !== 'l' };
    return { kind: 'dice', count, faces, keep, explodes };
  }

  private faces(): Node | string | undefined {
    const plain = this.take(FACES);
    if (plain?.[1] !== undefined) return { kind: 'number', value: plain[1] === '%' ? 100 : Number(plain[1]) };
    if (plain !== undefined && this.match(/\(/y)) return this.bracketed();
    const start = this.at;
    const word = plainName(this.take(NAME)?.[0] ?? '');
    const own = this.ownDice.find((name) => word === name) ?? this.ownDice.find((name) => word === `d${name}`);
    if (own === undefined) this.at = start;
    return own;
  }

  private nested(read: () => Node): Node {
    if (++this.depth > LIMITS.depth) throw new FormulaError(`A formula may nest ${LIMITS.depth} deep at most.`);
    const node = read();
    this.depth--;
    return node;
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    while (/\s/.test(this.text.charAt(this.at))) this.at++;
    return this.match(pattern);
  }

  private match(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text) ?? undefined;
    if (found !== undefined) this.at += found[0].length;
    return found;
  }

  private fail(wanted: string): never {
    const rest = this.text.slice(this.at).trim();
    const where = rest === '' ? 'at the end' : `before "${rest.slice(0, 20)}"`;
    throw new FormulaError(`The formula "${this.text}" needs ${wanted} ${where}.`);
  }
}
