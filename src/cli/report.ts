import { writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { InputError } from '../input/problems.ts';
import { republish } from '../run/publish.ts';
import { entryPath, locate, openStored } from '../store/history.ts';
import { onFile, PageFile } from './page-file.ts';
import { complain, EXIT, print } from './terminal.ts';

export default async function report(paths: string[], { out }: { out?: string }): Promise<number> {
  if (out !== undefined) return reportSeveral(paths, out);
  if (paths.length > 1) throw new InputError('Several results go into one file. Name it, as in --out balance.html.');
  const [path] = paths;
  const { folder, number } = locate(path);
  if (number !== undefined && !openStored(path).isLatest) {
    const file = join(folder, entryPath(number, 'html'));
    const page = await (await import('../run/history.ts')).runReport(path);
    onFile(file, () => writeFileSync(file, page));
    print(`The report of run ${number} is ${file}.`);
  } else print(`The report is ${join(await republish(folder), 'report.html')}, with report.md and charts/ beside it.`);
  return EXIT.done;
}

async function reportSeveral(paths: readonly string[], out: string): Promise<number> {
  if (/^\.(pdf|md|docx?)$/i.test(extname(out))) {
    throw new InputError('--out writes a web page, so end its name in .html. For a PDF, open that page and print it.');
  }
  const { QUESTIONS_MARK } = await import('../report/questions.tsx');
  const file = new PageFile(out, { flag: '--out', noun: 'report', mark: QUESTIONS_MARK });
  const { html, warnings } = await (await import('../run/history.ts')).reportOfSeveral(paths);
  file.save(html);
  for (const warning of warnings) complain(`Warning: ${warning}`);
  print(`The report is ${out}. It needs no other file. For a PDF, open it in a browser and print it.`);
  return EXIT.done;
}
