import type { Dice } from '../../engine/index.ts';
import { nameOf, wound } from './attacks.ts';
import { OBJECTIVE, ROOM } from './dungeon.ts';
import { placeFrom } from './placement.ts';
import { type Enemy, isOnBoard, isStanding, NONE, pieceOf, type State } from './state.ts';
import type { Band, Encounter, Play, Rules } from './tables.ts';

const GOLD_PER_PIP = 10;
const EFFECTS = {
  enemies: 'enemies attack',
  trap: 'one warrior is hurt',
  cache: 'the party finds a medkit',
  salvage: 'every warrior finds gold',
  quiet: 'nothing happens',
};

export function rollForEvent(state: State, play: Play): void {
  if (play.dice.stream('unexpected event').roll(6) <= play.params.eventOn) drawEvent(state, NONE, play);
}

/** Only the newest section can be unentered, so a turn has at most one room to resolve. */
export function resolveRoom(state: State, play: Play): void {
  if (state.resolved === state.entered) return;
  const section = state.resolved++;
  const shape = state.dungeon.deck[section];
  if (shape === ROOM) drawEvent(state, section, play);
  if (shape === OBJECTIVE) {
    const objective = play.dice.stream('guards of the objective').pick(play.tables.objectives);
    play.narrate?.(`The objective room is the ${objective.name}`);
    play.emit.events(1, undefined, objective.name);
    muster(state, objective, section, play);
  }
}

/** Makes the deck afresh from the cards left, so that its old order has no bearing on the new. */
export function shuffleEvents({ eventDeck, cardsLeft }: State, dice: Dice): void {
  let position = 0;
  for (let card = 0; card < cardsLeft.length; card++) {
    for (let copy = 0; copy < cardsLeft[card]; copy++) eventDeck[position++] = card;
  }
  dice.shuffle(eventDeck);
}

export function refillEvents(state: State, { tables, dice }: Play): void {
  state.cardsLeft = tables.cards.map(({ copies }) => copies);
  shuffleEvents(state, dice.stream('event deck'));
}

/** `room` is the section just entered, or `NONE` for an unexpected event. */
function drawEvent(state: State, room: number, play: Play): void {
  if (state.eventDeck.length === 0) refillEvents(state, play);
  const drawn = state.eventDeck.pop();
  if (drawn === undefined) return;
  state.cardsLeft = state.cardsLeft.with(drawn, state.cardsLeft[drawn] - 1);
  const card = play.tables.cards[drawn];
  play.narrate?.(
    `${room === NONE ? 'An unexpected event' : "The room's event"} is “${card.name}”: ${EFFECTS[card.effect]}`,
  );
  play.emit.events(1, undefined, card.name);
  if (card.effect === 'enemies') muster(state, card, room, play);
  if (card.effect === 'trap') springTrap(state, play);
  if (card.effect === 'cache') state.medkits++;
  if (card.effect === 'salvage') salvage(state, play);
}

function springTrap(state: State, play: Play): void {
  const dice = play.dice.stream('trap');
  const victim = dice.pick(state.warriors.filter(isStanding));
  play.narrate?.(`The trap catches ${nameOf(victim, play)}`, { target: pieceOf(victim) });
  wound(victim, dice.roll(6), 'trap', play);
}

function salvage(state: State, { dice, emit }: Play): void {
  for (const { seat } of state.warriors.filter(isOnBoard)) {
    const gold = GOLD_PER_PIP * dice.stream('gold').roll(6);
    state.gold += gold;
    emit.gold(gold, seat);
  }
}

/** Adds a group to the enemies, and starts to place it. */
function muster(state: State, { bands }: Encounter, section: number, play: Play): void {
  const room = play.params.roomOnly ? section : NONE;
  const { enemies, groupsMet: group } = state;
  const first = enemies.length;
  for (const band of bands) {
    const { type } = band;
    const { wounds } = play.tables.enemies[type];
    for (let left = rollCount(band, play); left > 0; left--) {
      const id = ++state.enemiesMet;
      enemies.push({ id, type, square: NONE, wounds, target: NONE, group, room, fresh: false, hasFired: false });
    }
  }
  if (enemies.length === first) return;
  play.narrate?.(`To be placed: ${groupText(enemies.slice(first), play)}`);
  state.groupsMet++;
  placeFrom(state, first, play);
}

function groupText(group: readonly Enemy[], { tables }: Rules): string {
  const types = group.map(({ type }) => type);
  const countOf = (type: number) => types.filter((other) => other === type).length;
  return [...new Set(types)].map((type) => `${countOf(type)} × ${tables.enemies[type].name}`).join(' and ');
}

function rollCount({ min, max }: Band, { params, dice }: Play): number {
  const rolled = min === max ? min : min + dice.stream('number of enemies').roll(max - min + 1) - 1;
  const scaled = rolled * params.enemyScale;
  const whole = Math.floor(scaled);
  return scaled > whole && dice.stream('one more enemy').chance(scaled - whole) ? whole + 1 : whole;
}
