import { type Action, type AnyRules, rulesOf } from '../engine/game.ts';
import { MatchDice, playOf } from '../engine/match.ts';
import { silentEmit } from '../engine/metrics.ts';
import type { Scene } from '../engine/scene.ts';
import { runKey } from '../engine/seed.ts';
import { changeBetween, type RecordedStep, type Recording } from '../findings/recording.ts';
import { type Effect, joinRolls, type Step } from '../findings/replay.ts';
import type { Conditions } from '../play/batch.ts';
import { BEATS, GAME, type Heartbeat } from '../play/heartbeat.ts';
import { forGame, type LoadedVariant } from '../play/seating.ts';
import {
  CHANGES_STATE,
  clipped,
  type Disabled,
  EXTRA,
  EXTRAS,
  type Extra,
  ExtraFault,
  endingOf,
  faultOf,
  prospectsOf,
  STEP,
  sceneChecker,
} from './extras.ts';
import { narrator, replayGame } from './replay-game.ts';

const MOST_EFFECTS = 40;
/** The share of a shortened recording that is given to the game's end. */
const END_SHARE = 0.25;
/** The narrated events that a recording has room for, for each action that it has room for. */
const EVENTS_AN_ACTION = 3;

export interface RecordTask extends Pick<Conditions, 'seed' | 'maxSteps' | 'folder'> {
  game: number;
  /** The most actions to keep. */
  room: number;
  /** The game's actions, if they are known already. */
  actions?: readonly Action[];
  disabled: Disabled;
}

/** A game that has been played with no extra, and so is the one that the run counted. */
interface Played {
  loaded: LoadedVariant;
  rules: AnyRules;
  task: RecordTask;
  heartbeat: Heartbeat;
  all: readonly Step[];
  /** How many of them were applied without a fault. */
  applied: number;
  /** The numbers of those that there is room for. */
  kept: ReadonlySet<number>;
  isFinished: boolean;
}

/** What the extras gave, by step. */
interface Illustrations {
  texts?: Map<number, string>;
  scenes?: Map<number, Scene>;
  prospects?: Map<number, number[]>;
  ending?: string;
}

type Narrated = Map<number, { steps: Step[]; scenes: (Scene | undefined)[] }>;

/** Plays a game again, and keeps what the viewer shows. */
export function record(variant: LoadedVariant, task: RecordTask, heartbeat: Heartbeat): Recording {
  const loaded = withItsLists(variant, task);
  const rules = rulesOf(loaded.game, loaded.params);
  heartbeat[GAME] = task.game;
  let applied = 0;
  const onApplied = () => {
    heartbeat[STEP] = applied++;
    heartbeat[BEATS]++;
  };
  const bare = { ...loaded, game: { ...loaded.game, describe: undefined, ending: undefined } };
  const { steps: all, ...replay } = replayGame(bare, task.game, task, {
    onApplied,
    isNarrated: false,
    actions: task.actions,
  });
  const isFinished = replay.result !== 'capped' && replay.result !== 'error';
  const played = {
    loaded,
    rules,
    task,
    heartbeat,
    all,
    applied,
    isFinished,
    kept: new Set(keptNumbers(all.length, task.room)),
  };

  const present = EXTRAS.filter((extra) => applied > 0 && (extra === 'narration' || loaded.game[extra] !== undefined));
  const faults = present.flatMap((extra) => task.disabled[extra] ?? []);
  const usable = present.filter((extra) => task.disabled[extra] === undefined);
  const given = illustrate(
    played,
    usable.filter((extra) => extra !== 'narration'),
    faults,
  );
  const narrated: Narrated = usable.includes('narration')
    ? narrate(played, given.scenes !== undefined, faults)
    : new Map();
  const closing = shortened(replay.closing).effects;
  return { ...replay, closing, ending: given.ending, steps: recordedSteps(played, given, narrated), faults };
}

/** Where no legal list was found, the replay meets the same fault and tells of it. */
function withItsLists(variant: LoadedVariant, { seed, game }: RecordTask): LoadedVariant {
  try {
    return forGame(variant, runKey(seed), game);
  } catch {
    return variant;
  }
}

function keptNumbers(count: number, room: number): number[] {
  const head = room - Math.floor(room * END_SHARE);
  const skipped = Math.max(0, count - room);
  return Array.from({ length: count - skipped }, (_, index) => (index < head ? index : index + skipped));
}

/** Each step has the board as it stood when the step was over. */
function recordedSteps({ all, kept }: Played, given: Illustrations, narrated: Narrated): RecordedStep[] {
  let before: Scene | undefined;
  return [...kept].flatMap((number) => {
    const { steps, scenes } = narrated.get(number) ?? { steps: [all[number]], scenes: [] };
    const after = given.scenes?.get(number);
    return steps.map(({ action: _action, names: _names, ...step }, index) => {
      const isLast = index === steps.length - 1;
      const scene = isLast ? after : (scenes[index] ?? before ?? after);
      const change = scene && changeBetween(before, scene);
      before = scene;
      const text = clipped((index === 0 && given.texts?.get(number)) || step.text);
      return {
        ...step,
        text,
        ...shortened(step.effects),
        change,
        prospects: isLast ? given.prospects?.get(number) : undefined,
      };
    });
  });
}

