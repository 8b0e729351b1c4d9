import { rmSync, writeFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { Document, isCollection, isScalar, visit } from 'yaml';
import { InputError } from '../input/problems.ts';
import { folderName, refTo } from '../input/text-file.ts';
import { startTask } from '../run/start-task.ts';
import type { Change, Folder } from './folder.ts';
import { TASKS } from './runs.ts';
import { openYaml } from './settings.ts';
import type { GameEntry, Problem } from './views.ts';

/** An ordinary experiment file with these keys. It starts from the game's set-up, and is checked before it is kept. */
export async function newQuestion(
  folder: Folder,
  game: GameEntry,
  keys: Record<string, unknown>,
  taken: string[],
): Promise<Change> {
  const home = posix.dirname(game.setup ?? game.id);
  const setup = game.kind !== 'rulebook' && game.setup ? openYaml(folder.resolve(game.setup)) : undefined;
  const inherited = ['params', 'agents', 'maxSteps', 'gameTimeout'].map((key) => [
    key,
    setup?.at(key).value ?? undefined,
  ]);
  const ref = game.kind === 'built-in' ? game.id : refTo(resolve(game.id), resolve(home));
  const { title, game: _, ...rest } = keys;
  const document = new Document({ title, game: ref, ...Object.fromEntries(inherited), ...rest });
  visit(document, (_key, node, path) => {
    const isPlain = (item: unknown) => isScalar(item) || isScalar(Reflect.get(item ?? {}, 'value'));
    if (isCollection(node) && path.length > 3 && node.items.every(isPlain)) node.flow = true;
  });
  const text = document.toString({ lineWidth: 120 });

  const words = String(title ?? '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['question'];
  const isTaken = (name: string) => taken.some((file) => posix.parse(file).name === posix.basename(name));
  const path = folder.freeName(posix.join(home, folderName(words.slice(0, 6).join('-'))), '.yaml', isTaken);
  const draft = posix.join(home, `.${posix.basename(path)}`);
  writeFileSync(folder.resolve(draft), text, { flag: 'wx' });
  const problems = await problemsOf(draft).finally(() => rmSync(folder.resolve(draft), { force: true }));
  // The form has no lines, so a place in the draft would tell the reader nothing.
  const faults = problems.flatMap(({ isWarning, file, message, text }) =>
    isWarning ? [] : file === draft ? message : text,
  );
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return { path, before: undefined, after: Buffer.from(text) };
}

/** Reads an experiment apart from the server, since that runs its game's code. */
export async function problemsOf(file: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  await startTask(
    { module: TASKS, name: 'read' },
    { source: `./${file}` },
    {
      onEvent(event) {
        if (event.type === 'problem' || event.type === 'warning')
          problems.push({ ...event, isWarning: event.type === 'warning' });
      },
    },
  ).ended;
  return problems;
}
