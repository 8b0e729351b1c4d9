import type { Scalar } from '../engine/params.ts';
import { LAYOUTS } from './model.ts';

/** A key that holds one value. `data` is a list or a map that its own reader checks. */
export interface Leaf {
  is: 'formula' | 'naturals' | 'steps' | 'bool' | 'whole' | 'number' | 'word' | 'data';
  doc: string;
  default?: Scalar;
  /** Words that it may hold, besides what its kind allows. */
  words?: readonly string[];
  min?: number;
  max?: number;
  /** A formula that may not roll dice. */
  isFixed?: boolean;
  /** It may be a map, with a value for each side. */
  bySide?: boolean;
  /** Its default changes nothing, so the report need not list it. */
  isNeutral?: boolean;
}

export interface Group {
  is: 'group';
  doc: string;
  keys: Readonly<Record<string, Key>>;
  /** The key meant when the group is given as one value, as in `pool: 3`. */
  short?: string;
  /** It may be a list of such groups. */
  many?: boolean;
}

/** A map whose names are the designer's own. */
interface Named {
  is: 'named';
  doc: string;
  each: Key;
}

/** A map from paths, such as `hit.bonus`, to values. */
interface Paths {
  is: 'paths';
  doc: string;
}

export type Key = Leaf | Group | Named | Paths;

type More = Omit<Leaf, 'is' | 'doc'>;
const leaf = (is: Leaf['is'], doc: string, more: More = {}): Leaf => ({ is, doc, ...more });
const group = (doc: string, keys: Group['keys'], more: Partial<Group> = {}): Group => ({
  is: 'group',
  doc,
  keys,
  ...more,
});
const named = (doc: string, each: Key): Named => ({ is: 'named', doc, each });
const paths = (doc: string): Paths => ({ is: 'paths', doc });
const neutral = (value: Scalar): More => ({ default: value, isNeutral: true });

const EFFECTS = {
  extra: leaf('formula', 'More dice that go on to the next step', neutral(0)),
  skip: leaf('steps', 'Later steps that this die goes through unrolled'),
  mortal: leaf('formula', 'Damage on top, which skips every step and carries over between models', neutral(0)),
  add: paths('Additions to later steps or to damage, for this die alone'),
  set: paths('New values for later steps or for damage, for this die alone'),
};

export const STEP = group('One roll that each die must get through', {
  roll: leaf('formula', 'What each die rolls', { default: 'd6' }),
  need: leaf('formula', 'The roll plus the bonus must reach this. With none, the step is skipped'),
  bonus: leaf('formula', 'Added to the roll', neutral(0)),
  bonusLimit: leaf('formula', 'The most that the bonus can add or take away', { isFixed: true }),
  under: leaf('bool', 'The roll must be at most the need', neutral(false)),
  alwaysFails: leaf('naturals', 'Natural results that always fail'),
  alwaysPasses: leaf('naturals', 'Natural results that always pass'),
  reroll: leaf('naturals', 'Which dice are rolled again, once', { words: ['ones', 'failed', 'passed'] }),
  save: leaf('bool', "The defender's roll: a pass stops the die", neutral(false)),
  pool: group(
    "The defender rolls against the weapon's whole attack, and each pass cancels a hit",
    {
      dice: leaf('formula', 'How many dice the defender rolls'),
      sure: leaf('formula', 'Passes that need no roll', neutral(0)),
      criticalCosts: leaf('formula', 'The passes that it takes to cancel a critical hit', {
        ...neutral(1),
        isFixed: true,
      }),
    },
    { short: 'dice' },
  ),
  critical: group(
    'What a very good natural result does',
    { from: leaf('formula', 'A natural result of this or better is critical', { isFixed: true }), ...EFFECTS },
    { short: 'from' },
  ),
  pass: group('What every die that passes does', EFFECTS),
  before: leaf('data', 'The step that this one comes before'),
});

export const ATTACK = group('How one unit attacks another', {
  attacks: leaf('formula', 'How many dice, for each model that carries the weapon', { default: 1 }),
  steps: named('The rolls, in order. A die that passes goes on to the next', STEP),
  damage: leaf('formula', 'Rolled for each die that gets through', { default: 1 }),
  ignoreDamage: leaf('formula', 'Each point of damage is ignored on a d6 of this or more', { isFixed: true }),
  excess: leaf('word', "What happens to damage beyond a model's wounds", {
    default: 'lost',
    words: ['lost', 'carried'],
  }),
});

