import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createAgent } from '../../../src/agents/create.ts';
import { clone } from '../../../src/engine/copy.ts';
import { DEFAULT_MAX_STEPS } from '../../../src/engine/match.ts';
import { ESCAPE, healOn, kindOf, MEDKIT, STAY, seatOf, squareOf } from '../../../src/games/quest/actions.ts';
import { columnOf, OBJECTIVE, ROOM, sectionOf } from '../../../src/games/quest/dungeon.ts';
import quest from '../../../src/games/quest/index.ts';
import { NONE } from '../../../src/games/quest/state.ts';
import { seededDice, startGame } from '../../support/play.ts';
import { cardOf, placeOf, position } from './position.ts';

const share = (items, holds) => items.filter(holds).length / items.length;

function agentFor({ rules }, use, side = 0, seed = 1, forbid = []) {
  const dice = seededDice(`${seed} ${side}`);
  return createAgent({ use, forbid }, { game: quest, rules, side, dice, maxSteps: DEFAULT_MAX_STEPS });
}

function playOut(use, seed, { settings = {}, forbid = [], watch = (_game) => {} } = {}) {
  const game = startGame(quest, settings, seed);
  const agents = game.state.warriors.map(({ seat }) => agentFor(game, use, seat, seed, forbid));
  const kinds = new Set();
  while (!game.outcome()) {
    watch(game);
    const actions = game.actions();
    const action = actions.length === 1 ? actions[0] : agents[quest.actor(game.state)].choose(game.state, actions);
    kinds.add(kindOf(action));
    quest.apply(game.state, action, game.play);
  }
  return { ...game, kinds, reason: game.outcome().reason };
}

const playMany = (use, games, options?) => Array.from({ length: games }, (_, seed) => playOut(use, seed, options));
const choice = (game, use = 'balanced') => agentFor(game, use, game.actor()).choose(game.state, game.actions());

