// The search along several numbers: Newton's method, with the slopes measured afresh at each step.

import { isRate } from '../../input/measures.ts';
import { type Measured, type Plane, type Solving, solvePlane } from '../../stats/plane.ts';
import type { Scope } from '../study.ts';
import { allowed, type Gap, isSame, type Probes, type Setting } from './probes.ts';
import { PILOT_GAMES } from './search.ts';

/** Each step's share of the games, and how much of that goes to its centre. The rest measures the slopes. */
const STEPS = [
  [0.09, 0.2],
  [0.08, 0.25],
  [0.08, 0.3],
  [0.1, 0.3],
  [0.12, 0.4],
  [0.15, 0.55],
  [0.18, 0.7],
  [0.2, 0.8],
];
const LATE_CENTRE = 0.7;
/** A slope is real at this many standard errors. Many are looked at, so two would not do. */
const CLEAR = 3.3;
/** A number is moved far enough to change a measure by this many deviations of one game: 15 points of an even rate. */
const WANTED_CHANGE = 0.3;
/** A metric with little luck in it counts as if one game strayed by this share of its target. */
const LEAST_DEVIATION = 0.05;
const HALVINGS = [1, 0.5, 0.25, 0.125];

interface Step {
  centre: Setting;
  /** How far each number was moved either way. */
  radius: number[];
  /** For each number, the settings below and above the centre. */
  ends: [Setting, Setting][];
}

export class JointSearch {
  /** `undefined` while the games have not given every measure at any centre. */
  plane: Plane | undefined;
  /** Whether each number was seen to move any measure. */
  responds: boolean[];
  private readonly steps: Step[] = [];
  private readonly probes: Probes;
  private spreads: ReturnType<Probes['spreadOf']>[] = [];
  /** By setting, as of the last step. */
  private readonly gaps = new Map<string, Gap[]>();

  constructor(probes: Probes) {
    this.probes = probes;
    this.responds = probes.numbers.map(() => false);
  }

  async run({ experiment: { games, precision } }: Scope): Promise<void> {
    const { probes } = this;
    const budget = precision === undefined ? games : Math.min(games, PILOT_GAMES * probes.numbers.length);
    let spent = 0;
    for (const [share, centre] of STEPS) {
      spent += share * budget;
      await this.step(Math.round(spent) - probes.games, undefined, centre);
    }
    const reach = () => 2 * Math.max(...(this.plane?.levels.map(({ error }) => error) ?? [Infinity]));
    while (precision !== undefined && spent < games && reach() > precision) {
      spent = Math.min(games, 1.5 * spent);
      await this.step(Math.round(spent) - probes.games);
    }
  }

  /** Plays at a centre and on both sides of it. By default the centre is the best guess so far. */
  async step(games: number, around?: Setting, centreShare = LATE_CENTRE): Promise<void> {
    const { probes } = this;
    const { numbers } = probes;
    const { centre: guess, radius } = this.nextPlace(games * (1 - centreShare));
    const centre = around ?? guess;
    const endOf = (index: number, sign: number) => {
      const moved = (part: number) =>
        centre.with(index, allowed(numbers[index], centre[index] + sign * part * radius[index], radius[index] / 10));
      return HALVINGS.map(moved).find((at) => this.isUsable(at)) ?? centre;
    };
    const ends = numbers.map((_, index): [Setting, Setting] => [endOf(index, -1), endOf(index, 1)]);
    const weight = (1 - centreShare) / (2 * numbers.length);
    await probes.play([[centre, centreShare], ...ends.flat().map((at) => [at, weight] as const)], games);
    this.steps.push({ centre, radius, ends });
    this.spreads = probes.goals.map((_, goal) => probes.spreadOf(goal));
    this.gaps.clear();
    this.plane = this.fit();
  }

  /** The ranges to solve within, and what a miss of each goal counts for. */
  solving(): Solving {
    const { numbers, today, games } = this.probes;
    const start = this.start();
    return {
      ranges: numbers.map(({ from, to }, index) =>
        this.responds[index] ? { low: from, high: to } : { low: start[index], high: start[index] },
      ),
      preferred: today,
      scales: numbers.map(({ from, to }) => to - from),
      tolerances: this.deviations().map((deviation) => deviation / Math.sqrt(games)),
    };
  }

