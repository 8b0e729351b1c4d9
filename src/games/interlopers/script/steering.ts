import { distance, distanceToSegment, type Point } from '../../../boards/index.ts';
import { destinationsOf, mainMovesOf } from '../courses.ts';
import { BUILDINGS, ENTRY_POINTS, FIGURE_RADIUS, inSight } from '../field.ts';
import { fireChance } from '../interloper-combat.ts';
import {
  activeCombatant,
  type Combatant,
  courseOf,
  entryOf,
  hasActed,
  type Interloper,
  interloperOf,
  PASS,
  type State,
  survivorCount,
  targetOf,
} from '../state.ts';
import { damageAt, type Seat } from '../tables.ts';
import type { Style } from './knobs.ts';
import { isBrawler } from './spacing.ts';

/** An inch nearer to a combatant, as a share of a wound on each hit. It gives a direction within a band. */
const NEARNESS = 0.1;
/** The share of its fire that an interloper keeps when out of sight, since its target is about to move. */
const UNSEEN = 0.15;
/** The share of a brawler's strikes that an interloper in its path is expected to prevent. */
const BLOCKING = 0.5;
/** The share of its care for its health that a player shows in steering. It can still move out of the way. */
const SELF_CARE = 0.75;
/** The share of that which is left once it has had its turn, since the interloper may be steered again first. */
const AFTER_TURN = 0.5;
/** The share of the harm that a rival could do with an interloper, which is saved by using up its move first. */
const DENIAL = 0.3;

type PostWorth = (interloper: Interloper, at: Point) => number;

/** An interloper is worth picking for the most that any of its main moves would gain, and for denying it to a rival. */
export function pickScorer(state: State, style: Style, seat: Seat): (action: number) => number {
  const worthOf = postWorth(state, style, seat);
  const denial = state.turn < state.initiative.length - 1 ? DENIAL : 0;
  return (action) => {
    if (action === PASS) return 0;
    const interloper = interloperOf(state, targetOf(action));
    const now = worthOf(interloper, interloper.at);
    let best = -Infinity;
    let worst = now;
    for (const { to } of mainMovesOf(state, interloper, seat)) {
      const worth = worthOf(interloper, to);
      best = Math.max(best, worth);
      worst = Math.min(worst, worth);
    }
    return best - now + denial * (now - worst);
  };
}

export function steerScorer(state: State, style: Style, seat: Seat): (action: number) => number {
  const worthOf = postWorth(state, style, seat);
  const interloper = interloperOf(state, state.picked);
  const destinations = destinationsOf(state, interloper, seat);
  return (action) => worthOf(interloper, action === PASS ? interloper.at : destinations[courseOf(action)]);
}

/** A figure is held back unless it would trouble the rivals more than its holder. */
export function placeScorer(state: State, style: Style, seat: Seat): (action: number) => number {
  const worthOf = postWorth(state, style, seat);
  return (action) =>
    action === PASS ? 0 : worthOf(interloperOf(state, targetOf(action)), ENTRY_POINTS[entryOf(action)]);
}

/** What it is worth to the deciding side to have an interloper at a point. */
function postWorth(state: State, style: Style, seat: Seat): PostWorth {
  const own = state.combatants[seat.side];
  const rivalShare = 1 / (survivorCount(state) - 1);
  const ownShare = SELF_CARE * style.health * (hasActed(state, own) ? AFTER_TURN : 1);
  const targets: { target: Combatant; weight: number }[] = [];
  for (const target of state.combatants) {
    if (!target.fielded) continue;
    const share = target === own ? -ownShare : rivalShare;
    targets.push({ target, weight: fireChance(state, target, target.at, seat) * share });
  }
  const charger = activeCombatant(state);
  const isCharging =
    charger !== own && isBrawler(charger, own, seat) && !BUILDINGS.isCrossed(charger.at, own.at, state.sections);
  const blockWorth = isCharging ? BLOCKING * seat.tables.outputs[charger.id][own.id].strikes : 0;

  return (interloper, at) => {
    let worth = blockWorth > 0 && distanceToSegment(at, charger.at, own.at) < FIGURE_RADIUS ? blockWorth : 0;
    for (let i = 0; i < targets.length; i++) {
      const { target, weight } = targets[i];
      const apart = distance(at, target.at);
      const damage = damageAt(apart, seat);
      const hidden = damage > 0 && !inSight(state, interloper, at, target, seat);
      worth += weight * (damage * (hidden ? UNSEEN : 1) - NEARNESS * apart);
    }
    return worth;
  };
}
