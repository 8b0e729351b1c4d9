import { PathFinder } from '../../../boards/index.ts';
import { type Geometry, sightRange } from '../geometry.ts';
import { stepsFor } from '../movement.ts';
import { cardOf, type Unit } from '../state.ts';
import type { Rules } from '../tables.ts';
import { ZONE } from '../zone.ts';

/** In `Reach.ranges`: no cell in reach has a line of sight. In `Reach.costs`: out of reach. */
const BEYOND = 255;

/** What one move could do for a unit, were no other unit or destroyed floor in its way. Both lists are by cell. */
export interface Reach {
  /** The shortest range from which it could fire at the cell. */
  readonly ranges: Uint8Array;
  /** The movement points to get there. */
  readonly costs: Uint8Array;
}

const paths = new PathFinder(ZONE.size);
/** For each geometry: by movement points and layer, then by cell. Each is worked out when first needed. */
const known = new WeakMap<Geometry, Reach[][]>();

export function reachOf(unit: Unit, rules: Rules): Reach {
  const { geometry } = rules.tables;
  const byMover = known.get(geometry) ?? [];
  if (byMover.length === 0) known.set(geometry, byMover);
  const mover = 2 * cardOf(unit, rules).move + (unit.air ? 1 : 0);
  byMover[mover] ??= new Array(ZONE.size);
  byMover[mover][unit.cell] ??= explore(unit, rules);
  return byMover[mover][unit.cell];
}

function explore(unit: Unit, rules: Rules): Reach {
  const ranges = new Uint8Array(ZONE.size).fill(BEYOND);
  const costs = new Uint8Array(ZONE.size).fill(BEYOND);
  const count = paths.search(stepsFor(unit, rules), [unit.cell], cardOf(unit, rules).move);
  for (let index = 0; index < count; index++) {
    const stop = paths.reached(index);
    costs[stop] = paths.costTo(stop);
    for (let cell = 0; cell < ZONE.size; cell++) {
      const range = sightRange(rules.tables.geometry, stop, cell);
      if (range > 0 && range < ranges[cell]) ranges[cell] = range;
    }
  }
  return { ranges, costs };
}
