import type { RandomForce } from '../engine/params.ts';
import type { GameRecord, ParamRecord, RunRecord, VariantRecord } from '../findings/results.ts';
import { formatNumber } from './numbers.ts';

/** Users' text on one line, without the characters that drive a terminal, reverse a line or are illegal in XML. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufffe\uffff]+/gu, ' ');
}

/** `a, b and c` */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** `a, b and 5 more`, of a list that may be too long for a sentence. */
export function listedSome(items: readonly string[], most: number): string {
  if (items.length <= most + 1) return listed(items);
  return listed([...items.slice(0, most), `${formatNumber(items.length - most)} more`]);
}

/** Ends the text with a full stop, unless it is empty or already ended. */
export function sentence(text: string): string {
  return /(^|[.?!])$/.test(text.trim()) ? text.trim() : `${text.trim()}.`;
}

/** Breaks text into lines that fit: between words where it can, and inside a word where it must. */
export function wrap(text: string, width: number, measure: (text: string) => number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of plain(text).split(' ').filter(Boolean)) {
    if (line && measure(`${line} ${word}`) <= width) {
      line += ` ${word}`;
      continue;
    }
    if (line) lines.push(line);
    line = '';
    // A path breaks after a dot, if that is enough.
    const pieces = word.split(/(?<=\p{L}\.)(?=\p{L})/u).flatMap((part) => (measure(part) > width ? [...part] : part));
    for (const piece of pieces) {
      if (line && measure(line + piece) > width) {
        lines.push(line);
        line = '';
      }
      line += piece;
    }
  }
  return [...lines, line];
}

/** An `evenkeel` command as it would be typed, quoted so that a shell takes each word as text. */
export function commandLine(...words: (string | number)[]): string {
  return ['evenkeel', ...words.map(String).map(quoted)].join(' ');
}

function quoted(word: string): string {
  if (/^[\w@+=:,./-]+$/.test(word)) return word;
  // Double quotes work in every shell, but leave these characters alive.
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** A parameter's value on one line: a force as counts, and a text of many lines, such as a map, by its size. */
export function valueText(value: VariantRecord['params'][string]): string {
  if (Array.isArray(value)) return forceText(value);
  if (typeof value === 'object' && 'random' in value) {
    const { points, faction } = value.random as RandomForce;
    return `random ${faction ? `${faction} ` : ''}lists of ${points} points`;
  }
  if (typeof value === 'object') return 'a new row';
  const lines = String(value).trim().split('\n');
  return lines.length > 1 ? `(${lines.length} lines of text)` : String(value);
}

/** `2 tank, 1 interceptor` */
function forceText(units: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const unit of units) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  return [...counts].map(([unit, count]) => `${count} ${unit}`).join(', ') || 'nothing';
}

/** A table's cell has its column's declaration, and no default if its row is new. */
export function declaredAt({ params }: GameRecord, path: string): ParamRecord | undefined {
  const owner = params.find((param) => path === param.path || path.startsWith(`${param.path}.`));
  if (owner?.rows === undefined) return owner;
  const [row, name] = path.slice(owner.path.length + 1).split('.');
  const column = owner.columns?.find((candidate) => candidate.path === name);
  return column && { ...column, default: Object.hasOwn(owner.rows, row) ? owner.rows[row][name] : undefined };
}

const LONGEST_DOC = 70;

/** A parameter as its game describes it, with the path beside it: `points for a crystal (vp.crystal)`. */
export function paramName({ games, experiment }: RunRecord, path: string): string {
  const doc = games[experiment.base.game]?.params.find((param) => param.path === path)?.doc;
  const [phrase] = doc?.split(/[.:;,](?: |$)/) ?? [''];
  if (phrase === '' || phrase.length > LONGEST_DOC) return path;
  // "the map (map)" would say the same thing twice.
  if (phrase.replace(/^the /i, '').toLowerCase() === path.toLowerCase()) return path;
  return `${phrase.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase())} (${path})`;
}
