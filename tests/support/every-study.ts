import { fixture } from './command.ts';

const forces = ['east', 'west'];
const entrants = { ox: { force: ['ox'] }, goats: { force: { goat: 3 } }, calm: { force: ['ox'], agent: 'steady' } };

/** A small experiment for each study, and for each key that plays in stages. */
export const EVERY_STUDY = Object.entries({
  'no study': {},
  precision: { games: 100_000, precision: 0.02 },
  crossCheck: { crossCheck: ['steady', 'random'], expect: [{ side: 'east', between: [0, 1] }] },
  compare: { compare: { variants: { flat: { params: { slope: 0 } }, steep: { params: { slope: 2 } } } } },
  sweep: { sweep: { params: { slope: [0, 1], heaves: [2, 4] } } },
  across: {
    games: 500,
    across: { params: { heaves: [2, 4] } },
    compare: { variants: { flat: { params: { slope: 0 } }, steep: {} } },
  },
  impact: { impact: { metric: 'pull', deny: 'all' } },
  sensitivity: { sensitivity: {} },
  playtests: { playtests: fixture('playtests').replace(/ts$/, 'csv') },
  tune: { games: 4000, tune: { param: 'slope', from: -5, to: 5, measure: { score: 'east' }, target: 0.5 } },
  matchups: { games: 600, matchups: { forces, entrants } },
  price: { games: 400, price: { forces, budget: 400, anchor: 'ox' } },
  armies: { games: 400, armies: { forces, points: 400 } },
}).map(([name, keys]) => [name, { game: fixture('tug'), games: 1000, ...keys }]);
