import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distance, distanceToSegment } from '../../../src/boards/index.ts';
import { partsOf, script } from '../../../src/engine/script.ts';
import { destinationOf, movesOf } from '../../../src/games/interlopers/courses.ts';
import { BUILDINGS, ENTRY_POINTS, SLUDGE } from '../../../src/games/interlopers/field.ts';
import interlopers from '../../../src/games/interlopers/index.ts';
import { knobsOf } from '../../../src/games/interlopers/script/knobs.ts';
import {
  blastAt,
  courseOf,
  entryOf,
  figuresBesides,
  kindOf,
  PASS,
  pick,
  SHOCKWAVE,
  strikeAt,
  strikeBuilding,
} from '../../../src/games/interlopers/state.ts';
import { noise, seat } from '../../agents/table.ts';
import { seededDice, startGame } from '../../support/play.ts';
import { aerial, BLUE, ground, position, RED } from './position.ts';

const players = { ...interlopers.agents, random: (_state, actions, { dice }) => dice.pick(actions) };
const seatFor = (game, dice = seededDice()) => ({
  ...game.rules,
  side: interlopers.actor(game.state),
  dice,
  memory: {},
  forbidden: [],
});
const choice = (game) => interlopers.agents.balanced(game.state, game.actions(), seatFor(game));
const table = (agents, params = {}) => seat(interlopers, agents, { params, maxSteps: 10_000 });
const SCRIPTS = ['balanced', 'balanced'];

describe('whole games', () => {
  test('the default is a contest that mostly ends by a knock-out, and uses every kind of action', () => {
    const games = table(SCRIPTS).playAll(120);
    const share = (holds) => games.filter(({ outcome }) => holds(outcome)).length / games.length;
    expect(Math.abs(share(({ sides }) => sides[0] === RED) - 0.5)).toBeLessThan(0.2);
    expect(share(({ reason }) => reason === 'knockout')).toBeGreaterThan(0.7);
    expect(new Set(games.flatMap(({ moves }) => moves.map(kindOf))).size).toBe(8);
  });

  /** Plays games of the default script, showing `watch` each action before it is applied. */
  function watched(games, settings, watch = () => {}) {
    return Array.from({ length: games }, (_, seed) => {
      const game = startGame(interlopers, settings, seed);
      while (!game.outcome()) {
        const action = choice(game);
        watch(game.state, action, game.rules);
        interlopers.apply(game.state, action, game.play);
      }
      return game.events;
    }).flat();
  }
  const total = (events, holds) => events.filter(holds).reduce((sum, { amount }) => sum + amount, 0);

  test.each([2, 3, 4])('%i rivals open by moving inwards, and deal most of the wounds themselves', (players) => {
    const openings = [];
    const events = watched(15, { players }, (state, action, rules) => {
      if (state.round > 1 || state.phase !== 'move') return;
      const mover = state.combatants[interlopers.actor(state)];
      const end = action === PASS ? mover.at : destinationOf(state, mover, courseOf(action), rules);
      openings.push(Math.hypot(end.x, end.y) < Math.hypot(mover.at.x, mover.at.y));
    });
    expect(openings.filter(Boolean).length).toBeGreaterThan(0.8 * openings.length);
    const dealt = total(events, ({ metric, side }) => metric === 'damage' && side !== undefined);
    expect(dealt).toBeGreaterThan(0.5 * total(events, ({ metric }) => metric === 'suffered'));
  });

  test('a player that waits out of harm loses', () => {
    const tastes = { health: 6, caution: 4, advance: 0, centre: 0, daring: 0 };
    const waiter = script(knobsOf(tastes), partsOf(interlopers.agents.balanced).decide);
    expect(table([waiter, 'balanced']).score(120, RED)).toBeLessThan(0.25);
    expect(table(['balanced', waiter]).score(120, BLUE)).toBeLessThan(0.25);
  });

  test.each([0, 2])("one metric counts the military's wounds, with %i interlopers for each 100 points", (per100) => {
    const events = watched(10, { 'interlopers.per100': per100 });
    const source = per100 === 0 ? 'military' : 'interloper';
    const wounds = total(events, ({ metric }) => metric === 'militaryWounds');
    expect(wounds).toBeGreaterThan(0);
    expect(wounds).toBe(total(events, ({ metric, subject }) => metric === 'suffered' && subject === source));
  });

  test('a mirror match is even', () => {
    const build = ['claws', 'beam', 'bulk'];
    expect(Math.abs(table(SCRIPTS, { red: build, blue: build }).score(200) - 0.5)).toBeLessThan(noise(0.5, 200));
  });

  test.each(Object.keys(interlopers.agents))('%s beats random play 9 times in 10, from either seat', (name) => {
    expect(table([name, 'random']).score(50, RED)).toBeGreaterThan(0.9);
    expect(table(['random', name]).score(50, BLUE)).toBeGreaterThan(0.9);
  });

  test.each([
    ['greedy', 4],
    ['mcts:8', 1],
  ])('%s beats random play', (agent, games) => {
    expect(table([agent, 'random']).score(games)).toBe(1);
  });
});

