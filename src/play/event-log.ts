import { checkEvent } from '../engine/match.ts';
import type { Emitter } from '../engine/metrics.ts';
import type { Series } from '../stats/series.ts';
import { ALL_SIDES, seriesKey, type Tally } from './tally.ts';

/** One series within the game being played. */
interface Running {
  readonly key: string;
  total: number;
  size: number;
  series: Series | undefined;
}

/** Holds a game's events until it ends, since those of a game that throws must not count. */
export class EventLog {
  private readonly sides: number;
  private readonly running = new Map<string, Running>();
  /** For each metric and side, the series that an event with a given subject belongs to. */
  private readonly routes: Map<string, Running[]>[] = [];
  private readonly amounts: number[] = [];
  private readonly targets: Running[][] = [];
  private size = 0;
  private readonly touched: Running[] = [];

  constructor(sides: number) {
    this.sides = sides;
  }

  emitter(metric: string): Emitter {
    const bySide = Array.from({ length: this.sides + 1 }, () => new Map<string, Running[]>());
    this.routes.push(...bySide);
    return (amount, side, subject) => {
      checkEvent(metric, amount, side, this.sides);
      const routes = bySide[side ?? this.sides];
      const name = subject ?? '';
      let route = routes.get(name);
      if (route === undefined) {
        route = this.route(metric, side ?? ALL_SIDES, String(name));
        routes.set(name, route);
      }
      // Adding 0 turns −0 into 0.
      this.amounts[this.size] = amount + 0;
      this.targets[this.size++] = route;
    };
  }

  begin(): void {
    this.size = 0;
    for (let running = this.touched.pop(); running !== undefined; running = this.touched.pop()) {
      running.total = 0;
      running.size = 0;
    }
  }

  /** Totals the game's events, and adds them to `tally` if there is one. */
  end(tally: Tally | undefined): void {
    for (let i = 0; i < this.size; i++) {
      const amount = this.amounts[i];
      for (const running of this.targets[i]) {
        if (running.size++ === 0) this.touched.push(running);
        running.total += amount;
        if (tally === undefined) continue;
        running.series ??= tally.seriesAt(running.key);
        running.series.addEvent(amount);
      }
    }
    for (const { series, total, size } of this.touched) series?.addGame(total, size);
  }

  /** In the game just ended. */
  total(key: string): number {
    return this.running.get(key)?.total ?? 0;
  }

  /** Call before giving `end` another tally. */
  forget(): void {
    this.running.clear();
    for (const routes of this.routes) routes.clear();
  }

  /** An event counts towards its own side and subject, and towards all sides and all subjects. */
  private route(metric: string, side: number, subject: string): Running[] {
    const keys = [ALL_SIDES, side].flatMap((by) => ['', subject].map((of) => seriesKey(metric, by, of)));
    return [...new Set(keys)].map((key) => {
      const running = this.running.get(key) ?? { key, total: 0, size: 0, series: undefined };
      this.running.set(key, running);
      return running;
    });
  }
}
