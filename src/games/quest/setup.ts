import type { Dice } from '../../engine/index.ts';
import { DOOR_TOP, newDungeon, squareAt } from './dungeon.ts';
import { refillEvents } from './events.ts';
import { NONE, type State, type Warrior } from './state.ts';
import type { Play } from './tables.ts';
import { playOn } from './turn.ts';

export function setup(play: Play): State {
  const state: State = {
    dungeon: newDungeon(play.params, play.dice.stream('dungeon deck')),
    entered: 1,
    resolved: 1,
    eventDeck: [],
    cardsLeft: [],
    warriors: newParty(play),
    enemies: [],
    enemiesMet: 0,
    groupsMet: 0,
    medkits: play.params.medkits,
    gold: 0,
    turn: 0,
    phase: 'event',
    outOfTime: false,
    placing: NONE,
    placer: 0,
    pairs: [],
    active: NONE,
    stage: 'move',
    pinned: false,
    attacksMade: 0,
    deathblow: NONE,
  };
  refillEvents(state, play);
  playOn(state, play);
  return state;
}

/** Two abreast, the first seats in front. */
function newParty({ tables: { party }, dice }: Play): Warrior[] {
  const front = Math.max(1, Math.ceil(party.length / 2) - 1);
  return party.map((profile, seat) => {
    const square = squareAt(front - Math.floor(seat / 2), DOOR_TOP + (seat % 2));
    const wounds = profile.wounds + rollWounds(dice.stream('starting wounds', seat));
    return { seat, square, wounds, startingWounds: wounds };
  });
}

function rollWounds(dice: Dice): number {
  const first = dice.roll(6);
  return first === 1 ? dice.roll(6) : first;
}
