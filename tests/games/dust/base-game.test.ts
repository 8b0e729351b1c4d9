import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellOf, kindOf } from '../../../src/games/dust/actions.ts';
import { ALLIES, AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { BLANK, blanks, HIT, hits, position } from './position.ts';

function active(layout, settings = {}) {
  const game = position(layout, settings);
  game.activate(game.allies[0]);
  return game;
}

describe('moving', () => {
  /** Tries every walk, one step at a time. */
  function walk(kinds, x, y, left, hasCut, ends) {
    for (const [across, down] of [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]))) {
      const kind = kinds.get(`${x + across},${y + down}`);
      const cost = across && down && hasCut ? 2 : 1;
      if (!kind || cost > left || ['lake', 'enemy'].includes(kind)) continue;
      if (kind !== 'friend') ends.add(`${x + across},${y + down}`);
      if (kind !== 'swamp') walk(kinds, x + across, y + down, left - cost, hasCut || Boolean(across && down), ends);
    }
    return ends;
  }

  test('the moves offered are those that a search of every walk finds', () => {
    const square = fc.constantFrom('clear', 'clear', 'clear', 'swamp', 'lake', 'friend', 'enemy');
    const property = fc.property(
      fc.array(square, { minLength: 35, maxLength: 35 }),
      fc.integer({ min: 1, max: 4 }),
      (drawn, move) => {
        const squares = drawn.map((kind, index) => [index === 16 ? 'start' : kind, index % 7, Math.floor(index / 7)]);
        const only = (...kinds) => squares.filter(([kind]) => kinds.includes(kind));
        const units = (kind, row) => only(kind).map(([, x, y]) => [row, x, y]);
        const moat = [...Array(8).keys()].flatMap((i) => [
          ['lake', 7, i],
          ['lake', i, 5],
        ]);
        const game = active(
          {
            allies: [['gunners', 2, 2], ...units('friend', 'gunners')],
            axis: [['lara', 11, 0], ...units('enemy', 'battleGren')],
            terrain: [...only('swamp', 'lake'), ...moat],
          },
          { 'units.gunners.move': move },
        );
        const kinds = new Map(squares.map(([kind, x, y]) => [`${x},${y}`, kind === 'start' ? 'friend' : kind]));
        const offered = game
          .offered('move')
          .map((action) => `${cellOf(action) % 12},${Math.floor(cellOf(action) / 12)}`);
        expect(offered.sort()).toEqual([...walk(kinds, 2, 2, move, false, new Set())].sort());
      },
    );
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('jump crosses a lake but cannot land in it', () => {
    const game = active({
      allies: [['hammers', 0, 0]],
      terrain: [
        ['lake', 1, 0],
        ['lake', 1, 1],
        ['lake', 0, 1],
      ],
    });
    expect([game.canReach(2, 0), game.canReach(1, 0), game.canReach(2, 2)]).toEqual([true, false, false]);
  });

  test('fast adds a square to the first move only', () => {
    const game = active({ allies: [['bbq', 0, 3]] });
    game.move(2, 3);
    expect([game.canReach(3, 3), game.canReach(4, 3)]).toEqual([true, false]);
  });
});

describe('attacking', () => {
  function shoot(shooter, victim, rolls, { terrain = [], manner = 'attack' } = {}) {
    const game = active({
      allies: [[shooter, 2, 3]],
      axis: [
        [victim, 4, 3],
        ['hans', 11, 0],
      ],
      terrain,
    });
    game.choose(manner);
    game.aim(game.axis[0], game.kinds().includes('hold') ? [] : rolls);
    if (game.state.phase === 'aim') game.choose('hold', rolls);
    return game;
  }

  test('a unit attacks once, and may then move', () => {
    expect(shoot('blackhawk', 'lara', blanks(4)).kinds()).toEqual(['end', 'move']);
  });

  test('a sustained attack rerolls misses once, and takes both actions', () => {
    const game = shoot('blackhawk', 'lara', [HIT, ...blanks(3), HIT, ...blanks(2)], { manner: 'sustain' });
    expect([game.axis[0].health, game.state.turn]).toEqual([2, AXIS]);
  });

  test('soft cover cancels on a hit and hard cover on a blank, for infantry only', () => {
    const cover = [HIT, BLANK, BLANK];
    const left = (ground, victim, rolls) =>
      shoot('blackhawk', victim, rolls, { terrain: [[ground, 4, 3]] }).axis[0].health;
    expect(left('jungle', 'lara', [...hits(3), BLANK, ...cover])).toBe(2);
    expect(left('rocks', 'lara', [...hits(3), BLANK, ...cover])).toBe(3);
    expect(left('rocks', 'ludwig', [...hits(3), BLANK, BLANK])).toBe(1);
  });

  test('flame ignores cover, and rolls for each soldier', () => {
    const game = shoot('hotDog', 'battleGren', [...hits(2), ...blanks(3)], { terrain: [['rocks', 4, 3]] });
    expect(game.axis[0].models).toBe(3);
  });

  test('damage beyond the last health is overkill, except from a hit that kills', () => {
    const game = shoot('blackhawk', 'hans', hits(5));
    expect([game.emitted('damage'), game.emitted('overkill')]).toEqual([[[3, ALLIES, 'piat']], [[2, ALLIES, 'piat']]]);
    expect(game.emitted('losses')).toEqual([[24, AXIS, 'hans']]);
    expect(shoot('hotDog', 'hans', [HIT]).emitted('overkill')).toEqual([[0, ALLIES, 'napalm']]);
  });

  test('casualties give up the first weapon before the second', () => {
    const { lines } = position({}).rules.tables.cards.units.hellBoys;
    expect(lines.map(({ copies }) => copies.join(''))).toEqual(['000123', '012222', '012345']);
  });

  test('heavy hits on a pack fall on its most wounded beast, and the excess is lost', () => {
    const game = active({ allies: [['joe', 2, 3]], monsters: [['triceratops', 4, 3]] });
    Object.assign(game.monsters[0], { beasts: [4, 1], health: 5 });
    game.choose('attack');
    game.aim(game.monsters[0], [HIT]);
    expect(game.monsters[0]).toMatchObject({ beasts: [4, 0], health: 4, models: 1 });
    expect(game.emitted('overkill')).toEqual([[2, ALLIES, 'bazooka']]);
  });

  test('the survivors of the shooting strike back at once in close combat', () => {
    const game = active({ allies: [['joe', 2, 3]], axis: [['battleGren', 3, 3]] });
    game.choose('attack');
    game.choose('hold');
    game.aim(game.axis[0]);
    game.aim(game.axis[0], [...hits(3), BLANK, ...hits(2), ...hits(3), BLANK]);
    expect([game.axis[0].gone, game.allies[0].health]).toEqual([true, 1]);
  });

  test.each([
    ['jungle', { terrain: [['jungle', 3, 3]] }, false],
    [
      'a walker',
      {
        allies: [
          ['joe', 2, 3],
          ['pounder', 3, 3],
        ],
      },
      false,
    ],
    [
      'a squad',
      {
        allies: [
          ['joe', 2, 3],
          ['gunners', 3, 3],
        ],
      },
      true,
    ],
    ['swamp', { terrain: [['swamp', 3, 3]] }, true],
  ])('sight past %s', (_name, layout, sees) => {
    expect(
      active({ allies: [['joe', 2, 3]], axis: [['lara', 4, 3]], ...layout })
        .kinds()
        .includes('attack'),
    ).toBe(sees);
  });

  test('hazards cannot attack the portal', () => {
    const game = position({ monsters: [['rex', 4, 7]], turn: HAZARDS });
    game.activate(game.monsters[0]);
    expect(game.kinds()).toEqual(['end', 'move']);
  });
});

describe('reactive fire', () => {
  const approach = () => {
    const game = active({
      allies: [['gunners', 2, 3]],
      axis: [
        ['lara', 6, 3],
        ['sigrid', 6, 4],
      ],
    });
    game.move(3, 3);
    return game;
  };

  test('a try spends the unit, and a side gets one an activation', () => {
    const game = approach();
    game.choose('react', [BLANK]);
    game.move(4, 3);
    expect(game.subjects('activate')).toEqual([game.axis[1]]);
  });

  test('declining keeps the try for the next move', () => {
    const game = approach();
    game.choose('decline');
    game.move(4, 3);
    expect(game.subjects('react')).toEqual(game.axis);
  });

  test('a hit gives one attack on the mover, which then carries on', () => {
    const game = approach();
    game.choose('react', [HIT]);
    game.aim(game.allies[0], [HIT, ...blanks(9)]);
    expect([game.allies[0].models, game.state.actor, game.state.activation.actionsLeft]).toEqual([4, ALLIES, 1]);
  });
});

test('a chit acts only near an army, and a blank cannot spring', () => {
  const game = position({
    chits: [
      ['blank', 3, 0],
      ['rex', 4, 0],
    ],
    turn: HAZARDS,
  });
  expect(game.subjects('activate')).toEqual([game.chits[0]]);
  game.activate(game.chits[0]);
  expect(new Set(game.actions().map(kindOf))).toEqual(new Set(['end', 'creep']));
});
