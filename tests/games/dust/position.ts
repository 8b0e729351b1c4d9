import { activate, aimAt, cellOf, kindOf, subjectOf } from '../../../src/games/dust/actions.ts';
import { TERRAIN } from '../../../src/games/dust/board.ts';
import dust from '../../../src/games/dust/index.ts';
import { ALLIES, HAZARDS } from '../../../src/games/dust/params.ts';
import { enlist } from '../../../src/games/dust/setup.ts';
import { NEUTRAL, NOWHERE, place } from '../../../src/games/dust/state.ts';
import { startGame } from '../../support/play.ts';

export const HIT = true;
export const BLANK = false;
export const hits = (count) => new Array(count).fill(HIT);
export const blanks = (count) => new Array(count).fill(BLANK);
/** Initiative dice that rank allies, axis, hazards. */
export const INITIATIVE = [...hits(3), ...hits(1), ...blanks(5)];

const BARE = { hazardBudget: 0, blanks: 0, 'portal.rolls': 'none' };

/**
 * A clear 12 × 8 island in round 1, with the ranking allies, axis, hazards. Units are `[row, x, y]`, or `[row]` to
 * leave one off the table. The portal is face up at (5,7) unless `hiddenPortal` is set.
 */
export function position(layout, settings = {}) {
  const { allies = [['joe', 0, 0]], axis = [['lara', 11, 0]], monsters = [], chits = [] } = layout;
  const { terrain = [], deposits = [], hiddenPortal = false, turn = ALLIES } = layout;
  const rows = (units) => units.map(([row]) => row);
  const game = startGame(dust, { ...BARE, allies: rows(allies), axis: rows(axis), ...settings });
  const { state, rules } = game;
  const { board, cards } = rules.tables;
  const at = (x, y) => board.grid.cell(x, y);
  const objective = (cell) => ({ cell, steps: board.stepsFrom(cell, new Uint8Array(board.grid.size)) });

  const [portal, falseSite] = state.forces[NEUTRAL];
  for (const site of [portal, falseSite]) place(state, site, NOWHERE);
  const ground = new Array(board.grid.size).fill(TERRAIN.clear);
  for (const [name, x, y] of terrain) ground[at(x, y)] = TERRAIN[name];
  const sites = [at(5, 7), at(6, 0)].map(objective);
  state.island = { terrain: ground, sites, deposits: deposits.map(([x, y]) => objective(at(x, y))) };
  state.screens.set(ground.map(({ blocksSight }) => Number(blocksSight)));

  Object.assign(
    portal,
    { card: cards.portal },
    !hiddenPortal && { hidden: false, models: 1, health: cards.portal.health },
  );
  Object.assign(falseSite, { card: cards.blank }, !hiddenPortal && { hidden: false, gone: true });
  place(state, portal, sites[0].cell);
  if (hiddenPortal) place(state, falseSite, sites[1].cell);

  const put = (unit, [, x, y]) => {
    if (x !== undefined) place(state, unit, at(x, y));
    return unit;
  };
  const cardOf = ([row]) => cards.monsters[row] ?? cards.blank;
  const batch = state.units.length;
  Object.assign(state, { ranking: [0, 1, 2], turn, actor: turn, player: turn, phase: 'turn' });

  const offered = (kind) => game.actions().filter((action) => kindOf(action) === kind);
  const moveTo = (x, y, kind = 'move') => offered(kind).find((action) => cellOf(action) === at(x, y));
  return {
    ...game,
    at,
    portal,
    falseSite,
    allies: allies.map((entry, index) => put(state.forces[0][index], entry)),
    axis: axis.map((entry, index) => put(state.forces[1][index], entry)),
    monsters: monsters.map((entry) => put(enlist(state, HAZARDS, cardOf(entry), rules), entry)),
    chits: chits.map((entry) => put(enlist(state, HAZARDS, cardOf(entry), rules, batch), entry)),
    offered,
    kinds: () => [...new Set(game.actions().map(kindOf))].sort(),
    subjects: (kind) => offered(kind).map((action) => state.units[subjectOf(action)]),
    canReach: (x, y) => moveTo(x, y) !== undefined,
    activate: (unit, rolls) => game.apply(activate(unit.id), rolls),
    move: (x, y, rolls) => game.apply(moveTo(x, y), rolls),
    creep: (x, y) => game.apply(moveTo(x, y, 'creep')),
    aim: (target, rolls) => game.apply(aimAt(target.id), rolls),
    /** Applies the first action of a kind. */
    choose: (kind, rolls) => game.apply(offered(kind)[0], rolls),
    emitted: (name) =>
      game.events.filter(({ metric }) => metric === name).map(({ amount, side, subject }) => [amount, side, subject]),
  };
}

/** Ends each activation at once until `done`, with the game's own dice. */
export function idleUntil(game, done) {
  while (!done() && !game.outcome()) {
    const actions = game.actions();
    const idle = actions.find((action) => ['end', 'decline'].includes(kindOf(action)));
    dust.apply(game.state, idle ?? actions[0], game.play);
  }
}