describe('whole games', () => {
  test('the default party wins 35 to 65 games in 100, never runs out of time, and uses every action', () => {
    const games = playMany('balanced', 300);
    expect(Math.abs(share(games, ({ reason }) => reason === 'cleared') - 0.5)).toBeLessThan(0.15);
    expect(share(games, ({ reason }) => reason === 'lost')).toBe(0);
    const used = [...new Set(games.flatMap(({ kinds }) => [...kinds]))];
    expect(used.sort().join(' ')).toBe('decline end escape fight heal medkit move place rescue shoot stay');
  });

  test("every group is shared equally, and a room's guards appear inside it", () => {
    const faults = [];
    let guards = 0;
    const watch = ({ state, actions }) => {
      if (state.placing === NONE) return;
      const { group } = state.enemies[state.placing];
      const shareOf = (seat) => state.enemies.filter((enemy) => enemy.group === group && enemy.target === seat).length;
      const least = Math.min(...state.warriors.filter(({ wounds }) => wounds > 0).map(({ seat }) => shareOf(seat)));
      const isGuard = state.phase === 'exploration';
      guards += Number(isGuard);
      for (const pair of actions()) {
        if (shareOf(seatOf(pair)) > least) faults.push('unequal');
        if (isGuard && sectionOf(state.dungeon, squareOf(pair)) !== state.entered - 1) faults.push('outside');
      }
    };
    playMany('balanced', 40, { watch });
    expect(faults).toEqual([]);
    expect(guards).toBeGreaterThan(400);
  });

  test('`evaluate` forecasts how games end, from the first turn on', () => {
    const forecasts = new Map();
    const watch = ({ state, rules }) => {
      if (!forecasts.has(state)) forecasts.set(state, []);
      forecasts.get(state)[state.turn - 1] ??= quest.evaluate(state, 0, rules);
    };
    const turns = playMany('balanced', 400, { watch }).flatMap(({ state, reason }) =>
      forecasts
        .get(state)
        .map((forecast, turn) => ({ turn, forecast, error: forecast - Number(reason === 'cleared') })),
    );
    const bands = [
      ({ turn }) => turn === 0,
      ({ forecast }) => forecast < 0.35,
      ({ forecast }) => forecast >= 0.35 && forecast < 0.65,
      ({ forecast }) => forecast >= 0.65,
    ];
    for (const band of bands.map((holds) => turns.filter(holds))) {
      expect(band.length).toBeGreaterThan(300);
      expect(Math.abs(band.reduce((total, { error }) => total + error, 0) / band.length)).toBeLessThan(0.1);
    }
  });

  test('a random party hardly ever wins', () => {
    expect(share(playMany('random', 100), ({ reason }) => reason === 'cleared')).toBeLessThan(0.05);
  });

  test('greedy finds its way to the objective', () => {
    expect(playOut('greedy', 1, { settings: { enemyScale: 0.3 } }).reason).toBe('cleared');
  });

  test.each([
    ['healing is forbidden', { forbid: ['heal'] }],
    ['the party is large', { settings: { party: [...Array(7).fill('gunner'), 'medic'] } }],
    ['nobody sees past a doorway', { settings: { gloom: 0, roomOnly: true } }],
    ['nobody has a gun', { settings: { party: ['sergeant', 'sergeant'], 'warriors.sergeant.range': 0 } }],
  ])('the script does not dawdle when %s', (_, options) => {
    expect(Math.max(...playMany('balanced', 20, options).map(({ state }) => state.turn))).toBeLessThan(120);
  });

  test('any legal settings play to an end, with sound positions and faithful copies', () => {
    const stat = (min, max) => fc.integer({ min, max });
    const settings = fc.record({
      party: fc.array(fc.constantFrom('sergeant', 'gunner', 'scout', 'medic'), { minLength: 1, maxLength: 8 }),
      placement: fc.constantFrom('far', 'adjacent'),
      share: fc.constantFrom('board', 'group'),
      meleeFrom: fc.constantFrom('target', 'nearest'),
      deathblow: fc.constantFrom('unwounded', 'any', 'off'),
      roomOnly: fc.boolean(),
      surprise: fc.boolean(),
      shootersClose: fc.boolean(),
      gloom: stat(0, 3),
      slack: stat(0, 3),
      eventOn: stat(0, 6),
      enemyScale: fc.constantFrom(0, 0.4, 1, 5),
      rooms: stat(1, 50),
      maxTurns: stat(1, 25),
      'enemies.poxwalker.t': stat(0, 10),
      'warriors.gunner.t': stat(0, 10),
    });
    const players = fc.constantFrom('random', ...Object.keys(quest.agents));
    const property = fc.property(settings, players, fc.nat(), (chosen, use, seed) => {
      let spare;
      playOut(use, seed, {
        settings: chosen,
        watch({ state, rules, actions }) {
          const squares = [...state.warriors, ...state.enemies].map(({ square }) => square).filter((at) => at !== NONE);
          expect(new Set(squares).size).toBe(squares.length);
          expect(new Set(actions()).size).toBe(actions().length);
          expect(quest.evaluate(state, 0, rules)).toBeGreaterThanOrEqual(0);
          spare ??= clone(state);
          quest.copy(state, spare);
          expect(JSON.stringify(spare)).toBe(JSON.stringify(state));
        },
      });
    });
    fc.assert(property, { seed: 3, numRuns: 40 });
  });
});

describe('the unseen cards', () => {
  const resampled = (state, { rules }, seed) => {
    const world = clone(state);
    quest.resample(world, 0, { ...rules, dice: seededDice(seed) });
    return world;
  };

  test.each(['balanced', 'greedy', 'mcts:16'])('make no difference to what %s does', (use) => {
    let step = 0;
    let compared = 0;
    playOut('balanced', 2, {
      watch(game) {
        if (step++ % 25 !== 0 || game.actions().length === 1) return;
        const other = clone(game.state);
        other.eventDeck.reverse();
        other.dungeon.deck.push(...other.dungeon.deck.splice(other.dungeon.revealed).reverse());
        expect(resampled(other, game, step)).toEqual(resampled(game.state, game, step));
        const pick = (state) => agentFor(game, use, quest.actor(state)).choose(state, game.actions());
        expect(pick(other)).toBe(pick(game.state));
        compared++;
      },
    });
    expect(compared).toBeGreaterThan(3);
  });

  test('are redrawn from what is left, with the objective room still to come', () => {
    const game = position('RRCRRCRRC', [['sergeant', 1, 1]]);
    const worlds = Array.from({ length: 200 }, (_, seed) => resampled(game.state, game, seed));
    expect(new Set(worlds.map(({ dungeon }) => dungeon.deck.indexOf(OBJECTIVE)))).toEqual(new Set([9, 10, 11, 12]));
    expect(new Set(worlds.map(({ dungeon }) => dungeon.deck.lastIndexOf(ROOM)))).toEqual(new Set([7]));
    expect(new Set(worlds.map(({ eventDeck }) => eventDeck.at(-1))).size).toBe(11);
    for (const { eventDeck } of worlds) expect(eventDeck.toSorted()).toEqual(game.state.eventDeck.toSorted());
  });
});

