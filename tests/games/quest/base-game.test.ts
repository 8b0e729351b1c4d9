import { describe, expect, test } from 'vitest';
import { valuesOf } from '../../../src/engine/resolve-params.ts';
import { DECLINE, END, ESCAPE, healOn, MEDKIT, RESCUE, STAY } from '../../../src/games/quest/actions.ts';
import { enemyPhase } from '../../../src/games/quest/enemy-phase.ts';
import quest from '../../../src/games/quest/index.ts';
import { NONE } from '../../../src/games/quest/state.ts';
import { startGame } from '../../support/play.ts';
import { cardOf, placeOf, position } from './position.ts';

const NO_EVENT = 2;
const MISS = 1;
/** A second warrior, so that the first one's activation ends without the rest of the turn being played. */
const REAR = ['medic', 0, 2];
const FAR_OFF = ['brute', 11, 2];

describe('set-up', () => {
  test('the party stands two abreast, the first seats in front', () => {
    const { state } = startGame(quest, { eventOn: 0 });
    expect(state.warriors.map(({ square }) => placeOf(square).join())).toEqual(['1,1', '1,2', '0,1', '0,2']);
    expect([state.dungeon.revealed, state.enemies, state.turn]).toEqual([1, [], 1]);
  });

  test('warriors of one row get sides of their own', () => {
    expect(quest.sides({ party: ['scout', 'scout', 'scout2', 'scout'] })).toEqual([
      'scout',
      'scout3',
      'scout2',
      'scout4',
    ]);
  });

  test.each([
    [{ rooms: 0 }, 'rooms (0) and corridors (11) must come to at least 12'],
    [{ 'events.mob.aMax': 2 }, 'events.mob.aMin (5) must not be above aMax (2)'],
    [{ 'enemies.brute.range': 6 }, 'enemies.brute has a gun'],
    [{ 'events.mob.bMax': 2 }, 'events.mob.b names no enemy'],
    [{ 'objectives.new': { aCount: 2 } }, 'objectives.new.a names no enemy'],
  ])('%j is refused', (settings, message) => {
    expect(quest.validate(valuesOf(quest.params, settings))).toEqual([expect.stringContaining(message)]);
  });
});

describe('events', () => {
  const alone = (settings?) => position('CC', [['sergeant', 1, 1]], [], settings);

  test('only a roll of `eventOn` or less draws a card, even in a fight', () => {
    const game = position('CC', [['sergeant', 1, 1]], [FAR_OFF], { eventOn: 2 });
    game.stack('cache');
    game.playFrom('event', [3]);
    expect(game.state.medkits).toBe(2);
    game.playFrom('event', [2]);
    expect([game.state.medkits, game.emitted('events')]).toEqual([3, [[1, undefined, 'cache']]]);
  });

  test('a trap ignores armour, and salvage pays each living warrior', () => {
    const game = position('CC', [['sergeant', 1, 1], REAR]);
    game.draw('trap', [2, 5]);
    game.draw('salvage', [3, 6]);
    expect([game.wounds(), game.emitted('damage')]).toEqual([[20, 15], [[5, undefined, 'trap']]]);
    expect(game.emitted('gold').map(([gold]) => gold)).toEqual([30, 60]);
  });

  test.each([
    [1, [6], 10],
    [1.5, [1, false], 7],
    [1.5, [1, true], 8],
    [0, [6], 0],
  ])('a mob of 5 to 10 at scale %d, on %j, has %i', (enemyScale, rolls, count) => {
    const game = alone({ enemyScale });
    game.draw('mob', rolls);
    expect(game.state.enemies).toHaveLength(count);
  });

  test('an empty deck is made afresh', () => {
    const game = alone();
    game.state.eventDeck.length = 0;
    game.state.cardsLeft.fill(0);
    game.playFrom('event', [1]);
    expect([game.state.eventDeck.length, game.emitted('events').length]).toEqual([18, 1]);
  });
});

