import { sidesOf } from '../../engine/game.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Counts } from '../../play/tally.ts';

/** The seats of the sides that compete: all but the spoilers. */
export function rivalSeats({ game, values }: CheckedVariant): number[] {
  return sidesOf(game, values).flatMap((side, seat) => (side.spoiler ? [] : seat));
}

/** Whether any game had more than one winner. */
export function hasSharedWins({ wins, won }: Counts): boolean {
  return wins.reduce((sum, count) => sum + count, 0) > won;
}

/** A game does not declare its teams, but they show in the counts: members win equally often in every variant. */
export function teamsAmong(seats: readonly number[], counts: readonly Counts[]): number[][] {
  if (!counts.some(hasSharedWins)) return seats.map((seat) => [seat]);
  const teams = new Map<string, number[]>();
  for (const seat of seats) {
    const record = counts.map(({ wins }) => wins[seat]).join();
    teams.set(record, [...(teams.get(record) ?? []), seat]);
  }
  return [...teams.values()];
}
