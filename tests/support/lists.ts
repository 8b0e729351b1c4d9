import { listsOf } from '../../src/armies/schedule.ts';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { fixture } from './command.ts';
import { runHere } from './in-process.ts';
import { studyView } from './studies.ts';

export const AUCTION = { spear: 50, bow: 30, horse: 80, giant: 120 };
export const MUSTER = { spear: 50, bow: 30, giant: 120, axe: 60, horse: 80, sling: 40, shield: 20, banner: 15 };

const auctionOf = (params = {}, others = {}, price = {}) => ({
  game: fixture('auction'),
  games: 4000,
  params,
  price: { forces: ['left', 'right'], budget: 400, anchor: 'spear', ...price },
  ...others,
});
export const priceAuction = (...parts) => runHere(auctionOf(...parts));
export const priceMuster = (params = {}, others = {}, price = {}) =>
  runHere({
    game: fixture('muster'),
    games: 2500,
    params,
    price: { budget: 400, anchor: 'spear', ...price },
    ...others,
  });

export const unitOf = (results, name) => results.run.study.units.find(({ unit }) => unit === name);
export const textOf = (results) => JSON.stringify(studyView(results));
export const total = (list, of) => list.reduce((sum, one) => sum + of(one), 0);

/** The lists of each pairing in the variants whose names match, with the values that they were played under. */
export function listsIn(results, game, names = /./) {
  return results.run.variants
    .filter(({ name }) => names.test(name))
    .flatMap(({ schedule, params }) => {
      const values = valuesOf(game.params, params);
      return schedule.sets.map((_, set) => ({ lists: listsOf(schedule, set), values }));
    });
}

/** The names whose planted worth lies further from their price than twice their interval's reach, or that are vague. */
export function misses(results, worths, widest = 0.25) {
  return Object.keys(worths).filter((name) => {
    const { price, ci_low: low, ci_high: high } = unitOf(results, name);
    return (
      price === null ||
      Math.abs(price - worths[name]) > high - low + 0.01 * worths[name] ||
      high - low > 2 * widest * Math.max(40, price)
    );
  });
}
