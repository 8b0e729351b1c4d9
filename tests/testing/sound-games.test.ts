import { win } from 'evenkeel';
import { checkGame } from 'evenkeel/testing';
import { expect, test } from 'vitest';
import connectFour from '../fixtures/connect-four.ts';
import pig from '../fixtures/pig.ts';
import { applyAfter, race, setupWith } from './race.ts';

const check = (members) => checkGame({ ...race, ...members }, { games: 12, maxSteps: 500 });

function refill(list, state) {
  list.length = 0;
  list.push('step');
  if (state.moves % 3 > 0) list.push('leap');
  return list;
}

class Runner {
  stamina = 30;
  rival = this;
  tire() {
    this.stamina--;
  }
}

const buffer = [];
const cache = new Map();
const ending = { ...win(0), sides: [0] };
const ACE = Object.freeze({ rank: 1 });

const SOUND = {
  'one array of actions in the file': { actions: (state) => refill(buffer, state) },
  'one array of actions in tables': { prepare: () => [], actions: (state, { tables }) => refill(tables, state) },
  'one array of actions in the state': {
    setup: setupWith(() => ({ legal: [] })),
    actions: (state) => refill(state.legal, state),
  },
  'typed arrays, with actions as a view of one': {
    setup: setupWith(() => ({ places: new Int8Array(2), legal: new Uint8Array(4) })),
    actions(state) {
      state.legal.set([state.moves, state.moves + 1]);
      return state.legal.subarray(0, 2);
    },
  },
  'one outcome object': {
    outcome(state) {
      ending.sides[0] = state.places[0] > state.places[1] ? 0 : 1;
      return state.moves > 9 ? ending : undefined;
    },
  },
  'a cache in tables': {
    prepare: () => [],
    evaluate: (state, _, { tables }) => (tables[state.moves] ??= 1 / (state.moves + 1)),
  },
  'a cache in tables that the state points at': {
    prepare: () => ({ tracks: [] }),
    setup: setupWith(({ tables, dice }) => ({ track: (tables.tracks[dice.roll(50)] ??= { known: [] }) })),
    evaluate: (state) => (state.track.known[state.moves] ??= 0.5),
  },
  'a cache in the file': { evaluate: ({ moves }) => cache.get(moves) ?? cache.set(moves, 0.5).get(moves) },
  'a script with memory and dice': {
    agents: {
      planner(_, actions, { memory, dice }) {
        if (!memory.plan?.length) memory.plan = dice.shuffle([...actions]);
        return memory.plan.pop();
      },
    },
  },
  'a script whose choice is illegal only after moves that it never makes': {
    actions: (state) => (state.places[state.turn] === state.moves >> 1 ? ['step', 'leap'] : ['leap', 'bound']),
    agents: { steady: () => 'step' },
  },
  'a script that sorts its actions': { agents: { tidy: (_, actions) => actions.sort()[0] } },
  'a script that tries a move and takes it back': {
    agents: {
      careful(state) {
        state.places[0]++;
        state.places[0]--;
        return 'leap';
      },
    },
  },
  'classes, cycles, maps, sets, NaN and frozen constants': {
    setup: setupWith(() => ({ runner: new Runner(), seen: new Set(), log: new Map(), best: NaN, card: ACE })),
    actions: (state) => (state.card === ACE ? ['step', 'leap'] : []),
    apply: applyAfter((state) => {
      state.runner.tire();
      state.seen.add(state.places[0]);
      state.log.set(state.moves, { turn: state.turn });
    }),
  },
  'a date that is spelt out': { apply: applyAfter(() => new Date(1944, 5, 6)) },
  'a copy that shares what never changes, and skips what setup fixed': {
    setup: setupWith(({ dice }) => ({ track: [dice.roll(6)], wind: dice.roll(6) })),
    copy: (from, into) => Object.assign(into, { ...from, wind: into.wind, places: [...from.places] }),
  },
  'a copy of its own for a state that holds a function': {
    setup: setupWith(() => ({ cheer: () => 'hooray' })),
    copy: (from, into) => Object.assign(into, { ...from, places: [...from.places] }),
  },
  "a resample that changes the other side's actions, and the order of its own": {
    setup: setupWith(() => ({ cards: [1, 2], order: ['step', 'leap'] })),
    actions: (state) => [...state.order, `play ${state.cards[state.turn]}`],
    resample(state, side, { dice }) {
      state.cards[1 - side] = dice.roll(6);
      dice.shuffle(state.order);
    },
  },
};

test.each(Object.entries(SOUND))('%s', (_, members) => {
  expect(check(members)).toMatchObject({ faults: [], warnings: [], games: 12 });
});

test.each([pig, connectFour])('$name', (game) => {
  expect(checkGame(game, { games: 12 })).toMatchObject({ faults: [], warnings: [] });
});

test('a copy that leaves stale items beyond the used part of a list only warns', () => {
  const { faults, warnings } = check({
    setup: setupWith(() => ({ trail: new Int8Array(200) })),
    apply: applyAfter((state) => (state.trail[state.moves] = 1)),
    copy(from, into) {
      into.trail.set(from.trail.subarray(0, from.moves));
      Object.assign(into, { ...from, trail: into.trail, places: [...from.places] });
    },
  });
  expect(faults).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('state.trail[')]);
});

test('a script that can start only from the opening only warns', () => {
  function opener(state, _, { memory }) {
    if (state.moves < 2) memory.plan = { action: 'leap' };
    return memory.plan.action;
  }
  const { faults, warnings } = check({ agents: { opener } });
  expect(faults).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('"opener" threw when it joined game 2 midway')]);
});

const climb = {
  actions: () => ['climb', 'fall'],
  apply: (state, action) => (state.places[0] = action === 'climb' ? state.places[0] + 0.25 : 0),
};

test.each([
  ['a script', { agents: { steady: () => 'climb' } }],
  ['greedy', { evaluate: (state) => state.places[0] / 12 }],
])('a game that random play cannot finish, but %s can, only warns', (_, members) => {
  const { faults, warnings } = check({ ...climb, ...members });
  expect(faults).toEqual([]);
  expect(warnings).toEqual(['Game 0 was still going after 500 actions when played by random.']);
});