describe('exploring', () => {
  function atDoor(layout, party = [['sergeant', 5, 1]], settings = {}) {
    const game = position(layout, party, [], { ...cardOf('gretchin'), ...settings });
    game.state.entered = game.state.resolved = 1;
    game.stack('test');
    return game;
  }

  test.each([
    ['at the doorway', 3, 1, [], 2],
    ['beside the doorway', 3, 0, [], 1],
    ['short of the doorway', 2, 1, [], 1],
    ['at the doorway during a fight', 3, 1, [['gretchin', 0, 0]], 1],
  ])('a warrior %s', (_, x, y, foes, revealed) => {
    const game = position('R', [['sergeant', x, y]], foes);
    game.playFrom('exploration', [NO_EVENT]);
    expect(game.state.dungeon.revealed).toBe(revealed);
  });

  test("a room's event waits for the end of the turn, and comes only once", () => {
    const game = atDoor('CR', [['sergeant', 5, 1], REAR]);
    game.move(6, 1);
    expect(game.state.enemies).toEqual([]);
    game.apply(STAY);
    expect(game.kinds()).toEqual(['place']);
    game.apply(game.actions()[0], [NO_EVENT]);
    game.playFrom('room', [NO_EVENT]);
    expect(game.emitted('events')).toHaveLength(1);
  });

  test('a corridor has no event', () => {
    const game = atDoor('CC');
    game.move(6, 1, [NO_EVENT]);
    expect(game.emitted('events')).toEqual([]);
  });

  test("`roomOnly` keeps a room's enemies inside it", () => {
    const columns = (roomOnly) => {
      const game = atDoor('CR', undefined, { roomOnly });
      game.move(6, 1);
      return new Set(game.pairs().map(([x]) => x));
    };
    expect([columns(false), columns(true)]).toEqual([new Set([0]), new Set([9])]);
  });

  test('the objective room rolls on its own table, and clearing it wins for the dead too', () => {
    const game = atDoor('CO', [['sergeant', 5, 1], REAR]);
    Object.assign(game.state.warriors[1], { wounds: 0, square: NONE });
    game.move(6, 1, [2]);
    expect([game.emitted('events'), game.state.enemies.length]).toEqual([[[1, undefined, 'nest']], 7]);
    expect(game.outcome()).toBeUndefined();
    game.state.enemies.length = 0;
    expect(game.outcome()).toEqual({ result: 'win', sides: [0, 1], reason: 'cleared' });
  });

  test('the party is lost after `maxTurns`', () => {
    const game = position('CC', [['sergeant', 1, 1]], [], { maxTurns: 2 });
    game.apply(STAY, [NO_EVENT]);
    expect(game.outcome()).toBeUndefined();
    game.apply(STAY);
    expect(game.outcome()).toMatchObject({ result: 'defeat', reason: 'lost' });
  });
});

describe('a warrior', () => {
  const pinned = () => position('CC', [['sergeant', 4, 1], REAR], [['brute', 5, 1]]);

  test('who starts beside an enemy cannot move or shoot', () => {
    const game = pinned();
    expect(game.kinds()).toEqual(['escape', 'stay']);
    game.apply(STAY);
    expect(game.kinds()).toEqual(['end', 'fight']);
  });

  test('has one try at escaping, and may still fight if he fails', () => {
    const game = pinned();
    game.apply(ESCAPE, [4]);
    expect(game.kinds()).toEqual(['end', 'fight']);
  });

  test('who escapes may move and shoot', () => {
    const game = pinned();
    game.apply(ESCAPE, [5]);
    expect([game.canReach(0, 1), game.canReach(8, 2), game.canReach(9, 2)]).toEqual([true, true, false]);
    game.move(0, 1);
    expect(game.kinds()).toEqual(['end', 'shoot']);
  });

  test('makes his blows or his shots, but not some of each', () => {
    const game = position('CC', [['sergeant', 3, 1], REAR], [['brute', 5, 1]]);
    game.move(4, 1);
    expect(game.kinds()).toEqual(['end', 'fight', 'shoot']);
    game.fight(5, 1, [MISS]);
    expect(game.kinds()).toEqual(['end', 'fight']);
    game.fight(5, 1, [4, 3]);
    expect([game.actor(), game.state.enemies[0].wounds]).toEqual([1, 12]);
  });

  test('picks a target for each shot, in range and no deeper than the gloom', () => {
    const foes = [10, 11, 12].map((x) => ['gretchin', x, 1]);
    const game = position('CCC', [['gunner', 5, 1], REAR], foes);
    game.apply(STAY);
    expect(game.targets('shoot').map(([x]) => x)).toEqual([10, 11]);
    game.shoot(10, 1, [4, 6]);
    game.shoot(11, 1, [3]);
    expect(game.emitted('damage').map(([amount]) => amount)).toEqual([2, 0]);
    expect([game.emitted('overkill'), game.emitted('gold')]).toEqual([[[5, 0, 'gun']], [[20, 0, undefined]]]);
    expect(game.actor()).toBe(1);
  });

  test.each([true, false])('who kills the last enemy may find a medkit: %s', (found) => {
    const game = position('CC', [['scout', 1, 1], REAR], [['gretchin', 5, 1]]);
    game.apply(STAY);
    game.shoot(5, 1, [6, 6, found]);
    expect(game.state.medkits).toBe(found ? 3 : 2);
  });
});

describe('a death-blow', () => {
  function firstKill(settings, wounds = 2) {
    const foes = [['gretchin', 2, 0, 0, wounds], ['gretchin', 2, 1], ['gretchin', 2, 2], ['gretchin', 0, 0], FAR_OFF];
    const game = position('RRR', [['gunner', 1, 1], REAR], foes, settings);
    game.apply(STAY);
    game.fight(2, 0, [6, 6]);
    return game;
  }

  test('goes to an enemy beside both, chains, and ends at a miss', () => {
    const game = firstKill({});
    expect(game.targets('fight')).toEqual([[2, 1]]);
    game.fight(2, 1, [6, 6]);
    expect(game.targets('fight')).toEqual([[2, 2]]);
    game.fight(2, 2, [MISS]);
    expect(game.actor()).toBe(1);
  });

  test.each([
    ['unwounded', 1, false],
    ['any', 1, true],
    ['off', 2, false],
  ])('with `%s`, after killing an enemy with %i of 2 wounds: %s', (deathblow, wounds, earned) => {
    expect(firstKill({ deathblow }, wounds).actor() === 0).toBe(earned);
  });

  test('uses up none of his blows', () => {
    const game = firstKill({ 'warriors.gunner.attacks': 2 });
    game.fight(2, 1, [MISS]);
    expect(game.targets('fight')).toHaveLength(3);
  });
});

