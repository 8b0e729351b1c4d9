import { checkEvent } from '../engine/match.ts';
import type { Emitter } from '../engine/metrics.ts';
import type { Series } from '../stats/series.ts';
import { ALL_SIDES } from './measures.ts';
import type { Tally } from './tally.ts';
import { seriesKey, seriesName } from './tally-details.ts';

/** One series within the game being played. */
interface Running {
  readonly key: string;
  total: number;
  size: number;
  series: Series | undefined;
  /** It is of all subjects together, and so has a curve by round. */
  readonly hasCurve: boolean;
  inRound: number;
}

/** What one side did with one subject in a game. Events with no side or no subject have rows of their own. */
export type EventRow = [metric: string, side: number, subject: string, total: number, events: number];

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
        running.series ??= tally.counted.seriesAt(running.key);
        running.series.addEvent(amount);
      }
    }
    for (const { series, total, size } of this.touched) series?.addGame(total, size);
  }

  get count(): number {
    return this.size;
  }

  /** In the game just ended. `undefined` if no game has had such an event. */
  find(key: string): { total: number; size: number } | undefined {
    return this.running.get(key);
  }

  /** Tells `visit` the total of each series with a curve, over some of the game's events. Totals of 0 are left out. */
  totalsBetween(from: number, to: number, visit: (key: string, total: number) => void): void {
    for (let i = from; i < to; i++) {
      for (const running of this.targets[i]) if (running.hasCurve) running.inRound += this.amounts[i];
    }
    for (const running of this.touched) {
      if (running.inRound !== 0) visit(running.key, running.inRound);
      running.inRound = 0;
    }
  }

  /** The game's first `count` events, added up, in the order that each kind first came. */
  rows(count = this.size): EventRow[] {
    const rows = new Map<Running, EventRow>();
    for (let i = 0; i < count; i++) {
      // The last series of a route is the event's own.
      const own = this.targets[i].at(-1) as Running;
      const row = rows.get(own) ?? ([...JSON.parse(own.key), 0, 0] as EventRow);
      row[3] += this.amounts[i];
      row[4]++;
      rows.set(own, row);
    }
    return [...rows.values()];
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
      const running = this.running.get(key) ?? {
        key,
        total: 0,
        size: 0,
        series: undefined,
        hasCurve: seriesName(key).subject === '',
        inRound: 0,
      };
      this.running.set(key, running);
      return running;
    });
  }
}
