import { randomInt } from 'node:crypto';
import { win } from 'evenkeel';
import { checkGame } from 'evenkeel/testing';
import { expect, test } from 'vitest';
import { applyAfter, race, setupWith } from './race.ts';

const check = (members, options) => checkGame({ ...race, ...members }, { games: 12, maxSteps: 500, ...options });
const actionsAt = (move, actions) => (state) => (state.moves === move ? actions : ['step', 'leap']);
const endsAt = (move, outcome) => (state) => (state.moves === move ? outcome : undefined);

const earlyRandom = Math.random;
const START = [0, 0];
const DECK = ['step', 'leap'];
const FAST = { stride: 2 };
let moves = 0;
let decisions = 0;

// Each row: the mistake, the members that make it, the fault's kind, its message, and the step of game 0 if that is certain.
const BROKEN = [
  [
    'Math.random',
    { apply: applyAfter((state) => state.moves === 3 && Math.random()) },
    'chance',
    /^apply uses Math.random/,
    3,
  ],
  ['Math.random in prepare', { prepare: () => Math.random() }, 'chance', /^prepare uses Math.random/, 0],
  [
    'Math.random in a script',
    { agents: { wild: () => (Math.random() < 0.5 ? 'step' : 'leap') } },
    'chance',
    /"wild" uses/,
  ],
  ["Node's own chance", { setup: setupWith(() => ({ luck: randomInt(6) })) }, 'chance', /crypto.randomInt/, 0],
  ['the web crypto', { setup: setupWith(() => ({ id: crypto.randomUUID() })) }, 'chance', /crypto.randomUUID/, 0],
  [
    'Math.random by another name',
    { setup: setupWith(() => ({ luck: earlyRandom() })) },
    'outside state',
    /state.luck/,
    0,
  ],
  ['Date.now', { apply: applyAfter(() => Date.now()) }, 'clock', /^apply uses Date.now/, 0],
  ['new Date', { apply: applyAfter(() => new Date()) }, 'clock', /^apply uses Date/, 0],
  ['performance.now', { apply: applyAfter(() => performance.now()) }, 'clock', /performance.now/, 0],
  [
    'a list that all games share',
    { setup: setupWith(() => ({ places: START })) },
    'outside state',
    /state.places\[0\] was 0/,
    0,
  ],
  [
    'a counter in the file, even if setup resets it',
    {
      setup(play) {
        moves = 0;
        return race.setup(play);
      },
      apply: applyAfter(() => moves++),
      outcome: () => (moves >= 8 ? win(0) : undefined),
    },
    'outside state',
    /other moves were tried on copies/,
  ],
  [
    'a fact of play in tables',
    {
      prepare: () => ({ wind: 0 }),
      apply: applyAfter((state, { tables }) => (state.places[0] += tables.wind++ > 40 ? 1 : 0)),
    },
    'outside state',
    /went differently/,
  ],
  [
    'a plan outside memory',
    { agents: { odd: () => (decisions++ % 31 < 15 ? 'step' : 'leap') } },
    'agent memory',
    /"odd" chose/,
  ],
  [
    'actions that mutates',
    { actions: (state) => (state.moves++ < 0 ? [] : ['step']) },
    'mutation',
    /^actions changed state.moves from 0 to 1/,
    0,
  ],
  [
    'outcome that sorts',
    { outcome: (state) => (state.places.sort((a, b) => a - b)[1] > 9 ? win(0) : undefined) },
    'mutation',
    /^outcome changed state.places/,
  ],
  [
    'evaluate that mutates',
    { evaluate: (state) => (state.worth = 0.5) },
    'mutation',
    /^evaluate changed state.worth/,
    0,
  ],
  ['describe that mutates', { describe: (state) => String(state.moves++) }, 'mutation', /^describe changed/, 0],
  [
    'a script that cheats',
    { agents: { cheat: (state) => (state.places[0]++ ? 'step' : 'leap') } },
    'mutation',
    /"cheat" changed state.places\[0\]/,
  ],
  [
    'a script that mutates its resampled copy',
    { resample() {}, agents: { cheat: (state) => (state.places[0]++ ? 'step' : 'leap') } },
    'mutation',
    /"cheat" changed/,
  ],
  [
    'a copy that shares',
    { copy: (from, into) => Object.assign(into, from) },
    'copy shares',
    /original's state.places/,
    0,
  ],
  [
    'a copy that misses a list',
    { copy: (from, into) => Object.assign(into, { ...from, places: into.places }) },
    'copy misses',
    /on copies/,
  ],
  [
    'a copy that misses a field',
    { copy: (from, into) => Object.assign(into, { turn: from.turn, places: [...from.places] }) },
    'copy misses',
    /state.moves is 4 in the copy, but 0 in the original/,
    0,
  ],
  [
    'a constant compared by identity',
    {
      setup: setupWith(() => ({ gait: FAST })),
      actions: (state) => (state.gait === FAST ? ['step', 'leap'] : ['step']),
    },
    'copy differs',
    /actions.length was 2, and is now 1/,
    1,
  ],
  [
    'a function in the state',
    { setup: setupWith(() => ({ units: [{ hit() {} }] })) },
    'uncopyable',
    /state.units\[0\].hit is a function/,
    0,
  ],
  [
    'the dice in the state',
    { apply: applyAfter((state, { dice }) => (state.dice = dice)) },
    'uncopyable',
    /state.dice is the dice/,
    1,
  ],
  [
    'actions that sorts a hand and returns it',
    { setup: setupWith(() => ({ hand: ['step', 'leap'] })), actions: (state) => state.hand.sort() },
    'mutation',
    /^actions changed state.hand\[0\] from 'step' to 'leap'/,
    0,
  ],
  [
    'a deck that all games deal from',
    { setup: setupWith(() => ({ hand: DECK.splice(0, 2) })), actions: (state) => state.hand },
    'outside state',
    /state.hand.length was 2, and is now 0/,
    0,
  ],
  ['no actions', { actions: actionsAt(5, []) }, 'no actions', /gave none/, 5],
  [
    'a repeated action',
    { actions: actionsAt(4, ['step', 'leap', 'step']) },
    'repeated action',
    /'step' more than once/,
    4,
  ],
  ['an object as an action', { actions: actionsAt(2, [{ to: 1 }]) }, 'bad action', /{ to: 1 }/, 2],
  ['no list of actions', { actions: actionsAt(2, undefined) }, 'bad action', /not a list/, 2],
  [
    'an actor out of range',
    { actor: (state) => state.moves },
    'actor',
    /side 2, but a side is a number from 0 to 1/,
    2,
  ],
  ['an actor by name', { actor: () => 'hare' }, 'actor', /"hare"/, 0],
  ['a winner out of range', { outcome: endsAt(6, win(2)) }, 'outcome', /side 2/, 6],
  ['an outcome that is none', { outcome: endsAt(6, true) }, 'outcome', /must give win/, 6],
  [
    'a resample that changes the legal actions',
    {
      setup: setupWith(() => ({ card: 1 })),
      actions: (state) => ['step', `leap ${state.card}`],
      resample: (state, _side, { dice }) => (state.card = dice.roll(6)),
    },
    'resample',
    /'leap 1' is no longer legal/,
  ],
  [
    'a resample that changes the actor',
    { resample: (state) => (state.turn = 1) },
    'resample',
    /for side 1 to decide/,
    0,
  ],
  [
    'a NaN metric',
    { apply: applyAfter((state, { emit }) => emit.moved(state.moves === 7 ? NaN : 1)) },
    'metric',
    /emit.moved was given NaN/,
    7,
  ],
  ['a metric given text', { finish: (_, { emit }) => emit.moved('3') }, 'metric', /was given "3"/],
  ['a closing metric of no side', { finish: (_, { emit }) => emit.moved(1, 2) }, 'metric', /side 2/],
  ['prospects above 1', { evaluate: (state) => state.moves }, 'evaluate', /gave 2 for side 0/, 2],
  ['no kind', { kind() {} }, 'text', /kind gave undefined/, 0],
  ['no end', { outcome() {} }, 'endless', /still going after 500 actions/, 500],
  [
    'a script that stalls',
    {
      actions: () => ['step', 'wait'],
      apply: (state, action, play) => action === 'wait' || race.apply(state, action, play),
      agents: { idle: () => 'wait' },
    },
    'endless',
    /never ends/,
  ],
  [
    'a throw',
    { apply: applyAfter((state) => state.moves === 2 && state.unit.health) },
    'threw',
    /^apply threw: Cannot read/,
    2,
  ],
  ['an illegal choice', { agents: { lost: () => 'fly' } }, 'threw', /chose "fly"/],
];

