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

/** The fates of one die, as damage. */
interface Blows {
  /** Each run of blows that is dealt at once: an earlier run and one blow more. Run 0, of none, is not listed. */
  readonly runs: { after: number; blow: Chances }[];
  /** Here `dice` are those that wait their turn. */
  readonly fates: (Fate & { readonly run: number })[];
  /** For each set of things that wait, what waits after each fate. */
  readonly next: Map<Waiting, Waiting[]>;
}

/** Critical dice and mortal damage that wait until the ordinary dice are dealt. */
interface Waiting {
  readonly dice: readonly Die[];
  readonly mortal: number;
  /** The wounds that these will remove whatever is rolled. */
  readonly sure: number;
}

/** For each set of things that wait, the chances of the wounds removed so far. */
export type Tally = Map<Waiting, number[]>;

/** Less likely than this is dropped. All that is dropped stays far below 1e-9. */
const NEGLIGIBLE = 1e-17;
/** About a second. */
const MOST_WORK = 2e8;
const MOST_POINTS = 100_000;

export function addInto(sum: number[], chances: Chances, by: number): number[] {
  const shared = Math.min(sum.length, chances.length);
  for (let value = 0; value < shared; value++) sum[value] += chances[value] * by;
  for (let value = shared; value < chances.length; value++) sum.push(chances[value] * by);
  return sum;
}

