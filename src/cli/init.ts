import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { InputError } from '../input/problems.ts';
import { commandLine } from '../report/text.ts';
import { type NewFile, writeNewFiles } from './new-files.ts';
import { EXIT, print } from './terminal.ts';
import { workbookOf } from './write-workbook.ts';

const STARTER = fileURLToPath(new URL('../../starter', import.meta.url));
const RULEBOOKS = fileURLToPath(new URL('../../rulebooks', import.meta.url));
const BUILT = fileURLToPath(new URL('../../dist', import.meta.url));
/** The starter's files point here, so that an editor completes them with nothing installed. */
const FOR_EDITORS = '.evenkeel';
const ENTRIES = ['.', 'boards', 'games', 'testing'];
const RULEBOOK = 'rulebook.yaml';
const WORKBOOK = 'army.xlsx';

export default async function init(folder: string, { template }: { template: string }): Promise<number> {
  const names = writeTemplate(folder, template);
  const hasCode = names.includes('game.ts');
  const next = (command: string, file: string) => `  ${commandLine(command, join(folder, file))}`;
  const questions = names.filter((name) => name.endsWith('.yaml'));
  const sheets = hasCode ? names.filter((name) => name.endsWith('.csv')) : [WORKBOOK];
  const numbers = sheets.length > 0 ? `, and their numbers in ${sheets.join(' and ')}` : '';
  const lines = [
    `Written to ${folder}: the rules are in ${hasCode ? 'game.ts' : RULEBOOK}${numbers}. Try:`,
    '',
    ...(hasCode ? [next('check', questions[0])] : []),
    ...questions.map((file) => next('run', file)),
  ];
  print(lines.join('\n'));
  return EXIT.done;
}

/** Each folder of `starter` is a template. One with no code also gets the squad rulebook. Gives its own files. */
export function writeTemplate(folder: string, template: string): string[] {
  if (folder === '') throw new InputError('init needs the name of a folder, or "." for this one.');
  const templates = readdirSync(STARTER).filter((name) => statSync(join(STARTER, name)).isDirectory());
  if (!templates.includes(template)) {
    throw new InputError(`There is no template "${template}". Choose one of: ${templates.join(', ')}.`);
  }
  const copies = (paths: string[], from: string, into: string) =>
    paths.map((path) => ({ file: resolve(into, path), content: readFileSync(join(from, path)) }));
  const source = join(STARTER, template);
  const names = readdirSync(source).sort();
  const hasCode = names.includes('game.ts');
  writeNewFiles([
    ...copies(names, source, folder),
    ...(hasCode ? copies(['tsconfig.json'], STARTER, folder) : rulebookFiles(folder)),
    ...copies(['experiment.schema.json', ...(hasCode ? declarations() : [])], BUILT, join(folder, FOR_EDITORS)),
  ]);
  return names;
}

/** The shipped squad rulebook, with its tables moved into one workbook. */
function rulebookFiles(folder: string): NewFile[] {
  const sheets: Record<string, string[][]> = {};
  const shipped = readFileSync(join(RULEBOOKS, 'squads.yaml'), 'utf8');
  const rules = shipped.replace(/^(\w+): (\S+\.csv)$/gm, (_, table: string, file: string) => {
    const sheet = table[0].toUpperCase() + table.slice(1);
    sheets[sheet] = parse(readFileSync(join(RULEBOOKS, file)));
    return `${table}: ${WORKBOOK}#${sheet}`;
  });
  return [
    { file: resolve(folder, RULEBOOK), content: rules },
    { file: resolve(folder, WORKBOOK), content: workbookOf(sheets) },
  ];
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
