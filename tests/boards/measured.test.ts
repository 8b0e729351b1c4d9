import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BoxIndex } from '../../src/boards/box-index.ts';
import {
  boxAround,
  crossesBox,
  distance,
  distanceToBox,
  distanceToSegment,
  entryIntoBox,
  entryIntoCircle,
  exitFromBox,
  headingTo,
  isInside,
  isWithin,
  pointAlong,
  reachThrough,
} from '../../src/boards/measured.ts';

const at = (x, y) => ({ x, y });
const EAST = at(1, 0);
const SQUARE = boxAround(at(6, 6), 4);

// Whole numbers meet edges and corners often, which is where the faults are.
const coordinate = fc.integer({ min: -8, max: 8 });
const point = fc.record({ x: coordinate, y: coordinate });
const side = fc.constantFrom(2, 4, 6);
const box = fc.tuple(point, side, side).map(([centre, width, height]) => boxAround(centre, width, height));
const segment = fc.tuple(point, point).filter(([a, b]) => a.x !== b.x || a.y !== b.y);
const check = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 500 });

/** The middles of equal steps from `a` to `b`, finer than any gap between whole-number crossings. */
const STEPS = 1000;
const samples = (a, b) =>
  Array.from({ length: STEPS }, (_, step) =>
    at(a.x + ((b.x - a.x) * (step + 0.5)) / STEPS, a.y + ((b.y - a.y) * (step + 0.5)) / STEPS),
  );
const inBox = ({ x, y }, { left, top, right, bottom }) => x > left && x < right && y > top && y < bottom;

describe('distances', () => {
  test('between points, and to a box by its side or its corner', () => {
    expect(distance(at(1, 1), at(4, 5))).toBe(5);
    expect([at(6, 1), at(1, 0), at(4, 6), at(6, 6)].map((from) => distanceToBox(from, SQUARE))).toEqual([3, 5, 0, 0]);
  });

  test('rounding never puts a point out of reach', () => {
    expect(isWithin(at(0, 0), at(0.1 + 0.2, 0), 0.3)).toBe(true);
    expect(isWithin(at(0, 0), at(0.3001, 0), 0.3)).toBe(false);
  });

  test('to a segment, it is that of the nearest point on it', () => {
    check(point, point, point, (from, a, b) => {
      const nearest = Math.min(...samples(a, b).map((sample) => distance(from, sample)));
      expect(Math.abs(distanceToSegment(from, a, b) - nearest)).toBeLessThan(0.012);
    });
  });
});

describe('lines and boxes', () => {
  test('an edge or a corner is outside', () => {
    expect(isInside(at(4, 6), SQUARE)).toBe(false);
    expect(crossesBox(at(4, 0), at(4, 12), SQUARE)).toBe(false);
    expect(crossesBox(at(0, 8), at(8, 0), SQUARE)).toBe(false);
    expect(crossesBox(at(0, 8.01), at(8, 0), SQUARE)).toBe(true);
  });

  test('a segment crosses a box just when a point on it is inside, even with no length', () => {
    expect(crossesBox(at(6, 6), at(6, 6), SQUARE)).toBe(true);
    check(point, point, box, (a, b, shape) => {
      expect(crossesBox(a, b, shape)).toBe(samples(a, b).some((sample) => inBox(sample, shape)));
    });
  });

  test('a ray is inside a box from its entry to its exit', () => {
    check(segment, box, ([a, b], shape) => {
      const heading = headingTo(a, b);
      const entry = entryIntoBox(a, heading, shape);
      const exit = exitFromBox(a, heading, shape);
      const wrong = samples(a, b).filter((sample) => {
        const along = distance(a, sample);
        const onEdge = Math.min(Math.abs(along - entry), Math.abs(along - exit)) < 1e-6;
        return !onEdge && inBox(sample, shape) !== (along > entry && along < exit);
      });
      expect(wrong).toEqual([]);
    });
  });
});

describe('a ray and a circle', () => {
  test('it enters at the near side, and misses one that it grazes or leaves behind', () => {
    const entries = [at(10, 0), at(10, 3), at(10, 5), at(-10, 0)].map((centre) =>
      entryIntoCircle(at(0, 0), EAST, centre, 5),
    );
    expect(entries).toEqual([5, 6, Infinity, Infinity]);
  });

  test('from inside, it may only lead away', () => {
    expect([at(1, 0), at(-1, 0)].map((centre) => entryIntoCircle(at(0, 0), EAST, centre, 5))).toEqual([0, Infinity]);
  });
});

describe('reach through rough ground', () => {
  test.each([
    [3, 3],
    [6, 5],
    [12, 8],
    [13, 9],
  ])('%d inches of movement carry %d', (allowance, reach) => {
    expect(reachThrough(at(0, 6), EAST, allowance, [SQUARE], 2)).toBe(reach);
  });

  test('it spends the whole allowance, however the boxes overlap or are ordered', () => {
    check(segment, fc.array(box, { maxLength: 4 }), fc.integer({ min: 1, max: 4 }), ([a, b], rough, cost) => {
      const heading = headingTo(a, b);
      const reach = reachThrough(a, heading, 10, rough, cost);
      const costs = samples(a, pointAlong(a, heading, reach)).map((step) =>
        rough.some((shape) => inBox(step, shape)) ? cost : 1,
      );
      expect(Math.abs((costs.reduce((sum, each) => sum + each) * reach) / STEPS - 10)).toBeLessThan(0.06);
    });
  });
});

describe('an index of boxes', () => {
  test('answers as trying every box would', () => {
    const anywhere = fc.oneof(
      point,
      point.map(({ x, y }) => at(x * 2.37, y * 1.13)),
    );
    const pieces = fc.array(fc.tuple(box, fc.nat(2)), { maxLength: 31, size: 'max' });
    check(pieces, anywhere, anywhere, fc.nat(5), (list, a, b, reach) => {
      const boxes = list.map(([shape]) => shape);
      const present = list.map(([, count]) => count);
      const index = new BoxIndex(boxes);
      const near = [...boxes.keys()].filter((i) => distanceToBox(a, boxes[i]) <= reach);
      expect(index.indexAt(a)).toBe(boxes.findIndex((shape) => inBox(a, shape)));
      expect(index.indicesNear(a, reach)).toEqual(near);
      expect(index.isNear(a, reach, present)).toBe(near.some((i) => present[i] > 0));
      expect(index.isCrossed(a, b)).toBe(boxes.some((shape) => crossesBox(a, b, shape)));
      expect(index.isCrossed(a, b, present)).toBe(boxes.some((shape, i) => present[i] > 0 && crossesBox(a, b, shape)));
    });
  });

  test('refuses more boxes than it can hold', () => {
    expect(() => new BoxIndex(new Array(32).fill(SQUARE))).toThrow('at most 31 boxes, not 32');
  });
});
