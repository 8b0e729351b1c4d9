// A script's knobs as an experiment sets them: by `with`, or by a path such as `agents.first.holdAt`.

import type { AnyGame } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';
import { checkScalar, matchName } from '../engine/param-values.ts';
import type { Scalar } from '../engine/params.ts';
import type { Knobs } from '../engine/script.ts';
import { readBool, readNumber } from './numbers.ts';

const PREFIX = 'agents.';

/** One value for one of the knobs of the agent `use`, with the knob's name as the script spells it. */
export function checkKnob(
  use: string,
  knobs: Knobs,
  given: string,
  value: unknown,
): { name: string; value: Scalar; problem?: undefined } | { problem: string } {
  const names = Object.keys(knobs);
  if (names.length === 0) return { problem: `The agent "${use}" has no knobs, so "${given}" cannot be set.` };
  const name = matchName(given, names);
  if (name === undefined) return { problem: unknownName(`knob of ${use}:`, given, names) };
  const knob = knobs[name];
  const read = knob.kind === 'bool' ? readBool(value) : knob.kind === 'choice' ? value : readNumber(value, knob);
  const checked = checkScalar(knob, name, read);
  return checked.problem === undefined ? { name, value: checked.value as Scalar } : checked;
}

/** A game's own parameter called `agents` keeps that name. */
export function isKnobPath(game: AnyGame, path: string): boolean {
  return path.startsWith(PREFIX) && !Object.hasOwn(game.params ?? {}, 'agents');
}

export function knobPath(side: string, knob: string): string {
  return `${PREFIX}${side}.${knob}`;
}

/** A side's name may hold dots, so the knob's is what follows the last. */
export function splitKnobPath(path: string): { side: string; knob: string } {
  const dot = Math.max(path.lastIndexOf('.'), PREFIX.length - 1);
  return { side: path.slice(PREFIX.length, dot), knob: path.slice(dot + 1) };
}
