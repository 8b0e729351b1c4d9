import type { Key } from '../engine/dice.ts';
import { type Match, type MatchDice, playGame, playOf } from '../engine/match.ts';
import { createEmit, LENGTH } from '../engine/metrics.ts';
import { type GameResult, type Outcome, scoreOf } from '../engine/outcome.ts';
import type { Measure } from '../input/measures.ts';
import type { Series } from '../stats/series.ts';
import type { Conditions, GameLine } from './batch.ts';
import { EventLog } from './event-log.ts';
import { failureOf } from './failure.ts';
import { createHeartbeat, type Heartbeat } from './heartbeat.ts';
import { type LoadedVariant, seat } from './seating.ts';
import { StepCounter } from './step-counter.ts';
import { ALL_SIDES, FAILURES_KEPT, seriesKey, Tally } from './tally.ts';

const LENGTH_KEY = seriesKey(LENGTH, ALL_SIDES, '');

/** One variant set out in one worker: plays games by number, and tallies them. */
export class VariantPlayer {
  tally: Tally;
  private readonly loaded: LoadedVariant;
  private readonly key: Key;
  private readonly conditions: Conditions;
  private readonly events: EventLog;
  private readonly steps: StepCounter;
  private readonly metricKeys: string[];
  private match: (Match & { matchDice: MatchDice }) | undefined = undefined;
  private detailed = true;
  private lengths: Series | undefined = undefined;
  // Of the game just played.
  private outcome: Outcome | undefined = undefined;
  private result: GameResult = 'capped';

  constructor(loaded: LoadedVariant, key: Key, conditions: Conditions) {
    this.loaded = loaded;
    this.key = key;
    this.conditions = conditions;
    this.tally = new Tally(loaded.sides.length);
    this.events = new EventLog(loaded.sides.length);
    this.steps = new StepCounter(loaded.game, createHeartbeat());
    this.metricKeys = Object.keys(loaded.game.metrics ?? {}).map((metric) => seriesKey(metric, ALL_SIDES, ''));
  }

  /** Starts a new tally. */
  clear(heartbeat: Heartbeat, detailed: boolean): void {
    this.tally = new Tally(this.loaded.sides.length);
    this.detailed = detailed;
    this.lengths = undefined;
    this.events.forget();
    this.steps.reportTo(heartbeat, detailed ? this.tally : undefined);
  }

  play(game: number): void {
    const { tally } = this;
    this.events.begin();
    this.steps.length = 0;
    try {
      // Seated here, so that a `prepare` that throws is reported like any other fault of the game's.
      this.match ??= this.seat();
      this.match.matchDice.begin(game);
      this.outcome = playGame(this.match, this.steps);
      this.result = this.outcome?.result ?? 'capped';
    } catch (thrown) {
      this.outcome = undefined;
      this.result = 'error';
      if (tally.failures.length < FAILURES_KEPT) tally.failures.push(failureOf(game, thrown, this.conditions.folder));
    }
    this.countResult();
    if (this.result !== 'capped') tally.firstEnded ??= game;
    if (this.result !== 'error') this.countMetrics(game);
  }

  /** Reads a measure off the game just played: NaN for a metric of a game that threw. */
  reader(measure: Measure): () => number {
    const { sides } = this.loaded;
    const score = (side: number) => (this.outcome === undefined ? 0 : scoreOf(this.outcome, side));
    if ('ending' in measure) return () => Number(this.reason() === measure.ending);
    if ('score' in measure) return () => score(sides.indexOf(measure.score));
    if ('metric' in measure) {
      const side = measure.side === undefined ? ALL_SIDES : sides.indexOf(measure.side);
      const key = seriesKey(measure.metric, side, measure.subject ?? '');
      return () => (this.result === 'error' ? NaN : key === LENGTH_KEY ? this.steps.length : this.events.total(key));
    }
    const won = (name?: string) => Number(name !== undefined && score(sides.indexOf(name)) === 1);
    return () => won(measure.side) - won(measure.minus);
  }

  /** The game just played, for games.csv. One that threw has no totals. */
  line(): GameLine {
    const { outcome, result } = this;
    const winners = this.loaded.sides.filter((_, side) => outcome !== undefined && scoreOf(outcome, side) === 1);
    const totals = result === 'error' ? [] : this.metricKeys.map((key) => this.events.total(key));
    return [result, winners.join('+'), this.reason(), this.steps.length, ...totals];
  }

  private seat(): Match & { matchDice: MatchDice } {
    const { game, rules, agents, maxSteps, matchDice } = seat(this.loaded, this.key, this.conditions.maxSteps);
    const emit = createEmit(game.metrics, (metric) => this.events.emitter(metric));
    return { game, rules, play: playOf(rules, matchDice.game, emit), agents, maxSteps, matchDice };
  }

  private reason(): string {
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
      for (let side = 0; side < column.length; side++) if (scoreOf(outcome, side) > 0) column[side]++;
    }
  }

  private countMetrics(game: number): void {
    const { tally, detailed } = this;
    const { length } = this.steps;
    this.events.end(detailed ? tally : undefined);
    tally.addLength(game, length);
    if (!detailed) return;
    this.lengths ??= tally.seriesAt(LENGTH_KEY);
    this.lengths.addGame(length, 1);
  }
}
