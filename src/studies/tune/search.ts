// The search along one number.

import { BAND, type Crossing, doubtfulPoints, findCrossings } from '../../stats/crossing.ts';
import type { Interval } from '../../stats/intervals.ts';
import type { Point } from '../../stats/response-curve.ts';
import type { Scope } from '../study.ts';
import type { TunedNumber } from './keys.ts';
import { allowed, type Probes, type Setting } from './probes.ts';

/** Each stage's share of the games. The first few close in on the crossing, and the rest measure it. */
const CLOSING_IN = [0.12, 0.1, 0.1, 0.13];
const MEASURING = [0.25, 0.3];
const FIRST_PROBES = 11;
const LATER_PROBES = 7;
const MOST_DOUBTFUL = 4;
/** While no crossing is in sight, the gaps between values are halved until they are this share of the range. */
const FINEST_GAP = 1 / 39;
/** What a stage gives to each of its other tasks, where the crossing in hand gets 1. */
const WEIGHTS = { otherCrossings: 0.5, doubtful: 0.1, gaps: 1.5 };
/** With `precision`, the stages start from this many games, and more follow until the curve is sure enough. */
export const PILOT_GAMES = 2000;

export class Search {
  /** The one nearest today's value comes first. Empty while the games have given fewer than two points. */
  crossings: Crossing[] = [];
  private points: Point[] = [];
  private readonly probes: Probes;
  private readonly number: TunedNumber;

  constructor(probes: Probes) {
    this.probes = probes;
    this.number = probes.numbers[0];
  }

  async run({ experiment: { games, precision } }: Scope): Promise<void> {
    const budget = precision === undefined ? games : Math.min(games, PILOT_GAMES);
    let spent = 0;
    for (const [index, share] of [...CLOSING_IN, ...MEASURING].entries()) {
      spent += share * budget;
      await this.stage(Math.round(spent) - this.probes.games, index >= CLOSING_IN.length);
    }
    while (precision !== undefined && spent < games && reachAt(this.crossings[0]) > precision) {
      spent = Math.min(games, 1.5 * spent);
      await this.stage(Math.round(spent) - this.probes.games);
    }
  }

  async stage(games: number, isMeasuring = true): Promise<void> {
    const { probes } = this;
    await probes.play(this.nextValues(isMeasuring), games);
    const spread = probes.spreadOf(0);
    this.points = this.values().flatMap((x) => {
      const gap = probes.gapAt(0, [x], spread);
      return gap === undefined ? [] : { x, ...gap };
    });
    const distance = ({ x }: Crossing) => Math.abs(x - probes.today[0]);
    const crossings = this.points.length < 2 ? [] : findCrossings(this.points, this.number.isWhole);
    this.crossings = crossings.sort((a, b) => distance(a) - distance(b));
  }

  /** Those tried, in rising order. */
  values(): number[] {
    return [...new Set(this.probes.all.map(({ at: [x] }) => x))].sort((a, b) => a - b);
  }

  private nextValues(isMeasuring: boolean): [Setting, number][] {
    const { number, crossings } = this;
    const sharing = (weight: number, values: number[]) =>
      values.map((x): [Setting, number] => [[x], weight / values.length]);
    if (crossings.length === 0) return sharing(1, spread({ low: number.from, high: number.to }, FIRST_PROBES, number));
    const around = (crossing: Crossing) => spread(stretchOf(crossing, isMeasuring), LATER_PROBES, number);
    const [main, ...others] = crossings;
    const doubtful = doubtfulPoints(this.points, crossings).slice(0, MOST_DOUBTFUL);
    return [
      ...sharing(1, around(main)),
      ...sharing(WEIGHTS.otherCrossings, others.flatMap(around)),
      ...sharing(WEIGHTS.doubtful * doubtful.length * (isMeasuring && main.isPassed ? 0.5 : 2), doubtful),
      ...sharing(WEIGHTS.gaps, main.status === 'found' ? [] : this.between()),
    ];
  }

  private between(): number[] {
    const { number } = this;
    const values = this.values();
    const finest = FINEST_GAP * (number.to - number.from);
    return values.slice(1).flatMap((high, index) => {
      const low = values[index];
      const middle = allowed(number, (low + high) / 2, (high - low) / 10);
      return high - low > finest && middle > low && middle < high ? middle : [];
    });
  }
}

/** How well the measure is known at the answer. Without a curve, only more games can tell. */
function reachAt(crossing: Crossing | undefined): number {
  return crossing?.curve === undefined ? Infinity : BAND * crossing.curve.at(crossing.x).error;
}

function stretchOf({ window, interval, curve }: Crossing, isMeasuring: boolean): Interval {
  if (!isMeasuring || interval === undefined || curve === undefined) return window;
  const margin = (interval.high - interval.low) / 2;
  return { low: Math.max(window.low, interval.low - margin), high: Math.min(window.high, interval.high + margin) };
}

/** Evenly spaced values from end to end. */
function spread({ low, high }: Interval, count: number, number: TunedNumber): number[] {
  const [first, last] = number.isWhole ? [Math.floor(low), Math.ceil(high)] : [low, high];
  const step = (last - first) / (count - 1);
  return [...new Set(Array.from({ length: count }, (_, index) => allowed(number, first + index * step, step / 5)))];
}
