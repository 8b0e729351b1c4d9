import { SETS, setOf } from '../armies/schedule.ts';
import type { Key } from '../engine/dice.ts';
import { rivalsOf } from '../engine/game.ts';
import { type Match, type MatchDice, playGame, playOf } from '../engine/match.ts';
import { createEmit, LENGTH } from '../engine/metrics.ts';
import { type GameResult, isAmong, type Outcome, scoreOf } from '../engine/outcome.ts';
import type { Series } from '../stats/series.ts';
import type { Conditions, GameLine, Job } from './batch.ts';
import { EventLog } from './event-log.ts';
import { failureOf } from './failure.ts';
import { createHeartbeat, type Heartbeat } from './heartbeat.ts';
import { ALL_SIDES, type PlayedGame } from './measures.ts';
import { RoundWatcher } from './rounds.ts';
import { forGame, type LoadedVariant, seat } from './seating.ts';
import { StepCounter } from './step-counter.ts';
import { FAILURES_KEPT, Tally } from './tally.ts';
import { seriesKey } from './tally-details.ts';

const LENGTH_KEY = seriesKey(LENGTH, ALL_SIDES, '');

// The names of the patterns that `Job.holders` asks for.
export const SCORES = 'scores';
export const HOLDERS = 'holders';
export const EARLY_HOLDERS = 'early holders';

type Detail = Pick<Job, 'rounds' | 'holders'>;

/** One variant set out in one worker: plays games by number, and tallies them. */
export class VariantPlayer implements PlayedGame {
  tally: Tally;
  readonly name: string;
  readonly sides: readonly string[];
  readonly rivals: number;
  private readonly loaded: LoadedVariant;
  private readonly key: Key;
  private readonly conditions: Conditions;
  private readonly events: EventLog;
  private readonly counter: StepCounter;
  /** Only for a game with `round`. */
  private readonly watcher: RoundWatcher | undefined;
  private steps: StepCounter;
  private readonly metricKeys: string[];
  private match: (Match & { matchDice: MatchDice }) | undefined = undefined;
  /** The variant with the lists that `match` was prepared for. */
  private seated: LoadedVariant | undefined = undefined;
  /** What is counted beyond wins and endings, if anything is. */
  private detail: Detail | undefined = undefined;
  private lengths: Series | undefined = undefined;
  // Of the game just played.
  outcome: Outcome | undefined = undefined;
  result: GameResult = 'capped';

  constructor(loaded: LoadedVariant, key: Key, conditions: Conditions) {
    this.loaded = loaded;
    this.key = key;
    this.conditions = conditions;
    this.tally = new Tally(loaded.sides.length);
    this.events = new EventLog(loaded.sides.length);
    const { game } = loaded;
    const rivals = rivalsOf(game, loaded.params);
    this.name = loaded.variant.name;
    this.sides = loaded.sides;
    this.rivals = rivals.length;
    this.steps = this.counter = new StepCounter(game, createHeartbeat());
    const rules = () => (this.match as Match).rules;
    this.watcher = game.round && new RoundWatcher(game, createHeartbeat(), rules, this.events, rivals);
    this.metricKeys = Object.keys(loaded.game.metrics ?? {}).map((metric) => seriesKey(metric, ALL_SIDES, ''));
  }

  /** Starts a new tally. */
  clear(heartbeat: Heartbeat, detail: Detail | undefined): void {
    this.tally = new Tally(this.loaded.sides.length);
    this.detail = detail;
    this.steps = (detail?.rounds && this.watcher) || this.counter;
    this.lengths = undefined;
    this.events.forget();
    this.steps.reportTo(heartbeat, detail && this.tally);
  }

