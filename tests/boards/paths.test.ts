import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PathFinder, SquareGrid, stepsOn } from '../../src/boards/index.ts';

const grid = new SquareGrid(6, 5);
const cells = [...Array(grid.size).keys()];
const perCell = (item) => fc.array(item, { minLength: grid.size, maxLength: grid.size });

function byBruteForce(costOf, origins, budget, barred) {
  const costs = cells.map((cell) => (origins.includes(cell) ? 0 : Infinity));
  for (const _ of cells) {
    for (const from of cells) {
      for (const to of grid.neighbours(from)) {
        if (!barred[to]) costs[to] = Math.min(costs[to], costs[from] + costOf(from, to));
      }
    }
  }
  return costs.map((cost) => (cost <= budget ? cost : Infinity));
}

test('one finder, used again and again, agrees with brute force', () => {
  const paths = new PathFinder(grid.size);
  const property = fc.property(
    perCell(fc.constantFrom(0, 1, 1.5, 2, 9, Infinity)),
    fc.array(fc.constantFrom(...cells), { minLength: 1, maxLength: 3 }),
    fc.constantFrom(0, 3, 8, Infinity),
    perCell(fc.constantFrom(0, 0, 0, 1)),
    (terrain: number[], origins, budget, barred: number[]) => {
      const costOf = (from, to) => terrain[to] + (grid.isDiagonal(from, to) ? 1 : 0);
      const expected = byBruteForce(costOf, origins, budget, barred);
      const count = paths.search(stepsOn(grid, costOf), origins, budget, barred);
      const reached = Array.from({ length: count }, (_, index) => paths.reached(index));
      expect(cells.map((cell) => paths.costTo(cell))).toEqual(expected);
      expect(reached[0]).toBe(origins[0]);
      expect(reached.sort((a, b) => a - b)).toEqual(cells.filter((cell) => expected[cell] < Infinity));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([-1, Number.NaN])('a step that costs %d is refused', (cost) => {
  expect(() => stepsOn(grid, () => cost)).toThrow('A step must cost at least 0');
});
