import type { Bench, Findings } from './bench.ts';
import { playEnough, widestWinRate } from './precision.ts';

/** Each study is loaded only when asked for, so that a plain run starts at once. */
export async function runStudy(bench: Bench): Promise<Findings> {
  const { study, base } = bench.experiment;
  switch (study?.kind) {
    default:
      await playEnough(bench, [{ variants: [base] }], widestWinRate);
      return {};
  }
}
