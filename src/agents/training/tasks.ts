import { deriveKey, type Key, KeyedDice } from '../../engine/dice.ts';
import { type Action, type AnyGame, type AnyRules, type AnyScript, kindOf, rivalsOf } from '../../engine/game.ts';
import { type Agent, MatchDice, type Observer, playGame, playOf } from '../../engine/match.ts';
import { silentEmit } from '../../engine/metrics.ts';
import { type Outcome, scoreOf } from '../../engine/outcome.ts';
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
  /** Whether some game gave its sides different scores. */
  isContested: boolean;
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
  rules: AnyRules;
  key: Key;
  maxSteps: number;
  /** The scripts that are files, by their paths. */
  scripts: ReadonlyMap<string, AnyScript>;
  /** Called at each action, to show that the game has not hung. */
  onStep(): void;
  describe(thrown: unknown): string;
}

export function runTask(task: Task, setting: Setting): TaskResult {
  const games = new TaskGames(task, setting);
  if (task.kind === 'practice') return practise(task, games);
  const { game, rules, key } = setting;
  const survey = task.kind === 'survey' ? new Survey(game, rules, new KeyedDice(deriveKey(key, task.dice))) : undefined;
  const usage = new Usage(game);
  const seated = task.lineups.map(({ agents }) => agents.map((spec, side) => games.agentFor(spec, side)));
  for (let number = task.from; number < task.to; number++) {
    const at = number % seated.length;
    usage.sides = task.lineups[at].sides;
    games.play(number, seated[at], usage.sides, survey ?? usage);
    usage.endGame();
  }
  return { ...games.result, usage: usage.rows(), design: survey?.design() };
}

function practise(task: Task & { kind: 'practice' }, games: TaskGames): TaskResult {
  const { model, lineups } = task;
  const { game, rules } = games.setting;
  const [weights, squares] = [model.weights, task.squares].map(unpack);
  const gradient = new Gradient(model, weights, squares);
  const longestOpening = Math.min(OPENING.most, Math.floor(OPENING.ofGame * task.length));
  let opening = 0;
  const seated = lineups.map(({ agents, sides }) => {
    const pupils = sides.map((side) => new Pupil(model, games.seating(side), weights, gradient));
    for (const pupil of pupils) pupil.curiosity = task.curiosity;
    const players = agents.map((spec, side): Agent => {
      const pupil = pupils[sides.indexOf(side)];
      if (pupil === undefined) return games.agentFor(spec, side);
      const { dice } = games.seating(side);
      const agent: Agent = {
        begin: () => pupil.begin(),
        choose: (state, actions) => (opening-- > 0 ? dice.pick(actions) : pupil.choose(state, actions)),
      };
      const filter = createFilter(game, spec.forbid ?? []);
      return filter === undefined ? agent : withFilter(agent, filter);
    });
    const reached = (state: unknown) => {
      if (opening <= 0 && !game.outcome(state, rules)) for (const pupil of pupils) pupil.see(state);
    };
    return { sides, pupils, players, observer: { reached, offered() {}, chosen() {} } };
  });

  const openings = new KeyedDice(deriveKey(games.setting.key, `${task.dice} openings`));
  let lessons = 0;
  for (let number = task.from; number < task.to; number++) {
    const { sides, pupils, players, observer } = seated[number % seated.length];
    openings.begin(number);
    opening = openings.chance(OPENING.share) ? openings.below(longestOpening + 1) : 0;
    const outcome = games.play(number, players, sides, observer);
    if (outcome === null) continue;
    for (const [at, pupil] of pupils.entries()) lessons += pupil.learn(games.scoreOf(outcome, sides[at]));
    if (lessons < LESSONS_A_STEP && number < task.to - 1) continue;
    gradient.step(task.rate);
    lessons = 0;
  }
  return { ...games.result, weights: pack(weights), squares: pack(squares) };
}

/** Plays a task's games, and keeps their scores. */
class TaskGames {
  readonly setting: Setting;
  readonly result: TaskResult = { scores: [], isContested: false, steps: 0, usage: [] };
  private readonly dice: MatchDice;
  private readonly maxSteps: number;
  private readonly rivals: number;
  private readonly context: ReturnType<typeof playOf>;

  constructor(task: Task, setting: Setting) {
    this.setting = setting;
    this.dice = new MatchDice(deriveKey(setting.key, `training ${task.dice}`), task.lineups[0].agents.length);
    this.maxSteps = Math.min(setting.maxSteps, task.maxSteps ?? Infinity);
    this.rivals = rivalsOf(setting.game, setting.rules.params).length;
    this.context = playOf(setting.rules, this.dice.game, silentEmit(setting.game.metrics));
  }

  seating(side: number): Seating {
    const { game, rules, maxSteps } = this.setting;
    return { game, rules, side, dice: this.dice.agents[side], maxSteps };
  }

  agentFor(spec: AgentSpec, side: number): Agent {
    return createAgent(spec, this.seating(side), this.setting.scripts.get(spec.use));
  }

  /** A game that does not end is lost by all, so that nobody learns to stall. */
  scoreOf(outcome: Outcome | undefined, side: number): number {
    return outcome ? scoreOf(outcome, side, this.rivals) : 0;
  }

  /** Gives `undefined` for a capped game, and `null` for one that threw. */
  play(number: number, agents: Agent[], sides: readonly number[], observer: Observer): Outcome | undefined | null {
    const { result, setting } = this;
    const counting: Observer = {
      reached: (state) => observer.reached(state),
      offered: (side, actions) => observer.offered(side, actions),
      chosen(state, side, action) {
        result.steps++;
        setting.onStep();
        observer.chosen(state, side, action);
      },
    };
    this.dice.begin(number);
    try {
      const { game, rules } = setting;
      const outcome = playGame({ game, rules, play: this.context, agents, maxSteps: this.maxSteps }, counting);
      const scores = agents.map((_, side) => this.scoreOf(outcome, side));
      result.scores.push(sides.reduce((sum, side) => sum + scores[side], 0) / sides.length);
      result.isContested ||= scores.some((score) => score !== scores[0]);
      return outcome;
    } catch (thrown) {
      result.scores.push(null);
      result.error ??= setting.describe(thrown);
      return null;
    }
  }
}

/** Counts the choices of some sides by kind of action. */
class Usage implements Observer {
  sides: readonly number[] = [];
  private readonly game: AnyGame;
  private readonly counts = new Map<string, { now: number; sum: number; squares: number }>();
  private isCounted = false;

  constructor(game: AnyGame) {
    this.game = game;
  }

  reached(): void {}

  offered(side: number, actions: readonly Action[]): void {
    this.isCounted = actions.length > 1 && this.sides.includes(side);
  }

  chosen(_state: unknown, _side: number, action: Action): void {
    const kind = this.isCounted ? kindOf(this.game, action) : undefined;
    if (kind === undefined) return;
    const count = this.counts.get(kind);
    if (count !== undefined) count.now++;
    else if (this.counts.size < MOST_KINDS) this.counts.set(kind, { now: 1, sum: 0, squares: 0 });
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
