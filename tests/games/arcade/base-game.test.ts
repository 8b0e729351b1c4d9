import { describe, expect, test } from 'vitest';
import { scalarsOf } from '../../../src/engine/param-paths.ts';
import { valuesOf } from '../../../src/engine/resolve-params.ts';
import arcade from '../../../src/games/arcade/index.ts';
import { collideWith, destinationOf, END, fireAt, kindOf, REPAIR, sliceAt } from '../../../src/games/arcade/state.ts';
import { MAP_NAMES } from '../../../src/games/arcade/zone.ts';
import { startGame } from '../../support/play.ts';
import { at, interceptor, ON_TARGET, position, tank } from './position.ts';

const FAR = [tank(14, 14)];

describe('set-up and turns', () => {
  test.each(MAP_NAMES)('a half turn leaves the %s map and the deployment as they were', (map) => {
    const { state, rules } = startGame(arcade, { map, green: { tank: 15 }, orange: { tank: 15 } });
    const { tiles } = rules.tables.geometry;
    const cells = state.units.map((unit) => unit.cell);
    expect(tiles.toReversed()).toEqual(tiles);
    expect(new Set(cells).size).toBe(30);
    expect(cells.slice(15)).toEqual(cells.slice(0, 15).map((cell) => tiles.length - 1 - cell));
  });

  test.each(['.#./_P./...', '.#.\r\n_p.\r\n...\r\n', '  .#.  _P.  ... '])('a map may be drawn as %j', (map) => {
    const { state, rules } = startGame(arcade, { map, green: ['tank'], orange: ['tank'] });
    const { board, terrain, pieces } = arcade.scene(state, rules);
    expect(board).toMatchObject({ width: 3, height: 3 });
    expect(terrain.map(({ name, x, y }) => `${name} ${x} ${y}`)).toEqual(['Wall 1 0', 'Gap 0 1', 'Energy Pool 1 1']);
    // A wall takes green's first cell, so it starts on the next.
    expect(pieces.map(({ x, y }) => [x, y])).toEqual([
      [0, 0],
      [1, 2],
    ]);
  });

  test.each([
    ['maze', /one of standard, .* not "maze"/],
    ['.../.x./...', /Row 2 of map has "x"/],
    ['.../..../...', /Row 2 of map has 4 cells, but row 1 has 3/],
    [`${'.'.repeat(22)}/${'.'.repeat(22)}`, /22 cells wide/],
    ['.#./.../...', /green has 3 units, .* only 2/],
  ])('the map %j is refused', (map, message) => {
    expect(arcade.validate(valuesOf(arcade.params, { map }))).toEqual([expect.stringMatching(message)]);
  });

  test('a unit reaches the last cell of the largest map', () => {
    const map = new Array(21).fill('.'.repeat(21)).join('/');
    const game = startGame(arcade, { map, first: 'orange', orange: ['tank'], 'units.tank.move': 20 });
    game.apply(game.actions().find((action) => kindOf(action) === 'move' && destinationOf(action) === 440));
    expect([game.state.units[3].cell, game.state.movePoints]).toEqual([440, 0]);
  });

  test.each([0, 16])('a force of %i units is refused', (count) => {
    expect(() => startGame(arcade, { green: { tank: count } })).toThrow(/green/);
  });

  test("a tank's cap on damage is labelled invented, and an interceptor's published", () => {
    const cells = scalarsOf(arcade.params, valuesOf(arcade.params, {})).filter(({ path }) =>
      path.endsWith('.maxDamage'),
    );
    expect(cells.map(({ path, param }) => [path, param.origin])).toEqual([
      ['units.tank.maxDamage', 'invented'],
      ['units.interceptor.maxDamage', 'published'],
    ]);
  });

  test('dice that can never hit are refused', () => {
    expect(arcade.validate(startGame(arcade, { missOn: 6 }).rules.params)).toEqual([expect.stringMatching(/missOn/)]);
  });

  test.each([
    ['skip', [0, 3, 2, 3, 0]],
    ['lose', [0, 3, 3, 2, 3]],
  ])("a destroyed unit's card follows deadCard: %s", (deadCard, order) => {
    const game = position([tank(0, 0), tank(1, 0, 0), tank(2, 0)], FAR, { deadCard });
    for (const id of order) {
      expect(game.state.active).toBe(id);
      game.apply(END);
    }
  });
});

