import { describe, expect, test } from 'vitest';
import { draw, win } from '../../../src/engine/index.ts';
import { ASTEROID, BOARD, SPAWN_POINTS } from '../../../src/games/mayhem/board.ts';
import mayhem from '../../../src/games/mayhem/index.ts';
import {
  aboutToSpawn,
  bystander,
  NORTH,
  position,
  SOUTH,
  SOUTH_EAST,
  ship,
  skipUpkeep,
  startOfTurn,
  table,
} from './position.ts';

describe('a round', () => {
  const asteroidsOf = (game) => [...game.state.hexes.keys()].filter((cell) => game.state.hexes[cell] === ASTEROID);

  test('asteroids keep clear of spawn points, and more of them keep the same first few', () => {
    const [usual, many] = [table(), table({ asteroids: 200 })].map(asteroidsOf);
    expect([usual.length, many.length]).toEqual([18, 200]);
    expect(many).toEqual(expect.arrayContaining(usual));
    expect(Math.min(...many.flatMap((cell) => SPAWN_POINTS.map((point) => BOARD.distance(point, cell))))).toBe(2);
  });

  test('players allocate from a rolled seat, highest die first, then spawn and play in order of Speed', () => {
    const game = table({ players: 2, asteroids: 0 });
    mayhem.copy(game.withRolls([2, 1, 2, 3, 4, 5, 6, 1, 1, 1, 2, 2, 2], mayhem.setup), game.state);
    expect(game.deciding()).toEqual([1, 'allocate']);
    for (const step of ['2 in Speed', '2 in Speed', '2 in Speed']) game.take(`puts a ${step}`);
    expect(game.offered('allocate')).toEqual(['puts a 1 in Shields', 'puts a 1 in Firepower']);
    for (const value of [1, 1, 1, 6, 5]) game.take(`puts a ${value} in Firepower`);
    for (const step of ['4 in Speed', '3 in Speed', '2 in Shields']) game.take(`puts a ${step}`);
    game.take('puts a 1 in Shields', [3, 4, 5, 1]);
    expect([game.place(0), game.place(1), game.state.ships[0].heading]).toEqual([[18, 3], [11, 10], SOUTH]);
    expect(game.deciding()).toEqual([0, 'recharge']);
  });

  test('without the shift, a taken spawn point is rerolled', () => {
    const game = aboutToSpawn({ advanced: { spawnShift: false } });
    game.take('puts a 1', [6, 6, 2, 1]);
    expect(game.place(0)).toEqual([11, 3]);
  });

  test('a destroyed ship loses its turn, and is rolled anew next round', () => {
    const game = position([ship(14, 1, NORTH, '//6'), bystander(14)]);
    game.take('fires', [1]);
    game.take('ends its turn', [1, 2, 3, 4, 5, 6]);
    expect([game.state.round, game.deciding(), game.pips()]).toEqual([2, [1, 'allocate'], [5, 21]]);
  });

  test.each([true, false])('a new ship reacts before its first turn only with freshReact (%s)', (freshReact) => {
    const game = position([ship(5, 10, NORTH, '66/14/'), ship(5, 7, SOUTH, '6/1/6')], { freshReact });
    game.state.ships[1].fresh = true;
    game.take('flies 1');
    expect(game.state.step).toBe(freshReact ? 'overwatch' : 'flight');
    if (freshReact) game.take('holds fire');
    game.take('flies 4');
    game.take('rams');
    expect(game.state.step).toBe(freshReact ? 'evasion' : 'flight');
  });
});

describe('before flight', () => {
  test('the lowest of three dice overheats', () => {
    expect(startOfTurn('625/433/').dice(1)).toBe('65/43/');
  });

  test('two different dice are recharged: an installed one stays, and a reactor die is placed once rolled', () => {
    const game = startOfTurn('2/43/');
    game.take('recharges Shields 2', [1]);
    expect(game.offered('recharge')).toEqual(['recharges Speed 4', 'recharges Speed 3', 'recharges a reactor die']);
    game.take('recharges a reactor die', [6]);
    game.take('puts a 6 in Speed');
    expect([game.dice(1), game.state.step]).toEqual(['1/643/', 'recalibrate']);
  });

  test('one installed die is recalibrated, and keeps its value', () => {
    const game = startOfTurn('22//', { recharges: 0 });
    expect(game.offered('recalibrate')).toEqual([
      'recalibrates Shields 2 to Speed',
      'recalibrates Shields 2 to Firepower',
    ]);
    game.take('recalibrates Shields 2 to Speed');
    expect([game.dice(1), game.state.step]).toEqual(['2/2/', 'flight']);
  });
});

