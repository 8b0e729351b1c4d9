// Where `trained` meets every study: variants get their players on the way to the workers, and the totals that come
// back are widened by how much the players differ.

import { type AgentSpec, isTrained } from '../agents/spec.ts';
import { type AnyGame, sidesOf } from '../engine/game.ts';
import { type Variant, variantValues } from '../input/variants.ts';
import type { Job } from '../play/batch.ts';
import type { Totals, VariantTally } from '../play/run-tallies.ts';
import { criticalValue } from '../stats/intervals.ts';
import type { Summary } from '../stats/sample.ts';
import type { Scope } from '../studies/study.ts';

export class TrainedPlayers {
  private readonly scope: Scope;
  private readonly planTraining: (games: number) => void;
  private readonly trainsOnce: boolean;
  private readonly agents = new Map<string, AgentSpec[]>();
  /** By variant and then by side: how many times the variance of its win rate exceeds that of the dice alone. */
  private readonly spreads = new Map<string, number[]>();

  /** With `trainsOnce`, all variants are played by the players of the scope's base. */
  constructor(scope: Scope, planTraining: (games: number) => void, trainsOnce: boolean) {
    this.scope = scope;
    this.planTraining = planTraining;
    this.trainsOnce = trainsOnce;
  }

  /** Plays the jobs through `play`, after any training that they need. */
  async play(jobs: readonly Job[], play: (jobs: readonly Job[]) => Promise<Totals[][]>): Promise<Totals[][]> {
    const needsPlayers = (variant: Variant) => variant.agents.some((spec) => isTrained(this.gameOf(variant), spec));
    const waiting = jobs.flatMap(({ variants }) => variants.filter(needsPlayers));
    if (waiting.length === 0) return play(jobs);

    const { trainingGames, trainPlayers } = await import('../studies/common/trained.ts');
    const sources = new Map(waiting.map((variant) => this.sourceOf(variant)).filter(([id]) => !this.agents.has(id)));
    for (const source of sources.values()) this.planTraining(trainingGames(this.gameOf(source), source));
    for (const [id, source] of sources)
      this.agents.set(id, await trainPlayers(this.scope, this.gameOf(source), source));

    const seated = jobs.map((job) => {
      const variants = job.variants.map((variant) =>
        needsPlayers(variant)
          ? { ...variant, agents: this.agents.get(this.sourceOf(variant)[0]) as AgentSpec[] }
          : variant,
      );
      const groups = Math.max(
        ...variants.flatMap(({ agents }) => agents.map(({ trained }) => trained?.players.length ?? 0)),
      );
      if (groups === 0) return job;
      const [first, ...others] = variants.map((variant) => this.sidesOf(variant));
      const wins = first.filter((side) => others.every((sides) => sides.includes(side))).map((side) => ({ side }));
      return { ...job, variants, measures: [...(job.measures ?? []), ...wins], groups };
    });
    const answer = await play(seated);
    return answer.map((ofJob, at) =>
      ofJob.map((totals, index) => this.widen(totals, seated[at], index, jobs[at].measures?.length ?? 0)),
    );
  }

  withSpread(tallied: VariantTally): VariantTally {
    const spread = this.spreads.get(tallied.variant.name);
    return spread === undefined ? tallied : { ...tallied, spread };
  }

  private gameOf(variant: Variant): AnyGame {
    return this.scope.base.loaded.games.get(variant.game) as AnyGame;
  }

  private sidesOf(variant: Variant): string[] {
    const game = this.gameOf(variant);
    return sidesOf(game, variantValues(game, variant)).map(({ name }) => name);
  }

  /** The variant to train on, and a name that all variants with the same rules and agents share. */
  private sourceOf(variant: Variant): [id: string, source: Variant] {
    const source = this.trainsOnce ? { ...this.scope.base.variant, agents: variant.agents } : variant;
    const id = JSON.stringify([source.game, source.patch ?? {}, source.agents]);
    return [id, source];
  }

  /** The first `asked` of the job's measures are the study's, and the rest are the sides' wins. */
  private widen(totals: Totals, { measures = [], groups, variants }: Job, index: number, asked: number): Totals {
    if (groups === undefined) return totals;
    const spreads = (all: Summary[]) =>
      measures.map((_, which) => spreadOf(all.slice(measures.length + which * groups).slice(0, groups)));
    const widened = (all: Summary[]) =>
      spreads(all)
        .slice(0, asked)
        .map((spread, which) => ({ ...all[which], variance: all[which].variance * spread }));
    const { name, agents } = variants[index];
    if (agents.some(({ trained }) => trained)) {
      const all = spreads(totals.measures);
      const ofWins = (side: string) =>
        all[measures.findLastIndex((measure) => 'side' in measure && measure.side === side)] ?? 1;
      this.spreads.set(name, this.sidesOf(variants[index]).map(ofWins));
    }
    return { ...totals, measures: widened(totals.measures), differences: widened(totals.differences) };
  }
}

/**
 * By how much to multiply the variance of all the groups' games, so that an ordinary interval from them is as wide as
 * Student's interval over the groups' means. It is never made narrower.
 */
export function spreadOf(groups: readonly Summary[]): number {
  const used = groups.filter(({ count }) => count > 0);
  const games = used.reduce((sum, { count }) => sum + count, 0);
  if (used.length < 2) return 1;
  const mean = used.reduce((sum, group) => sum + group.count * group.mean, 0) / games;
  const between = used.reduce((sum, group) => sum + group.count * (group.mean - mean) ** 2, 0);
  const within = used.reduce((sum, { count, variance }) => sum + (count - 1) * variance, 0);
  const freedom = used.length - 1;
  const ratio = between / freedom / ((between + within) / (games - 1));
  return Math.max(1, ratio * (criticalValue(undefined, freedom) / criticalValue()) ** 2 || 1);
}