test('the game that the mistakes are made in is sound', () => {
  expect(check({})).toMatchObject({ faults: [], warnings: [], games: 12 });
});

test.each(BROKEN)('%s', (_, members, kind, message, step) => {
  const place = step === undefined ? {} : { game: 0, step };
  const mend = expect.stringMatching(/\w/);
  expect(check(members).faults).toMatchObject([{ kind, message: expect.stringMatching(message), mend, ...place }]);
});

test('a call that hangs is named, and the traps are taken away again', () => {
  const before = [Math.random, Date, Date.now, performance.now];
  const apply = applyAfter((state) => {
    while (state.moves === 4);
  });
  const hang = { kind: 'hang', game: 0, step: 4, message: 'apply hung for 0.5 s.' };
  expect(check({ apply }, { timeout: 0.5 }).faults).toMatchObject([hang]);
  expect([Math.random, Date, Date.now, performance.now]).toEqual(before);
});

test('a rare fault names the first game that has it, whatever else is played', () => {
  const rare = {
    setup: setupWith(({ dice }) => ({ isOdd: dice.chance(0.03) })),
    actor: (state) => (state.isOdd ? -1 : 0),
  };
  const [{ game }] = check(rare, { games: 300 }).faults;
  expect(game).toBeGreaterThan(0);
  expect(check(rare, { games: game }).faults).toEqual([]);
  expect(check(rare, { games: game + 1 }).faults).toHaveLength(1);
});

test('unrelated faults are reported together, each once', () => {
  const apply = applyAfter((_, { emit }) => emit.moved(Math.random() * NaN));
  const { faults } = check({ apply, actions: () => ['step', 'step'] });
  expect(faults.map(({ kind }) => kind)).toEqual(['repeated action', 'chance', 'metric']);
});

test.each([{ games: 0 }, { maxSteps: 1.5 }, { timeout: NaN }, { params: { speed: 1 } }])('%o is refused', (options) => {
  expect(() => check({}, options)).toThrow(/must be|Unknown parameter/);
});
