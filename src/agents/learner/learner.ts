import type { Dice } from '../../engine/dice.ts';
import { type Action, type AnyGame, type AnyPlay, type AnyRules, kindOf, rivalsOf } from '../../engine/game.ts';
import { type Agent, playOf } from '../../engine/match.ts';
import { scoreOf } from '../../engine/outcome.ts';
import { Imagination } from '../imagination.ts';
import type { Seating } from '../seating.ts';
import { Encoder } from './encoder.ts';
import { type Design, firstActionOutput, type Model, Network, unpack } from './network.ts';

/** How many times an action that meets luck or secrets is tried, unless it starts with a small die: see `Luck`. */
const TRIES = 4;
const LARGEST_SMALL_DIE = 12;
/** Of more actions than this, only a random few are tried. */
const MOST_TRIED = 48;
/** Keeps any estimate inside a sure win and a sure loss. */
const DOUBT = 1e-6;
/** In earnest, a player still varies among actions that are nearly as good, so that its games are not all one game. */
const VARIETY = { value: 0.002, policy: 0.25 };

/** The network's opinion of positions, from one side. */
export class Judge {
  readonly encoder: Encoder;
  readonly network: Network;
  /** The output that corrects the prospects of the position last read. */
  correction = 0;
  private readonly game: AnyGame;
  private readonly side: number;

  constructor(design: Design, weights: Float32Array, { game, rules, side }: Pick<Seating, 'game' | 'rules' | 'side'>) {
    this.encoder = new Encoder(design.layout, game, rules, side);
    this.network = new Network(design, weights);
    this.game = game;
    this.side = side;
  }

  /** From 0 to 1, for a game that is not over. */
  prospects(state: unknown): number {
    const { encoder, network, side } = this;
    const actor = this.game.actor(state);
    encoder.read(state, actor);
    network.feed(encoder.inputs);
    this.correction = 1 + 2 * side + Number(actor === side);
    return 1 / (1 + Math.exp(-network.output(0) - network.output(this.correction)));
  }
}

/** What the dice were asked for while one action was tried. */
interface Luck {
  trial: number;
  isUsed: boolean;
  /** If the first thing asked for was a small die, its faces. Successive trials then show each face in turn. */
  faces: number;
}

/** Dice that make the mean of a few trials exact where an action rolls just one die. */
class EvenDice implements Dice {
  private readonly dice: Dice;
  private readonly luck: Luck;

  constructor(dice: Dice, luck: Luck) {
    this.dice = dice;
    this.luck = luck;
  }

  roll(faces: number): number {
    const { luck } = this;
    const isFirst = !luck.isUsed;
    const rolled = this.used().roll(faces);
    if (!isFirst || faces > LARGEST_SMALL_DIE) return rolled;
    luck.faces = faces;
    return (luck.trial % faces) + 1;
  }

  chance(p: number): boolean {
    return this.used().chance(p);
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items.length > 0 ? items[this.roll(items.length) - 1] : this.dice.pick(items);
  }

  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    return this.used().shuffle(items);
  }

  stream(name: string, index?: number): Dice {
    return new EvenDice(this.dice.stream(name, index), this.luck);
  }

  private used(): Dice {
    this.luck.isUsed = true;
    return this.dice;
  }
}

/** Plays by a network. Like every agent, it sees only copies in which its side's secrets have been redrawn. */
export class LearnerAgent implements Agent {
  readonly judge: Judge;
  /** For each action of the last decision: its prospects by `value`, or the logarithm of its odds by `policy`. */
  protected readonly scores: number[] = [];
  /** The prospects before the last decision, by `policy`. */
  protected prospects = 0;
  /** Whether an action of the last decision met luck when it was tried, by `value`. */
  protected hasMetLuck = false;
  protected readonly seating: Seating;
  protected readonly method: Model['method'];
  private readonly imagination: Imagination;
  private readonly luck: Luck = { trial: 0, isUsed: false, faces: 0 };
  private readonly play: AnyPlay;
  private readonly actionOutputs: Map<Action, number>;
  private readonly kindOutputs: Map<string | undefined, number>;

  constructor(model: Model, seating: Seating, weights = unpack(model.weights)) {
    const first = firstActionOutput(model);
    this.seating = seating;
    this.method = model.method;
    this.judge = new Judge(model, weights, seating);
    this.imagination = new Imagination(seating);
    const { dice, emit } = this.imagination.play;
    this.play = playOf(seating.rules, new EvenDice(dice, this.luck), emit);
    this.actionOutputs = new Map(model.actions.map((action, index) => [action, first + index]));
    this.kindOutputs = new Map(model.kinds.map((kind, index) => [kind, first + model.actions.length + index]));
  }

  begin(): void {
    this.imagination.begin();
    this.judge.network.reset();
  }

  choose(state: unknown, offered: readonly Action[]): Action {
    const actions = this.weigh(state, offered);
    return actions[this.draw(actions.length, VARIETY[this.method])];
  }

