import { InputError } from '../input/problems.ts';
import { Cursor } from '../stats/packing.ts';
import type { GameFailure } from './failure.ts';
import { MeasureTally } from './measures.ts';
import { Details } from './tally-details.ts';

/** A variant whose first this many games all throw is not played on. */
export const FAILURES_KEPT = 20;
const MOST_REASONS = 1000;
export const MOST_KINDS = 1000;

export interface Usage {
  /** By side. */
  offered: number[];
  taken: number[];
}

/** A game and its length. */
export type Extreme = [game: number, length: number];

export interface PackedTally {
  counts: Counts;
  endings: [string, number][];
  usage: [string, Usage][];
  failures: GameFailure[];
  extremes: Extreme[];
  firstEnded?: number;
  details: string;
  measures: number;
  patterns: [string, number][];
  /** Of the measures. */
  numbers: number[];
}

export interface Counts {
  games: number;
  capped: number;
  errors: number;
  /** Games that somebody won. */
  won: number;
  /** By side. */
  wins: number[];
  draws: number[];
}

/** All that is kept of one variant's games. Tallies merge to the same result in any order, and stay bounded in size. */
export class Tally {
  readonly counts: Counts;
  readonly endings = new Map<string, number>();
  readonly usage = new Map<string, Usage>();
  /** The metrics of the games that were counted here, and not absorbed. */
  readonly counted = new Details();
  /** For each measure of the job. */
  readonly measures: MeasureTally[] = [];
  /** How many games showed each of a few patterns, such as who led in round 3 and whether they won. By their JSON. */
  private readonly patterns = new Map<string, number>();
  /** The lowest-numbered games that threw. */
  failures: GameFailure[] = [];
  shortest: Extreme | undefined = undefined;
  longest: Extreme | undefined = undefined;
  /** The lowest-numbered game that was not capped. */
  firstEnded: number | undefined = undefined;
  /** These stay packed until they are read, so that thousands of tallies fit in memory. */
  private absorbed: string[] = [];

  constructor(sides: number) {
    const zeros = () => new Array<number>(sides).fill(0);
    this.counts = { games: 0, capped: 0, errors: 0, won: 0, wins: zeros(), draws: zeros() };
  }

  addEnding(reason: string, games: number): void {
    this.endings.set(reason, (this.endings.get(reason) ?? 0) + games);
    if (this.endings.size <= MOST_REASONS) return;
    throw new InputError(
      `Games ended for more than ${MOST_REASONS} different reasons, such as "${reason}". Keep scores in a metric instead.`,
    );
  }

  /** Of equal games, the lowest-numbered is kept. */
  addLength(game: number, length: number): void {
    const { shortest, longest } = this;
    if (!shortest || length < shortest[1] || (length === shortest[1] && game < shortest[0])) {
      this.shortest = [game, length];
    }
    if (!longest || length > longest[1] || (length === longest[1] && game < longest[0])) this.longest = [game, length];
  }

  usageOf(kind: string): Usage {
    let usage = this.usage.get(kind);
    if (usage === undefined) {
      usage = { offered: this.counts.wins.map(() => 0), taken: this.counts.wins.map(() => 0) };
      this.usage.set(kind, usage);
    }
    return usage;
  }

  measureAt(index: number): MeasureTally {
    while (this.measures.length <= index) this.measures.push(new MeasureTally());
    return this.measures[index];
  }

  /** A pattern is a name and then plain data. */
  addPattern(pattern: readonly [string, ...unknown[]]): void {
    const key = JSON.stringify(pattern);
    this.patterns.set(key, (this.patterns.get(key) ?? 0) + 1);
  }

  /** The data of the patterns with this name, each with its count, in an order that does not depend on the workers. */
  patternsOf<Data>(name: string): [data: Data, games: number][] {
    const keys = [...this.patterns.keys()].filter((key) => key.startsWith(`[${JSON.stringify(name)},`)).sort();
    return keys.map((key) => [JSON.parse(key).slice(1), this.patterns.get(key) as number]);
  }

  /** All its metrics. They are unpacked anew at each call. */
  details(): Details {
    return new Details([this.counted.pack(), ...this.absorbed]);
  }

  pack(): PackedTally {
    this.trimUsage();
    const numbers: number[] = [];
    for (const measure of this.measures) measure.pack(numbers);
    if (this.absorbed.length > 1) this.fold();
    return {
      counts: this.counts,
      endings: [...this.endings],
      usage: [...this.usage],
      failures: this.failures,
      extremes: this.shortest && this.longest ? [this.shortest, this.longest] : [],
      firstEnded: this.firstEnded,
      details: this.absorbed[0] ?? this.counted.pack(),
      measures: this.measures.length,
      patterns: [...this.patterns],
      numbers,
    };
  }

  /** A tally either counts games or absorbs others. The metrics are added up once more than `mostApart` wait. */
  absorb(packed: PackedTally, mostApart = 16): void {
    for (const count of ['games', 'capped', 'errors', 'won'] as const) this.counts[count] += packed.counts[count];
    addEach(this.counts.wins, packed.counts.wins);
    addEach(this.counts.draws, packed.counts.draws);
    for (const [reason, games] of packed.endings) this.addEnding(reason, games);
    for (const [game, length] of packed.extremes) this.addLength(game, length);
    for (const [kind, { offered, taken }] of packed.usage) {
      addEach(this.usageOf(kind).offered, offered);
      addEach(this.usageOf(kind).taken, taken);
    }
    this.trimUsage();
    if (packed.firstEnded !== undefined) this.firstEnded = Math.min(this.firstEnded ?? Infinity, packed.firstEnded);
    this.failures = [...this.failures, ...packed.failures].sort((a, b) => a.game - b.game).slice(0, FAILURES_KEPT);

    const numbers = new Cursor(packed.numbers);
    for (let index = 0; index < packed.measures; index++) this.measureAt(index).absorb(numbers);
    for (const [key, games] of packed.patterns) this.patterns.set(key, (this.patterns.get(key) ?? 0) + games);
    if (this.absorbed.push(packed.details) > mostApart) this.fold();
  }

  private fold(): void {
    this.absorbed = [new Details(this.absorbed).pack()];
  }

  /** Keeps the first kinds in alphabetical order, since only they are sure to have been kept by every batch. */
  private trimUsage(): void {
    if (this.usage.size <= MOST_KINDS) return;
    for (const kind of [...this.usage.keys()].sort().slice(MOST_KINDS)) this.usage.delete(kind);
  }
}

function addEach(sums: number[], terms: readonly number[]): void {
  for (let i = 0; i < terms.length; i++) sums[i] += terms[i];
}
