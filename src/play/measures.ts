// Reading a measure off each game, and adding it up.

import { LENGTH } from '../engine/metrics.ts';
import { type GameResult, type Outcome, scoreOf } from '../engine/outcome.ts';
import { type Events, FIRST_SEAT, type Measure } from '../input/measures.ts';
import { InputError } from '../input/problems.ts';
import type { Cursor } from '../stats/packing.ts';
import { RatioSample } from '../stats/ratio-sample.ts';
import { RangedSample, type Summary } from '../stats/sample.ts';

export const ALL_SIDES = -1;

/** The game just played. */
export interface PlayedGame {
  readonly name: string;
  readonly sides: readonly string[];
  /** How many of the sides compete. */
  readonly rivals: number;
  readonly outcome: Outcome | undefined;
  readonly result: GameResult;
  readonly length: number;
  reason(): string;
  /** Gives the function that finds a series of events in each game. */
  series(metric: string, side: number, subject: string): () => { total: number; size: number } | undefined;
}

export interface MeasureReader {
  /** NaN when the game cannot say: a score needs a game that ended, and a metric one that did not throw. */
  value(): number;
  /** Only for a measure that counts some games, or events, and not others. */
  weight?(): number;
}

export function readerOf(measure: Measure, game: PlayedGame): MeasureReader {
  const value = plainValue(measure, game);
  const given = measure.given && eventsOf(measure.given, game);
  const events = 'metric' in measure && measure.per === 'event' ? eventsOf(measure, game) : undefined;
  if (given === undefined && events === undefined) return { value };
  // An event of 0, such as a miss, does not make the thing have happened.
  const counts = () => given === undefined || Boolean(given()?.total);
  return { value, weight: () => (!counts() ? 0 : events === undefined ? 1 : (events()?.size ?? 0)) };
}

function plainValue(measure: Measure, game: PlayedGame): () => number {
  if ('ending' in measure) {
    const countsAll = measure.ending === 'capped' || measure.ending === 'error';
    return () => (game.outcome === undefined && !countsAll ? NaN : Number(game.reason() === measure.ending));
  }
  if ('metric' in measure) {
    const events = eventsOf(measure, game);
    const total = measure.metric === LENGTH ? () => game.length : () => events()?.total ?? 0;
    return () => (game.result === 'error' ? NaN : total());
  }
  const score = (side: number) => (game.outcome === undefined ? NaN : scoreOf(game.outcome, side, game.rivals));
  const side = seatOf('score' in measure ? measure.score : measure.side, game);
  if ('score' in measure) return () => score(side);
  if (measure.minus === undefined) return () => Math.floor(score(side));
  const other = seatOf(measure.minus, game);
  return () => Math.floor(score(side)) - Math.floor(score(other));
}

function eventsOf({ metric, side, subject = '' }: Events, game: PlayedGame) {
  return game.series(metric, side === undefined ? ALL_SIDES : seatOf(side, game), subject);
}

function seatOf(side: string, { name, sides }: PlayedGame): number {
  if (sides.includes(side)) return sides.indexOf(side);
  if (side === FIRST_SEAT) return 0;
  throw new InputError(`The variant "${name}" has no side "${side}".`);
}

/** One measure in one variant: its own values, and game by game their difference from those of the job's first variant. */
export class MeasureTally {
  private readonly values = new RangedSample();
  private readonly differences = new RangedSample();
  private ratios: [own: RatioSample, difference: RatioSample] | undefined = undefined;

  /** Adds the game just played. */
  add(own: MeasureReader, baseline: MeasureReader): void {
    if (own.weight !== undefined) return this.addWeighted(own, baseline);
    const value = own.value();
    if (Number.isNaN(value)) return;
    this.values.add(value);
    const difference = own === baseline ? NaN : value - baseline.value();
    if (!Number.isNaN(difference)) this.differences.add(difference);
  }

  summaries(): { values: Summary; differences: Summary } {
    if (this.ratios === undefined) return { values: this.values.summary(), differences: this.differences.summary() };
    const { min, max } = this.values.summary();
    return { values: { ...this.ratios[0].summary(false), min, max }, differences: this.ratios[1].summary(true) };
  }

  pack(out: number[]): void {
    out.push(Number(this.ratios !== undefined));
    for (const part of [this.values, this.differences, ...(this.ratios ?? [])]) part.pack(out);
  }

  absorb(packed: Cursor): void {
    const ratios = packed.next() === 1 ? this.weighted() : [];
    for (const part of [this.values, this.differences, ...ratios]) part.absorb(packed);
  }

  /** A game may count in one variant and not in the other, so no pair is dropped for that. */
  private addWeighted(own: MeasureReader, baseline: MeasureReader): void {
    const [ratio, difference] = this.weighted();
    const terms = termsOf(own);
    ratio.add(terms);
    if (terms[1] > 0) this.values.add(terms[0] / terms[1]);
    if (own !== baseline) difference.add([...terms, ...termsOf(baseline)]);
  }

  private weighted(): [RatioSample, RatioSample] {
    this.ratios ??= [new RatioSample(), new RatioSample()];
    return this.ratios;
  }
}

function termsOf(reader: MeasureReader): number[] {
  const [value, weight] = [reader.value(), reader.weight?.() ?? 1];
  return Number.isNaN(value) || weight === 0 ? [0, 0] : [value, weight];
}
