// A study lays its own settings over the experiment's. One that no game is left with must not pass in silence.

import type { CheckedVariant } from '../read-variant.ts';

/** `how` says what the study does with the paths, as in "is swept". */
export function warnOfOverruled(base: CheckedVariant, paths: readonly string[], how: string): void {
  for (const setting of base.recipe.params.flatMap((layer) => layer.members())) {
    const path = paths.find((candidate) => setting.key === candidate || setting.key.startsWith(`${candidate}.`));
    if (path !== undefined) setting.warn(`${path} ${how}, so this value of it is not used.`);
  }
}

export function warnOfUnseated(base: CheckedVariant, played: readonly CheckedVariant[]): void {
  const isSeated = ({ variant }: CheckedVariant) =>
    variant.agents.some(({ use }, side) => use === base.variant.agents[side]?.use);
  if (played.length === 0 || played.some(isSeated)) return;
  const given = base.recipe.agents.findLast(({ written }) => written.isGiven);
  given?.written.warn('The study names an agent of its own for every seat, so this is not used.');
}
