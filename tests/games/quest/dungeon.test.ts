import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SquareGrid } from '../../../src/boards/index.ts';
import { columnOf, distance, inSight, newDungeon, rowOf, squareAt } from '../../../src/games/quest/dungeon.ts';
import { Walker } from '../../../src/games/quest/movement.ts';
import { seededDice } from '../../support/play.ts';
import { lay } from './position.ts';

const LENGTHS = { C: 6, R: 4, O: 8 };
const layouts = fc
  .tuple(fc.array(fc.constantFrom('C', 'R'), { minLength: 1, maxLength: 3 }), fc.constantFrom('', 'O'))
  .map(([sections, last]) => sections.join('') + last);

/** The same dungeon drawn the slow way: a list of floor squares, and the walls as points that no step may touch. */
function draw(layout) {
  const floor = [];
  const edges = [];
  let width = 0;
  for (const letter of layout) {
    if (width > 0) edges.push(width);
    for (let x = 0; x < LENGTHS[letter]; x++) {
      for (const y of letter === 'C' ? [1, 2] : [0, 1, 2, 3]) floor.push(squareAt(width + x, y));
    }
    width += LENGTHS[letter];
  }
  const canStep = (from, to) => {
    const [across, down] = [columnOf(to) - columnOf(from), rowOf(to) - rowOf(from)];
    const [x, y] = [columnOf(from) + (1 + across) / 2, rowOf(from) + (1 + down) / 2];
    return Math.max(Math.abs(across), Math.abs(down)) === 1 && !(edges.includes(x) && (y <= 1 || y >= 3));
  };
  function stepsFrom(origin, barred = []) {
    const steps = new Map([[origin, 0]]);
    for (const [square, count] of steps) {
      for (const next of floor) {
        if (!steps.has(next) && !barred.includes(next) && canStep(square, next)) steps.set(next, count + 1);
      }
    }
    return steps;
  }
  const dungeon = lay(newDungeon({ rooms: 6, corridors: 11 }, seededDice()), layout);
  return { dungeon, floor, edges, width, stepsFrom };
}

test('distance is the fewest steps that touch no wall', () => {
  const property = fc.property(layouts, fc.nat(), (layout, pick) => {
    const { dungeon, floor, stepsFrom } = draw(layout);
    const from = floor[pick % floor.length];
    const steps = stepsFrom(from);
    expect(floor.map((to) => distance(dungeon, from, to))).toEqual(floor.map((to) => steps.get(to)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a move crosses friends, goes round foes and stops on neither', () => {
  const picks = fc.uniqueArray(fc.nat(15), { minLength: 7, maxLength: 7 });
  const property = fc.property(
    layouts,
    picks,
    fc.nat(),
    fc.integer({ min: 1, max: 8 }),
    (layout, offsets, shift, move) => {
      const { dungeon, floor, stepsFrom } = draw(`${layout[0]}R${layout.slice(1)}`);
      const [from, ...others] = offsets.map((offset) => floor[(shift + offset) % floor.length]);
      const [friends, foes] = [others.slice(0, 3), others.slice(3)];
      const models = (squares) => squares.map((square) => ({ square }));
      const walker = new Walker();
      const count = walker.walk(dungeon, from, move, models(friends), models(foes));
      const reached = Array.from({ length: count }, (_, index) => walker.reached(index));

      const expected = [...stepsFrom(from, foes)].filter(
        ([to, steps]) => steps > 0 && steps <= move && !friends.includes(to),
      );
      expect(reached.map((to) => [to, walker.stepsTo(to)]).sort()).toEqual(expected.sort());
    },
  );
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('where corridors part the rooms, sight agrees with a grid of solid cells', () => {
  const { dungeon, floor, width } = draw('RCRCO');
  const grid = new SquareGrid(width, 4);
  const cellOf = (square) => grid.cell(columnOf(square), rowOf(square));
  const open = new Set(floor.map(cellOf));
  for (const from of floor) {
    const expected = floor.filter((to) => grid.inSight(cellOf(from), cellOf(to), (cell) => !open.has(cell)));
    expect(floor.filter((to) => inSight(dungeon, from, to))).toEqual(expected);
  }
});

test('the thin wall between two rooms blocks sight, but grazing its end does not', () => {
  const { dungeon } = draw('RR');
  const sees = (x, y) => inSight(dungeon, squareAt(3, 0), squareAt(x, y));
  expect([sees(4, 0), sees(5, 1), sees(4, 1), sees(6, 3)]).toEqual([false, false, true, true]);
});
