import type { Variant } from '../experiment/experiment.ts';
import type { Summary } from '../stats/sample.ts';
import type { Job } from './batch.ts';
import { gapsIn, type Range, withRange } from './ranges.ts';
import { type Counts, type PackedTally, Tally } from './tally.ts';

/** Everything played under one variant's name. */
export interface Account {
  readonly variant: Variant;
  /** Whether its metrics and actions are counted. */
  readonly detailed: boolean;
  readonly tally: Tally;
  played: Range[];
}

/** What a study learns of a variant: all its games so far. Lists of summaries follow the job's measures. */
export interface Totals extends Counts {
  measures: Summary[];
  /** Game by game, this variant's value less that of the job's first variant. */
  differences: Summary[];
}

/** Games to credit to a variant. Plain JSON. */
export interface Posting {
  book: string;
  variant: string;
  played: Range[];
  tally: PackedTally;
}

/** The accounts of a run, in books: one for the study itself, called '', and one for each repeat of it. */
export class Ledger {
  private readonly books = new Map<string, Map<string, Account>>();
  /** From a checkpoint, for variants that the study has yet to ask for again. */
  private readonly waiting = new Map<string, Posting[]>();

  /** In the order first asked for. */
  accounts(book: string): Account[] {
    return [...(this.books.get(book)?.values() ?? [])];
  }

  /** The games of the books that were opened before this one. */
  gamesBefore(book: string): number {
    const earlier = [...this.books.keys()].filter((other) => other !== book).flatMap((other) => this.accounts(other));
    return earlier.reduce((sum, { tally }) => sum + tally.counts.games, 0);
  }

  open(book: string, job: Job): Account[] {
    const accounts = this.books.get(book) ?? new Map<string, Account>();
    this.books.set(book, accounts);
    return job.variants.map((variant, index) => {
      const detailed = index < (job.detailed ?? Infinity);
      const account = accounts.get(variant.name) ?? {
        variant,
        detailed,
        tally: new Tally(variant.agents.length),
        played: [],
      };
      accounts.set(variant.name, account);
      const id = JSON.stringify([book, variant.name]);
      for (const posting of this.waiting.get(id) ?? []) this.post(posting);
      this.waiting.delete(id);
      return account;
    });
  }

  post(posting: Posting): void {
    const account = this.books.get(posting.book)?.get(posting.variant);
    if (account === undefined) {
      const id = JSON.stringify([posting.book, posting.variant]);
      this.waiting.set(id, [...(this.waiting.get(id) ?? []), posting]);
      return;
    }
    for (const range of posting.played) {
      const [gap] = gapsIn(range, account.played);
      if (gap?.[0] !== range[0] || gap[1] !== range[1]) {
        throw new Error(`Games ${range[0]} to ${range[1] - 1} of "${posting.variant}" would count twice`);
      }
      account.played = withRange(account.played, range);
    }
    account.tally.absorb(posting.tally);
  }

  /** The whole ledger, as the fewest postings that rebuild it. */
  *postings(): Iterable<Posting> {
    for (const [book, accounts] of this.books) {
      for (const [variant, { played, tally }] of accounts) {
        if (played.length > 0) yield { book, variant, played, tally: tally.pack() };
      }
    }
    for (const postings of this.waiting.values()) yield* postings;
  }
}

export function totalsOf({ tally: { counts, measures } }: Account): Totals {
  return {
    ...counts,
    wins: [...counts.wins],
    draws: [...counts.draws],
    measures: measures.map(({ values }) => values.summary()),
    differences: measures.map(({ differences }) => differences.summary()),
  };
}
