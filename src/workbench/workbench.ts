import { EventEmitter } from 'node:events';
import { statSync } from 'node:fs';
import { basename, posix, relative, sep } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { InputError } from '../input/problems.ts';
import { CODE_FILE } from '../input/text-file.ts';
import { type Change, Folder, isChange } from './folder.ts';
import type { Subject } from './game.ts';
import { GameProcesses } from './game-process.ts';
import { DEPTH, Listing, SKIPPED } from './listing.ts';
import { Runs } from './runs.ts';
import { openYaml, settingsOf, settingsUnder } from './settings.ts';
import type { Edit, FolderView, GameEntry, QuestionEntry } from './views.ts';

/** Excel saves in several steps, which are told as one. */
const SETTLE_MILLIS = 60;

/** All that is open in one folder, which must be the current one. */
export class Workbench extends EventEmitter<{ files: []; answers: []; runs: [] }> {
  readonly folder = new Folder('.');
  readonly games = new GameProcesses();
  readonly runs: Runs;
  readonly isWatching: Promise<void>;
  private readonly listing = new Listing(this.folder);
  private readonly watcher: FSWatcher;
  /** The files that we wrote, as we left them: the watcher's news of those is old. */
  private readonly written = new Map<string, string>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private lastEdit: Promise<unknown> = Promise.resolve();

  constructor(workers: number | undefined) {
    super();
    this.setMaxListeners(0);
    this.runs = new Runs(workers, (hasEnded) => {
      if (hasEnded) this.emit('answers');
      this.emit('runs');
    });
    const partsOf = (path: string) => relative(this.folder.root, path).split(sep);
    this.watcher = watch(this.folder.root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      depth: DEPTH + 2,
      ignored: (path) =>
        partsOf(path).some(
          (part, at, parts) => SKIPPED.test(part) || (parts[at - 2] === 'results' && part !== 'run.json'),
        ),
    });
    this.watcher.on('error', () => {}).on('all', (_, path) => this.noticed(partsOf(path)));
    this.isWatching = new Promise((resolve) => this.watcher.on('ready', () => resolve()));
  }

  async view(): Promise<FolderView> {
    const games = this.listing.games();
    for (const question of games.flatMap(({ questions }) => questions))
      question.answer = await this.listing.answer(question);
    return { name: basename(this.folder.root), games, ...this.folder.labels };
  }

  allGames(): GameEntry[] {
    return this.listing.games();
  }

  game(id: string): GameEntry {
    const game = this.allGames().find((each) => each.id === id);
    if (game === undefined) throw new InputError(`The folder has no game ${id}.`);
    return game;
  }

  question(file: string): { game: GameEntry; question: QuestionEntry } {
    this.folder.resolve(file);
    const game = this.allGames().find(({ questions }) => questions.some((each) => each.file === file));
    if (game === undefined) throw new InputError(`The folder has no question ${file}.`);
    const question = game.questions.find((each) => each.file === file) as QuestionEntry;
    this.folder.resolveTree(question.results);
    return { game, question };
  }

  subject({ questions, ...game }: GameEntry): Subject {
    const setup = game.setup ?? this.folder.freeName(posix.parse(game.id).name, '.yaml');
    const others = game.kind === 'rulebook' ? [] : questions.flatMap(({ file }) => (file === setup ? [] : file));
    return { ...game, setup, others };
  }

  save(label: string, changes: readonly Change[]): void {
    this.folder.save(label, changes);
    for (const { path } of changes) this.written.set(path, stampOf(path));
    this.changed(changes.some(({ path }) => CODE_FILE.test(path)));
  }

  step(way: 'undo' | 'redo'): string | undefined {
    try {
      return this.folder.step(way);
    } finally {
      this.changed(false);
    }
  }

  edit(id: string, label: string, edits: Edit[]): Promise<void> {
    return this.inTurn(async () => {
      // A parameter's `was` is checked against what the game last loaded.
      if (edits.some((edit) => 'path' in edit)) this.games.filesChanged();
      this.save(label, await this.games.ask(this.subject(this.game(id)), 'plan', edits));
    });
  }

  /** Puts what an answer advises into the game, or into the question if that has values of its own there. False if they are there already. */
  apply(file: string): Promise<boolean> {
    return this.inTurn(async () => {
      const { game, question } = this.question(file);
      const advice = (await this.listing.answer(question))?.advice ?? [];
      if (advice.length === 0) throw new InputError('This answer advises no change.');
      const settings = settingsOf(openYaml(file));
      const usual = this.subject(game);
      // A player's knob has no place in a rulebook.
      const isOwn = advice.some(
        ({ path }) =>
          path.startsWith('agents.') ||
          path.split('.').some((_, at, keys) => {
            const start = keys.slice(0, at + 1).join('.');
            return settingsUnder(settings, start).some(([written]) => written === start || written === `${start}.file`);
          }),
      );
      const others = game.kind === 'rulebook' ? [] : [usual.setup, ...usual.others].filter((other) => other !== file);
      const subject = isOwn || game.kind !== 'rulebook' ? { ...usual, setup: file, others } : usual;
      const changes = await this.games.ask(
        subject,
        'advise',
        Object.fromEntries(advice.map(({ path, to }) => [path, to])),
      );
      this.save(`Apply the answer to “${question.title}”`, changes);
      return changes.some(isChange);
    });
  }

  async close(): Promise<void> {
    this.games.close();
    await Promise.all([this.watcher.close(), this.runs.close()]);
  }

  /** An edit is planned on the files as the one before it left them. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.lastEdit.then(work);
    this.lastEdit = done.catch(() => {});
    return done;
  }

  private changed(isCode: boolean): void {
    this.games.filesChanged(isCode);
    this.emit('files');
  }

  private noticed(parts: string[]): void {
    const path = parts.join('/');
    if (this.written.get(path) === stampOf(path)) return;
    this.written.delete(path);
    const kind = parts.includes('results') ? 'answers' : CODE_FILE.test(path) ? 'code' : 'data';
    const tell = () => (kind === 'answers' ? this.emit('answers') : this.changed(kind === 'code'));
    clearTimeout(this.timers.get(kind));
    this.timers.set(kind, setTimeout(tell, SETTLE_MILLIS).unref());
  }
}

function stampOf(path: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return 'missing';
  }
}
