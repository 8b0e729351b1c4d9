import type { MovedFigure } from '../report/moved-figures.ts';
import { counted, formatNumber } from '../report/numbers.ts';
import { plain, sentence } from '../report/text.ts';
import { diffRuns } from '../run/history.ts';
import { EXIT, localTime, print, terminal } from './terminal.ts';
import { type Column, textTable } from './text-table.ts';

const COLUMNS: Column<MovedFigure>[] = [
  { head: 'Figure', cell: ({ name }) => name, name: true },
  { head: 'Before (95% interval)', cell: ({ before }) => before },
  { head: 'After (95% interval)', cell: ({ after }) => after },
];

export default async function diff(path: string, other: string | undefined, flags: { json?: boolean }) {
  const found = await diffRuns(path, other);
  if (flags.json) {
    print(JSON.stringify(found));
    return EXIT.done;
  }
  const { before, after, when, answers, changes, moved, compared, unmatched, least } = found;
  const say = (line: string) => print(plain(line));
  say(`Before: ${before}, ${localTime(when[0])}. ${sentence(answers[0])}`);
  say(`After:  ${after}, ${localTime(when[1])}. ${sentence(answers[1])}`);

  print(changes.length === 0 ? '\nNo input changed.' : '\nWhat changed');
  for (const { text, lines = [], isRepeat } of changes) {
    say(`  ${text}`);
    for (const line of isRepeat ? [] : lines) say(`      ${line}`);
  }

  const all = counted(compared, 'figure');
  if (compared === 0) print('\nThe two runs have no figure in common.');
  else if (moved.length === 0) print(`\nNo figure moved by more than luck, of ${all} compared.`);
  else {
    print(`\nWhat moved by more than luck: ${formatNumber(moved.length)} of ${all}`);
    for (const line of textTable(moved, COLUMNS, terminal().width, (text) => text)) print(line);
  }
  if (least !== undefined && least.change > 0 && changes.length > 0 && !moved.some(({ isMain }) => isMain)) {
    const points = counted(Number((100 * least.change).toPrecision(2)), 'point');
    say(
      `A change of less than about ${points} in ${least.name} could easily be missed. To see a smaller one, play more games.`,
    );
  }
  if (unmatched > 0) print(`Not compared, because only one run has them: ${counted(unmatched, 'figure')}.`);
  return EXIT.done;
}
