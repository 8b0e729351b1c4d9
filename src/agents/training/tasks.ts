import { deriveKey, type Key, KeyedDice } from '../../engine/dice.ts';
import { type AnyGame, type AnyRules, type AnyScript, kindOf, rivalsOf } from '../../engine/game.ts';
import { type Agent, MatchDice, type Observer, playGame, playOf } from '../../engine/match.ts';
import { silentEmit } from '../../engine/metrics.ts';
import { scoreOf } from '../../engine/outcome.ts';
import { createAgent } from '../create.ts';
import { createFilter, withFilter } from '../forbid.ts';
import { type Design, Gradient, type Model, pack, unpack } from '../learner/network.ts';
import { Pupil } from '../learner/pupil.ts';
import { Survey } from '../learner/survey.ts';
import type { Seating } from '../seating.ts';
import type { AgentSpec } from '../spec.ts';

/** The positions that one step of learning is based on. */
const LESSONS_A_STEP = 96;
/** A player that has only met its own openings is lost in any other, so some games start with random actions. */
const OPENING = { share: 0.5, ofGame: 0.3, most: 12 };

const MOST_KINDS = 500;

/** Who plays a game, and the sides whose score counts. */
export interface Lineup {
  agents: AgentSpec[];
  sides: number[];
}

/** Games `from` up to `to`, on the dice named `dice`. They take the lineups in turn. */
interface Games {
  dice: string;
  from: number;
  to: number;
  lineups: Lineup[];
  /** A game that is still going after so many actions is lost by all. */
  maxSteps?: number;
}

/** A piece of training that one worker does whole. Plain JSON, and its result depends on nothing else but the rules. */
export type Task = Games &
  (
    | { kind: 'trial' }
    | { kind: 'survey' }
    /** The lineup's `sides` are played by the model, which learns as it goes. */
    | { kind: 'practice'; model: Model; squares: string; rate: number; curiosity: number; length: number }
  );

export interface TaskResult {
  /** For each game, in order: the mean score of the lineup's sides. `null` if the game threw an error. */
  scores: (number | null)[];
  /** Whether some game gave its sides different scores, and whether some was won or lost by all together. */
  isUneven: boolean;
  isShared: boolean;
  steps: number;
  /** By kind of action: how often the lineup's sides chose it in a game, summed over the games, and its square. */
  usage: [kind: string, sum: number, squares: number][];
  /** What the first game to throw threw. */
  error?: string;
  design?: Design;
  weights?: string;
  squares?: string;
}

/** The game that tasks are played in. */
export interface Setting {
  game: AnyGame;
  /** The rules of one game. They are the same object each time, unless armies are drawn at random. */
  rulesFor(key: Key, game: number): AnyRules;
  key: Key;
  maxSteps: number;
  /** The scripts that are files, by their paths. */
  scripts: ReadonlyMap<string, AnyScript>;
  /** Called at each action, to show that the game has not hung. */
  onStep(): void;
  describe(thrown: unknown): string;
}

/** The players of one lineup under one set of rules, and what watches them. */
interface Seated {
  agents: Agent[];
  observer: Observer;
  /** Called after each game that did not throw, with each side's score. */
  ended?(scores: readonly number[]): void;
}

type Seater = (lineup: Lineup, seatingOf: (side: number) => Seating) => Seated;

export function runTask(task: Task, setting: Setting): TaskResult {
  if (task.kind === 'practice') return practise(task, setting);
  const { game, key, scripts } = setting;
  const survey = task.kind === 'survey' ? new Survey(game, new KeyedDice(deriveKey(key, task.dice))) : undefined;
  const usage = new Usage(game);
  const result = playAll(task, setting, ({ agents, sides }, seatingOf) => ({
    agents: agents.map((spec, side) => createAgent(spec, seatingOf(side), scripts.get(spec.use))),
    observer: survey?.observer(seatingOf(0).rules) ?? usage.observer(sides),
    ended: () => usage.endGame(),
  }));
  return { ...result, usage: usage.rows(), design: survey?.design(task.lineups[0].agents.length) };
}