const RULE = group(
  'What a keyword changes',
  {
    of: leaf('word', 'Who must have the keyword. Left out: the weapon or the attacker', {
      words: ['weapon', 'attacker', 'target'],
    }),
    when: leaf('formula', 'It applies only when this is true', { isFixed: true }),
    set: paths('New values, by path'),
    add: paths('Additions, by path'),
  },
  { many: true },
);

export const DEFAULT_ORDERS = {
  hold: { shoot: true },
  advance: { move: 'unit.move', shoot: true },
  rush: { move: '2 * unit.move' },
  charge: { move: 'unit.move + d6', fight: true },
};

const TURN = group('Who acts when, and what a unit may do', {
  activation: leaf('formula', 'How units take turns. A formula ranks them, highest first', {
    default: 'alternate',
    words: ['alternate', 'sides', 'drawn'],
  }),
  first: leaf('data', 'Who starts each round: a side, rolled or finishedFirst', { default: 'rolled' }),
  orders: named(
    'What a unit may do when it acts',
    group('One order', {
      move: leaf('formula', 'How many inches the unit may move'),
      shoot: leaf('bool', 'The unit may shoot', neutral(false)),
      fight: leaf('bool', 'The unit charges and fights', neutral(false)),
      when: leaf('formula', 'Which units may take this order', { isFixed: true }),
    }),
  ),
  phases: leaf('data', 'Groups of orders, each finished before the next'),
  strikeBack: leaf('bool', 'Survivors of a charge fight back', { default: true }),
});

const MORALE = group('A test for a unit that has just lost wounds', {
  when: leaf('formula', 'When the unit tests', { default: 'unit.woundsLeft <= unit.startModels * unit.wounds / 2' }),
  roll: leaf('formula', 'What it rolls', { default: 'd6' }),
  need: leaf('formula', 'The roll must reach this. With none, there is no test'),
  under: leaf('bool', 'The roll must be at most the need', neutral(false)),
  fail: leaf('formula', 'What failing does. A formula gives the models lost', {
    default: 'shaken',
    words: ['shaken', 'flees'],
  }),
});

const SCENARIO = group('The table, and how a battle is won', {
  size: leaf('data', 'The width and depth of the table, in inches', { default: '[48,48]' }),
  deployment: leaf('number', "The depth of each side's zone in inches, or a layout", {
    default: 'edges',
    words: LAYOUTS,
    min: 1,
  }),
  terrain: leaf('data', 'none, random, or a list of pieces', { default: 'random' }),
  objectives: leaf('data', 'How many objectives, or a list of points', { default: 3, min: 0, max: 20 }),
  holdRange: leaf('number', 'The most models within this many inches hold an objective', { default: 3, min: 0 }),
  victoryPoints: group('What scores', {
    objective: leaf('formula', "Points for each objective held at a round's end", { default: 1, bySide: true }),
    kill: leaf('formula', 'Points for each enemy unit destroyed', { default: 0, bySide: true }),
  }),
  rounds: leaf('whole', 'How many rounds a battle lasts', { default: 4, min: 1, max: 100 }),
  margin: leaf('number', 'The lead in points that wins. Less is a draw', { default: 1, min: 0 }),
});

/** Every key of a rulebook but its name, tables and forces. Parameters, checks and the JSON Schema all come from this. */
export const RULES = group('A wargame', {
  defaults: paths('Values for empty cells and dashes, such as weapons.ap: 0'),
  numbers: named('Numbers of your own, for formulas and for tuning', leaf('formula', 'A number of your own')),
  faces: named('Dice of your own', leaf('data', 'The number on each face')),
  attack: ATTACK,
  melee: { ...ATTACK, doc: 'Changes to the attack, for close combat' },
  keywords: named('Special rules. An X in the name stands for the number given in the sheet', RULE),
  turn: TURN,
  morale: MORALE,
  scenario: SCENARIO,
});

export const TABLES = ['units', 'weapons', 'upgrades'] as const;
export type TableName = (typeof TABLES)[number];

/** The usual other names of the columns that have a meaning. */
export const ALIASES: Readonly<Record<string, readonly string[]>> = {
  cost: ['Points', 'Pts', 'Points cost', 'Price'],
  faction: ['Army'],
  max: ['Maximum', 'Limit'],
  models: ['Squad size', 'Unit size', 'Model count'],
  wounds: ['W', 'HP', 'Health', 'Hit points'],
  move: ['M', 'Mv', 'Movement', 'Speed'],
  weapons: ['Weapon', 'Wargear', 'Equipment'],
  keywords: ['Keyword', 'Special rules', 'Special rule', 'Traits', 'Abilities', 'Ability', 'Weapon rules'],
  range: ['Rng', 'Max range', 'Maximum range'],
};
