import type { Key } from '../engine/dice.ts';
import { runKey } from '../engine/seed.ts';
import type { Variant } from '../experiment/experiment.ts';
import { InputError } from '../experiment/input-error.ts';
import type { Batch, BatchResult, Conditions, GameLine, Job, Portion } from './batch.ts';
import { BEATS, createPulse, GAME, JOB, type Pulse, VARIANT } from './pulse.ts';
import { VariantLoader } from './seating.ts';
import { Table } from './table.ts';

/** Bounds the size of a batch's result when it lists its games. */
const MOST_LINES = 5000;

/** What a worker keeps from batch to batch, so as not to load and prepare again. */
class Room {
  readonly id: string;
  private readonly conditions: Conditions;
  private readonly key: Key;
  private readonly loader: VariantLoader;
  private tables = new Map<string, Table>();
  private lastTables = new Map<string, Table>();

  constructor(id: string, { folder, rulesHash, seed, maxSteps, gameTimeout, listGames }: Conditions) {
    this.id = id;
    this.conditions = { folder, rulesHash, seed, maxSteps, gameTimeout, listGames };
    this.key = runKey(seed);
    this.loader = new VariantLoader(folder);
  }

  /** Only the last job's tables are kept, so memory does not grow with the number of variants. */
  async tablesFor(variants: readonly Variant[]): Promise<Table[]> {
    [this.lastTables, this.tables] = [this.tables, new Map()];
    const tables: Table[] = [];
    for (const variant of variants) {
      const id = JSON.stringify(variant);
      const table = this.lastTables.get(id) ?? new Table(await this.loader.load(variant), this.key, this.conditions);
      this.tables.set(id, table);
      tables.push(table);
    }
    this.lastTables.clear();
    return tables;
  }
}

/** A queue's worker may serve a few runs by turns. */
const ROOMS_KEPT = 4;
let rooms: Room[] = [];

function roomFor(batch: Batch): Room {
  const id = JSON.stringify([batch.folder, batch.rulesHash, batch.seed, batch.maxSteps]);
  const room = rooms.find((kept) => kept.id === id) ?? new Room(id, batch);
  rooms = [room, ...rooms.filter((kept) => kept !== room)].slice(0, ROOMS_KEPT);
  return room;
}

/** Says when a batch's time is up. Reading the clock costs a twentieth of a quick game, so it is read in strides. */
class Timer {
  private readonly start = performance.now();
  private readonly millis: number;
  private lastRead = this.start;
  private stride = 1;
  private untilRead = 1;

  constructor(millis: number) {
    this.millis = millis;
  }

  /** Call before games that may be much slower than the last. */
  shortenStride(): void {
    this.stride = 1;
    this.untilRead = 1;
  }

  isUpAfterGame(): boolean {
    if (--this.untilRead > 0) return false;
    const now = performance.now();
    this.stride = now - this.lastRead < 0.2 ? Math.min(2 * this.stride, 64) : 1;
    this.untilRead = this.stride;
    this.lastRead = now;
    return now - this.start >= this.millis;
  }

  elapsed(): number {
    return performance.now() - this.start;
  }
}

/** The one function that plays games, on a thread of this machine or of another. It always finishes at least one. */
export async function playBatch(batch: Batch, pulse: Pulse = createPulse()): Promise<BatchResult> {
  const room = roomFor(batch);
  const timer = new Timer(batch.millis);
  const portions: Portion[] = [];
  let linesLeft = batch.listGames ? MOST_LINES : Infinity;
  try {
    for (const [index, job] of batch.jobs.entries()) {
      const tables = await room.tablesFor(job.variants);
      const to = Math.min(job.to, job.from + Math.ceil(linesLeft / tables.length));
      pulse[JOB] = index;
      const portion = playJob({ ...job, to }, tables, timer, pulse, batch.listGames);
      portions.push(portion);
      linesLeft -= (portion.to - job.from) * tables.length;
      if (portion.to < job.to || linesLeft <= 0 || timer.elapsed() >= batch.millis) break;
    }
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    return { portions: [], millis: timer.elapsed(), halt: { kind: 'input', message: thrown.message } };
  }
  return { portions, millis: timer.elapsed() };
}

function playJob(job: Job, tables: Table[], timer: Timer, pulse: Pulse, listGames: boolean): Portion {
  const { measures = [], detailed = tables.length } = job;
  for (const [index, table] of tables.entries()) table.clear(pulse, index < detailed);
  const readers = measures.map((measure) => tables.map((table) => table.reader(measure)));
  const lines = listGames ? tables.map((): GameLine[] => []) : undefined;

  timer.shortenStride();
  let game = job.from;
  do {
    pulse[GAME] = game;
    for (let variant = 0; variant < tables.length; variant++) {
      pulse[VARIANT] = variant;
      pulse[BEATS]++;
      tables[variant].play(game);
      lines?.[variant].push(tables[variant].line());
    }
    for (let measure = 0; measure < readers.length; measure++) addMeasure(measure, readers[measure], tables);
  } while (++game < job.to && !timer.isUpAfterGame());
  return { to: game, tallies: tables.map((table) => table.tally.pack()), lines };
}

function addMeasure(measure: number, readers: (() => number)[], tables: Table[]): void {
  const baseline = readers[0]();
  for (let variant = 0; variant < tables.length; variant++) {
    const { values, differences } = tables[variant].tally.measureAt(measure);
    const value = variant === 0 ? baseline : readers[variant]();
    if (!Number.isNaN(value)) values.add(value);
    if (variant > 0 && !Number.isNaN(value - baseline)) differences.add(value - baseline);
  }
}
