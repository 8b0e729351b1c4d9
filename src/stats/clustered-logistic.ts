import { EigenvalueDecomposition, Matrix } from 'ml-matrix';

export interface Observation {
  terms: readonly number[];
  /** From 0 to 1. */
  share: number;
}

/** Observations that may depend on each other, but not on those of any other cluster. */
export type Cluster = readonly Observation[];

export interface ClusteredFit {
  coefficients: number[];
  /** By term: false if the data cannot tell it from some mix of the others. Its coefficient then means nothing. */
  isDistinct: boolean[];
  /** By cluster and term: about how far the coefficient would move if the cluster were left out. */
  influences: number[][];
}

/** Shares are drawn this far towards ½, so that the fit stays finite when the stronger side always wins. */
const LAPSE = 0.01;
const MOST_STEPS = 50;
const NEGLIGIBLE = 1e-9;
/** A cluster that alone decides a term has leverage 1, and no residual to judge it by. */
const MOST_LEVERAGE = 0.9;

const dot = (a: readonly number[], b: readonly number[]) => a.reduce((sum, value, at) => sum + value * b[at], 0);

export function predictedShare(coefficients: readonly number[], terms: readonly number[]): number {
  return 1 / (1 + Math.exp(-dot(coefficients, terms)));
}

/**
 * Logistic regression on shares, by Newton's method. Its errors come from a jackknife over whole clusters, so they hold
 * when a cluster's games hang together and when the model is only roughly right.
 */
export function fitClusters(clusters: readonly Cluster[]): ClusteredFit {
  const observations = clusters.flat();
  let coefficients = observations[0].terms.map(() => 0);
  for (let step = 0; step < MOST_STEPS; step++) {
    const score = scoreOf(observations, coefficients);
    const move = times(pseudoInverse(information(observations, coefficients)).inverse, score);
    coefficients = coefficients.map((value, term) => value + move[term]);
    if (dot(move, score) < NEGLIGIBLE) break;
  }
  const { inverse, isDistinct } = pseudoInverse(information(observations, coefficients));
  const influences = clusters.map((cluster) => {
    const leverages = cluster.map(({ terms }) => weightOf(coefficients, terms) * dot(terms, times(inverse, terms)));
    const leverage = Math.min(MOST_LEVERAGE, Math.max(...leverages) * cluster.length);
    return times(inverse, scoreOf(cluster, coefficients)).map((pull) => pull / (1 - leverage));
  });
  return { coefficients, isDistinct, influences };
}

function times(matrix: readonly number[][], vector: readonly number[]): number[] {
  return matrix.map((row) => dot(row, vector));
}

function weightOf(coefficients: readonly number[], terms: readonly number[]): number {
  const share = predictedShare(coefficients, terms);
  return share * (1 - share);
}

function scoreOf(observations: readonly Observation[], coefficients: readonly number[]): number[] {
  const score = coefficients.map(() => 0);
  for (const { terms, share } of observations) {
    const residual = share + LAPSE * (0.5 - share) - predictedShare(coefficients, terms);
    for (let term = 0; term < terms.length; term++) score[term] += residual * terms[term];
  }
  return score;
}

function information(observations: readonly Observation[], coefficients: readonly number[]): number[][] {
  const sums = coefficients.map(() => coefficients.map(() => 0));
  for (const { terms } of observations) {
    const weight = weightOf(coefficients, terms);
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
