import { InputError } from '../input/problems.ts';
import { Cursor } from '../stats/packing.ts';
import { Sample } from '../stats/sample.ts';
import { Series } from '../stats/series.ts';
import type { GameFailure } from './failure.ts';

/** A variant whose first this many games all throw is not played on. */
export const FAILURES_KEPT = 20;
const MOST_SUBJECTS = 1000;
const MOST_REASONS = 1000;
export const MOST_KINDS = 1000;
export const ALL_SIDES = -1;

export interface SeriesName {
  metric: string;
  side: number;
  /** Empty for all subjects together. */
  subject: string;
}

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
  series: string[];
  measures: number;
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
  /** By `seriesKey`. */
  readonly series = new Map<string, Series>();
  /** For each measure of the job: its value in each game, and that less the first variant's. */
  readonly measures: { values: Sample; differences: Sample }[] = [];
  /** The lowest-numbered games that threw. */
  failures: GameFailure[] = [];
  shortest: Extreme | undefined = undefined;
  longest: Extreme | undefined = undefined;
  /** The lowest-numbered game that was not capped. */
  firstEnded: number | undefined = undefined;
  private readonly subjects = new Map<string, Set<string>>();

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

  seriesAt(key: string): Series {
    let series = this.series.get(key);
    if (series === undefined) {
      this.admit(seriesName(key));
      series = new Series();
      this.series.set(key, series);
    }
    return series;
  }

  usageOf(kind: string): Usage {
    let usage = this.usage.get(kind);
    if (usage === undefined) {
      usage = { offered: this.counts.wins.map(() => 0), taken: this.counts.wins.map(() => 0) };
      this.usage.set(kind, usage);
    }
    return usage;
  }

  measureAt(index: number): { values: Sample; differences: Sample } {
    while (this.measures.length <= index) this.measures.push({ values: new Sample(), differences: new Sample() });
    return this.measures[index];
  }

  pack(): PackedTally {
    this.trimUsage();
    const numbers: number[] = [];
    for (const series of this.series.values()) series.pack(numbers);
    for (const { values, differences } of this.measures) {
      values.pack(numbers);
      differences.pack(numbers);
    }
    return {
      counts: this.counts,
      endings: [...this.endings],
      usage: [...this.usage],
      failures: this.failures,
      extremes: this.shortest && this.longest ? [this.shortest, this.longest] : [],
      firstEnded: this.firstEnded,
      series: [...this.series.keys()],
      measures: this.measures.length,
      numbers,
    };
  }

  absorb(packed: PackedTally): void {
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
    for (const key of packed.series) this.seriesAt(key).absorb(numbers);
    for (let index = 0; index < packed.measures; index++) {
      this.measureAt(index).values.absorb(numbers);
      this.measureAt(index).differences.absorb(numbers);
    }
  }

  /** Keeps the first kinds in alphabetical order, since only they are sure to have been kept by every batch. */
  private trimUsage(): void {
    if (this.usage.size <= MOST_KINDS) return;
    for (const kind of [...this.usage.keys()].sort().slice(MOST_KINDS)) this.usage.delete(kind);
  }

  private admit({ metric, subject }: SeriesName): void {
    if (subject === '') return;
    const subjects = this.subjects.get(metric) ?? new Set();
    this.subjects.set(metric, subjects.add(subject));
    if (subjects.size <= MOST_SUBJECTS) return;
    throw new InputError(
      `The metric "${metric}" has more than ${MOST_SUBJECTS} different subjects, such as "${subject}". ` +
        'A subject names a kind of thing, such as a weapon, and not one event.',
    );
  }
}

export function seriesKey(metric: string, side: number, subject: string): string {
  return JSON.stringify([metric, side, subject]);
}

export function seriesName(key: string): SeriesName {
  const [metric, side, subject] = JSON.parse(key) as [string, number, string];
  return { metric, side, subject };
}

function addEach(sums: number[], terms: readonly number[]): void {
  for (let i = 0; i < terms.length; i++) sums[i] += terms[i];
}