describe('flight', () => {
  const alone = (dice, settings = {}) => position([ship(5, 10, NORTH, dice), bystander(14)], settings);

  test('every Speed die must be flown, unless mustFly is off', () => {
    expect(alone('/3/').offered('pass')).toEqual([]);
    expect(alone('/3/', { mustFly: false }).offered('pass')).toHaveLength(1);
  });

  test('a rotation turns 60°, or up to turnSteps, and marks the lowest die', () => {
    const game = alone('/52/');
    expect(game.offered('rotate')).toEqual(['rotates to face north-west', 'rotates to face north-east']);
    game.take('rotates');
    expect(game.state.ships[0].dice.slice(0, 2).map((die) => die.rotated)).toEqual([false, true]);
    expect(new Set(alone('/5/', { turnSteps: 3 }).offered('rotate')).size).toBe(5);
  });

  test('a lost die takes its move and rotation, and a move keeps the value it began with', () => {
    const game = alone('/32/6', {
      rocks: [
        [5, 9],
        [5, 8],
      ],
    });
    game.take('flies 3');
    game.take('rams');
    game.take('rams an asteroid at speed 3');
    expect([game.dice(0), game.actions().length]).toEqual(['//5', 1]);
  });

  test('of two like dice, damage takes the used one', () => {
    const game = alone('/33/', { rocks: [[5, 9]] });
    game.take('flies 3');
    game.take('rams');
    expect(game.offered('fly')).toHaveLength(1);
  });

  test.each([
    ['behind', [5, 8]],
    ['full', [5, 5]],
  ])('ramEnds: %s', (ramEnds, place) => {
    const game = alone('/5/', { rocks: [[5, 9]], ramEnds });
    game.take('flies 5');
    game.take('dodges');
    expect([game.place(0), game.state.ships[0].heading]).toEqual([place, NORTH]);
  });

  test('a base ram behind a ship that evaded stops on the last free hex', () => {
    const ships = [ship(5, 10, NORTH, '66/4/'), ship(5, 8, NORTH, '/1/')];
    const game = position(ships, { rocks: [[5, 7]], advanced: { ramming: false } });
    for (const step of ['flies 4', 'rams p2', 'evades', 'rams an asteroid']) game.take(step);
    expect([game.place(0), game.pips()]).toEqual([
      [5, 9],
      [12, 1],
    ]);
  });

  test('without baseRamSelf, only asteroids harm a base rammer', () => {
    const settings = { baseRamSelf: false, advanced: { ramming: false }, rocks: [[6, 10]] };
    const game = position([ship(5, 10, NORTH, '66/42/'), ship(5, 9, NORTH, '66//')], settings);
    for (const step of ['flies 4', 'rams p2', 'rotates to face north-east', 'flies 2', 'rams']) game.take(step);
    expect(game.pips()).toEqual([16, 8]);
  });
});

