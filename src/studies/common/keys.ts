import type { Scalar } from '../../engine/params.ts';
import type { Measure } from '../../input/experiment.ts';
import { isRate } from '../../input/measures.ts';
import type { CheckedVariant } from '../../input/read-variant.ts';
import { numberSchema } from '../../input/schema-parts.ts';
import type { Written } from '../../input/written.ts';

/** Something that a study meant to play and could not. */
export interface Skipped {
  name: string;
  /** In whole sentences. */
  reason: string;
}

/** Reads something that may turn out to be unplayable, and gives the reason for that in place of an error. */
export async function trial<T>(written: Written, read: () => Promise<T | undefined>): Promise<T | { reason: string }> {
  const { result, problems } = await written.source.problems.apart(read);
  return result ?? { reason: [...new Set(problems.map(({ message }) => message))].join(' ') };
}

/** A value as it appears in a variant's name. */
export function settingName(path: string, label: Scalar): string {
  return `${path}=${label === '' ? '(none)' : label}`;
}

export const marginSchema = numberSchema({ kind: 'number', min: 0 })
  .optional()
  .describe(
    "The smallest difference that matters. The default is 0.02 for a rate, and 2% of the baseline's mean for a metric",
  );

/** Reports a margin that was most likely meant in other units than the measure's. */
export function checkMargin(written: Written, margin: number | undefined, measure: Measure): void {
  if (margin === undefined) return;
  if (isRate(measure) && margin >= 1) {
    written.report('The margin of a rate is a fraction below 1. Write 2% or 0.02, and not 2.');
  }
  if (!isRate(measure) && String(written.value).includes('%')) {
    written.report(
      "The margin of a metric is in the metric's own units, not per cent. Leave it out for 2% of the baseline.",
    );
  }
}

// A study lays its own settings over the experiment's. One that no game is left with must not pass in silence.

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
