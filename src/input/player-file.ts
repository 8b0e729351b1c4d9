// What `train` writes, and any experiment can name as an agent.

import { createHash } from 'node:crypto';
import type { Model } from '../agents/learner/network.ts';
import { type AgentSpec, isAgentFile, LEARNER, scriptNamed } from '../agents/spec.ts';
import type { AnyGame, AnyValues } from '../engine/game.ts';
import { changedSettings } from '../engine/param-paths.ts';
import { isRecord } from '../engine/param-values.ts';
import type { KnobValues } from '../engine/script.ts';
import { version } from '../version.ts';
import { InputError } from './problems.ts';
import { decodeText, readBytes, shownPath } from './text-file.ts';
import type { Written } from './written.ts';

const FORMAT = 1;
const MOST_MEGABYTES = 16;

export interface Player {
  /** The game's name. */
  game: string;
  /** Hashes of the game's code and of its parameters, when it was trained. */
  rules: { code: string; params: string };
  games: number;
  seed: string;
  /** `learner`, a script's name, or the path of a script from the experiment's folder. */
  agent: string;
  knobs?: KnobValues;
  /** In place of `knobs`, by the name of each side. */
  bySide?: Record<string, KnobValues>;
  /** For a learner. */
  beatsRandom?: boolean;
  model?: Model;
}

const hashOf = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);

/** `files` are the hashes of the game's own files. A built-in game has none, and changes with the version. */
export function rulesOfPlayer(game: AnyGame, values: AnyValues, files: readonly string[] = [version]): Player['rules'] {
  return { code: hashOf(files.toSorted()), params: hashOf(changedSettings(game.params, values)) };
}

/** A person may read or edit the knobs. A network is one line, with a checksum. */
export function playerText({ model, ...player }: Player): string {
  const fields = Object.entries({ format: FORMAT, ...player, checksum: model && hashOf(model), model });
  const lines = fields.flatMap(([key, value]) => (value === undefined ? [] : `  "${key}": ${JSON.stringify(value)}`));
  return `{\n${lines.join(',\n')}\n}\n`;
}

export function isPlayerPath(use: string): boolean {
  return /\.json$/i.test(use);
}

/** `undefined` means that a problem was reported. Whether the knobs are the script's is left to the caller. */
export function readPlayer(written: Written, game: AnyGame): Player | undefined {
  const name = shownPath(written.file());
  const damaged = (why: string) =>
    written.report(`${name} is damaged, or is no player's file: ${why}. Run train again.`);
  let file: unknown;
  try {
    file = JSON.parse(decodeText(readBytes(written.file(), MOST_MEGABYTES)));
  } catch (error) {
    return error instanceof InputError ? written.report(error.message) : damaged('it is not whole JSON');
  }
  if (!isRecord(file) || typeof file.format !== 'number') return damaged('it has no format');
  if (typeof file.game !== 'string' || typeof file.agent !== 'string') return damaged('it names no game and agent');
  if (file.format > FORMAT) {
    return written.report(`${name} was written by a newer evenkeel (format ${file.format}). Upgrade to use it.`);
  }
  if (file.format !== FORMAT || !isRecord(file.rules)) return damaged('it does not say what rules it was trained on');
  if (file.game !== game.name) {
    return written.report(`${name} holds a player for the game "${file.game}", so it cannot play "${game.name}".`);
  }
  const player = file as unknown as Player;
  const { agent, model, knobs, bySide } = player;
  if (model !== undefined || (agent === LEARNER && knobs === undefined && bySide === undefined)) {
    if (!isRecord(model) || hashOf(model) !== file.checksum) return damaged('its network does not match its checksum');
    if (model.layout.features === 0 || game.features !== undefined) return player;
    return written.report(`${name} was trained with the game's features, which are gone. Run train again.`);
  }
  const sets = bySide === undefined ? [knobs] : Object.values(isRecord(bySide) ? bySide : [undefined]);
  if (!sets.every(isRecord)) return damaged('it has no knobs');
  if (isAgentFile({ use: agent }) || scriptNamed(game, agent) !== undefined) return player;
  return written.report(`${name} holds knobs for the script "${agent}", which the game no longer has.`);
}

export function agentOfPlayer({ agent, knobs, bySide, model }: Player, label: string): AgentSpec {
  if (model !== undefined) return { use: LEARNER, model, label };
  return bySide === undefined ? { use: agent, with: knobs, label } : { use: agent, bySide, label };
}

/** What the reader of any result should know about this player. */
export function doubtsAbout(player: Player, name: string, rules: Player['rules']): string[] {
  const changed = [player.rules.code !== rules.code && 'code', player.rules.params !== rules.params && 'parameters'];
  const what = changed.filter(Boolean).join(' and ');
  return [
    what &&
      `The rules have changed since ${name} was trained (the game's ${what}), so it may play badly. Train it again.`,
    player.beatsRandom === false && `${name} has not beaten random play, so these figures say little of real players.`,
  ].filter((doubt): doubt is string => Boolean(doubt));
}
