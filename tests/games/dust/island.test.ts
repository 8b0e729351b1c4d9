import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { valuesOf } from '../../../src/engine/resolve-params.ts';
import { activate, cellOf } from '../../../src/games/dust/actions.ts';
import { destroy } from '../../../src/games/dust/damage.ts';
import dust from '../../../src/games/dust/index.ts';
import { ALLIES, AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { isOnTable, isWaiting, NEUTRAL, portalOf } from '../../../src/games/dust/state.ts';
import { startGame } from '../../support/play.ts';

const chitsOf = (state) => state.forces[HAZARDS].filter(({ hidden }) => hidden);
const namesOf = (units) => units.map(({ card }) => card.name).sort();

test.each([
  ['small', 12, 8],
  ['large', 16, 12],
  ['huge', 24, 12],
])('a %s island is %i × %i, mirrored and connected, with like chits in cover in each half', (size, width, height) => {
  const property = fc.property(fc.nat(), (seed) => {
    const { state, rules } = startGame(dust, { size, 'terrain.lake': 25 }, seed);
    const { terrain, sites, deposits } = state.island;
    const { grid } = rules.tables.board;
    expect([grid.width, grid.height]).toEqual([width, height]);
    expect(terrain.toReversed()).toEqual(terrain);
    expect(new Set(deposits.map(({ cell }) => cell)).size).toBe(8);
    expect(Math.abs(grid.x(sites[0].cell) + 0.5 - width / 2)).toBeLessThan(2);
    expect(Math.abs(grid.y(sites[0].cell) + 0.5 - height / 2)).toBeLessThan(2);
    expect(state.forces[NEUTRAL].map(({ hidden }) => hidden)).toEqual([true, true]);

    const isOpen = (cell) => terrain[cell].bears === 'land' && !sites.some((site) => site.cell === cell);
    const reached = new Set([0]);
    for (const cell of reached) for (const next of grid.neighbours(cell).filter(isOpen)) reached.add(next);
    expect(reached.size).toBe([...terrain.keys()].filter(isOpen).length);

    const chits = chitsOf(state);
    const west = chits.filter(({ cell }) => grid.x(cell) < width / 2);
    expect(namesOf(chits.filter((chit) => !west.includes(chit)))).toEqual(namesOf(west));
    expect(namesOf(west).filter((name) => name === 'blank')).toHaveLength(2);
    expect(chits.every(({ cell }) => ['Jungle', 'Swamp'].includes(terrain[cell].name))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});

test('squares follow the terrain weights, and the portal is as often east as west', () => {
  const weights = { clear: 0, jungle: 0, swamp: 0, stream: 1.5, rocks: 0.5, lake: 0, cliff: 0 };
  const { play } = startGame(dust, { terrain: weights, hazardBudget: 0, blanks: 0 });
  const states = Array.from({ length: 400 }, () => dust.setup(play));
  const count = (name) =>
    states.flatMap(({ island }) => island.terrain).filter((ground) => ground.name === name).length;
  expect(count('Rocks') / (count('Rocks') + count('Stream'))).toBeCloseTo(0.25, 1);
  expect(Math.abs(states.filter((state) => portalOf(state) === state.forces[NEUTRAL][0]).length - 200)).toBeLessThan(
    30,
  );
});

test('variants with other forces and more chits share their sites and deposits', () => {
  const places = (settings) => {
    const { sites, deposits } = startGame(dust, settings, 5).state.island;
    return [...sites, ...deposits].map(({ cell }) => cell);
  };
  expect(places({ hazardBudget: 1, allies: ['joe'] })).toEqual(places({}));
});

test('with deploy: start the armies stand on mirrored home squares, and the rest enter', () => {
  const { state, rules } = startGame(dust, { deploy: 'start', doubled: true });
  const [allies, axis] = [ALLIES, AXIS].map((army) => state.forces[army].filter(isOnTable).map(({ cell }) => cell));
  expect(allies.map((cell) => rules.tables.board.grid.x(cell) < 2)).toEqual(new Array(16).fill(true));
  expect(axis).toEqual(allies.map((cell) => 95 - cell));
});

describe('the coast', () => {
  function coast() {
    const game = startGame(dust, { coast: true, 'portal.rolls': 'none' });
    Object.assign(game.state, { turn: ALLIES, actor: ALLIES, player: ALLIES, phase: 'turn' });
    const army = game.state.forces[ALLIES];
    const groundAt = (cell) => game.state.island.terrain[cell].name;
    return { ...game, army, transport: army.at(-1), groundAt, board: game.rules.tables.board };
  }

  test('armies start on the beach beside a transport, and sea creatures lurk in the ocean', () => {
    const { state, army, groundAt, board } = coast();
    expect(board.grid.width).toBe(16);
    expect(army.filter(isOnTable).map(({ cell }) => groundAt(cell))).toEqual([...new Array(8).fill('Beach'), 'Ocean']);
    const swimmers = chitsOf(state).filter(({ card }) => card.name === 'mosasaur');
    expect(swimmers.map(({ cell }) => board.grid.x(cell))).toEqual([0, 15]);
  });

  test('a transport keeps to the ocean', () => {
    const game = coast();
    dust.apply(game.state, activate(game.transport.id), game.play);
    const moves = game.actions().filter((action) => dust.kind(action) === 'move');
    expect(new Set(moves.map((move) => game.groundAt(cellOf(move))))).toEqual(new Set(['Ocean']));
  });

  test('units aboard land only beside it', () => {
    const game = coast();
    const [passenger] = game.army.filter(isWaiting);
    for (const unit of game.army.slice(0, 8)) destroy(game.state, unit, AXIS, game.play);
    game.apply(activate(game.army.filter(isWaiting)[1].id));
    expect(passenger.card.name).toBe('hammers');
    const gaps = game.actions().map((move) => game.board.distance(cellOf(move), game.transport.cell));
    expect(new Set(gaps)).toEqual(new Set([1]));
  });

  test('they sink with it', () => {
    const { state, transport, play } = coast();
    destroy(state, transport, AXIS, play);
    expect(state.survivors).toEqual([8, 11]);
  });
});

test.each([
  [{ crystals: 3 }, 'must be even'],
  [{ 'vp.marginal': 60 }, 'rising order'],
  [{ 'terrain.lake': 100 }, 'cut the island apart'],
  [{ blanks: 30 }, 'room for 31'],
  [{ coast: true, hazards: { mosasaur: 9 } }, 'room for 8'],
])('%o is refused', (settings, words) => {
  expect(dust.validate(valuesOf(dust.params, settings))).toEqual([expect.stringContaining(words)]);
});
