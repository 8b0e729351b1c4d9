import { createContext, Script } from 'node:vm';
import { agentLabel } from '../agents/spec.ts';
import type { Dice } from '../engine/dice.ts';
import { type Action, type AnyGame, type AnyPlay, type AnyRules, type Focus, kindOf } from '../engine/game.ts';
import { checkEvent, isSide, MatchDice, playGame, playOf } from '../engine/match.ts';
import { createEmit } from '../engine/metrics.ts';
import { scoreOf } from '../engine/outcome.ts';
import type { Scene } from '../engine/scene.ts';
import { runKey } from '../engine/seed.ts';
import type { Effect, Replay, Step } from '../findings/replay.ts';
import type { Conditions } from '../play/batch.ts';
import { failureOf } from '../play/failure.ts';
import { filledLists, forGame, type LoadedVariant, seat } from '../play/seating.ts';
import { clipped, EXTRA_SECONDS, type Extra, ExtraFault, endingOf, faultOf } from './extras.ts';

/** Of one action. What is narrated beyond these stays with the last. */
const MOST_EVENTS = 200;

type Setting = Pick<Conditions, 'seed' | 'maxSteps' | 'folder'> & Partial<Pick<Conditions, 'gameTimeout'>>;

interface ReplayOptions {
  /** Told of each decision before it is applied, so that a game that hangs shows where. */
  onChosen?: (step: Step) => void;
  /** Told of it again afterwards, with the events that it led to. */
  onApplied?: (steps: Step[]) => void;
  isNarrated?: boolean;
  /** The actions that the game is known to have taken, which spare its players from thinking again. */
  actions?: readonly Action[];
}

/** Plays one game again, with the dice that it had in its run, and records all that happens. */
export function replayGame(loaded: LoadedVariant, game: number, setting: Setting, options: ReplayOptions = {}): Replay {
  const { seed, maxSteps, folder, gameTimeout = EXTRA_SECONDS } = setting;
  const { variant } = loaded;
  const sides = loaded.sides.map((name, side) => ({ name, agent: agentLabel(variant.agents[side]) }));
  const steps: Step[] = [];
  // What gathers here moves to each step as it ends, leaving only what comes after the last.
  const closing: Effect[] = [];
  const faults: string[] = [];
  const replay = { variant: variant.name, game, sides, docs: docsOf(loaded.game), steps, closing, faults };
  let step: Step = { number: 0, text: 'Set-up', choices: 0, effects: [] };
  const guarded = <Result>(extra: Extra, work: () => Result): Result | undefined => {
    try {
      return limited(work, Math.min(EXTRA_SECONDS, gameTimeout));
    } catch (thrown) {
      faults.push(faultOf(extra, thrown, { step: step.number, game, folder }));
      return undefined;
    }
  };
  try {
    const drawn = forGame(loaded, runKey(seed), game);
    step.text = [step.text, ...filledLists(drawn)].join('. ');
    const seated = seat(drawn, runKey(seed), maxSteps);
    const { rules, matchDice } = seated;
    const narrate = narrator(loaded, rules, seed, game);
    const look = (state: unknown) => structuredClone(loaded.game.scene?.(state, rules));
    let { isNarrated = true } = options;
    let choices = 0;
    let last: unknown;
    const begin = () => {
      steps.push(step);
      options.onChosen?.(step);
    };
    const { actions } = options;
    const agents = actions ? sides.map(() => ({ begin() {}, choose: () => actions[step.number] })) : seated.agents;
    matchDice.begin(game);
    begin();
    const outcome = playGame(
      { ...seated, agents, play: watchedPlay(loaded, rules, matchDice.game, closing) },
      {
        offered(_side, legal) {
          choices = legal.length;
        },
        chosen(state, side, action) {
          const text = described(loaded.game, state, action, rules);
          step = { number: step.number + 1, side, action, text, choices, effects: [] };
          begin();
        },
        reached(state) {
          last = state;
          step.effects = closing.splice(0);
          const told = isNarrated ? guarded('narration', () => narrate(step, look).steps) : undefined;
          isNarrated = told !== undefined;
          steps.splice(-1, 1, ...(told ?? [step]));
          options.onApplied?.(told ?? [step]);
        },
      },
    );
    const result = outcome?.result ?? 'capped';
    const sharers = [...sides.keys()].filter((side) => outcome !== undefined && scoreOf(outcome, side) > 0);
    const ending = outcome && loaded.game.ending && guarded('ending', () => endingOf(loaded, last, rules));
    return { ...replay, length: step.number, result, sharers, reason: String(outcome?.reason || result), ending };
  } catch (thrown) {
    const { message, at } = failureOf(game, thrown, folder);
    return { ...replay, length: step.number, result: 'error', sharers: [], reason: 'error', error: { message, at } };
  }
}

