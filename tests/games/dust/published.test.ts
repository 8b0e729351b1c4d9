import { describe, expect, test } from 'vitest';
import dust from '../../../src/games/dust/index.ts';
import { ALLIES, AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { beginRound } from '../../../src/games/dust/rounds.ts';
import { startGame } from '../../support/play.ts';
import { BLANK, blanks, HIT, hits, idleUntil, position } from './position.ts';

describe('forces', () => {
  test.each([ALLIES, AXIS])('army %i has walkers of armour 4, 4 and 3, six squads and two heroes', (side) => {
    const { params } = startGame(dust).rules;
    const rows = [params.allies, params.axis][side].map((name) => params.units[name]);
    const withRole = (role) => rows.filter((row) => row.role === role);
    expect(withRole('walker').map(({ armour }) => armour)).toEqual(['v4', 'v4', 'v3']);
    expect([withRole('squad').length, withRole('hero').length]).toEqual([6, 2]);
  });

  test('doubling doubles all three', () => {
    expect(startGame(dust, { doubled: true }).rules.tables.forces.map(({ length }) => length)).toEqual([22, 22, 16]);
  });

  test('armies enter by opposite short edges', () => {
    const game = position({ allies: [['gunners']], axis: [['battleGren']] });
    game.activate(game.allies[0]);
    expect([game.actions().length, game.canReach(0, 0), game.canReach(0, 7)]).toEqual([8, true, true]);
    game.move(0, 3);
    game.choose('end');
    game.activate(game.axis[0]);
    expect([game.actions().length, game.canReach(11, 0), game.canReach(11, 7)]).toEqual([8, true, true]);
  });
});

test('all three sides roll for initiative, and ties roll again', () => {
  const game = position({});
  const tie = [HIT, BLANK, BLANK];
  game.withRolls([...tie, ...tie, ...hits(2), BLANK, ...blanks(3), ...tie], (play) => beginRound(game.state, play));
  expect(game.state.ranking).toEqual([HAZARDS, AXIS, ALLIES]);
  expect([dust.actor(game.state), game.offered('lead').length]).toEqual([HAZARDS, 3]);
});

describe('spotting', () => {
  const facing = (x, terrain = [['jungle', x, 3]], chit = 'rex') =>
    position({ allies: [['gunners', 0, 3]], chits: [[chit, x, 3]], terrain });

  test('a chit in the open is seen at any range, with no roll and no action', () => {
    const game = facing(9, []);
    game.activate(game.allies[0]);
    expect(game.chits[0]).toMatchObject({ hidden: false, health: 6 });
    expect(game.state.activation.actionsLeft).toBe(2);
  });

  test('a blank is removed when seen', () => {
    const game = facing(9, [], 'blank');
    game.activate(game.allies[0]);
    expect(game.chits[0].gone).toBe(true);
  });

  /** The chances asked of the dice when the first Allied unit is activated. */
  function spotChances(game) {
    const asked = [];
    const dice = { stream: () => dice, chance: (chance) => asked.push(chance) < 0 };
    dust.apply(game.state, game.actions()[0], { ...game.play, dice });
    return asked;
  }

  test('in cover it takes a blank if adjacent, a target within weapon range, and cannot be done further', () => {
    expect([1, 2, 4, 5].map((x) => spotChances(facing(x)))).toEqual([[2 / 3], [1 / 3], [1 / 3], []]);
  });

  test('a chit that has crept takes only a blank, in that round and the next', () => {
    const chancesIn = (round) => {
      const terrain = [['swamp', 2, 3]];
      const game = position({ allies: [['gunners', 0, 3]], chits: [['rex', 3, 3]], terrain, turn: HAZARDS });
      game.activate(game.chits[0]);
      game.creep(2, 3);
      game.state.round = round;
      return spotChances(game);
    };
    expect([1, 2, 3].map(chancesIn)).toEqual([[2 / 3], [2 / 3], [1 / 3]]);
  });

  test('a chit deep in the jungle cannot be spotted', () => {
    const jungle = [1, 2].map((x) => ['jungle', x, 3]);
    expect(spotChances(facing(2, jungle))).toEqual([]);
  });

  test('a hidden chit cannot be attacked, is rolled for once an activation, and is found by contact', () => {
    const game = facing(2);
    game.activate(game.allies[0], [BLANK]);
    expect(game.kinds()).toEqual(['end', 'move']);
    game.move(1, 3);
    game.choose('probe');
    expect(game.chits[0].hidden).toBe(false);
    expect(game.emitted('spots')).toEqual([[0, ALLIES, undefined]]);
  });

  test('a unit that moves into sight spots freely and may attack; the hazard then stays on the table', () => {
    const game = position({ allies: [['gunners', 0, 2]], chits: [['pterosaurs', 3, 3]], terrain: [['cliff', 1, 2]] });
    game.activate(game.allies[0]);
    expect(game.chits[0].hidden).toBe(true);
    game.move(0, 3);
    expect(game.kinds()).toContain('attack');
    game.move(0, 2);
    idleUntil(game, () => game.state.round === 3);
    expect(game.chits[0].hidden).toBe(false);
  });

  test('seeing the false site shows where the portal is', () => {
    const game = position({ allies: [['joe', 5, 0]], terrain: [['cliff', 5, 1]], hiddenPortal: true });
    game.activate(game.allies[0]);
    expect([game.falseSite.gone, game.portal.hidden, game.portal.health]).toEqual([true, false, 12]);
  });
});

describe('ambush', () => {
  function charge(reactor, terrain) {
    const game = position({ allies: [[reactor, 0, 3]], chits: [['utahraptors', 3, 3]], terrain, turn: HAZARDS });
    game.activate(game.chits[0]);
    game.choose('spring');
    game.move(1, 3);
    return game;
  }
  const JUNGLE = [['jungle', 3, 3]];

  test.each([
    ['gunners', 1],
    ['reconBoys', 2],
    ['joe', 3],
  ])('%s react on %i dice, but on one fewer to an ambusher from cover', (reactor, dice) => {
    charge(reactor, []).choose('react', blanks(dice));
    const ambushed = charge(reactor, JUNGLE);
    expect(ambushed.emitted('ambushes')).toEqual([[1, HAZARDS, 'utahraptors']]);
    if (dice === 1) expect(ambushed.state.phase).toBe('activation');
    else ambushed.choose('react', blanks(dice - 1));
  });
});

describe('massive impact', () => {
  function bite(victim, rolls, settings = {}) {
    const game = position(
      {
        axis: [
          [victim, 8, 3],
          ['lara', 11, 0],
        ],
        monsters: [['rex', 7, 3]],
        turn: HAZARDS,
      },
      settings,
    );
    game.activate(game.monsters[0]);
    game.choose('attack');
    game.aim(game.axis[0], rolls);
    return game;
  }

  test('a hit earns one more die, which destroys a walker', () => {
    expect(bite('ludwig', [HIT, HIT, BLANK, BLANK]).axis[0].health).toBe(2);
    expect(bite('ludwig', [HIT, BLANK, BLANK, HIT]).emitted('damage')).toEqual([
      [1, HAZARDS, 'jaws'],
      [3, HAZARDS, 'massive'],
    ]);
  });

  test('there is no die without a hit, nor against infantry', () => {
    expect(bite('ludwig', blanks(3)).axis[0].health).toBe(4);
    expect(bite('sigrid', [HIT, ...blanks(5)]).axis[0].health).toBe(3);
  });

  test('massivePerHit rolls a die for each hit', () => {
    expect(bite('ludwig', [HIT, HIT, BLANK, BLANK, HIT], { massivePerHit: true }).axis[0].gone).toBe(true);
  });

  test('a creature that dies striking back may still topple its killer', () => {
    const game = position({
      axis: [
        ['luther', 8, 3],
        ['lara', 11, 0],
      ],
      monsters: [['rex', 7, 3]],
      turn: AXIS,
    });
    game.monsters[0].health = 1;
    game.activate(game.axis[0]);
    game.choose('attack');
    game.choose('hold');
    game.aim(game.monsters[0], [HIT, HIT, BLANK, BLANK, HIT]);
    expect([game.monsters[0].gone, game.axis[0].gone]).toEqual([true, true]);
  });
});

describe('Hell Boys react to two charging Utahraptors', () => {
  function flame(manner, flamers, settings = {}) {
    const game = position({ allies: [['hellBoys', 0, 3]], monsters: [['utahraptors', 3, 3]], turn: HAZARDS }, settings);
    const [pack] = game.monsters;
    game.activate(pack);
    game.move(1, 3);
    game.choose('react', [HIT]);
    game.aim(pack);
    game.aim(pack);
    game.choose(manner, [...blanks(3), ...flamers]);
    return pack.beasts;
  }

  test('both flamers on one beast kill only that one', () => expect(flame('focus', hits(2))).toEqual([0, 3]));
  test('one at each may kill both', () => expect(flame('spread', hits(2))).toEqual([0, 0]));
  test('each hit kills', () => expect(flame('spread', [BLANK, HIT])).toEqual([3, 0]));
  test('without flameKills they take the listed damage', () => {
    expect(flame('spread', hits(2), { flameKills: false })).toEqual([2, 2]);
  });
});
