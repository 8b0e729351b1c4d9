import type { DiceSet, Die } from './ship.ts';

// An action is an integer: its kind in the lowest 4 bits, then 3 for a system or a line of fire, then a die, a set of dice or a turn.
const KINDS = [
  'pass',
  'allocate',
  'shift',
  'reroll',
  'recharge',
  'recalibrate',
  'fly',
  'rotate',
  'fire',
  'ram',
  'dodge',
  'evade',
  'overwatch',
] as const;

export type Kind = (typeof KINDS)[number];

const codeOf = (kind: Kind): number => KINDS.indexOf(kind);
const ALLOCATE = codeOf('allocate');
const RECHARGE = codeOf('recharge');
const RECALIBRATE = codeOf('recalibrate');
const FLY = codeOf('fly');
const ROTATE = codeOf('rotate');
const FIRE = codeOf('fire');
const OVERWATCH = codeOf('overwatch');
/** Added to a turn, which may be negative. */
const TURN_OFFSET = 2;

export const PASS = codeOf('pass');
export const SHIFT = codeOf('shift');
export const REROLL = codeOf('reroll');
export const RAM = codeOf('ram');
export const DODGE = codeOf('dodge');
export const EVADE = codeOf('evade');
export const allocateTo = (system: number): number => ALLOCATE | (system << 4);
export const rechargeDie = (die: Die): number => RECHARGE | (die.id << 7);
export const recalibrateTo = (die: Die, system: number): number => RECALIBRATE | (system << 4) | (die.id << 7);
export const flyWith = (die: Die): number => FLY | (die.id << 7);
export const rotateBy = (turn: number): number => ROTATE | ((turn + TURN_OFFSET) << 7);
export const fireWith = (volley: DiceSet, line: number): number => FIRE | (line << 4) | (volley << 7);
export const overwatchWith = (volley: DiceSet): number => OVERWATCH | (volley << 7);

export const kindOf = (action: number): Kind => KINDS[action & 15];
export const systemOf = (action: number): number => (action >> 4) & 7;
/** An index into `tables.lines`. */
export const lineOf = (action: number): number => (action >> 4) & 7;
export const dieIdOf = (action: number): number => action >> 7;
export const volleyOf = (action: number): DiceSet => action >> 7;
/** Steps of 60° clockwise. */
export const turnOf = (action: number): number => (action >> 7) - TURN_OFFSET;
