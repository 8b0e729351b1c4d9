import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeBetween, scenesOf } from '../../src/findings/recording.ts';
import { sampleOf } from '../../src/replay/highlights.ts';
import { layoutOf } from '../../src/report/viewer/layout.ts';
import { spanned } from '../../src/report/viewer/spans.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const small = fc.nat(2);
const piece = fc.record(
  {
    id: fc.constantFrom(0, 1, '1', 'a'),
    name: fc.constant('unit'),
    x: small,
    y: small,
    health: small,
    hidden: fc.boolean(),
  },
  { requiredKeys: ['id', 'name', 'x', 'y'] },
);
const scene = fc.record({
  board: fc.record({ grid: fc.constant('square'), width: small, height: fc.constant(3) }),
  terrain: fc.array(fc.record({ name: fc.constant('wall'), look: fc.constant('wall'), x: small, y: fc.nat(1) }), {
    maxLength: 5,
  }),
  pieces: fc.uniqueArray(piece, { selector: ({ id }) => id }),
  status: fc.array(fc.constantFrom('a', 'b'), { maxLength: 2 }),
});

test('any run of scenes comes back whole from its stored differences', () => {
  const keyed = (whole) => ({ ...whole, pieces: new Map(whole.pieces.map((each) => [each.id, each])) });
  const property = fc.property(fc.array(scene, { minLength: 1 }), (scenes) => {
    const steps = scenes.map((after, step) => ({ change: changeBetween(scenes[step - 1], after) }));
    expect(scenesOf(JSON.parse(JSON.stringify({ steps }))).map(keyed)).toEqual(scenes.map(keyed));
  });
  fc.assert(property, SEEDED);
});

test('a scene that has not changed is stored as nothing', () => {
  fc.assert(
    fc.property(scene, (same) => void expect(changeBetween(same, structuredClone(same))).toEqual({})),
    SEEDED,
  );
});

test('an item is shown at just the steps that hold it', () => {
  const property = fc.property(fc.array(fc.array(fc.nat(4))), (steps) => {
    const all = spanned(steps);
    for (const [step, items] of steps.entries()) {
      const shown = all.filter(({ spans }) => spans.some(([first, last]) => first <= step && step <= last));
      expect(shown.map(({ item }) => item).sort()).toEqual([...new Set(items)].sort());
    }
  });
  fc.assert(property, SEEDED);
});

test('terrain that takes the place of other terrain stays under what covered it', () => {
  const order = spanned([
    ['floor', 'wall', 'smoke'],
    ['floor', 'rubble', 'smoke'],
  ]).map(({ item }) => item);
  expect([order[0], order[3]]).toEqual(['floor', 'smoke']);
});

test('odd columns of hexes sit lower, and a hex is equally far from its six neighbours', () => {
  const { pointOf } = layoutOf([{ grid: 'hex', width: 5, height: 5 }]);
  const [x, y] = pointOf(1, 1);
  const neighbours = [pointOf(1, 0), pointOf(1, 2), pointOf(0, 1), pointOf(0, 2), pointOf(2, 1), pointOf(2, 2)];
  const distances = neighbours.map((point) => Math.hypot(point[0] - x, point[1] - y));
  expect(Math.max(...distances) / Math.min(...distances)).toBeLessThan(1.01);
});

test.each([
  ['balanced', 3, 3],
  ['balanced', 1000, 100],
  ['balanced', 1_000_000, 400],
  ['mcts:2000', 2, 2],
  ['mcts:2000', 200, 10],
  ['mcts', 1_000_000, 60],
])('with %s playing %i games, the sample holds %i', (use, games, size) => {
  expect(sampleOf({ played: [[0, games]], agents: [{ use: 'random' }, { use }] }, true)).toHaveLength(size);
});

test('a sample holds only games that were played', () => {
  const played = [
    [5, 7],
    [100, 101],
  ];
  expect(sampleOf({ played, agents: [] }, true)).toEqual([5, 6, 100]);
});