  /** Fills `scores`, and gives the actions that they belong to. */
  protected weigh(state: unknown, offered: readonly Action[]): Action[] {
    const { scores, judge } = this;
    const actions = offered.slice();
    if (this.method === 'policy') {
      this.prospects = judge.prospects(this.view(state));
      for (let i = 0; i < actions.length; i++) {
        scores[i] = this.outputsOf(actions[i]).reduce((sum, output) => sum + judge.network.output(output), 0);
      }
      return actions;
    }
    if (actions.length > MOST_TRIED) this.seating.dice.shuffle(actions).length = MOST_TRIED;
    this.imagination.glimpse(state);
    this.hasMetLuck = false;
    for (let i = 0; i < actions.length; i++) scores[i] = this.worthOf(actions[i]);
    if (this.seating.game.resample === undefined) this.avoidTraps(actions);
    return actions;
  }

  /** Looks one reply further at the best action, and at the next best while that reply would win the game at once. */
  private avoidTraps(actions: readonly Action[]): void {
    const { scores } = this;
    for (let left = actions.length; left > 0; left--) {
      let best = 0;
      for (let i = 1; i < actions.length; i++) if (scores[i] > scores[best]) best = i;
      if (scores[best] === 1 || !this.isTrap(actions[best])) break;
      scores[best] = -1 / left;
    }
    // If all are traps, the one that looked best is taken.
    for (let i = 0; i < actions.length; i++) if (scores[i] < 0) scores[i] = DOUBT * (1 + scores[i]);
  }

  private isTrap(action: Action): boolean {
    const { game, rules, side } = this.seating;
    const { luck, play, imagination } = this;
    luck.isUsed = false;
    const after = imagination.enter(0);
    game.apply(after, action, play);
    if (luck.isUsed || game.outcome(after, rules)) return false;
    const rival = game.actor(after);
    if (rival === side) return false;
    return game
      .actions(after, rules)
      .slice(0, MOST_TRIED)
      .some((reply) => {
        const world = imagination.enter(0);
        luck.isUsed = false;
        game.apply(world, action, play);
        game.apply(world, reply, play);
        const outcome = !luck.isUsed && game.outcome(world, rules);
        return outcome && scoreOf(outcome, rival) === 1 && scoreOf(outcome, side) === 0;
      });
  }

  protected view(state: unknown): unknown {
    return this.seating.game.resample === undefined ? state : this.imagination.glimpse(state);
  }

  protected outputsOf(action: Action): number[] {
    const own = this.actionOutputs.get(action);
    const kind = this.kindOutputs.size === 0 ? undefined : this.kindOutputs.get(kindOf(this.seating.game, action));
    if (own === undefined) return kind === undefined ? [] : [kind];
    return kind === undefined ? [own] : [own, kind];
  }

  /** The index of an action, drawn with odds of e to the power of its score over `temperature`. A sure win is always taken. */
  protected draw(count: number, temperature: number): number {
    const { scores } = this;
    let best = -Infinity;
    for (let i = 0; i < count; i++) best = Math.max(best, scores[i]);
    const isExact = this.method === 'value' && (best === 1 || best < 0.02 || best > 0.98);
    let chosen = 0;
    let total = 0;
    for (let i = 0; i < count; i++) {
      const gap = (scores[i] - best) / temperature;
      if (gap < (isExact ? 0 : -12)) continue;
      const odds = Math.exp(gap);
      total += odds;
      if (odds === total || this.seating.dice.chance(odds / total)) chosen = i;
    }
    return chosen;
  }

  private worthOf(action: Action): number {
    const { game, rules, side } = this.seating;
    const { luck } = this;
    let total = 0;
    let tries = TRIES;
    for (let trial = 0; trial < tries; trial++) {
      const world = this.imagination.enter(trial);
      luck.trial = trial;
      luck.isUsed = false;
      luck.faces = 0;
      game.apply(world, action, this.play);
      const outcome = game.outcome(world, rules);
      total += outcome
        ? this.imagination.worth(world, outcome, side)
        : DOUBT + (1 - 2 * DOUBT) * this.judge.prospects(world);
      if (trial > 0) continue;
      this.hasMetLuck ||= luck.isUsed;
      if (!luck.isUsed && game.resample === undefined) return total;
      if (luck.faces > 0) tries = luck.faces * Math.ceil(TRIES / luck.faces);
    }
    return total / tries;
  }
}

/** A learner's opinion of any position, in the form of a game's `evaluate`. */
export function prospectsBy(model: Model, game: AnyGame): NonNullable<AnyGame['evaluate']> {
  const weights = unpack(model.weights);
  const judges = new WeakMap<AnyRules['params'], Judge[]>();
  return (state, side, rules) => {
    const outcome = game.outcome(state, rules);
    if (outcome) return scoreOf(outcome, side, rivalsOf(game, rules.params).length);
    const bySide = judges.get(rules.params) ?? [];
    judges.set(rules.params, bySide);
    bySide[side] ??= new Judge(model, weights, { game, rules, side });
    bySide[side].network.reset();
    return bySide[side].prospects(state);
  };
}