describe('movement', () => {
  test('a tank cannot enter a pool, destroyed floor or another tank', () => {
    const game = position([tank(1, 7), tank(1, 8)], FAR);
    game.state.ruined[at(1, 6)] = 1;
    expect([game.canReach(2, 7), game.canReach(1, 8), game.canReach(1, 6)]).toEqual([false, false, false]);
  });

  test.each([true, false])('a tank drives under an air unit only with driveUnder: %s', (driveUnder) => {
    expect(position([tank(0, 0)], [interceptor(1, 0)], { driveUnder }).canReach(1, 0)).toBe(driveUnder);
  });

  test("no diagonal step or collision cuts a wall's corner", () => {
    const game = position([tank(2, 4)], FAR);
    game.move(3, 3);
    expect(game.state.movePoints).toBe(2);
    expect(position([tank(2, 4)], [tank(3, 3)]).offered('collide')).toEqual([]);
  });

  test('a move is never offered twice running', () => {
    const game = position([tank(0, 0)], FAR);
    game.move(1, 0);
    expect(game.actions()).toEqual([END]);
  });
});

describe('slices and collisions', () => {
  test('only an enemy is sliced, only from above, and only once by default', () => {
    expect(position([interceptor(0, 0), tank(0, 0)], FAR).offered('slice')).toEqual([]);
    expect(position([tank(0, 0)], [interceptor(0, 0)]).offered('slice')).toEqual([]);
    const game = position([interceptor(0, 0)], [tank(0, 0)]);
    game.apply(sliceAt(1));
    expect(game.offered('slice')).toEqual([]);
  });

  test.each([true, false])('a slicer fires only with fireAfterSlice: %s', (fireAfterSlice) => {
    const game = position([interceptor(0, 0)], [tank(0, 0), tank(2, 0)], { fireAfterSlice });
    game.apply(sliceAt(1));
    expect(game.offered('fire')).toEqual(fireAfterSlice ? [fireAt(2)] : []);
  });

  test('after a collision the mover stays put with no points, and may still fire', () => {
    const game = position([tank(0, 0)], [tank(1, 1)]);
    game.apply(collideWith(1));
    expect([game.units[0].cell, game.actions()]).toEqual([at(0, 0), [END, fireAt(1)]]);
    expect(game.emitted('selfDamage')).toEqual([[1, 0, 'collision']]);
  });

  test('a collision needs the same layer, the points for a step, and the rule in play', () => {
    expect(position([tank(0, 0)], [interceptor(1, 0)]).offered('collide')).toEqual([]);
    expect(position([tank(0, 0)], [tank(1, 1)], { 'units.tank.move': 2 }).offered('collide')).toEqual([]);
    expect(position([tank(0, 0)], [tank(1, 0)], { collision: 0 }).offered('collide')).toEqual([]);
  });

  test('a mover destroyed by its collision ends the turn', () => {
    const game = position([tank(0, 0, 1), tank(5, 0)], [tank(1, 0)]);
    game.apply(collideWith(2));
    expect(arcade.actor(game.state)).toBe(1);
  });
});

