import { type Distribution, TooLargeError } from '../dice/distribution.ts';
import type { Squad } from './model.ts';
import { compareDice, type Die } from './plan.ts';

/** The chance of 0, 1, 2… */
export type Chances = readonly number[];

/** One thing that can become of a die: those that get through, extra ones included, and the mortal damage. */
export interface Fate {
  readonly dice: readonly Die[];
  readonly mortal: number;
  readonly chance: number;
}

/** A fate as damage: what is dealt at once, and the dice that wait their turn. */
interface Blows extends Fate {
  readonly now: readonly Chances[];
}

/** Critical dice and mortal damage that wait until the ordinary dice are dealt. */
interface Waiting {
  readonly dice: readonly Die[];
  readonly mortal: number;
  readonly next: Map<Blows, Waiting>;
}

/** For each set of things that wait, the chances of the wounds removed so far. */
export type Tally = Map<Waiting, number[]>;

/** Less likely than this is dropped. All that is dropped stays far below 1e-9. */
const NEGLIGIBLE = 1e-18;
/** About a second. */
const MOST_WORK = 1e8;
const MOST_POINTS = 100_000;

export function addInto(sum: number[], chances: Chances, by: number): number[] {
  while (sum.length < chances.length) sum.push(0);
  for (let value = 0; value < chances.length; value++) sum[value] += chances[value] * by;
  return sum;
}

function trimmed(chances: number[]): number[] {
  while (chances.length > 0 && chances[chances.length - 1] < NEGLIGIBLE) chances.pop();
  return chances;
}

/** Deals one weapon's dice to a squad, exactly. Damage that is lost at each model makes their order matter. */
export class Damage {
  private readonly woundsLeft: number;
  private readonly wounds: number;
  private readonly models: number;
  private readonly carriesOver: boolean;
  private readonly felt: number;
  private readonly damageOf: (die: Die) => Distribution;
  private readonly blows = new Map<Die, Chances>();
  private readonly numbers = new Map<Die, number>();
  private readonly waiting = new Map<string, Waiting>();
  private readonly thinned: Chances[] = [[1]];
  private isOrderFree = false;
  private work = 0;

  /** `felt` is the chance that a point of damage is not ignored. */
  constructor(target: Squad, carriesOver: boolean, felt: number, damageOf: (die: Die) => Distribution) {
    this.woundsLeft = target.woundsLeft;
    this.wounds = target.profile.wounds;
    this.models = target.models;
    this.carriesOver = carriesOver;
    this.felt = felt;
    this.damageOf = damageOf;
  }

  /** Turns the fates of each kind of die into damage. Nothing waits unless the order can change the result. */
  simplify(kinds: readonly (readonly Fate[])[]): Blows[][] {
    const blows = [...new Set(kinds.flatMap((fates) => fates.flatMap((fate) => fate.dice)))].map((die) =>
      this.blow(die),
    );
    this.isOrderFree = this.carriesOver || this.models === 1 || blows.every((blow) => blow.length <= 2);
    if (this.isOrderFree) {
      return kinds.map((fates) => {
        const total: number[] = [];
        for (const { dice, mortal, chance } of fates) {
          const all = dice.reduce((sum, die) => this.dealt([], sum, this.blow(die), true, 1), this.points(mortal));
          addInto(total, all, chance);
        }
        return [{ now: [total], dice: [], mortal: 0, chance: 1 }];
      });
    }
    const areAlike = blows.every((blow) => String(blow) === String(blows[0]));
    const waits = (die: Die) => die.plan.isCritical && !areAlike;
    return kinds.map((fates) =>
      fates.map((fate) => ({
        ...fate,
        now: fate.dice.filter((die) => !waits(die)).map((die) => this.blow(die)),
        dice: fate.dice.filter(waits),
      })),
    );
  }

  /** The fates of `count` dice together, in no order. */
  gather(fates: readonly Fate[], count: Distribution): Fate[] {
    const undealt = fates.map((fate) => ({ ...fate, now: [] }));
    const tally = this.repeat(this.start([1], 0), undealt, count);
    return [...tally].map(([{ dice, mortal }, [chance]]) => ({ dice, mortal, chance }));
  }

  start(removed: Chances, mortal: number): Tally {
    return new Map([[this.waitingFor([], mortal), [...removed]]]);
  }

