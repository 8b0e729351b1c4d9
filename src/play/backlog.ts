/** Some of the games of the job at `index`. Each number is played by `variants` variants. */
export interface Share {
  index: number;
  variants: number;
  from: number;
  to: number;
}

const FIRST_BATCH_MILLIS = 50;
/** Long enough that merging a batch costs next to nothing; short enough that a crash loses little. */
const FULL_BATCH_MILLIS = 600;
/** Handing out less than this costs more than it gains. */
const LEAST_BATCH_MILLIS = 10;

/** The games not yet handed out, and how to cut them into batches that keep every worker busy to the end. */
export class Backlog {
  /** The next to hand out is last. */
  private readonly shares: Share[] = [];
  private left = 0;
  private gamesPerMilli = 0;
  private nextMillis = FIRST_BATCH_MILLIS;

  get games(): number {
    return this.left;
  }

  /** Puts shares ahead of all that wait. */
  add(shares: readonly Share[]): void {
    for (const share of shares.toReversed()) {
      this.shares.push(share);
      this.left += (share.to - share.from) * share.variants;
    }
  }

  /** The next batch, for one of `workers`. */
  take(workers: number): { shares: Share[]; millis: number } {
    const millis = this.nextMillis;
    const ample = this.gamesPerMilli === 0 ? 100 : 2 * millis * this.gamesPerMilli;
    const fair = Math.max(this.left / (2 * workers), LEAST_BATCH_MILLIS * this.gamesPerMilli);
    const shares: Share[] = [];
    for (let wanted = Math.min(ample, fair); wanted > 0 && this.shares.length > 0; ) {
      const next = this.shares.pop() as Share;
      const to = Math.min(next.to, next.from + Math.ceil(wanted / next.variants));
      if (to < next.to) this.shares.push({ ...next, from: to });
      shares.push({ ...next, to });
      wanted -= (to - next.from) * next.variants;
      this.left -= (to - next.from) * next.variants;
    }
    return { shares, millis };
  }

  /** Learns the pace from a finished batch. */
  timed(games: number, millis: number): void {
    this.gamesPerMilli = games / Math.max(millis, 0.01);
    this.nextMillis = Math.min(2 * this.nextMillis, FULL_BATCH_MILLIS);
  }
}
