import { createCopier } from '../../engine/copy.ts';
import type { Dice } from '../../engine/dice.ts';
import { type Action, type AnyGame, type AnyRules, kindOf, sidesOf } from '../../engine/game.ts';
import type { Observer } from '../../engine/match.ts';
import { Encoder, featuresOf, inputCount, type Layout } from './encoder.ts';
import { findLayout, type Samples } from './layout.ts';
import type { Design } from './network.ts';

const MOST_POSITIONS = 3000;
const MOST_ACTIONS = 400;
const MOST_KINDS = 100;

/** Watches some games, and designs a network for what it saw in them. */
export class Survey implements Observer {
  private readonly game: AnyGame;
  private readonly rules: AnyRules;
  private readonly dice: Dice;
  private readonly copy: (state: unknown) => unknown;
  private readonly positions: unknown[] = [];
  private readonly endings: Samples['endings'] = [];
  private readonly offers = new Map<Action, number>();
  private before: unknown = undefined;
  private seen = 0;

  constructor(game: AnyGame, rules: AnyRules, dice: Dice) {
    this.game = game;
    this.rules = rules;
    this.dice = dice;
    this.copy = createCopier(game, rules);
  }

  reached(state: unknown): void {
    if (this.game.outcome(state, this.rules)) this.endings.push([this.before, this.copy(state)]);
  }

  offered(_side: number, actions: readonly Action[]): void {
    if (actions.length > 1) for (const action of actions) this.offers.set(action, (this.offers.get(action) ?? 0) + 1);
  }

  chosen(state: unknown): void {
    this.before = this.copy(state);
    // An even sample of all positions, but for the very first, which shows what an empty board is.
    const place = ++this.seen <= MOST_POSITIONS ? this.seen - 1 : this.dice.roll(this.seen);
    if (place < MOST_POSITIONS) this.positions[place] = this.before;
  }

  design(): Design {
    const { game, rules, positions, endings } = this;
    const sides = sidesOf(game, rules.params).map(({ name }) => name);
    const layout: Layout = {
      sides: sides.length,
      features: positions.length === 0 ? 0 : featuresOf(game, positions[0], 0, rules).length,
      state: findLayout({ values: positions, endings }, sides),
    };
    const byUse = [...this.offers].sort(([, a], [, b]) => b - a).map(([action]) => action);
    const kinds = game.kind === undefined ? [] : [...new Set(byUse.flatMap((action) => kindOf(game, action) ?? []))];
    return {
      layout,
      ...this.spreads(layout),
      actions: byUse.slice(0, MOST_ACTIONS),
      kinds: kinds.slice(0, MOST_KINDS),
    };
  }

  private spreads(layout: Layout): Pick<Design, 'centres' | 'scales'> {
    const { game, rules, positions } = this;
    const encoders = Array.from({ length: layout.sides }, (_, side) => new Encoder(layout, game, rules, side));
    const inputs = Array.from({ length: inputCount(layout) }, () => ({ sum: 0, squares: 0, most: 0, isWhole: true }));
    for (const [index, state] of positions.entries()) {
      const encoder = encoders[this.dice.roll(layout.sides) - 1];
      encoder.read(state, game.actor(positions[index]));
      for (const [at, input] of inputs.entries()) {
        const value = encoder.inputs[at];
        input.sum += value;
        input.squares += value * value;
        input.most = Math.max(input.most, Math.abs(value));
        input.isWhole &&= Number.isInteger(value);
      }
    }
    const count = Math.max(positions.length, 1);
    const spreads = inputs.map(({ sum, squares, most, isWhole }) => {
      const mean = sum / count;
      const deviation = Math.sqrt(Math.max(0, squares / count - mean * mean));
      // An input that is mostly 0 is left so, since a 0 costs nothing to learn from.
      const centre = Math.abs(mean) > deviation ? mean : 0;
      // Skilled play reaches values that random play seldom does, so rare inputs are not magnified.
      const spread = Math.max(deviation, (most - Math.abs(centre)) / 4, isWhole ? 1 : most / 1000);
      return [isWhole ? Math.round(centre) : centre, 1 / spread].map((value) => Number(value.toPrecision(4)) || 0);
    });
    return { centres: spreads.map(([centre]) => centre), scales: spreads.map(([, scale]) => scale) };
  }
}
