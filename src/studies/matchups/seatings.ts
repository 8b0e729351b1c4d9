import { deriveKey, KeyedDice } from '../../engine/dice.ts';
import { runKey } from '../../engine/seed.ts';
import type { Patch } from '../../input/variants.ts';

/** The index of the entrant in each seat. */
export type Seating = number[];

/** Each seating is a variant, which takes memory. */
const MOST_SEATINGS = 720;
/** It takes about this many rotations to know how much their draw matters. */
const ROTATIONS = 12;

/** Every pair, first with the earlier entrant in the first seat, and then the other way round. */
export function pairSeatings(entrants: number): Seating[] {
  const all = [...Array(entrants).keys()];
  return all.flatMap((first) =>
    all.slice(first + 1).flatMap((second) => [
      [first, second],
      [second, first],
    ]),
  );
}

/**
 * Groups of seatings, in each of which every entrant holds every seat equally often. One group has every seating there
 * is. Where those are too many, each group is a random order of the entrants, moved on one seat at a time.
 */
export function balancedSeatings(entrants: number, seats: number, games = Infinity, seed = ''): Seating[][] {
  const all = allSeatings(entrants, seats, Math.min(MOST_SEATINGS, Math.max(games, 2 * entrants)));
  if (all !== undefined) return [all];
  const dice = new KeyedDice(deriveKey(runKey(seed), 'seatings'));
  dice.begin(0);
  const wanted = Math.max(ROTATIONS, Math.floor(MOST_SEATINGS / entrants));
  return Array.from({ length: Math.max(2, Math.min(wanted, Math.floor(games / entrants))) }, () => {
    const order = dice.shuffle([...Array(entrants).keys()]);
    const places = dice.shuffle(Array.from({ length: seats }, (_, seat) => seat));
    return order.map((_, shift) => places.map((place) => order[(place + shift) % entrants]));
  });
}

/** With fewer entrants than seats, they share the seats as evenly as they can. `undefined` if there are over `most`. */
function allSeatings(entrants: number, seats: number, most: number): Seating[] | undefined {
  const [fewest, extras] = [Math.floor(seats / entrants), seats % entrants];
  let seatings: Seating[] = [[]];
  for (let seat = 0; seat < seats; seat++) {
    seatings = seatings.flatMap((seated) => {
      const held = Array.from({ length: entrants }, (_, entrant) => seated.filter((one) => one === entrant).length);
      const limit = fewest + Number(held.filter((count) => count > fewest).length < extras);
      return held.flatMap((count, entrant) => (count < limit ? [[...seated, entrant]] : []));
    });
    if (seatings.length > most) return undefined;
  }
  return seatings;
}

/** The variant that each seating stands for. */
export function namedSeatings(
  { entrants, patches }: { entrants: readonly string[]; patches: readonly Patch[][] },
  seatings: readonly Seating[],
): { name: string; patch: Patch }[] {
  const names = new Set<string>();
  return seatings.map((seated) => {
    const stem = seated.map((entrant) => entrants[entrant]).join(' v ');
    let name = stem;
    for (let copy = 2; names.has(name); copy++) name = `${stem} (${copy})`;
    names.add(name);
    const own = seated.map((entrant, seat) => patches[entrant][seat]);
    return {
      name,
      patch: { params: own.flatMap(({ params = [] }) => params), agents: own.flatMap(({ agents = [] }) => agents) },
    };
  });
}