describe('an enemy', () => {
  function acts(party, foe, rolls, settings?) {
    const game = position('CCC', party, [foe], settings);
    const again = (more) => game.withRolls(more, (play) => enemyPhase(game.state, play));
    again(rolls);
    return { ...game, again, enemy: game.state.enemies[0], column: () => placeOf(game.state.enemies[0].square)[0] };
  }
  const WALL = [
    ['sergeant', 2, 1],
    ['gunner', 2, 2],
  ];

  test('fights its own warrior if it can, and turns to another when he falls', () => {
    const game = acts([WALL[0], ['gunner', 2, 2, 3]], ['brute', 3, 1, 1], [3, 2, 3, 4, 1, 1]);
    expect([game.wounds(), game.emitted('overkill')]).toEqual([[19, 0], [[1, undefined, 'brute']]]);
  });

  test('beside a warrior fights him, though it has a gun and another target', () => {
    expect(acts([WALL[0], REAR], ['guardsman', 3, 1, 1], [4, 6]).wounds()).toEqual([16, 20]);
  });

  test('cannot pass warriors, and fights those who bar its way', () => {
    const game = acts([...WALL, REAR], ['poxwalker', 5, 1, 2], [1, 2, 6, 1]);
    expect([game.column(), game.wounds()]).toEqual([3, [20, 19, 20]]);
  });

  test('with a gun comes only as far as its range, fires, and then holds its ground', () => {
    const game = acts(WALL, ['gretchin', 10, 1], [1, MISS]);
    game.again([MISS]);
    expect([game.column(), game.emitted('damage').length]).toEqual([8, 2]);
  });

  test('with `shootersClose` charges after its first shot', () => {
    const game = acts(WALL, ['gretchin', 8, 1], [MISS], { shootersClose: true });
    game.again([1]);
    expect(game.column()).toBe(4);
  });

  test('whose warrior is down takes another', () => {
    const game = acts([['sergeant', 2, 1, 0], WALL[1]], ['guardsman', 10, 1, 0], [4, 1]);
    expect([game.enemy.target, game.wounds()]).toEqual([1, [0, 19]]);
  });
});

describe('healing', () => {
  const downed = (settings?) => {
    const game = position(
      'CC',
      [
        ['sergeant', 1, 1],
        ['gunner', 1, 2, 0],
      ],
      [],
      settings,
    );
    game.apply(STAY, settings ? [NO_EVENT] : []);
    return game;
  };

  test('a medic heals himself or a neighbour, never past starting wounds', () => {
    const game = position('CC', [
      ['medic', 1, 1, 9],
      ['gunner', 2, 2, 19],
      ['scout', 3, 1, 5],
      ['sergeant', 0, 1],
    ]);
    game.apply(STAY);
    expect(game.actions()).toEqual([healOn(0), healOn(1), MEDKIT, END]);
    game.apply(healOn(1), [3]);
    expect([game.wounds(), game.emitted('healed')]).toEqual([[9, 20, 5, 20], [[1, 1, undefined]]]);
  });

  test('a medkit restores a D6 in place of attacking', () => {
    const game = position('CC', [['sergeant', 1, 1, 9], REAR], [['brute', 5, 1]]);
    game.apply(STAY);
    game.apply(MEDKIT, [6]);
    expect([game.wounds()[0], game.state.medkits, game.actor()]).toEqual([15, 1, 1]);
  });

  test('a downed warrior misses his go, and decides on his rescue at the end of the turn', () => {
    const game = downed();
    expect([game.actor(), game.actions()]).toEqual([1, [RESCUE, DECLINE]]);
    game.apply(RESCUE, [4, NO_EVENT]);
    expect([game.wounds(), game.state.medkits, game.state.turn]).toEqual([[20, 4], 1, 2]);
  });

  test('he dies if he declines, or if there is no medkit', () => {
    const declined = downed();
    declined.apply(DECLINE, [NO_EVENT]);
    for (const game of [declined, downed({ medkits: 0 })]) {
      expect([game.state.warriors[1].square, game.emitted('deaths')]).toEqual([NONE, [[1, 1, undefined]]]);
    }
  });

  test('when the last warrior falls the party is wiped out, medkits or no', () => {
    const game = position('CC', [['sergeant', 1, 1, 2]]);
    game.draw('trap', [1, 6]);
    quest.finish(game.state, game.play);
    expect([game.outcome().reason, game.emitted('deaths').length]).toEqual(['wiped', 1]);
  });
});
