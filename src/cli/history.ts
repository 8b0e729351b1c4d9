import { counted } from '../report/numbers.ts';
import { commandLine, plain, sentence, wrap } from '../report/text.ts';
import { listRuns } from '../run/history.ts';
import { locate, prune } from '../store/history.ts';
import { EXIT, localTime, print, terminal, wholeNumber } from './terminal.ts';

const INDENT = '    ';

export default async function history(path: string, flags: { prune?: string; json?: boolean }): Promise<number> {
  const { folder } = locate(path);
  const gone = flags.prune === undefined ? undefined : prune(folder, wholeNumber('--prune', flags.prune, 0));
  const runs = await listRuns(folder);
  if (flags.json) {
    print(JSON.stringify(runs));
    return EXIT.done;
  }
  if (gone !== undefined) print(`Deleted ${counted(gone.length, 'earlier run')}.\n`);
  for (const { number, when, isLatest, changes, answer } of runs) {
    print([`Run ${number}`, when && localTime(when), isLatest && '(the latest)'].filter(Boolean).join('  '));
    for (const change of changes) print(`${INDENT}Changed: ${plain(change)}`);
    for (const line of wrap(sentence(answer), terminal().width - INDENT.length, (text) => text.length)) {
      print(INDENT + line);
    }
  }
  const example = `${folder.replace(/[\\/]+$/, '')}@${runs[0].number}`;
  if (runs.length > 1) print(`\nTo open an earlier run, add its number: ${plain(commandLine('report', example))}`);
  return EXIT.done;
}
