import { HOME_COLUMNS, SIZES } from './board.ts';
import { forceOf } from './cards.ts';
import { chitBudget } from './chits.ts';
import type { Params } from './params.ts';

/** With more lake and cliff than this, an island whose squares all connect is too rare to draw. */
const MOST_IMPASSABLE = 0.35;

export function validate(params: Params): string[] {
  const objections = [oddCrystals, unorderedGrades, unplayableTerrain, crowdedIsland, crowdedOcean, missingShip];
  return objections.flatMap((objection) => objection(params) ?? []);
}

function oddCrystals({ crystals }: Params): string | undefined {
  if (crystals % 2 === 0) return undefined;
  return `crystals (${crystals}) must be even, since each half of the island gets the same number.`;
}

function unorderedGrades({ vp: { marginal, substantive, decisive } }: Params): string | undefined {
  if (marginal <= substantive && substantive <= decisive) return undefined;
  return `vp.marginal (${marginal}), vp.substantive (${substantive}) and vp.decisive (${decisive}) must be in rising order.`;
}

function unplayableTerrain({ terrain }: Params): string | undefined {
  const total = Object.values(terrain).reduce((sum, weight) => sum + weight, 0);
  if (total === 0) return 'At least one terrain weight must be above 0.';
  if (terrain.lake + terrain.cliff <= MOST_IMPASSABLE * total) return undefined;
  return `terrain.lake and terrain.cliff may be at most ${MOST_IMPASSABLE * 100}% of all the weights, or they cut the island apart.`;
}

function crowdedIsland(params: Params): string | undefined {
  const { width, height } = SIZES[params.size];
  const room = (width / 2 - HOME_COLUMNS) * height - 1;
  const creatures = params.hazards.map((name) => params.monsters[name]).filter(({ role }) => role === 'creature');
  const cheapest = Math.min(...creatures.map(({ cost }) => cost));
  const needed = Math.ceil(chitBudget(params) / cheapest) + params.blanks + Math.ceil(params.crystals / 2);
  if (needed <= room) return undefined;
  return (
    `Half of a ${params.size} island has room for ${room} chits and deposits, but may need ${needed}. ` +
    'Lower hazardBudget, blanks or crystals, or choose a larger size.'
  );
}

function crowdedOcean(params: Params): string | undefined {
  const { height } = SIZES[params.size];
  const swimmers = forceOf('hazards', params).filter((name) => params.monsters[name].role === 'sea').length;
  if (!params.coast || swimmers <= height) return undefined;
  return `The ocean of a ${params.size} island has room for ${height} sea creatures, but hazards has ${swimmers}.`;
}

function missingShip({ coast, ship, ships }: Params): string | undefined {
  const missing = Object.entries(ship).find(([, name]) => !Object.hasOwn(ships, name));
  return coast && missing ? `ship.${missing[0]} is ${missing[1]}, but ships has no row of that name.` : undefined;
}
