import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scoreOf } from '../../../src/engine/outcome.ts';
import arcade from '../../../src/games/arcade/index.ts';
import { reachOf, threatOf } from '../../../src/games/arcade/script/reach.ts';
import { destinationOf, END, fireAt, kindOf } from '../../../src/games/arcade/state.ts';
import { MAP_NAMES } from '../../../src/games/arcade/zone.ts';
import { seat } from '../../agents/table.ts';
import { seededDice, startGame } from '../../support/play.ts';
import { at, interceptor, position, tank, WIDE, ZONE } from './position.ts';

const players = { ...arcade.agents, random: (_state, actions, { dice }) => dice.pick(actions) };
const seatAt = (game, side, dice = seededDice()) => ({ ...game.rules, side, dice, memory: {}, forbidden: [] });

function playMany(names, games, settings = {}) {
  return Array.from({ length: games }, (_, index) => {
    const game = startGame(arcade, settings, index);
    const seats = names.map((_, side) => seatAt(game, side, seededDice(`${index} ${side}`)));
    while (!game.outcome()) {
      const side = arcade.actor(game.state);
      arcade.apply(game.state, players[names[side]](game.state, game.actions(), seats[side]), game.play);
    }
    return game.outcome();
  });
}

const mean = (items, value) => items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;

/** The kinds of action with which the default script plays out the current activation. */
function activation(game, forbidden = []) {
  const seat = { ...seatAt(game, 0), forbidden };
  const kinds = [];
  for (const { turns } = game.state; game.state.turns === turns && !game.outcome(); ) {
    const allowed = game.actions().filter((action) => !forbidden.includes(kindOf(action)));
    const action = allowed.length === 1 ? allowed[0] : arcade.agents.balanced(game.state, allowed, seat);
    kinds.push(kindOf(action));
    arcade.apply(game.state, action, game.play);
  }
  return kinds;
}

describe('whole games', () => {
  test('a slice comes in about half of default games, twice as often as with long shots on the wide map', () => {
    const share = (params) =>
      mean(seat(arcade, ['balanced', 'balanced'], { params }).playAll(300), ({ moves }) =>
        moves.some((move) => kindOf(move) === 'slice'),
      );
    expect(share({})).toBeGreaterThan(0.4);
    expect(share(WIDE)).toBeLessThan(0.3);
  });

  test('a mirror match with a random first player is even, and ends by play', () => {
    const outcomes = playMany(['balanced', 'balanced'], 2000);
    // Three standard errors.
    expect(Math.abs(mean(outcomes, (outcome) => scoreOf(outcome, 0)) - 0.5)).toBeLessThan(1.5 / Math.sqrt(2000));
    expect(mean(outcomes, ({ reason }) => reason === 'time')).toBeLessThan(0.01);
  });

  test.each(Object.keys(arcade.agents))('%s beats random play at least 95 times in 100, from either seat', (name) => {
    for (const side of [0, 1]) {
      const outcomes = playMany(['random', 'random'].with(side, name), 120);
      expect(mean(outcomes, (outcome) => scoreOf(outcome, side) === 1)).toBeGreaterThanOrEqual(0.95);
    }
  });

  test.each(Object.keys(arcade.agents))('%s does not wait out the clock when the first to close suffers', (name) => {
    expect(playMany([name, name], 20, { range: 3 }).map(({ reason }) => reason)).not.toContain('time');
  });
});

describe('the threat from an enemy', () => {
  const threat = (green, orange, settings) => {
    const { units, rules } = position([green], [orange], settings);
    return threatOf(units[1], reachOf(units[1], rules), units[0], units[0].cell, rules);
  };

  test('is its mean damage from the nearest cell that it can reach', () => {
    expect(threat(tank(0, 0), tank(0, 4))).toBeCloseTo(10 / 3, 12);
    expect(threat(tank(0, 0), tank(0, 6))).toBeCloseTo(175 / 108, 12);
    expect(threat(tank(0, 0), tank(0, 14))).toBe(0);
  });

  test('counts the slices that it could pay for', () => {
    expect(threat(tank(0, 0), interceptor(0, 2))).toBe(3);
    expect(threat(tank(0, 0), interceptor(0, 1))).toBeCloseTo(3 + 7 / 3, 12);
    expect(threat(tank(0, 0), interceptor(0, 0), { slices: 2 })).toBe(6);
  });
});