function addTo(tally: Tally, waiting: Waiting, chances: Chances, by: number): void {
  const sum = tally.get(waiting);
  if (sum === undefined) tally.set(waiting, addInto([], chances, by));
  else addInto(sum, chances, by);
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
  private readonly felt: number;
  private readonly damageOf: (die: Die) => Distribution;
  private readonly blows = new Map<Die, Chances>();
  private readonly numbers = new Map<Die, number>();
  private readonly waiting = new Map<string, Waiting>();
  private readonly thinned: Chances[] = [[1]];
  private carriesOver: boolean;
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
  simplify(kinds: readonly (readonly Fate[])[]): Blows[] {
    const dice = [...new Set(kinds.flatMap((fates) => fates.flatMap((fate) => fate.dice)))].sort(compareDice);
    const blows = dice.map((die) => this.blow(die));
    // With one model, or one point a die, no damage is lost between models.
    this.carriesOver ||= this.models === 1 || blows.every((blow) => blow.length <= 2);
    if (this.carriesOver) return kinds.map((fates) => this.asOneBlow(fates));

    // Dice that follow each other in the order of dealing, and deal alike, need not be told apart.
    const standIns = new Map<Die, Die>();
    dice.forEach((die, index) => {
      const isAlike = index > 0 && isSame(blows[index], blows[index - 1]);
      standIns.set(die, isAlike ? (standIns.get(dice[index - 1]) as Die) : die);
    });
    const standIn = (die: Die) => standIns.get(die) as Die;
    const ordinary = dice.filter((die) => !die.plan.isCritical);
    const areOrdinaryAlike = ordinary.every((die) => standIn(die) === dice[0]);
    const waits = (die: Die) => die.plan.isCritical && !(areOrdinaryAlike && standIn(die) === dice[0]);
    return kinds.map((fates) => {
      const runs: Blows['runs'] = [];
      const longer = (after: number, die: Die) => {
        const blow = this.blow(standIn(die));
        return runs.findIndex((run) => run.after === after && run.blow === blow) + 1 || runs.push({ after, blow });
      };
      const alike = new Map<string, Blows['fates'][number]>();
      for (const { dice, mortal, chance } of fates) {
        this.spend(runs.length);
        const run = dice.filter((die) => !waits(die)).reduce(longer, 0);
        const later = dice.filter(waits).map(standIn).sort(compareDice);
        const key = `${run} ${this.keyOf(later, mortal)}`;
        alike.set(key, { run, dice: later, mortal, chance: chance + (alike.get(key)?.chance ?? 0) });
      }
      return { runs, fates: [...alike.values()], next: new Map() };
    });
  }

  /** The fates of `count` dice together, in no order. */
  gather(fates: readonly Fate[], count: Distribution): Fate[] {
    const undealt = { runs: [], fates: fates.map((fate) => ({ ...fate, run: 0 })), next: new Map() };
    const tally = this.repeat(this.start([1], 0), undealt, count);
    return [...tally].map(([{ dice, mortal }, [chance]]) => ({ dice, mortal, chance }));
  }

  start(removed: Chances, mortal: number): Tally {
    return new Map([[this.waitingFor([], mortal), [...removed]]]);
  }

  repeat(start: Tally, one: Blows, count: Distribution): Tally {
    const all: Tally = new Map();
    let tally = start;
    for (let dice = 0, most = Math.max(...count.keys()); dice <= most; dice++) {
      if (dice > 0) tally = this.add(tally, one);
      if (count.has(dice)) this.merge(all, tally, count.get(dice) as number);
    }
    return all;
  }

  /** One more die. */
  add(tally: Tally, { runs, fates, next }: Blows): Tally {
    const result: Tally = new Map();
    for (const [waiting, removed] of tally) {
      const after: Chances[] = [removed];
      for (const run of runs) after.push(this.dealt([], after[run.after], run.blow, this.carriesOver));
      let onward = next.get(waiting);
      if (onward === undefined) {
        onward = fates.map(({ dice, mortal }) => this.waitingFor([...waiting.dice, ...dice], waiting.mortal + mortal));
        next.set(waiting, onward);
      }
      this.spend(fates.length * (20 + removed.length));
      for (let index = 0; index < fates.length; index++) {
        addTo(result, onward[index], after[fates[index].run], fates[index].chance);
      }
    }
    // Once the squad is sure to be destroyed, it no longer matters what waits. With no runs, nothing is being dealt.
    let destroyed = 0;
    for (const [waiting, removed] of result) {
      const safe = runs.length === 0 || waiting.sure === 0 ? Infinity : Math.max(0, this.woundsLeft - waiting.sure);
      while (removed.length > safe) destroyed += removed.pop() as number;
      if (trimmed(removed).length === 0) result.delete(waiting);
    }
    if (destroyed > NEGLIGIBLE) addTo(result, this.waitingFor([], 0), this.exactly(this.woundsLeft), destroyed);
    return result;
  }

  merge(into: Tally, tally: Tally, by: number): void {
    for (const [waiting, removed] of tally) addTo(into, waiting, removed, by);
  }

  /** Deals what has waited, a die at a time from the longest lists, so that those which end alike are dealt once. */
  finish(tally: Tally): Chances {
    const byLength: Tally[] = [];
    const add = (waiting: Waiting, removed: Chances) => {
      byLength[waiting.dice.length] ??= new Map();
      addTo(byLength[waiting.dice.length], waiting, removed, 1);
    };
    for (const [waiting, removed] of tally) add(waiting, removed);
    const result: number[] = [];
    for (let length = byLength.length - 1; length >= 0; length--) {
      for (const [{ dice, mortal }, removed] of byLength[length] ?? []) {
        if (length === 0) this.dealt(result, removed, this.points(mortal), true);
        else add(this.waitingFor(dice.slice(1), mortal), this.dealt([], removed, this.blow(dice[0]), false));
      }
    }
    return trimmed(result);
  }

  private asOneBlow(fates: readonly Fate[]): Blows {
    const blow: number[] = [];
    for (const { dice, mortal, chance } of fates) {
      const all = dice.reduce((sum, die) => this.dealt([], sum, this.blow(die), true), this.points(mortal));
      addInto(blow, all, chance);
    }
    return { runs: [{ after: 0, blow }], fates: [{ run: 1, dice: [], mortal: 0, chance: 1 }], next: new Map() };
  }

  private keyOf(dice: readonly Die[], mortal: number): string {
    let key = String(mortal);
    for (const die of dice) {
      if (!this.numbers.has(die)) this.numbers.set(die, this.numbers.size);
      key += ` ${this.numbers.get(die)}`;
    }
    return key;
  }

  private waitingFor(dice: Die[], points: number): Waiting {
    const mortal = this.felt === 1 ? Math.min(points, this.woundsLeft) : points;
    const key = this.keyOf(dice.sort(compareDice), mortal);
    this.spend(400 + 40 * dice.length);
    let waiting = this.waiting.get(key);
    if (waiting === undefined) {
      const sure = (this.felt === 1 ? mortal : 0) + dice.filter((die) => this.blow(die)[0] === 0).length;
      waiting = { dice, mortal, sure };
      this.waiting.set(key, waiting);
    }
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

  private exactly(points: number): Chances {
    if (points > MOST_POINTS) throw new TooLargeError();
    this.spend(points);
    const chances: number[] = [];
    for (let value = 0; value <= points; value++) chances.push(+(value === points));
    return chances;
  }

  /** How many of these points are not ignored. */
  private points(count: number): Chances {
    const { thinned, felt } = this;
    if (felt === 1) return this.exactly(Math.min(count, this.woundsLeft));
    while (thinned.length <= count) thinned.push(this.dealt([], thinned[thinned.length - 1], [1 - felt, felt], true));
    return thinned[count];
  }

  /** Adds to `into` the wounds removed after one more blow. */
  private dealt(into: number[], removed: Chances, blow: Chances, carriesOver: boolean): number[] {
    const { woundsLeft, wounds } = this;
    this.spend(20 + removed.length * blow.length);
    const length = Math.min(woundsLeft + 1, removed.length + blow.length - 1);
    while (into.length < length) into.push(0);
    for (let before = 0; before < removed.length; before++) {
      const chance = removed[before];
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

function isSame(a: Chances, b: Chances): boolean {
  return a.length === b.length && a.every((chance, points) => chance === b[points]);
}
