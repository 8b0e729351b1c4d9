import { describe, expect, test } from 'vitest';
import { win } from '../../../src/engine/index.ts';
import mayhem from '../../../src/games/mayhem/index.ts';
import { aboutToSpawn, bystander, NORTH, position, SOUTH, SOUTH_EAST, ship, skipUpkeep, table } from './position.ts';

const NO_ADVANCED_RULES = { advanced: { spawnShift: false, overwatch: false, ramming: false, evasion: false } };

test('M1: the advanced rules change no recharge, recalibration or shot', () => {
  const [advanced, base] = [{}, NO_ADVANCED_RULES].map((settings) => {
    const game = position([bystander(14), ship(14, 3, NORTH, '2/1/43')], settings);
    game.take('ends its turn');
    game.take('recharges Shields 2', [5]);
    game.take('recharges no more');
    game.take('recalibrates Shields 5 to Firepower');
    game.take('fires 5+4+3', [2, 3, 1]);
    return [game.dice(0), game.dice(1)];
  });
  expect(advanced).toEqual(['2//', '/1/432']);
  expect(base).toEqual(advanced);
});

test("M2: a ship with no Speed or Firepower has no say in another's turn", () => {
  const game = position([ship(5, 10, NORTH, '66/3/'), ship(5, 8, NORTH, '66//')]);
  game.take('flies 3');
  game.take('rams');
  expect([game.deciding(), game.place(0)]).toEqual([
    [0, 'flight'],
    [5, 7],
  ]);
});

describe('M3: a taken spawn point', () => {
  test('may be shifted from, past other taken points and from 6 round to 1', () => {
    const game = aboutToSpawn({}, [ship(4, 10, NORTH, '6//'), ship(4, 3, NORTH, '6//')]);
    game.take('puts a 1', [6]);
    game.take('shifts from taken spawn point 6 to 2', [1]);
    expect(game.place(0)).toEqual([11, 3]);
  });

  test('may be rerolled instead, with the same choice again', () => {
    const game = aboutToSpawn();
    game.take('puts a 1', [6]);
    game.take('rerolls', [6]);
    game.take('rerolls', [4, 1]);
    expect(game.place(0)).toEqual([18, 10]);
  });
});

test('M4: flying and rotating mark a Speed die separately, each once', () => {
  const game = position([ship(5, 10, NORTH, '/3/'), bystander(14)]);
  const [die] = game.state.ships[0].dice;
  game.take('flies 3');
  expect([die.used, die.rotated, game.offered('fly')]).toEqual([true, false, []]);
  game.take('rotates');
  expect([die.used, die.rotated, game.offered('rotate')]).toEqual([true, true, []]);
});

describe('overwatch', () => {
  const headOn = (settings = {}) => position([ship(5, 10, NORTH, '66/21/'), ship(5, 5, SOUTH, '//53')], settings);

  test('M5: an enemy that ends a move in line may be shot, in its own turn', () => {
    const game = headOn();
    game.take('flies 2');
    expect(game.deciding()).toEqual([1, 'overwatch']);
    game.take('on overwatch, fires 5+3', [3, 2]);
    expect(game.emitted('damage')).toEqual([[5, 1, 'overwatch']]);
    expect(game.deciding()).toEqual([0, 'flight']);
  });

  test('M5: it has a switch', () => {
    const game = headOn({ advanced: { overwatch: false } });
    game.take('flies 2');
    expect(game.deciding()).toEqual([0, 'flight']);
  });

  test('M6: neither rotating in the line nor crossing it draws fire', () => {
    const rotating = headOn();
    rotating.take('rotates');
    const crossing = position([ship(4, 7, SOUTH_EAST, '/2/'), ship(5, 5, SOUTH, '//53')]);
    crossing.take('flies 2');
    expect([rotating.deciding(), crossing.deciding()]).toEqual([
      [0, 'flight'],
      [0, 'flight'],
    ]);
  });

  test('M7: the watcher fires any of its unused dice, or none', () => {
    const game = headOn();
    game.take('flies 2');
    expect(
      game
        .actions()
        .map((action) => game.words(action).split(' at ')[0])
        .sort(),
    ).toEqual(['holds fire', 'on overwatch, fires 3', 'on overwatch, fires 5', 'on overwatch, fires 5+3']);
  });

  test('M8: it may fire again after the next move, with the dice that are left', () => {
    const game = headOn();
    game.take('flies 2');
    game.take('on overwatch, fires 5 ', [1]);
    expect(game.deciding()).toEqual([0, 'flight']);
    game.take('flies 1');
    expect(game.offered('overwatch')).toEqual(['on overwatch, fires 3 at p1 (15 pips) from range 2']);
  });

  test("M9: dice that fired drop by 1, and are spent until their owner's turn", () => {
    const game = headOn();
    game.take('flies 2');
    game.take('on overwatch, fires 5+3', [1, 1]);
    game.take('flies 1');
    expect([game.dice(1), game.deciding()]).toEqual(['//42', [0, 'flight']]);
    game.take('ends its turn');
    skipUpkeep(game);
    expect(game.offered('fire')).toHaveLength(3);
  });
});

