import { fightAt, kindOf, moveTo, placeAt, seatOf, shootAt, squareOf } from '../../../src/games/quest/actions.ts';
import { CORRIDOR, columnOf, OBJECTIVE, ROOM, reveal, rowOf, squareAt } from '../../../src/games/quest/dungeon.ts';
import quest from '../../../src/games/quest/index.ts';
import { NONE } from '../../../src/games/quest/state.ts';
import { playOn } from '../../../src/games/quest/turn.ts';
import { beginActivation } from '../../../src/games/quest/warrior-phase.ts';
import { startGame } from '../../support/play.ts';

const SHAPE_OF = { C: CORRIDOR, R: ROOM, O: OBJECTIVE };

export const placeOf = (square) => (square === NONE ? undefined : [columnOf(square), rowOf(square)]);

/** Lays out and reveals the sections that `layout` spells: Corridor, Room, Objective room. */
export function lay(dungeon, layout) {
  dungeon.deck.fill(CORRIDOR);
  dungeon.deck[12] = OBJECTIVE;
  dungeon.revealed = 0;
  for (const letter of layout) {
    dungeon.deck[dungeon.revealed] = SHAPE_OF[letter];
    reveal(dungeon);
  }
  return dungeon;
}

/**
 * A game with the first seat about to act, and every section already entered.
 * A warrior is `[row, x, y, wounds?]`, and an enemy `[row, x, y, target?, wounds?]`. Warriors start with 20 wounds.
 */
export function position(layout, party, foes = [], settings = {}) {
  const game = startQuietly({ party: party.map(([row]) => row), ...settings });
  const { state, rules } = game;
  const { tables } = rules;
  lay(state.dungeon, layout);
  state.entered = state.resolved = layout.length;
  party.forEach(([, x, y, wounds = 20], seat) => {
    Object.assign(state.warriors[seat], { square: squareAt(x, y), wounds, startingWounds: 20 });
  });
  for (const [row, x, y, target = 0, wounds = rules.params.enemies[row].wounds] of foes) {
    const type = tables.enemies.findIndex(({ name }) => name === row);
    const rest = { group: -2, room: NONE, fresh: false, hasFired: false };
    state.enemies.push({ id: ++state.enemiesMet, type, square: squareAt(x, y), wounds, target, ...rest });
  }
  beginActivation(state, 0);

  const offered = (kind) => game.actions().filter((action) => kindOf(action) === kind);
  const playFrom = (phase, rolls = []) => {
    state.phase = phase;
    game.withRolls(rolls, (play) => playOn(state, play));
  };
  const stack = (name) => {
    const card = tables.cards.findIndex((other) => other.name === name);
    state.eventDeck.push(card);
    state.cardsLeft[card]++;
  };
  return {
    ...game,
    offered,
    playFrom,
    stack,
    /** Begins a turn with this card as its unexpected event. `rolls` follow the 1 that draws it. */
    draw(name, rolls = []) {
      stack(name);
      playFrom('event', [1, ...rolls]);
    },
    actor: () => quest.actor(state),
    kinds: () => [...new Set(game.actions().map(kindOf))].sort(),
    /** The legal pairs, as `[x, y, target]`. */
    pairs: () =>
      offered('place')
        .map((pair) => [...placeOf(squareOf(pair)), seatOf(pair)])
        .sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]),
    placing: () => tables.enemies[state.enemies[state.placing].type].name,
    place: (x, y, target, rolls?) => game.apply(placeAt(squareAt(x, y), target), rolls),
    placeAll() {
      while (state.placing !== NONE) game.apply(game.actions()[0]);
    },
    canReach: (x, y) => game.actions().includes(moveTo(squareAt(x, y))),
    move: (x, y, rolls?) => game.apply(moveTo(squareAt(x, y)), rolls),
    fight: (x, y, rolls) => game.apply(fightAt(squareAt(x, y)), rolls),
    shoot: (x, y, rolls) => game.apply(shootAt(squareAt(x, y)), rolls),
    targets: (kind) => offered(kind).map((action) => placeOf(squareOf(action))),
    wounds: () => state.warriors.map(({ wounds }) => wounds),
    emitted: (name) =>
      game.events.filter(({ metric }) => metric === name).map(({ amount, side, subject }) => [amount, side, subject]),
  };
}

/** Settings that add the event card `test`, of fixed counts. */
export function cardOf(a, aCount = 1, b = '', bCount = 1) {
  return { 'events.test': { copies: 0, a, aMin: aCount, aMax: aCount, b, bMin: bCount, bMax: bCount } };
}

/** The first game whose first turn has no event. */
function startQuietly(settings) {
  for (let seed = 0; ; seed++) {
    const game = startGame(quest, settings, seed);
    if (game.events.length === 0) return game;
  }
}
