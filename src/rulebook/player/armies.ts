import { isAllowed } from '../battle/choices.ts';
import { NO_ORDER, type Unit } from '../battle/state.ts';
import { freshUnit, type Move, moveOf, situationOf, type Tables } from '../battle/tables.ts';
import { freshSquad } from '../model.ts';
import { contextOf, type Matchup, matchupOf } from './matchup.ts';

/** What a player knows of a unit before the battle. */
export interface Traits {
  readonly wounds: number;
  readonly range: number;
  /** The inches that it can cover in a round, and those after which it can still shoot. */
  readonly speed: number;
  readonly stride: number;
  /** The chance that its best charge covers each number of half inches. Empty if it cannot fight. */
  readonly charge: Float64Array;
  /** By unit: what it does to that one. Friends are included, to compare all units by one standard. */
  readonly against: readonly Matchup[];
  /** The victory points that the enemy gets for destroying it. */
  readonly bounty: number;
}

/** What a player knows of both armies and the scenario, whatever the position. */
export interface Armies {
  readonly traits: readonly Traits[];
  /** By unit, in victory points for each round that it lives. It comes from the odds, and never from the unit's cost. */
  readonly worth: readonly number[];
  /** By side, then round: the points for one objective in that round, and in all later ones together. */
  readonly objectiveNow: readonly (readonly number[])[];
  readonly objectiveLater: readonly (readonly number[])[];
  /** The victory points at stake in a typical round. */
  readonly stake: number;
  /** The last phase in which a unit can move without charging. */
  readonly lastMovingPhase: number;
}

/** A melee unit spends part of the battle walking. */
const MELEE_SHARE = 0.6;
/** Of a unit's worth, the part that comes from holding ground, where there are objectives. */
const HOLDING_SHARE = 0.35;

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export function armiesOf(tables: Tables): Armies {
  const { book, roster } = tables;
  const { scenario, turn } = book;
  const traits = roster.map((_, id) => traitsOf(tables, freshUnit(tables, id)));
  const objectiveNow = scenario.victoryPoints.map(({ objective }) =>
    Array.from(
      { length: scenario.rounds + 1 },
      (_, round) => (round > 0 && objective.mean(undefined, situationOf(round))) || 0,
    ),
  );
  const objectiveLater = objectiveNow.map((points) => points.map((_, round) => sum(points.slice(round + 1))));
  const objectives = typeof scenario.objectives === 'number' ? scenario.objectives : scenario.objectives.length;
  const ground = (objectives * sum(objectiveLater.map(([all]) => Math.abs(all)))) / (2 * scenario.rounds);
  const bounties = sum(traits.map(({ bounty }) => Math.abs(bounty))) / (2 * scenario.rounds);
  const stake = ground + bounties || 1;
  const worth = sharesOf(tables, traits, (HOLDING_SHARE * ground) / stake).map((share) => 2 * stake * share);
  const lastMovingPhase = turn.phases.findLastIndex(({ orders }) =>
    orders.some((order) => turn.orders[order].move !== undefined && !turn.orders[order].fight),
  );
  return { traits, worth, objectiveNow, objectiveLater, stake, lastMovingPhase };
}

function traitsOf(tables: Tables, unit: Unit): Traits {
  const { book, roster } = tables;
  const { profile, range, fights } = roster[unit.id];
  const { orders, phases } = book.turn;
  let [speed, stride] = [0, 0];
  let charge: Move | undefined;
  for (const [index, { shoot, fight }] of orders.entries()) {
    if (!isAllowed(tables, unit, index, 1, NO_ORDER, false)) continue;
    const move = moveOf(tables, unit, index, 1);
    if (fight && fights && move.mean >= (charge?.mean ?? 0)) charge = move;
    if (fight) continue;
    speed = Math.max(speed, move.mean);
    const shootsLater = orders.some((later, i) => later.shoot && isAllowed(tables, unit, i, 1, index, true));
    if (shoot || (phases.length > 1 && shootsLater)) stride = Math.max(stride, move.mean);
  }
  const longest = Math.min(charge?.most ?? -1, tables.width + tables.height);
  return {
    wounds: unit.woundsLeft,
    range,
    speed: Math.max(speed, 0.01),
    stride,
    charge: Float64Array.from({ length: Math.max(Math.floor(2 * longest) + 1, 0) }, (_, half) =>
      charge ? chanceOf(charge, half / 2) : 0,
    ),
    against: roster.map((other) => matchupOf(book, profile, other.profile)),
    bounty: book.scenario.victoryPoints[1 - unit.side].kill.mean(freshSquad(profile), situationOf(1)) || 0,
  };
}

export function chanceOf({ inches, chances }: Move, need: number): number {
  let chance = 0;
  for (let i = 0; i < inches.length; i++) if (inches[i] >= need) chance += chances[i];
  return chance;
}

/** Each unit's share of all the strength on the table: what it deals and how many hold ground, times how long it lasts. */
function sharesOf({ book, roster }: Tables, traits: readonly Traits[], holding: number): number[] {
  const context = contextOf(book, 1, NO_ORDER, true);
  const harm = traits.map(({ against, range, charge }, id) =>
    traits.map(({ wounds }, target) => {
      const { models } = roster[id].profile;
      const shot = range > 0 ? against[target].shooting(context, models, Math.min(0.6 * range, 18), 0)[wounds] : 0;
      const blow = charge.length > 0 ? against[target].melee(context, models)[wounds] : 0;
      return Math.max(shot, MELEE_SHARE * blow) / wounds;
    }),
  );
  const lasting = traits.map((_, id) => 1 / Math.sqrt(0.01 + sum(harm.map((row) => row[id])) / traits.length));
  const dealing = harm.map((row, id) => (sum(row) + 0.001) * lasting[id]);
  const bodies = roster.map(({ profile }, id) => Math.sqrt(profile.models) * lasting[id]);
  const [allDealing, allBodies] = [sum(dealing), sum(bodies)];
  return traits.map((_, id) => ((1 - holding) * dealing[id]) / allDealing + (holding * bodies[id]) / allBodies);
}
