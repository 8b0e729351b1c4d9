import { describe, expect, test } from 'vitest';
import { ENTRY_POINTS } from '../../../src/games/interlopers/field.ts';
import { blastAt, entryOf, placeAt, SHOCKWAVE, strikeAt } from '../../../src/games/interlopers/state.ts';
import { APART, aerial, BLUE, GREEN, ground, NEW_ROUND, position, RED } from './position.ts';

const UNARMED = { red: [], 'bases.gmr.attacks': 0 };

describe('interloper combat', () => {
  test('I9: each with range and sight attacks the active combatant once', () => {
    const [near, far, hidden, beyond] = [ground(0, 0), aerial(0, -10), ground(10, 6.5), ground(0, -22)];
    const game = position(
      [
        [0, 6],
        [1, 0],
      ],
      [near, far, hidden, beyond],
    );
    game.pass([6, 5]);
    expect(game.wounds()).toEqual([37, 35]);
    expect(game.emitted('damage')).toEqual([
      [3, undefined, 'interloper'],
      [0, undefined, 'interloper'],
    ]);
    expect(game.emitted('suffered')).toEqual([[3, RED, 'interloper']]);
  });

  test('I9: it is a normal ranged attack, so cover and their dexterity count', () => {
    const loss = (roll, settings = {}) => {
      const game = position(
        [
          [0, 12],
          [23, 23],
        ],
        [ground(0, 6)],
        settings,
      );
      game.pass([roll]);
      return 40 - game.wounds()[RED];
    };
    expect([loss(6), loss(7), loss(6, { 'interlopers.bonus': 1 })]).toEqual([0, 3, 3]);
  });

  test('with blockSight, one interloper screens another', () => {
    const game = position(
      [
        [0, -20],
        [23, 23],
      ],
      [ground(0, -17), ground(0.5, -15)],
      { 'interlopers.blockSight': true },
    );
    game.pass([10]);
    expect(game.wounds()[RED]).toBe(37);
  });

  test.each([
    ['up', [3, 2, 2, 1, 1, 0]],
    ['down', [3, 3, 2, 1, 1, 1]],
  ])('I10: rounding %s, hits at 8, 8.1, 16, 17, 24 and 24.1" deal %j', (rounding, damages) => {
    [8, 8.1, 16, 17, 24, 24.1].forEach((range, index) => {
      const game = position(
        [
          [-10, -22],
          [23, 23],
        ],
        [ground(range - 10, -22)],
        { 'interlopers.rounding': rounding },
      );
      game.pass(damages[index] > 0 ? [10] : []);
      expect(40 - game.wounds()[RED]).toBe(damages[index]);
    });
  });

  test.each([
    [8, 1.5],
    [16, 1],
    [24, 0.5],
  ])('against toughness 6 at %i", the mean over every face is %d', (range, mean) => {
    let total = 0;
    for (let face = 1; face <= 10; face++) {
      const game = position(
        [
          [-10, -22],
          [23, 23],
        ],
        [ground(range - 10, -22)],
      );
      game.pass([face]);
      total += 40 - game.wounds()[RED];
    }
    expect(total / 10).toBe(mean);
  });
});

describe('attacking interlopers', () => {
  test.each([0, 4])(
    'I11, I13: with dexterity %i, and in spite of cover and contact, 6 or more destroys one',
    (agility) => {
      for (const [phase, attack] of [
        ['ranged', blastAt(2)],
        ['close', strikeAt(2)],
      ]) {
        for (let face = 1; face <= 10; face++) {
          const game = position(
            [
              [0, 11],
              [1.5, 11],
            ],
            [ground(0, 12.5)],
            { phase, power: 2, 'red.agility': agility },
          );
          game.apply(attack, [face]);
          expect(game.state.interlopers[0].fielded).toBe(face < 6);
          expect(game.emitted('downed')).toEqual(face < 6 ? [] : [[1, RED, 'ground']]);
        }
      }
    },
  );

  test('without meleeAerial, strikes reach only ground ones', () => {
    const targets = (meleeAerial) =>
      position(
        [
          [0, 0],
          [23, 23],
        ],
        [ground(0, 2), aerial(2, 0)],
        { phase: 'close', 'interlopers.meleeAerial': meleeAerial },
      ).targets('strike');
    expect([targets(true), targets(false)]).toEqual([[2, 3], [2]]);
  });

  test('I12: a shockwave hits all in its area with no roll', () => {
    const game = position(
      [
        [0, 0],
        [0, -2],
      ],
      [ground(4, 0), aerial(0, 3), ground(-4.1, 0)],
      { phase: 'ranged', power: 3 },
    );
    game.apply(SHOCKWAVE);
    expect(game.state.interlopers.map((each) => each.fielded)).toEqual([false, false, true]);
    expect(game.wounds()).toEqual([40, 33]);
  });
});

describe('reinforcements', () => {
  /** Red destroys the only interloper, which ends its turn. */
  function afterDowning(places, settings = {}) {
    const game = position(places, [aerial(-20, -23)], { phase: 'ranged', power: 2, ...UNARMED, ...settings });
    game.apply(blastAt(places.length), [6]);
    return game;
  }

  test('I14: the figure goes to the player after the destroyer', () => {
    expect(afterDowning([...APART, [23, -23]]).state.interlopers[0].holder).toBe(BLUE);
  });

  test("I14: a fallen holder's figures pass on", () => {
    const game = afterDowning([APART[0], [6, 12], [23, -23]]);
    game.state.combatants[BLUE].wounds = 1;
    game.pass();
    expect(game.state.interlopers[0].holder).toBe(GREEN);
  });

  test('I15: at the end of the round it may return, unchanged, at any free point within 3" of an edge', () => {
    const game = afterDowning([APART[0], [0, 22]]);
    game.pass();
    expect([game.state.phase, game.actor()]).toEqual(['place', BLUE]);
    const points = game.offered('place').map((action) => ENTRY_POINTS[entryOf(action)]);
    expect(points.map(({ x, y }) => 24 - Math.max(Math.abs(x), Math.abs(y)))).toEqual(Array(11).fill(2));
    game.apply(placeAt(2, 0), NEW_ROUND);
    expect(game.state.interlopers[0]).toMatchObject({ type: 'aerial', fielded: true, at: { x: 0, y: -22 } });
    expect(game.emitted('placed')).toEqual([[1, BLUE, 'aerial']]);
  });

  test('I15: holders place in initiative order, and may keep a figure', () => {
    const game = position(APART, [ground(0, 0), ground(0, 3)]);
    Object.assign(game.state.interlopers[0], { fielded: false, holder: RED });
    Object.assign(game.state.interlopers[1], { fielded: false, holder: BLUE });
    Object.assign(game.state, { initiative: [BLUE, RED], turn: 1 });
    game.pass();
    expect(game.actor()).toBe(BLUE);
    game.pass();
    expect(game.actor()).toBe(RED);
    game.pass(NEW_ROUND);
    expect(game.state.interlopers.map(({ holder }) => holder)).toEqual([RED, BLUE]);
  });

  test('without reinforce, it never returns', () => {
    const game = afterDowning(APART, { 'interlopers.reinforce': false });
    game.pass(NEW_ROUND);
    expect([game.state.round, game.state.phase]).toEqual([2, 'move']);
  });
});
