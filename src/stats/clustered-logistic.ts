import { EigenvalueDecomposition, Matrix } from 'ml-matrix';

export interface Observation {
  terms: readonly number[];
  /** From 0 to 1. */
  share: number;
  /** The number of games that the share rests on. The default is 1. */
  weight?: number;
}

/** Observations that may depend on each other, but not on those of any other cluster. */
export type Cluster = readonly Observation[];

export interface ClusteredFit {
  coefficients: number[];
  /** By term: false if the data cannot tell it from some mix of the others. Its coefficient then means nothing. */
  isDistinct: boolean[];
  /** By cluster and term: about how far the coefficient would move if the cluster were left out. */
  influences: number[][];
  /** The coefficients' covariance, if the model were right and every game independent. */
  covariance: number[][];
}

export type Estimates = Omit<ClusteredFit, 'covariance'>;

/** Shares are drawn this far towards ½, so that the fit stays finite when the stronger side always wins. */
const LAPSE = 0.01;
const MOST_STEPS = 50;
const NEGLIGIBLE = 1e-9;
/** A cluster that alone decides a term has leverage 1, and no residual to judge it by. */
const MOST_LEVERAGE = 0.9;

function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export function predictedShare(coefficients: readonly number[], terms: readonly number[]): number {
  return 1 / (1 + Math.exp(-dot(coefficients, terms)));
}

/**
 * Logistic regression on shares, by Newton's method. Its errors come from a jackknife over whole clusters, so they hold
 * when a cluster's games hang together and when the model is only roughly right.
 */
export function fitClusters(clusters: readonly Cluster[], start: readonly number[] = []): ClusteredFit {
  const observations = clusters.flat();
  let coefficients = observations[0].terms.map((_, term) => start[term] ?? 0);
  for (let step = 0; step < MOST_STEPS; step++) {
    const score = scoreOf(observations, coefficients);
    const move = times(pseudoInverse(information(observations, coefficients)).inverse, score);
    coefficients = coefficients.map((value, term) => value + move[term]);
    if (dot(move, score) < 1e3 * NEGLIGIBLE) break;
  }
  const { inverse, isDistinct } = pseudoInverse(information(observations, coefficients));
  const influences = clusters.map((cluster) => {
    const own = ({ terms, weight = 1 }: Observation) =>
      weight * varianceOf(coefficients, terms) * squared(inverse, terms);
    const leverage = Math.min(
      MOST_LEVERAGE,
      cluster.reduce((sum, observation) => sum + own(observation), 0),
    );
    return times(inverse, scoreOf(cluster, coefficients)).map((pull) => pull / (1 - leverage));
  });
  return { coefficients, isDistinct, influences, covariance: inverse };
}

/** The fit of some weighted sums of its coefficients. Each is given as its terms with their weights. */
export function sumsOf(fit: ClusteredFit, sums: readonly (readonly [term: number, weight: number][])[]): Estimates {
  const summed = (values: readonly number[]) =>
    sums.map((parts) => parts.reduce((sum, [term, weight]) => sum + weight * values[term], 0));
  return {
    coefficients: summed(fit.coefficients),
    isDistinct: sums.map((parts) => parts.every(([term]) => fit.isDistinct[term])),
    influences: fit.influences.map(summed),
  };
}

/** vᵀMv, quickly where most of v is 0. */
export function squared(matrix: readonly number[][], vector: readonly number[]): number {
  let sum = 0;
  for (let row = 0; row < vector.length; row++) if (vector[row] !== 0) sum += vector[row] * dot(matrix[row], vector);
  return sum;
}

function times(matrix: readonly number[][], vector: readonly number[]): number[] {
  return matrix.map((row) => dot(row, vector));
}

function varianceOf(coefficients: readonly number[], terms: readonly number[]): number {
  const share = predictedShare(coefficients, terms);
  return share * (1 - share);
}

export function residualOf(coefficients: readonly number[], { terms, share }: Observation): number {
  return share + LAPSE * (0.5 - share) - predictedShare(coefficients, terms);
}

function scoreOf(observations: readonly Observation[], coefficients: readonly number[]): number[] {
  const score = coefficients.map(() => 0);
  for (const observation of observations) {
    const { terms, weight = 1 } = observation;
    const residual = weight * residualOf(coefficients, observation);
    for (let term = 0; term < terms.length; term++) score[term] += residual * terms[term];
  }
  return score;
}

function information(observations: readonly Observation[], coefficients: readonly number[]): number[][] {
  const sums = coefficients.map(() => coefficients.map(() => 0));
  for (const { terms, weight: games = 1 } of observations) {
    const weight = games * varianceOf(coefficients, terms);
    for (let row = 0; row < terms.length; row++) {
      if (terms[row] === 0) continue;
      for (let column = 0; column < terms.length; column++) sums[row][column] += weight * terms[row] * terms[column];
    }
  }
  return sums;
}

/** An ordinary inverse of a singular matrix is huge numbers and no error. This one leaves the blind directions out. */
function pseudoInverse(symmetric: number[][]): { inverse: number[][]; isDistinct: boolean[] } {
  // On a common scale, so that what counts as negligible does not depend on the terms' units.
  const scales = symmetric.map((row, term) => (row[term] > 0 ? 1 / Math.sqrt(row[term]) : 1));
  const rescaled = (matrix: number[][]) =>
    matrix.map((cells, row) => cells.map((cell, column) => cell * scales[row] * scales[column]));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(new Matrix(rescaled(symmetric)), {
    assumeSymmetric: true,
  });
  const reciprocals = realEigenvalues.map((value) => (value > NEGLIGIBLE ? 1 / value : 0));
  const inverse = eigenvectorMatrix.clone().mulRowVector(reciprocals).mmul(eigenvectorMatrix.transpose());
  const isSeen = (parts: number[]) => parts.every((part, at) => reciprocals[at] > 0 || part ** 2 < NEGLIGIBLE);
  return { inverse: rescaled(inverse.to2DArray()), isDistinct: eigenvectorMatrix.to2DArray().map(isSeen) };
}
