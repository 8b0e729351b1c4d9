import { realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import { createJiti } from 'jiti';
import { unknownName } from '../engine/nearest.ts';
import { InputError } from './problems.ts';
import { type FileHashes, hashContent, hashFile } from './rules-stamp.ts';
import { failureIn, missingImport, placeOfText, placesIn } from './source-place.ts';
import { decodeText, fileProblem, readBytes, shownPath } from './text-file.ts';

export interface UserModule {
  /** The default export. */
  value: unknown;
  /** The file itself first, then all that it imports, packages apart. */
  hashes: FileHashes;
  sources: ReadonlyMap<string, string>;
  /** Each with its place. */
  warnings?: readonly string[];
}

type Exports = Record<string, unknown>;

/** The modules of the package, by the names that a game imports them under, as paths from this folder. */
const ENTRIES = new Map(
  Object.entries<{ default?: string }>(createRequire(import.meta.url)('../../package.json').exports).flatMap(
    ([path, { default: built }]) =>
      built ? [[`evenkeel${path.slice(1)}`, built.replace(/^\.\/dist|\.js$/g, '')]] : [],
  ),
);
/** An `await` that is kept waiting by a timer or a socket is given up after this long. */
const LONGEST_WAIT_MILLIS = 60_000;

// jiti's own cache is in a temporary folder that every user of the machine can write to.
const OPTIONS = { interopDefault: false, fsCache: false };
const jiti = createJiti(import.meta.url, OPTIONS);
const loaded = new Map<string, UserModule>();

/** Runs a user's file. It is run again only once it, or something that it imports, has changed. */
export async function loadUserModule(file: string): Promise<UserModule> {
  const known = loaded.get(file);
  if (known !== undefined && [...known.hashes].every(([path, hash]) => hashFile(path) === hash)) return known;
  const linker = new Linker();
  try {
    const exports = await unlessStuck(linker.link(file), file);
    const module = { value: exports?.__esModule ? exports.default : exports, ...linker.files };
    loaded.set(file, module);
    return module;
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(failureIn(error, linker.files.sources));
  }
}

/** Node would otherwise exit in silence once nothing is left that could end the wait. */
function unlessStuck<T>(loading: Promise<T>, file: string): Promise<T> {
  return new Promise((succeed, fail) => {
    const giveUp = () => fail(new InputError(`${shownPath(file)}: It never finishes loading: an await has no end.`));
    process.once('beforeExit', giveUp);
    const timer = setTimeout(giveUp, LONGEST_WAIT_MILLIS).unref();
    loading.then(succeed, fail).finally(() => {
      clearTimeout(timer);
      process.off('beforeExit', giveUp);
    });
  });
}

/**
 * jiti compiles and resolves, but the files are linked here. Left to itself it hands JavaScript and JSON to Node,
 * which keeps the first copy that it reads, knows no `evenkeel`, and does not tell what was imported.
 */
class Linker {
  readonly files = { hashes: new Map<string, string>(), sources: new Map<string, string>() };
  private readonly modules = new Map<string, { exports: Exports }>();
  private readonly entries = new Map<string, Exports>();
  /** The files that have not finished running, as in a circle of imports. */
  private readonly running = new Set<string>();
  /** Checks of imports from such files, which must wait. */
  private readonly lateChecks: (() => void)[] = [];

  async link(file: string): Promise<Exports> {
    const exports = await this.importFile(file);
    for (const check of this.lateChecks) check();
    return exports;
  }

  private async importFile(file: string): Promise<Exports> {
    if (!this.modules.has(file)) {
      const source = this.read(file);
      this.running.add(file);
      // `require` cannot wait for an entry point to load.
      if (/\brequire\(/.test(source)) await Promise.allSettled([...ENTRIES.keys()].map((id) => this.entry(id)));
      await this.run(file, source, true);
      this.running.delete(file);
    }
    return this.exportsOf(file);
  }

  /** `code` is what `from` was compiled to. */
  private async import(id: string, from: string, code: string): Promise<unknown> {
    const target = ENTRIES.has(id) ? undefined : this.resolve(id, from);
    const exports = target === undefined ? await this.entry(id) : await this.importTarget(target);
    const check = () => {
      const problem = missingImport({ file: from, source: this.files.sources.get(from) ?? '', code }, id, exports);
      if (problem !== undefined) throw new InputError(problem);
    };
    if (target !== undefined && this.running.has(target)) this.lateChecks.push(check);
    else check();
    return exports;
  }

  private async importTarget(target: string): Promise<unknown> {
    if (!isAbsolute(target)) return jiti.import(target);
    const exports = await this.importFile(target);
    return exports?.__esModule ? exports : { ...exports, default: exports };
  }

  private require(id: string, from: string): unknown {
    if (this.entries.has(id)) return this.entries.get(id);
    const target = this.resolve(id, from);
    if (!isAbsolute(target)) return createRequire(from)(id);
    if (!this.modules.has(target)) this.run(target, this.read(target), false);
    return this.exportsOf(target);
  }

  private async entry(id: string): Promise<Exports> {
    if (!this.entries.has(id)) {
      const url = new URL(`..${ENTRIES.get(id)}${extname(import.meta.url)}`, import.meta.url);
      // A plain copy, since a call through a module's namespace is slower.
      this.entries.set(id, { ...(await import(url.href)) });
    }
    return this.entries.get(id) as Exports;
  }

  /** Gives a path for a file of the user's, whatever it was imported as, and a URL or a name for anything else. */
  private resolve(id: string, from: string): string {
    const refusal = (why: string) => new InputError(`${placeOfText(this.files.sources, from, id)}: ${why}`);
    if (isBuiltin(id)) return id;
    if (id.startsWith('evenkeel/')) throw refusal(unknownName('module', id, [...ENTRIES.keys()]));
    if (/\.([ct]sv|xlsx)$/i.test(id)) {
      throw refusal(`Cannot import "${id}". Give a spreadsheet as a table's value in the experiment's params.`);
    }
    const resolver = isPath(id) ? jiti : createJiti(from, { ...OPTIONS, tsconfigPaths: true });
    const url = resolver.esmResolve(id, { parentURL: pathToFileURL(from), try: true });
    if (url === undefined) {
      const problem = isPath(id) ? fileProblem(resolve(dirname(from), id)) : 'No such package is installed.';
      throw refusal(`Cannot import "${id}". ${problem ?? ''}`.trim());
    }
    if (!url.startsWith('file:')) return url;
    const file = asReachedFrom(from, fileURLToPath(url));
    const isInstalled = /[\\/]node_modules[\\/]/.test(file) && !(id.startsWith('#') && from.includes('node_modules'));
    return isPath(id) || !isInstalled ? file : url;
  }

  private read(file: string): string {
    const bytes = readBytes(file);
    const source = decodeText(bytes);
    this.files.hashes.set(file, hashContent(file, bytes));
    this.files.sources.set(file, source);
    this.modules.set(file, { exports: {} });
    return source;
  }

  private run(file: string, source: string, async: boolean): unknown {
    const module = this.modules.get(file) as { exports: Exports };
    if (file.endsWith('.json')) {
      module.exports = parseJson(file, source);
      return;
    }
    const compiled = jiti.transform({ source, filename: file, ts: /\.[cm]?ts$/i.test(file), async, retainLines: true });
    // Only through a constant can Node inline a call to an imported function.
    const code = compiled.replace(/\bvar (?=_\w+ = await jitiImport\()/g, 'const ');
    const names = 'exports, require, module, __filename, __dirname, jitiImport, jitiESMResolve';
    const body = runInThisContext(`(${async ? 'async ' : ''}function (${names}) { ${code}\n})`, { filename: file });
    return body(
      module.exports,
      (id: string) => this.require(id, file),
      module,
      file,
      dirname(file),
      (id: string) => this.import(id, file, code),
      (id: string) => jiti.esmResolve(id, { parentURL: pathToFileURL(file) }),
    );
  }

  private exportsOf(file: string): Exports {
    const { exports } = this.modules.get(file) as { exports: Exports };
    const failure = exports?.__JITI_ERROR__ as { line: number; column: number; message: string } | undefined;
    if (failure === undefined) return exports;
    const cause = failure.message.replaceAll(dirname(file) + sep, '').trim();
    throw new InputError(`${shownPath(file)}:${failure.line || 1}:${failure.column + 1}: Cannot compile: ${cause}`);
  }
}

const isPath = (id: string) => id.startsWith('.') || id.startsWith('file:') || isAbsolute(id);

/** Resolving follows links, which would give the stamp other paths for a folder that is reached through one. */
function asReachedFrom(from: string, real: string): string {
  const reached = resolve(dirname(from), relative(realpathSync(dirname(from)), real));
  return fileProblem(reached) === undefined && realpathSync(reached) === real ? reached : real;
}

function parseJson(file: string, source: string): Exports {
  try {
    return JSON.parse(source);
  } catch (error) {
    const [cause, position] = (error as Error).message.split(/ in JSON at position (\d+)/);
    const place = position === undefined ? shownPath(file) : placesIn(file, source)(Number(position));
    throw new InputError(`${place}: ${cause}`);
  }
}
