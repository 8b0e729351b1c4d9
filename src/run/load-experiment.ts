import { existsSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { unknownName } from '../engine/nearest.ts';
import { isRecord } from '../engine/param-values.ts';
import { builtInGames } from '../games/built-in.ts';
import type { Experiment, LoadedExperiment } from '../input/experiment.ts';
import { GAME_TIMEOUT, GAMES, MAX_MEGABYTES, MAX_STEPS } from '../input/limits.ts';
import { gameNames, RULEBOOK_FILE } from '../input/load-game.ts';
import { InputError, Problems } from '../input/problems.ts';
import { warnOfPlayers } from '../input/read-agents.ts';
import { type Flags, readFlags } from '../input/read-flags.ts';
import { VariantReader } from '../input/read-variant.ts';
import { shippedFile } from '../input/rulebook/shipped.ts';
import { stampRules } from '../input/rules-stamp.ts';
import { placesIn } from '../input/source-place.ts';
import { CODE_FILE, decodeText, fileProblem, folderName, readBytes, refTo } from '../input/text-file.ts';
import { UserFiles } from '../input/user-files.ts';
import { pathName, type Source, treeOf, Written } from '../input/written.ts';
import type { ExperimentInput } from './schema.ts';

/**
 * Reads and checks an experiment: a YAML or JSON file, a built-in game's name, a game's file or rulebook, or an object. Flags win
 * over it. All that is wrong is thrown as one `InputError`, a line for each problem. `beforeCode` is told the
 * `gameTimeout` before each file of the user's is run.
 */
export async function loadExperiment(
  source: string | ExperimentInput,
  flags: Flags = {},
  beforeCode?: (gameTimeout: number) => void,
): Promise<LoadedExperiment> {
  const problems = new Problems();
  const isGame =
    typeof source === 'string' && (Object.hasOwn(builtInGames, source) || CODE_FILE.test(source) || isRulebook(source));
  const file = typeof source === 'string' && !isGame ? experimentFile(source) : undefined;
  const own = file === undefined ? undefined : { file, bytes: readBytes(file) };
  const root = own === undefined ? openObject(source, problems) : await openFile(own.file, own.bytes, problems);
  if (!isRecord(root.value)) {
    root.mustBe('a map of keys, starting with one such as "game: ./my-game.ts"');
    throw problems.toError();
  }

  const { folder } = root.source;
  const timeout = Number(root.at('gameTimeout').value) || GAME_TIMEOUT.default;
  const files = new UserFiles(folder, () => beforeCode?.(timeout));
  const flagged = await readFlags(flags, problems);
  const params = [root.at('params'), ...flagged.params];
  const agents = [root.at('agents'), flagged.agents];
  const variants = new VariantReader(files, { game: root.at('game'), params, agents });
  const base = await variants.base();
  // A game alone has no other keys, and starts sooner for not loading their schema.
  const keys = isGame ? {} : await (await import('./read-keys.ts')).readKeys(root, base, variants);
  const seed = flagged.seed ?? keys.seed ?? '1';
  if (base === undefined || problems.count > 0) throw problems.toError();
  warnOfPlayers(base, files);

  const experiment: Experiment = {
    name: folderName(file === undefined ? base.game.name : parse(file).name),
    maxSteps: MAX_STEPS.default,
    gameTimeout: GAME_TIMEOUT.default,
    ...keys,
    seed,
    games: flagged.games ?? keys.games ?? GAMES.default,
    base: base.variant,
  };
  const rules = stampRules(files.hashes, folder, files.games.keys(), experiment);
  const sources = new Map([...files.data.keys()].map((path) => [refTo(path, folder), readBytes(path)]));
  if (own !== undefined) sources.set(refTo(own.file, folder), own.bytes);
  return { experiment, folder, sources, games: files.games, base, rules, warnings: problems.warnings };
}

/** It goes by the text, so that a rulebook which is not good YAML still gets a rulebook's messages. */
function isRulebook(source: string): boolean {
  if (shippedFile(source) !== undefined) return true;
  const file = resolve(source);
  if (!RULEBOOK_FILE.test(file) || fileProblem(file, MAX_MEGABYTES) !== undefined) return false;
  const text = decodeText(readBytes(file));
  const has = (keys: string) => new RegExp(`(^|[{,]) *["']?(${keys})["']? *:`, 'm').test(text);
  return has('rulebook|extends') && !has('game');
}

function experimentFile(source: string): string {
  const file = resolve(source);
  const problem = fileProblem(file, MAX_MEGABYTES);
  if (problem === undefined) return file;
  if (/[./\\]/.test(source) || existsSync(file)) throw new InputError(problem);
  const meant = ['.yaml', '.yml', '.json', '.ts', '.js', '.mjs'].find((ending) => existsSync(file + ending));
  throw new InputError(unknownName('game', source, meant ? [source + meant] : gameNames()));
}

async function openFile(file: string, bytes: Uint8Array, problems: Problems): Promise<Written> {
  const text = decodeText(bytes);
  const placeAt = placesIn(file, text);
  const source: Source = { problems, folder: dirname(file), place: (_, offset) => placeAt(offset ?? 0) };
  const { parseTree } = await import('../input/yaml-tree.ts');
  return new Written(source, parseTree(text, source));
}

function openObject(input: string | ExperimentInput, problems: Problems): Written {
  const isGame = typeof input === 'string';
  const place: Source['place'] = (path) => (isGame ? '' : pathName(['experiment', ...path]));
  return new Written({ problems, folder: process.cwd(), place }, treeOf(isGame ? { game: input } : input));
}
