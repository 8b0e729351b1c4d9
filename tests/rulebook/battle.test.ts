import { loadRulebook } from 'evenkeel/rulebook';
import { checkGame } from 'evenkeel/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { PLACE, TARGET } from '../../src/rulebook/battle/choices.ts';
import { opposite, randomObjectives, randomTerrain } from '../../src/rulebook/battle/field.ts';
import { FIT, forecast, leadsOf } from '../../src/rulebook/player/evaluate.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { seededDice, startGame } from '../support/play.ts';

inEmptyFolder();

// Every attack hits and kills one model, so that only the battle's own dice are rolled.
const BOOK = {
  rulebook: 'Drill',
  units: {
    Archer: { cost: 10, models: 1, wounds: 1, move: 6, weapons: 'Bow' },
    Knight: { cost: 30, models: 1, wounds: 1, move: 6, weapons: 'Sword' },
    Mob: { cost: 20, models: 4, wounds: 1, move: 4, weapons: 'Sword' },
  },
  weapons: { Bow: { range: 12 }, Sword: { range: 'Melee' } },
  attack: { steps: { hit: { need: 'if(cover, 4, 1)' } } },
};
const FORWARD = PLACE + 1;

/** A battle just deployed, with red to act. Each unit is `[name, x, y]`. */
function battle(red, blue, { turn = {}, scenario = {}, ...rest } = {}) {
  const forces = { red: red.map(([name]) => name), blue: blue.map(([name]) => name) };
  const plain = { terrain: 'none', objectives: 0 };
  write({
    'drill.yaml': stringify({
      ...BOOK,
      ...rest,
      turn: { first: 'red', ...turn },
      scenario: { ...plain, ...scenario },
      forces,
    }),
  });
  const game = loadRulebook('drill.yaml');
  const started = startGame(game);
  const { state, rules, play } = started;
  const act = (...actions) => {
    for (const action of actions) {
      expect(started.actions()).toContain(action);
      game.apply(state, action, play);
    }
  };
  while (state.stage === 'deploy') act(started.actions()[0]);
  for (const [id, [, x, y]] of [...red, ...blue].entries()) Object.assign(state.units[id], { x, y });
  const seat = () => ({ ...rules, side: state.side, dice: seededDice(), memory: {}, forbidden: [] });
  /** The default player's whole activation. */
  const think = () => {
    const own = seat();
    const chosen = [];
    do {
      chosen.push(game.agents.balanced(state, started.actions(), own));
      act(chosen.at(-1));
    } while (state.stage === 'place' || state.stage === 'target');
    return chosen;
  };
  return { ...started, game, act, think, units: state.units };
}

const piece = (kind, at) => ({
  scenario: { terrain: [{ at, size: [4, 4], cover: false, blocks: false, slow: false, [kind]: true }] },
});

describe('moving and shooting', () => {
  test.each([
    [13.2, 'target'],
    [13.3, 'order'],
  ])('range runs from edge to edge: centres %d apart', (apart, stage) => {
    const { act, state } = battle([['Archer', 10, 10]], [['Archer', 10, 10 + apart]]);
    act('hold 0');
    expect(state.stage).toBe(stage);
  });

  test('a wall hides a unit behind it, but not one inside it', () => {
    const { act, actions } = battle(
      [['Archer', 10, 10]],
      [
        ['Archer', 10, 20],
        ['Archer', 10, 16],
      ],
      piece('blocks', [10, 15]),
    );
    act('hold 0');
    expect(actions()).toEqual([TARGET + 2]);
  });

  test.each([
    ['in', [10, 20], 1],
    ['behind', [10, 15], 1],
    ['shot at from', [10, 10], 0],
  ])('a target %s cover', (_, at, models) => {
    const { act, apply, units } = battle([['Archer', 10, 10]], [['Archer', 10, 20]], piece('cover', at));
    act('hold 0');
    apply(TARGET + 1, [3]);
    expect(units[1].models).toBe(models);
  });

  test.each([
    ['open ground', [40, 40], [30, 30], {}, 16],
    ['slow ground, which costs double', [40, 40], [30, 30], piece('slow', [10, 14]), 14],
    ['an enemy, an inch away', [40, 40], [10, 15], {}, 12.8],
    ['a friend on the spot', [10, 16], [30, 30], {}, 14.8],
    ['a friend on the way', [10, 13], [30, 30], {}, 16],
  ])('a move of 6 meets %s', (_, friend, enemy, changes, y) => {
    const { act, units } = battle(
      [
        ['Knight', 10, 10],
        ['Knight', ...friend],
      ],
      [['Knight', ...enemy]],
      changes,
    );
    act('advance 0', FORWARD);
    expect(units[0].y).toBeCloseTo(y, 5);
  });
});

