import { isRate, rangeOf } from '../../input/measures.ts';
import { patched, type Variant } from '../../input/variants.ts';
import type { Point } from '../../stats/response-curve.ts';
import type { Summary } from '../../stats/sample.ts';
import type { Scope } from '../study.ts';
import type { TuneStudy } from './keys.ts';

/** A probe's own spread is blended with this many games of the usual one, so that a few like games prove nothing. */
const PRIOR_GAMES = 4;
/** Keeps a response with no luck in it from dividing by zero. */
const LEAST_ERROR = 1e-9;

/** The games played at each value of the parameter. */
export class Probes {
  readonly summaries = new Map<number, Summary>();
  /** Values in the range that the game refuses. */
  readonly unplayable = new Set<number>();
  games = 0;
  private readonly study: TuneStudy;
  private readonly scope: Scope;

  constructor(study: TuneStudy, scope: Scope) {
    this.study = study;
    this.scope = scope;
  }

  /** `undefined` if it cannot be played. */
  variantAt(value: number): Variant | undefined {
    const { param } = this.study;
    const { base } = this.scope;
    const made = patched(base, `${param} = ${value}`, { params: [{ [param]: value }] });
    if ('variant' in made && made.sides.length === base.sides.length)
      return { ...made.variant, swept: { [param]: value } };
    this.unplayable.add(value);
    return undefined;
  }

  /**
   * Shares `games` between the values. Each plays game numbers of its own, since shared dice would make the curve look
   * surer than it is.
   */
  async play(values: readonly number[], games: number): Promise<void> {
    const playable = values.flatMap((value) => {
      const variant = this.variantAt(value);
      return variant === undefined ? [] : [{ value, variant }];
    });
    const first = this.games;
    const start = (index: number) => first + Math.round((games * index) / playable.length);
    const jobs = playable
      .map(({ value, variant }, index) => ({ value, variants: [variant], from: start(index), to: start(index + 1) }))
      .filter(({ from, to }) => to > from);
    const totals = await this.scope.play(
      jobs.map(({ value, ...job }) => ({ ...job, measures: [this.study.measure], detailed: 0 })),
    );
    for (const [index, { value, from, to }] of jobs.entries()) {
      this.summaries.set(value, totals[index][0].measures[0]);
      this.games += to - from;
    }
  }

  /** In rising order. A value whose games all threw has no point. */
  points(): Point[] {
    const probes = [...this.summaries].filter(([, { count }]) => count > 0).sort(([a], [b]) => a - b);
    const usual = this.usualVariance(probes.map(([, summary]) => summary));
    return probes.map(([x, { count, mean, variance }]) => {
      const blended = ((count - 1) * variance + PRIOR_GAMES * usual) / (count - 1 + PRIOR_GAMES);
      const error = Math.max(Math.sqrt(blended / count), LEAST_ERROR * (1 + Math.abs(mean)));
      return { x, mean, count, error };
    });
  }

  /** For a rate, that of a coin which lands on the target; for a metric, that of all the probes together. */
  private usualVariance(summaries: readonly Summary[]): number {
    const { measure, target } = this.study;
    const [least, most] = rangeOf(measure);
    if (isRate(measure)) return (target - least) * (most - target);
    const freedom = summaries.reduce((sum, { count }) => sum + count - 1, 0);
    const squares = summaries.reduce((sum, { count, variance }) => sum + (count - 1) * variance, 0);
    if (freedom >= PRIOR_GAMES) return squares / freedom;
    // With no repeats to learn from, all that differs between the probes may be luck.
    return Math.max(...summaries.map(({ mean }) => (mean - target) ** 2));
  }
}
