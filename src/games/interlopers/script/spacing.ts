import { distance, type Point } from '../../../boards/index.ts';
import { SLUDGE } from '../field.ts';
import { type Combatant, type State, statsOf } from '../state.ts';
import type { Rules } from '../tables.ts';
import { isInCover } from '../terrain.ts';

/** Inches added to a journey by a building in the way. */
const DETOUR = 1.5;
/** Inches that it is worth going round to avoid a wound from sludge. */
const WADING = 1;
/** The share of an attack still to be feared when the rival must first step round a building. */
const ROUND_A_CORNER = 0.4;

/** Whether a combatant would rather fight this rival in contact than at range. */
export function isBrawler(own: Combatant, rival: Combatant, { tables }: Rules): boolean {
  const mine = tables.outputs[own.id][rival.id];
  const theirs = tables.outputs[rival.id][own.id];
  return mine.strikes >= mine.blasts || mine.contact > theirs.contact + mine.blasts / 2;
}

/** The wounds that a combatant at a point goes without dealing while it makes its way to this rival. */
export function delayTo(rival: Combatant, own: Combatant, at: Point, seen: boolean, rules: Rules): number {
  const { strikes, blasts } = rules.tables.outputs[own.id][rival.id];
  const stats = statsOf(own, rules);
  const apart = distance(at, rival.at);
  const detour = seen ? 0 : DETOUR;
  const toRange = Math.max(apart - stats.range, 0) + detour;
  const wading = SLUDGE.isCrossed(at, rival.at) ? WADING * rules.params.sludge : 0;
  const toContact = isBrawler(own, rival, rules) ? Math.max(apart - rules.params.contact, 0) + detour + wading : 0;
  return (blasts * toRange + strikes * toContact) / Math.max(stats.distance, 1);
}

/** The mean wounds that a rival could deal, in its next turn, to a combatant at a point. */
export function threatFrom(
  state: State,
  rival: Combatant,
  own: Combatant,
  at: Point,
  seen: boolean,
  rules: Rules,
): number {
  const { params, tables } = rules;
  const { blasts, contact } = tables.outputs[rival.id][own.id];
  const stats = statsOf(rival, rules);
  const gap = distance(at, rival.at) - stats.distance;
  if (gap > Math.max(stats.range, params.contact)) return 0;
  const cover = isInCover(state, at) ? Math.min(params.cover / params.die, 1) : 0;
  const fromBlasts = blasts * (1 - cover) * (seen ? 1 : ROUND_A_CORNER);
  // A move is straight, so a building in between all but stops a charge.
  const fromCharge = gap <= params.contact && seen ? Math.max(contact, 0) : 0;
  return fromBlasts + fromCharge;
}