describe('a charge', () => {
  const charging = (changes?) => {
    const started = battle(
      [
        ['Knight', 10, 10],
        ['Archer', 40, 1],
      ],
      [['Mob', 10, 21.8]],
      changes,
    );
    started.act('charge 0');
    return started;
  };

  test('that falls short stays put', () => {
    const { apply, units } = charging();
    apply(TARGET + 2, [3]);
    expect([units[0].y, units[2].models]).toEqual([10, 4]);
  });

  test('that reaches is answered by the survivors alone', () => {
    const { apply, units, events } = charging();
    apply(TARGET + 2, [4, 6, 6, 6, 6]);
    expect(units.map(({ models }) => models)).toEqual([0, 1, 3]);
    expect(events).toContainEqual({ metric: 'damage', amount: 1, side: 0, subject: 'Knight.Sword' });
    expect(events).toContainEqual({ metric: 'overkill', amount: 2, side: 1, subject: 'Mob.Sword' });
  });

  test('is not answered without strikeBack', () => {
    const { apply, units } = charging({ turn: { strikeBack: false } });
    apply(TARGET + 2, [4, 6]);
    expect(units[0]).toMatchObject({ models: 1, y: expect.closeTo(20) });
  });
});

describe('morale', () => {
  const shotAt = (fail, roll) => {
    const morale = { when: 'unit.lost > 0', need: 4, fail };
    const scenario = { victoryPoints: { kill: 'unit.cost / 10' } };
    const started = battle(
      [['Archer', 10, 10]],
      [
        ['Mob', 10, 20],
        ['Knight', 40, 40],
      ],
      { morale, scenario },
    );
    started.act('hold 0');
    started.apply(TARGET + 1, [6, roll]);
    return started;
  };

  test.each([
    ['flees', 4, 3, 0],
    ['flees', 3, 0, 2],
    [2, 3, 1, 0],
  ])('fail: %s, with a roll of %d', (fail, roll, models, points) => {
    const { units, state } = shotAt(fail, roll);
    expect([units[1].models, state.points[0]]).toEqual([models, points]);
  });

  test('a shaken unit misses one activation, and no more', () => {
    const { actions, act } = shotAt('shaken', 1);
    expect(actions()).not.toContain('hold 1');
    act('hold 2', 'rush 0', PLACE);
    expect(actions()).toContain('hold 1');
  });
});

describe('turns', () => {
  const red = [
    ['Mob', 5, 5],
    ['Mob', 15, 5],
    ['Mob', 25, 5],
  ];
  const blue = [
    ['Knight', 5, 45],
    ['Knight', 15, 45],
  ];

  test.each([
    [{ activation: 'alternate' }, '0101001010'],
    [{ activation: 'sides' }, '0001100011'],
    [{ activation: 'unit.move' }, '1100011000'],
    [{ first: 'blue' }, '1010010100'],
  ])('%o', (turn, expected) => {
    const { state, act, actions } = battle(red, blue, { turn, scenario: { rounds: 2 } });
    let sides = '';
    for (; state.stage !== 'over'; act(actions()[0])) sides += state.side;
    expect(sides).toBe(expected);
  });

  test('the side that finished first starts the next round', () => {
    const { state, act, actions } = battle(red, blue.slice(1), {
      turn: { first: 'finishedFirst' },
      scenario: { rounds: 9 },
    });
    for (let round = 2; round < 9; round++) {
      while (state.round < round) act(actions()[0]);
      expect(state.side).toBe(1);
    }
  });

  test('with sides, an army plays all of its phases before the other starts', () => {
    const turn = { activation: 'sides', orders: { walk: { move: 3 }, run: { move: 6 } }, phases: [['walk'], ['run']] };
    const { state, act, actions } = battle(red.slice(1), blue.slice(1), { turn, scenario: { rounds: 1 } });
    const taken = [];
    for (; state.stage !== 'over'; act(actions()[0], PLACE)) taken.push(actions()[0]);
    expect(taken).toEqual(['walk 0', 'walk 1', 'run 0', 'run 1', 'walk 2', 'run 2']);
  });

  test('all move before any shoots, and a unit that ran may not', () => {
    const orders = { walk: { move: 3 }, run: { move: 6 }, fire: { shoot: true, when: 'order <> "run"' } };
    const turn = { orders, phases: [['walk', 'run'], ['fire']] };
    const { act, actions } = battle(
      [
        ['Archer', 10, 10],
        ['Archer', 14, 10],
      ],
      [['Mob', 12, 20]],
      { turn },
    );
    expect(actions()).not.toContain('fire 0');
    act('run 0', PLACE, 'do nothing 2', 'walk 1', PLACE);
    expect(actions()).toEqual(['fire 1', 'do nothing 1']);
  });
});

