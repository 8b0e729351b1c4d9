// Random armies that keep to a catalogue's limits. Whether the game accepts them is the caller's to ask.

import type { Dice } from '../engine/dice.ts';
import { type Army, type Catalogue, costOf, countsOf, type Entry } from './catalogue.ts';

export interface Order {
  /** The most to spend. */
  points: number;
  faction?: string;
  /** At 1, every mix of units is as likely as any other. A higher focus favours armies of few kinds. */
  focus?: number;
  /** Units are exchanged until no more than this share of the points is unspent, if a few tries can manage it. */
  slack?: number;
  /** By item: how much more often than usual it is chosen. */
  favour?: readonly number[];
}

/** A unit is drawn as though it cost at least this share of a typical one, or a free one would swamp every army. */
const LEAST_BULK = 0.25;
/** However many upgrades a unit may take, it takes about this many at most, on average. */
const USUAL_UPGRADES = 2;
const EXCHANGES = 12;
const ROUNDING = 1e-9;

/** Never either end itself. */
export function between(dice: Dice, low: number, high: number): number {
  return low + ((high - low) * (dice.roll(2 ** 32) - 0.5)) / 2 ** 32;
}

/** A list to which no further unit can be added, or `undefined` if these tastes led to none that is large enough. */
export function drawArmy(catalogue: Catalogue, order: Order, dice: Dice): Army | undefined {
  const buyer = new Buyer(catalogue, order, dice);
  const army = buyer.filled([]);
  // The cheap units that fill the last gap would otherwise always stand last.
  return army && dice.shuffle([...buyer.improved(army)]);
}

/** An army much like this one: with a unit, a kind of unit or an upgrade exchanged, or only left out. */
export function changedArmy(catalogue: Catalogue, order: Order, army: Army, dice: Dice): Army | undefined {
  const chosen = dice.pick(army);
  const at = army.indexOf(chosen);
  const buyer = new Buyer(catalogue, { ...order, focus: dice.pick([1, 4, 16]) }, dice);
  switch (dice.roll(8)) {
    case 1:
      return army.length > catalogue.size.least ? army.toSpliced(at, 1) : undefined;
    case 2:
      return buyer.filled(army.filter(([unit]) => unit !== chosen[0]));
    case 3: {
      const upgrade = chosen.length > 1 ? dice.pick(chosen.slice(1)) : -1;
      const stripped = (entry: Entry) => entry.filter((item) => item !== upgrade);
      const isOne = dice.chance(0.5);
      const rest = army.map((entry, index) => (isOne && index !== at ? entry : stripped(entry)));
      return rest.every((entry) => entry.length === 1 || catalogue.allows(entry)) ? buyer.filled(rest) : undefined;
    }
    case 4:
      return buyer.filled(army.toSpliced(at, 1), 'upgrades first');
    default:
      return buyer.filled(dice.shuffle([...army]).slice(dice.roll(3)));
  }
}

interface Shelf {
  units: number[];
  bulks: number[];
  cheapest: number;
}

const shelves = new WeakMap<Catalogue, Map<string | undefined, Shelf>>();

function shelfOf(catalogue: Catalogue, faction: string | undefined): Shelf {
  const byFaction = shelves.get(catalogue) ?? new Map<string | undefined, Shelf>();
  shelves.set(catalogue, byFaction);
  const known = byFaction.get(faction);
  if (known !== undefined) return known;
  const { items, costs } = catalogue;
  const units = [...items.keys()].filter(
    (unit) =>
      items[unit].kind === 'unit' && items[unit].most > 0 && costs[unit] >= 0 && isOpenTo(catalogue, unit, faction),
  );
  const paid = units.map((unit) => costs[unit]).filter((cost) => cost > 0);
  const typical = paid.sort((a, b) => a - b)[paid.length >> 1] ?? 1;
  const bulks = costs.map((cost) => Math.max(cost, LEAST_BULK * typical));
  const shelf = { units, bulks, cheapest: Math.min(...units.map((unit) => costs[unit])) };
  byFaction.set(faction, shelf);
  return shelf;
}

export function isOpenTo({ items }: Catalogue, item: number, faction: string | undefined): boolean {
  const { factions } = items[item];
  return faction === undefined || factions.length === 0 || factions.includes(faction);
}