describe('the default script', () => {
  test('closes in with a brawler, and backs off with a gunner', () => {
    const places = [
      [-4, -20],
      [4, -20],
    ];
    const brawler = position(places);
    expect(distance(brawler.endOf(choice(brawler)), { x: 4, y: -20 })).toBeLessThanOrEqual(2);
    const gunner = position(places);
    gunner.pass();
    gunner.state.combatants[BLUE].power = 4;
    expect(distance(gunner.endOf(choice(gunner)), { x: -4, y: -20 })).toBeGreaterThan(12);
  });

  test('takes shelter from massed fire, and keeps out of sludge', () => {
    const game = position(
      [
        [3, 8.5],
        [-23, -23],
      ],
      [ground(0, 0), ground(0, 2), ground(2, 0), aerial(-2, 0), aerial(2, 2)],
      { 'bases.gmr.attacks': 0, red: [] },
    );
    const end = game.endOf(choice(game));
    expect(BUILDINGS.isCrossed(end, { x: 0, y: 0 })).toBe(true);
    expect(SLUDGE.isCrossed({ x: 3, y: 8.5 }, end)).toBe(false);
  });

  test('flies an interloper over a building and into the near band of its rival', () => {
    const game = position(
      [
        [16, 6],
        [-23, -23],
      ],
      [ground(-20, 20), aerial(3, 6)],
      { phase: 'pick' },
    );
    expect(choice(game)).toBe(pick(3));
    game.apply(pick(3));
    expect(distance(game.endOf(choice(game)), { x: 16, y: 6 })).toBeLessThanOrEqual(8);
  });

  test("steers one into a brawler's path", () => {
    const [red, blue] = [
      { x: -10, y: -20 },
      { x: 10, y: -20 },
    ];
    const game = position(
      [
        [red.x, red.y],
        [blue.x, blue.y],
      ],
      [ground(-7, -17)],
      { phase: 'pick' },
    );
    game.apply(pick(2));
    expect(distanceToSegment(game.endOf(choice(game)), red, blue)).toBeLessThan(1);
  });

  test('places a figure by its rival, but holds one that would only trouble itself', () => {
    const placing = (places) => {
      const game = position(places, [], { phase: 'place' });
      game.state.interlopers[0].holder = RED;
      return game;
    };
    expect(
      ENTRY_POINTS[
        entryOf(
          choice(
            placing([
              [0, -20],
              [0, 20],
            ]),
          ),
        )
      ],
    ).toEqual({ x: 0, y: 22 });
    const game = placing([
      [0, -20],
      [0, 20],
    ]);
    const nearby = game.actions().filter((action) => action === PASS || ENTRY_POINTS[entryOf(action)].y < 0);
    expect(interlopers.agents.balanced(game.state, nearby, seatFor(game))).toBe(PASS);
  });

  test('blasts an interloper that fires at it alone, but not one that fires at its rival too', () => {
    const target = (neutral) =>
      choice(
        position(
          [
            [2, 2],
            [2, 9],
          ],
          [neutral],
          { phase: 'ranged', power: 2 },
        ),
      );
    expect([target(ground(8, 2)), target(ground(0, 5))]).toEqual([blastAt(2), blastAt(BLUE)]);
  });

  test('keeps its strong strikes for its rival', () => {
    expect(
      choice(
        position(
          [
            [0, 0],
            [2, 0],
          ],
          [ground(-2, 0)],
          { phase: 'close' },
        ),
      ),
    ).toBe(strikeAt(BLUE));
  });

  test('sends a shockwave through a cluster, and smashes a building with a spare attack', () => {
    expect(
      choice(
        position(
          [
            [0, 0],
            [23, 23],
          ],
          [ground(3, 0), aerial(0, 3)],
          { phase: 'ranged', power: 3 },
        ),
      ),
    ).toBe(SHOCKWAVE);
    expect(
      choice(
        position(
          [
            [3, 6],
            [23, 23],
          ],
          [],
          { phase: 'close' },
        ),
      ),
    ).toBe(strikeBuilding(0));
  });

  test('leaves the last section of a building that shelters it', () => {
    const game = position(
      [
        [9, 6],
        [-23, -23],
      ],
      [ground(2, 6)],
      { phase: 'close' },
    );
    expect(choice(game)).toBe(strikeBuilding(0));
    game.state.sections[0] = 1;
    expect(choice(game)).toBe(PASS);
  });

  test('does not close in for strikes that are forbidden to it', () => {
    const game = position(
      [
        [-4, -20],
        [4, -20],
      ],
      [],
      { blue: { claws: 1 } },
    );
    const gapAfter = (forbidden) => {
      const action = interlopers.agents.balanced(game.state, game.actions(), { ...seatFor(game), forbidden });
      return distance(action === PASS ? { x: -4, y: -20 } : game.endOf(action), { x: 4, y: -20 });
    };
    expect(gapAfter([])).toBeLessThanOrEqual(2);
    expect(gapAfter(['strike'])).toBeGreaterThan(8);
  });

  test('favours neither left nor right', () => {
    const game = position(
      [
        [0, -22],
        [0, 22],
      ],
      [ground(0, -19)],
      { red: { claws: 4, limb: 2 } },
    );
    const chooser = seatFor(game);
    const across = Array.from(
      { length: 300 },
      () => game.endOf(interlopers.agents.balanced(game.state, game.actions(), chooser)).x,
    );
    expect(across).not.toContain(0);
    expect(Math.abs(across.filter((x) => x < 0).length / 300 - 0.5)).toBeLessThan(noise(0.5, 300));
  });
});

