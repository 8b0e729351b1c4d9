import { STAGES } from '../findings/highlights.ts';
import type { Position } from './sample.ts';

/** A fit needs this many games to be still going on, and a quarter of the sample. */
const LEAST_RUNNING = 25;
/** In standard errors: a sign that is not put down to luck. It is high because many points of the game are tried. */
const CLEAR_SIGN = 3;
/** In fewer games than this, scores that are well off could pass for true chances. */
const LEAST_TO_TRUST = 200;

export interface Finished {
  game: number;
  length: number;
  /** The team that won, if one did. */
  winner: number | undefined;
  positions: Weighed[];
}

/** With each team's log odds by its score, less those of its best rival. */
export interface Weighed extends Position {
  edges: number[];
}

export interface Calibration {
  /** Each team's chance of winning, as fitted. What they leave over is the chance of a draw. */
  chancesAt: (position: Weighed) => number[];
  /** At some point of the game, a better score clearly went with more wins. */
  isTelling: boolean;
  /** The scores agree with the results as they are, so a fit would only add noise. */
  isTrue: boolean;
}

/** A team's log odds of winning are `base + slope * edge`. */
interface Curve {
  base: number;
  slope: number;
  evidence: number;
}

const logistic = (odds: number) => 1 / (1 + Math.exp(-odds));
export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export function weighed({ step, scores }: Position): Weighed {
  const odds = scores.map((score) => Math.log((score + 0.001) / (1.001 - score)));
  let [best, next] = [-Infinity, -Infinity];
  for (const own of odds) {
    next = Math.max(next, Math.min(own, best));
    best = Math.max(best, own);
  }
  return { step, scores, edges: odds.map((own) => own - (own === best ? next : best)) };
}

function positionAt({ positions }: Finished, step: number): Weighed {
  // Only a very long game has had its positions thinned.
  if (positions[step]?.step === step) return positions[step];
  return positions.findLast((each) => each.step <= step) ?? positions[0];
}

/**
 * Finds what a score is worth at even points of the game. They go by actions taken, since the share of a game that is
 * over would give away how soon it ends.
 */
export function calibrate(games: readonly Finished[]): Calibration {
  const median = games.map(({ length }) => length).sort((a, b) => a - b)[games.length >> 1];
  const stride = Math.ceil(median / STAGES);
  const fits: Curve[][] = [];
  let isTrue = games.length >= LEAST_TO_TRUST;
  for (let step = 0; fits.length < 3 * STAGES; step += stride) {
    const running = games.filter(({ length }) => length > step);
    if (running.length < Math.max(LEAST_RUNNING, games.length / 4)) break;
    const now = running.map((game) => positionAt(game, step));
    const edges = now.map((position) => position.edges);
    const wins = edges[0].map((_, team) => running.map(({ winner }) => Number(winner === team)));
    isTrue &&= wins.every((won, team) =>
      agrees(
        now.map(({ scores }) => scores[team]),
        won,
      ),
    );
    fits.push(
      wins.map((won, team) =>
        curveOf(
          edges.map((edge) => edge[team]),
          won,
        ),
      ),
    );
  }
  const chancesAt = ({ step, edges }: Weighed) => {
    const place = Math.min(fits.length - 1, step / stride);
    const share = place % 1;
    const chances = [];
    let total = 0;
    for (let team = 0; team < edges.length; team++) {
      const early = fits[Math.floor(place)][team];
      const late = fits[Math.ceil(place)][team];
      const edge = edges[team];
      chances[team] = logistic(
        (1 - share) * (early.base + early.slope * edge) + share * (late.base + late.slope * edge),
      );
      total += chances[team];
    }
    return total > 1 ? chances.map((chance) => chance / total) : chances;
  };
  return { chancesAt, isTrue, isTelling: fits.flat().some(({ evidence }) => evidence >= CLEAR_SIGN) };
}

/** Whether wins came as often as these chances say: on the whole, and among the higher against the lower. */
function agrees(chances: readonly number[], wins: readonly number[]): boolean {
  const mean = sum(chances) / chances.length;
  return [() => 1, (chance: number) => chance - mean].every((weightOf) => {
    const surplus = sum(chances.map((chance, index) => weightOf(chance) * (wins[index] - chance)));
    const variance = sum(chances.map((chance) => weightOf(chance) ** 2 * chance * (1 - chance)));
    return Math.abs(surplus) <= CLEAR_SIGN * Math.sqrt(Math.max(0, variance)) + 1e-9;
  });
}

/** Logistic regression. A slope that may be luck is shrunk towards none, or noise would pass for changes of lead. */
function curveOf(edges: readonly number[], wins: readonly number[]): Curve {
  const count = edges.length;
  const [mean, rate] = [sum(edges) / count, sum(wins) / count];
  const spread = Math.sqrt(sum(edges.map((edge) => (edge - mean) ** 2)) / count);
  const flat = { base: Math.log((sum(wins) + 0.5) / (count - sum(wins) + 0.5)), slope: 0, evidence: 0 };
  if (spread < 1e-9 || rate === 0 || rate === 1) return flat;
  const standard = edges.map((edge) => (edge - mean) / spread);
  const evidence = sum(standard.map((x, index) => x * wins[index])) / Math.sqrt(count * rate * (1 - rate));
  if (evidence <= 1) return flat;

  let { base, slope } = flat;
  // Newton's method on one term at a time, in short steps. The penalty keeps a perfect score's slope finite.
  const move = (weightOf: (x: number) => number, penalty: number, value: number) => {
    let [gradient, curvature] = [-penalty * value, penalty + 1e-9];
    for (let index = 0; index < count; index++) {
      const chance = logistic(base + slope * standard[index]);
      const weight = weightOf(standard[index]);
      gradient += weight * (wins[index] - chance);
      curvature += weight * weight * chance * (1 - chance);
    }
    return Math.max(-1, Math.min(1, gradient / curvature));
  };
  for (let round = 0, moved = 1; round < 50 && moved > 1e-4; round++) {
    const towards = move((x) => x, 0.1, slope);
    slope += towards;
    const up = move(() => 1, 0, base);
    base += up;
    moved = Math.abs(towards) + Math.abs(up);
  }
  slope *= 1 - 1 / evidence ** 2;
  for (let round = 0; round < 4; round++) base += move(() => 1, 0, base);
  return { base: base - (slope * mean) / spread, slope: slope / spread, evidence };
}
