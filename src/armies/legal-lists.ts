// Lists that the game accepts, for several forces at once.

import { type Dice, deriveKey, type Key, KeyedDice } from '../engine/dice.ts';
import { type AnyGame, type AnyValues, objectionsTo, sidesOf } from '../engine/game.ts';
import { randomForces, withForce } from '../engine/param-forces.ts';
import type { Params } from '../engine/params.ts';
import { type Army, type Catalogue, catalogueOf, namesOf } from './catalogue.ts';
import { drawArmy, type Order } from './draw.ts';

/** A list counts as spending all its points when no more than this share is left. */
export const SLACK = 0.02;
const TRIES_TOGETHER = 12;
const TRIES_APART = 400;
const TRIES_FOR_EXAMPLE = 2000;
/** When most armies are refused, those of fewer kinds break fewer rules. */
const FOCUSES = [1, 1, 1, 2, 4];
const FIXED_KEY: Key = [1, 2, 3, 4];
/** Enough draws to meet a fault that would otherwise spoil many games. */
const DRAWS_CHECKED = 8;

export interface Force {
  path: string;
  catalogue: Catalogue;
}

/** `values` with these lists in these forces. */
export function withLists(game: AnyGame, values: AnyValues, paths: readonly string[], lists: readonly string[][]) {
  return lists.reduce((seated, list, at) => withForce(game.params as Params, seated, paths[at], list), values);
}

export class LegalLists {
  /** What the game last had against some lists. */
  objection: string | undefined = undefined;
  private readonly game: AnyGame;
  private readonly values: AnyValues;
  private readonly forces: readonly Force[];
  /** By the forces' factions: some lists that the game accepts together. */
  private readonly examples = new Map<string, Army[] | undefined>();

  constructor(game: AnyGame, values: AnyValues, forces: readonly Force[]) {
    this.game = game;
    this.values = values;
    this.forces = forces;
  }

  valuesWith(armies: readonly Army[]): AnyValues {
    const paths = this.forces.map(({ path }) => path);
    const lists = armies.map((army, at) => namesOf(this.forces[at].catalogue, army));
    return withLists(this.game, this.values, paths, lists);
  }

  allows(armies: readonly Army[]): boolean {
    if (this.game.validate === undefined) return true;
    let objection: string | undefined;
    try {
      [objection] = objectionsTo(this.game, this.valuesWith(armies));
    } catch (error) {
      objection = String(error);
    }
    this.objection = objection ?? this.objection;
    return objection === undefined;
  }

  /** An army for each force. Each has its own dice, so that a change to one force leaves the others' lists alone. */
  draw(orders: readonly Order[], dice: readonly Dice[], isQuick = false): Army[] | undefined {
    const together = this.together(orders, dice, isQuick ? 2 : TRIES_TOGETHER);
    if (together !== undefined || isQuick) return together;
    // Where few lists are legal, fewer still are legal together, so they take the places of an example's one by one.
    let armies = this.example(orders);
    for (let force = 0; force < orders.length && armies !== undefined; force++) {
      armies = this.redrawn(armies, force, orders[force], dice[force]);
    }
    return armies;
  }

  /** These armies with a fresh one in one force. */
  redrawn(armies: readonly Army[], force: number, order: Order, dice: Dice, most = TRIES_APART): Army[] | undefined {
    for (let tries = 0; tries < most; tries++) {
      const army = this.one(force, order, dice, tries);
      if (army !== undefined && this.allows(armies.with(force, army))) return armies.with(force, army);
    }
    return undefined;
  }

  /** It has dice of its own, and so does not depend on which game first needed it. */
  example(orders: readonly Order[]): Army[] | undefined {
    const key = JSON.stringify(orders.map(({ faction }) => faction));
    if (!this.examples.has(key)) {
      const dice = new KeyedDice(FIXED_KEY);
      const streams = orders.map(() => dice);
      this.examples.set(key, this.together(orders, streams, TRIES_FOR_EXAMPLE, true));
    }
    return this.examples.get(key);
  }

  private together(orders: readonly Order[], dice: readonly Dice[], most: number, mirrors = false) {
    for (let tries = 0; tries < most; tries++) {
      const armies = orders.map((order, force) => this.one(force, order, dice[force], tries));
      if (!armies.every((army) => army !== undefined)) continue;
      if (this.allows(armies)) return armies;
      if (!mirrors || !this.areAlike(orders)) continue;
      const mirrored = armies.map(() => armies[0]);
      if (this.allows(mirrored)) return mirrored;
    }
    return undefined;
  }

  private areAlike(orders: readonly Order[]): boolean {
    const names = (force: number) => String(this.forces[force].catalogue.items.map(({ name }) => name));
    return orders.every(({ faction }, force) => faction === orders[0].faction && names(force) === names(0));
  }

  private one(force: number, order: Order, dice: Dice, tries: number): Army | undefined {
    const focus = tries < TRIES_TOGETHER ? order.focus : FOCUSES[tries % FOCUSES.length];
    return drawArmy(this.forces[force].catalogue, { ...order, focus }, dice);
  }
}

/** The forces of one variant that are drawn afresh for each game. */
class RandomLists {
  private readonly game: AnyGame;
  private readonly asked: ReturnType<typeof randomForces>;
  private readonly lists: LegalLists;
  private readonly orders: Order[];
  private readonly values: AnyValues;

  constructor(game: AnyGame, values: AnyValues, asked: ReturnType<typeof randomForces>) {
    this.game = game;
    this.values = values;
    this.asked = asked;
    this.orders = asked.map(({ points, faction }) => ({ points, faction, slack: SLACK }));
    const forces = asked.map(({ path }) => ({ path, catalogue: catalogueOf(game, values, [path]) }));
    this.lists = new LegalLists(game, values, forces);
  }

  /** The values of one game. They depend on nothing but the run's key and the game's number. */
  valuesFor(key: Key, game: number): AnyValues {
    const values = this.tried(key, game);
    if (typeof values === 'string') throw new Error(values);
    return values;
  }

  /** Why these lists cannot be played, if that shows before any game. */
  problem(): string | undefined {
    for (let game = 0; game < DRAWS_CHECKED; game++) {
      const values = this.tried(FIXED_KEY, game);
      if (typeof values === 'string') return values;
    }
    return undefined;
  }

  private tried(key: Key, game: number): AnyValues | string {
    const dice = this.asked.map(({ path }) => new KeyedDice(deriveKey(key, `list ${path}`)));
    for (const each of dice) each.begin(game);
    const armies = this.lists.draw(this.orders, dice);
    if (armies === undefined) {
      const wanted = this.asked.map(({ path, points }) => `${path} at ${points} points`).join(' and ');
      const cause = this.lists.objection ?? 'None has as many units as the force needs.';
      return `No legal list was found for ${wanted}. ${cause}`;
    }
    const values = this.lists.valuesWith(armies);
    const [sides, usual] = [values, this.values].map((each) => JSON.stringify(sidesOf(this.game, each)));
    if (sides === usual) return values;
    const paths = this.asked.map(({ path }) => path).join(' and ');
    return `${paths} cannot be random, since the game's sides change with the list. The study armies compares such lists.`;
  }
}

const randomLists = new WeakMap<AnyValues, RandomLists | undefined>();

/** `undefined` if no force is random. */
export function randomListsOf(game: AnyGame, values: AnyValues): RandomLists | undefined {
  if (!randomLists.has(values)) {
    const asked = randomForces(game.params, values);
    randomLists.set(values, asked.length === 0 ? undefined : new RandomLists(game, values, asked));
  }
  return randomLists.get(values);
}
