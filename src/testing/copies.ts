import type { Dice } from '../engine/dice.ts';
import { changeIn, changeText, type Examination } from './examination.ts';
import { Breach } from './faults.ts';
import { brief, type Decision } from './sitting.ts';
import type { Snapshot } from './snapshot.ts';

/** The game's own `copy` must give the same data. */
export function checkCopy(exam: Examination, original: Snapshot, copy: unknown): void {
  const difference = changeIn(exam, original, copy);
  if (difference === undefined) return;
  const { path, was, is } = difference;
  const message = `After copy, state${path} is ${is} in the copy, but ${was} in the original.`;
  // Beyond its used length, a list may hold anything. Playing on copies shows whether it matters.
  if (!path.includes('[')) throw new Breach('copy misses', message);
  exam.findings.warn('copy', `${message} That is harmless only if play never reads it.`);
}

export function checkUntouched(exam: Examination, before: Snapshot, original: unknown): void {
  const change = changeIn(exam, before, original);
  if (change === undefined) return;
  const kind = exam.game.copy === undefined ? 'outside state' : 'copy shares';
  throw new Breach(kind, `Playing on a copy changed the original's ${changeText(change)}.`);
}

/** Resamples `world` for the side that decides, which must be left with the same decision. Other sides need not be. */
export function checkResample(exam: Examination, world: unknown, { actor, actions }: Decision, dice: Dice): void {
  const { game, rules, findings } = exam;
  if (game.resample === undefined) return;
  findings.call('resample', () => game.resample?.(world, actor, { ...rules, dice }));
  const changed = (how: string) => new Breach('resample', `After resample for side ${actor}, ${how}.`);

  const newActor = findings.call('actor', () => game.actor(world));
  if (newActor !== actor) throw changed(`it is for side ${newActor} to decide`);
  const newActions = new Set(findings.call('actions', () => game.actions(world, rules)));
  const lost = actions.find((action) => !newActions.delete(action));
  if (lost !== undefined) throw changed(`its action ${brief(lost)} is no longer legal`);
  const [gained] = newActions;
  if (gained !== undefined) throw changed(`it has the new action ${brief(gained)}`);
}
