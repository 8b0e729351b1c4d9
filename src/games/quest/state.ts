import { areAdjacent, type Dungeon } from './dungeon.ts';

export const NONE = -1;

export interface Warrior {
  /** His side, and his index in `state.warriors`. */
  readonly seat: number;
  /** `NONE` once he is dead. */
  square: number;
  /** 0 while he is down, or dead. */
  wounds: number;
  startingWounds: number;
}

export interface Enemy {
  /** Counts from 1, in order of appearance. */
  id: number;
  /** An index into `tables.enemies`. */
  type: number;
  /** `NONE` while it waits to be placed. */
  square: number;
  wounds: number;
  /** The seat of the warrior that it is set on, or `NONE` while it waits. */
  target: number;
  /** Counts groups from 0. */
  group: number;
  /** The section that it must be placed in, or `NONE`. */
  room: number;
  /** Placed, but yet to spring its surprise. */
  fresh: boolean;
  hasFired: boolean;
}

/** What the active warrior does next. Once he has struck or fired, he can only do more of the same. */
export type Stage = 'move' | 'act' | 'fight' | 'shoot';

/** The four phases of a turn. `room` ends the Enemy phase, and `rescue` the turn. */
export type Phase = 'event' | 'warriors' | 'enemies' | 'room' | 'exploration' | 'rescue';

export interface State {
  readonly dungeon: Dungeon;
  /** Sections that a warrior has set foot in. */
  entered: number;
  /** Sections whose event, if they have one, is over. */
  resolved: number;
  /** Indices into `tables.cards`, drawn from the end. The order is secret. */
  readonly eventDeck: number[];
  /** By card: the copies in `eventDeck`, which anyone can count. */
  cardsLeft: readonly number[];
  readonly warriors: Warrior[];
  /** The living, oldest first. */
  readonly enemies: Enemy[];
  enemiesMet: number;
  groupsMet: number;
  medkits: number;
  /** Of the whole party. */
  gold: number;
  turn: number;
  /** The phase under way, or the next once placing is done. */
  phase: Phase;
  outOfTime: boolean;

  /** The index of the enemy being placed, or `NONE`. */
  placing: number;
  /** The seat of the player who places it. */
  placer: number;
  /** The `place` actions open to him. */
  pairs: readonly number[];

  /** The seat of the warrior who acts, or who may be rescued. The fields below belong to his activation. */
  active: number;
  stage: Stage;
  pinned: boolean;
  attacksMade: number;
  /** The square of the enemy whose death has earned him a free blow, or `NONE`. */
  deathblow: number;
}

export const activeWarrior = (state: State): Warrior => state.warriors[state.active];
export const isStanding = (warrior: Warrior): boolean => warrior.wounds > 0;
export const isOnBoard = (model: Warrior | Enemy): boolean => model.square !== NONE;
export const woundsLost = (warrior: Warrior): number => warrior.startingWounds - warrior.wounds;

export function enemyAt(state: State, square: number): Enemy {
  for (const enemy of state.enemies) if (enemy.square === square) return enemy;
  throw new Error(`No enemy stands on square ${square}`);
}

export function isBeside(state: State, square: number, model: Warrior | Enemy): boolean {
  return isOnBoard(model) && areAdjacent(state.dungeon, square, model.square);
}

/** The standing warriors with the fewest enemies set on them. Only those of `group` count, unless it is `NONE`. */
export function leastBeset({ warriors, enemies }: State, group: number): Warrior[] {
  let fewest = Infinity;
  let found: Warrior[] = [];
  for (const warrior of warriors) {
    if (!isStanding(warrior)) continue;
    let count = 0;
    for (const enemy of enemies) {
      if (enemy.target === warrior.seat && (group === NONE || enemy.group === group)) count++;
    }
    if (count < fewest) found = [];
    fewest = Math.min(fewest, count);
    if (count === fewest) found.push(warrior);
  }
  return found;
}

/** Its id in a replay's scene. */
export const pieceOf = (model: Warrior | Enemy): string =>
  'seat' in model ? `warrior ${model.seat}` : `enemy ${model.id}`;
