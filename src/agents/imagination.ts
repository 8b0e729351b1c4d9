import { type Copier, createCopier } from '../engine/copy.ts';
import { deriveKey, KeyedDice } from '../engine/dice.ts';
import { type AnyPlay, rivalsOf } from '../engine/game.ts';
import { playOf } from '../engine/match.ts';
import { silentEmit } from '../engine/metrics.ts';
import { type Outcome, scoreOf } from '../engine/outcome.ts';
import type { Seating } from './seating.ts';
import { type Trace, TracedDice } from './traced-dice.ts';

const ROUNDING = 1e-9;

/**
 * Numbered worlds in which an agent tries things out. A world is a copy of the state with its secrets redrawn, and a
 * run of luck. Actions tried in the same worlds meet the same luck, so few trials tell them apart.
 */
export class Imagination {
  /** Rolls the world's luck, and emits nothing. */
  readonly play: AnyPlay;
  /** The same, but notes the luck in `trace`. */
  readonly tracedPlay: AnyPlay;
  readonly trace: Trace = { digest: 0 };
  /** For the choices of imagined players, which must not shift the world's luck. */
  readonly whim = new KeyedDice(deriveKey([0, 0, 0, 0], 'whim'));
  private readonly luck = new KeyedDice(deriveKey([0, 0, 0, 0], 'luck'));
  private readonly guess: Omit<AnyPlay, 'emit'>;
  private readonly seating: Seating;
  private readonly copy: Copier;
  private readonly rivals: number;
  private world: unknown = undefined;
  private firstWorld = 0;

  constructor(seating: Seating) {
    const { game, rules } = seating;
    const emit = silentEmit(game.metrics);
    this.seating = seating;
    this.rivals = rivalsOf(game, rules.params).length;
    this.copy = createCopier(game, rules);
    this.play = playOf(rules, this.luck, emit);
    this.tracedPlay = playOf(rules, new TracedDice(this.luck, this.trace), emit);
    this.guess = { params: rules.params, tables: rules.tables, dice: this.luck };
  }

  /** Drops the last game's copy, in case the game's own `copy` skips what is fixed at set-up. */
  begin(): void {
    this.world = undefined;
  }

  /** Starts a decision with new worlds, and gives one of them. `state` must stay as it is until the next. */
  glimpse(state: unknown): unknown {
    this.firstWorld = this.seating.dice.roll(2 ** 30);
    this.world = this.copy(state, this.world);
    return this.redraw(-1);
  }

  /** A world as it stands at the decision. It replaces the one given before. */
  enter(index: number): unknown {
    this.world = this.copy.again();
    return this.redraw(index);
  }

  /** What a world is worth to a side: its outcome, or else the game's estimate, or else a half. */
  worth(world: unknown, outcome: Outcome | undefined, side: number): number {
    if (outcome) return scoreOf(outcome, side, this.rivals);
    const { game, rules } = this.seating;
    if (game.evaluate === undefined) return 0.5;
    const prospects = game.evaluate(world, side, rules);
    if (prospects >= -ROUNDING && prospects <= 1 + ROUNDING) return prospects;
    throw new RangeError(`evaluate must give a number from 0 to 1, not ${prospects}`);
  }

  private redraw(index: number): unknown {
    const number = this.firstWorld + index;
    this.luck.begin(number);
    this.whim.begin(number);
    this.trace.digest = 0;
    this.seating.game.resample?.(this.world, this.seating.side, this.guess);
    return this.world;
  }
}
