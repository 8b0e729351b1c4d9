import { PathFinder, type Steps } from '../../../boards/index.ts';
import { stepsFor } from '../movement.ts';
import { activeUnit, type State } from '../state.ts';
import type { Rules } from '../tables.ts';
import { ZONE } from '../zone.ts';

/** The path cost from a cell to the nearest goal. It holds until the next is asked for. */
export type Approach = Pick<PathFinder, 'costTo'>;

const paths = new PathFinder(ZONE.size);
/** For each layer's steps, by goal: the cost from every cell over whole floor. Each is found when first needed. */
const known = new WeakMap<Steps, Float32Array[]>();

/** Only destroyed floor changes the way, so until that is in a unit's way no search is needed. */
export function approachTo(state: State, goals: readonly number[], rules: Rules): Approach {
  const unit = activeUnit(state);
  const steps = stepsFor(unit, rules);
  if (!unit.air && state.ruined.includes(1)) {
    paths.search(steps, goals, Infinity, state.ruined);
    return paths;
  }
  const byGoal = goals.map((goal) => costsOverWholeFloor(steps, goal));
  return { costTo: (cell) => byGoal.reduce((least, costs) => Math.min(least, costs[cell]), Infinity) };
}

function costsOverWholeFloor(steps: Steps, goal: number): Float32Array {
  const byGoal = known.get(steps) ?? new Array<Float32Array>(ZONE.size);
  if (byGoal[goal] === undefined) {
    paths.search(steps, [goal]);
    byGoal[goal] = Float32Array.from({ length: ZONE.size }, (_, cell) => paths.costTo(cell));
    known.set(steps, byGoal);
  }
  return byGoal[goal];
}
