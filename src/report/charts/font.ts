import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkitten';

/** The first is shipped with the tool. Verdana has nearly its widths, for a reader who opens an SVG elsewhere. */
export const FONT = 'DejaVu Sans, Verdana, sans-serif';

const fonts: Font[] = [];
/** By weight, and then by code point. */
const advances: number[][] = [[], []];

export function fontFile(bold: boolean): string {
  return createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/DejaVuSans${bold ? '-Bold' : ''}.ttf`);
}

function fontOf(bold: boolean): Font {
  fonts[Number(bold)] ??= create(readFileSync(fontFile(bold))) as Font;
  return fonts[Number(bold)];
}

/** In pixels, from the font's own table. A letter that it lacks is given a full square, as Chinese takes. */
export function textWidth(text: string, size: number, bold = false): number {
  const font = fontOf(bold);
  const known = advances[Number(bold)];
  let width = 0;
  for (const letter of text) {
    const code = letter.codePointAt(0) ?? 0;
    known[code] ??= font.hasGlyphForCodePoint(code) ? font.glyphForCodePoint(code).advanceWidth : font.unitsPerEm;
    width += known[code];
  }
  return (width * size) / font.unitsPerEm;
}

export function fontCovers(text: string): boolean {
  return (text.match(/[^\p{ASCII}]/gu) ?? []).every((letter) =>
    fontOf(false).hasGlyphForCodePoint(letter.codePointAt(0) ?? 0),
  );
}
