/** Few of its terms are other than 0. */
export interface SparseRow {
  terms: readonly number[];
  values: readonly number[];
  /** Added to the log odds. */
  offset: number;
  /** From 0 to 1, and the number of games that it rests on. */
  share: number;
  weight: number;
}

export interface RidgeFit {
  coefficients: Float64Array;
  /** By term: its standard error if all the others were known. */
  errors: Float64Array;
}

const NEWTON_STEPS = 5;
const GRADIENT_STEPS = 25;
/** Keeps a step short where the odds are extreme, and the curve is no guide. */
const LEAST_VARIANCE = 0.02;

export const logistic = (odds: number) => 1 / (1 + Math.exp(-odds));

/**
 * Logistic regression with more terms than the data can settle, each drawn towards 0 by a normal prior of the given
 * spread. It is for guessing what to try next, and gives no intervals.
 */
export function fitRidge(rows: readonly SparseRow[], spreads: readonly number[]): RidgeFit {
  const precisions = Float64Array.from(spreads, (spread) => spread ** -2);
  const coefficients = new Float64Array(spreads.length);
  const weights = new Float64Array(rows.length);
  let diagonal = precisions;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const gradient = coefficients.map((value, term) => -value * precisions[term]);
    diagonal = precisions.slice();
    for (const [at, row] of rows.entries()) {
      const { terms, values } = row;
      const share = logistic(row.offset + along(row, coefficients));
      weights[at] = row.weight * Math.max(LEAST_VARIANCE, share * (1 - share));
      spread(row, row.weight * (row.share - share), gradient);
      for (let i = 0; i < terms.length; i++) diagonal[terms[i]] += weights[at] * values[i] ** 2;
    }
    const move = solve(gradient, diagonal, (vector) => {
      const product = vector.map((value, term) => value * precisions[term]);
      for (let at = 0; at < rows.length; at++) spread(rows[at], weights[at] * along(rows[at], vector), product);
      return product;
    });
    for (let term = 0; term < move.length; term++) coefficients[term] += move[term];
  }
  return { coefficients, errors: diagonal.map((precision) => precision ** -0.5) };
}

export function along({ terms, values }: Pick<SparseRow, 'terms' | 'values'>, vector: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < terms.length; i++) sum += values[i] * (vector[terms[i]] ?? 0);
  return sum;
}

function spread({ terms, values }: SparseRow, amount: number, into: Float64Array): void {
  for (let i = 0; i < terms.length; i++) into[terms[i]] += amount * values[i];
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Conjugate gradients, scaled by the matrix's diagonal. */
function solve(target: Float64Array, diagonal: Float64Array, times: (vector: Float64Array) => Float64Array) {
  const solution = new Float64Array(target.length);
  const rest = target.slice();
  const direction = rest.map((value, i) => value / diagonal[i]);
  let size = dot(rest, direction);
  for (let step = 0; step < GRADIENT_STEPS && size > 1e-3; step++) {
    const product = times(direction);
    const length = size / dot(direction, product);
    let next = 0;
    for (let i = 0; i < rest.length; i++) {
      solution[i] += length * direction[i];
      rest[i] -= length * product[i];
      next += rest[i] ** 2 / diagonal[i];
    }
    for (let i = 0; i < rest.length; i++) direction[i] = rest[i] / diagonal[i] + (next / size) * direction[i];
    size = next;
  }
  return solution;
}
