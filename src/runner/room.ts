import { resolve } from 'node:path';
import type { Key } from '../engine/dice.ts';
import { runKey } from '../engine/seed.ts';
import type { Variant } from '../experiment/experiment.ts';
import { CODE_FILE } from '../experiment/load-game.ts';
import type { Conditions } from './batch.ts';
import { codeFilesOf, type LoadedVariant, VariantLoader } from './seating.ts';
import { Table } from './table.ts';

/** Files that loaded when the run began do not load here, or are no longer the same. Finished work is still good. */
export class LoadFailure extends Error {}

/** What a worker keeps from batch to batch, so as not to load and prepare again. */
class Room {
  readonly id: string;
  private readonly conditions: Conditions;
  private readonly key: Key;
  private readonly loader: VariantLoader;
  private readonly filesLoaded = new Set<string>();
  private tables = new Map<string, Table>();
  private lastTables = new Map<string, Table>();

  constructor(id: string, { folder, rules, seed, maxSteps, gameTimeout, listGames }: Conditions) {
    this.id = id;
    this.conditions = { folder, rules, seed, maxSteps, gameTimeout, listGames };
    this.key = runKey(seed);
    this.loader = new VariantLoader(folder);
  }

  /** Only the last job's tables are kept, so memory does not grow with the number of variants. */
  async tablesFor(variants: readonly Variant[]): Promise<Table[]> {
    [this.lastTables, this.tables] = [this.tables, new Map()];
    const tables: Table[] = [];
    for (const variant of variants) {
      const id = JSON.stringify(variant);
      const table = this.lastTables.get(id) ?? new Table(await this.load(variant), this.key, this.conditions);
      this.tables.set(id, table);
      tables.push(table);
    }
    this.lastTables.clear();
    return tables;
  }

  private async load(variant: Variant): Promise<LoadedVariant> {
    const files = codeFilesOf(variant);
    if (files.some((file) => !this.filesLoaded.has(file))) await checkUnchanged(this.conditions);
    const loaded = await this.loader.load(variant).catch((error: Error) => {
      throw new LoadFailure(`The rules could not be loaded again: ${error.message}`);
    });
    for (const file of files) this.filesLoaded.add(file);
    return loaded;
  }
}

/** A file saved while the run goes on would mix two sets of rules in one figure. Spreadsheets are not read again. */
async function checkUnchanged({ rules, folder }: Conditions): Promise<void> {
  const { hashFile } = await import('../experiment/rules-stamp.ts');
  const code = Object.entries(rules.files).filter(([file]) => CODE_FILE.test(file) || file.endsWith('.json'));
  const changed = code.find(([file, hash]) => hashFile(resolve(folder, file)) !== hash);
  if (changed !== undefined) throw new LoadFailure(`${changed[0]} has changed since the run began.`);
}

/** A queue's worker may serve a few runs by turns. */
const ROOMS_KEPT = 4;
let rooms: Room[] = [];

export function roomFor(conditions: Conditions): Room {
  const { folder, rules, seed, maxSteps } = conditions;
  const id = JSON.stringify([folder, rules.hash, seed, maxSteps]);
  const room = rooms.find((kept) => kept.id === id) ?? new Room(id, conditions);
  rooms = [room, ...rooms.filter((kept) => kept !== room)].slice(0, ROOMS_KEPT);
  return room;
}
