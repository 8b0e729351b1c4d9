// Edits to a user's text files, which leave every other byte as it was.

import { decodeText } from '../input/text-file.ts';

const MARK = '\uFEFF';
const utf8 = (text: string) => Buffer.from(text);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

/** By character, the bytes of Windows-1252 that are not ASCII. */
const WINDOWS_1252 = new Map(Array.from({ length: 128 }, (_, at) => [decodeText(Uint8Array.of(128 + at)), 128 + at]));

function windows1252(text: string): Buffer | undefined {
  const bytes = [...text].map((letter) => (letter < '\x80' ? letter.charCodeAt(0) : WINDOWS_1252.get(letter)));
  return bytes.every((byte) => byte !== undefined) ? Buffer.from(bytes) : undefined;
}

const ENCODINGS = [utf8, utf16, (text: string) => utf16(text).swap16()]
  .flatMap((encode): ((text: string) => Buffer | undefined)[] => [(text) => encode(MARK + text), encode])
  .concat(windows1252);

/** `text`, with the encoding and the line ends of the file that it replaces. */
export function encodedLike(original: Uint8Array | undefined, text: string): Uint8Array {
  if (original === undefined) return utf8(text);
  const bytes = Buffer.from(original);
  const old = decodeText(bytes);
  // A line break inside a cell is often a bare one, so the commonest kind decides.
  const [returns, feeds] = [0x0d, 0x0a].map((code) => bytes.filter((byte) => byte === code).length);
  const likely = feeds === 0 && returns > 0 ? '\r' : returns > 0 && 2 * returns >= feeds ? '\r\n' : '\n';
  const ended = (lines: string, end: string) => lines.replaceAll('\n', end);
  for (const end of [likely, '\n', '\r\n']) {
    const encode = ENCODINGS.find((each) => each(ended(old, end))?.equals(bytes));
    if (encode !== undefined) return encode(ended(text, end)) ?? utf8(MARK + ended(text, end));
  }
  // Its line ends are mixed, so the encoding is told with those left out.
  const bare = (some: Uint8Array | undefined) => Buffer.from(some?.filter((byte) => ![0, 10, 13].includes(byte)) ?? []);
  const encode = ENCODINGS.find((each) => bare(each(old)).equals(bare(bytes)));
  return encode?.(ended(text, likely)) ?? utf8(MARK + ended(text, likely));
}

/** Rows count from 1, as a spreadsheet shows them, and columns from 0. */
export type CsvEdit =
  | { row: number; column: number; text: string }
  | { remove: number }
  | { after: number; cells: ReadonlyMap<number, string>; width: number };

export function editCsv(text: string, delimiter: string, edits: readonly CsvEdit[]): string {
  const rows = recordsOf(text, delimiter);
  const added = new Map<number, string[][]>();
  const removed = new Set<number>();
  const spelt = (cell: string, like = '') => {
    // A spreadsheet would run it as a formula. Our reader takes the mark off again.
    const safe = /^([=@]|[+-].*[^\d.,%"+\s])/.test(cell) ? `'${cell}` : cell;
    const isQuoted = /^\s*"/.test(like) || safe.includes(delimiter) || /["\n]/.test(safe);
    const padding = (isQuoted ? /^ *(?=")/ : /^ *(?=\S)/).exec(like)?.[0] ?? '';
    return padding + (isQuoted ? `"${safe.replaceAll('"', '""')}"` : safe);
  };
  for (const edit of edits) {
    if ('remove' in edit) removed.add(edit.remove);
    else if ('after' in edit) {
      const cells = Array.from({ length: edit.width }, (_, column) => spelt(edit.cells.get(column) ?? ''));
      added.set(edit.after, [...(added.get(edit.after) ?? []), cells]);
    } else {
      const cells = rows[edit.row - 1];
      while (cells.length < edit.column) cells.push('');
      cells[edit.column] = spelt(edit.text, cells[edit.column]);
    }
  }
  return rows
    .flatMap((cells, at) => [...(removed.has(at + 1) ? [] : [cells]), ...(added.get(at + 1) ?? [])])
    .map((cells) => cells.join(delimiter))
    .join('\n');
}

/** Each cell just as it is written, with its quotation marks and spaces. */
function recordsOf(text: string, delimiter: string): string[][] {
  const mark = `\\u{${delimiter.charCodeAt(0).toString(16)}}`;
  const cell = new RegExp(`( *"(?:[^"]|"")*"(?!")[^${mark}\\n]*|[^${mark}\\n]*)(${mark}|\\n|$)`, 'guy');
  const rows: string[][] = [[]];
  for (const [, written, end] of text.matchAll(cell)) {
    rows[rows.length - 1].push(written);
    if (end === '') break;
    if (end === '\n') rows.push([]);
  }
  return rows;
}
