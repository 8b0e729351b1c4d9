import { fixture } from '../support/command.ts';

// A small experiment of each kind. The report's tests, in Node and in a browser, go through them all: add a line for a new study.

const arcade = { game: 'arcade', games: 40 };
const pig = { game: fixture('pig'), games: 200 };
const odd = { game: fixture('odd-names'), games: 60 };

export const ODD_VARIANTS = ['</script><b>', '=1+1', 'a|b', '../x', 'Zoë, "the Bold"'];

export const EXPERIMENTS = {
  'a plain run': arcade,
  'expect and crossCheck': { ...pig, expect: [{ side: 'first', between: [0.95, 1] }], crossCheck: ['random'] },
  compare: { ...pig, compare: { variants: { even: {}, ahead: { params: { headStart: 40 } } } } },
  sweep: { ...pig, sweep: { params: { headStart: [0, 10, 20] } } },
  'a sweep of two parameters': { ...pig, sweep: { params: { headStart: [0, 20], target: [50, 100] } } },
  tune: { ...pig, games: 600, tune: { param: 'headStart', from: 0, to: 20 } },
  price: { ...arcade, games: 200, price: { forces: ['green', 'orange'], budget: 300, anchor: 'tank' } },
  armies: { ...arcade, games: 100, armies: { points: 300 } },
  matchups: {
    ...arcade,
    games: 10,
    matchups: {
      forces: ['green', 'orange'],
      entrants: { armour: { force: { tank: 3 } }, swarm: { force: { interceptor: 5 } }, lone: { force: { tank: 1 } } },
    },
  },
  sensitivity: { ...pig, sensitivity: { params: ['target', 'headStart'] } },
  across: { ...pig, across: { params: { headStart: [0, 20] } } },
  'odd names': {
    ...odd,
    title: '</title><script>alert(1)</script>',
    compare: { variants: Object.fromEntries(ODD_VARIANTS.map((name, n) => [name, { params: { life: 8 + n } }])) },
  },
};

/** Too heavy for `npm test`. */
export const LARGE_EXPERIMENTS = {
  'fifty variants': { ...odd, sweep: { params: { life: { from: 1, to: 50 } } } },
  'thirty weapons': { ...odd, params: { weapons: 30 } },
};
