import { estimateOf, reachOf } from '../../findings/estimate.ts';
import { isRate, type Measure, rangeOf } from '../../input/measures.ts';
import { patched, scalarsIn, type Variant } from '../../input/variants.ts';
import type { Totals } from '../../play/run-tallies.ts';
import type { Summary } from '../../stats/sample.ts';
import { playEnough } from '../common/precision.ts';
import { rivalSeats, teamsAmong } from '../common/teams.ts';
import type { Scope } from '../study.ts';
import type { Goal, TunedNumber } from './keys.ts';

/** A probe's own spread is blended with this many games of the usual one, so that a few like games prove nothing. */
const PRIOR_GAMES = 4;
/** A metric has a long tail when its furthest value lies this many deviations out. */
const LONG_TAIL = 5;
/** It takes about this many of its rare values to know such a metric's spread. */
const RARE_VALUES = 10;
/** Keeps a response with no luck in it from dividing by zero. */
const LEAST_ERROR = 1e-9;
/** The target of a side with no rival: an even fight against the game itself. */
const EVEN = 0.5;

/** A value for each number. */
export type Setting = readonly number[];

/** The games of one variant. */
export interface Probe {
  at: Setting;
  name: string;
  totals: Totals;
}

/** What some games say of one goal. */
export interface Reading {
  summary: Summary;
  /** In these games, if it is a fair share. */
  target: number;
}

/** How far a goal's measure lies above its target. */
export interface Gap {
  mean: number;
  count: number;
  error: number;
}

/** Plays settings of the numbers, each on game numbers of its own: shared dice would make a fit look surer than it is. */
export class Probes {
  readonly numbers: readonly TunedNumber[];
  readonly goals: readonly Goal[];
  /** The numbers' values in the game as it stands. */
  readonly today: Setting;
  /** Settings that the game refuses. */
  readonly refused = new Map<string, Setting>();
  games = 0;
  private readonly searched = new Map<string, Probe>();
  private readonly scope: Scope;
  private readonly rivals: number[];
  private teams: number[][];
  /** The goals' own, and then those that a fair share is worked out from. */
  private readonly measures: Measure[];
  /** For each goal that is a fair share: where in `measures` each seat's like measure stands. */
  private readonly peers: (number[] | undefined)[];

  constructor(numbers: readonly TunedNumber[], goals: readonly Goal[], scope: Scope) {
    const { base } = scope;
    this.numbers = numbers;
    this.goals = goals;
    this.scope = scope;
    const scalars = scalarsIn(base);
    this.today = numbers.map(({ param }) => Number(scalars.find(({ path }) => path === param)?.value));
    this.rivals = rivalSeats(base);
    this.teams = this.rivals.map((seat) => [seat]);
    this.measures = goals.map(({ measure }) => measure);
    this.peers = goals.map(({ measure, target }) => {
      const key = 'score' in measure ? 'score' : 'side';
      if (target !== null || !this.rivals.includes(base.sides.indexOf(Reflect.get(measure, key)))) return undefined;
      return base.sides.map((side) => this.placeOf({ ...measure, [key]: side }));
    });
  }

  /** All that the search may learn from. */
  get all(): Probe[] {
    return [...this.searched.values()];
  }

  /** `undefined` if it cannot be played. */
  variantAt(at: Setting): Variant | undefined {
    const { base } = this.scope;
    const swept = Object.fromEntries(this.numbers.map(({ param }, index) => [param, at[index]]));
    const name = this.numbers.map(({ param }, index) => `${param} = ${at[index]}`).join(', ');
    const made = patched(base, name, { params: [swept] });
    if ('variant' in made && made.sides.length === base.sides.length) return { ...made.variant, swept };
    this.refused.set(name, at);
    return undefined;
  }

  /** Shares `games` between the settings, by their weights. */
  async play(wanted: readonly (readonly [at: Setting, weight: number])[], games: number): Promise<void> {
    const shares = new Map<string, { at: Setting; variant: Variant; weight: number }>();
    for (const [at, weight] of wanted) {
      const variant = this.variantAt(at);
      if (variant) shares.set(variant.name, { at, variant, weight: weight + (shares.get(variant.name)?.weight ?? 0) });
    }
    const whole = [...shares.values()].reduce((sum, { weight }) => sum + weight, 0);
    const first = this.games;
    let given = 0;
    const jobs = [...shares.values()].flatMap(({ at, variant, weight }) => {
      given += weight;
      const [from, to] = [this.games, first + Math.round((games * given) / whole)];
      this.games = Math.max(from, to);
      return to > from ? [{ at, variants: [variant], from, to }] : [];
    });
    const totals = await this.scope.play(
      jobs.map(({ at, ...job }) => ({ ...job, measures: this.measures, detailed: 0 })),
    );
    this.learn(jobs.map(({ at, variants: [{ name }] }, index) => ({ at, name, totals: totals[index][0] })));
  }

  /** Plays new games in full detail, apart from the search. With `precision`, `games` is a ceiling unless `isFixed`. */
  async playFresh(at: Setting, variant: Variant, games: number, isFixed = false): Promise<Probe> {
    const job = { variants: [variant], measures: this.measures, from: this.games };
    const widest = ([[{ measures }]]: Totals[][]) =>
      Math.max(...this.goals.map(({ measure }, goal) => reachOf(estimateOf(measure, measures[goal]))));
    const [[totals]] = isFixed
      ? await this.scope.play([{ ...job, to: job.from + games }])
      : await playEnough(this.scope, [job], widest, games);
    this.games += totals.games - (this.searched.get(variant.name)?.totals.games ?? 0);
    return { at, name: variant.name, totals };
  }