export function docsOf({ metrics = {} }: AnyGame): Record<string, string> {
  return Object.fromEntries(
    Object.entries(metrics).map(([name, metric]) => [name, clipped(String(metric?.doc ?? ''))]),
  );
}

const sandbox = createContext({});
const call = new Script('work()');

/** Only a script's timeout can end a loop on this thread. What the game prints here would only repeat itself. */
function limited<Result>(work: () => Result, seconds: number): Result {
  const { console } = globalThis;
  globalThis.console = new Proxy(console, { get: () => () => {} });
  sandbox.work = work;
  try {
    return call.runInContext(sandbox, { timeout: Math.ceil(seconds * 1000), displayErrors: false });
  } catch (thrown) {
    const isLate = (thrown as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    throw isLate ? new ExtraFault(`hung for ${seconds} s`) : thrown;
  } finally {
    globalThis.console = console;
  }
}

/**
 * Narration runs inside `apply`, where a fault would end or change a game that the run finished. So it is asked of a
 * second copy of the game, which is given each step in turn and must roll and emit just what the first did. A step
 * comes back cut at each narrated event, with what `look` saw at each cut.
 */
export function narrator(loaded: LoadedVariant, rules: AnyRules, seed: string, game: number) {
  const matchDice = new MatchDice(runKey(seed), loaded.sides.length);
  const effects: Effect[] = [];
  const silent = watchedPlay(loaded, rules, matchDice.game, effects);
  let state: unknown;
  matchDice.begin(game);
  return (step: Step, look: (state: unknown) => Scene | undefined) => {
    const steps: Step[] = [{ ...step }];
    const scenes: (Scene | undefined)[] = [];
    const cuts = [0];
    const sceneNow = () => {
      try {
        return state === undefined ? undefined : look(state);
      } catch {
        // In the middle of an action, the state may be one that `scene` was not written for.
        return undefined;
      }
    };
    const narrate = (text: string, focus?: Focus) => {
      if (steps.length > MOST_EVENTS) return;
      const scene = sceneNow();
      const event = { number: step.number, part: steps.length, text: clipped(String(text)), choices: 0, effects: [] };
      steps.push({ ...event, ...focusOf(focus ?? {}, loaded.sides.length, scene) });
      scenes.push(scene);
      cuts.push(effects.length);
    };
    if (step.action === undefined) state = loaded.game.setup({ ...silent, narrate });
    else loaded.game.apply(state, step.action, { ...silent, narrate });
    if (JSON.stringify(effects.splice(0)) !== JSON.stringify(step.effects)) {
      throw new ExtraFault('seems to roll dice or change the state, for the game went another way');
    }
    for (const [index, each] of steps.entries()) each.effects = step.effects.slice(cuts[index], cuts[index + 1]);
    return { steps, scenes };
  };
}

/** Keeps only what can be shown. */
function focusOf(focus: Focus, sides: number, scene: Scene | undefined): Partial<Step> {
  const ids = [focus.piece, focus.target].map((id) => (['string', 'number'].includes(typeof id) ? id : undefined));
  const [piece, target] = ids.map((id) => scene?.pieces?.find?.((each) => each?.id === id)?.name?.toString());
  return {
    side: focus.side !== undefined && isSide(focus.side, sides) ? focus.side : undefined,
    piece: ids[0],
    target: ids[1],
    names: (piece ?? target) === undefined ? undefined : { piece, target },
  };
}

export function watchedPlay({ game, sides }: LoadedVariant, rules: AnyRules, dice: Dice, effects: Effect[]): AnyPlay {
  const emit = createEmit(game.metrics, (metric) => (amount, side, subject) => {
    checkEvent(metric, amount, side, sides.length);
    effects.push({ metric, amount, side, subject });
  });
  return playOf(rules, watchedDice(dice, '', effects), emit);
}

/** A run never calls `describe`, so a fault there must not end a game that the run finished. */
export function described(game: AnyGame, state: unknown, action: Action, rules: AnyRules): string {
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
