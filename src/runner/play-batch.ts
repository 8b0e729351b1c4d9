import { InputError } from '../experiment/input-error.ts';
import { type Batch, type BatchResult, type GameLine, halted, type Job, type Portion } from './batch.ts';
import { BEATS, createPulse, GAME, JOB, LOADING, type Pulse, VARIANT } from './pulse.ts';
import { LoadFailure, roomFor } from './room.ts';
import type { Table } from './table.ts';

/** Bounds the size of a batch's result when it lists its games. */
const MOST_LINES = 5000;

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
      pulse[GAME] = LOADING;
      pulse[BEATS]++;
      const tables = await room.tablesFor(job.variants);
      const to = Math.min(job.to, job.from + Math.ceil(linesLeft / tables.length));
      pulse[JOB] = index;
      const portion = playJob({ ...job, to }, tables, timer, pulse, batch.listGames);
      portions.push(portion);
      linesLeft -= (portion.to - job.from) * tables.length;
      if (portion.to < job.to || linesLeft <= 0 || timer.elapsed() >= batch.millis) break;
    }
  } catch (thrown) {
    if (thrown instanceof LoadFailure) return halted({ kind: 'fault', message: thrown.message });
    if (thrown instanceof InputError) return halted({ kind: 'input', message: thrown.message });
    throw thrown;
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
