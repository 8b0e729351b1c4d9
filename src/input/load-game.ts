import { resolve } from 'node:path';
import { types } from 'node:util';
import type { AnyGame, AnyScript } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';
import { builtInGames } from '../games/built-in.ts';
import { InputError } from './problems.ts';
import { shippedFile, shippedNames } from './rulebook/shipped.ts';
import { CODE_FILE } from './text-file.ts';
import type { UserModule } from './user-module.ts';

/** Whether this names a file of code, and not a built-in game or agent. */
export function isCodePath(ref: string): boolean {
  return CODE_FILE.test(ref) || /^\.{0,2}[/\\]/.test(ref);
}

/** A game's file that is a rulebook, and no code. */
export const RULEBOOK_FILE = /\.(ya?ml|json)$/i;

/** Whether this names a game's file, of code or a rulebook, and not a built-in game. */
export function isGamePath(ref: string): boolean {
  return isCodePath(ref) || RULEBOOK_FILE.test(ref);
}

/** `ref` is the name of a built-in game or a shipped rulebook, or a path from `folder`. */
export async function loadGame(ref: string, folder: string): Promise<AnyGame> {
  if (isGamePath(ref)) return (await loadGameFile(resolve(folder, ref))).value as AnyGame;
  if (Object.hasOwn(builtInGames, ref)) return (await builtInGames[ref]()).default as AnyGame;
  const shipped = shippedFile(ref);
  if (shipped === undefined) throw new InputError(unknownName('game', ref, gameNames()));
  return (await loadGameFile(shipped)).value as AnyGame;
}

/** The built-in games, and then the shipped rulebooks. */
export function gameNames(): string[] {
  return [...Object.keys(builtInGames), ...shippedNames()];
}

/** `ref` is the path from `folder` of a file whose default export is a scripted player. */
export async function loadScript(ref: string, folder: string): Promise<AnyScript> {
  return (await loadScriptFile(resolve(folder, ref))).value as AnyScript;
}

export async function loadGameFile(file: string): Promise<UserModule> {
  if (RULEBOOK_FILE.test(file)) {
    const { game, hashes, warnings } = (await import('./rulebook/load.ts')).readRulebook(file);
    return { value: game, hashes, sources: new Map(), warnings };
  }
  const { gameFaults } = await import('./game-faults.ts');
  return loadChecked(file, gameFaults);
}

export function loadScriptFile(file: string): Promise<UserModule> {
  const message =
    "An agent's file must export a function that is not async: export default (state, actions) => actions[0].";
  return loadChecked(file, (value) =>
    typeof value === 'function' && !types.isAsyncFunction(value) ? [] : [{ keys: [], message }],
  );
}

async function loadChecked(
  file: string,
  faultsOf: (value: unknown) => { keys: string[]; message: string }[],
): Promise<UserModule> {
  const [{ loadUserModule }, { failureIn, placeOfKeys }] = await Promise.all([
    import('./user-module.ts'),
    import('./source-place.ts'),
  ]);
  const module = await loadUserModule(file);
  let lines: string[];
  try {
    lines = faultsOf(module.value).map(({ keys, message }) => `${placeOfKeys(module.sources, keys)}: ${message}`);
  } catch (error) {
    lines = [failureIn(error, module.sources)];
  }
  if (lines.length > 0) throw new InputError(lines.join('\n'));
  return module;
}
