// Plays the lists that a study has chosen, and tells how each pairing went.

import { mean, sampleVariance } from 'simple-statistics';
import { namesOf } from '../../armies/catalogue.ts';
import { type SetEnding, scheduleOf } from '../../armies/schedule.ts';
import { deriveKey, type Key, KeyedDice } from '../../engine/dice.ts';
import { sidesOf } from '../../engine/game.ts';
import { runKey } from '../../engine/seed.ts';
import type { Figure } from '../../findings/rows.ts';
import { seatAgents, type Variant } from '../../input/variants.ts';
import type { Job } from '../../play/batch.ts';
import { shareInterval } from '../../stats/intervals.ts';
import type { Scope } from '../study.ts';
import { ownerOf } from './forces.ts';
import type { ListSource, ListTerms, Pairing } from './list-source.ts';

export interface Played {
  armies: Pairing;
  /** With the armies in their order, and then swapped: the games that ended, and the score of whoever sat first. */
  seatings: { games: number; score: number }[];
  /** The first army's, over its seatings. It means nothing if `games` is 0. */
  score: number;
  /** Those that ended. A pairing counts only if some did in each seating. */
  games: number;
  /** Pairings with the same `cluster` share a list, and so its luck. */
  cluster?: string;
}

export interface Batch {
  /** Starts the names of its variants. */
  name: string;
  pairings: readonly Pairing[];
}

interface Way {
  /** Games in each seating of each pairing. */
  each: number;
  /** The batches play the same game numbers, so that they can be compared closely. */
  sharesDice?: boolean;
}

/** A variant's lists travel with every batch of its games. */
const MOST_IN_VARIANT = 250;

/** Each call has game numbers of its own, so that later stages are fresh. */
export class ListGames {
  /** Games played so far, and those of them that did not end. */
  played = 0;
  unended = 0;
  readonly seatings: number;
  private readonly scope: Scope;
  private readonly terms: ListTerms;
  private readonly key: Key;
  private nextGame = 0;

  constructor(scope: Scope, terms: ListTerms) {
    this.scope = scope;
    this.terms = terms;
    this.seatings = terms.swaps ? 2 : 1;
    this.key = deriveKey(runKey(scope.experiment.seed), 'lists');
  }

  /** For the study's own choices. The same name gives the same rolls. */
  dice(name: string): KeyedDice {
    return new KeyedDice(deriveKey(this.key, name));
  }

  /** How to spend some games. Each pairing is stored, so beyond `most` of them, more games go to each. */
  split(games: number, most: number): { count: number; each: number } {
    const each = Math.max(1, Math.ceil(games / this.seatings / most));
    return { count: Math.floor(games / this.seatings / each), each };
  }

  async play(source: ListSource, batches: readonly Batch[], { each, sharesDice }: Way): Promise<Played[][]> {
    const start = this.nextGame;
    const parts = batches.flatMap(({ name, pairings }, batch) => {
      let from = sharesDice ? start : this.nextGame;
      return this.partsOf(source, pairings).map(({ sides, at }, part) => {
        const called = part === 0 ? name : `${name}, part ${part + 1}`;
        const own = at.map((index) => pairings[index]);
        const variants = [this.variant(source, called, { from, each, sides }, own)];
        if (this.terms.swaps) {
          const swapped = own.map((armies) => armies.toReversed());
          // The two seatings share their dice, so that luck which favours a seat cancels out.
          variants.push(this.variant(source, `${called}, swapped`, { from, each, sides }, swapped));
        }
        const job: Job = { variants, from, to: from + each * at.length, detailed: 0 };
        from = job.to;
        this.nextGame = Math.max(this.nextGame, from);
        return { batch, at, sides, job };
      });
    });
    const totals = parts.length === 0 ? [] : await this.scope.play(parts.map(({ job }) => job));

    const results = batches.map((): Played[] => []);
    for (const [index, { batch, at, sides }] of parts.entries()) {
      const sums = at.map(() => totals[index].map(() => ({ games: 0, total: 0 })));
      for (const [seating, { sets = [], games, capped, errors }] of totals[index].entries()) {
        this.played += games;
        this.unended += capped + errors;
        for (const [ending, count] of sets) {
          sums[ending[0]][seating].games += count;
          sums[ending[0]][seating].total += count * this.scoreOf(ending, sides);
        }
      }
      for (const [set, index] of at.entries())
        results[batch][index] = playedOf(batches[batch].pairings[index], sums[set]);
    }
    return results;
  }

