import { type Constraint, solve } from 'yalps';

/** `gains[i][j]` is what i gains against j, and so what j loses. */
export type Gains = readonly (readonly number[])[];

const TOLERANCE = 1e-9;

/**
 * The mix of choices that loses to none. Where several do, as when two choices are alike, it is the mean of those that
 * favour each choice most, so that the order of the choices has no say.
 */
export function equilibriumOf(gains: Gains): number[] {
  const mixes = gains.map((_, favoured) => bestMix(gains, favoured) ?? anyEquilibrium(gains));
  return gains.map((_, choice) => mixes.reduce((sum, mix) => sum + mix[choice], 0) / mixes.length);
}

/** Quicker, for gains with noise in them, which leaves only one equilibrium. */
export function anyEquilibrium(gains: Gains): number[] {
  // With every gain made positive, the least weights that gain 1 against each reply are in the equilibrium's ratios.
  const lift = 1 + Math.max(...gains.flat());
  const { variables } = solve({
    direction: 'minimize',
    objective: 'total',
    constraints: replies(gains, 1),
    variables: gains.map((row, choice) => [choice, { ...byReply(row.map((gain) => gain + lift)), total: 1 }] as const),
  });
  return sharesOf(variables, gains.length);
}

function bestMix(gains: Gains, favoured: number): number[] | undefined {
  const { status, variables } = solve({
    direction: 'maximize',
    objective: 'favour',
    constraints: { ...replies(gains, 0), total: { equal: 1 } },
    variables: gains.map(
      (row, choice) => [choice, { ...byReply(row), total: 1, favour: Number(choice === favoured) }] as const,
    ),
  });
  return status === 'optimal' ? sharesOf(variables, gains.length) : undefined;
}

function replies(gains: Gains, min: number): Record<string, Constraint> {
  return byReply(gains.map(() => ({ min })));
}

function byReply<Value>(values: readonly Value[]): Record<string, Value> {
  return Object.fromEntries(values.entries());
}

function sharesOf(weights: readonly [choice: number, weight: number][], choices: number): number[] {
  const kept = new Map(weights.filter(([, weight]) => weight > TOLERANCE));
  const total = [...kept.values()].reduce((sum, weight) => sum + weight, 0);
  return Array.from({ length: choices }, (_, choice) => (kept.get(choice) ?? 0) / total);
}
