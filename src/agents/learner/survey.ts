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
export class Survey {
  private readonly game: AnyGame;
  private readonly dice: Dice;
  private readonly positions: { state: unknown; rules: AnyRules }[] = [];
  private readonly endings: Samples['endings'] = [];
  private readonly offers = new Map<Action, number>();
  private features: number | undefined = undefined;
  private seen = 0;

  constructor(game: AnyGame, dice: Dice) {
    this.game = game;
    this.dice = dice;
  }

  observer(rules: AnyRules): Observer {
    const { game, offers, positions } = this;
    const copy = createCopier(game, rules);
    let before: unknown;
    return {
      reached: (state) => {
        if (game.outcome(state, rules)) this.endings.push([before, copy(state)]);
      },
      offered(_side, actions) {
        if (actions.length > 1) for (const action of actions) offers.set(action, (offers.get(action) ?? 0) + 1);
      },
      chosen: (state, side) => {
        before = copy(state);
        // Asked here, so that a fault in it is reported like any other fault of the game's.
        this.features = featuresOf(game, state, side, rules, this.features).length;
        // An even sample of all positions, but for the very first, which shows what an empty board is.
        const place = ++this.seen <= MOST_POSITIONS ? this.seen - 1 : this.dice.roll(this.seen);
        if (place < MOST_POSITIONS) positions[place] = { state: before, rules };
      },
    };
  }

  design(sideCount: number): Design {
    const { game, positions, endings, features = 0 } = this;
    const sides = positions.slice(0, 1).flatMap(({ rules }) => sidesOf(game, rules.params).map(({ name }) => name));
    const state = findLayout({ values: positions.map(({ state }) => state), endings }, sides);
    const layout: Layout = { sides: sideCount, features, state };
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
    const { game, positions } = this;
    const encoders = new Map<AnyRules, Encoder[]>();
    const inputs = Array.from({ length: inputCount(layout) }, () => ({ sum: 0, squares: 0, most: 0, isWhole: true }));
    for (const { state, rules } of positions) {
      const side = this.dice.roll(layout.sides) - 1;
      const bySide = encoders.get(rules) ?? [];
      encoders.set(rules, bySide);
      bySide[side] ??= new Encoder(layout, game, rules, side);
      const encoder = bySide[side];
      encoder.read(state, game.actor(state));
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
