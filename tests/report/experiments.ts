// A small experiment of each kind. The report's tests, in Node and in a browser, go through them all: add a line for a new study.

const arcade = { game: 'arcade', games: 40 };

export const EXPERIMENTS = {
  'a plain run': arcade,
  'expect and crossCheck': { ...arcade, expect: [{ side: 'green', between: [0.95, 1] }], crossCheck: ['random'] },
};
