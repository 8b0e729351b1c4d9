import { createCopier } from '../engine/copy.ts';
import { type Dice, deriveKey, KeyedDice } from '../engine/dice.ts';
import { playOf } from '../engine/match.ts';
import { silentEmit } from '../engine/metrics.ts';
import { type Check, changeIn, changeText, snapshotOf } from './check-state.ts';
import { brief, CheckedMatch, type Decision } from './checked-match.ts';
import { FaultError, type FaultKind } from './faults.ts';
import { type Recording, type Step, seat } from './record.ts';
import { type Difference, Snapshot } from './snapshot.ts';

// Faults that no single position shows are found by playing a game again, with one thing changed that must not matter.

/** How far an imagined game goes. */
const IMAGINED_STEPS = 4;
const SPARES = 2;

type BeforeAction = (decision: Decision, step: Step) => void;

interface Replay {
  /** What it means if the game goes differently. */
  kind: FaultKind;
  /** Begins the sentence that says so. */
  how: string;
  /** Whether the state itself must be as it was, or only all that shows. */
  isExact: boolean;
  /** Gives what to do before each action. */
  start(match: CheckedMatch): BeforeAction;
}

export function* replayEveryWay(check: Check, recording: Recording): Generator<void> {
  for (const way of [withSameAgents, throughCopies, withImaginedMoves]) {
    yield* replay(check, recording, way(check, recording));
  }
}

function* replay(check: Check, recording: Recording, { kind, how, isExact, start }: Replay): Generator<void> {
  const insist = (root: string, difference: Difference | undefined) => {
    if (difference === undefined) return;
    const { path, was, is } = difference;
    const place = (root + path).replace(/^\./, '');
    throw new FaultError(kind, `${how}, the game went differently: ${place} was ${was}, and is now ${is}.`);
  };
  /** What did not go wrong the first time goes wrong because of the change. */
  const blaming = <Result>(run: () => Result): Result => {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof FaultError)) throw error;
      throw new FaultError(kind, `${how}, the game went differently: ${error.message}`, error.cause);
    }
  };

  const match = blaming(() => new CheckedMatch(check, recording.number));
  const beforeAction = start(match);
  for (const step of recording.steps) {
    const { action, snapshot } = step;
    if (isExact && snapshot !== undefined) insist('state', changeIn(check, snapshot, match.state));
    const view = blaming(() => match.look());
    if ('outcome' in view !== 'outcome' in step.view) {
      throw new FaultError(
        kind,
        `${how}, the game ${'outcome' in view ? 'ended here, too soon' : 'did not end here'}.`,
      );
    }
    insist('', new Snapshot(step.view).differenceFrom(view));
    if ('outcome' in view || action === undefined) {
      insist('emitted', new Snapshot(recording.closing).differenceFrom(blaming(() => match.finish())));
      return;
    }
    beforeAction(view, step);
    blaming(() => match.apply(action));
    yield;
  }
}

function withSameAgents(check: Check, { players }: Recording): Replay {
  const how = 'Played again with the same dice';
  return {
    kind: 'outside state',
    how,
    isExact: true,
    start(match) {
      const decide = seat(check, match, players);
      return (decision, { action }) => {
        const choice = decide(decision);
        if (choice === action) return;
        const isScript = Object.hasOwn(check.game.agents ?? {}, players.agent);
        const message = `${how}, the agent "${players.agent}" chose ${brief(choice)} in place of ${brief(action)}.`;
        throw new FaultError(isScript ? 'agent memory' : 'outside state', message);
      };
    },
  };
}

/** Each action is applied to a copy, made in the storage of an earlier one as search makes them. */
function throughCopies({ game, rules, key, findings }: Check, { number }: Recording): Replay {
  const dice = new KeyedDice(deriveKey(key, `spares ${number}`));
  const copy = createCopier(game, rules);
  const spares: unknown[] = [];
  let last: unknown;
  return {
    kind: game.copy === undefined ? 'copy differs' : 'copy misses',
    how: 'Played on copies of the state',
    isExact: false,
    start: (match) => () => {
      // Spares taken in turn would keep step with the sides, and each might then be up to date for its own.
      const spare = spares.length < SPARES ? undefined : dice.shuffle(spares).pop();
      match.state = findings.call('copy', () => copy(match.state, spare));
      if (last !== undefined) spares.push(last);
      last = match.state;
    },
  };
}

/** Does as search does between the true moves: copies the state, resamples the copy, and plays on with it. */
function withImaginedMoves(check: Check, { number }: Recording): Replay {
  const { game, rules, findings } = check;
  const dice = new KeyedDice(deriveKey(check.key, `imagined ${number}`));
  const play = playOf(rules, dice, silentEmit(game.metrics));
  const copy = createCopier(game, rules);
  let world: unknown;

  const playOn = () => {
    for (let step = 0; step < IMAGINED_STEPS && !game.outcome(world, rules); step++) {
      const actions = game.actions(world, rules);
      if (!(actions?.length > 0)) throw new FaultError('no actions', 'A few moves on, in a copy, actions gave none.');
      game.apply(world, dice.pick(actions), play);
    }
  };
  const imagine = (state: unknown, decision: Decision) => {
    const before = snapshotOf(check, state);
    world = findings.call('copy', () => copy(state, world));
    // A copy that shares data may well throw, and the sharing is the better clue.
    try {
      if (decision.actions.length > 1) checkResample(check, world, decision, dice);
      findings.call('an imagined move on a copy', playOn);
    } finally {
      checkUntouched(check, before, state);
    }
    if (game.copy === undefined) return;
    world = findings.call('copy', copy.again);
    checkCopy(check, before, world);
  };
  return {
    kind: 'outside state',
    how: 'Played again while other moves were tried on copies',
    isExact: true,
    start: (match) => (decision, step) => step.snapshot && imagine(match.state, decision),
  };
}

/** The game's own `copy` must give the same data. */
function checkCopy(check: Check, original: Snapshot, copy: unknown): void {
  const difference = changeIn(check, original, copy);
  if (difference === undefined) return;
  const { path, was, is } = difference;
  const message = `After copy, state${path} is ${is} in the copy, but ${was} in the original.`;
  // Beyond its used length, a list may hold anything. Playing on copies shows whether it matters.
  if (!path.includes('[')) throw new FaultError('copy misses', message);
  check.findings.warn('copy', `${message} That is harmless only if play never reads it.`);
}

function checkUntouched(check: Check, before: Snapshot, original: unknown): void {
  const change = changeIn(check, before, original);
  if (change === undefined) return;
  const kind = check.game.copy === undefined ? 'outside state' : 'copy shares';
  throw new FaultError(kind, `Playing on a copy changed the original's ${changeText(change)}.`);
}

/** Resamples `world` for the side that decides, which must be left with the same decision. Other sides need not be. */
function checkResample(check: Check, world: unknown, { actor, actions }: Decision, dice: Dice): void {
  const { game, rules, findings } = check;
  if (game.resample === undefined) return;
  findings.call('resample', () => game.resample?.(world, actor, { ...rules, dice }));
  const changed = (how: string) => new FaultError('resample', `After resample for side ${actor}, ${how}.`);

  const newActor = findings.call('actor', () => game.actor(world));
  if (newActor !== actor) throw changed(`it is for side ${newActor} to decide`);
  const newActions = new Set(findings.call('actions', () => game.actions(world, rules)));
  const lost = actions.find((action) => !newActions.delete(action));
  if (lost !== undefined) throw changed(`its action ${brief(lost)} is no longer legal`);
  const [gained] = newActions;
  if (gained !== undefined) throw changed(`it has the new action ${brief(gained)}`);
}