  /** Plays each pairing once, counting all that the report shows of a game. */
  async show(source: ListSource, name: string, pairings: readonly Pairing[]): Promise<void> {
    const [part] = this.partsOf(source, pairings, Infinity).sort((a, b) => b.at.length - a.at.length);
    if (part === undefined) return;
    const from = this.nextGame;
    const own = part.at.map((index) => pairings[index]);
    const variant = this.variant(source, name, { from, each: 1, sides: part.sides }, own);
    this.nextGame += own.length;
    this.played += own.length;
    await this.scope.play([{ variants: [variant], from, to: this.nextGame }]);
  }

  /** A variant has one list of sides, and in some games each member of a party is a side. */
  private partsOf(source: ListSource, pairings: readonly Pairing[], most = MOST_IN_VARIANT) {
    const { game, sides: usual } = this.scope.base;
    const parts: { sides: string[]; at: number[] }[] = [];
    const open = new Map<string, (typeof parts)[number]>();
    for (const [index, pairing] of pairings.entries()) {
      const sides = game.sides.length === 0 ? usual : sidesOf(game, source.valuesWith(pairing)).map(({ name }) => name);
      const key = JSON.stringify(sides);
      let part = open.get(key);
      if (part === undefined || part.at.length >= most) {
        part = { sides, at: [] };
        parts.push(part);
        open.set(key, part);
      }
      part.at.push(index);
    }
    return parts;
  }

  private variant(
    { catalogue, settings }: ListSource,
    name: string,
    { from, each, sides }: { from: number; each: number; sides: string[] },
    pairings: readonly Pairing[],
  ): Variant {
    const { base } = this.scope;
    const { forces } = this.terms;
    const sets = pairings.map((armies) => armies.map((army) => namesOf(catalogue, army)));
    const variant = { ...base.variant, name, patch: settings, schedule: scheduleOf({ forces, from, each }, sets) };
    if (String(sides) === String(base.sides)) return variant;
    const lists = Object.fromEntries(forces.map((path, seat) => [path, sets[0][seat]]));
    return { ...variant, patch: { ...settings, ...lists }, agents: seatAgents(base.game, sides, base.patches).agents };
  }

  /** Of the first force. Between two, a game that neither wins counts ½ to each. */
  private scoreOf([, result, sharers]: SetEnding, sides: readonly string[]): number {
    const { forces } = this.terms;
    const of = (side: number) => (sharers.includes(side) ? (result === 'win' ? 1 : 0.5) : 0);
    return forces.length === 1 ? of(ownerOf(this.scope.base.game, forces[0], sides)) : (1 + of(0) - of(1)) / 2;
  }
}

function playedOf(armies: Pairing, sums: readonly { games: number; total: number }[]): Played {
  const seatings = sums.map(({ games, total }) => ({ games, score: games === 0 ? 0.5 : total / games }));
  const [straight, swapped] = seatings;
  const games = seatings.some((each) => each.games === 0) ? 0 : straight.games + (swapped?.games ?? 0);
  // In this order, equal armies score exactly ½, and rounding cannot pass for a spread.
  return { armies, seatings, games, score: swapped ? 0.5 + (straight.score - swapped.score) / 2 : straight.score };
}

/** Each score counts once, however many games it rests on, so the interval allows for the luck of the lists. */
export function meanScore(scores: readonly number[]): Figure {
  const count = scores.length;
  if (count === 0) return { value: null, low: null, high: null };
  const value = mean([...scores]);
  return { value, ...shareInterval({ count, mean: value, variance: count > 1 ? sampleVariance([...scores]) : 0 }) };
}

/** Up to `count` of what `draw` gives. It gives up when that fails many times in a row. */
export function drawMany<Drawn>(count: number, draw: (index: number) => Drawn | undefined): Drawn[] {
  const drawn: Drawn[] = [];
  for (let tries = 0, failures = 0; drawn.length < count && failures < PATIENCE; tries++) {
    const one = draw(tries);
    if (one !== undefined) drawn.push(one);
    failures = one === undefined ? failures + 1 : 0;
  }
  return drawn;
}

const PATIENCE = 10;