  /** The nearest setting to `wanted` that can be played, on the way there from the last centre. */
  playableNear(wanted: Setting, units: readonly number[]): Setting {
    const last = this.steps.findLast(({ centre }) => this.gapsAt(centre))?.centre ?? this.start();
    const towards = (part: number) =>
      this.probes.numbers.map((number, index) =>
        wanted[index] === last[index]
          ? last[index]
          : allowed(number, last[index] + part * (wanted[index] - last[index]), units[index]),
      );
    return HALVINGS.map(towards).find((at) => this.isUsable(at)) ?? last;
  }

  private start(): Setting {
    const { numbers, today } = this.probes;
    return numbers.map(({ from, to }, index) => Math.min(to, Math.max(from, today[index])));
  }

  /** It can be played, and has not been seen to give nothing. */
  private isUsable(at: Setting): boolean {
    const games = this.probes.probesAt(at).reduce((sum, { totals }) => sum + totals.games, 0);
    return (games < 20 || this.gapsAt(at) !== undefined) && this.probes.variantAt(at) !== undefined;
  }

  private nextPlace(slopeGames: number): Pick<Step, 'centre' | 'radius'> {
    const { plane, probes } = this;
    const { numbers } = probes;
    const last = this.steps.at(-1);
    const whole = numbers.map(({ from, to }) => to - from);
    if (last === undefined) return { centre: this.start(), radius: whole };
    if (plane === undefined) {
      const middle = numbers.map(({ from, to }) => (from + to) / 2);
      return {
        centre: this.playableNear(
          middle,
          whole.map((width) => width / 100),
        ),
        radius: whole,
      };
    }
    // The slopes say little of what lies far beyond the settings that gave them.
    const solving = this.solving();
    const ranges = solving.ranges.map(({ low, high }, index) => {
      const within = (value: number) => Math.min(high, Math.max(low, value));
      const [at, reach] = [last.centre[index], 2 * last.radius[index]];
      return { low: within(at - reach), high: within(at + reach) };
    });
    const wanted = solvePlane(plane, { ...solving, ranges });
    const deviations = this.deviations();
    const change = Math.max(WANTED_CHANGE, CLEAR * Math.sqrt(numbers.length / Math.max(1, slopeGames)));
    const radius = numbers.map(({ isWhole }, index) => {
      if (!this.responds[index]) return whole[index];
      const [low, high] = last.ends[index].map((at) => at[index]);
      const before = Math.min(last.radius[index], Math.max(high - low, last.radius[index] / 2));
      const needs = this.movedBy(index).map((group) => {
        const steepest = Math.max(...group.map((goal) => Math.abs(plane.slopes[index][goal].value) / deviations[goal]));
        return { isRate: isRate(probes.goals[group[0]].measure), reach: change / steepest };
      });
      // The weakest effect needs the widest move, but a rate flattens out if it is pushed much further than it needs.
      const widest = Math.max(0, ...needs.map(({ reach }) => reach)) || before;
      const suited = Math.min(widest, ...needs.flatMap((need) => (need.isRate ? 2 * need.reach : [])));
      const next = Math.max(suited, before / 3, Math.abs(wanted[index] - last.centre[index]) / 2);
      const held = Math.min(next, 2 * before, whole[index]);
      return isWhole ? Math.max(1, Math.round(held)) : held;
    });
    return {
      centre: this.playableNear(
        wanted,
        radius.map((reach) => reach / 100),
      ),
      radius,
    };
  }

  private deviations(): number[] {
    return this.probes.goals.map(({ measure, target }, goal) => {
      const least = isRate(measure) ? 0 : LEAST_DEVIATION * Math.abs(target ?? 0);
      return Math.max(Math.sqrt(this.spreads[goal].variance), least) || 1;
    });
  }

  /** By goal. */
  private gapsAt(at: Setting): Gap[] | undefined {
    const gaps =
      this.gaps.get(String(at)) ?? this.spreads.flatMap((spread, goal) => this.probes.gapAt(goal, at, spread) ?? []);
    this.gaps.set(String(at), gaps);
    return gaps.length === this.probes.goals.length ? gaps : undefined;
  }

