import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createAgent } from '../../../src/agents/create.ts';
import { scoreOf } from '../../../src/engine/outcome.ts';
import { kindOf, PASS } from '../../../src/games/mayhem/actions.ts';
import { BOARD } from '../../../src/games/mayhem/board.ts';
import mayhem from '../../../src/games/mayhem/index.ts';
import { countIn, inPlay, pipsOf, SHIELDS, SYSTEMS } from '../../../src/games/mayhem/ship.ts';
import { seededDice, startGame } from '../../support/play.ts';
import {
  aboutToSpawn,
  bystander,
  NORTH,
  NORTH_EAST,
  position,
  SOUTH,
  SOUTH_EAST,
  ship,
  startOfTurn,
} from './position.ts';

const players = { ...mayhem.agents, random: (_state, actions, { dice }) => dice.pick(actions) };
const seatOf = ({ state, rules }, dice = seededDice()) => ({
  ...rules,
  side: state.actor,
  dice,
  memory: {},
  forbidden: [],
});
const mean = (items, value) => items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;

function playMany(names, games, settings = {}) {
  const kinds = new Set();
  const events = [];
  const shielded = [];
  const outcomes = Array.from({ length: games }, (_, index) => {
    const game = startGame(mayhem, { players: names.length, ...settings }, index);
    const seat = seatOf(game, seededDice(`players ${index}`));
    while (!game.outcome()) {
      const actions = game.actions();
      const action = actions.length === 1 ? actions[0] : players[names[game.state.actor]](game.state, actions, seat);
      kinds.add(kindOf(action));
      const { step, ships, active } = game.state;
      if (step === 'flight' && action === PASS) shielded.push(countIn(ships[active], SHIELDS) > 0);
      mayhem.apply(game.state, action, game.play);
    }
    events.push(...game.events);
    return game.outcome();
  });
  return { outcomes, kinds, events, shielded };
}

const choice = (game, dice = seededDice()) => mayhem.agents.balanced(game.state, game.actions(), seatOf(game, dice));
const says = (game) => game.words(choice(game));

/** What the default script does with the rest of the turn, short of ending it. */
function restOfTurn(game) {
  const steps = [];
  for (const { active } = game.state; game.state.active === active && !says(game).startsWith('ends'); ) {
    steps.push(says(game));
    mayhem.apply(game.state, choice(game), game.play);
  }
  return steps;
}

describe('whole games', () => {
  test('four like players win alike, end by kills, and bring every rule into play', () => {
    const games = 400;
    const { outcomes, kinds, events, shielded } = playMany(new Array(4).fill('balanced'), games);
    const threeErrors = 3 * Math.sqrt((0.25 * 0.75) / games);
    for (const side of [0, 1, 2, 3]) {
      expect(Math.abs(mean(outcomes, (outcome) => scoreOf(outcome, side)) - 0.25)).toBeLessThan(threeErrors);
    }
    expect(new Set(outcomes.map(({ reason }) => reason))).toEqual(new Set(['kills']));
    expect(kinds.size).toBe(13);
    const total = (name, attack) =>
      mean(events, ({ metric, subject, amount }) => (metric === name && subject === attack ? amount : 0));
    expect(total('damage', 'overwatch')).toBeGreaterThan(0.1 * total('damage', 'shot'));
    expect(total('kills', 'overwatch')).toBeGreaterThan(0);
    expect(mean(shielded, Number)).toBeGreaterThan(0.35);
  }, 60_000);

  test.each([{}, { turnSteps: 2, wear: 0, freshReact: false, asteroids: 60 }])(
    'a search kept through a turn chooses as a fresh one does (%o)',
    (settings) => {
      function actionsTaken(seed, isKept) {
        const game = startGame(mayhem, settings, seed);
        const seat = seatOf(game, seededDice(seed));
        const taken = [];
        while (!game.outcome()) {
          // Another memory stands for another game, so nothing that was searched is reused.
          if (!isKept) seat.memory = { ...seat.memory };
          taken.push(mayhem.agents.balanced(game.state, game.actions(), seat));
          mayhem.apply(game.state, taken.at(-1), game.play);
        }
        return taken.join();
      }
      for (let seed = 0; seed < 20; seed++) expect(actionsTaken(seed, true)).toBe(actionsTaken(seed, false));
    },
  );

  test.each(Object.keys(mayhem.agents))('random play wins under 1 in 20 against %s', (name) => {
    const { outcomes } = playMany(['random', name], 60);
    expect(mean(outcomes, (outcome) => scoreOf(outcome, 0))).toBeLessThan(0.05);
  });

  test.each(Object.keys(mayhem.agents))('two %s players do not wait out the clock', (name) => {
    expect(playMany([name, name], 20).outcomes.map(({ reason }) => reason)).not.toContain('time');
  });
});

