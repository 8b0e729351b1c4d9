import { reachOf } from '../../findings/estimate.ts';
import { fairnessOf, offFairShare, winRateOf } from '../../findings/fairness.ts';
import type { Conclusion, RepeatResults, Results } from '../../findings/results.ts';
import { featured } from '../../findings/results.ts';
import type { CrossCheckRow } from '../../findings/study-rows.ts';
import { listed } from '../../findings/warnings.ts';
import { measureName } from '../../input/measures.ts';
import { ALPHA, criticalValue } from '../../stats/intervals.ts';

/** Where each side stands against a fair share. A lone side, a spoiler or a team without rivals has only its figure. */
export function winRateConclusions(results: Results): Conclusion[] {
  const variants = fairnessOf(featured(results));
  return variants.flatMap((fairness) => {
    const { variant, rows, spoilers, fairShare } = fairness;
    const uneven = offFairShare(fairness, variants.length).flatMap((team) => team.sides);
    return rows.map((row) => {
      const name = `${variants.length > 1 ? `${variant}: ` : ''}${measureName({ side: row.side })}`;
      const figure = { name, ...winRateOf(row), isRate: true };
      if (fairShare === undefined || spoilers.includes(row)) return figure;
      if (!uneven.includes(row.side)) return { ...figure, verdict: 'undecided' };
      return { ...figure, verdict: row.win_rate > fairShare ? 'ahead' : 'behind' };
    });
  });
}

/** Sets each repeat's conclusions beside the run's own. */
export function crossCheckRows(own: readonly Conclusion[], repeats: readonly RepeatResults[]): CrossCheckRow[] {
  const originals = new Map(own.map((conclusion) => [conclusion.name, conclusion]));
  const alpha = ALPHA / Math.max(1, own.length * repeats.length);
  return repeats.flatMap(({ agent, run }) =>
    (run.conclusions ?? []).map((conclusion) => {
      const { name, value, low, high } = conclusion;
      const original = originals.get(name);
      const changed = original !== undefined && hasChanged(original, conclusion, alpha);
      return { agent, conclusion: name, value, ci_low: low, ci_high: high, changed };
    }),
  );
}

/** Two decided verdicts speak for themselves. Short of that, the figures must be further apart than luck explains. */
function hasChanged(before: Conclusion, after: Conclusion, alpha: number): boolean {
  const isDecided = ({ verdict }: Conclusion) => verdict !== undefined && verdict !== 'undecided';
  if (isDecided(before) && isDecided(after)) return before.verdict !== after.verdict;
  if (before.value === null || after.value === null) {
    return before.value !== after.value && ![before.verdict, after.verdict].includes('undecided');
  }
  const luck = (Math.hypot(reachOf(before), reachOf(after)) * criticalValue(alpha)) / criticalValue();
  return Math.abs(after.value - before.value) > luck;
}

export function* crossCheckWarnings(rows: readonly CrossCheckRow[]): Iterable<string> {
  const changed = rows.filter((row) => row.changed);
  for (const agent of new Set(changed.map((row) => row.agent))) {
    const names = changed.filter((row) => row.agent === agent).map((row) => row.conclusion);
    yield `The answer depends on who plays: with ${agent}, the conclusion changes for ${listed(names)}.`;
  }
}