test('moves are worked out afresh once a figure moves or leaves, or a building falls', () => {
  const game = position(
    [
      [0, 6],
      [-23, -23],
    ],
    [ground(3, 6)],
  );
  const farthestEast = () =>
    Math.max(
      ...movesOf(game.state, game.state.combatants[RED], game.rules)
        .filter(({ to }) => to.y === 6)
        .map(({ to }) => to.x),
    );
  expect(farthestEast()).toBeCloseTo(1.9);
  game.state.interlopers[0].at.x = 2.5;
  expect(farthestEast()).toBeCloseTo(1.4);
  game.state.interlopers[0].fielded = false;
  expect(farthestEast()).toBeCloseTo(3.9);
  game.state.sections[0] = 0;
  expect(farthestEast()).toBeCloseTo(7);
});

test('under any rules, scripts pick an offered action, and no figure stands where it may not', () => {
  const small = (min, max) => fc.integer({ min, max });
  const build = fc.subarray(Object.keys(interlopers.params.upgrades.default));
  const settings = fc.record({
    players: small(2, 4),
    preset: fc.constantFrom('gmr', 'ash'),
    red: build,
    blue: build,
    maxRounds: small(1, 5),
    sludge: small(0, 30),
    shockCost: small(0, 3),
    buildingSections: small(1, 2),
    'bases.gmr.distance': small(0, 30),
    interlopers: fc.record({
      per100: small(0, 4),
      move: small(0, 20),
      damage: small(0, 12),
      fullMove: fc.boolean(),
      blockSight: fc.boolean(),
    }),
  });
  const property = fc.property(settings, fc.nat(), (given, seed) => {
    const game = startGame(interlopers, given, seed);
    const { state, rules } = game;
    const dice = seededDice(`players ${seed}`);
    while (!game.outcome()) {
      const before = JSON.stringify(state);
      const actions = game.actions();
      const action = dice.pick(Object.values(players))(state, actions, seatFor(game, dice));
      expect(actions).toContain(action);
      expect(interlopers.describe(state, action, rules)).not.toMatch(/undefined|NaN/);
      const prospects = state.combatants.map(({ id }) => interlopers.evaluate(state, id, rules));
      expect(prospects.reduce((sum, each) => sum + Math.abs(each))).toBeCloseTo(1, 12);
      expect(JSON.stringify(state)).toBe(before);
      if (kindOf(action) === 'move') expectMoveAsOffered(game, courseOf(action));
      interlopers.apply(state, action, game.play);
      expect(figuresBesides(state).filter((figure) => !standsLegally(state, figure))).toEqual([]);
    }
    expect(interlopers.scene(state, rules).pieces).toHaveLength(figuresBesides(state).length);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

function expectMoveAsOffered({ state, rules }, course) {
  const mover = state.combatants[interlopers.actor(state)];
  expect(movesOf(state, mover, rules).find((move) => move.course === course).to).toEqual(
    destinationOf(state, mover, course, rules),
  );
}

function standsLegally(state, figure) {
  const { at, type } = figure;
  const inBuilding = state.sections[BUILDINGS.indexAt(at)] > 0;
  const inSludge = type !== 'combatant' && SLUDGE.indexAt(at) >= 0;
  const crowded = figuresBesides(state, figure).some((other) => distance(at, other.at) < 1 - 1e-6);
  return Math.max(Math.abs(at.x), Math.abs(at.y)) < 24 && !inBuilding && !inSludge && !crowded;
}
