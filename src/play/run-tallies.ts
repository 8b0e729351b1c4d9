import { SETS, type SetEnding } from '../armies/schedule.ts';
import type { Variant } from '../input/variants.ts';
import type { Summary } from '../stats/sample.ts';
import type { Job } from './batch.ts';
import { type Counts, type PackedTally, Tally } from './tally.ts';

/** Everything played under one variant's name. */
export interface VariantTally {
  readonly variant: Variant;
  /** Whether its metrics and actions are counted. */
  readonly detailed: boolean;
  readonly tally: Tally;
  played: Range[];
  /** By side: how many times wider the variance of its win rate is, because its trained players differ. */
  spread?: number[];
}

/** What a study learns of a variant: all its games so far. Lists of summaries follow the job's measures. A score or a win
 * rate is over the games that ended, so its count may be lower than `games`, or 0. */
export interface Totals extends Counts {
  measures: Summary[];
  /** Game by game, this variant's value less that of the job's first variant. */
  differences: Summary[];
  /** For a variant with a schedule: how many games of each set of lists ended in each way. */
  sets?: [ending: SetEnding, games: number][];
}

/** Games to credit to a variant. Plain JSON. */
export interface TallyUpdate {
  scope: string;
  variant: string;
  played: Range[];
  tally: PackedTally;
}

/** Batches whose metrics may wait to be added up, over all variants. Adding seldom saves time, and takes memory. */
const MOST_APART = 200;

/** The tallies of a run, by the path of their scope and then by variant. */
export class RunTallies {
  private readonly scopes = new Map<string, Map<string, VariantTally>>();
  /** From a checkpoint, for variants that the study has yet to ask for again. */
  private readonly waiting = new Map<string, TallyUpdate[]>();
  private count = 0;

  /** In the order first asked for. */
  tallied(scope: string): VariantTally[] {
    return [...(this.scopes.get(scope)?.values() ?? [])];
  }

  open(scope: string, job: Job): VariantTally[] {
    const tallied = this.scopes.get(scope) ?? new Map<string, VariantTally>();
    this.scopes.set(scope, tallied);
    return job.variants.map((variant, index) => {
      const detailed = index < (job.detailed ?? Infinity);
      if (!tallied.has(variant.name)) this.count++;
      const entry = tallied.get(variant.name) ?? {
        variant,
        detailed,
        tally: new Tally(variant.agents.length),
        played: [],
      };
      tallied.set(variant.name, entry);
      const id = JSON.stringify([scope, variant.name]);
      for (const update of this.waiting.get(id) ?? []) this.post(update);
      this.waiting.delete(id);
      return entry;
    });
  }

  post(update: TallyUpdate): void {
    const entry = this.scopes.get(update.scope)?.get(update.variant);
    if (entry === undefined) {
      const id = JSON.stringify([update.scope, update.variant]);
      this.waiting.set(id, [...(this.waiting.get(id) ?? []), update]);
      return;
    }
    for (const range of update.played) {
      const [gap] = gapsIn(range, entry.played);
      if (gap?.[0] !== range[0] || gap[1] !== range[1]) {
        throw new Error(`Games ${range[0]} to ${range[1] - 1} of "${update.variant}" would count twice`);
      }
      entry.played = withRange(entry.played, range);
    }
    entry.tally.absorb(update.tally, Math.ceil(MOST_APART / this.count));
  }

  /** All the tallies, as the fewest updates that rebuild them. */
  *updates(): Iterable<TallyUpdate> {
    for (const [scope, tallied] of this.scopes) {
      for (const [variant, { played, tally }] of tallied) {
        if (played.length > 0) yield { scope, variant, played, tally: tally.pack() };
      }
    }
    for (const updates of this.waiting.values()) yield* updates;
  }
}

export function totalsOf({ tally, variant }: VariantTally): Totals {
  const { counts, measures } = tally;
  const summaries = measures.map((measure) => measure.summaries());
  return {
    ...counts,
    wins: [...counts.wins],
    draws: [...counts.draws],
    ...(variant.schedule && { sets: tally.patternsOf<SetEnding>(SETS) }),
    measures: summaries.map(({ values }) => values),
    differences: summaries.map(({ differences }) => differences),
  };
}

/** Game numbers from the first up to but not including the second. */
export type Range = [from: number, to: number];

/** Ranges stay in order, and those that touch are joined. */
function withRange(ranges: readonly Range[], added: Range): Range[] {
  const joined: Range[] = [];
  for (const [from, to] of [...ranges, added].sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last !== undefined && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

/** The parts of `whole` that the ordered `ranges` leave out. */
export function gapsIn([start, end]: Range, ranges: readonly Range[]): Range[] {
  const gaps: Range[] = [];
  let next = start;
  for (const [from, to] of [...ranges, [end, end]]) {
    if (Math.min(from, end) > next) gaps.push([next, Math.min(from, end)]);
    next = Math.max(next, to);
  }
  return gaps;
}
