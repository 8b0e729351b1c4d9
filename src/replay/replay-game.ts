import { agentLabel } from '../agents/spec.ts';
import type { Dice } from '../engine/dice.ts';
import { type Action, type AnyGame, type AnyRules, kindOf } from '../engine/game.ts';
import { checkEvent, type Observer, playGame, playOf } from '../engine/match.ts';
import { createEmit } from '../engine/metrics.ts';
import { scoreOf } from '../engine/outcome.ts';
import { runKey } from '../engine/seed.ts';
import type { Effect, Replay, Step } from '../findings/replay.ts';
import type { Conditions } from '../play/batch.ts';
import { failureOf } from '../play/failure.ts';
import { type LoadedVariant, seat } from '../play/seating.ts';

export interface ReplayOptions {
  /** Told of each step before its action is applied and again after, so that a game that hangs shows where. */
  onChosen?: (step: Step, index: number) => void;
  onApplied?: (step: Step, index: number) => void;
}

/** Plays one game again, with the dice that it had in its run, and records all that happens. */
export function replayGame(
  loaded: LoadedVariant,
  game: number,
  { seed, maxSteps, folder }: Pick<Conditions, 'seed' | 'maxSteps' | 'folder'>,
  options: ReplayOptions = {},
): Replay {
  const { variant } = loaded;
  const sides = loaded.sides.map((name, side) => ({ name, agent: agentLabel(variant.agents[side]) }));
  const steps: Step[] = [];
  const effects: Effect[] = [];
  const replay = { variant: variant.name, game, sides, steps, closing: effects };
  try {
    const seated = seat(loaded, runKey(seed), maxSteps);
    const emit = createEmit(loaded.game.metrics, (metric) => (amount, side, subject) => {
      checkEvent(metric, amount, side, sides.length);
      effects.push({ metric, amount, side, subject });
    });
    const play = playOf(seated.rules, watchedDice(seated.matchDice.game, '', effects), emit);
    seated.matchDice.begin(game);
    const outcome = playGame({ ...seated, play }, scribe(loaded.game, seated.rules, replay, options));
    const result = outcome?.result ?? 'capped';
    const sharers = [...sides.keys()].filter((side) => outcome !== undefined && scoreOf(outcome, side) > 0);
    return { ...replay, result, sharers, reason: String(outcome?.reason || result) };
  } catch (thrown) {
    const { message, at } = failureOf(game, thrown, folder);
    return { ...replay, result: 'error', sharers: [], reason: 'error', error: { message, at } };
  }
}

/** Moves what gathers in `closing` to each step as it ends, leaving there only what comes after the last. */
function scribe(
  game: AnyGame,
  rules: AnyRules,
  { steps, closing }: Pick<Replay, 'steps' | 'closing'>,
  { onChosen, onApplied }: ReplayOptions,
): Observer {
  let choices = 0;
  const begin = (step: Step) => {
    steps.push(step);
    onChosen?.(step, steps.length - 1);
  };
  begin({ text: 'Set-up', choices, effects: [] });
  return {
    offered(_side, actions) {
      choices = actions.length;
    },
    chosen(state, side, action) {
      begin({ side, action, text: described(game, state, action, rules), choices, effects: [] });
    },
    reached() {
      const step = steps[steps.length - 1];
      step.effects = closing.splice(0);
      onApplied?.(step, steps.length - 1);
    },
  };
}

/** A run never calls `describe`, so a fault there must not end a game that the run finished. */
function described(game: AnyGame, state: unknown, action: Action, rules: AnyRules): string {
  try {
    return String(game.describe?.(state, action, rules) ?? plainly(game, action));
  } catch (thrown) {
    return `${plainly(game, action)} (describe threw: ${thrown instanceof Error ? thrown.message : String(thrown)})`;
  }
}

function plainly(game: AnyGame, action: Action): string {
  const kind = kindOf(game, action);
  return typeof action === 'number' ? `${kind ?? 'action'} ${action}` : action;
}

function watchedDice(dice: Dice, stream: string, effects: Effect[]): Dice {
  const note = (roll: string, gave: string | number) => effects.push({ roll, gave: String(gave), stream });
  return {
    roll(faces) {
      const face = dice.roll(faces);
      note(`d${faces}`, face);
      return face;
    },
    chance(p) {
      const happened = dice.chance(p);
      note(`${Number((100 * p).toPrecision(3))}%`, happened ? 'yes' : 'no');
      return happened;
    },
    pick(items) {
      const item = dice.pick(items);
      note(`pick of ${items.length}`, typeof item === 'string' ? item : Array.from(items).indexOf(item) + 1);
      return item;
    },
    shuffle(items) {
      note(`shuffle of ${items.length}`, '');
      return dice.shuffle(items);
    },
    stream: (name, index) => watchedDice(dice.stream(name, index), stream === '' ? name : `${stream}.${name}`, effects),
  };
}
