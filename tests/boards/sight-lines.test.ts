import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SightLines, SquareGrid } from '../../src/boards/index.ts';

test('traced lines agree with the grid for every pair of cells', () => {
  const side = fc.integer({ min: 1, max: 7 });
  const walls = fc.array(fc.constantFrom(0, 0, 0, 1), { minLength: 49, maxLength: 49 });
  const property = fc.property(side, side, walls, (width, height, drawn) => {
    const grid = new SquareGrid(width, height);
    const lines = new SightLines(grid);
    const blocks = Uint8Array.from(drawn);
    const cells = [...Array(grid.size).keys()];
    const answers = (sees) => cells.flatMap((from) => cells.map((to) => sees(from, to)));
    expect(answers((from, to) => lines.isClear(from, to, blocks))).toEqual(
      answers((from, to) => grid.inSight(from, to, (cell) => blocks[cell] === 1)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
