import type { Scene } from '../engine/scene.ts';
import { changeBetween, type RecordedStep, type Recording } from '../findings/recording.ts';
import { type Effect, joinRolls, type Step } from '../findings/replay.ts';
import { BEATS } from '../play/heartbeat.ts';
import { clipped, sceneChecker } from './checked-scene.ts';
import { replayGame } from './replay-game.ts';
import { type Path, prospectsOf, retrace, type Stage } from './retrace.ts';
import { EXTRAS, type Extra, type RecordTask, STEP } from './task.ts';

const MOST_EFFECTS = 40;
/** The share of a shortened recording that is given to the game's end. */
const END_SHARE = 0.25;

/** Plays a game again, and keeps what the viewer shows. */
export function record(stage: Stage, task: RecordTask): Recording {
  const { loaded, heartbeat } = stage;
  let positions = 0;
  const onApplied = ([{ number }]: Step[]) => {
    positions++;
    heartbeat[STEP] = number;
    heartbeat[BEATS]++;
  };
  const bare = { ...loaded, game: { ...loaded.game, describe: undefined, ending: undefined } };
  const { steps: all, ...replay } = replayGame(bare, task.game, task, { onApplied, isNarrated: false });
  const actions = all.flatMap(({ action }) => action ?? []);
  const isFinished = replay.result !== 'capped' && replay.result !== 'error';
  const path = { game: task.game, actions: actions.slice(0, Math.max(0, positions - 1)), isFinished };

  const steps = new Map(keptNumbers(all.length, task.room).map((number) => [number, recorded(all[number], number)]));
  const faults: string[] = [];
  for (const extra of EXTRAS.filter((name) => positions > 0 && loaded.game[name] !== undefined)) {
    const fault = task.barred[extra] ?? illustrate(stage, path, extra, steps, all);
    if (fault !== undefined) faults.push(fault);
  }
  const closing = shortened(replay.closing).effects;
  return { ...replay, closing, length: actions.length, steps: [...steps.values()], faults };
}

function keptNumbers(count: number, room: number): number[] {
  const head = room - Math.floor(room * END_SHARE);
  const skipped = Math.max(0, count - room);
  return Array.from({ length: count - skipped }, (_, index) => (index < head ? index : index + skipped));
}

function recorded({ side, text, choices, effects }: Step, number: number): RecordedStep {
  return { number, side, text: clipped(text), choices, ...shortened(effects) };
}

function shortened(all: readonly Effect[]): Pick<RecordedStep, 'effects' | 'unlisted'> {
  const joined = joinRolls(all).map((effect) =>
    'roll' in effect ? { ...effect, gave: clipped(effect.gave) } : effect,
  );
  const unlisted = joined.length - MOST_EFFECTS;
  return unlisted > 0 ? { effects: joined.slice(0, MOST_EFFECTS), unlisted } : { effects: joined };
}

/** Adds what one extra gives to the steps: all of it or, after a fault, none, lest a stale board pass for the true one. */
function illustrate(stage: Stage, path: Path, extra: Extra, steps: Map<number, RecordedStep>, all: Step[]) {
  const { rules } = stage;
  const { game } = stage.loaded;
  const additions = new Map<number, Partial<RecordedStep>>();
  const checkedScene = sceneChecker();
  let before: Scene | undefined;
  const looks: Record<Extra, (state: unknown, step: number) => void> = {
    describe(state, step) {
      const action = all[step + 1]?.action;
      if (action === undefined || !steps.has(step + 1)) return;
      const text = game.describe?.(state, action, rules);
      if (text) additions.set(step + 1, { text: clipped(String(text)) });
    },
    scene(state, step) {
      if (!steps.has(step)) return;
      const scene = checkedScene(game.scene?.(state, rules));
      additions.set(step, { change: changeBetween(before, scene) });
      before = scene;
    },
    evaluate(state, step) {
      // Agents never ask about a finished game, so `evaluate` need not have an answer.
      if (!steps.has(step) || (path.isFinished && step === path.actions.length)) return;
      additions.set(step, { prospects: prospectsOf(stage, state).map((value) => Number(value.toFixed(2))) });
    },
  };
  const fault = retrace(stage, path, extra, looks[extra]);
  if (fault === undefined) for (const [number, step] of steps) Object.assign(step, additions.get(number));
  return fault;
}
