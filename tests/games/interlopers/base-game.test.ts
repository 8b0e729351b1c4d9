import { describe, expect, test } from 'vitest';
import { valuesOf } from '../../../src/engine/resolve-params.ts';
import interlopers from '../../../src/games/interlopers/index.ts';
import { blastAt, SHOCKWAVE, strikeAt, strikeBuilding } from '../../../src/games/interlopers/state.ts';
import { startGame } from '../../support/play.ts';
import { BLUE, GREEN, ground, PLAIN, position, RED } from './position.ts';

const FAR = [23, 23];
const FACES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
/** The building at (6,6). */
const BUILDING = 0;

describe('builds', () => {
  test.each(['red', 'blue', 'green', 'yellow'])('%s costs 300', (colour) => {
    const params = valuesOf(interlopers.params, {});
    expect(params[colour].reduce((total, name) => total + params.upgrades[name].cost, 0)).toBe(300);
  });

  test('a combatant is its base and its upgrades', () => {
    const stats = (preset) => startGame(interlopers, { ...PLAIN, preset }).rules.tables.stats;
    expect(stats('gmr')[RED]).toMatchObject({
      distance: 10,
      dexterity: 2,
      toughness: 6,
      wounds: 40,
      attacks: 2,
      melee: 5,
      shock: 2,
    });
    expect(stats('ash')[BLUE]).toMatchObject({
      distance: 8,
      wounds: 30,
      attacks: 2,
      melee: 1,
      blast: 4,
      range: 20,
      power: 2,
    });
  });

  test('impossible settings are refused by name', () => {
    const objections = (settings) => interlopers.validate(valuesOf(interlopers.params, settings));
    expect(objections({})).toEqual([]);
    expect(objections({ die: 4 })).toEqual([
      expect.stringContaining('interlopers.target (6) must not be above die (4)'),
    ]);
    expect(objections({ points: 2000, 'interlopers.per100': 4 })).toEqual([expect.stringContaining('80 interlopers')]);
  });
});

describe('a round', () => {
  test('starts are dealt, and initiative drawn, at random', () => {
    const states = Array.from({ length: 60 }, (_, seed) => startGame(interlopers, { players: 3 }, seed).state);
    expect(new Set(states.map(({ combatants: [{ at }] }) => `${at.x},${at.y}`))).toEqual(
      new Set(['0,-16', '0,16', '-16,0']),
    );
    expect(new Set(states.map(({ initiative }) => initiative.join())).size).toBe(6);
  });

  test('power is rolled afresh, and is not saved', () => {
    const game = position([[0, -22], FAR], [], { power: 3 });
    game.pass();
    game.pass([2, 3]);
    expect(game.state.combatants.map(({ power }) => power)).toEqual([2, 5]);
  });

  test.each([
    [9, 35],
    [10, 34],
  ])('with no interlopers, a military roll of %i leaves %i wounds', (roll, left) => {
    const game = position([[0, -22], FAR]);
    game.state.interlopers = [];
    game.pass([roll]);
    expect(game.wounds()).toEqual([40, left]);
  });

  test('healing stops at the starting wounds', () => {
    const game = position([[0, -22], FAR], [], { red: { healing: 3 } });
    game.state.combatants[RED].wounds = 18;
    game.pass();
    expect([game.wounds()[RED], game.emitted('healed')]).toEqual([20, [[2, RED, undefined]]]);
  });
});

describe('movement', () => {
  test('a move stops 0.1" short of the edge or a building, and one at a rival 1.5" from it', () => {
    expect(position([[0, -22], FAR]).canReach(0, -23.9)).toBe(true);
    expect(position([[0, 6], FAR]).canReach(3.9, 6)).toBe(true);
    expect(
      position([
        [0, -22],
        [4, -19],
      ]).canReach(2.8, -19.9),
    ).toBe(true);
  });

  test('no two moves end at the same point', () => {
    const ends = position(
      [
        [0, -22],
        [0, 22],
      ],
      [ground(0, 0), ground(0, 3)],
    ).ends();
    expect(new Set(ends.map(({ x, y }) => `${x.toFixed(6)} ${y.toFixed(6)}`)).size).toBe(ends.length);
  });

  test('forest costs double', () => {
    expect(position([[0, -22], FAR]).canReach(0, -13)).toBe(true);
  });

  test('sludge harms one that crosses it or stays in it, but not one that passes by', () => {
    const loss = (from, act) => {
      const game = position([from, FAR], [], { red: [], 'bases.gmr.attacks': 0 });
      act(game);
      return 20 - game.wounds()[RED];
    };
    expect(loss([3, 12], (game) => game.move(9, 12))).toBe(2);
    expect(loss([6, 12], (game) => game.pass())).toBe(2);
    expect(loss([3, 15], (game) => game.move(9, 15))).toBe(0);
  });
});

