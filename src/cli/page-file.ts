import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../input/problems.ts';

interface PageKind {
  /** The flag that named the file. */
  flag: string;
  noun: string;
  /** The class of its `main` element, by which an earlier one is known. */
  mark: string;
}

/** A page that the user asked for by name. It replaces only an earlier one of its kind, and says so before any work. */
export class PageFile {
  private readonly file: string;
  private readonly kind: PageKind;

  constructor(file: string, kind: PageKind) {
    this.file = file;
    this.kind = kind;
    this.check();
  }

  save(page: string): void {
    // The page may take minutes to make, and the file may have come meanwhile.
    this.check();
    onFile(this.file, () => {
      mkdirSync(dirname(this.file), { recursive: true });
      writeFileSync(this.file, page);
    });
  }

  private check(): void {
    const { file } = this;
    const { flag, noun, mark } = this.kind;
    const wanted = `${flag} must name a file, such as ${noun}.html.`;
    if (file === '' || /[\\/]$/.test(file)) throw new InputError(wanted);
    const found = onFile(file, () => statSync(file, { throwIfNoEntry: false }));
    if (found === undefined) return;
    if (found.isDirectory()) throw new InputError(`${file} is a folder. ${wanted}`);
    // Users' text has its `<` escaped, so it cannot pass for the mark.
    if (found.isFile() && onFile(file, () => readFileSync(file).includes(`<body><main class="${mark}">`))) return;
    throw new InputError(`${file} is not an earlier ${noun}, so it will not be replaced. Name another file.`);
  }
}

const CAUSES: Record<string, string | undefined> = {
  ENOTDIR: 'part of its path is a file',
  EEXIST: 'part of its path is a file',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'its name is too long',
};

export function onFile<Result>(file: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause === undefined ? error : new InputError(`${file} cannot be written: ${cause}.`);
  }
}
