import { describe, expect, test } from 'vitest';
import { valuesOf } from '../../../src/engine/resolve-params.ts';
import dust from '../../../src/games/dust/index.ts';
import { ALLIES, AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { canHarm } from '../../../src/games/dust/sight.ts';
import { startGame } from '../../support/play.ts';
import { position } from './position.ts';

test('each standard army is of one faction', () => {
  const params = valuesOf(dust.params, {});
  for (const army of ['allies', 'axis']) {
    expect(new Set(params[army].map((name) => params.units[name].faction))).toEqual(new Set([army]));
  }
});

test("a flame hit that kills a creature is the scenario's own example", () => {
  expect(dust.params.flameKills).toMatchObject({ default: true, origin: 'published' });
});

describe('several players a side', () => {
  test('the three first players keep their names and places, and all who run hazards are spoilers', () => {
    const sides = dust.sides(valuesOf(dust.params, { players: 2, hazardPlayers: 2 }));
    expect(sides.map(({ name }) => name).join(' ')).toBe('allies axis hazards allies2 axis2 hazards2');
    expect(sides.filter(({ spoiler }) => spoiler).map(({ name }) => name)).toEqual(['hazards', 'hazards2']);
  });

  test.each([2, 3])('%i commands differ by less than the cheapest unit', (players) => {
    const { state, rules } = startGame(dust, { players });
    for (const army of [ALLIES, AXIS]) {
      const costs = rules.tables.teams[army].map((player) =>
        state.forces[army].reduce((total, { owner, card }) => total + (owner === player ? card.cost : 0), 0),
      );
      expect(costs).toHaveLength(players);
      expect(Math.max(...costs) - Math.min(...costs)).toBeLessThanOrEqual(16);
    }
  });

  test('each player in turn may react with his own units', () => {
    const axis = [
      ['lara', 4, 0],
      ['sigrid', 4, 1],
    ];
    const game = position({ axis }, { players: 2 });
    game.activate(game.allies[0]);
    game.move(1, 0);
    expect([dust.actor(game.state), game.subjects('react')]).toEqual([1, [game.axis[0]]]);
    game.choose('decline');
    expect([dust.actor(game.state), game.subjects('react')]).toEqual([4, [game.axis[1]]]);
    game.choose('decline');
    expect([dust.actor(game.state), game.state.phase]).toEqual([0, 'activation']);
  });
});

describe('a submarine', () => {
  const { state, rules } = startGame(dust, { coast: true, 'ship.axis': 'submarine' });
  const [transport, submarine] = [ALLIES, AXIS].map((army) => state.forces[army].at(-1));
  const harms = (card, ship) => card.lines.some((line) => canHarm(line, { models: 1 }, ship, 1));

  test('lands its army, and blocks no sight', () => {
    expect([transport, submarine].map(({ card, cell }) => [card.name, state.screens[cell]])).toEqual([
      ['transport', 1],
      ['submarine', 0],
    ]);
  });

  test('can be attacked only by sea creatures', () => {
    const { units, monsters } = rules.tables.cards;
    const attackers = [units.pounder, monsters.rex, monsters.mosasaur];
    expect(attackers.map((card) => harms(card, transport))).toEqual([true, true, true]);
    expect(attackers.map((card) => harms(card, submarine))).toEqual([false, false, true]);
  });
});

test('the ending says who was wiped out, and what each army scored for', () => {
  const { state, rules } = startGame(dust);
  state.portal.destroyedBy = ALLIES;
  state.survivors[ALLIES] = 0;
  expect(dust.ending(state, rules)).toBe(
    'The Allied army was wiped out in round 1. The Allied army scored 100 for destroying the portal. The Axis army scored 200 for 8 deposits.',
  );
  expect([ALLIES, AXIS, HAZARDS].map((side) => dust.points(state, side, rules))).toEqual([100, 200, 0]);
});