  play(game: number): void {
    const { tally } = this;
    this.events.begin();
    this.steps.length = 0;
    try {
      // Seated here, so that a `prepare` that throws is reported like any other fault of the game's.
      const drawn = forGame(this.loaded, this.key, game);
      if (this.match === undefined || drawn !== this.seated) this.match = this.seat(drawn);
      this.match.matchDice.begin(game);
      this.outcome = playGame(this.match, this.steps);
      this.result = this.outcome?.result ?? 'capped';
    } catch (thrown) {
      this.outcome = undefined;
      this.result = 'error';
      if (tally.failures.length < FAILURES_KEPT) tally.failures.push(failureOf(game, thrown, this.conditions.folder));
    }
    this.countResult();
    const { schedule } = this.loaded.variant;
    if (schedule !== undefined && this.outcome !== undefined) {
      const { result, sides = [...this.sides.keys()] } = this.outcome;
      tally.addPattern([SETS, setOf(schedule, game), result, sides]);
    }
    if (this.result !== 'capped') tally.firstEnded ??= game;
    if (this.result !== 'error') this.countMetrics(game);
  }

  get length(): number {
    return this.steps.length;
  }

  series(metric: string, side: number, subject: string) {
    const key = seriesKey(metric, side, subject);
    return () => this.events.find(key);
  }

  /** The game just played, for games.csv. One that threw has no totals. */
  line(): GameLine {
    const { outcome, result } = this;
    const winners = this.loaded.sides.filter((_, side) => outcome?.result === 'win' && isAmong(outcome, side));
    const totals = result === 'error' ? [] : this.metricKeys.map((key) => this.events.find(key)?.total ?? 0);
    return [
      result,
      winners.join('+'),
      this.reason(),
      this.length,
      result === 'error' ? [] : this.events.rows(),
      ...totals,
    ];
  }

  private seat(drawn: LoadedVariant): Match & { matchDice: MatchDice } {
    const { game, rules, agents, maxSteps, matchDice } = seat(drawn, this.key, this.conditions.maxSteps);
    this.seated = drawn;
    const emit = createEmit(game.metrics, (metric) => this.events.emitter(metric));
    return { game, rules, play: playOf(rules, matchDice.game, emit), agents, maxSteps, matchDice };
  }

  reason(): string {
    return String(this.outcome?.reason || this.result);
  }

  private countResult(): void {
    const { outcome, result } = this;
    const { counts } = this.tally;
    counts.games++;
    this.tally.addEnding(this.reason(), 1);
    if (result === 'error') counts.errors++;
    else if (outcome === undefined) counts.capped++;
    else {
      if (result === 'win') counts.won++;
      const column = result === 'win' ? counts.wins : counts.draws;
      for (let side = 0; side < column.length; side++) if (isAmong(outcome, side)) column[side]++;
    }
  }

  private countMetrics(game: number): void {
    const { tally, detail } = this;
    const { length } = this.steps;
    this.events.end(detail && tally);
    tally.addLength(game, length);
    if (detail === undefined) return;
    this.lengths ??= tally.counted.seriesAt(LENGTH_KEY);
    this.lengths.addGame(length, 1);
    if (detail.rounds) this.watcher?.count(tally, this.outcome);
    if (detail.holders !== undefined && this.outcome !== undefined) this.countHolders(detail.holders, this.outcome);
  }

  private countHolders({ metric, early }: NonNullable<Job['holders']>, outcome: Outcome): void {
    const scores = this.sides.map((_, side) => scoreOf(outcome, side, this.rivals));
    const count = (name: string, events: number) => {
      const holders = new Map<string, number[]>();
      for (const [of, side, subject, total] of this.events.rows(events)) {
        if (of === metric && side !== ALL_SIDES && total !== 0)
          holders.set(subject, [...(holders.get(subject) ?? []), side]);
      }
      for (const [subject, seats] of holders) this.tally.addPattern([name, subject, seats.sort(), scores]);
    };
    this.tally.addPattern([SCORES, scores]);
    count(HOLDERS, this.events.count);
    if (early !== undefined && this.watcher !== undefined) count(EARLY_HOLDERS, this.watcher.eventsBy(early));
  }
}
