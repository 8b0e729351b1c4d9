import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HexGrid, OFF_BOARD, PathFinder, stepsOn, turned } from '../../src/boards/index.ts';

const DIRECTIONS = [0, 1, 2, 3, 4, 5];
const grid = new HexGrid(9, 7);
const cells = Array.from({ length: grid.size }, (_, cell) => cell);
const place = (cell) => [grid.x(cell), grid.y(cell)];

/** Where a hex is drawn, with neighbours' centres 1 apart. */
const centre = (cell) => [(grid.x(cell) * Math.sqrt(3)) / 2, grid.y(cell) + (grid.x(cell) % 2) / 2];

test('neighbours run clockwise from north, and odd columns sit lower', () => {
  expect(grid.neighbours(grid.cell(2, 2)).map(place).join(' ')).toBe('2,1 3,1 3,2 2,3 1,2 1,1');
  expect(grid.neighbours(grid.cell(3, 2)).map(place).join(' ')).toBe('3,1 4,2 4,3 3,3 2,3 2,2');
});

test('steps do not wrap round an edge', () => {
  expect(grid.neighbours(grid.cell(0, 0)).map(place).join(' ')).toBe('1,0 0,1');
  expect(grid.neighbours(grid.cell(8, 6)).map(place).join(' ')).toBe('8,5 7,6 7,5');
  expect(grid.step(grid.cell(8, 3), 2)).toBe(OFF_BOARD);
});

test('turns wrap both ways', () => {
  expect([turned(5, 1), turned(0, -1), turned(2, 3), turned(0, -6), turned(1, -14), turned(4, 20)]).toEqual([
    0, 5, 5, 0, 5, 0,
  ]);
});

test('on a board of any shape, distance is the length of the shortest path', () => {
  const side = fc.integer({ min: 1, max: 12 });
  const property = fc.property(side, side, fc.nat(), (width, height, pick) => {
    const board = new HexGrid(width, height);
    const from = pick % board.size;
    const paths = new PathFinder(board.size);
    const steps = stepsOn(board, () => 1);
    expect(paths.search(steps, [from], Infinity)).toBe(board.size);
    for (let to = 0; to < board.size; to++) expect(board.distance(from, to)).toBe(paths.costTo(to));
  });
  fc.assert(property, { seed: 1 });
});

test.each(DIRECTIONS)('`ahead` in direction %i is the distance along that bearing in a drawing', (direction) => {
  const angle = (direction * Math.PI) / 3;
  for (const from of [grid.cell(3, 3), grid.cell(4, 0)]) {
    for (const to of cells) {
      const [right, down] = centre(to).map((value, axis) => value - centre(from)[axis]);
      expect(grid.ahead(from, direction, to)).toBeCloseTo(right * Math.sin(angle) - down * Math.cos(angle), 9);
    }
  }
});

test.each(DIRECTIONS)('`inLine` in direction %i holds for just the cells that steps reach', (direction) => {
  for (const from of cells) {
    const reached = [];
    for (let cell = grid.step(from, direction); cell !== OFF_BOARD; cell = grid.step(cell, direction))
      reached.push(cell);
    expect(cells.filter((to) => grid.inLine(from, direction, to))).toEqual(reached.sort((a, b) => a - b));
  }
});
