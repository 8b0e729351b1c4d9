import { PathFinder, type Steps } from '../../../boards/index.ts';
import { stepsFor } from '../activation.ts';
import { type Geometry, sightRange } from '../geometry.ts';
import { activeUnit, cardOf, type State, type Unit } from '../state.ts';
import { meanDamage, type Rules } from '../tables.ts';
import { MAX_CELLS } from '../zone.ts';

/** In `Reach.ranges`: no cell in reach has a line of sight. In `Reach.costs`: out of reach. */
const BEYOND = 255;

/** What one move could do for a unit, were no other unit or destroyed floor in its way. Both lists are by cell. */
export interface Reach {
  /** The shortest range from which it could fire at the cell. */
  readonly ranges: Uint8Array;
  /** The movement points to get there. */
  readonly costs: Uint8Array;
}

const paths = new PathFinder(MAX_CELLS);
/** For each geometry: by movement points and layer, then by cell. Each is worked out when first needed. */
const known = new WeakMap<Geometry, Reach[][]>();

export function reachOf(unit: Unit, rules: Rules): Reach {
  const { geometry } = rules.tables;
  const byMover = known.get(geometry) ?? [];
  if (byMover.length === 0) known.set(geometry, byMover);
  const mover = 2 * cardOf(unit, rules).move + (unit.air ? 1 : 0);
  byMover[mover] ??= new Array(geometry.grid.size);
  byMover[mover][unit.cell] ??= explore(unit, rules);
  return byMover[mover][unit.cell];
}

function explore(unit: Unit, rules: Rules): Reach {
  const { size } = rules.tables.geometry.grid;
  const ranges = new Uint8Array(size).fill(BEYOND);
  const costs = new Uint8Array(size).fill(BEYOND);
  const count = paths.search(stepsFor(unit, rules), [unit.cell], cardOf(unit, rules).move);
  for (let index = 0; index < count; index++) {
    const stop = paths.reached(index);
    costs[stop] = paths.costTo(stop);
    for (let cell = 0; cell < size; cell++) {
      const range = sightRange(rules.tables.geometry, stop, cell);
      if (range > 0 && range < ranges[cell]) ranges[cell] = range;
    }
  }
  return { ranges, costs };
}

/** The mean damage that an enemy could do in its next activation to `target`, were that at `cell`. */
export function threatOf(enemy: Unit, reach: Reach, target: Unit, cell: number, rules: Rules): number {
  const { params, tables } = rules;
  const range = reach.ranges[cell];
  if (range > params.range && reach.costs[cell] === BEYOND) return 0;
  const card = cardOf(enemy, rules);
  const odds = enemy.lock === target.id ? tables.odds.locked : tables.odds.unlocked;
  const shot = range > params.range ? 0 : meanDamage(odds[range], Math.min(card.maxDamage, target.endurance));
  const points = card.move - reach.costs[cell];
  if (points < params.sliceCost || !enemy.air || target.air) return shot;

  const slices = Math.min(params.slices, Math.floor(points / params.sliceCost));
  const sliced = slices * params.sliceDamage;
  const firesToo = params.fireAfterSlice && points - slices * params.sliceCost >= params.straightCost;
  return Math.min(firesToo ? shot + sliced : Math.max(shot, sliced), target.endurance);
}

/** The path cost from a cell to the nearest goal. It holds until the next is asked for. */
export type Approach = Pick<PathFinder, 'costTo'>;

/** Not shared with `explore`, which may run while an approach is still being read. */
const approaches = new PathFinder(MAX_CELLS);
/** For each layer's steps, by goal: the cost from every cell over whole floor. Each is found when first needed. */
const knownCosts = new WeakMap<Steps, Float32Array[]>();

/** Only destroyed floor changes the way, so until that is in a unit's way no search is needed. */
export function approachTo(state: State, goals: readonly number[], rules: Rules): Approach {
  const unit = activeUnit(state);
  const steps = stepsFor(unit, rules);
  if (!unit.air && state.ruined.includes(1)) {
    approaches.search(steps, goals, Infinity, state.ruined);
    return approaches;
  }
  const byGoal = goals.map((goal) => costsOverWholeFloor(steps, goal, rules.tables.geometry.grid.size));
  return {
    costTo(cell) {
      let least = Infinity;
      for (let goal = 0; goal < byGoal.length; goal++) least = Math.min(least, byGoal[goal][cell]);
      return least;
    },
  };
}

function costsOverWholeFloor(steps: Steps, goal: number, size: number): Float32Array {
  const byGoal = knownCosts.get(steps) ?? new Array<Float32Array>(size);
  if (byGoal[goal] === undefined) {
    paths.search(steps, [goal]);
    byGoal[goal] = Float32Array.from({ length: size }, (_, cell) => paths.costTo(cell));
    knownCosts.set(steps, byGoal);
  }
  return byGoal[goal];
}