  /** The levels come from the centres alone, so that a response which bends does not shift them. */
  private fit(): Plane | undefined {
    const { numbers, goals } = this.probes;
    const last = this.steps.findLast(({ centre }) => this.gapsAt(centre));
    if (last === undefined) return undefined;
    const fitted = numbers.map((_, index) => this.slopesOf(index, last));
    this.responds = fitted.map((slopes) => slopes !== undefined);
    const slopes = fitted.map((column) => column ?? goals.map(() => ({ value: 0, error: 0 })));

    const latest = this.gapsAt(last.centre) as Gap[];
    const centres = distinct(this.steps.filter((step) => isNear(step, last, 0.5)).map(({ centre }) => [centre]));
    const agreeing = centres.flatMap(([at]) => {
      const gaps = this.gapsAt(at);
      const agrees = ({ mean, error }: Gap, goal: number) => {
        const moves = slopes.map((column, index) => [column[goal], last.centre[index] - at[index]] as const);
        const carried = moves.reduce((sum, [slope, by]) => sum + slope.value * by, mean);
        const luck = Math.hypot(error, latest[goal].error, ...moves.map(([slope, by]) => slope.error * by));
        return Math.abs(carried - latest[goal].mean) <= CLEAR * luck;
      };
      return gaps?.every(agrees) ? [{ at, gaps, games: Math.min(...gaps.map(({ count }) => count)) }] : [];
    });
    const weights = agreeing.map(({ games }) => games);
    return {
      origin: numbers.map(
        (_, index) =>
          average(
            agreeing.map(({ at }) => ({ value: at[index], error: 0 })),
            weights,
          ).value,
      ),
      levels: goals.map((_, goal) =>
        average(
          agreeing.map(({ gaps }) => ({ value: gaps[goal].mean, error: gaps[goal].error })),
          weights,
        ),
      ),
      slopes,
    };
  }

  /** The goals that a number was seen to move, in groups: the rates together, and each metric by itself. */
  private movedBy(index: number): number[][] {
    const { goals } = this.probes;
    const rates = [...goals.keys()].filter((goal) => isRate(goals[goal].measure));
    const groups = [rates, ...[...goals.keys()].flatMap((goal) => (rates.includes(goal) ? [] : [[goal]]))];
    const slopes = this.slopesIn(this.steps, index);
    return groups.filter((group) => group.some((goal) => isClear(slopes[goal])));
  }

  /** From the steps near the last; failing that, from the fewest that show all its effects. `undefined` if it has none. */
  private slopesOf(index: number, last: Step): Measured[] | undefined {
    const moved = this.movedBy(index);
    const near = this.steps.filter((step) => isNear(step, last, 1) && step.radius[index] <= 1.5 * last.radius[index]);
    for (const steps of [near, ...this.steps.map((_, back) => this.steps.slice(-1 - back))]) {
      const slopes = this.slopesIn(steps, index);
      if (slopes.some(isClear) && moved.every((group) => group.some((goal) => isClear(slopes[goal])))) return slopes;
    }
    return undefined;
  }

  /** By goal. */
  private slopesIn(steps: readonly Step[], index: number): Measured[] {
    const measured = distinct(steps.map(({ ends }) => ends[index])).flatMap(([low, high]) => {
      const [below, above, width] = [this.gapsAt(low), this.gapsAt(high), high[index] - low[index]];
      if (below === undefined || above === undefined || width === 0) return [];
      const slopes = below.map(({ mean, error }, goal) => ({
        value: (above[goal].mean - mean) / width,
        error: Math.hypot(error, above[goal].error) / width,
      }));
      return [{ slopes, weight: width ** 2 / (1 / below[0].count + 1 / above[0].count) }];
    });
    const weights = measured.map(({ weight }) => weight);
    return this.probes.goals.map((_, goal) =>
      average(
        measured.map(({ slopes }) => slopes[goal]),
        weights,
      ),
    );
  }
}

function isClear({ value, error }: Measured): boolean {
  return Math.abs(value) > CLEAR * error;
}

function isNear({ centre }: Step, last: Step, radii: number): boolean {
  return centre.every((value, index) => Math.abs(value - last.centre[index]) <= radii * last.radius[index]);
}

/** Steps may come back to the same settings, whose games must count once. */
function distinct(groups: readonly Setting[][]): Setting[][] {
  return groups.filter(
    (group, at) => groups.findIndex((other) => other.every((one, i) => isSame(one, group[i]))) === at,
  );
}

function average(figures: readonly Measured[], weights: readonly number[]): Measured {
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  return {
    value: figures.reduce((sum, { value }, index) => sum + (value * weights[index]) / whole, 0),
    error: Math.hypot(...figures.map(({ error }, index) => (error * weights[index]) / whole)),
  };
}