describe('the default script', () => {
  test('turns away from the edge', () => {
    const game = position([ship(5, 1, NORTH, '/65/'), bystander(20)]);
    restOfTurn(game);
    expect(game.emitted('deaths')).toEqual([]);
  });

  test('recalibrates away a Speed die that would carry it off the board', () => {
    const game = position([bystander(14), ship(0, 0, NORTH, '/6/66')], { recharges: 0 });
    game.take('ends its turn');
    expect(says(game)).toMatch(/^recalibrates (Speed 6|Firepower 6 to Speed)/);
  });

  test('closes the range before it fires', () => {
    const steps = restOfTurn(position([ship(5, 10, NORTH, '/4/66'), ship(5, 5, NORTH, '666//')]));
    expect(steps).toContain('fires 6+6 at p2 (18 pips) from range 1');
  });

  test('does not count on a ship that it shoots down to stop it short of the edge', () => {
    const game = position([ship(5, 5, NORTH_EAST, '6/6/6'), ship(5, 4, NORTH, '3//')]);
    restOfTurn(game);
    expect(game.place(0)).toBeDefined();
  });

  test('keeps its dice from a poor shot', () => {
    expect(says(position([ship(5, 11, NORTH, '//44'), ship(5, 5, NORTH, '666//')]))).toMatch(/^ends/);
  });

  describe('plans only for what it is allowed', () => {
    function saysWithout(forbid, { state, rules, actions, words }) {
      const seating = { game: mayhem, rules, side: state.actor, dice: seededDice(), maxSteps: 1000 };
      return words(createAgent({ use: 'balanced', forbid }, seating).choose(state, actions()));
    }

    test('keeps no dice back for an overwatch that is forbidden', () => {
      // At range 6 a 5 deals 5/6 on average, which is worth the wear (0.6), but not the reserve too (3).
      const game = position([ship(5, 11, NORTH, '//5'), ship(5, 5, NORTH, '666//')]);
      expect(saysWithout([], game)).toMatch(/^ends/);
      expect(saysWithout(['overwatch'], game)).toMatch(/^fires 5/);
    });

    test('turns away from an asteroid that it may not dodge', () => {
      const game = position([ship(5, 10, NORTH, '/6/'), ship(5, 1, NORTH, '6//')], { rocks: [[5, 5]] });
      expect(saysWithout([], game)).toMatch(/^flies/);
      expect(saysWithout(['dodge'], game)).toMatch(/^rotates/);
    });
  });

  test("does not end a move in an armed enemy's line", () => {
    const game = position([ship(3, 7, SOUTH_EAST, '6/24/'), ship(5, 6, SOUTH, '6//66')]);
    expect(restOfTurn(game).join()).not.toContain('overwatch');
  });

  test('fires on overwatch', () => {
    const game = position([ship(5, 10, NORTH, '66/2/'), ship(5, 5, SOUTH, '//53')]);
    game.take('flies');
    expect(says(game)).toMatch(/^on overwatch, fires 5\+3/);
  });

  test.each([
    ['rams to kill', ship(5, 8, NORTH, '4//'), {}, /^rams/],
    ['dodges an ally', ship(5, 8, NORTH, '66//'), { teams: 2 }, /^dodges/],
    ['dodges an asteroid', bystander(17), { rocks: [[5, 8]] }, /^dodges/],
  ])('%s', (_, third, settings, expected) => {
    const game = position([ship(5, 10, NORTH, '66/5/'), bystander(14), third, bystander(15)], settings);
    game.take('flies');
    expect(says(game)).toMatch(expected);
  });

  test.each([
    ['6/4/', /^evades/],
    ['/4/', /^does not evade/],
  ])('evades unless the ram would kill only the rammer (%s)', (rammer, expected) => {
    const game = position([ship(5, 10, NORTH, rammer), ship(5, 8, NORTH, '6/1/')]);
    game.take('flies');
    game.take('rams');
    expect(says(game)).toMatch(expected);
  });

  test.each([
    [NORTH, /^rerolls/],
    [SOUTH, /^shifts/],
  ])('shifts unless the next spawn point is under fire (%i)', (heading, expected) => {
    const game = aboutToSpawn({}, [ship(4, 10, NORTH, '6//'), ship(4, 5, heading, '//6')]);
    game.take('puts', [6]);
    expect(says(game)).toMatch(expected);
  });

  test('recharges the reactor first, then worn dice, and leaves good ones', () => {
    expect(says(startOfTurn('6/66/61'))).toBe('recharges a reactor die');
    expect(says(startOfTurn('66/66/61'))).toBe('recharges Firepower 1');
    expect(says(startOfTurn('66/54/64'))).toBe('recharges nothing');
  });

  test('favours neither left nor right', () => {
    const game = position([ship(11, 1, NORTH, '/33/'), ship(11, 12, SOUTH, '6//')]);
    const dice = seededDice();
    const choices = Array.from({ length: 4000 }, () => game.words(choice(game, dice)));
    expect(new Set(choices)).toEqual(new Set(['rotates to face north-west', 'rotates to face north-east']));
    expect(mean(choices, (text) => text.endsWith('west'))).toBeCloseTo(0.5, 1);
  });
});

