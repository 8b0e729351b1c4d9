import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MatchDice } from '../engine/match.ts';
import { runKey } from '../engine/seed.ts';
import { builtInGames } from '../games/built-in.ts';
import type { RulesStamp } from './experiment.ts';
import { InputError } from './problems.ts';
import { SHIPPED } from './rulebook/shipped.ts';
import { CODE_FILE, decodeText, readBytes, refTo } from './text-file.ts';

/** As much of a variant as says which code plays it. */
type Variant = { game: string; agents: readonly { use: string }[] };

/** The hash of each file, by its absolute path. */
export type FileHashes = ReadonlyMap<string, string>;

/** The built code, even when the tests run the source: the two must agree on a stamp. */
const OWN_FOLDER = fileURLToPath(new URL('../../dist', import.meta.url));
/** Its stamps name none of evenkeel's own code, and cover its version instead. */
const FIRST_RELEASE = '0.1.0';
/** Stands in `code` for the dice, beside the names of folders. */
const ROLLS = 'rolls';
const AGENTS = 'agents';
/** The agents that decide for themselves, and do not follow a script or the dice. */
const THINKING_AGENT = /^(greedy|mcts(:\d+)?|learner|trained)$|\.json$/;

const digest = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex').slice(0, 32);

/** Text is hashed as it reads, so that a checkout with other line ends has the same rules. */
export function hashContent(file: string, bytes: Uint8Array): string {
  return digest(/\.xls[xm]$/i.test(file) ? bytes : decodeText(bytes));
}

