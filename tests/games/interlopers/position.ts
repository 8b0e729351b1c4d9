import { distance } from '../../../src/boards/index.ts';
import { destinationOf } from '../../../src/games/interlopers/courses.ts';
import interlopers from '../../../src/games/interlopers/index.ts';
import {
  activeCombatant,
  courseOf,
  figureOf,
  kindOf,
  NOBODY,
  PASS,
  targetOf,
} from '../../../src/games/interlopers/state.ts';
import { startGame } from '../../support/play.ts';

export const [RED, BLUE, GREEN] = [0, 1, 2];
/** The power rolls that open a round for two. */
export const NEW_ROUND = [1, 1];

/** Low numbers, under which a roll of 5 hits an unarmoured combatant, and only wounds and buildings score. */
export const PLAIN = {
  'bases.gmr.toughness': 5,
  'bases.gmr.dexterity': 0,
  'bases.ash.toughness': 5,
  'bases.ash.dexterity': 0,
  buildingToughness: 4,
  centreScore: 0,
  downScore: 0,
  maxRounds: 30,
};

/** Two corners, out of every range from the middle and from each other. */
export const APART = [
  [-23, -23],
  [23, 23],
];

export const ground = (x, y) => ({ type: 'ground', at: { x, y } });
export const aerial = (x, y) => ({ type: 'aerial', at: { x, y } });

/**
 * Red's turn, with combatants at these [x, y] and in this order of initiative. Ids count on through the interlopers.
 * With none given, one waits off the field, so that no military strike is rolled.
 */
export function position(places, neutrals = [], { phase = 'move', power = 0, ...settings } = {}) {
  const game = startGame(interlopers, { ...PLAIN, players: places.length, ...settings });
  const { state, rules } = game;
  places.forEach(([x, y], side) => {
    Object.assign(state.combatants[side], { at: { x, y }, power: side === RED ? power : 0 });
  });
  state.interlopers = (neutrals.length > 0 ? neutrals : [ground(0, 0)]).map((neutral, index) => ({
    ...neutral,
    id: places.length + index,
    fielded: neutrals.length > 0,
    moved: false,
    holder: NOBODY,
  }));
  Object.assign(state, {
    initiative: [...places.keys()],
    turn: 0,
    phase,
    strikesLeft: rules.tables.stats[RED].attacks,
  });
  game.events.length = 0;

  const offered = (kind) => game.actions().filter((action) => kindOf(action) === kind);
  const mover = () => (state.phase === 'steer' ? figureOf(state, state.picked) : activeCombatant(state));
  const endOf = (action) => destinationOf(state, mover(), courseOf(action), rules);
  const moveTo = (x, y) => offered(state.phase).find((action) => distance(endOf(action), { x, y }) < 1e-6);
  return {
    ...game,
    offered,
    endOf,
    ends: () => offered(state.phase).map(endOf),
    canReach: (x, y) => moveTo(x, y) !== undefined,
    move: (x, y, rolls = []) => game.apply(moveTo(x, y), rolls),
    pass: (rolls = []) => game.apply(PASS, rolls),
    targets: (kind) => offered(kind).map(targetOf),
    actor: () => interlopers.actor(state),
    wounds: () => state.combatants.map(({ wounds }) => wounds),
    emitted: (name) =>
      game.events.filter(({ metric }) => metric === name).map(({ amount, side, subject }) => [amount, side, subject]),
  };
}
