// Faults that no single position shows are found by playing a game again, with one thing changed that must not matter.
import { createCopier } from '../engine/copy.ts';
import { deriveKey, KeyedDice } from '../engine/dice.ts';
import { playOf } from '../engine/match.ts';
import { silentEmit } from '../engine/metrics.ts';
import { checkCopy, checkResample, checkUntouched } from './copies.ts';
import { changeIn, type Examination, snapshotOf } from './examination.ts';
import { Breach, type FaultKind } from './faults.ts';
import { seat } from './players.ts';
import type { Recording, Step } from './record.ts';
import { brief, type Decision, Sitting } from './sitting.ts';
import { type Difference, Snapshot } from './snapshot.ts';

/** How far an imagined game goes. */
const IMAGINED_STEPS = 4;
const SPARES = 2;

type Meddle = (decision: Decision, step: Step) => void;

interface Replay {
  /** What it means if the game goes differently. */
  kind: FaultKind;
  /** Begins the sentence that says so. */
  how: string;
  /** Whether the state itself must be as it was, or only all that shows. */
  isExact: boolean;
  /** Gives what to do before each action. */
  meddle(sitting: Sitting): Meddle;
}

export function* replayEveryWay(exam: Examination, recording: Recording): Generator<void> {
  for (const way of [withSameAgents, throughCopies, withImaginedMoves]) {
    yield* replay(exam, recording, way(exam, recording));
  }
}

function* replay(exam: Examination, recording: Recording, { kind, how, isExact, meddle }: Replay): Generator<void> {
  const insist = (root: string, difference: Difference | undefined) => {
    if (difference === undefined) return;
    const { path, was, is } = difference;
    const place = (root + path).replace(/^\./, '');
    throw new Breach(kind, `${how}, the game went differently: ${place} was ${was}, and is now ${is}.`);
  };
  /** What did not go wrong the first time goes wrong because of the change. */
  const blaming = <Result>(run: () => Result): Result => {
    try {
      return run();
    } catch (breach) {
      if (!(breach instanceof Breach)) throw breach;
      throw new Breach(kind, `${how}, the game went differently: ${breach.message}`, breach.cause);
    }
  };

  const sitting = blaming(() => new Sitting(exam, recording.number));
  const beforeAction = meddle(sitting);
  for (const step of recording.steps) {
    const { action, snapshot } = step;
    if (isExact && snapshot !== undefined) insist('state', changeIn(exam, snapshot, sitting.state));
    const view = blaming(() => sitting.look());
    if ('outcome' in view !== 'outcome' in step.view) {
      throw new Breach(kind, `${how}, the game ${'outcome' in view ? 'ended here, too soon' : 'did not end here'}.`);
    }
    insist('', new Snapshot(step.view).differenceFrom(view));
    if ('outcome' in view || action === undefined) {
      insist('emitted', new Snapshot(recording.closing).differenceFrom(blaming(() => sitting.finish())));
      return;
    }
    beforeAction(view, step);
    blaming(() => sitting.apply(action));
    yield;
  }
}

function withSameAgents(exam: Examination, { lineUp }: Recording): Replay {
  const how = 'Played again with the same dice';
  return {
    kind: 'outside state',
    how,
    isExact: true,
    meddle(sitting) {
      const decide = seat(exam, sitting, lineUp);
      return (decision, { action }) => {
        const choice = decide(decision);
        if (choice === action) return;
        const isScript = Object.hasOwn(exam.game.agents ?? {}, lineUp.agent);
        const message = `${how}, the agent "${lineUp.agent}" chose ${brief(choice)} in place of ${brief(action)}.`;
        throw new Breach(isScript ? 'agent memory' : 'outside state', message);
      };
    },
  };
}

/** Each action is applied to a copy, made in the storage of an earlier one as search makes them. */
function throughCopies({ game, rules, key, findings }: Examination, { number }: Recording): Replay {
  const dice = new KeyedDice(deriveKey(key, `spares ${number}`));
  const copy = createCopier(game, rules);
  const spares: unknown[] = [];
  let last: unknown;
  return {
    kind: game.copy === undefined ? 'copy differs' : 'copy misses',
    how: 'Played on copies of the state',
    isExact: false,
    meddle: (sitting) => () => {
      // Spares taken in turn would keep step with the sides, and each might then be up to date for its own.
      const spare = spares.length < SPARES ? undefined : dice.shuffle(spares).pop();
      sitting.state = findings.call('copy', () => copy(sitting.state, spare));
      if (last !== undefined) spares.push(last);
      last = sitting.state;
    },
  };
}

/** Does as search does between the true moves: copies the state, resamples the copy, and plays on with it. */
function withImaginedMoves(exam: Examination, { number }: Recording): Replay {
  const { game, rules, findings } = exam;
  const dice = new KeyedDice(deriveKey(exam.key, `imagined ${number}`));
  const play = playOf(rules, dice, silentEmit(game.metrics));
  const copy = createCopier(game, rules);
  let world: unknown;

  const playOn = () => {
    for (let step = 0; step < IMAGINED_STEPS && !game.outcome(world, rules); step++) {
      const actions = game.actions(world, rules);
      if (!(actions?.length > 0)) throw new Breach('no actions', 'A few moves on, in a copy, actions gave none.');
      game.apply(world, dice.pick(actions), play);
    }
  };
  const imagine = (state: unknown, decision: Decision) => {
    const before = snapshotOf(exam, state);
    world = findings.call('copy', () => copy(state, world));
    // A copy that shares data may well throw, and the sharing is the better clue.
    try {
      if (decision.actions.length > 1) checkResample(exam, world, decision, dice);
      findings.call('an imagined move on a copy', playOn);
    } finally {
      checkUntouched(exam, before, state);
    }
    if (game.copy === undefined) return;
    world = findings.call('copy', copy.again);
    checkCopy(exam, before, world);
  };
  return {
    kind: 'outside state',
    how: 'Played again while other moves were tried on copies',
    isExact: true,
    meddle: (sitting) => (decision, step) => step.snapshot && imagine(sitting.state, decision),
  };
}
