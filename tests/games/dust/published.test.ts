import { describe, expect, test } from 'vitest';
import { lead } from '../../../src/games/dust/actions.ts';
import dust from '../../../src/games/dust/index.ts';
import { ALLIES, AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { beginRound } from '../../../src/games/dust/rounds.ts';
import { startGame } from '../../support/play.ts';
import { BLANK, blanks, HIT, hits, INITIATIVE, idleUntil, position } from './position.ts';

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

describe('the portal', () => {
  const ROLLS = { 'portal.rolls': 'separate' };
  const names = (units) => [...new Set(units.map(({ card }) => card.name))];

  function newRound(game, rolls) {
    game.withRolls(INITIATIVE, (play) => beginRound(game.state, play));
    game.apply(lead(HAZARDS), rolls);
    return game;
  }

  test('while it runs, a target brings a creature, which shows where the portal is', () => {
    const game = newRound(position({ hiddenPortal: true }, ROLLS), [HIT]);
    expect(names(game.subjects('arrive'))).toEqual(['utahraptors', 'rex', 'triceratops', 'ankylosaur', 'pterosaurs']);
    game.choose('arrive');
    expect([game.portal.hidden, names(game.subjects('activate'))]).toEqual([false, ['utahraptors']]);
  });

  test('aliens cannot be called in the first round', () => {
    const game = position({ monsters: [['rex', 3, 3]], turn: HAZARDS }, ROLLS);
    expect(game.kinds()).toEqual(['activate']);
  });

  test('from the second, a "+" brings one alien, which takes two actions at once', () => {
    const game = newRound(position({}, ROLLS), [BLANK]);
    game.choose('summon', [HIT]);
    expect(names(game.subjects('arrive'))).toEqual(['sentinels', 'tripod']);
    game.choose('arrive');
    expect([game.state.phase, game.state.activation.actionsLeft]).toEqual(['activation', 2]);
    game.choose('end');
    idleUntil(game, () => game.state.turn === HAZARDS || game.state.round === 3);
    expect(game.state.round).toBe(3);
  });

  test('a failed roll for aliens costs the turn', () => {
    const game = newRound(position({ monsters: [['rex', 3, 3]] }, ROLLS), [BLANK]);
    game.choose('summon', [BLANK]);
    expect(dust.actor(game.state)).toBe(ALLIES);
  });

  test('merged rolls have no free roll, and the paid one brings any hazard', () => {
    const game = newRound(position({}, { 'portal.rolls': 'merged' }), []);
    game.choose('summon', [HIT]);
    expect(names(game.subjects('arrive'))).toHaveLength(7);
  });

  test.each([true, false])('a shutdown needs a target and stops the rolls (offStopsAliens %s)', (stops) => {
    const game = position({ allies: [['joe', 4, 7]] }, { ...ROLLS, 'portal.offStopsAliens': stops });
    game.activate(game.allies[0]);
    game.choose('shutdown', [BLANK]);
    game.choose('shutdown', [HIT]);
    expect(game.emitted('portal')).toEqual([[1, ALLIES, 'shutdown']]);
    expect(newRound(game, []).kinds().includes('summon')).toBe(!stops);
  });

  test('only a unit at the machine may work it, and only as often as portal.tries allows', () => {
    const game = position({ allies: [['joe', 3, 7]] });
    game.activate(game.allies[0]);
    expect(game.kinds()).not.toContain('shutdown');
    const once = position({ allies: [['joe', 4, 7]] }, { 'portal.tries': 1 });
    once.activate(once.allies[0]);
    once.choose('shutdown', [BLANK]);
    expect(once.kinds()).not.toContain('shutdown');
  });

  test('four crates, set off on a target, destroy it', () => {
    const game = position({ allies: [['gunners', 4, 7]] });
    game.state.portal.pile = 3;
    game.activate(game.allies[0]);
    expect(game.kinds()).not.toContain('ignite');
    game.choose('stack');
    game.choose('ignite', [BLANK]);
    idleUntil(game, () => game.state.round === 2 && game.kinds().includes('ignite'));
    game.choose('ignite', [HIT]);
    expect([game.allies[0].crates, game.portal.gone]).toEqual([0, true]);
    expect(game.emitted('portal')).toEqual([[1, ALLIES, 'crates']]);
  });

  test('otherwise it has armour 7 and 12 strength', () => {
    const game = position({ allies: [['blackhawk', 3, 7]] });
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.portal, hits(3));
    expect(game.portal.health).toBe(9);
  });

  test('a hit that kills does it only portal.skull damage', () => {
    const game = position({ allies: [['hotDog', 3, 7]] }, { 'portal.skull': 5 });
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.portal, [HIT]);
    expect(game.portal.health).toBe(7);
  });
});

