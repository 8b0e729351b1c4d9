import { isNode, isScalar, type Pair, parseDocument, visit } from 'yaml';

/** A line that YAML reads otherwise than a designer means it. */
export interface Trap {
  offset: number;
  message: string;
}

const quoted = (text: string) => (text.includes('"') ? `'${text.replaceAll("'", "''")}'` : `"${text}"`);
const parse = (text: string) => parseDocument(text, { prettyErrors: false, uniqueKeys: false, logLevel: 'silent' });

interface Fix {
  from: number;
  to: number;
  text: string;
  cause: string;
}

/** Each trap in a rulebook's text, with its line corrected. `isSuspect` is false if it parsed, with no empty value. */
export function yamlTraps(text: string, isSuspect: boolean): Trap[] {
  const fixes = textFixes(text);
  if (fixes.length === 0 && isSuspect) fixes.push(...treeFixes(text));
  const byLine = new Map<number, Fix[]>();
  for (const fix of fixes) {
    const start = text.lastIndexOf('\n', fix.from) + 1;
    byLine.set(start, [...(byLine.get(start) ?? []), fix]);
  }
  return [...byLine].map(([start, own]) => {
    const sorted = own.toSorted((a, b) => b.from - a.from);
    const whole = sorted.reduce((all, fix) => all.slice(0, fix.from) + fix.text + all.slice(fix.to), text);
    const line = whole.slice(start).split('\n', 1)[0].trim();
    return { offset: own[0].from, message: `${own[0].cause} Write: ${line}` };
  });
}

function textFixes(text: string): Fix[] {
  const found = (pattern: RegExp, replacement: string, cause: string) =>
    [...text.matchAll(pattern)].flatMap(({ index, 0: written }) => {
      const before = text.slice(text.lastIndexOf('\n', index) + 1, index);
      const isQuoted = /(^|[:,[{]\s*)("[^"]*|'[^']*)$/.test(before);
      return /(^|\s)#/.test(before) || isQuoted
        ? []
        : { from: index, to: index + written.length, text: replacement, cause };
    });
  return [
    ...found(
      /(?<=\.xls[xm]) +#(?=[^\s#])/gi,
      '#',
      "YAML takes a # after a space for a comment, so the sheet's name is lost.",
    ),
    ...found(/(?<=: +)-(?= *(?:$|[,}]| #))/gm, '"-"', 'YAML takes a dash on its own for the start of a list.'),
  ];
}

function treeFixes(text: string): Fix[] {
  const document = parse(text);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault !== undefined) return quotingFix(text, fault.pos[0]);
  const fixes: Fix[] = [];
  visit(document, {
    Map(_, map) {
      if (map.flow) fixes.push(...flowFixes(text, map.items));
    },
  });
  return fixes;
}

/** Inside braces, a piece with no colon is the rest of the value before it. */
function flowFixes(text: string, pairs: readonly Pair[]): Fix[] {
  const fixes: Fix[] = [];
  let open: { from: number; fix?: Fix } | undefined;
  for (const { key, value } of pairs) {
    const [from, to] = (isNode(key) && key.range) || [0, 0];
    const glued = value === null ? /^([\w.]+):(\S.*)$/.exec(text.slice(from, to)) : null;
    if (glued !== null) {
      fixes.push({ from, to, text: `${glued[1]}: ${glued[2]}`, cause: 'YAML needs a space after a colon.' });
      open = undefined;
    } else if (value !== null) {
      open = isScalar(value) && value.type === 'PLAIN' && value.range ? { from: value.range[0] } : undefined;
    } else if (open !== undefined) {
      const fix = {
        from: open.from,
        to,
        text: quoted(text.slice(open.from, to)),
        cause: 'Inside { }, YAML ends a value at a comma.',
      };
      if (open.fix === undefined) fixes.push(fix);
      open.fix = Object.assign(open.fix ?? fix, fix);
    }
  }
  return fixes;
}

/** A value that starts with a sign of YAML's own, or holds a colon, is mended by quotation marks. */
function quotingFix(text: string, offset: number): Fix[] {
  const start = text.lastIndexOf('\n', Math.max(0, offset - 1)) + 1;
  const line = text.slice(start).split('\n', 1)[0];
  const [, key, value] = /^(\s*[^\s:#][^:#]*: +)([^{\s].*?)(?: +#.*| *)$/.exec(line) ?? [];
  if (value === undefined || /^[\w ]+: /.test(value) || /^\[|^["'][^"']*$/.test(value)) return [];
  const from = start + key.length;
  const fix = {
    from,
    to: from + value.length,
    text: quoted(value),
    cause: 'YAML cannot read this value without quotation marks.',
  };
  const { errors, warnings } = parse(text.slice(0, from) + fix.text + text.slice(fix.to));
  return [...errors, ...warnings].some(({ pos }) => pos[0] <= start + line.length + 3) ? [] : [fix];
}