  /** Adds games to those that the search learns from. */
  learn(probes: readonly Probe[]): void {
    for (const probe of probes) this.searched.set(probe.name, probe);
    const counts = this.all.map(({ totals }) => totals);
    this.teams = teamsAmong(this.rivals, counts);
  }

  /** Whether the goal is a share of the wins among rivals, and not a figure that was given. */
  isFair(goal: number): boolean {
    const isScored = ({ totals }: Probe) => this.rivals.some((seat) => totals.wins[seat] + totals.draws[seat] > 0);
    return this.peers[goal] !== undefined && this.teams.length > 1 && this.all.some(isScored);
  }

  /** Of the probes' games together. */
  reading(goal: number, probes: readonly Probe[]): Reading {
    const summaryOf = (measure: number) => together(probes.map(({ totals }) => totals.measures[measure]));
    const [summary, peers] = [summaryOf(goal), this.peers[goal]];
    if (peers === undefined || !this.isFair(goal)) return { summary, target: this.goals[goal].target ?? EVEN };
    const share = this.teams.reduce((sum, [seat]) => sum + summaryOf(peers[seat]).mean, 0) / this.teams.length;
    const isWhole = summary.count === 0 || Math.abs(share * this.teams.length - 1) < LEAST_ERROR;
    return { summary, target: isWhole ? 1 / this.teams.length : share };
  }

  /** Of all the search's games at one setting. `undefined` if none of them gave the measure. */
  gapAt(goal: number, at: Setting, spread = this.spreadOf(goal)): Gap | undefined {
    const { summary, target } = this.reading(goal, this.probesAt(at));
    const { count, mean, variance } = summary;
    if (count === 0) return undefined;
    const blended = ((count - 1) * variance + spread.games * spread.variance) / (count - 1 + spread.games);
    const error = Math.max(Math.sqrt(blended / count), LEAST_ERROR * (1 + Math.abs(mean)));
    return { mean: mean - target, count, error };
  }

  probesAt(at: Setting): Probe[] {
    return this.all.filter((probe) => isSame(probe.at, at));
  }

  /**
   * The usual variance of one game, and how many games of a probe's own it counts for. For a rate it is that of a coin
   * which lands on the target; for a metric, that of all the probes together. Where a result is rare, it counts for more.
   */
  spreadOf(goal: number): { variance: number; games: number; isTooRare: boolean } {
    const { measure } = this.goals[goal];
    const { target } = this.reading(goal, this.all);
    const usual = (variance: number) => ({ variance, games: PRIOR_GAMES, isTooRare: false });
    const [least, most] = rangeOf(measure);
    if (isRate(measure)) {
      const rarer = Math.max(LEAST_ERROR, Math.min(target - least, most - target) / (most - least));
      return { ...usual((target - least) * (most - target)), games: PRIOR_GAMES / rarer };
    }
    const summaries = this.all.map(({ totals }) => totals.measures[goal]).filter(({ count }) => count > 0);
    const freedom = summaries.reduce((sum, { count }) => sum + count - 1, 0);
    const squares = summaries.reduce((sum, { count, variance }) => sum + (count - 1) * variance, 0);
    // With no repeats to learn from, all that differs between the probes may be luck.
    if (freedom < PRIOR_GAMES) return usual(Math.max(0, ...summaries.map(({ mean }) => (mean - target) ** 2)));
    const variance = squares / freedom;
    if (variance === 0) return { ...usual(0), isTooRare: summaries.every(({ mean }) => mean === 0) };
    const furthest = Math.max(...summaries.map(({ mean, min = mean, max = mean }) => Math.max(max - mean, mean - min)));
    const rarity = furthest ** 2 / variance;
    if (rarity < LONG_TAIL ** 2) return usual(variance);
    // A probe that has met none of the rare values would look far too sure of itself.
    return { variance, games: RARE_VALUES * rarity, isTooRare: freedom < (RARE_VALUES / 2) * rarity };
  }

  private placeOf(measure: Measure): number {
    const place = this.measures.findIndex((other) => JSON.stringify(other) === JSON.stringify(measure));
    return place >= 0 ? place : this.measures.push(measure) - 1;
  }
}

export function isSame(one: Setting, other: Setting): boolean {
  return one.every((value, index) => value === other[index]);
}

function together(summaries: readonly Summary[]): Summary {
  if (summaries.length === 1) return summaries[0];
  const sum = (term: (summary: Summary) => number) => summaries.reduce((total, one) => total + term(one), 0);
  const count = sum((one) => one.count);
  const mean = count === 0 ? 0 : sum((one) => one.count * one.mean) / count;
  const squares = sum((one) => (one.count - 1) * one.variance + one.count * (one.mean - mean) ** 2);
  return { count, mean, variance: count < 2 ? 0 : squares / (count - 1) };
}

/** Rounds to the power of ten at or below `unit`. */
function roundTo(value: number, unit: number): number {
  const size = 10 ** Math.floor(Math.log10(unit));
  return size > 0 ? Number((Math.round(value / size) * size).toPrecision(15)) + 0 : value;
}

/** The nearest value that the number may take, round enough to read. */
export function allowed({ isWhole, from, to }: TunedNumber, value: number, unit: number): number {
  return Math.min(to, Math.max(from, isWhole ? Math.round(value) + 0 : roundTo(value, unit)));
}
