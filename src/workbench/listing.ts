// What is in the folder. Files are only read here: none of their code is run.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { isRecord } from '../engine/param-values.ts';
import { hasFigures } from '../findings/results.ts';
import { MAX_MEGABYTES } from '../input/limits.ts';
import { isGamePath, RULEBOOK_FILE } from '../input/load-game.ts';
import { InputError } from '../input/problems.ts';
import { staleRules } from '../input/rules-stamp.ts';
import { CODE_FILE, decodeText, fileProblem, folderName } from '../input/text-file.ts';
import { answerOf } from '../report/answer.ts';
import { openStored, type StoredRun } from '../store/history.ts';
import { RUN_FILE } from '../store/stored-run.ts';
import { presentationOf, studies, studiesOf } from '../studies/index.ts';
import { PLAIN_QUESTION, QUESTIONS } from '../studies/questions.ts';
import type { Folder } from './folder.ts';
import type { GameEntry, QuestionEntry, StoredAnswer } from './views.ts';

/** How many folders down games and questions are looked for. */
export const DEPTH = 2;
export const SKIPPED = /^(\..*|~\$.*|node_modules|dist|tests)$/;
const MOST_FILES = 2000;

type Found =
  | { is: 'rulebook' | 'code'; name: string }
  | { is: 'question'; title: string; game: string; isPlain: boolean }
  | undefined;

export class Listing {
  private readonly folder: Folder;
  /** What was made of each file, while it stays as it is. */
  private readonly known = new Map<string, { stamp: string; value: unknown }>();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  /** Without their answers. */
  games(): GameEntry[] {
    const found = this.filesIn('', DEPTH).map((file) => ({ file, found: this.remembered(file, () => classify(file)) }));
    const games = new Map<string, GameEntry>();
    for (const { file, found: game } of found) {
      if (game === undefined || game.is === 'question') continue;
      games.set(file, {
        id: file,
        name: game.name,
        kind: game.is,
        setup: game.is === 'rulebook' ? file : undefined,
        questions: [],
      });
    }
    const questions = found.flatMap(({ file, found: question }) =>
      question?.is === 'question' ? { file, ...question } : [],
    );
    const nameOf = (file: string) => folderName(posix.parse(file).name);
    for (const { file, title, game: id } of questions.toSorted(
      (one, other) => Number(other.isPlain) - Number(one.isPlain),
    )) {
      const kind = !isGamePath(id) ? 'built-in' : RULEBOOK_FILE.test(id) ? 'rulebook' : 'code';
      const game = games.get(id) ?? { id, name: posix.parse(id).name, kind, questions: [] };
      games.set(id, game);
      game.setup ??= kind === 'rulebook' ? id : file;
      // The command writes under the folder that it was started in, which may be this one or the question's own.
      const [top, beside] = ['', posix.dirname(file)].map((from) => posix.join(from, 'results', nameOf(file)));
      const isOnly = questions.every((other) => other.file === file || nameOf(other.file) !== nameOf(file));
      game.questions.push({ file, title, results: isOnly && !existsSync(beside) ? top : beside });
    }
    return [...games.values()];
  }

  async answer({ file, results }: QuestionEntry): Promise<StoredAnswer | undefined> {
    const record = `${results}/${RUN_FILE}`;
    if (fileProblem(resolve(record), Infinity) !== undefined) return undefined;
    const stored = await this.remembered(record, () => this.stored(results, posix.basename(file)));
    if (stored === undefined) return undefined;
    const { answer, rules, folder, asked } = stored;
    // Results of the first releases kept no copy of their question.
    const isEdited = asked ? askedIn(readFileSync(file)) !== asked : statSync(file).mtimeMs > answer.when;
    const stale = staleRules(rules, folder)?.replaceAll('./', '') ?? (isEdited ? `${file} has changed` : undefined);
    return { ...answer, stale };
  }

