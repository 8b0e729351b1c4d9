import { createCopier } from '../engine/copy.ts';
import { deriveKey, KeyedDice } from '../engine/dice.ts';
import type { Action } from '../engine/game.ts';
import type { Examination } from './examination.ts';
import { Breach, messageOf } from './faults.ts';
import { type LineUp, seat } from './players.ts';
import { brief, Sitting, type View } from './sitting.ts';
import type { Snapshot } from './snapshot.ts';

/** Only the opening of a very long game is kept to be played again. */
const MOST_STEPS_KEPT = 5000;
/** A state of no more objects is inspected at every step, and a larger one at a share of them. */
const SMALL_STATE = 12;
const ROUNDING = 1e-9;

export interface Step {
  view: View;
  /** Left out at the end of the game. */
  action?: Action;
  /** Only where the step was inspected. */
  snapshot?: Snapshot;
}

export interface Recording {
  number: number;
  lineUp: LineUp;
  steps: Step[];
  /** The number of actions applied. */
  length: number;
  isCapped: boolean;
  /** What `finish` emitted. */
  closing: string[];
}

/** Plays a game for the first time, looking for the faults that show in a single position. */
export function* record(exam: Examination, number: number, lineUp: LineUp): Generator<void, Recording> {
  const sitting = new Sitting(exam, number);
  const decide = seat(exam, sitting, lineUp);
  const sampler = new KeyedDice(deriveKey(exam.key, number));
  const steps: Step[] = [];
  let share = 1;
  for (let length = 0; ; length++) {
    const isKept = length < MOST_STEPS_KEPT;
    const snapshot = isKept && sampler.chance(share) ? sitting.inspect() : undefined;
    const view = sitting.look();
    if (snapshot !== undefined) {
      share = Math.min(1, SMALL_STATE / snapshot.size);
      inspectPosition(exam, sitting, view);
    }
    if ('outcome' in view || length === exam.maxSteps) {
      if (isKept) steps.push({ view, snapshot });
      return { number, lineUp, steps, length, isCapped: !('outcome' in view), closing: sitting.finish() };
    }
    const action = decide(view);
    if (snapshot !== undefined) inspectAction(exam, sitting, action);
    if (isKept) steps.push({ view, action, snapshot });
    sitting.apply(action);
    yield;
  }
}

function inspectPosition({ game, rules, sides, findings }: Examination, sitting: Sitting, view: View): void {
  const { state } = sitting;
  try {
    if (game.copy === undefined) createCopier(game, rules)(state);
  } catch (refusal) {
    throw new Breach('uncopyable', `${messageOf(refusal)}.`);
  }
  if (game.scene !== undefined) sitting.query('scene', () => game.scene?.(state, rules));
  if (game.evaluate === undefined || 'outcome' in view) return;
  for (let side = 0; side < sides; side++) {
    const prospects = sitting.query('evaluate', () => game.evaluate?.(state, side, rules)) as number;
    if (prospects >= -ROUNDING && prospects <= 1 + ROUNDING) continue;
    findings.add('evaluate', `evaluate gave ${brief(prospects)} for side ${side}.`);
  }
}

function inspectAction({ game, rules, findings }: Examination, sitting: Sitting, action: Action): void {
  // A script's own changes have been reported already.
  sitting.inspect();
  const askText = (member: string, ask: () => unknown) => {
    const text = sitting.query(member, ask);
    if (typeof text === 'string') return;
    findings.add('text', `${member} gave ${brief(text)} for the action ${brief(action)}.`, { topic: member });
  };
  if (game.kind !== undefined) askText('kind', () => game.kind?.(action));
  if (game.describe !== undefined) askText('describe', () => game.describe?.(sitting.state, action, rules));
}
