// The process in which one game is open. If its code hangs or crashes, the server starts another.

import { resolve } from 'node:path';
import type { Action } from '../engine/game.ts';
import type { Scalar } from '../engine/params.ts';
import { runKey } from '../engine/seed.ts';
import type { RunRecord } from '../findings/results.ts';
import { InputError } from '../input/problems.ts';
import type { Variant } from '../input/variants.ts';
import { joinParent } from '../play/child.ts';
import { usersLine } from '../play/failure.ts';
import { forGame, VariantLoader } from '../play/seating.ts';
import { sideColours } from '../report/charts/theme.ts';
import type { Situation } from '../rulebook/model.ts';
import { openToReplay } from '../store/history.ts';
import { withRules } from '../store/kept-inputs.ts';
import { StaleError } from './folder.ts';
import { OpenGame, type Subject } from './game.ts';
import { SeatedGame } from './seat.ts';
import type { Edit, SeatView } from './views.ts';

const MOST_STEPS = 5000;

let open: OpenGame | undefined;
let loadedAt: number | undefined;
let seated: { key: string; game: SeatedGame } | undefined;

function coloured(names: readonly string[]) {
  const variants = [{ sides: names.map((name) => ({ name })) }];
  const colourOf = sideColours({ run: { variants } as RunRecord });
  return names.map((name) => ({ name, colour: colourOf(name) }));
}

async function replayOf(
  name: string,
  variant: Variant,
  number: number,
  setting: RunRecord['experiment'] & { folder: string },
) {
  const [{ ReplayThreads }, { replayPage }] = await Promise.all([
    import('../replay/threads.ts'),
    import('../report/viewer/viewer.tsx'),
  ]);
  const threads = new ReplayThreads(setting, 1);
  try {
    const recording = await threads.record(variant, number, MOST_STEPS);
    const colours = coloured(recording.sides.map((side) => side.name)).map(({ colour }) => colour);
    return replayPage({ name, seed: setting.seed, recording, colours });
  } finally {
    await threads.close();
  }
}

const calls = {
  view: (game: OpenGame) => game.view(),
  plan: (game: OpenGame, edits: Edit[]) => game.plan(edits),
  advise: (game: OpenGame, advice: Record<string, Scalar>) => game.plan(game.editsFor(advice)),
  odds: (game: OpenGame, asked: { attacker?: string; situation: Partial<Situation> }) =>
    game.odds(asked.attacker, asked.situation),

  /** A game of a stored run, or else a new one under today's rules. */
  replay(game: OpenGame, asked: { number: number; results?: string; variant?: string }) {
    if (asked.results === undefined) {
      const { base, experiment, folder } = game.sound();
      return replayOf(base.game.name, base.variant, asked.number, { ...experiment, folder });
    }
    const stored = openToReplay(asked.results);
    const { run } = stored;
    const variant = run.variants.find(({ name }) => name === asked.variant) ?? run.variants[0];
    if (run.complete && !variant.played.some(([from, to]) => asked.number >= from && asked.number < to)) {
      const ranges = variant.played.map(([from, to]) => `${from} to ${to - 1}`).join(', ');
      throw new InputError(`"${variant.name}" has no game ${asked.number}. Its games are ${ranges}.`);
    }
    return withRules(stored, [variant], (folder) =>
      replayOf(run.games[variant.game].name, variant, asked.number, { ...run.experiment, folder }),
    );
  },

  /** The page keeps the seed and the moves, so the game outlives this process. */
  async seat(
    game: OpenGame,
    { side, seed, moves }: { side: number; seed: string; moves: Action[] },
  ): Promise<SeatView> {
    const { base, experiment, folder, rules } = game.sound();
    if (base.sides[side] === undefined) throw new InputError('The game has no such side.');
    const key = JSON.stringify([side, seed, rules.hash, base.variant]);
    const goesOn = seated?.key === key && seated.game.chosen.every((move, at) => move === moves[at]);
    const table =
      goesOn && seated
        ? seated.game
        : new SeatedGame(
            forGame(await new VariantLoader(folder).load(base.variant), runKey(seed), 0),
            side,
            seed,
            experiment.maxSteps,
          );
    seated = undefined;
    for (const move of moves.slice(table.chosen.length)) table.choose(move);
    seated = { key, game: table };
    return { ...table.view(), sides: coloured(base.sides) };
  },
};

export type Calls = typeof calls;

export interface Request {
  subject: Subject;
  /** Rises whenever a file may have changed. */
  revision: number;
  call: keyof Calls;
  input: unknown;
}

export type Reply = { value: unknown } | { error: string; isStale: boolean };

async function answer({ subject, revision, call, input }: Request): Promise<unknown> {
  if (JSON.stringify(open?.subject) !== JSON.stringify(subject)) [open, loadedAt] = [new OpenGame(subject), undefined];
  if (loadedAt !== revision) await open?.load();
  loadedAt = revision;
  return calls[call](open as OpenGame, input as never);
}

const send = joinParent<Request, Reply>((request) =>
  answer(request).then(
    (value) => send({ value }),
    (error) => {
      const line = error instanceof InputError ? undefined : usersLine(error?.stack ?? '', resolve());
      const message = String(error?.message ?? error);
      send({
        error: line ? `The game failed: ${message}\n  at ${line}` : message,
        isStale: error instanceof StaleError,
      });
    },
  ),
);