  private async stored(results: string, name: string) {
    try {
      const stored = openStored(this.folder.resolveTree(results));
      const { run, inputs } = stored;
      const answer: StoredAnswer = {
        ...(await conclusionOf(stored)),
        isComplete: run.complete,
        when: Date.parse(stored.when),
        variants: run.variants.map((variant) => variant.name),
        files: run.files ?? [],
      };
      const copy = inputs.get(`./${name}`);
      return { answer, rules: run.rules, folder: resolve(results, run.folder ?? '.'), asked: copy && askedIn(copy) };
    } catch {
      // Damaged results are as good as none: running again replaces them.
      return undefined;
    }
  }

  private remembered<Value>(file: string, read: () => Value): Value {
    const stats = statSync(file, { throwIfNoEntry: false });
    const stamp = `${stats?.mtimeMs} ${stats?.size} ${stats?.ino}`;
    if (this.known.get(file)?.stamp !== stamp) this.known.set(file, { stamp, value: read() });
    return this.known.get(file)?.value as Value;
  }

  private filesIn(path: string, depth: number): string[] {
    const files = entriesOf(path).flatMap((entry) => {
      const inner = posix.join(path, entry.name);
      if (SKIPPED.test(entry.name) || entry.name === 'results') return [];
      if (entry.isDirectory()) return depth > 0 ? this.filesIn(inner, depth - 1) : [];
      return RULEBOOK_FILE.test(inner) || CODE_FILE.test(inner) ? inner : [];
    });
    return files.sort().slice(0, MOST_FILES);
  }
}

function entriesOf(path: string) {
  try {
    return readdirSync(path || '.', { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A new title or comment asks nothing new. */
const askedIn = (bytes: Uint8Array) => JSON.stringify({ ...dataIn(decodeText(bytes)), title: undefined });

async function conclusionOf(stored: StoredRun): Promise<Pick<StoredAnswer, 'headline' | 'detail' | 'advice'>> {
  const { run } = stored;
  try {
    const results = stored.results();
    const loaded = await studiesOf(run.experiment);
    const advice = run.complete && run.study ? loaded.get(run.study.kind)?.advises?.(run.study, results) : undefined;
    const view = hasFigures(results) ? presentationOf(results, loaded).view : undefined;
    return { ...(view?.answer ?? answerOf(results)), advice: advice ?? [] };
  } catch (error) {
    if (error instanceof InputError)
      return { headline: 'These results cannot be read', detail: error.message, advice: [] };
    throw error;
  }
}

/** A file with a slip in it is still listed, so that the slip can be shown. */
function classify(file: string): Found {
  if (fileProblem(resolve(file), MAX_MEGABYTES) !== undefined) return undefined;
  const text = decodeText(readFileSync(file));
  const { name: stem, dir } = posix.parse(file);
  if (CODE_FILE.test(file)) {
    const name = /defineGame\(\{\s*name: *(['"])(.+?)\1/.exec(text)?.[2];
    return /^export default defineGame\(/m.test(text) ? { is: 'code', name: name ?? stem } : undefined;
  }
  const data = dataIn(text);
  const textAt = (key: string) => (typeof data[key] === 'object' ? '' : String(data[key] ?? '').trim());
  if (textAt('game') === '') {
    const isRulebook = 'rulebook' in data || ('extends' in data && !/\.json$/i.test(file));
    return isRulebook ? { is: 'rulebook', name: textAt('rulebook') || stem } : undefined;
  }
  const study = Object.keys(studies).findLast((key) => key in data);
  const ref = textAt('game').replaceAll('\\', '/');
  return {
    is: 'question',
    title: textAt('title') || `${study === undefined ? PLAIN_QUESTION.asks : (QUESTIONS[study] ?? study)} (${stem})`,
    game: !isGamePath(ref) ? ref : posix.relative(resolve(), resolve(dir, ref)),
    isPlain: study === undefined,
  };
}

function dataIn(text: string): Record<string, unknown> {
  try {
    const document = parseDocument(text);
    const data = document.errors.length === 0 && document.toJS();
    if (isRecord(data)) return data;
  } catch {
    // Too many aliases: its lines may still tell what it is.
  }
  return Object.fromEntries([...text.matchAll(/^(\w+):[ "']*([^#\n"']*)/gm)].map(([, key, value]) => [key, value]));
}
