import { expect, expectTypeOf, test } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { bestOf, choice, defineGame, int, script, win } from '../../src/engine/index.ts';

const always = (action: string) => (_state: { pot: number }, _actions: readonly string[]) => action;

const game = defineGame({
  name: 'pot',
  params: { goal: int(3) },
  sides: () => ['solo'],
  setup: (play) => ({ pot: play.dice.roll(2) }),
  actor: () => 0,
  actions: (state) => ['roll', 'hold', `stake ${state.pot}`],
  apply(state) {
    state.pot++;
  },
  outcome: (state) => (state.pot > 3 ? win(0) : undefined),
  features: (state, _side, { params }) => [state.pot / params.goal],
  agents: {
    holder: script({ holdAt: int(20), mood: choice(['calm', 'wild']) }, (state, _actions, { knobs, params }) => {
      expectTypeOf(state).toEqualTypeOf<{ pot: number }>();
      expectTypeOf(knobs.mood).toEqualTypeOf<'calm' | 'wild'>();
      expectTypeOf(params.goal).toEqualTypeOf<number>();
      return state.pot >= knobs.holdAt ? 'hold' : 'roll';
    }),
    made: always('roll'),
    sorter: (_state, actions) => actions.sort()[0],
  },
});

const dice = new KeyedDice([1, 2, 3, 4]);

test('a script with knobs can be called like any other, and then uses their defaults', () => {
  const seat = { params: { goal: 3 }, tables: undefined, dice, side: 0, memory: {}, forbidden: [] };
  const actions: readonly string[] = ['roll', 'hold'];
  expect([19, 20].map((pot) => game.agents?.holder({ pot }, actions, seat))).toEqual(['roll', 'hold']);
});

test('a knob must be declared like a parameter', () => {
  expect(() => script({ holdAt: 20 as never }, () => 'roll')).toThrow('The knob "holdAt" must be declared with int');
});

test('bestOf shares its choices evenly among the best, whatever their place', () => {
  const scores = [0.3, 0.1, 0.1 + 0.2, -Infinity, 0.3];
  const counts = scores.map(() => 0);
  for (let i = 0; i < 9000; i++) counts[bestOf([0, 1, 2, 3, 4], (option) => scores[option], dice)]++;
  expect([counts[1], counts[3]]).toEqual([0, 0]);
  for (const place of [0, 2, 4]) expect(Math.abs(counts[place] - 3000)).toBeLessThan(180);
});

test('bestOf refuses a score that is no number', () => {
  expect(() => bestOf([1, 2], () => Number.NaN, dice)).toThrow('not NaN');
});
