import { FormulaError } from './parse.ts';

/** The chance of each value. None is NaN. */
export type Distribution = ReadonlyMap<number, number>;

/** Exact sums stop here, so that nothing runs for hours. What is too large to sum can still be rolled. */
export class TooLargeError extends FormulaError {
  constructor() {
    super('There are too many possible results to add them up exactly.');
  }
}

const MOST_PAIRS = 4_000_000;
const MOST_VALUES = 100_000;
/** An exploding die is followed until the rest is less likely than this. */
const NEGLIGIBLE = 1e-15;

const SMALL_WHOLES = Array.from({ length: 32 }, (_, value): Distribution => new Map([[value, 1]]));

export function certain(value: number): Distribution {
  return SMALL_WHOLES[value] ?? new Map([[value, 1]]);
}

export function addChance<Key>(into: Map<Key, number>, value: Key, chance: number): void {
  into.set(value, (into.get(value) ?? 0) + chance);
}

/** The mean of the results that are not none, or none if all are. */
export function meanOf(distribution: Distribution): number {
  let sum = 0;
  let weight = 0;
  for (const [value, chance] of distribution) {
    if (Number.isNaN(value)) continue;
    sum += value * chance;
    weight += chance;
  }
  return sum / weight;
}

export function mapped(distribution: Distribution, change: (value: number) => number): Distribution {
  if (distribution.size === 1) return certain(change(distribution.keys().next().value as number));
  const result = new Map<number, number>();
  for (const [value, chance] of distribution) addChance(result, change(value), chance);
  return result;
}

/** Of two independent results. */
export function combined(a: Distribution, b: Distribution, join: (a: number, b: number) => number): Distribution {
  if (a.size * b.size > MOST_PAIRS) throw new TooLargeError();
  const result = new Map<number, number>();
  for (const [x, p] of a) {
    for (const [y, q] of b) addChance(result, join(x, y), p * q);
    if (result.size > MOST_VALUES) throw new TooLargeError();
  }
  return result;
}

/** One result decides what is rolled next. */
export function mixed(first: Distribution, next: (value: number) => Distribution): Distribution {
  const result = new Map<number, number>();
  let pairs = 0;
  for (const [value, p] of first) {
    const second = next(value);
    pairs += second.size ** (first.size > 100 ? 2 : 1);
    if (pairs > MOST_PAIRS) throw new TooLargeError();
    for (const [y, q] of second) addChance(result, y, p * q);
  }
  return result;
}

/** The total of `count` independent results. */
export function repeated(one: Distribution, count: number): Distribution {
  if (count === 0) return certain(0);
  if (count === 1) return one;
  const half = repeated(one, count >> 1);
  const both = combined(half, half, (a, b) => a + b);
  return count % 2 === 0 ? both : combined(both, one, (a, b) => a + b);
}

/** One die. If it explodes, its highest face is rolled again and added. */
export function dieOf(faces: readonly number[], explodes: boolean): Distribution {
  const highest = explodes ? Math.max(...faces) : Number.NaN;
  const again = faces.filter((face) => face === highest).length / faces.length;
  const result = new Map<number, number>();
  for (let reach = 1, sum = 0; reach > NEGLIGIBLE; reach *= again, sum += highest) {
    for (const face of faces) if (face !== highest) addChance(result, sum + face, reach / faces.length);
  }
  return result;
}

/** The total of the best `keep` of `count` dice. It goes through the faces from the best, asking how many show each. */
export function keptOf(die: Distribution, count: number, keep: number, highest: boolean): Distribution {
  if (keep >= count) return repeated(die, count);
  if (keep === 0) return certain(0);
  if (die.size ** 2 * keep ** 3 > 10 * MOST_PAIRS) throw new TooLargeError();
  const faces = [...die].sort(([a], [b]) => (highest ? b - a : a - b));
  const result = new Map<number, number>();
  let sumsByDice: Map<number, number>[] = [new Map([[0, 1]])];
  faces.forEach(([face, chance], index) => {
    const share = chance / faces.slice(index).reduce((sum, [, p]) => sum + p, 0);
    const next = Array.from({ length: keep }, () => new Map<number, number>());
    sumsByDice.forEach((sums, used) => {
      const left = count - used;
      let rest = 1;
      for (let shown = 0, ways = 1; used + shown < keep; ways *= (left - shown) / (shown + 1), shown++) {
        const p = ways * share ** shown * (1 - share) ** (left - shown);
        rest -= p;
        if (p > 0) for (const [sum, q] of sums) addChance(next[used + shown], sum + shown * face, p * q);
      }
      if (rest > 0) for (const [sum, q] of sums) addChance(result, sum + (keep - used) * face, rest * q);
    });
    sumsByDice = next;
  });
  return result;
}
