// How the workbench words each study. Its form is made from the study's schema.

/** By a study's key. One that is left out is offered under its key. */
export const QUESTIONS: Readonly<Record<string, string | undefined>> = {
  compare: 'What does this change do?',
  price: 'What should each unit cost?',
  armies: 'Which army list is broken?',
  tune: 'Which value makes it fair?',
  sweep: 'What happens over a range of values?',
  matchups: 'Which army or player beats which?',
  impact: 'What is a card or a rule worth?',
  sensitivity: 'Which rules matter most?',
  odds: 'Who can hurt whom?',
  train: 'Can a player learn an exploit?',
  playtests: 'Do real games agree?',
  across: 'Does it hold in every setting?',
  crossCheck: 'Does it hold with other players?',
};

/** An experiment with no study. */
export const PLAIN_QUESTION = {
  asks: 'Is it fair?',
  doc: 'Play the game as it stands, and see how often each side wins',
};

/** The names of the game that a form offers for a key, in whichever study it stands. */
export const NAMES_FOR_KEY = {
  sides: ['side', 'score', 'minus'],
  agents: ['agent', 'agents', 'against', 'use', 'crossCheck'],
  metrics: ['metric'],
  forces: ['forces'],
  units: ['anchor', 'units', 'attackers', 'targets', 'force'],
  factions: ['faction', 'factions'],
  params: ['param', 'params', 'seats'],
} as const;

/** What a study's form starts with. A key with no value is shown, though it may be left empty. `games` is for a search. */
export const FIRST_VALUES: Readonly<Record<string, { games?: number; keys?: Record<string, unknown> } | undefined>> = {
  compare: { keys: { variants: { 'as it is': {}, changed: {} } } },
  price: { games: 4000, keys: { budget: undefined, anchor: undefined } },
  armies: { games: 4000, keys: { points: undefined, faction: undefined } },
  tune: { keys: { param: undefined, from: undefined, to: undefined } },
  matchups: { keys: { entrants: { first: {}, second: {} } } },
};
