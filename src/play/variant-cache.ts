import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { Setting } from '../agents/training/tasks.ts';
import type { Key } from '../engine/dice.ts';
import { type AnyRules, type AnyScript, rulesOf } from '../engine/game.ts';
import { runKey } from '../engine/seed.ts';
import { RULEBOOK_FILE } from '../input/load-game.ts';
import { CODE_FILE } from '../input/text-file.ts';
import type { Variant } from '../input/variants.ts';
import type { Conditions } from './batch.ts';
import { codeFilesOf, forGame, type LoadedVariant, VariantLoader } from './seating.ts';
import { VariantPlayer } from './variant-player.ts';

/** Files that loaded when the run began do not load here, or are no longer the same. Finished work is still good. */
export class LoadFailure extends Error {}

/** What a worker keeps from batch to batch, so as not to load and prepare again. */
class VariantCache {
  readonly id: string;
  private readonly conditions: Conditions;
  private readonly key: Key;
  private readonly loader: VariantLoader;
  private readonly filesLoaded = new Set<string>();
  private players = new Map<string, VariantPlayer>();
  private lastPlayers = new Map<string, VariantPlayer>();
  private training: { id: string; loaded: LoadedVariant; rules?: AnyRules } | undefined;

  constructor(id: string, { folder, rules, seed, maxSteps, gameTimeout, listGames }: Conditions) {
    this.id = id;
    this.conditions = { folder, rules, seed, maxSteps, gameTimeout, listGames };
    this.key = runKey(seed);
    this.loader = new VariantLoader(folder);
  }

  /** Only the last job's players are kept, so memory does not grow with the number of variants. */
  async playersFor(variants: readonly Variant[]): Promise<VariantPlayer[]> {
    [this.lastPlayers, this.players] = [this.players, new Map()];
    const players: VariantPlayer[] = [];
    for (const variant of variants) {
      const id = JSON.stringify({ ...variant, params: hashOf(variant.params) });
      const player = this.lastPlayers.get(id) ?? new VariantPlayer(await this.load(variant), this.key, this.conditions);
      this.players.set(id, player);
      players.push(player);
    }
    this.lastPlayers.clear();
    return players;
  }

  /** The tasks of one training share their rules, which are prepared only once. */
  async settingFor(variant: Variant): Promise<Omit<Setting, 'onStep' | 'describe'>> {
    const id = JSON.stringify({ ...variant, params: hashOf(variant.params) });
    if (this.training?.id !== id) this.training = { id, loaded: await this.load(variant) };
    const { training, key } = this;
    const { game, params, scripts } = training.loaded;
    const rulesFor = (ofTask: Key, number: number) => {
      const drawn = forGame(training.loaded, ofTask, number);
      if (drawn !== training.loaded) return rulesOf(game, drawn.params);
      training.rules ??= rulesOf(game, params);
      return training.rules;
    };
    const files = new Map(variant.agents.map(({ use }, index) => [use, scripts[index] as AnyScript]));
    return { game, rulesFor, key, maxSteps: this.conditions.maxSteps, scripts: files };
  }

  private async load(variant: Variant): Promise<LoadedVariant> {
    const files = codeFilesOf(variant);
    if (files.some((file) => !this.filesLoaded.has(file))) await checkUnchanged(this.conditions, variant);
    const loaded = await this.loader.load(variant).catch((error: Error) => {
      throw new LoadFailure(`The rules could not be loaded again: ${error.message}`);
    });
    for (const file of files) this.filesLoaded.add(file);
    return loaded;
  }
}

const hashes = new WeakMap<object, string>();

/** The variants of a batch share their base's settings, which are then read through only once. */
export function hashOf(settings: object): string {
  const hash = hashes.get(settings) ?? createHash('sha1').update(JSON.stringify(settings)).digest('base64');
  hashes.set(settings, hash);
  return hash;
}

/** A file saved while the run goes on would mix two sets of rules in one figure. Only a rulebook's sheets are read again. */
async function checkUnchanged({ rules, folder }: Conditions, { game }: Variant): Promise<void> {
  const { hashFile } = await import('../input/rules-stamp.ts');
  const code = Object.entries(rules.files).filter(
    ([file]) => RULEBOOK_FILE.test(game) || CODE_FILE.test(file) || file.endsWith('.json'),
  );
  const changed = code.find(([file, hash]) => hashFile(resolve(folder, file)) !== hash);
  if (changed !== undefined) throw new LoadFailure(`${changed[0]} has changed since the run began.`);
}

/** A queue's worker may serve a few runs by turns. */
const CACHES_KEPT = 4;
let caches: VariantCache[] = [];

export function cacheFor(conditions: Conditions): VariantCache {
  const { folder, rules, seed, maxSteps } = conditions;
  const id = JSON.stringify([folder, rules.hash, seed, maxSteps]);
  const cache = caches.find((kept) => kept.id === id) ?? new VariantCache(id, conditions);
  caches = [cache, ...caches.filter((kept) => kept !== cache)].slice(0, CACHES_KEPT);
  return cache;
}