describe('the default script', () => {
  test('gives the brute to the sturdy warrior, and a hostile placer to the frail one', () => {
    const game = position(
      'CC',
      [
        ['sergeant', 1, 1],
        ['scout', 1, 2, 3],
      ],
      [],
      cardOf('brute'),
    );
    game.draw('test');
    expect([seatOf(choice(game)), seatOf(choice(game, 'hostile'))]).toEqual([0, 1]);
  });

  test('saves the sturdy warrior for a harder hitter still to be placed', () => {
    const game = position(
      'CC',
      [
        ['sergeant', 1, 1],
        ['scout', 1, 2, 3],
      ],
      [],
      cardOf('brute', 1, 'poxwalker', 1),
    );
    game.draw('test');
    expect([game.placing(), seatOf(choice(game))]).toEqual(['poxwalker', 1]);
  });

  test('favours neither row nor flank when they are alike', () => {
    const game = position('CCC', [['sergeant', 8, 1]], [], cardOf('cultist'));
    game.draw('test');
    const agent = agentFor(game, 'balanced');
    const picks = Array.from({ length: 2000 }, () => agent.choose(game.state, game.actions()));
    expect(game.actions()).toHaveLength(4);
    // Four standard errors.
    for (const pair of game.actions())
      expect(Math.abs(share(picks, (pick) => pick === pair) - 0.25)).toBeLessThan(0.04);
  });

  test('backs out of reach of a slow enemy, where it can still shoot', () => {
    const game = position('CC', [['scout', 6, 1]], [['poxwalker', 9, 1]]);
    expect(columnOf(squareOf(choice(game)))).toBeLessThan(5);
  });

  test('charges when blows do more than shots, and escapes when shots do more', () => {
    const charge = position('CC', [['sergeant', 1, 1]], [['guardsman', 5, 1]]);
    expect(placeOf(squareOf(choice(charge)))[0]).toBeGreaterThanOrEqual(4);
    expect(choice(position('CC', [['gunner', 4, 1]], [['brute', 5, 1]]))).toBe(ESCAPE);
  });

  test('heals the weakest, and keeps the medkits for rescues unless it stands alone', () => {
    const ward = position('CC', [
      ['medic', 1, 1, 9],
      ['gunner', 2, 1, 3],
      ['scout', 2, 2, 12],
    ]);
    const last = position('CC', [['scout', 1, 1, 3]]);
    for (const game of [ward, last]) game.apply(STAY);
    expect([choice(ward), choice(last)]).toEqual([healOn(1), MEDKIT]);
  });

  test('leaves the last medkit to a downed healer, but not when there is one for each', () => {
    const kindWith = (medkits) => {
      const party = [
        ['sergeant', 1, 1],
        ['scout', 1, 2, 0],
        ['medic', 2, 2, 0],
      ];
      const game = position('CC', party, [], { medkits });
      game.playFrom('rescue');
      return kindOf(choice(game));
    };
    expect([1, 2].map(kindWith)).toEqual(['decline', 'rescue']);
  });

  test('gains ground while it shoots at an enemy behind', () => {
    const game = position('CC', [['scout', 5, 1]], [['gretchin', 0, 1]], {
      'enemies.gretchin.range': 12,
      'warriors.scout.s': 0,
    });
    expect(columnOf(squareOf(choice(game)))).toBe(10);
  });

  test('rests before a room when hurt, while the aggressive script steps just inside', () => {
    const game = position('CR', [
      ['sergeant', 4, 1, 5],
      ['medic', 4, 2],
    ]);
    game.state.entered = game.state.resolved = 1;
    expect(['balanced', 'aggressive'].map((use) => columnOf(squareOf(choice(game, use))))).toEqual([5, 6]);
  });
});
