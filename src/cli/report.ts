import { join } from 'node:path';
import { republish } from '../run/publish.ts';
import { EXIT, print } from './terminal.ts';

export default async function report(path: string): Promise<number> {
  const folder = await republish(path);
  print(`The report is ${join(folder, 'report.html')}, with report.md and charts/ beside it.`);
  return EXIT.done;
}
