import type { Scalar } from '../../engine/params.ts';
import { isRate, type Measure, sidesIn } from '../../input/measures.ts';
import { InputError } from '../../input/problems.ts';
import { numberSchema } from '../../input/schema-parts.ts';
import { type CheckedVariant, type Patch, patched } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';

/** Something that a study meant to play and could not. */
export interface Skipped {
  name: string;
  /** In whole sentences. */
  reason: string;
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

/** For a variant that was sound when the experiment was read. Under a repeat's own changes it may not be. */
export function playable(base: CheckedVariant, name: string, patch: Patch): CheckedVariant {
  const made = patched(base, name, patch);
  if ('reason' in made) throw new InputError(`"${name}" cannot be played. ${made.reason}`);
  return made;
}

/** Like `patched`, but it also refuses a variant that has lost a side which the measure names. */
export function measurable(base: CheckedVariant, name: string, patch: Patch, measure: Measure) {
  const made = patched(base, name, patch);
  if ('reason' in made) return made;
  const lost = sidesIn(measure).find((side) => !made.sides.includes(side));
  return lost === undefined ? made : { reason: `The variant "${name}" has no side "${lost}".` };
}