describe('firing', () => {
  test('a target is from 1 to 10 cells away, and only walls block sight', () => {
    const targets = [interceptor(3, 3), tank(3, 5), tank(14, 3), tank(12, 3), tank(13, 3)];
    expect(position([tank(3, 3)], targets).offered('fire')).toEqual([fireAt(4), fireAt(5)]);
  });

  test('a lock follows the last target, and only with the rule in play', () => {
    const game = position([tank(0, 0)], [tank(1, 0), tank(0, 1)]);
    for (const target of [1, 2, 1]) {
      game.apply(fireAt(target), [2]);
      game.apply(END);
    }
    game.apply(fireAt(1), [1, 2]);
    expect(game.endurances()).toEqual([6, 0, 4]);

    const unlocked = position([tank(0, 0)], [tank(1, 0)], { lock: false });
    unlocked.apply(fireAt(1), [2]);
    unlocked.apply(END);
    unlocked.apply(fireAt(1), [2]);
    expect(unlocked.endurances()).toEqual([6, 2]);
  });

  test('collateral can hit the shooter', () => {
    const game = position([tank(0, 0)], [tank(1, 0)]);
    game.apply(fireAt(1), [1, 4]);
    expect(game.emitted('selfDamage')).toEqual([[1, 0, 'collateral']]);
    expect(game.emitted('damage')).toEqual([[0, 0, 'tank.cannon']]);
  });

  test.each([false, true])('collateral under an air unit destroys the floor (collateralAir: %s)', (collateralAir) => {
    const game = position([tank(0, 0)], [interceptor(1, 0)], { collateralAir });
    game.apply(fireAt(1), [1, ON_TARGET]);
    expect([game.state.ruined[at(1, 0)], game.units[1].endurance]).toEqual([1, collateralAir ? 2 : 3]);
  });

  test.each([
    ['off the board', [tank(0, 1)], [tank(0, 2)], 4, {}],
    ['on a pool', [tank(0, 7)], [tank(1, 7)], 6, {}],
    ['with no cards left', [tank(0, 1)], [tank(1, 1)], 6, { floorCards: 0 }],
  ])('collateral %s destroys nothing', (_, green, orange, spot, settings) => {
    const game = position(green, orange, settings);
    game.apply(fireAt(1), [1, spot]);
    expect(game.state.ruined).not.toContain(1);
  });

  test("a tank's death destroys its floor, and is counted", () => {
    const game = position([tank(0, 0)], [tank(1, 0, 2)]);
    game.apply(fireAt(1), [5]);
    expect([game.state.ruined[at(1, 0)], game.state.floorCardsLeft]).toEqual([1, 46]);
    expect(['shotRange', 'damage', 'overkill', 'losses', 'floorDestroyed'].flatMap(game.emitted)).toEqual([
      [1, 0, 'tank'],
      [2, 0, 'tank.cannon'],
      [3, 0, 'tank.cannon'],
      [1, 1, 'tank'],
      [1, undefined, undefined],
    ]);
  });
});

describe('repair and victory', () => {
  test('a repair needs damage and a pool, and stops at starting endurance', () => {
    expect(position([tank(1, 6)], FAR).offered('repair')).toEqual([]);
    expect(position([tank(0, 7, 1)], FAR).offered('repair')).toEqual([]);
    const game = position([tank(1, 6, 5)], FAR);
    game.apply(REPAIR);
    expect([game.emitted('repaired'), arcade.actor(game.state)]).toEqual([[[1, 0, 'tank']], 1]);
  });

  test.each([
    [2, { result: 'win', sides: [0], reason: 'destroyed' }],
    [1, { result: 'draw', reason: 'destroyed' }],
  ])('a side with no units loses, and both together draw (%#)', (endurance, outcome) => {
    const game = position([tank(0, 0, endurance)], [tank(1, 0, 1)]);
    game.apply(collideWith(1));
    expect(game.outcome()).toMatchObject(outcome);
  });

  test.each([
    [3, { result: 'win', sides: [1], reason: 'time' }],
    [4, { result: 'draw', reason: 'time' }],
  ])('after the last round the larger share of endurance wins (%#)', (endurance, outcome) => {
    const game = position([tank(0, 0, endurance)], [interceptor(14, 14, 2)], { maxRounds: 2 });
    for (let turn = 0; turn < 4; turn++) {
      expect(game.outcome()).toBeUndefined();
      game.apply(END);
    }
    arcade.finish(game.state, game.play);
    expect(game.outcome()).toMatchObject(outcome);
    expect(game.emitted('rounds')).toEqual([[2, undefined, undefined]]);
  });
});
