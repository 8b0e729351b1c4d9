import type { AnyGame, AnyScript } from '../engine/game.ts';
import { isGamePath, loadGame, loadGameFile, loadScriptFile } from './load-game.ts';
import type { Player } from './player-file.ts';
import { InputError } from './problems.ts';
import type { Sheets } from './sheets/sheet-layer.ts';
import { failureIn } from './source-place.ts';
import { fileProblem, refTo } from './text-file.ts';
import type { UserModule } from './user-module.ts';
import type { Written } from './written.ts';

/** Loads the games, agents and sheets that an experiment names, each once, and notes every file that its rules rest on. */
export class UserFiles {
  readonly folder: string;
  /** By `Variant.game`. */
  readonly games = new Map<string, AnyGame>();
  /** By `Variant.game`: the hashes of a user's game's own files. */
  readonly code = new Map<string, string[]>();
  /** By `AgentSpec.use`. */
  readonly scripts = new Map<string, AnyScript>();
  /** The players' files that have been read, each with its name and where it was written. */
  readonly players: { player: Player; name: string; written: Written }[] = [];
  /** By absolute path, for the rules' stamp. */
  readonly hashes = new Map<string, string>();
  /** The same for files whose content goes whole into a study's plan. They are no rules, and no worker needs them. */
  readonly data = new Map<string, string>();
  /** There once an experiment has named a sheet. */
  sheets?: Sheets;
  private readonly sources = new Map<string, string>();
  private readonly beforeCode: () => void;

  constructor(folder: string, beforeCode = () => {}) {
    this.folder = folder;
    this.beforeCode = beforeCode;
  }

  /** The key in `games` of the game written here. */
  async game(written: Written): Promise<string | undefined> {
    const name = written.text("a built-in game's name or the path of a game's file");
    if (name === undefined) return undefined;
    const ref = isGamePath(name) ? refTo(written.file(), this.folder) : name;
    if (this.games.has(ref)) return ref;
    const module = isGamePath(name) ? await this.load(written, loadGameFile) : undefined;
    if (module !== undefined) this.code.set(ref, [...module.hashes.values()]);
    const game = isGamePath(name)
      ? module?.value
      : await loadGame(name, this.folder).catch((error) => written.report(refusalOf(error)));
    if (game === undefined) return undefined;
    this.games.set(ref, game as AnyGame);
    return ref;
  }

  /** The `AgentSpec.use` of the agent's file written here. */
  async script(written: Written): Promise<string | undefined> {
    const ref = refTo(written.file(), this.folder);
    const script = this.scripts.get(ref) ?? (await this.load(written, loadScriptFile))?.value;
    if (script === undefined) return undefined;
    this.scripts.set(ref, script as AnyScript);
    return ref;
  }

  /** Loads the readers of sheets, which most experiments do without. */
  async loadSheets(): Promise<void> {
    const { Sheets } = await import('./sheets/sheet-layer.ts');
    this.sheets ??= new Sheets(this.hashes);
  }

  /** What a game threw, with its file and line. */
  describeFailure(error: unknown): string {
    return failureIn(error, this.sources);
  }

  private async load(written: Written, loadFile: (file: string) => Promise<UserModule>) {
    const problem = fileProblem(written.file());
    if (problem !== undefined) return written.report(problem);
    this.beforeCode();
    try {
      const module = await loadFile(written.file());
      for (const [file, hash] of module.hashes) this.hashes.set(file, hash);
      for (const [file, source] of module.sources) this.sources.set(file, source);
      for (const message of module.warnings ?? []) written.source.problems.warn({ place: '', message });
      return module;
    } catch (error) {
      written.source.problems.add({ place: '', message: refusalOf(error) });
      return undefined;
    }
  }
}

function refusalOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}
