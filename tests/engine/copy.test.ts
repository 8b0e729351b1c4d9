import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { clone, createCopier } from '../../src/engine/copy.ts';
import { seededDice } from '../support/play.ts';

const isObject = (value) => typeof value === 'object' && value !== null;

/** All that can be seen of a state, with its objects numbered so that aliases, cycles and key order count. */
function picture(state) {
  const objects = [state];
  const name = (value) => {
    if (!isObject(value)) return value;
    return { object: objects.includes(value) ? objects.indexOf(value) : objects.push(value) - 1 };
  };
  const lines = [];
  for (const item of objects) {
    const entries = item instanceof Map || item instanceof Set ? [...item.entries()] : Object.entries(item);
    lines.push([Object.prototype.toString.call(item), Object.getPrototypeOf(item) === null, entries.flat().map(name)]);
  }
  return { lines, objects };
}

const KEYS = ['a', 'b', '0', '7', '', '__proto__', 'constructor', 'a"]; throw 1; //', '\\', '\u2028', '`${', 'item'];
const MAKERS = [
  ...[0, -0, 1.5, Number.NaN, 'text', true, null, undefined, 5n].map((value) => () => value),
  () => ({}),
  () => ({ a: 1, b: 2 }),
  () => [],
  () => [1, 2],
  () => Object.create(null),
  () => new Map(),
  () => new Set(),
  () => Int16Array.of(1, 2),
  () => Float64Array.of(0.5),
];

const edits = fc.array(
  fc.record({
    at: fc.nat(),
    key: fc.constantFrom(...KEYS),
    act: fc.constantFrom('put', 'put', 'put', 'alias', 'remove'),
    what: fc.nat(),
  }),
  { maxLength: 8 },
);

function edit(state, { at, key, act, what }) {
  const { objects } = picture(state);
  const item = objects[at % objects.length];
  const value = act === 'alias' ? objects[what % objects.length] : MAKERS[what % MAKERS.length]();
  if (ArrayBuffer.isView(item)) item[0] = what;
  else if (Array.isArray(item))
    item.splice(what % 3, act === 'remove' ? 1 : at % 2, ...(act === 'remove' ? [] : [value]));
  else if (item instanceof Map) act === 'remove' ? item.delete(key) : item.set(at % 2 ? key : value, value);
  else if (item instanceof Set) act === 'remove' ? item.clear() : item.add(value);
  else if (act === 'remove') delete item[key];
  else Object.defineProperty(item, key, { value, enumerable: true, writable: true, configurable: true });
}

test('a copy is exact and separate, however play reshapes the state and earlier copies', () => {
  const property = fc.property(fc.array(fc.tuple(edits, edits), { minLength: 4, maxLength: 10 }), (rounds) => {
    const state = { a: [{ a: 1, b: null }], b: Uint8Array.of(3) };
    const copier = createCopier({});
    let copy;
    for (const [real, imagined] of rounds) {
      for (const change of real) edit(state, change);
      const before = picture(state);
      for (const make of [() => copier(state, copy), copier.again]) {
        copy = make();
        const after = picture(copy);
        expect(after.lines).toEqual(before.lines);
        expect(after.objects.some((item) => before.objects.includes(item))).toBe(false);
        for (const change of imagined) edit(copy, change);
      }
      expect(picture(state).lines).toEqual(before.lines);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a copy that is not handed back is left alone', () => {
  const state = { cells: Int8Array.of(1) };
  const copier = createCopier({});
  const first = copier(state);
  state.cells[0] = 2;
  expect([first.cells[0], copier(state).cells[0], first.cells[0]]).toEqual([1, 2, 1]);
});

test('large dictionaries and long chains are copied', () => {
  const wide = Object.fromEntries(Array.from({ length: 300 }, (_, key) => [`cell ${key}`, { key }]));
  const copier = createCopier({});
  copier(wide);
  wide['cell 7'] = wide['cell 8'];
  const copy = copier(wide);
  expect(picture(copy).lines).toEqual(picture(wide).lines);
  expect(copy['cell 8']).not.toBe(wide['cell 8']);

  const end = { next: null };
  let chain = end;
  for (let link = 0; link < 50_000; link++) chain = { next: chain };
  let last = clone(chain);
  while (last.next) last = last.next;
  expect(last).not.toBe(end);
});

describe('what play never changes', () => {
  const rules = { params: Object.freeze({ tank: Object.freeze({ cost: 1 }) }), tables: { guns: [{ hits: [1] }] } };
  const card = Object.freeze({ name: 'ace', effect() {} });

  test('is shared', () => {
    const state = { row: rules.params.tank, hits: rules.tables.guns[0].hits, card };
    const copy = clone(state, rules);
    for (const key of Object.keys(state)) expect(copy[key]).toBe(state[key]);
  });

  test('is not written into when an earlier copy has come to point at it', () => {
    const loose = { hits: Int8Array.of(9) };
    const state = { gun: { hits: Int8Array.of(1) } };
    const copier = createCopier({}, rules);
    const copy = copier(state);
    copy.gun = loose;
    expect(copier(state, copy)).toEqual(state);
    expect(loose.hits[0]).toBe(9);
  });

  test('does not take in a frozen holder of things that change', () => {
    const state = { sides: Object.freeze([{ score: 0 }]), seen: Object.freeze(new Set()) };
    expect(clone(state).sides[0]).not.toBe(state.sides[0]);
    expect(clone(state).seen).not.toBe(state.seen);
  });
});

test('an instance keeps its class, and a Buffer gets its own bytes', () => {
  class Unit {
    health = 2;
    get isAlive() {
      return this.health > 0;
    }
  }
  const state = { unit: new Unit(), bytes: Buffer.from([1]) };
  const copy = clone(state);
  copy.unit.health = 0;
  copy.bytes[0] = 0;
  expect([copy.unit.isAlive, state.unit.isAlive, state.bytes[0]]).toEqual([false, true, 1]);
});

class Secretive {
  #health = 1;
  health() {
    return this.#health;
  }
}
const bytes = new Int8Array(4);

test.each([
  [() => 1, 'a function'],
  [new Date(0), 'of the class Date'],
  [new WeakMap(), 'of the class WeakMap'],
  [seededDice(), 'the dice'],
  [new Secretive(), 'an object with #private fields'],
  [
    Object.defineProperty({}, 'alive', { get: () => 1, enumerable: true }),
    'an object with the getter or setter "alive"',
  ],
  [{ [Symbol('id')]: 1 }, 'an object with the hidden field Symbol(id)'],
  [bytes.subarray(2), 'a view of the same bytes as state.bytes'],
])('case %# is refused by its path', (odd, what) => {
  expect(() => clone({ bytes, units: [{}, { odd }] })).toThrow(`state.units[1].odd is ${what}`);
});

test("a game's own copy is used, even for a state that the built-in one refuses", () => {
  const setup = () => {
    const all = new Int8Array(4);
    return { all, half: all.subarray(2) };
  };
  const copier = createCopier({ setup, copy: (from, into) => into.all.set(from.all) }, { params: {} });
  const state = setup();
  state.half[0] = 5;
  const copy = copier(state);
  expect(copy.half[0]).toBe(5);
  copy.half[0] = 6;
  expect(copier.again()).toBe(copy);
  expect([copy.half[0], state.half[0]]).toEqual([5, 5]);
});
