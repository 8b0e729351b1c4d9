import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SquareGrid } from '../../src/boards/index.ts';

const grid = new SquareGrid(9, 7);
const anyCell = fc.integer({ min: 0, max: grid.size - 1 });

/** A segment crosses a square's inside if their boxes overlap and corners lie strictly on both sides of it. */
function crosses(from, to, cell) {
  const [[ax, ay], [bx, by], [x, y]] = [from, to, cell].map((each) => [grid.x(each), grid.y(each)]);
  if (x < Math.min(ax, bx) || x > Math.max(ax, bx) || y < Math.min(ay, by) || y > Math.max(ay, by)) return false;
  const sides = [-0.5, 0.5].flatMap((dx) =>
    [-0.5, 0.5].map((dy) => (bx - ax) * (y + dy - ay) - (by - ay) * (x + dx - ax)),
  );
  return Math.min(...sides) < 0 && Math.max(...sides) > 0;
}

test('sight is blocked by exactly the cells whose inside the line crosses', () => {
  const cells = [...Array(grid.size).keys()];
  for (const from of cells) {
    for (const to of cells) {
      const blockers = cells.filter((wall) => !grid.inSight(from, to, (cell) => cell === wall));
      expect(blockers).toEqual(cells.filter((cell) => cell !== from && cell !== to && crosses(from, to, cell)));
    }
  }
});

test('a line passes between two walls that meet at a corner', () => {
  const walls = [grid.cell(1, 0), grid.cell(0, 1)];
  expect(grid.inSight(grid.cell(0, 0), grid.cell(2, 2), (cell) => walls.includes(cell))).toBe(true);
});

test('king distance is the larger of the two offsets', () => {
  expect(grid.kingDistance(grid.cell(1, 6), grid.cell(8, 2))).toBe(7);
  expect(grid.kingDistance(grid.cell(3, 0), grid.cell(2, 5))).toBe(5);
});

test('neighbours are the cells one king move away, and never wrap round an edge', () => {
  const cells = [...Array(grid.size).keys()];
  fc.assert(
    fc.property(anyCell, (cell) => {
      expect(grid.neighbours(cell)).toEqual(cells.filter((other) => grid.kingDistance(cell, other) === 1));
    }),
    { seed: 1 },
  );
});

test('only a diagonal step past a blocking cell cuts a corner', () => {
  const isWall = (cell) => cell === grid.cell(2, 1);
  const cutting = grid.neighbours(grid.cell(1, 1)).filter((to) => grid.cutsCorner(grid.cell(1, 1), to, isWall));
  expect(cutting).toEqual([grid.cell(2, 0), grid.cell(2, 2)]);
});
