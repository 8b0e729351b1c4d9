import { expect, test } from 'vitest';
import { activate, aimAt, kindOf } from '../../../src/games/dust/actions.ts';
import { drawChits } from '../../../src/games/dust/chits.ts';
import dust from '../../../src/games/dust/index.ts';
import { meanDamage } from '../../../src/games/dust/odds.ts';
import { AXIS, HAZARDS } from '../../../src/games/dust/params.ts';
import { rollVolley } from '../../../src/games/dust/volley.ts';
import { startGame } from '../../support/play.ts';
import { position } from './position.ts';

/** The mean of `trial` over every way that its dice can fall, leaving out runs of luck rarer than 1e-13. */
function exactMean(game, trial) {
  const start = structuredClone({ ...game.state, units: [], forces: [], island: undefined });
  Object.assign(start, { units: game.state.units.map((unit) => ({ ...unit })), island: game.state.island });
  start.forces = game.state.forces.map((force) => force.map(({ id }) => start.units[id]));
  const emit = new Proxy({}, { get: () => () => {} });
  const pending = [[]];
  let mean = 0;
  for (const rolls of pending) {
    let used = 0;
    let weight = 1;
    const dice = {
      stream: () => dice,
      chance(chance) {
        if (used === rolls.length) {
          if (weight > 1e-13) pending.push([...rolls, true]);
          rolls.push(false);
        }
        weight *= rolls[used] ? chance : 1 - chance;
        return rolls[used++];
      },
    };
    dust.copy(start, game.state);
    const play = { ...game.play, dice, emit };
    const result = trial((step) => dust.apply(game.state, actionFor(game, step), play), play);
    mean += weight * Number(result);
  }
  return mean;
}

const actionFor = (game, step) => game.actions().find((action) => action === step || kindOf(action) === step);

/** Plays these actions, or kinds of action, and then measures. */
function meanAfter(game, steps, measure) {
  return exactMean(game, (take) => {
    for (const step of steps) if (actionFor(game, step) !== undefined) take(step);
    return measure();
  });
}

test('each army costs 279', () => {
  const { forces } = startGame(dust).rules.tables;
  expect(forces.slice(0, 2).map((force) => force.reduce((total, { cost }) => total + cost, 0))).toEqual([279, 279]);
});

test('the chits of both halves cost 139.5 on average', () => {
  const { play } = startGame(dust);
  const draws = 20_000;
  const costs = Array.from({ length: draws }, () => 2 * drawChits(play).reduce((total, { cost }) => total + cost, 0));
  const mean = costs.reduce((total, cost) => total + cost) / draws;
  const variance = costs.reduce((total, cost) => total + (cost - mean) ** 2, 0) / draws;
  expect(Math.abs(mean - 139.5)).toBeLessThan(3 * Math.sqrt(variance / draws));
});

test.each([
  ['plain', false, 'clear', 1 / 3],
  ['plain', true, 'clear', 5 / 9],
  ['laser', false, 'clear', 1 / 2],
  ['laser', true, 'clear', 5 / 6],
  ['plain', false, 'jungle', 2 / 9],
  ['plain', false, 'rocks', 1 / 9],
])(
  'one %s die, sustained %s, at a target in %s gives %f hits, as the scripts expect',
  (type, sustained, ground, hits) => {
    const game = position({ terrain: [[ground, 11, 0]] }, { 'weapons.bazooka.type': type });
    const [shooter, target] = [game.allies[0], game.axis[0]];
    const shot = { shooter, line: shooter.card.lines[0], target, sustained, spread: false };
    expect(exactMean(game, (_take, play) => rollVolley(game.state, shot, play).hits)).toBeCloseTo(hits, 9);
    expect(meanDamage(game.state, shot.line, shooter, target, sustained, game.rules)).toBeCloseTo(hits, 9);
  },
);

test.each([
  ['gunners', 1 / 3, 0],
  ['reconBoys', 5 / 9, 1 / 3],
  ['joe', 19 / 27, 5 / 9],
])('%s react with chance %f, or %f when ambushed', (reactor, ...chances) => {
  const measured = ['clear', 'jungle'].map((ground) => {
    const terrain = [[ground, 3, 3]];
    const game = position({ allies: [[reactor, 0, 3]], chits: [['utahraptors', 3, 3]], terrain, turn: HAZARDS });
    game.activate(game.chits[0]);
    game.choose('spring');
    game.move(1, 3);
    return meanAfter(game, ['react'], () => game.state.phase === 'aim');
  });
  expect(measured).toEqual(chances.map((chance) => expect.closeTo(chance, 9)));
});

test('a Blackhawk kills a fresh one 17 times in 81', () => {
  const game = position({ allies: [['blackhawk', 9, 0]], axis: [['blackhawk', 11, 0]] });
  expect(meanAfter(game, ['activate', 'attack', 'aim'], () => game.axis[0].gone)).toBeCloseTo(17 / 81, 9);
});

test('Hell Boys roll 19 dice at five soldiers, and five hits kill them: a chance of 0.8121', () => {
  const kills = (hits) => {
    const game = position({ allies: [['hellBoys', 10, 0]], axis: [['battleGren', 11, 0]] });
    game.activate(game.allies[0]);
    game.choose('attack');
    game.aim(game.axis[0]);
    game.aim(game.axis[0]);
    game.choose(
      'hold',
      Array.from({ length: 19 }, (_, die) => die < hits),
    );
    return game.axis[0].gone;
  };
  let chance = 0;
  for (let hits = 0, ways = 1; hits <= 19; ways = (ways * (19 - hits)) / (hits + 1), hits++) {
    if (kills(hits)) chance += ways * (1 / 3) ** hits * (2 / 3) ** (19 - hits);
  }
  expect(chance).toBeCloseTo(0.8121, 4);
});

test.each([
  ['focus', 5 / 9],
  ['spread', 2 / 3],
])('two flamers that %s kill %f Utahraptors', (manner, kills) => {
  const game = position({ allies: [['hellBoys', 2, 3]], monsters: [['utahraptors', 3, 3]] });
  const steps = ['activate', 'attack', 'hold', 'aim', manner, 'hold'];
  expect(meanAfter(game, steps, () => 2 - game.monsters[0].models)).toBeCloseTo(kills, 9);
});

test('a rex topples an armour 4 walker 19 times in 81', () => {
  const game = position({ axis: [['ludwig', 8, 3]], monsters: [['rex', 7, 3]], turn: HAZARDS });
  const steps = [activate(game.monsters[0].id), 'attack', aimAt(game.axis[0].id)];
  expect(meanAfter(game, steps, () => game.state.survivors[AXIS] === 0)).toBeCloseTo(19 / 81, 9);
});

test('two tries shut the portal down 5 times in 9', () => {
  const game = position({ allies: [['joe', 4, 7]] });
  expect(meanAfter(game, ['activate', 'shutdown', 'shutdown'], () => !game.state.portal.running)).toBeCloseTo(5 / 9, 9);
});
