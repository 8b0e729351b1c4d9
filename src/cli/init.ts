import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../input/problems.ts';
import { commandLine } from '../report/text.ts';
import { writeNewFiles } from './new-files.ts';
import { EXIT, print } from './terminal.ts';

const STARTER = fileURLToPath(new URL('../../starter', import.meta.url));
const BUILT = fileURLToPath(new URL('../../dist', import.meta.url));
/** The starter's files point here, so that an editor completes them with nothing installed. */
const FOR_EDITORS = '.evenkeel';
const ENTRIES = ['.', 'boards', 'games', 'testing'];

export default async function init(folder: string): Promise<number> {
  if (folder === '') throw new InputError('init needs the name of a folder, or "." for this one.');
  const copies = (paths: string[], from: string, into: string) =>
    paths.map((path) => ({ file: resolve(into, path), content: readFileSync(join(from, path), 'utf8') }));
  writeNewFiles([
    ...copies(readdirSync(STARTER), STARTER, folder),
    ...copies(['experiment.schema.json', ...declarations()], BUILT, join(folder, FOR_EDITORS)),
  ]);

  const next = (command: string, file: string) => `  ${commandLine(command, join(folder, file))}`;
  const lines = [
    `Written to ${folder}: the rules are in game.ts, and the units in units.csv. Try:`,
    '',
    next('check', 'balance.yaml'),
    ...['balance.yaml', 'compare.yaml', 'price.yaml'].map((file) => next('run', file)),
  ];
  print(lines.join('\n'));
  return EXIT.done;
}

/** The type declarations of the entry points, and all that they import. */
function declarations(): string[] {
  const paths = new Set(ENTRIES.map((entry) => join(entry, 'index.d.ts')));
  for (const path of paths) {
    const imports = readFileSync(join(BUILT, path), 'utf8').matchAll(/(?:from |import\()['"](\..*?)\.[jt]s['"]/g);
    for (const [, imported] of imports) paths.add(join(dirname(path), `${imported}.d.ts`));
  }
  return [...paths];
}