function shortened(all: readonly Effect[]): Pick<RecordedStep, 'effects' | 'unlisted'> {
  const joined = joinRolls(all).map((effect) =>
    'roll' in effect ? { ...effect, gave: clipped(effect.gave) } : effect,
  );
  const unlisted = joined.length - MOST_EFFECTS;
  return unlisted > 0 ? { effects: joined.slice(0, MOST_EFFECTS), unlisted } : { effects: joined };
}

type Query = Exclude<Extra, 'narration'>;

/**
 * The extras share one pass through the game. Only after a fault does each get its own, to find which is to blame.
 * That one gives nothing at all, lest a stale board pass for the true one.
 */
function illustrate(played: Played, extras: readonly Query[], faults: string[]): Illustrations {
  if (extras.length === 0) return {};
  const given = askAlong(played, extras);
  if (typeof given !== 'string') return given;
  if (extras.length > 1) return Object.assign({}, ...extras.map((extra) => illustrate(played, [extra], faults)));
  faults.push(given);
  return {};
}

/** Applies a game's actions again with no agents, and asks the extras about each position. A fault comes as text. */
function askAlong(played: Played, extras: readonly Query[]): Illustrations | string {
  const { loaded, rules, task, heartbeat, all, applied, kept, isFinished } = played;
  const { game } = loaded;
  const given: Illustrations = {};
  const checkedScene = sceneChecker();
  const isOver = (step: number) => isFinished && step === applied - 1;
  const ask: Record<Query, (state: unknown, step: number) => void> = {
    describe(state, step) {
      const action = all[step + 1]?.action;
      if (action === undefined || !kept.has(step + 1)) return;
      given.texts = (given.texts ?? new Map()).set(step + 1, String(game.describe?.(state, action, rules) || ''));
    },
    scene(state, step) {
      if (kept.has(step))
        given.scenes = (given.scenes ?? new Map()).set(step, checkedScene(game.scene?.(state, rules)));
    },
    evaluate(state, step) {
      // Agents never ask about a finished game, so `evaluate` need not have an answer.
      if (!kept.has(step) || isOver(step)) return;
      const rounded = prospectsOf(loaded, state, rules).map((value) => Number(value.toFixed(2)));
      given.prospects = (given.prospects ?? new Map()).set(step, rounded);
    },
    ending(state, step) {
      if (isOver(step)) given.ending = endingOf(loaded, state, rules);
    },
  };
  const matchDice = new MatchDice(runKey(task.seed), loaded.sides.length);
  const play = playOf(rules, matchDice.game, silentEmit(game.metrics));
  let step = 0;
  try {
    matchDice.begin(task.game);
    const state = game.setup(play);
    for (const { action, number } of all.slice(0, applied)) {
      if (action !== undefined) {
        if (game.outcome(state, rules) || !game.actions(state, rules).includes(action))
          throw new ExtraFault(CHANGES_STATE);
        game.apply(state, action, play);
      }
      step = number;
      heartbeat[BEATS]++;
      for (const extra of extras) {
        heartbeat[EXTRA] = EXTRAS.indexOf(extra) + 1;
        ask[extra](state, step);
      }
    }
    if (isFinished && !game.outcome(state, rules)) throw new ExtraFault(CHANGES_STATE);
    return given;
  } catch (thrown) {
    return faultOf(extras[0], thrown, { ...task, step });
  } finally {
    heartbeat[EXTRA] = 0;
  }
}

/** The steps that the game narrated, as far as its first fault. */
function narrate(
  { loaded, rules, task, heartbeat, all, applied, kept }: Played,
  hasBoard: boolean,
  faults: string[],
): Narrated {
  const narrated: Narrated = new Map();
  const next = narrator(loaded, rules, task.seed, task.game);
  const checkedScene = sceneChecker();
  let room = EVENTS_AN_ACTION * task.room;
  heartbeat[EXTRA] = EXTRAS.indexOf('narration') + 1;
  for (const step of all.slice(0, applied)) {
    heartbeat[BEATS]++;
    const isKept = kept.has(step.number);
    try {
      const told = next(step, (state) =>
        hasBoard && isKept ? checkedScene(loaded.game.scene?.(state, rules)) : undefined,
      );
      if (!isKept) continue;
      room -= told.steps.length - 1;
      if (room < 0) throw new ExtraFault('told of more events than a replay has room for');
      narrated.set(step.number, told);
    } catch (thrown) {
      faults.push(faultOf('narration', thrown, { ...task, step: step.number }));
      break;
    }
  }
  heartbeat[EXTRA] = 0;
  return narrated;
}