describe('firing', () => {
  const shots = (ships, settings = {}) =>
    position(ships, settings)
      .offered('fire')
      .map((text) => text.split(' ')[1]);

  test('asteroids and allies block the line, and allies are not shot', () => {
    const ships = [ship(14, 3, NORTH, '//6'), bystander(14), ship(14, 2, NORTH, '6//'), bystander(16)];
    expect(shots(ships.slice(0, 2), { rocks: [[14, 1]] })).toEqual([]);
    expect(shots(ships, { teams: 2 })).toEqual([]);
    expect(shots(ships)).toEqual(['6']);
  });

  test('only volleys that could hit are offered, and like dice make one choice', () => {
    const from = (range) => [ship(14, range, NORTH, '//442'), bystander(14)];
    expect(shots(from(6)).sort()).toEqual(['2', '4', '4+2', '4+4', '4+4+2']);
    expect(shots(from(7))).toEqual([]);
    expect(shots(from(13), { hitRule: 'sum' })).toEqual(['4+4+2']);
  });

  test.each([
    [5, ['north', 'north-east', 'south-east', 'south-west', 'north-west']],
    [3, ['north', 'north-east', 'north-west']],
    [1, ['north']],
  ])('with fireLines: %i, a ship that faces north shoots %j, in its turn or on overwatch', (fireLines, expected) => {
    const around = {
      north: [10, 5],
      'north-east': [12, 6],
      'south-east': [12, 8],
      south: [10, 9],
      'south-west': [8, 8],
      'north-west': [8, 6],
    };
    const gunner = ship(10, 7, NORTH, '//6');
    const shoots = ([x, y]) => position([gunner, ship(x, y, NORTH, '6//')], { fireLines }).offered('fire').length > 0;
    const watches = ([x, y]) => {
      const game = position([ship(x, y + 1, NORTH, '6/1/'), gunner], { fireLines });
      game.take('flies');
      return game.state.step === 'overwatch';
    };
    for (const reaches of [shoots, watches])
      expect(Object.keys(around).filter((way) => reaches(around[way]))).toEqual(expected);
  });

  test('a ship with enemies in two rows chooses between them', () => {
    const game = position([ship(10, 7, NORTH, '//6'), ship(10, 5, NORTH, '66//'), ship(12, 6, NORTH, '66//')], {
      fireLines: 5,
    });
    game.take('fires 6 at p3', [2]);
    expect(game.pips()).toEqual([5, 12, 6]);
  });

  test.each([
    ['1/666/6', 25 - 7],
    ['/666/61', 25 - 17],
  ])('each hit deals 5 more to a ship that had no Shields when the shot was fired (%s)', (dice, left) => {
    const game = position([ship(5, 5, NORTH, '//432'), ship(5, 3, NORTH, dice)], { unshielded: 5 });
    game.take('fires 4+3+2', [2, 6, 1]);
    expect(game.pips()[1]).toBe(left);
  });

  test("a crash is paid from the group's counters, and the payment is counted", () => {
    const game = position([ship(5, 0, NORTH, '/3/'), bystander(14), bystander(15), bystander(16)], { teams: 2 });
    game.state.counters[0] = 2;
    game.take('flies');
    expect([game.state.counters, game.emitted('countersSpent')]).toEqual([[1, 0], [[1, 0, undefined]]]);
  });

  test('a volley that kills is one attack, with its overkill', () => {
    const game = position([ship(14, 1, NORTH, '//543'), bystander(14)]);
    game.take('fires 5+4+3', [1, 1, 1]);
    expect(game.emitted('damage').map(([amount]) => amount)).toEqual([6]);
    expect(['overkill', 'kills', 'deaths', 'selfDamage'].map(game.emitted)).toEqual([
      [[6, 0, 'shot']],
      [[1, 0, 'shot']],
      [[1, 1, 'shot']],
      [[3, 0, 'wear']],
    ]);
  });

  test('watchers fire in turn order, and stop when the mover dies', () => {
    const game = position([ship(5, 10, NORTH, '/2/'), ship(5, 6, SOUTH, '//6'), ship(3, 7, SOUTH_EAST, '//6')]);
    game.state.order.splice(0, 3, 0, 2, 1);
    game.take('flies 2');
    expect(game.deciding()).toEqual([2, 'overwatch']);
    game.take('on overwatch', [6]);
    expect([game.state.counters, game.deciding(), game.dice(1)]).toEqual([[0, 0, 1], [2, 'recharge'], '//6']);
  });

  test("dice fired in a ship's own turn cannot watch in the next player's", () => {
    const game = position([ship(5, 5, SOUTH, '//6'), ship(5, 10, NORTH, '6/1/')]);
    game.take('fires', [1]);
    game.take('ends its turn');
    skipUpkeep(game);
    game.take('flies 1');
    expect(game.deciding()).toEqual([1, 'flight']);
  });
});

describe('counters', () => {
  test.each([
    ['edge', ship(5, 0, NORTH, '/1/'), ['flies']],
    ['asteroid', ship(5, 6, NORTH, '/1/'), ['flies', 'rams']],
    ['crash', ship(14, 1, NORTH, '/1/'), ['flies', 'rams']],
    ['wear', ship(14, 1, NORTH, '//1'), ['fires']],
  ])('death by %s credits nobody, and costs a counter if there is one', (cause, doomed, steps) => {
    for (const before of [0, 2]) {
      const game = position([doomed, bystander(14)], { rocks: [[5, 5]] });
      game.state.counters[0] = before;
      steps.forEach(game.takeWithAnyRolls);
      expect([game.emitted('deaths'), game.state.counters]).toEqual([[[1, 0, cause]], [before / 2, 0]]);
    }
  });

  test('an ally cannot evade, and killing it costs a counter', () => {
    const game = position([ship(5, 10, NORTH, '66/4/'), bystander(14), ship(5, 9, NORTH, '/2/'), bystander(15)], {
      teams: 2,
    });
    game.state.counters[0] = 2;
    game.take('flies');
    game.take('rams');
    expect([game.state.counters, game.emitted('kills')]).toEqual([[1, 0], []]);
    expect(game.emitted('selfDamage')).toEqual([
      [2, 0, 'ram'],
      [4, 0, 'ram'],
    ]);
  });

  test.each([
    [1, undefined, 1],
    [2, win([0], 'kills'), 3],
  ])('a ram that kills both wins only if it is the last kill needed (%i before)', (before, outcome, after) => {
    const game = position([ship(14, 1, NORTH, '/6/'), bystander(14), bystander(15)]);
    game.state.counters[0] = before;
    game.take('flies');
    game.take('rams');
    expect([game.outcome(), game.state.counters[0]]).toEqual([outcome, after]);
  });

  test.each([
    [[1, 2, 0], win([1], 'time')],
    [[1, 0, 1], draw([0, 2], 'time')],
  ])('after the last round, the most counters wins: %j', (counters, outcome) => {
    const game = position([bystander(14), bystander(15), bystander(16)], {
      maxRounds: 1,
      recharges: 0,
      recalibrations: 0,
    });
    game.state.counters.splice(0, 3, ...counters);
    for (const _ of counters) game.take('ends its turn');
    mayhem.finish(game.state, game.play);
    expect([game.outcome(), game.emitted('rounds')[0][0]]).toEqual([outcome, 1]);
  });
});