describe('victory', () => {
  test.each([
    [{}, [0, 2], { result: 'win', sides: [1] }],
    [{ margin: 3 }, [0, 2], { result: 'draw' }],
    [{ victoryPoints: { objective: { red: 9, blue: 'round' } } }, [0, 3], { result: 'win' }],
    [{ holdRange: 1 }, [2, 0], { result: 'win', sides: [0] }],
  ])('the most models in range hold an objective: %o', (changes, points, expected) => {
    const scenario = { objectives: [[24, 24]], rounds: 2, ...changes };
    const { state, act, actions, outcome } = battle([['Knight', 24, 24]], [['Mob', 24, 28]], { scenario });
    while (state.stage !== 'over') act(actions()[0]);
    expect(state.points).toEqual(points);
    expect(outcome()).toMatchObject(expected);
  });

  test('a side with no units loses at once, whatever its points', () => {
    const { state, act, outcome } = battle([['Archer', 10, 10]], [['Archer', 10, 20]]);
    state.points[1] = 9;
    act('hold 0', TARGET + 1);
    expect(outcome()).toMatchObject({ sides: [0], reason: 'wipeout' });
  });
});

test('a random map looks the same from both sides', () => {
  const inches = fc.integer({ min: 4, max: 100 });
  const property = fc.property(inches, inches, fc.nat(9), fc.nat(), (width, height, count, seed) => {
    const size = { width, height };
    const objectives = randomObjectives(count, size, () => false, seededDice(seed));
    const pieces = randomTerrain(size, seededDice(seed)).map(({ left, right, top, bottom, name }) => ({
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      name,
    }));
    expect(objectives).toHaveLength(count);
    for (const points of [objectives, pieces]) {
      for (const point of points) {
        const { x, y } = opposite(point, size);
        expect(points).toContainEqual({ ...point, x: expect.closeTo(x), y: expect.closeTo(y) });
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe('the computer player', () => {
  test('runs for an objective in the last round, rather than take a shot that cannot score', () => {
    const scenario = { objectives: [[10, 24]], rounds: 1 };
    const { think, act, outcome } = battle([['Archer', 10, 10]], [['Mob', 20, 5]], { scenario });
    expect(think()[0]).toBe('rush 0');
    act('hold 1');
    expect(outcome()).toMatchObject({ sides: [0] });
  });

  test('shoots the enemy that holds an objective', () => {
    const scenario = { objectives: [[10, 24]], rounds: 1, holdRange: 1 };
    const turn = { orders: { hold: { shoot: true } } };
    const { think } = battle(
      [['Archer', 10, 14]],
      [
        ['Knight', 14, 14],
        ['Knight', 10, 24],
      ],
      { scenario, turn },
    );
    expect(think()).toEqual(['hold 0', TARGET + 2]);
  });

  test('charges an archer, but not a mob that would strike it dead', () => {
    expect(battle([['Knight', 10, 10]], [['Archer', 10, 16]]).think()[0]).toBe('charge 0');
    expect(battle([['Knight', 10, 10]], [['Mob', 10, 16]]).think()[0]).not.toBe('charge 0');
  });

  test('shoots from cover when there is some', () => {
    const blue = [
      ['Archer', 20, 20],
      ['Archer', 22, 20],
    ];
    const { think, units } = battle([['Archer', 20, 10]], blue, piece('cover', [15, 10]));
    expect(think()).toHaveLength(3);
    expect(Math.abs(units[0].x - 15)).toBeLessThan(2);
  });
});

test.each([
  { turn: { activation: 'unit.move + d6' }, scenario: { deployment: 'corners', objectives: 4 } },
  {
    turn: { activation: 'drawn', phases: [['advance', 'rush'], ['hold'], ['charge']] },
    morale: { need: 4, fail: 'd3' },
  },
  {
    turn: { orders: { storm: { move: '2d6', shoot: true, fight: true }, creep: { move: 'd6' } } },
    scenario: { deployment: 'centre' },
  },
  { scenario: { size: [6, 6], objectives: 0, rounds: 1 } },
])('other rules pass the check: %j', (changes) => {
  const army = { Archer: 2, Knight: 1, Mob: 2 };
  write({ 'drill.yaml': stringify({ ...BOOK, ...changes, forces: { red: army, blue: { ...army } } }) });
  expect(checkGame(loadRulebook('drill.yaml'), { games: 3 }).faults).toEqual([]);
});

test('the forecast is even in a mirrored position, and follows points and losses', () => {
  const { state, rules, units } = battle([['Mob', 24, 10]], [['Mob', 24, 38]], {
    scenario: { objectives: [[24, 24]] },
  });
  const red = () => forecast(leadsOf(state, rules.tables), FIT);
  expect(red()).toBeCloseTo(0.5, 9);
  Object.assign(units[1], { models: 2, woundsLeft: 2 });
  expect(red()).toBeGreaterThan(0.7);
  state.points[1] = 20;
  expect(red()).toBeLessThan(0.01);
});
