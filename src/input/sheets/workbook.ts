import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { MAX_DEPTH, MAX_UNPACKED_MEGABYTES } from '../limits.ts';
import { InputError } from '../problems.ts';
import { decodeText, MEGABYTE } from '../text-file.ts';

type Attributes = Record<string, string | undefined>;

/** Tags come without their namespace's prefix. */
interface Visitor {
  open?(tag: string, attributes: Attributes, parent: string | undefined): void;
  /** `text` is the element's own. `ancestors` run from the root down. */
  close?(tag: string, text: string, ancestors: readonly string[]): void;
}

export interface SheetEntry {
  name: string;
  part: string;
  isHidden: boolean;
}

/** What a cell's style makes of a stored number. */
export type NumberStyle = 'plain' | 'percent' | 'date';

/** The parts of an xlsx file that all its sheets share. */
export class Workbook {
  /** What messages call the file. */
  readonly name: string;
  readonly sheets: SheetEntry[] = [];
  readonly strings: string[] = [];
  readonly styles: NumberStyle[] = [];
  /** Saved by a program that computes no formulas, and asks whoever opens it to do so. */
  isUncalculated = false;
  private readonly bytes: Uint8Array;
  private unpacked = 0;

  constructor(bytes: Uint8Array, name: string) {
    this.bytes = bytes;
    this.name = name;
    const main = this.relations('').find(({ kind }) => kind === 'officeDocument');
    if (main === undefined) throw this.unreadable();
    const relations = this.relations(main.part);
    const worksheets = new Map(relations.filter(({ kind }) => kind === 'worksheet').map(({ id, part }) => [id, part]));
    this.visit(main.part, {
      open: (tag, attributes) => {
        if (tag === 'calcPr') this.isUncalculated = /^(1|true)$/.test(attributes.fullCalcOnLoad ?? '');
        const part = worksheets.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
        if (tag !== 'sheet' || part === undefined) return;
        this.sheets.push({ name: attributes.name ?? '', part, isHidden: /hidden/i.test(attributes.state ?? '') });
      },
    });
    if (this.sheets.length === 0) throw this.unreadable();
    const partOf = (wanted: string) => relations.find(({ kind }) => kind === wanted)?.part;
    this.readStrings(partOf('sharedStrings'));
    this.readStyles(partOf('styles'));
  }

  /** Walks one XML part of the archive. */
  visit(part: string, visitor: Visitor): void {
    const parser = new SaxesParser();
    const ancestors: string[] = [];
    let text = '';
    parser.on('opentag', ({ name, attributes }) => {
      const tag = name.slice(name.indexOf(':') + 1);
      visitor.open?.(tag, attributes, ancestors.at(-1));
      if (ancestors.push(tag) > MAX_DEPTH) throw this.unreadable();
      text = '';
    });
    const gather = (more: string) => {
      text += more;
    };
    parser.on('text', gather);
    parser.on('cdata', gather);
    parser.on('closetag', () => {
      const tag = ancestors.pop() as string;
      visitor.close?.(tag, text, ancestors);
    });
    parser.on('error', () => {
      throw this.unreadable();
    });
    parser.write(this.unpack(part)).close();
  }

  unreadable(): InputError {
    return new InputError(
      `${this.name}: This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.`,
    );
  }

  private unpack(part: string): string {
    let bytes: Uint8Array | undefined;
    try {
      const files = unzipSync(this.bytes, {
        filter: ({ name, originalSize }) => {
          if (name.replaceAll('\\', '/').toLowerCase() !== part.toLowerCase()) return false;
          this.unpacked += originalSize;
          return this.unpacked <= MAX_UNPACKED_MEGABYTES * MEGABYTE;
        },
      });
      [bytes] = Object.values(files);
    } catch {
      throw this.unreadable();
    }
    if (this.unpacked > MAX_UNPACKED_MEGABYTES * MEGABYTE) {
      throw new InputError(`${this.name}: Unpacked, it is over the limit of ${MAX_UNPACKED_MEGABYTES} MB.`);
    }
    if (bytes === undefined) throw this.unreadable();
    return decodeText(bytes);
  }

  /** The parts that `owner` refers to. The archive itself is the owner called ''. */
  private relations(owner: string) {
    const folder = posix.dirname(owner);
    const relations: { id?: string; kind: string; part: string }[] = [];
    this.visit(posix.join(folder, '_rels', `${posix.basename(owner)}.rels`), {
      open(_, { Id: id, Type: type, Target: target }) {
        if (type === undefined || target === undefined) return;
        const part = target.startsWith('/') ? target.slice(1) : posix.join(folder, target);
        relations.push({ id, kind: posix.basename(type), part });
      },
    });
    return relations;
  }

  private readStrings(part: string | undefined): void {
    if (part === undefined) return;
    let runs = '';
    this.visit(part, {
      close: (tag, text, ancestors) => {
        if (isShownText(tag, ancestors)) runs += text;
        if (tag !== 'si') return;
        this.strings.push(runs);
        runs = '';
      },
    });
  }

  private readStyles(part: string | undefined): void {
    if (part === undefined) return;
    const custom = new Map<string | undefined, NumberStyle>();
    this.visit(part, {
      open: (_, { numFmtId, formatCode = '' }, parent) => {
        if (parent === 'numFmts') custom.set(numFmtId, styleOfCode(formatCode));
        if (parent === 'cellXfs') this.styles.push(custom.get(numFmtId) ?? builtInStyle(Number(numFmtId)));
      },
    });
  }
}

/** `rPh` holds a pronunciation, which the cell does not show. */
export function isShownText(tag: string, ancestors: readonly string[]): boolean {
  return tag === 't' && ancestors.at(-1) !== 'rPh';
}

/** The formats that ECMA-376 numbers in advance. */
function builtInStyle(id: number): NumberStyle {
  if (id === 9 || id === 10) return 'percent';
  const isDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
  return isDate ? 'date' : 'plain';
}

function styleOfCode(code: string): NumberStyle {
  const symbols = code.replace(/"[^"]*"|\[[^[\]]*\]|[\\_*]./g, '');
  if (symbols.includes('%')) return 'percent';
  return /[dmyhs]/i.test(symbols) && !/#|general|standard/i.test(symbols) ? 'date' : 'plain';
}