describe('victory', () => {
  const DEPOSITS = [1, 2, 3, 4].map((x) => [x, 3]);
  const holding = (count) => DEPOSITS.slice(0, count).map(([x, y]) => ['gunners', x, y]);

  function ending(layout, settings = {}, change = (_game) => {}) {
    const game = position({ deposits: DEPOSITS, ...layout }, { rounds: 1, ...settings });
    change(game);
    idleUntil(game, () => false);
    const { result, sides, reason } = game.outcome();
    return [result, ...sides, reason];
  }

  test.each([
    [1, 'marginal'],
    [2, 'substantive'],
    [3, 'substantive'],
    [4, 'decisive'],
  ])('a lead of %i deposits is %s', (count, grade) => {
    expect(ending({ allies: holding(count) })).toEqual(['win', ALLIES, grade]);
  });

  test('a smaller lead is a draw, which hazards lose', () => {
    expect(ending({ allies: holding(1) }, { 'vp.crystal': 24 })).toEqual(['draw', ALLIES, AXIS, 'draw']);
  });

  test('the artifact scores 100 for the only army beside it', () => {
    const axis = [['lara', 6, 7]];
    expect(ending({ axis })).toEqual(['win', AXIS, 'decisive']);
    expect(ending({ axis, allies: holding(1) })).toEqual(['win', AXIS, 'substantive']);
    expect(ending({ axis, allies: [['joe', 4, 7]] })[0]).toBe('draw');
    expect(ending({ axis, monsters: [['rex', 4, 7]] }, { hazardsContest: true })[0]).toBe('draw');
  });

  test('destroying it scores the share in vp.destroy', () => {
    const destroyed = ({ state }) => Object.assign(state.portal, { destroyedBy: AXIS });
    expect(ending({}, {}, destroyed)).toEqual(['win', AXIS, 'decisive']);
    expect(ending({}, { 'vp.destroy': 0.5 }, destroyed)).toEqual(['win', AXIS, 'substantive']);
  });

  test.each([
    [{}, [100, 0, 0, 0]],
    [{ lastArmyTakesAll: true, 'vp.kill': 2 }, [100, 100, 0, 42]],
  ])('wiping out the enemy ends the game and secures the portal (%o)', (settings, points) => {
    const game = position({ allies: [['blackhawk', 9, 0]], deposits: DEPOSITS }, settings);
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.axis[0], hits(4));
    expect(game.outcome()).toMatchObject({ sides: [ALLIES], reason: 'decisive' });
    dust.finish(game.state, game.play);
    expect(game.emitted('points').map(([amount]) => amount)).toEqual([...points, 0, 0, 0, 0]);
    expect(game.emitted('timeUp')[0][0]).toBe(0);
  });

  test('hazards win if both armies die together', () => {
    const game = position({ allies: [['rhino', 10, 0]] });
    game.allies[0].health = 1;
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.axis[0], hits(5));
    expect(game.outcome()).toMatchObject({ result: 'win', sides: [HAZARDS] });
  });
});
