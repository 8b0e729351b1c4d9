import type { Bench, Findings } from './bench.ts';
import { playEnough, widestWinRate } from './precision.ts';

/** Each study is loaded only when asked for, so that a plain run starts at once. */
export async function runStudy(bench: Bench): Promise<Findings> {
  const { study, base } = bench.experiment;
  switch (study?.kind) {
    case 'compare':
      return (await import('./compare/index.ts')).compare(study, bench);
    case 'sweep':
      return (await import('./sweep.ts')).sweep(study, bench);
    case 'price':
      return (await import('./price/index.ts')).price(study, bench);
    case 'tune':
      return (await import('./tune/index.ts')).tune(study, bench);
    case 'matchups':
      return (await import('./matchups/index.ts')).matchups(study, bench);
    case 'sensitivity':
      return (await import('./sensitivity.ts')).sensitivity(study, bench);
    default:
      await playEnough(bench, [{ variants: [base] }], widestWinRate);
      return {};
  }
}