  repeat(start: Tally, one: readonly Blows[], count: Distribution): Tally {
    const all: Tally = new Map();
    let tally = start;
    for (let dice = 0, most = Math.max(...count.keys()); dice <= most; dice++) {
      if (dice > 0) tally = this.add(tally, one);
      if (count.has(dice)) this.merge(all, tally, count.get(dice) as number);
    }
    return all;
  }

  /** One more die. */
  add(tally: Tally, one: readonly Blows[]): Tally {
    const result: Tally = new Map();
    const carriesOver = this.carriesOver || this.isOrderFree;
    for (const [waiting, removed] of tally) {
      for (const blows of one) {
        const { now, chance } = blows;
        let next = waiting.next.get(blows);
        if (next === undefined) {
          next = this.waitingFor([...waiting.dice, ...blows.dice], waiting.mortal + blows.mortal);
          waiting.next.set(blows, next);
        }
        const sum = result.get(next) ?? [];
        result.set(next, sum);
        let before: Chances = removed;
        for (let die = 0; die < now.length - 1; die++) before = this.dealt([], before, now[die], carriesOver, 1);
        this.dealt(sum, before, now[now.length - 1] ?? this.thinned[0], carriesOver, chance);
      }
    }
    for (const [waiting, removed] of result) if (trimmed(removed).length === 0) result.delete(waiting);
    return result;
  }

  merge(into: Tally, tally: Tally, by: number): void {
    for (const [waiting, removed] of tally) into.set(waiting, addInto(into.get(waiting) ?? [], removed, by));
  }

  /** Deals what has waited. */
  finish(tally: Tally): Chances {
    const result: number[] = [];
    for (const [{ dice, mortal }, removed] of tally) {
      const after = dice.reduce<Chances>((sum, die) => this.dealt([], sum, this.blow(die), false, 1), removed);
      this.dealt(result, after, this.points(mortal), true, 1);
    }
    return trimmed(result);
  }

  private waitingFor(dice: Die[], points: number): Waiting {
    const mortal = this.felt === 1 ? Math.min(points, this.woundsLeft) : points;
    let key = String(mortal);
    for (const die of dice.sort(compareDice)) {
      if (!this.numbers.has(die)) this.numbers.set(die, this.numbers.size);
      key += ` ${this.numbers.get(die)}`;
    }
    this.spend(200 + 20 * dice.length);
    const waiting = this.waiting.get(key) ?? { dice, mortal, next: new Map() };
    this.waiting.set(key, waiting);
    return waiting;
  }

  /** The points that one die deals, after those ignored. More than a model can take are counted as that many. */
  private blow(die: Die): Chances {
    let blow = this.blows.get(die);
    if (blow === undefined) {
      const sum: number[] = [];
      for (const [points, chance] of this.damageOf(die)) addInto(sum, this.points(points), chance);
      const most = this.carriesOver ? this.woundsLeft : this.wounds;
      for (const chance of sum.splice(most + 1)) sum[most] += chance;
      blow = sum;
      this.blows.set(die, blow);
    }
    return blow;
  }

  /** How many of these points are not ignored. */
  private points(count: number): Chances {
    const { thinned, felt } = this;
    if (felt === 1) {
      const most = Math.min(count, this.woundsLeft);
      if (most > MOST_POINTS) throw new TooLargeError();
      this.spend(most);
      return new Array<number>(most + 1).fill(0).fill(1, most);
    }
    if (count > MOST_POINTS) throw new TooLargeError();
    while (thinned.length <= count)
      thinned.push(this.dealt([], thinned[thinned.length - 1], [1 - felt, felt], true, 1));
    return thinned[count];
  }

  /** Adds to `into` the wounds removed after one more blow. */
  private dealt(into: number[], removed: Chances, blow: Chances, carriesOver: boolean, by: number): number[] {
    const { woundsLeft, wounds } = this;
    this.spend(20 + removed.length * blow.length);
    const length = Math.min(woundsLeft + 1, removed.length + blow.length - 1);
    while (into.length < length) into.push(0);
    for (let before = 0; before < removed.length; before++) {
      const chance = removed[before] * by;
      if (chance === 0) continue;
      const left = woundsLeft - before;
      const most = carriesOver || left === 0 ? left : ((left - 1) % wounds) + 1;
      for (let points = 0; points < blow.length; points++) {
        into[before + Math.min(points, most)] += chance * blow[points];
      }
    }
    return into;
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work > MOST_WORK) throw new TooLargeError();
  }
}
