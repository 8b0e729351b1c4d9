// Every decision is made on a resampled copy, so these two are the most frequent calls in a game.
import { dealUnseen } from './dungeon.ts';
import { shuffleEvents } from './events.ts';
import type { Enemy, State } from './state.ts';
import type { Guess } from './tables.ts';

/** The order of the two decks is all that is hidden, and it is hidden from everyone. */
export function resample(state: State, _side: number, { params, dice }: Guess): void {
  dealUnseen(state.dungeon, params, dice);
  shuffleEvents(state, dice);
}

/** Lists that seldom change are replaced when they do, so copies can share them. */
export function copy(from: State, into: State): void {
  copyList(from.dungeon.deck, into.dungeon.deck);
  into.dungeon.edges = from.dungeon.edges;
  into.dungeon.sections = from.dungeon.sections;
  into.dungeon.revealed = from.dungeon.revealed;
  copyList(from.eventDeck, into.eventDeck);
  into.cardsLeft = from.cardsLeft;
  into.pairs = from.pairs;
  for (const { seat, square, wounds, startingWounds } of from.warriors) {
    const warrior = into.warriors[seat];
    warrior.square = square;
    warrior.wounds = wounds;
    warrior.startingWounds = startingWounds;
  }
  copyEnemies(from.enemies, into.enemies);
  into.entered = from.entered;
  into.resolved = from.resolved;
  into.enemiesMet = from.enemiesMet;
  into.groupsMet = from.groupsMet;
  into.medkits = from.medkits;
  into.gold = from.gold;
  into.turn = from.turn;
  into.phase = from.phase;
  into.outOfTime = from.outOfTime;
  into.placing = from.placing;
  into.placer = from.placer;
  into.active = from.active;
  into.stage = from.stage;
  into.pinned = from.pinned;
  into.attacksMade = from.attacksMade;
  into.deathblow = from.deathblow;
}

function copyList(from: readonly number[], into: number[]): void {
  for (let i = 0; i < from.length; i++) into[i] = from[i];
  while (into.length > from.length) into.pop();
}

function copyEnemies(from: readonly Enemy[], into: Enemy[]): void {
  while (into.length > from.length) into.pop();
  for (let i = 0; i < into.length; i++) copyEnemy(from[i], into[i]);
  while (into.length < from.length) into.push({ ...from[into.length] });
}

function copyEnemy(from: Enemy, into: Enemy): void {
  into.id = from.id;
  into.type = from.type;
  into.square = from.square;
  into.wounds = from.wounds;
  into.target = from.target;
  into.group = from.group;
  into.room = from.room;
  into.fresh = from.fresh;
  into.hasFired = from.hasFired;
}
