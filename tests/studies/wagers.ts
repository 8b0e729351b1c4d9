import { runHere } from '../support/in-process.ts';

export const WAGER = './tests/fixtures/wager.ts';

export const runWager = (experiment) => runHere({ game: WAGER, ...experiment });

/** Variants by name, from their parameters. */
export const variantsOf = (params) =>
  Object.fromEntries(Object.entries(params).map(([name, own]) => [name, { params: own }]));
