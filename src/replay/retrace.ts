import type { Action, AnyRules } from '../engine/game.ts';
import { type MatchDice, playOf } from '../engine/match.ts';
import { silentEmit } from '../engine/metrics.ts';
import { failureOf } from '../play/failure.ts';
import { BEATS, type Heartbeat } from '../play/heartbeat.ts';
import type { LoadedVariant } from '../play/seating.ts';
import { EXTRA, EXTRAS, type Extra } from './task.ts';

export interface Stage {
  loaded: LoadedVariant;
  rules: AnyRules;
  matchDice: MatchDice;
  folder: string;
  heartbeat: Heartbeat;
}

/** The way that a game went. */
export interface Path {
  game: number;
  /** Those that were applied without a fault. */
  actions: readonly Action[];
  isFinished: boolean;
}

/** What an extra gave is not what the contract asks for. The message follows the extra's name. */
export class Nonsense extends Error {}

/**
 * Goes along a game's path again with no agents, which is cheap however long they thought, and lets one extra look at
 * each position. Kept apart from play, an extra cannot change the game that is shown. Gives its fault, if it has one.
 */
export function retrace(
  { loaded, rules, matchDice, folder, heartbeat }: Stage,
  path: Path,
  extra: Extra,
  look: (state: unknown, step: number) => void,
): string | undefined {
  const { game } = loaded;
  const play = playOf(rules, matchDice.game, silentEmit(game.metrics));
  const strayed = new Nonsense('seems to change the state, for the game went another way');
  let step = 0;
  heartbeat[EXTRA] = EXTRAS.indexOf(extra) + 1;
  try {
    matchDice.begin(path.game);
    const state = game.setup(play);
    look(state, step);
    for (const action of path.actions) {
      if (game.outcome(state, rules) || !game.actions(state, rules).includes(action)) throw strayed;
      game.apply(state, action, play);
      heartbeat[BEATS]++;
      look(state, ++step);
    }
    if (path.isFinished && !game.outcome(state, rules)) throw strayed;
    return undefined;
  } catch (thrown) {
    const where = `At step ${step} of game ${path.game}, ${extra}`;
    if (thrown instanceof Nonsense) return `${where} ${thrown.message}.`;
    const { message, at } = failureOf(path.game, thrown, folder);
    return `${where} threw${at === undefined ? '' : ` at ${at}`}: ${message}`;
  } finally {
    heartbeat[EXTRA] = 0;
  }
}

/** Rounding may carry a sum of shares just past 1. */
const SLACK = 1e-9;

export function prospectsOf({ loaded: { game, sides }, rules }: Stage, state: unknown): number[] {
  return sides.map((_, side) => {
    const value: unknown = game.evaluate?.(state, side, rules);
    if (typeof value === 'number' && value >= -SLACK && value <= 1 + SLACK) return value;
    throw new Nonsense(`gave ${typeof value === 'number' ? value : typeof value}, and not a number from 0 to 1`);
  });
}
