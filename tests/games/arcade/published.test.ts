import { expect, test } from 'vitest';
import arcade from '../../../src/games/arcade/index.ts';
import { collideWith, END, fireAt, REPAIR, sliceAt } from '../../../src/games/arcade/state.ts';
import { startGame } from '../../support/play.ts';
import { at, interceptor, ON_TARGET, position, tank } from './position.ts';

const FAR = [tank(14, 14)];

test('green and orange can each field the three interceptors in the box', () => {
  const { state, rules } = startGame(arcade, { green: { interceptor: 3 }, orange: { interceptor: 3 } });
  expect(arcade.sides(rules.params)).toEqual(['green', 'orange']);
  expect(state.units.filter((unit) => unit.air).map((unit) => unit.side)).toEqual([0, 0, 0, 1, 1, 1]);
});

test('the players agree how many tanks and interceptors each fields', () => {
  const { rules } = startGame(arcade, { green: { tank: 1, interceptor: 2 }, orange: { tank: 2 } });
  const fielded = rules.tables.cards.map(({ side, name }) => `${side} ${name}`);
  expect(fielded).toEqual(['0 tank', '0 interceptor', '0 interceptor', '1 tank', '1 tank']);
});

test('cards are laid in any order, and units act in that order', () => {
  const green = ['tank', 'tank', 'interceptor', 'tank', 'interceptor', 'interceptor'];
  const { state, rules, apply } = startGame(arcade, { green, first: 'green' });
  for (const name of [...green, ...green]) {
    expect(rules.tables.cards[state.active]).toMatchObject({ side: 0, name });
    apply(END);
    apply(END);
  }
});

test('a disc starts on 6 for a tank and on 3 for an interceptor', () => {
  expect(position([tank(0, 0)], [interceptor(9, 9)]).endurances()).toEqual([6, 3]);
});

test('one more disc starts below the first card', () => {
  const { state, apply } = position([tank(0, 0), tank(1, 0)], [tank(9, 9), tank(8, 9)]);
  expect(state.active).toBe(0);
  apply(END);
  expect(state.active).toBe(2);
});

test('an interceptor has 8 movement points where a tank has 6', () => {
  expect(position([interceptor(0, 0)], FAR).state.movePoints).toBe(8);
  expect(position([tank(0, 0)], FAR).state.movePoints).toBe(6);
});

test('an interceptor may cross or stay above ground units, pools and destroyed floor', () => {
  const game = position([interceptor(0, 7), tank(1, 7)], FAR);
  game.state.ruined[at(3, 7)] = 1;
  expect([1, 2, 3, 4].filter((x) => game.canReach(x, 7))).toEqual([1, 2, 3, 4]);
});

test('an interceptor cannot cross a gap', () => {
  const game = position([interceptor(7, 6)], FAR);
  expect([game.canReach(7, 7), game.canReach(7, 8)]).toEqual([false, false]);
  expect(position([interceptor(7, 6)], FAR, { gaps: false }).canReach(7, 8)).toBe(true);
});

test('an interceptor cannot leave the Zone', () => {
  // One quadrant of its 48 cells: 4 along each edge and 8 between them.
  expect(position([interceptor(0, 14)], FAR).offered('move')).toHaveLength(16);
});

test('a space holds at most one interceptor, and may also hold a tank', () => {
  const game = position([interceptor(0, 0), interceptor(1, 0)], [interceptor(0, 1), tank(1, 1)]);
  expect([game.canReach(1, 0), game.canReach(0, 1), game.canReach(1, 1)]).toEqual([false, false, true]);
});

test('an interceptor cannot cross a wall', () => {
  const game = position([interceptor(3, 3)], FAR);
  expect(game.canReach(3, 4)).toBe(false);
  game.move(3, 5);
  expect(game.state.movePoints).toBe(0);
});

test('two steps forward and one diagonal cost 7 points, and the 1 left buys no step', () => {
  const game = position([interceptor(0, 0)], FAR);
  game.move(1, 3);
  expect(game.state.movePoints).toBe(1);
  game.state.justMoved = false;
  expect(game.offered('move')).toEqual([]);
});

test.each([
  [2, 2],
  [3, 3],
  [4, 3],
  [6, 3],
])("an interceptor's damage above 3 becomes 3: a roll of %i deals %i", (roll, damage) => {
  const game = position([interceptor(0, 0)], [tank(1, 0)]);
  game.apply(fireAt(1), [roll]);
  expect(game.units[1].endurance).toBe(6 - damage);
});

test('an interceptor above a ground unit may pay 4 points to deal it 3 damage', () => {
  const game = position([interceptor(0, 0)], [tank(0, 0)]);
  game.apply(sliceAt(1));
  expect([game.state.movePoints, game.units[1].endurance]).toEqual([4, 3]);
});

test('a slice works on any ground unit, even of a new kind', () => {
  const game = position([interceptor(0, 0)], [{ row: 'walker', x: 0, y: 0 }], { units: { walker: { endurance: 5 } } });
  game.apply(sliceAt(1));
  expect(game.units[1].endurance).toBe(2);
});

test('the move to a slice costs points as usual', () => {
  const game = position([interceptor(0, 0)], [tank(2, 1)]);
  game.move(2, 1);
  expect(game.offered('slice')).toEqual([]);
});

test('a step, a slice and a step away cost 8 points and leave a fresh tank on 3', () => {
  const game = position([interceptor(0, 0)], [tank(0, 1)]);
  game.move(0, 1);
  game.apply(sliceAt(1));
  game.move(0, 2);
  expect([game.state.movePoints, game.units[1].endurance]).toEqual([0, 3]);
});

test.each([tank, interceptor])('the advanced rules apply to interceptors as to tanks (%#)', (unit) => {
  const game = position([unit(0, 0)], [tank(1, 0)]);
  game.apply(fireAt(1), [1, ON_TARGET]);
  game.apply(END);
  game.apply(fireAt(1), [1, 2]);
  expect(game.emitted('damage').map(([amount]) => amount)).toEqual([0, 1, 2]);
});

test('an interceptor above a tank is shot at as usual', () => {
  const game = position([tank(0, 0)], [interceptor(1, 0), tank(1, 0)]);
  game.apply(fireAt(1), [2]);
  expect(game.endurances()).toEqual([6, 1, 6]);
});

test.each([false, true])('a miss on that space hits the tank instead (collateralAir: %s)', (collateralAir) => {
  const game = position([tank(0, 0)], [interceptor(1, 0), tank(1, 0)], { collateralAir });
  game.apply(fireAt(1), [1, ON_TARGET]);
  expect(game.endurances()).toEqual([6, 3, 5]);
});

test.each([1, 2])('an interceptor repairs beside a pool or directly above it (x = %i)', (x) => {
  const game = position([interceptor(x, 7, 1)], FAR);
  game.apply(REPAIR);
  expect(game.units[0].endurance).toBe(3);
});

test.each([
  [tank, [5, 5]],
  [interceptor, [2, 2]],
])('air units collide with each other as ground units do (%#)', (unit, left) => {
  const game = position([unit(0, 0)], [unit(1, 0)]);
  game.apply(collideWith(1));
  expect(game.endurances()).toEqual(left);
});

test.each([tank, interceptor])('by default collateral damage hurts an interceptor as it does a tank (%#)', (unit) => {
  const game = position([tank(0, 0)], [unit(1, 0, 3)]);
  game.apply(fireAt(1), [1, ON_TARGET]);
  expect(game.units[1].endurance).toBe(2);
});