test('under any rules, games end, scripts pick an offered action, and copies, scenes and ships stay true', () => {
  const small = (min, max) => fc.integer({ min, max });
  const seating = fc.constantFrom([2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [4, 2], [6, 2], [6, 3]);
  const settings = fc.record({
    advanced: fc.record({
      spawnShift: fc.boolean(),
      overwatch: fc.boolean(),
      ramming: fc.boolean(),
      evasion: fc.boolean(),
    }),
    kills: small(1, 4),
    crashCost: small(0, 2),
    maxRounds: small(1, 5),
    recharges: small(0, 6),
    recalibrations: small(0, 6),
    asteroids: fc.constantFrom(0, 18, 200),
    turnSteps: small(1, 3),
    fireLines: fc.constantFrom(1, 3, 5, 6),
    unshielded: small(0, 6),
    wear: small(0, 6),
    hitRule: fc.constantFrom('each', 'sum'),
    ramEnds: fc.constantFrom('behind', 'full'),
    mustFly: fc.boolean(),
    baseRamSelf: fc.boolean(),
    freshReact: fc.boolean(),
  });
  const property = fc.property(seating, settings, fc.nat(), ([count, teams], given, seed) => {
    const game = startGame(mayhem, { ...given, players: count, teams }, seed);
    const { state, rules } = game;
    const spare = structuredClone(state);
    const dice = seededDice(`players ${seed}`);
    while (!game.outcome()) {
      mayhem.copy(state, spare);
      const legal = game.actions();
      expect(new Set(legal.map((action) => mayhem.describe(state, action, rules))).size).toBe(legal.length);
      const forbidden = kindOf(dice.pick(legal));
      const allowed = legal.filter((action) => kindOf(action) !== forbidden);
      const offered = allowed.length > 0 && dice.chance(0.2) ? allowed : legal;
      const action = dice.pick(Object.values(players))(state, offered, seatOf(game, dice));
      expect(offered).toContain(action);
      expect(JSON.stringify(state)).toBe(JSON.stringify(spare));
      expect(mayhem.describe(state, action, rules)).not.toMatch(/undefined|NaN/);
      mayhem.apply(state, action, game.play);

      const prospects = rules.tables.groups.map(([side]) => mayhem.evaluate(state, side, rules));
      expect(mean(prospects, Number) * prospects.length).toBeCloseTo(1, 12);
      const shown = mayhem.scene(state, rules).pieces.map(({ x, y, side }) => state.hexes[BOARD.cell(x, y)] === side);
      expect(shown).toEqual([...state.hexes].filter((contents) => contents >= 0).map(() => true));
      const sound = (craft) => pipsOf(craft) > 0 && SYSTEMS.every((system) => countIn(craft, system) <= 3);
      expect(state.ships.filter(inPlay).every(sound)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
}, 60_000);
