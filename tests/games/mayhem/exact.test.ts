import fc from 'fast-check';
import { expect, test } from 'vitest';
import mayhem from '../../../src/games/mayhem/index.ts';
import { meanHarm } from '../../../src/games/mayhem/odds.ts';
import { FIREPOWER, newShip, pipsOf, unusedIn } from '../../../src/games/mayhem/ship.ts';
import { rollNewShip } from '../../../src/games/mayhem/upkeep.ts';
import { aboutToSpawn, bystander, NORTH, position, ship, table } from './position.ts';

const FACES = [1, 2, 3, 4, 5, 6];
const everyRoll = (dice) =>
  dice === 0 ? [[]] : everyRoll(dice - 1).flatMap((rest) => FACES.map((face) => [face, ...rest]));
const mean = (items, value) => items.reduce((sum, item) => sum + Number(value(item)), 0) / items.length;

const facingOff = (firepower, range, settings = {}, target = '666/666/') =>
  position([ship(5, range, NORTH, `6//${firepower}`), ship(5, 0, NORTH, target)], { asteroids: 0, ...settings });

/** The game after the whole volley, for every roll of the white dice. */
function everyShot(firepower, ...rest) {
  return everyRoll(firepower.length).map((rolls) => {
    const game = facingOff(firepower, ...rest);
    game.take(`fires ${[...firepower].join('+')} `, rolls);
    return game;
  });
}

const damageIn = (game) => 36 - game.pips()[1];

test.each(FACES)('a white die hits at range %i on 7 − range faces', (range) => {
  expect(everyShot('4', range).filter(damageIn)).toHaveLength(7 - range);
});

test('Firepower 5 and 3 at range 3 average 16/3, and then read 4 and 2', () => {
  const shots = everyShot('53', 3);
  expect(mean(shots, damageIn)).toBeCloseTo(16 / 3, 12);
  expect(new Set(shots.map((game) => game.dice(0)))).toEqual(new Set(['6//42']));
});

test('by their sum, two dice hit at range 7 in 7 cases of 12, both together', () => {
  const damages = everyShot('53', 7, { hitRule: 'sum' }).map(damageIn);
  expect(damages.filter(Boolean)).toEqual(new Array(21).fill(8));
});

test("the players' odds are those of the dice", () => {
  const face = fc.integer({ min: 1, max: 6 });
  const digits = fc.array(face, { minLength: 1, maxLength: 3 }).map((values) => values.sort().reverse().join(''));
  const property = fc.property(
    digits,
    digits,
    face,
    fc.constantFrom('each', 'sum'),
    fc.boolean(),
    (firepower, shields, range, hitRule, isShielded) => {
      const setting = [firepower, range, { hitRule, unshielded: 2 }, isShielded ? `${shields}//` : `/${shields}/`];
      const { state, rules, pips } = facingOff(...setting);
      const harm = mean(everyShot(...setting), (game) => pips()[1] - game.pips()[1] + 10 * game.state.counters[0]);
      const [shooter, target] = state.ships;
      expect(meanHarm(shooter, unusedIn(shooter, FIREPOWER), range, target, 10, rules)).toBeCloseTo(harm, 9);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('a new ship averages 21 pips', () => {
  const { withRolls } = table();
  const rolled = newShip(0, 0);
  const pips = mean(everyRoll(6), (rolls) => {
    withRolls(rolls, (play) => rollNewShip(rolled, play));
    return pipsOf(rolled);
  });
  expect(pips).toBe(21);
});

test('six distinct dice have 510 allocations', () => {
  const game = table({ players: 2, asteroids: 0 });
  const found = new Set();
  function explore(state) {
    if (state.actor !== 0) return found.add(state.ships[0].dice.map((die) => die.place).join(''));
    for (const action of mayhem.actions(state, game.rules)) {
      const next = structuredClone(state);
      mayhem.apply(next, action, game.play);
      explore(next);
    }
  }
  explore(game.withRolls([1, ...FACES, ...FACES], mayhem.setup));
  expect(found.size).toBe(510);
});

test('with point 6 taken, point 1 comes up 1/3 of the time by shifting, and 1/5 by rerolling', () => {
  const onPoint1 = (game) => game.place(0).join() === '4,3';
  const shifting = mean(FACES, (roll) => {
    const game = aboutToSpawn();
    game.take('puts', roll === 6 ? [6] : [roll, 1]);
    if (roll === 6) game.take('shifts', [1]);
    return onPoint1(game);
  });
  // A second 6 only starts again, so it is left out.
  const rerolling = mean(
    everyRoll(2).filter(([, second]) => second !== 6),
    ([first, second]) => {
      const game = aboutToSpawn();
      game.take('puts', first === 6 ? [6] : [first, 1]);
      if (first === 6) game.take('rerolls', [second, 1]);
      return onPoint1(game);
    },
  );
  expect([shifting, rerolling]).toEqual([1 / 3, 1 / 5]);
});

test.each([
  { ramming: true, steps: ['rams', 'rams'], ahead: 4, damage: 8 },
  { ramming: true, steps: ['dodges', 'rams'], ahead: 4, damage: 4 },
  { ramming: false, steps: ['rams'], ahead: 1, damage: 4 },
])('Speed 4 into objects 2 and 3 ahead: $steps ends $ahead ahead for $damage', ({ ramming, steps, ahead, damage }) => {
  const game = position([ship(5, 10, NORTH, '66/4/'), bystander(14)], {
    rocks: [
      [5, 8],
      [5, 7],
    ],
    advanced: { ramming },
  });
  for (const step of ['flies 4', ...steps]) game.take(step);
  expect([game.place(0), game.pips()[0], game.state.step]).toEqual([[5, 10 - ahead], 16 - damage, 'flight']);
});

test('4 damage to Shields 3 and Speed 5, 2 leaves Speed 5, 1', () => {
  const game = facingOff('4', 1, {}, '3/52/');
  game.take('fires', [1]);
  expect(game.dice(1)).toBe('/51/');
});
