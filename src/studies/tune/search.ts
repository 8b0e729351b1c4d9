import { BAND, type Crossing, findCrossing } from '../../stats/crossing.ts';
import type { Interval } from '../../stats/intervals.ts';
import type { Scope } from '../study.ts';
import type { TuneStudy } from './keys.ts';
import type { Probes } from './probes.ts';

/** Each stage's share of the games. The first few close in on the crossing, and the rest measure it. */
const CLOSING_IN = [0.12, 0.1, 0.1, 0.13];
const MEASURING = [0.25, 0.3];
const FIRST_PROBES = 11;
const LATER_PROBES = 7;
/** With `precision`, the stages start from this many games, and more follow until the curve is sure enough. */
const PILOT_GAMES = 2000;

/** Spends the search's games. `undefined` if they gave fewer than two points. */
export async function search(study: TuneStudy, probes: Probes, scope: Scope): Promise<Crossing | undefined> {
  const { games, precision } = scope.experiment;
  const budget = precision === undefined ? games : Math.min(games, PILOT_GAMES);
  let crossing: Crossing | undefined;
  const stage = async (values: number[], upTo: number) => {
    await probes.play(values, Math.round(upTo) - probes.games);
    const points = probes.points();
    crossing = points.length < 2 ? undefined : findCrossing(points, study.target, study.isWhole);
  };

  let spent = 0;
  for (const [index, share] of [...CLOSING_IN, ...MEASURING].entries()) {
    spent += share * budget;
    await stage(nextValues(study, crossing, index >= CLOSING_IN.length), spent);
  }
  while (precision !== undefined && spent < games && reachAt(crossing) > precision) {
    spent = Math.min(games, 1.5 * spent);
    await stage(nextValues(study, crossing, true), spent);
  }
  return crossing;
}

/** How well the measure is known at the answer. Without a curve, only more games can tell. */
function reachAt(crossing: Crossing | undefined): number {
  return crossing?.curve === undefined ? Infinity : BAND * crossing.curve.at(crossing.x).error;
}

function nextValues(study: TuneStudy, crossing: Crossing | undefined, isMeasuring: boolean): number[] {
  if (crossing === undefined) return spread({ low: study.from, high: study.to }, FIRST_PROBES, study);
  const { window, interval, curve } = crossing;
  if (!isMeasuring || interval === undefined || curve === undefined) return spread(window, LATER_PROBES, study);
  const margin = (interval.high - interval.low) / 2;
  const close = {
    low: Math.max(window.low, interval.low - margin),
    high: Math.min(window.high, interval.high + margin),
  };
  return spread(close, LATER_PROBES, study);
}

/** Evenly spaced values from end to end, round enough to read as a variant's name. */
function spread({ low, high }: Interval, count: number, { isWhole, from, to }: TuneStudy): number[] {
  const [first, last] = isWhole ? [Math.floor(low), Math.ceil(high)] : [low, high];
  const step = (last - first) / (count - 1);
  const values = Array.from({ length: count }, (_, index) => first + index * step);
  const rounded = values.map((value) => (isWhole ? Math.round(value) : roundTo(value, step / 5)));
  return [...new Set(rounded.map((value) => Math.min(to, Math.max(from, value))))];
}

/** Rounds to the power of ten at or below `unit`. */
export function roundTo(value: number, unit: number): number {
  const size = 10 ** Math.floor(Math.log10(unit));
  return size > 0 ? Number((Math.round(value / size) * size).toPrecision(15)) + 0 : value;
}
