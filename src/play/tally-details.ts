import { InputError } from '../input/problems.ts';
import { Cursor } from '../stats/packing.ts';
import { RangedSample } from '../stats/sample.ts';
import { Series } from '../stats/series.ts';

const MOST_SUBJECTS = 1000;

export interface SeriesName {
  metric: string;
  side: number;
  /** Empty for all subjects together. */
  subject: string;
}

type Packed = [series: string[], curves: [key: string, rounds: number[]][], numbers: number[]];

/** The metrics of a tally, which are by far its largest part. */
export class Details {
  /** By `seriesKey`. */
  readonly series = new Map<string, Series>();
  /** By series, and then by round. A game with no such event in a round is not added. */
  readonly curves = new Map<string, Map<number, RangedSample>>();
  private readonly subjects = new Map<string, Set<string>>();

  /** The sum of what `pack` gave. */
  constructor(packed: readonly string[] = []) {
    for (const text of packed) {
      const [series, curves, all] = JSON.parse(text) as Packed;
      const numbers = new Cursor(all);
      for (const key of series) this.seriesAt(key).absorb(numbers);
      for (const [key, rounds] of curves) for (const round of rounds) this.curveAt(key, round).absorb(numbers);
    }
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

  curveAt(key: string, round: number): RangedSample {
    const curve = this.curves.get(key) ?? new Map<number, RangedSample>();
    let sample = curve.get(round);
    if (sample === undefined) {
      sample = new RangedSample();
      this.curves.set(key, curve.set(round, sample));
    }
    return sample;
  }

  /** As text, it takes a thirtieth of the memory. */
  pack(): string {
    const numbers: number[] = [];
    for (const series of this.series.values()) series.pack(numbers);
    for (const curve of this.curves.values()) for (const sample of curve.values()) sample.pack(numbers);
    const curves = [...this.curves].map(([key, curve]): [string, number[]] => [key, [...curve.keys()]]);
    return JSON.stringify([[...this.series.keys()], curves, numbers] satisfies Packed);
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
