import { type Seat, tablesFor } from '../tables.ts';

/** A script plans as if its combatant lacked the attacks that are forbidden to it. */
export function withoutForbidden(seat: Seat): Seat {
  if (seat.forbidden.length === 0) return seat;
  seat.memory.disarmed ??= disarmed(seat);
  return seat.memory.disarmed;
}

function disarmed(seat: Seat): Seat {
  const { tables, params, side, forbidden } = seat;
  const own = { ...tables.stats[side] };
  if (forbidden.includes('blast')) own.blast = 0;
  if (forbidden.includes('shockwave')) own.shock = 0;
  if (forbidden.includes('strike')) own.attacks = 0;
  const stats = tables.stats.map((others, id) => (id === side ? own : others));
  return { ...seat, tables: tablesFor(stats, params) };
}