/** Buys with one set of random tastes: a weight for each unit, and a chance for each upgrade. */
class Buyer {
  private readonly catalogue: Catalogue;
  private readonly order: Order;
  private readonly dice: Dice;
  private readonly shelf: Shelf;
  private tastes: number[];

  constructor(catalogue: Catalogue, order: Order, dice: Dice) {
    this.catalogue = catalogue;
    this.order = order;
    this.dice = dice;
    this.shelf = shelfOf(catalogue, order.faction);
    this.tastes = this.freshTastes();
  }

  filled(start: Army, way?: 'upgrades first'): Army | undefined {
    const { catalogue, shelf, dice } = this;
    const { items, costs, size, options } = catalogue;
    const { points } = this.order;
    const army = [...start];
    const counts = countsOf(catalogue, army);
    let left = points - costOf(army, costs) + ROUNDING;
    const spare = (units: number) => left - Math.max(0, size.least - units) * shelf.cheapest;
    const upgrade = (at: number, chance: (item: number) => number) => {
      const offered = options[army[at][0]];
      for (const item of offered.length > 1 ? dice.shuffle([...offered]) : offered) {
        if (!dice.chance(Math.min(1, chance(item))) || counts[item] >= items[item].most) continue;
        if (costs[item] > spare(army.length) || !isOpenTo(catalogue, item, this.order.faction)) continue;
        const [unit, ...taken] = army[at];
        const entry = [unit, ...[...taken, item].sort((a, b) => a - b)];
        if (taken.includes(item) || costOf([entry], costs) < 0 || !catalogue.allows(entry)) continue;
        army[at] = entry;
        counts[item]++;
        left -= costs[item];
      }
    };
    const topUp = () => {
      for (const at of dice.shuffle([...army.keys()])) upgrade(at, (item) => Number(costs[item] > 0));
    };
    const fits = (unit: number) =>
      counts[unit] < items[unit].most &&
      costs[unit] <= spare(army.length + 1) &&
      (costs[unit] > 0 || army.length < size.least || counts[unit] < points / shelf.bulks[unit]);

    if (way === 'upgrades first') topUp();
    while (army.length < size.most) {
      const open = shelf.units.filter(fits);
      const hasPaid = shelf.units.some((unit) => costs[unit] > 0);
      if (open.length === 0 || (hasPaid && army.length >= size.least && !open.some((unit) => costs[unit] > 0))) break;
      const unit = this.pick(open);
      army.push([unit]);
      counts[unit]++;
      left -= costs[unit];
      const share = Math.min(1, (2 * USUAL_UPGRADES) / options[unit].length);
      upgrade(army.length - 1, (item) => share * this.tastes[item]);
    }
    if (army.length < size.least) return undefined;
    if (this.order.slack !== undefined && items.at(-1)?.kind === 'upgrade' && Number.isFinite(points)) topUp();
    return army;
  }

  /** Exchanges a unit or two at a time, and keeps whatever spends more. */
  improved(first: Army): Army {
    const { points, slack } = this.order;
    const { costs, size } = this.catalogue;
    if (slack === undefined || !Number.isFinite(points)) return first;
    let army = first;
    // An army that is held back by its size must exchange most of its units.
    const tries = EXCHANGES + (army.length === size.most ? 4 * Math.min(army.length, 100) : 0);
    for (let tried = 0; tried < tries && costOf(army, costs) < (1 - slack) * points; tried++) {
      if (tried >= EXCHANGES / 3) this.tastes = this.freshTastes();
      const next = this.filled(this.dice.shuffle([...army]).slice(this.dice.roll(2)));
      if (next !== undefined && costOf(next, costs) > costOf(army, costs)) army = next;
    }
    return army;
  }

  private freshTastes(): number[] {
    const { focus = 1, favour } = this.order;
    return this.catalogue.items.map(({ kind }, item) => {
      const luck = between(this.dice, 0, 1);
      const weight = favour?.[item] ?? 1;
      return kind === 'unit' ? (weight * (-Math.log(luck)) ** focus) / this.shelf.bulks[item] : luck ** (2 / weight);
    });
  }

  private pick(units: readonly number[]): number {
    const total = units.reduce((sum, unit) => sum + this.tastes[unit], 0);
    let left = between(this.dice, 0, total);
    for (const unit of units) {
      left -= this.tastes[unit];
      if (left < 0) return unit;
    }
    return units[units.length - 1];
  }
}
