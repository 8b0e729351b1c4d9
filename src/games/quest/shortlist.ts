/** Keeps the items that score no more than `slack` below the best. */
export class Shortlist {
  private readonly slack: number;
  private readonly entries: { item: number; score: number }[] = [];
  private best = -Infinity;

  constructor(slack: number) {
    this.slack = slack;
  }

  admits(score: number): boolean {
    return score >= this.best - this.slack;
  }

  add(item: number, score: number): void {
    if (!this.admits(score)) return;
    this.entries.push({ item, score });
    this.best = Math.max(this.best, score);
  }

  isEmpty(): boolean {
    return this.entries.length === 0;
  }

  items(): number[] {
    const items: number[] = [];
    for (const { item, score } of this.entries) if (this.admits(score)) items.push(item);
    return items;
  }
}
