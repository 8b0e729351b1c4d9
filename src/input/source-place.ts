import { inspect } from 'node:util';
import { unknownName } from '../engine/nearest.ts';
import { shownPath } from './text-file.ts';

/** The text of a user's code by absolute path, the main file first. */
export type Sources = ReadonlyMap<string, string>;

/** Turns offsets into `file:line:column`. It searches by halves, since a file may have a fault on every line. */
export function placesIn(file: string, text: string): (offset: number) => string {
  const name = shownPath(file);
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (offset) => {
    let line = 0;
    let beyond = starts.length;
    while (beyond - line > 1) {
      const middle = (line + beyond) >> 1;
      if (starts[middle] <= offset) line = middle;
      else beyond = middle;
    }
    return `${name}:${line + 1}:${Math.max(0, offset - starts[line]) + 1}`;
  };
}

const placeAt = (file: string, text: string, offset: number) => placesIn(file, text)(offset);

/** Where a quoted string first stands in a file. */
export function placeOfText(sources: Sources, file: string, quoted: string): string {
  const text = sources.get(file) ?? '';
  return placeAt(file, text, Math.max(text.indexOf(`'${quoted}'`), text.indexOf(`"${quoted}"`)));
}

/** Where these keys are written, one after another: the file that has most of them, or else the default export. */
export function placeOfKeys(sources: Sources, keys: readonly string[]): string {
  const [[main, mainText]] = sources;
  let best = { found: 0, place: placeAt(main, mainText, mainText.search(/export\s+default|module\.exports/)) };
  for (const [file, text] of sources) {
    let offset = 0;
    for (const [index, key] of keys.entries()) {
      const word = key.replace(/[^\w]/g, '.');
      const next = text.slice(offset).search(new RegExp(`(?<![\\w.])${word}['"]?\\s*[:(=]`));
      if (next < 0) continue;
      offset += next;
      if (index >= best.found) best = { found: index + 1, place: placeAt(file, text, offset) };
    }
  }
  return best.place;
}

/** What a user's code threw, at the deepest line of their own. Compiling keeps lines, but not columns. */
export function failureIn(error: unknown, sources: Sources): string {
  const files = [...sources.keys()];
  const frames = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  const places = frames.flatMap((frame) => {
    const file = files.find((candidate) => frame.includes(`${candidate}:`));
    return file === undefined ? [] : `${shownPath(file)}:${Number.parseInt(frame.split(`${file}:`)[1], 10)}`;
  });
  // The compiler turns an imported `name` into `(0, _module.name)`.
  const thrown = error instanceof Error ? String(error) : `It threw ${inspect(error)}`;
  const cause = thrown.replace(/\(0 ?, _\w+\.(\w+)\)/g, '$1');
  return files.length === 0 ? cause : `${places[0] ?? shownPath(files[0])}: ${cause}`;
}

/** A user's file, and what it was compiled to. */
interface Compiled {
  file: string;
  source: string;
  code: string;
}

/**
 * Names the first thing that a file imports from `id`, and that is not there. Compiled, such a name is only `undefined`,
 * which no comparison objects to. The compiled code is what is searched, since it has dropped the imports of types.
 */
export function missingImport({ file, source, code }: Compiled, id: string, exports: unknown): string | undefined {
  const literal = (text: string) =>
    text.replace(/[^\w]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const quoted = `['"]${literal(id)}['"]`;
  const holder = new RegExp(`(_[\\w$]+) = (?:_interop\\w+\\()?await jitiImport\\(${quoted}\\)`, 'g');
  for (const [, variable] of code.matchAll(holder)) {
    for (const [, name] of code.matchAll(
      new RegExp(`(?<![\\w$.])${literal(variable)}\\.([\\p{ID_Continue}$]+)`, 'gu'),
    )) {
      // What is not an ES module is its own default export.
      if (name in Object(exports) || (name === 'default' && !Object(exports).__esModule)) continue;
      const written = name === 'default' ? '(?<=import\\s+)[\\w$]+' : `(?<![\\w$])${literal(name)}(?![\\w$])`;
      const offset = source.search(new RegExp(`${written}(?=[^;'"]*\\bfrom\\s*${quoted})`));
      if (offset < 0) continue;
      const known = Object.keys(Object(exports));
      const cause = name === 'default' ? 'It has no default export.' : unknownName('export', name, known);
      return `${placeAt(file, source, offset)}: Cannot import "${name}" from "${id}". ${cause}`;
    }
  }
  return undefined;
}
