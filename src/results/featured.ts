import type { Results } from './results.ts';

/** The results without the steps of a study's search, which a reader has no use for one by one. */
export function featured(results: Results): Results {
  const variants = results.run.variants.filter((variant) => variant.detailed);
  if (variants.length === results.run.variants.length) return results;
  const names = new Set(variants.map((variant) => variant.name));
  const isFeatured = (row: { variant: string }) => names.has(row.variant);
  return {
    ...results,
    winRates: results.winRates.filter(isFeatured),
    endings: results.endings.filter(isFeatured),
    actions: results.actions.filter(isFeatured),
    run: { ...results.run, variants },
  };
}
