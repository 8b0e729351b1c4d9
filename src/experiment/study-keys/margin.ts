import type { Measure } from '../experiment.ts';
import { isRate } from '../measures.ts';
import { numberSchema } from '../schema-parts.ts';
import type { Written } from '../written.ts';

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