describe('combat', () => {
  /** The faces on which red's first attack wounds blue. */
  function hitting(attack, places, settings) {
    return FACES.filter((face) => {
      const game = position(places, [], { power: 4, ...settings });
      game.apply(attack, [face]);
      return game.emitted('damage')[0][0] > 0;
    });
  }
  const ADJACENT = [
    [0, 0],
    [2, 0],
  ];

  test('red hits blue 7 times in 10 for 5, twice in a phase', () => {
    expect(hitting(strikeAt(BLUE), ADJACENT, { phase: 'close' })).toEqual([4, 5, 6, 7, 8, 9, 10]);
    const game = position(ADJACENT, [], { phase: 'close' });
    game.apply(strikeAt(BLUE), [4]);
    game.apply(strikeAt(BLUE), [4]);
    expect([game.wounds(), game.actor()]).toEqual([[40, 25], BLUE]);
  });

  test('a 10 always hits and a 1 always misses', () => {
    expect(hitting(strikeAt(BLUE), ADJACENT, { phase: 'close', 'bases.gmr.toughness': 20 })).toEqual([10]);
    expect(hitting(strikeAt(BLUE), ADJACENT, { phase: 'close', 'bases.gmr.dexterity': 20 })).toEqual(FACES.slice(1));
  });

  test('a blast is at −1 into cover and −2 in contact', () => {
    const lowest = (places) => hitting(blastAt(BLUE), places, { phase: 'ranged' })[0];
    expect([
      lowest([
        [0, 0],
        [0, 9],
      ]),
      lowest([
        [0, 0],
        [0, 11],
      ]),
      lowest(ADJACENT),
    ]).toEqual([4, 5, 6]);
  });

  test('a blast needs range, sight and 2 power', () => {
    const targets = (from, to, power = 2) => position([from, to], [], { phase: 'ranged', power }).targets('blast');
    expect(targets([0, -6], [0, 6])).toEqual([BLUE]);
    expect([targets([0, -6], [0, 6.1]), targets([3, 6], [9, 6]), targets([0, -6], [0, 6], 1)]).toEqual([[], [], []]);
  });

  test('a shockwave needs the upgrade, costs 3 power, and comes once in a turn', () => {
    expect(position(ADJACENT, [], { phase: 'ranged', power: 3, red: [] }).offered('shockwave')).toEqual([]);
    const game = position(ADJACENT, [], { phase: 'ranged', power: 6 });
    game.apply(SHOCKWAVE);
    expect([game.state.combatants[RED].power, game.offered('shockwave')]).toEqual([3, []]);
  });

  test('a building loses a section to each hit, and its rubble is rough and can be seen through', () => {
    const game = position(
      [
        [2, 6],
        [9, 6],
      ],
      [],
      { phase: 'close', red: [], 'bases.gmr.attacks': 4 },
    );
    for (const roll of [3, 4, 4, 10]) game.apply(strikeBuilding(BUILDING), [roll]);
    expect([game.state.sections[BUILDING], game.state.combatants[RED].score]).toEqual([0, 3]);
    expect(game.canReach(5.5, 6)).toBe(true);
    game.state.combatants[BLUE].power = 2;
    game.pass();
    expect(game.targets('blast')).toEqual([RED]);
  });
});

describe('the end', () => {
  test('the last one standing wins at once, and scores only the wounds that were left', () => {
    const game = position(
      [
        [0, 0],
        [2, 0],
      ],
      [ground(0, 3)],
      { phase: 'close' },
    );
    game.state.combatants[BLUE].wounds = 2;
    game.apply(strikeAt(BLUE), [10]);
    expect(game.outcome()).toEqual({ result: 'win', sides: [RED], reason: 'knockout' });
    expect([game.emitted('overkill'), game.state.combatants[RED].score]).toEqual([[[3, RED, 'strike']], 12]);
  });

  test('interlopers stop firing at one that has fallen', () => {
    const game = position([[0, 0], FAR], [ground(0, 3), ground(3, 0)]);
    game.state.combatants[RED].wounds = 3;
    game.pass([10]);
    expect(game.outcome().sides).toEqual([BLUE]);
  });

  test.each([
    [[1, 9, 2], { result: 'win', sides: [GREEN] }],
    [[2, 9, 2], { result: 'draw', sides: [RED, GREEN] }],
  ])('on time, scores of %j count only for survivors', (scores, outcome) => {
    const game = position([[0, -22], FAR, [0, 22]], [], { maxRounds: 1 });
    for (const combatant of game.state.combatants) combatant.score = scores[combatant.id];
    game.state.combatants[BLUE].fielded = false;
    game.pass();
    game.pass();
    expect(game.outcome()).toEqual({ ...outcome, reason: 'time' });
  });
});

test.each([
  [
    'the nearer of two',
    [
      [0, 3],
      [-4, 0],
    ],
    [8, 0],
  ],
  [
    'one at the limit',
    [
      [0, 20],
      [-4, 0],
    ],
    [0, 8],
  ],
  [
    'nobody in a tie',
    [
      [0, 3],
      [-3, 0],
    ],
    [0, 0],
  ],
  [
    'nobody out of reach',
    [
      [0, 20],
      [-4.1, 0],
    ],
    [0, 0],
  ],
])('the centre scores for %s, in the last round too', (_, places, scores) => {
  const game = position(places, [], { centreScore: 8, maxRounds: 1 });
  while (!game.outcome()) game.pass();
  expect(game.state.combatants.map(({ score }) => score)).toEqual(scores);
  expect(interlopers.ending(game.state)).toContain(`red ${scores[RED]}, blue ${scores[BLUE]}`);
});
