import type { Action } from '../../engine/game.ts';
import type { Seating } from '../seating.ts';
import { LearnerAgent } from './learner.ts';
import type { Gradient, Model } from './network.ts';

/**
 * How far a result is passed back through a game, against trusting the next estimate: the λ of TD(λ). Where actions meet
 * luck, the result is mostly noise, while the estimate is a mean over the dice.
 */
const TRACE = { value: 0.6, valueWithLuck: 0.2, policy: 0.9 };
/** By `value`, the share of actions taken at random. By `policy`, the reward for keeping its options open. */
const CURIOSITY = { value: 0.35, policy: 0.0075 };
/** The share of other positions that it also learns to judge, for search and for the report. */
const WATCHED = 0.1;

/** A position met in a game, kept until the result is known. */
interface Lesson {
  inputs: Float32Array;
  hidden: Float64Array;
  correction: number;
  prospects: number;
  /** By `value`, a position after its own action: the prospects of the best action, and how far to pass back what follows. */
  tried?: { best: number; trace: number };
  /** By `policy`, a position where it chose. */
  choice?: { outputs: number[][]; shares: number[]; chosen: number };
}

/** A learner in training: temporal differences on the positions after its actions, or else actor-critic. */
export class Pupil extends LearnerAgent {
  /** From 1 at the start of training to near 0 at its end. */
  private readonly curiosity: number;
  private lessons: Lesson[] = [];
  private tried: Lesson['tried'] = undefined;
  private readonly gradient: Gradient;

  constructor(model: Model, seating: Seating, weights: Float32Array, gradient: Gradient, curiosity: number) {
    super(model, seating, weights);
    this.gradient = gradient;
    this.curiosity = curiosity;
  }

  override begin(): void {
    super.begin();
    this.lessons = [];
    this.tried = undefined;
  }

  override choose(state: unknown, offered: readonly Action[]): Action {
    const { dice } = this.seating;
    const actions = this.weigh(state, offered);
    const scores = this.scores.slice(0, actions.length);
    const best = scores.reduce((most, score) => Math.max(most, score));
    if (this.method === 'value') {
      const isRandom = dice.chance(CURIOSITY.value * this.curiosity);
      const chosen = isRandom ? dice.below(actions.length) : this.draw(actions.length, 1e-9);
      const trace = this.hasMetLuck ? TRACE.valueWithLuck : TRACE.value;
      // What follows a worse action says nothing of the best one.
      this.tried = { best, trace: scores[chosen] < best - 1e-6 ? 0 : trace };
      return actions[chosen];
    }
    const chosen = this.draw(actions.length, 1);
    const odds = scores.map((score) => Math.exp(score - best));
    const total = odds.reduce((sum, each) => sum + each);
    const outputs = actions.map((action) => this.outputsOf(action));
    this.note(this.prospects).choice = { outputs, shares: odds.map((each) => each / total), chosen };
    return actions[chosen];
  }

  /** Call after each action of any side, unless it ended the game. */
  see(state: unknown): void {
    const { tried } = this;
    this.tried = undefined;
    if (tried || this.seating.dice.chance(WATCHED)) this.note(this.judge.prospects(this.view(state))).tried = tried;
  }

  /** Adds the game's lessons to the gradient, and gives their number. */
  learn(score: number): number {
    const { gradient, lessons } = this;
    let target = this.tried?.best ?? score;
    for (let index = lessons.length - 1; index >= 0; index--) {
      const { inputs, hidden, correction, prospects, tried, choice } = lessons[index];
      const surprise = target - prospects;
      gradient.raise(0, surprise, hidden);
      gradient.raise(correction, surprise, hidden);
      if (choice) this.reinforce(choice, surprise, hidden);
      gradient.passBack(inputs, hidden);
      if (choice) target = prospects + TRACE.policy * surprise;
      else if (tried) target = Math.min(1, Math.max(0, tried.best + tried.trace * surprise));
    }
    return lessons.length;
  }

  private reinforce({ outputs, shares, chosen }: NonNullable<Lesson['choice']>, gain: number, hidden: Float64Array) {
    const logs = shares.map((share) => Math.log(share + 1e-12));
    const entropy = -shares.reduce((sum, share, index) => sum + share * logs[index], 0);
    const reward = CURIOSITY.policy * this.curiosity;
    for (const [index, share] of shares.entries()) {
      const amount = gain * (Number(index === chosen) - share) - reward * share * (logs[index] + entropy);
      for (const output of outputs[index]) this.gradient.raise(output, amount, hidden);
    }
  }

  private note(prospects: number): Lesson {
    const { encoder, network, correction } = this.judge;
    const lesson = { inputs: encoder.inputs.slice(), hidden: network.hidden.slice(), correction, prospects };
    this.lessons.push(lesson);
    return lesson;
  }
}
