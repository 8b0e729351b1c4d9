import { z } from 'zod';
import type { AnyGame } from '../../engine/game.ts';
import { unknownName } from '../../engine/nearest.ts';
import { declaredParams } from '../../engine/param-paths.ts';
import { matchName } from '../../engine/param-values.ts';
import type { CheckedVariant } from '../read-variant.ts';
import { textSchema } from '../schema-parts.ts';
import type { Written } from '../written.ts';

export const forcesSchema = z
  .array(textSchema, { error: "a list of the first and the second side's force" })
  .refine((forces) => forces.length === 2, "forces must name two forces: the first side's and the second's.")
  .describe('The force parameters of the first and the second side');

export function forcePaths(game: AnyGame): string[] {
  return declaredParams(game.params).flatMap(([path, { kind }]) => (kind === 'force' ? path : []));
}

/** The paths of the two forces that a study seats. */
export function readForcePair(written: Written, { game }: CheckedVariant): [string, string] | undefined {
  const paths = forcePaths(game);
  if (paths.length < 2)
    return written.report(`${written.name} needs two force parameters, and ${game.name} has ${paths.length}.`);
  const [first, second] = written.members().map((member) => {
    const name = String(member.value);
    return matchName(name, paths) ?? member.report(unknownName('force', name, paths));
  });
  if (first === undefined || second === undefined) return undefined;
  if (first === second) return written.report(`${written.name} names ${first} twice. Give each side its own force.`);
  return [first, second];
}
