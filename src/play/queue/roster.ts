import type { Offer } from './board.ts';

/** A worker offers its threads every second or so, and is taken for gone after this many without a word. */
const SILENT_SECONDS = 8;

/** The workers that a run has heard from lately. */
export class Roster {
  private readonly entries = new Map<string, { offer: Offer; silent: number }>();
  private readonly note: (note: string) => void;

  constructor(note: (note: string) => void) {
    this.note = note;
  }

  get threads(): number {
    return [...this.entries.values()].reduce((sum, { offer }) => sum + offer.threads, 0);
  }

  get refusals(): string[] {
    return [...this.entries.values()].flatMap(({ offer }) => (offer.refusal === undefined ? [] : refusalOf(offer)));
  }

  hear(offer: Offer): void {
    const before = this.entries.get(offer.worker)?.offer;
    this.entries.set(offer.worker, { offer, silent: 0 });
    if (before?.threads === offer.threads && before.refusal === offer.refusal) return;
    if (offer.refusal !== undefined) this.note(refusalOf(offer));
    else if (offer.threads === 0) this.note(`Worker ${offer.worker} has left.`);
    else this.note(`Worker ${offer.worker} has joined, with ${threadCount(offer.threads)}.`);
  }

  passSecond(): void {
    for (const [worker, entry] of this.entries) {
      if (++entry.silent < SILENT_SECONDS) continue;
      this.entries.delete(worker);
      if (entry.offer.threads > 0) this.note(`Worker ${worker} has gone silent. Its batches will be played again.`);
    }
  }
}

export function threadCount(threads: number): string {
  return threads === 1 ? '1 thread' : `${threads} threads`;
}

function refusalOf({ worker, refusal }: Offer): string {
  return `Worker ${worker} refuses: ${refusal}.`;
}
