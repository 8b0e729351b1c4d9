import { z } from 'zod';
import type { AnyGame } from '../../engine/game.ts';
import { unknownName } from '../../engine/nearest.ts';
import { declaredParams } from '../../engine/param-paths.ts';
import { matchName } from '../../engine/param-values.ts';
import { textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';

export const forcesSchema = z
  .array(textSchema, { error: "a list of the first and the second side's force" })
  .refine((forces) => forces.length === 2, "forces must name two forces: the first side's and the second's.")
  .describe('The force parameters of the first and the second side');

export function forcePaths(game: AnyGame): string[] {
  return declaredParams(game.params).flatMap(([path, { kind }]) => (kind === 'force' ? path : []));
}

/** By its path, or by its last part alone: `red` for `forces.red`. */
export function forceNamed(name: string, paths: readonly string[]): string | undefined {
  const fitting = paths.filter((path) => matchName(name, path.split('.')) !== undefined);
  return matchName(name, paths) ?? (fitting.length === 1 ? fitting[0] : undefined);
}

/** The side whose force this is: by its name, or else by the order of the forces. In a party, any side will do. */
export function ownerOf(game: AnyGame, path: string, sides: readonly string[]): number {
  const named = sides.findIndex((side) => matchName(side, path.split('.')) !== undefined);
  if (named >= 0) return named;
  const paths = forcePaths(game);
  return paths.length === sides.length ? paths.indexOf(path) : 0;
}

/** The paths of the two forces that a study seats. */
export function readForcePair(written: Written, { game, sides }: CheckedVariant): [string, string] | undefined {
  const paths = forcePaths(game);
  if (paths.length < 2)
    return written.report(`${written.name} needs two force parameters, and ${game.name} has ${paths.length}.`);
  const [first, second] = written.members().map((member) => {
    const name = String(member.value);
    return forceNamed(name, paths) ?? member.report(unknownName('force', name, paths));
  });
  if (first === undefined || second === undefined) return undefined;
  if (first === second) return written.report(`${written.name} names ${first} twice. Give each side its own force.`);
  return isInOrder(written, [first, second], paths, sides) ? [first, second] : undefined;
}

/** A game does not say whose a force is, and a pair in the wrong order credits each army with the other's wins. */
function isInOrder(written: Written, pair: readonly string[], paths: string[], sides: readonly string[]): boolean {
  const owners = pair.map((path) => sides.filter((side) => matchName(side, path.split('.')) !== undefined));
  const rule = `${written.name} takes ${sides[0]}'s force and then ${sides[1]}'s`;
  const stray = owners.findIndex((named, seat) => named.length > 0 && !named.includes(sides[seat]));
  if (stray >= 0) {
    written.report(`${rule}, but has ${pair[stray]} ${stray === 0 ? 'first' : 'second'}.`);
    return false;
  }
  if (owners.flat().length === 0 && paths.indexOf(pair[0]) > paths.indexOf(pair[1])) {
    written.warn(
      `${rule}, and the game declares ${pair[1]} before ${pair[0]}. In the wrong order, every result is reversed.`,
    );
  }
  return true;
}
