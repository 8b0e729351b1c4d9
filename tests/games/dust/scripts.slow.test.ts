import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createAgent } from '../../../src/agents/create.ts';
import { clone } from '../../../src/engine/copy.ts';
import { scoreOf } from '../../../src/engine/outcome.ts';
import { valuesOf } from '../../../src/engine/resolve-params.ts';
import { kindOf, subjectOf } from '../../../src/games/dust/actions.ts';
import { destroyPortal } from '../../../src/games/dust/damage.ts';
import dust from '../../../src/games/dust/index.ts';
import { ALLIES, AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { gainByFiring, Race } from '../../../src/games/dust/script/last-hit.ts';
import { NEUTRAL } from '../../../src/games/dust/state.ts';
import { seededDice, startGame } from '../../support/play.ts';
import { position } from './position.ts';

const players = { ...dust.agents, random: (_state, actions, { dice }) => dice.pick(actions) };

/** Plays `count` games, calling `watch` before each action. Scripts see the true state, which is quicker. */
function playMany(names, count, settings = {}, watch = (_state, _action, _game) => {}) {
  const game = startGame(dust, settings);
  const seats = game.rules.tables.sideOf.map((_, side) => ({
    ...game.rules,
    side,
    dice: seededDice(`seat ${side}`),
    memory: {},
  }));
  return Array.from({ length: count }, () => {
    const state = dust.setup(game.play);
    while (!dust.outcome(state, game.rules)) {
      const action = players[names[state.actor]](state, dust.actions(state, game.rules), seats[state.player]);
      watch(state, action, game);
      dust.apply(state, action, game.play);
    }
    game.events.length = 0;
    return dust.outcome(state, game.rules);
  });
}

const SCRIPTS = ['balanced', 'balanced', 'balanced'];
const winRate = (outcomes, side) => outcomes.filter((outcome) => scoreOf(outcome, side) === 1).length / outcomes.length;

describe('whole games', () => {
  test('identical armies are even', () => {
    const army = ['pounder', 'reconBoys', 'hellBoys', 'lara'];
    const outcomes = playMany(SCRIPTS, 600, { allies: army, axis: army });
    // Three standard errors.
    expect(Math.abs(winRate(outcomes, ALLIES) - winRate(outcomes, AXIS))).toBeLessThan(3 / Math.sqrt(600));
  });

  test('the default is a contest, in which every weapon and all but the rarest actions are used', () => {
    const used = new Set();
    const outcomes = playMany(SCRIPTS, 150, {}, (state, action) => {
      used.add(kindOf(action));
      if (kindOf(action) === 'aim') used.add(state.units[state.attack.shooter].card.lines[state.attack.line].weapon);
    });
    expect(Math.min(winRate(outcomes, ALLIES), winRate(outcomes, AXIS))).toBeGreaterThan(0.3);
    const kinds =
      'lead activate move attack sustain aim hold focus spread end probe shutdown stack ignite creep spring summon arrive react decline';
    const expected = [...kinds.split(' '), ...Object.keys(valuesOf(dust.params, {}).weapons)];
    expect(expected.filter((name) => !used.has(name))).toEqual([]);
  });

  test('the fight and the deposits can overturn the portal, and an army that is wiped out never wins', () => {
    const states = new Set();
    const outcomes = playMany(SCRIPTS, 200, {}, (state) => states.add(state));
    const games = [...states].map((state, index) => ({
      ...state,
      winner: [ALLIES, AXIS].find((army) => scoreOf(outcomes[index], army) === 1),
    }));
    expect(games.filter(({ survivors, winner }) => survivors[winner] === 0)).toEqual([]);
    const overturned = games.filter(({ portal, winner }) => portal.destroyedBy === 1 - winner);
    expect(overturned.length).toBeGreaterThan(20);
    expect(overturned.length).toBeLessThan(100);
    expect(overturned.some(({ survivors }) => !survivors.includes(0))).toBe(true);
  });

  test('under the four deposits that only equal the portal, no army makes the attack that loses it the game', () => {
    const lastDeciders = new Map();
    const settings = { rounds: 12, crystals: 4, lastArmyTakesAll: false };
    const outcomes = playMany(SCRIPTS, 100, settings, (state) =>
      lastDeciders.set(state, [state.actor, ...state.survivors]),
    );
    const selfDefeats = [...lastDeciders].filter(([{ survivors }, [actor, ...before]], index) => {
      const rival = 1 - actor;
      return before[rival] === 1 && survivors[rival] === 0 && scoreOf(outcomes[index], rival) === 1;
    });
    expect(selfDefeats).toHaveLength(0);
  });

  test.each([
    ['one hero', ['joe'], ['lara']],
    ['forty of the dearest card', Array(40).fill('pounder'), Array(40).fill('ludwig')],
    ['no guns against forty squads', ['hammers', 'rhino'], Array(40).fill('reconGren')],
  ])('any list can be fielded: %s', (_, allies, axis) => {
    expect(dust.validate(valuesOf(dust.params, { allies, axis }))).toEqual([]);
    expect(playMany(SCRIPTS, 1, { allies, axis })[0].reason).toBeDefined();
  });

  test('every unit is activated, aimed and fired by the player who commands it, and teams win together', () => {
    const deciders = new Set();
    const outcomes = playMany(SCRIPTS, 4, { players: 3, hazardPlayers: 2 }, (state, action) => {
      const { units, phase, activation, attack } = state;
      const named = ['activate', 'react'].includes(kindOf(action)) ? subjectOf(action) : undefined;
      const unit = units[named ?? { activation: activation.unit, aim: attack.shooter, pack: attack.shooter }[phase]];
      if (unit) expect(dust.actor(state)).toBe(unit.owner);
      deciders.add(dust.actor(state));
    });
    expect(deciders.size).toBe(8);
    for (const { sides } of outcomes) expect(['0,3,6', '1,4,7']).toContain(sides.join());
  });

  test.each(Object.keys(dust.agents))('random play wins under one game in ten against %s', (name) => {
    expect(winRate(playMany(['random', name, name], 60), ALLIES)).toBeLessThan(0.1);
  });

  test('any settings that are accepted play to the end, with a sound table at every step', () => {
    const force = (table, minLength) =>
      fc.array(fc.constantFrom(...Object.keys(table.default).filter((name) => table.default[name].max !== 1)), {
        minLength,
        maxLength: 10,
      });
    const settings = fc.record({
      allies: force(dust.params.units, 1),
      axis: force(dust.params.units, 1),
      hazards: force(dust.params.monsters, 0),
      size: fc.constantFrom('small', 'large'),
      deploy: fc.constantFrom('enter', 'start'),
      coast: fc.boolean(),
      'ship.axis': fc.constantFrom('transport', 'submarine'),
      players: fc.integer({ min: 1, max: 3 }),
      hazardPlayers: fc.integer({ min: 1, max: 2 }),
      doubled: fc.boolean(),
      flameKills: fc.boolean(),
      rounds: fc.integer({ min: 1, max: 6 }),
      crystals: fc.constantFrom(0, 2, 8),
      hazardBudget: fc.constantFrom(0, 1),
      'portal.rolls': fc.constantFrom('separate', 'merged', 'none'),
    });
    const names = fc.array(fc.constantFrom(...Object.keys(players)), { minLength: 3, maxLength: 3 });
    const check = (state, action, { rules }) => {
      const actions = dust.actions(state, rules);
      const prospects = dust.evaluate(state, state.player, rules);
      const standing = state.units.filter(({ cell }) => cell >= 0);
      const faults = {
        illegal: !actions.includes(action),
        repeated: new Set(actions).size < actions.length,
        prospects: !(prospects >= 0 && prospects <= 1),
        misplaced: standing.some(({ id, cell }) => state.occupants[cell] !== id),
        text: /undefined|NaN/.test(dust.describe(state, action, rules)),
        scene: dust.scene(state, rules).pieces.length !== standing.length,
      };
      if (Object.values(faults).includes(true)) throw new Error(JSON.stringify(faults));
    };
    const property = fc.property(settings, names, (chosen, seated) => {
      fc.pre(dust.validate(valuesOf(dust.params, chosen)).length === 0);
      playMany(seated, 1, chosen, check);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('the default script', () => {
  const choice = (game) =>
    dust.agents.balanced(game.state, game.actions(), {
      ...game.rules,
      side: game.state.actor,
      dice: seededDice(),
      memory: {},
    });

  function firstDeed(layout, settings = {}, change = (_game) => {}) {
    const game = position(layout, settings);
    change(game);
    dust.apply(game.state, game.actions()[0], game.play);
    return kindOf(choice(game));
  }

  test('shuts a running portal down', () => {
    expect(firstDeed({ allies: [['reconBoys', 4, 7]] }, { 'portal.rolls': 'separate' })).toBe('shutdown');
  });

  test('stacks crates only when enough are near, and sets off a full pile', () => {
    const withPile = (pile) =>
      firstDeed({ allies: [['reconBoys', 4, 7]] }, {}, ({ state }) => Object.assign(state.portal, { pile }));
    expect([0, 3, 4].map(withPile)).toEqual(['end', 'stack', 'ignite']);
  });

  test('spares a portal that it does better to hold', () => {
    const layout = {
      allies: [
        ['pounder', 4, 7],
        ['hotDog', 0, 0],
      ],
      axis: [['lara']],
    };
    expect([1, 0].map((share) => firstDeed(layout, { 'vp.destroy': share }))).toEqual(['sustain', 'end']);
  });

  describe('in the race for the last hit', () => {
    /** A bazooka, which deals 3, is in range of the portal. The rival's three heavy lasers cannot shoot back at it. */
    function duel(health, isRivalSpent, allies = [['gunners', 4, 7]]) {
      const game = position({ allies, axis: [['laserSquad', 9, 7]] }, { rounds: 1 });
      game.portal.health = health;
      game.axis[0].spent = isRivalSpent;
      return game;
    }

    function fires(game) {
      game.activate(game.allies[0]);
      return /attack|sustain/.test(kindOf(choice(game)));
    }

    test('takes a shot that could finish the portal, but not one that only sets it up for the rival', () => {
      expect([3, 6].map((health) => fires(duel(health, false)))).toEqual([true, false]);
    });

    test('weakens the portal for its own next gun once the rival has acted', () => {
      const allies = [
        ['gunners', 4, 7],
        ['pounder', 0, 7],
      ];
      expect(fires(duel(6, true, allies))).toBe(true);
    });

    test('prices a last shot at its exact chance', () => {
      const game = duel(3, true);
      const [gunners] = game.allies;
      const prospects = new Race(game.state, ALLIES, game.rules).after(gunners);
      expect(gainByFiring(prospects, gunners, game.portal, (3 * 5) / 9)).toBeCloseTo((5 / 9) * (100 - prospects[3]), 9);
    });
  });

  test('probes a chit that bars its way', () => {
    const terrain = [
      ['lake', 1, 5],
      ['lake', 1, 6],
      ['jungle', 1, 7],
    ];
    expect(firstDeed({ allies: [['reconBoys', 0, 7]], chits: [['blank', 1, 7]], terrain }, { closeSpot: 0 })).toBe(
      'probe',
    );
  });

  test('scouts a chit beside it, though it bars nothing', () => {
    const layout = { allies: [['reconBoys', 4, 6]], chits: [['blank', 3, 5]], terrain: [['jungle', 3, 5]] };
    expect(firstDeed(layout, { closeSpot: 0 })).toBe('probe');
  });

  test.each([
    ['spares it while that would lose', 6, false, 'move'],
    ['spares it if taking every deposit would still lose', 2, true, 'move'],
    ['destroys it when that wins', 6, true, 'sustain'],
  ])("with the portal lost and the rival's last unit in range, %s", (_, count, lastArmyTakesAll, deed) => {
    const deposits = Array.from({ length: count }, (_, x) => [x, 4]);
    const beaten = ({ state, portal, play }) => destroyPortal(state, portal, AXIS, 'fire', play);
    expect(firstDeed({ allies: [['blackhawk', 9, 0]], deposits }, { lastArmyTakesAll }, beaten)).toBe(deed);
  });

  test('springs a chit only when it can strike', () => {
    const from = (x) => firstDeed({ chits: [['ankylosaur', x, 0]], turn: HAZARDS });
    expect([2, 3].map(from)).toEqual(['spring', 'creep']);
  });

  test('sets a massive creature on a walker rather than a squad', () => {
    const game = position({
      allies: [
        ['reconBoys', 2, 2],
        ['pounder', 2, 4],
      ],
      monsters: [['rex', 3, 3]],
      turn: HAZARDS,
    });
    game.activate(game.monsters[0]);
    game.choose('attack');
    expect(subjectOf(choice(game))).toBe(game.allies[1].id);
  });
});

describe('secrets', () => {
  const hiddenCards = (state) => state.units.filter(({ hidden }) => hidden).map(({ card }) => card.name);

  /** The same position with every batch of face-down cards in reverse. */
  function otherTruth(state, rules) {
    const other = clone(state, rules);
    for (const batch of new Set(other.units.map((unit) => unit.batch))) {
      const markers = other.units.filter((unit) => unit.hidden && unit.batch === batch);
      for (const [index, card] of markers
        .map((unit) => unit.card)
        .reverse()
        .entries())
        markers[index].card = card;
    }
    return other;
  }

  test.each(['balanced', 'cautious', 'greedy', 'mcts:8'])(
    '%s chooses alike whatever the chits and sites hide',
    (use) => {
      let compared = 0;
      playMany(SCRIPTS, 2, { 'portal.rolls': 'none', 'terrain.jungle': 200 }, (state, _action, { rules }) => {
        const actions = dust.actions(state, rules);
        if (state.actor === HAZARDS || state.round > 1 || actions.length < 2 || !state.forces[NEUTRAL][0].hidden)
          return;
        const other = otherTruth(state, rules);
        expect(hiddenCards(other)).not.toEqual(hiddenCards(state));
        expect(dust.actions(other, rules)).toEqual(actions);
        const [first, second] = [state, other].map((world) => {
          const agent = createAgent(
            { use },
            { game: dust, rules, side: state.actor, dice: seededDice(), maxSteps: 1e5 },
          );
          return agent.choose(world, [...actions]);
        });
        expect(second).toBe(first);
        compared++;
      });
      expect(compared).toBeGreaterThan(20);
    },
  );

  test('a resample deals every order alike, keeps each half its list, and leaves hazards the truth', () => {
    const { state, play } = startGame(dust, {
      hazardBudget: 0.5,
      hazards: ['rex'],
      'monsters.rex.cost': 70,
      blanks: 2,
    });
    const truth = hiddenCards(state);
    expect(truth.filter((name) => name === 'rex')).toHaveLength(2);
    dust.resample(state, HAZARDS, play);
    expect(hiddenCards(state)).toEqual(truth);

    const counts = new Map();
    for (let draw = 0; draw < 3600; draw++) {
      dust.resample(state, ALLIES, play);
      const deal = hiddenCards(state).join();
      counts.set(deal, (counts.get(deal) ?? 0) + 1);
    }
    // Two sites, and three places for the rex in each half.
    expect(counts.size).toBe(2 * 3 * 3);
    expect([...counts.values()].filter((count) => Math.abs(count - 200) > 50)).toEqual([]);
  });

  test('a copy into another game equals its original at every step, and is independent of it', () => {
    let spare;
    playMany(SCRIPTS, 2, {}, (state, action, { play, rules }) => {
      spare ??= startGame(dust, {}, 99).state;
      const fields = (world) =>
        JSON.stringify(world, (key, value) => (key === 'card' ? value.name : key === 'island' ? 0 : value));
      const before = fields(state);
      dust.copy(state, spare);
      expect(fields(spare)).toBe(before);
      dust.apply(spare, action, { ...rules, emit: play.emit, dice: seededDice() });
      expect(fields(state)).toBe(before);
    });
  });
});