describe('advanced ramming', () => {
  test('M10 and M11: the rammer ends behind the object, and both take the Speed die', () => {
    const game = position([ship(5, 10, NORTH, '66/5/'), ship(5, 8, NORTH, '66//')]);
    game.take('flies 5');
    game.take('rams');
    expect([game.place(0), game.pips()]).toEqual([
      [5, 7],
      [12, 7],
    ]);
  });

  test('M10: it must go behind, though that is farther than the die or off the board', () => {
    const game = position([ship(5, 2, NORTH, '66/1/'), bystander(14)], {
      rocks: [
        [5, 1],
        [5, 0],
      ],
    });
    game.take('flies 1');
    game.take('rams');
    game.take('rams');
    expect(game.emitted('deaths')).toEqual([[1, 0, 'edge']]);
  });

  test('M12: each object takes a rotation of its own to dodge', () => {
    const game = position([ship(5, 10, NORTH, '66/4/'), ship(5, 9, NORTH, '66//')], { rocks: [[5, 8]] });
    game.take('flies 4');
    game.take('dodges p2');
    expect([game.pips(), game.offered('dodge')]).toEqual([[16, 12], []]);
  });

  test('without it there is no dodging', () => {
    const game = position([ship(5, 10, NORTH, '/4/'), bystander(14)], {
      rocks: [[5, 8]],
      advanced: { ramming: false },
    });
    game.take('flies 4');
    expect(game.offered('dodge')).toEqual([]);
  });
});

describe('evasion', () => {
  function closingIn(settings = {}) {
    const game = position([ship(5, 10, NORTH, '66/42/'), ship(5, 8, NORTH, '66/1/')], settings);
    game.take('flies 4');
    return game;
  }

  test.each([true, false])('M13: a rotation saves both ships (advanced ramming: %s)', (ramming) => {
    const game = closingIn({ advanced: { ramming } });
    game.take('rams');
    game.take('evades');
    expect([game.pips(), game.place(0)]).toEqual([
      [18, 13],
      [5, 7],
    ]);
    expect([game.emitted('damage'), game.emitted('evasions')]).toEqual([[[0, 0, 'ram']], [[1, 1, 'evade']]]);
    expect(game.state.ships[1].dice[2].rotated).toBe(true);
  });

  test('M13: it needs an unspent rotation, and has a switch', () => {
    const spent = closingIn();
    spent.state.ships[1].dice[2].rotated = true;
    for (const game of [spent, closingIn({ advanced: { evasion: false } })]) {
      game.take('rams');
      expect(game.pips()).toEqual([14, 9]);
    }
  });

  test('M14: the mover declares first, and the target chooses only after a ram', () => {
    const [dodging, ramming] = [closingIn(), closingIn()];
    expect(dodging.deciding()).toEqual([0, 'collision']);
    dodging.take('dodges');
    ramming.take('rams');
    expect([dodging.deciding(), ramming.deciding()]).toEqual([
      [0, 'flight'],
      [1, 'evasion'],
    ]);
    ramming.take('does not evade');
    expect(ramming.pips()).toEqual([14, 9]);
  });
});

describe('groups', () => {
  test('M15: four players form 2, and six form 2 or 3', () => {
    const legal = [2, 3].flatMap((teams) =>
      [2, 3, 4, 5, 6].flatMap((players) =>
        mayhem.validate({ teams, players }).length ? [] : [`${players} in ${teams}`],
      ),
    );
    expect(legal).toEqual(['4 in 2', '6 in 2', '6 in 3']);
    expect(mayhem.validate({ teams: 3, players: 4 })).toEqual(['teams: 3 needs 6 players, but players is 4.']);
    expect(table({ players: 6, teams: 3 }).rules.tables.groups).toEqual([
      [0, 3],
      [1, 4],
      [2, 5],
    ]);
  });

  test.each([
    [3, undefined],
    [4, win([0, 2], 'kills')],
  ])('M16: the fifth counter wins for the whole group (%i before)', (before, outcome) => {
    const game = position([ship(14, 1, NORTH, '//6'), bystander(14), bystander(15), bystander(16)], { teams: 2 });
    game.state.counters[0] = before;
    game.take('fires', [1]);
    expect(game.outcome()).toEqual(outcome);
  });

  test("M17: a crash is paid for from the group's counters", () => {
    const game = position([bystander(14), bystander(15), ship(5, 0, NORTH, '/1/'), bystander(16)], { teams: 2 });
    game.state.counters.fill(2);
    for (const _ of ['p1', 'p2']) {
      game.take('ends its turn');
      skipUpkeep(game);
    }
    game.take('flies 1');
    expect(game.state.counters).toEqual([1, 2]);
  });
});