/** `undefined` if the file cannot be read. */
export function hashFile(file: string): string | undefined {
  try {
    return hashContent(file, readBytes(file));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** `games` are the experiment's, as its variants name them. `experiment` is searched for the agents that it seats. */
export function stampRules(
  hashes: FileHashes,
  folder: string,
  games: Iterable<string>,
  experiment: object,
): RulesStamp {
  const entries = [...hashes].map(([file, hash]) => [refTo(file, folder), hash]);
  const files = Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  const parts = [ROLLS, ...[...games].flatMap(partsOfGame), ...partsImportedBy(files, folder)];
  if (needsAgents(experiment)) parts.push(AGENTS);
  if (drawsLists(experiment)) parts.push('armies');
  const code = Object.fromEntries(parts.sort().map((part) => [part, hashOfPart(part)]));
  return { hash: hashAll(files, code), files, code };
}

/**
 * Why the rules in `folder` are no longer those of the stamp, if they are not. It runs none of the files. Given
 * `variants`, it answers for those alone.
 */
export function staleRules(stamp: RulesStamp, folder: string, variants?: readonly Variant[]): string | undefined {
  const reasons = Object.entries(stamp.files).flatMap(([ref, hash]) => {
    const now = hashFile(resolve(folder, ref));
    return now === hash ? [] : `${ref} ${now === undefined ? 'is missing' : 'has changed'}`;
  });
  if (reasons.length > 0) return reasons.join('; ');
  if (hashAll(stamp.files, stamp.code) !== stamp.hash) return 'the version of evenkeel differs';

  const isInPlay = (part: string) => part !== AGENTS || variants === undefined || needsAgents(variants);
  const changed = stamp.code
    ? Object.keys(stamp.code).filter((part) => isInPlay(part) && hashOfPart(part) !== stamp.code?.[part])
    : changedSinceFirstRelease(stamp, folder, variants ?? []);
  return changed.length === 0 ? undefined : changed.map((part) => `${nameOfPart(part)} has changed`).join('; ');
}

/** The dice and the boards give what they gave then. The built-in games and the agents do not. */
function changedSinceFirstRelease({ files }: RulesStamp, folder: string, variants: readonly Variant[]): string[] {
  const imported = partsImportedBy(files, folder).filter((part) => part === 'games');
  const games = variants.flatMap(({ game }) => partsOfGame(game));
  return [...new Set([...games, ...imported, ...(needsAgents(variants) ? [AGENTS] : [])])];
}

function nameOfPart(part: string): string {
  if (part.startsWith('games/')) return `the built-in game ${part.slice('games/'.length)}`;
  return `evenkeel's code for ${part}`;
}

function partsOfGame(ref: string): string[] {
  if (Object.hasOwn(builtInGames, ref)) return [`games/${ref}`];
  return CODE_FILE.test(ref) ? [] : ['rulebook', 'dice'];
}

function partsImportedBy(files: RulesStamp['files'], folder: string): string[] {
  const sources = Object.keys(files)
    .filter((ref) => CODE_FILE.test(ref))
    .map((ref) => decodeText(readBytes(resolve(folder, ref))));
  return sources.flatMap((source) => source.match(/(?<=['"]evenkeel\/)(boards|dice|games|rulebook)(?=['"])/g) ?? []);
}

/** Looks wherever agents are named, so that no study need say where it keeps them. */
function needsAgents(value: unknown, key = ''): boolean {
  if (typeof value === 'string') {
    return key === 'kind' ? value === 'train' : /^(use|agent|against)$/.test(key) && THINKING_AGENT.test(value);
  }
  if (typeof value !== 'object' || value === null || key === 'params') return false;
  return Object.entries(value).some(([name, member]) => needsAgents(member, name));
}

/** Any key or path called `random`: a false alarm only makes the stamp stricter. */
function drawsLists(experiment: object): boolean {
  return /[".]random(":|\.)/.test(JSON.stringify(experiment));
}

const partHashes = new Map<string, string>();

/** Worked out once, since it is the code that this process loaded that plays. */
function hashOfPart(part: string): string {
  const hash =
    partHashes.get(part) ??
    (part === ROLLS ? hashOfRolls() : part === 'rulebook' ? hashOfRulebooks() : hashOfFolder(part));
  partHashes.set(part, hash);
  return hash;
}

/**
 * A user's scripted game needs only the same dice from one release to the next, which is a promise. So the engine is
 * known by what it rolls, and not by its text.
 */
function hashOfRolls(): string {
  const match = new MatchDice(runKey('stamp'), 2);
  match.begin(7);
  const all = [match.game, match.game.stream('a'), match.game.stream('a', 1), ...match.agents];
  const digits = () => [...'0123456789'];
  const rolls = all.map((dice) => [dice.roll(2 ** 32), dice.chance(0.5), dice.pick(digits()), dice.shuffle(digits())]);
  return digest(JSON.stringify(rolls));
}

/** The shipped rulebooks count as evenkeel's own code, since any rulebook may extend one. */
function hashOfRulebooks(): string {
  const names = readdirSync(SHIPPED, { recursive: true, encoding: 'utf8' }).filter((name) => name.includes('.'));
  return digest([hashOfFolder('rulebook'), ...names.map((name) => hashFile(join(SHIPPED, name))).sort()].join());
}

/** Covers a folder of evenkeel's own, and all that it imports. */
function hashOfFolder(part: string): string {
  const folder = join(OWN_FOLDER, part);
  // The name may come from a stored run, or through a queue.
  if (!/^[a-z]+(\/[a-z]+)?$/.test(part) || !existsSync(folder)) return '';
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = new Set(names.filter((name) => name.endsWith('.js')).map((name) => join(folder, name)));
  const hashes: string[] = [];
  for (const file of files) {
    const text = existsSync(file) ? readFileSync(file, 'utf8').replaceAll('\r\n', '\n') : '';
    hashes.push(digest(text));
    for (const [, path] of text.matchAll(/^(?:im|ex)port [^;']*from '(\.\.?\/[^']+)'/gm)) {
      files.add(resolve(dirname(file), path));
    }
  }
  return digest(hashes.sort().join());
}

function hashAll(files: RulesStamp['files'], code: RulesStamp['code']): string {
  const linesOf = (hashes: Record<string, string>) => Object.entries(hashes).map(([name, hash]) => `${hash} ${name}`);
  return digest([...(code ? linesOf(code).sort() : [FIRST_RELEASE]), ...linesOf(files).sort()].join('\n'));
}