function practise(task: Task & { kind: 'practice' }, setting: Setting): TaskResult {
  const { model } = task;
  const { game, key, scripts } = setting;
  const [weights, squares] = [model.weights, task.squares].map(unpack);
  const gradient = new Gradient(model, weights, squares);
  const openings = new KeyedDice(deriveKey(key, `${task.dice} openings ${task.from}`));
  const longestOpening = Math.min(OPENING.most, Math.floor(OPENING.ofGame * task.length));
  const nextOpening = () => (openings.chance(OPENING.share) ? openings.below(longestOpening + 1) : 0);
  let opening = nextOpening();
  let lessons = 0;

  const result = playAll(task, setting, ({ agents, sides }, seatingOf) => {
    const { rules } = seatingOf(0);
    const pupils = sides.map((side) => new Pupil(model, seatingOf(side), weights, gradient, task.curiosity));
    const players = agents.map((spec, side): Agent => {
      const pupil = pupils[sides.indexOf(side)];
      if (pupil === undefined) return createAgent(spec, seatingOf(side), scripts.get(spec.use));
      const agent: Agent = {
        begin: () => pupil.begin(),
        choose: (state, actions) => (opening-- > 0 ? openings.pick(actions) : pupil.choose(state, actions)),
      };
      const filter = createFilter(game, spec.forbid ?? []);
      return filter === undefined ? agent : withFilter(agent, filter);
    });
    const reached = (state: unknown) => {
      if (opening <= 0 && !game.outcome(state, rules)) for (const pupil of pupils) pupil.see(state);
    };
    const ended = (scores: readonly number[]) => {
      opening = nextOpening();
      for (const [at, pupil] of pupils.entries()) lessons += pupil.learn(scores[sides[at]]);
      if (lessons < LESSONS_A_STEP) return;
      gradient.step(task.rate);
      lessons = 0;
    };
    return { agents: players, observer: { reached, offered() {}, chosen() {} }, ended };
  });
  gradient.step(task.rate);
  return { ...result, weights: pack(weights), squares: pack(squares) };
}

function playAll(task: Task, setting: Setting, seat: Seater): TaskResult {
  const { game } = setting;
  const { lineups } = task;
  const key = deriveKey(setting.key, `training ${task.dice}`);
  const dice = new MatchDice(key, lineups[0].agents.length);
  const maxSteps = Math.min(setting.maxSteps, task.maxSteps ?? Infinity);
  const result: TaskResult = { scores: [], isUneven: false, isShared: false, steps: 0, usage: [] };

  const matchOf = (lineup: Lineup, rules: AnyRules) => {
    const seatingOf = (side: number) => ({ game, rules, side, dice: dice.agents[side], maxSteps: setting.maxSteps });
    const { agents, observer, ended } = seat(lineup, seatingOf);
    const chosen: Observer['chosen'] = (state, side, action) => {
      result.steps++;
      setting.onStep();
      observer.chosen(state, side, action);
    };
    const play = playOf(rules, dice.game, silentEmit(game.metrics));
    const rivals = rivalsOf(game, rules.params).length;
    return { game, rules, play, agents, maxSteps, rivals, ended, observer: { ...observer, chosen } };
  };
  const matches: ReturnType<typeof matchOf>[] = [];

  for (let number = task.from; number < task.to; number++) {
    const at = number % lineups.length;
    const { sides } = lineups[at];
    try {
      const rules = setting.rulesFor(key, number);
      if (matches[at]?.rules !== rules) matches[at] = matchOf(lineups[at], rules);
      const match = matches[at];
      dice.begin(number);
      const outcome = playGame(match, match.observer);
      // A game that does not end is lost by all, so that nobody learns to stall.
      const scores = match.agents.map((_, side) => (outcome ? scoreOf(outcome, side, match.rivals) : 0));
      match.ended?.(scores);
      result.scores.push(sides.reduce((sum, side) => sum + scores[side], 0) / sides.length);
      const isEven = scores.every((score) => score === scores[0]);
      result.isUneven ||= !isEven;
      result.isShared ||= isEven && (scores.length === 1 || (outcome !== undefined && outcome.result !== 'draw'));
    } catch (thrown) {
      result.scores.push(null);
      result.error ??= setting.describe(thrown);
    }
  }
  return result;
}

/** Counts the choices of some sides by kind of action. */
class Usage {
  private readonly game: AnyGame;
  private readonly counts = new Map<string, { now: number; sum: number; squares: number }>();

  constructor(game: AnyGame) {
    this.game = game;
  }

  observer(sides: readonly number[]): Observer {
    let isCounted = false;
    return {
      reached() {},
      offered(side, actions) {
        isCounted = actions.length > 1 && sides.includes(side);
      },
      chosen: (_state, _side, action) => {
        const kind = isCounted ? kindOf(this.game, action) : undefined;
        if (kind === undefined) return;
        const count = this.counts.get(kind);
        if (count !== undefined) count.now++;
        else if (this.counts.size < MOST_KINDS) this.counts.set(kind, { now: 1, sum: 0, squares: 0 });
      },
    };
  }

  endGame(): void {
    for (const count of this.counts.values()) {
      count.sum += count.now;
      count.squares += count.now ** 2;
      count.now = 0;
    }
  }

  rows(): TaskResult['usage'] {
    return [...this.counts].map(([kind, { sum, squares }]) => [kind, sum, squares]);
  }
}
