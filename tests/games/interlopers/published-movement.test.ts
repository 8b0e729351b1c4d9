import { describe, expect, test } from 'vitest';
import { distance } from '../../../src/boards/index.ts';
import interlopers from '../../../src/games/interlopers/index.ts';
import { blastAt, PASS, pick, strikeAt } from '../../../src/games/interlopers/state.ts';
import { startGame } from '../../support/play.ts';
import { APART, aerial, BLUE, GREEN, ground, NEW_ROUND, position, RED } from './position.ts';

const fielded = (settings = {}, seed = 1) => startGame(interlopers, settings, seed).state.interlopers;

/** Blue has picked the first interloper. */
function steering(neutrals, settings = {}, places = APART) {
  const game = position(places, neutrals, { phase: 'pick', ...settings });
  game.apply(pick(places.length));
  return game;
}

describe('set-up', () => {
  test.each([
    ['ground', 'gggggg'],
    ['aerial', 'aaaaaa'],
    ['mixed', 'gagaga'],
  ])('I1: interlopers may be %s', (type, initials) => {
    expect(
      fielded({ 'interlopers.type': type })
        .map((each) => each.type[0])
        .join(''),
    ).toBe(initials);
  });

  test.each([
    [{ points: 300 }, 6],
    [{ points: 250 }, 4],
    [{ points: 99 }, 0],
    [{ points: 250, 'interlopers.summed': true }, 10],
  ])('I2: %o gives %i', (settings, count) => {
    expect(fielded(settings)).toHaveLength(count);
  });

  test('I3: six start in a cross and on any one of its diagonals', () => {
    const games = Array.from({ length: 30 }, (_, seed) => fielded({}, seed).map(({ at }) => `${at.x},${at.y}`));
    for (const places of games) expect(places.slice(0, 5).sort()).toEqual(['-3,0', '0,-3', '0,0', '0,3', '3,0']);
    expect(new Set(games.map((places) => places[5]))).toEqual(new Set(['3,3', '3,-3', '-3,3', '-3,-3']));
  });

  test('I3: of points equally central, those farthest from the combatants come first', () => {
    expect(fielded({ points: 100, 'interlopers.per100': 3 }).map(({ at }) => at.y)).toEqual([0, 0, 0]);
  });

  test.each([3, 4])('I3: the largest number allowed all fit %i inches apart', (spacing) => {
    const all = fielded({ points: 600, players: 4, 'interlopers.per100': 10, 'interlopers.spacing': spacing });
    expect(all).toHaveLength(60);
    expect(Math.min(...all.flatMap((a, i) => all.slice(0, i).map((b) => distance(a.at, b.at))))).toBe(spacing);
  });
});

test('I4: a turn runs through its six phases in order', () => {
  const game = position(
    [
      [0, -20],
      [1.5, -20],
    ],
    [ground(0, -16)],
    { phase: 'pick', power: 2, red: ['healing'] },
  );
  const phases = [];
  for (const [action, rolls] of [[pick(2)], [PASS], [PASS], [blastAt(BLUE), [10]], [strikeAt(BLUE), [10, 10]]]) {
    phases.push(game.state.phase);
    game.apply(action, rolls);
  }
  expect(phases).toEqual(['pick', 'steer', 'move', 'ranged', 'close']);
  const effects = game.events
    .filter(({ metric }) => metric !== 'suffered' && metric !== 'militaryWounds')
    .map(({ metric, subject }) => subject ?? metric);
  expect(effects).toEqual(['blast', 'strike', 'interloper', 'healed']);
});

describe('interloper movement', () => {
  test('I5: the next opponent picks and steers, and then the active player moves', () => {
    const game = steering([ground(0, 0)], {}, [...APART, [23, -23]]);
    expect(game.actor()).toBe(BLUE);
    game.move(6, 0);
    expect([game.actor(), game.state.interlopers[0].at]).toEqual([RED, { x: 6, y: 0 }]);
  });

  test('I5: the next opponent skips the fallen, and follows the last with the first', () => {
    const game = position([...APART, [23, -23]], [ground(0, 0)], { phase: 'pick' });
    game.state.combatants[BLUE].fielded = false;
    expect(game.actor()).toBe(GREEN);
    game.state.turn = 2;
    expect(game.actor()).toBe(RED);
  });

  test('I5: each moves at most once in a round', () => {
    const game = steering([ground(0, 0), ground(0, 3)]);
    game.move(0, -3);
    game.pass();
    expect(game.targets('pick')).toEqual([3]);
    game.pass();
    game.pass(NEW_ROUND);
    expect(game.targets('pick')).toEqual([2, 3]);
  });

  test('I5: it goes 6" or 3" on any of 16 headings, and with fullMove it must go 6"', () => {
    const lengths = (game) => game.ends().map((end) => Math.round(distance(end, { x: 0, y: 0 }) * 1e6) / 1e6);
    const places = [
      [0, -23],
      [0, 23],
    ];
    const [free, forced] = [false, true].map((fullMove) =>
      steering([aerial(0, 0)], { 'interlopers.fullMove': fullMove }, places),
    );
    for (const game of [free, forced]) game.state.sections.fill(0);
    expect(lengths(free).sort()).toEqual([...Array(16).fill(3), ...Array(16).fill(6)]);
    expect(lengths(forced)).toEqual(Array(16).fill(6));
    expect([free, forced].map((game) => game.actions().includes(PASS))).toEqual([true, false]);
  });

  test('I6: an aerial one flies over buildings, sludge, forest and figures', () => {
    expect(steering([aerial(3, 6)]).canReach(9, 6)).toBe(true);
    expect(steering([aerial(3, 12)]).canReach(9, 12)).toBe(true);
    expect(steering([aerial(0, 9)]).canReach(0, 15)).toBe(true);
    expect(
      steering([aerial(-20, -23)], {}, [
        [-18, -23],
        [23, 23],
      ]).canReach(-14, -23),
    ).toBe(true);
  });

  test('I6: it cannot stop in a building, in sludge or on a figure', () => {
    expect(steering([aerial(3, 6)]).canReach(6, 6)).toBe(false);
    expect(steering([aerial(3, 12)]).canReach(6, 12)).toBe(false);
    expect(steering([aerial(0, 0), ground(6.5, 0)]).canReach(6, 0)).toBe(false);
  });

  test('I7: a ground one stops short of buildings and sludge, and is slowed by forest', () => {
    const farthestEast = (x, y) =>
      Math.max(
        ...steering([ground(x, y)])
          .ends()
          .filter((end) => end.y === y)
          .map((end) => end.x),
      );
    expect(farthestEast(0, 6)).toBeCloseTo(3.9, 9);
    expect(farthestEast(3, 12)).toBeCloseTo(3.9, 9);
    expect(farthestEast(8, 0)).toBeCloseTo(12, 9);
  });

  test.each([ground, aerial])('I8: an interloper blocks a combatant (%#)', (neutral) => {
    const game = position(
      [
        [0, -22],
        [23, 23],
      ],
      [neutral(4, -22)],
    );
    expect([game.canReach(2.9, -22), game.canReach(5, -22), game.canReach(10, -22)]).toEqual([true, false, false]);
  });
});