describe('the default script', () => {
  test('slices, steps off and fires', () => {
    expect(activation(position([interceptor(0, 0)], [tank(0, 1)]))).toEqual(['move', 'slice', 'move', 'fire']);
  });

  test('flies two steps for a slice that kills', () => {
    expect(activation(position([interceptor(0, 0)], [tank(0, 2, 3)]))).toEqual(['move', 'slice']);
  });

  test('slices twice when it may', () => {
    expect(activation(position([interceptor(0, 0)], [tank(0, 0)], { slices: 2 }))).toEqual(['slice', 'slice']);
  });

  test('collides to finish one enemy, then fires at another', () => {
    const game = position([tank(0, 0)], [tank(3, 0, 1), tank(3, 1)]);
    expect(activation(game)).toEqual(['move', 'collide', 'fire']);
    expect(game.units[1].endurance).toBe(0);
  });

  test('repairs rather than take a long shot', () => {
    expect(activation(position([tank(1, 4, 2)], [tank(1, 14)]))).toEqual(['move', 'repair']);
  });

  test.each([1, 2])('keeps its lock on enemy %i', (target) => {
    const game = position([tank(7, 0)], [tank(4, 0), tank(10, 0)]);
    game.units[0].lock = target;
    expect(arcade.agents.balanced(game.state, [END, fireAt(1), fireAt(2)], seatAt(game, 0))).toBe(fireAt(target));
  });

  test('drives round destroyed floor, though that leads away at first', () => {
    const game = position([tank(0, 1)], [tank(0, 13)]);
    for (let x = 0; x < 9; x++) game.state.ruined[at(x, 2)] = 1;
    activation(game);
    expect(game.units[0].cell).toBe(at(3, 1));
  });

  test('sets up no slice that is forbidden to it', () => {
    expect(activation(position([interceptor(0, 0)], [tank(0, 2, 3)]), ['slice']).at(-1)).toBe('fire');
  });

  test('waits above a tank that cannot drive off first, if it may then slice twice', () => {
    const endsAbove = (slices) => {
      const game = position([interceptor(0, 0)], [tank(14, 14), tank(0, 4)], {
        slices,
        'units.interceptor.maxDamage': 1,
      });
      activation(game);
      return game.units[0].cell === at(0, 4);
    };
    expect([endsAbove(1), endsAbove(2)]).toEqual([false, true]);
  });

  test('keeps further off when alone than when an ally would draw the fire anyway', () => {
    const rowAfter = (allies) => {
      const game = position([tank(0, 0), ...allies], [tank(0, 7)]);
      activation(game);
      return ZONE.y(game.units[0].cell);
    };
    expect(rowAfter([tank(14, 0)])).toBeLessThan(rowAfter([tank(0, 9)]));
  });

  test('favours neither left nor right', () => {
    const game = position([tank(7, 3)], [tank(7, 14)]);
    const seat = seatAt(game, 0);
    const choose = () => ZONE.x(destinationOf(arcade.agents.balanced(game.state, game.actions(), seat)));
    const columns = Array.from({ length: 400 }, choose);
    expect(columns).not.toContain(7);
    expect(mean(columns, (x) => x < 7)).toBeCloseTo(0.5, 1);
  });
});

test('under any rules and from any state, scripts pick an offered action, and copies and scenes are true', () => {
  const army = fc.array(fc.constantFrom('tank', 'interceptor', 'drone'), { minLength: 1, maxLength: 5 });
  const small = (min, max) => fc.integer({ min, max });
  const settings = fc.record({
    units: fc.record({ drone: fc.record({ air: fc.boolean(), move: small(0, 20), maxDamage: small(0, 9) }) }),
    green: army,
    orange: army,
    deadCard: fc.constantFrom('skip', 'lose'),
    maxRounds: small(1, 20),
    straightCost: small(1, 3),
    slices: small(0, 3),
    range: small(1, 14),
    collision: small(0, 6),
    collateral: small(0, 6),
    collateralAir: fc.boolean(),
    map: fc.constantFrom(...MAP_NAMES, '.....#/P_..../......'),
    driveUnder: fc.boolean(),
  });
  const property = fc.property(settings, fc.nat(), (given, seed) => {
    const game = startGame(arcade, given, seed);
    const { state, rules } = game;
    const spare = structuredClone(state);
    const dice = seededDice(`players ${seed}`);
    while (!game.outcome()) {
      arcade.copy(state, spare);
      const forbidden = dice.pick(['', '', 'move', 'slice', 'collide', 'fire', 'repair']);
      const offered = game.actions().filter((action) => kindOf(action) !== forbidden);
      const action = dice.pick(Object.values(players))(state, offered, seatAt(game, arcade.actor(state), dice));
      expect(offered).toContain(action);
      expect(JSON.stringify(state)).toBe(JSON.stringify(spare));
      expect(arcade.describe(state, action, rules)).not.toMatch(/undefined|NaN/);
      arcade.apply(state, action, game.play);

      const prospects = [0, 1].map((side) => arcade.evaluate(state, side, rules));
      expect(Math.min(...prospects)).toBeGreaterThanOrEqual(0);
      expect(prospects[0] + prospects[1]).toBeCloseTo(1, 12);
      const places = arcade.scene(state, rules).pieces.map(({ x, y, shape }) => `${x} ${y} ${shape}`);
      expect(new Set(places).size).toBe(state.units.filter((unit) => unit.endurance > 0).length);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
