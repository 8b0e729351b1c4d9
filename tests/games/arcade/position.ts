import { SquareGrid } from '../../../src/boards/index.ts';
import arcade from '../../../src/games/arcade/index.ts';
import { destinationOf, kindOf } from '../../../src/games/arcade/state.ts';
import { startGame } from '../../support/play.ts';

/** The scatter roll that lands on the target's own cell. The others count across the 3 × 3 block from its top left. */
export const ON_TARGET = 5;

/** The rules are tested on the widest map, with long shots that seldom miss, so that there is room to place units. */
export const WIDE = { map: 'wide', range: 10, missOn: 1 };
export const ZONE = new SquareGrid(15, 15);

export const at = (x, y) => ZONE.cell(x, y);
export const tank = (x, y, endurance?) => ({ row: 'tank', x, y, endurance });
export const interceptor = (x, y, endurance?) => ({ row: 'interceptor', x, y, endurance });

/** A game with these units in place and green's first to act. Ids count through green's units, then orange's. */
export function position(green, orange, settings = {}) {
  const rows = (units) => units.map(({ row }) => row);
  const game = startGame(arcade, { ...WIDE, first: 'green', green: rows(green), orange: rows(orange), ...settings });
  const { units } = game.state;
  [...green, ...orange].forEach(({ x, y, endurance }, id) => {
    units[id].cell = at(x, y);
    units[id].endurance = endurance ?? units[id].endurance;
  });

  const offered = (kind) => game.actions().filter((action) => kindOf(action) === kind);
  const moveTo = (x, y) => offered('move').find((move) => destinationOf(move) === at(x, y));
  return {
    ...game,
    units,
    offered,
    moveTo,
    canReach: (x, y) => moveTo(x, y) !== undefined,
    move: (x, y) => game.apply(moveTo(x, y)),
    endurances: () => units.map((unit) => unit.endurance),
    emitted: (name) =>
      game.events.filter(({ metric }) => metric === name).map(({ amount, side, subject }) => [amount, side, subject]),
  };
}
