import {
  addChance,
  certain,
  type Distribution,
  mapped,
  meanOf,
  repeated,
  TooLargeError,
} from '../dice/distribution.ts';
import { fixedValue, modifierOf, NONE, wholeCount } from '../dice/formula.ts';
import type { Context } from './context.ts';
import { addInto, type Chances, Damage, type Fate, type Tally } from './damage.ts';
import type { Squad } from './model.ts';
import {
  type Amount,
  CRITICAL,
  compareDice,
  type Die,
  FAILED,
  isRerolled,
  judge,
  limitedBonus,
  PASSED,
  type Plan,
  type Result,
  type Step,
  uncancelled,
} from './plan.ts';

const MOST_FATES = 20_000;
const MOST_ROLLS = 2_000_000;
const RESULTS = [FAILED, PASSED, CRITICAL] as const;
const NOTHING = certain(0);
const STOPPED: Fate[] = [{ dice: [], mortal: 0, chance: 1 }];

/** One weapon's whole attack, summed exactly. It follows `WeaponRoll` step for step. */
export class WeaponSum {
  private readonly plan: Plan;
  private readonly context: Context;
  /** Dice that are alike share one object and one number. */
  private readonly dice = new Map<string, Die>();
  private readonly numbers = new Map<Die, number>();
  private readonly known = new Map<number, Fate[]>();
  private readonly harms = new Map<Die, number>();

  constructor(plan: Plan, context: Context) {
    this.plan = plan;
    this.context = context;
  }

  /** From the chances of the wounds removed before this weapon to those after it. */
  after(removed: Chances, carriers: number): Chances {
    const { plan } = this;
    const count = repeated(this.counts(plan.attacks, plan.die), carriers);
    const damage = this.damage();
    const end = plan.steps.length;
    const poolAt = plan.steps.findIndex((step) => step.pool !== undefined);
    if (poolAt < 0) {
      const [fates] = damage.simplify([this.fates(plan.die, 0, end)]);
      return damage.finish(damage.repeat(damage.start(removed, 0), fates, count));
    }
    const pooled = this.pool(damage.gather(this.fates(plan.die, 0, poolAt), count), poolAt);
    const kinds = [...new Set(pooled.flatMap((fate) => fate.dice))];
    const onward = damage.simplify(kinds.map((die) => this.fates(die, poolAt + 1, end)));
    const all: Tally = new Map();
    for (const { dice, mortal, chance } of pooled) {
      let tally = damage.start(addInto([], removed, chance), mortal);
      for (const die of dice) tally = damage.add(tally, onward[kinds.indexOf(die)]);
      damage.merge(all, tally, 1);
    }
    return damage.finish(all);
  }

  /** The mean damage that a die would do from this step on, which the defender's pool goes by. */
  harm(die: Die, from: number): number {
    let harm = this.harms.get(die);
    if (harm === undefined) {
      const most = this.plan.carriesOver ? Infinity : (this.context.target as Squad).profile.wounds;
      const mean = (left: Die) => meanOf(mapped(this.counts(left.plan.damage, left), (dealt) => Math.min(dealt, most)));
      harm = this.fates(die, from, this.plan.steps.length).reduce(
        (sum, { dice, mortal, chance }) => sum + chance * dice.reduce((dealt, left) => dealt + mean(left), mortal),
        0,
      );
      this.harms.set(die, harm);
    }
    return harm;
  }

  isSkipped(step: Step): boolean {
    return step.need === undefined || Number.isNaN(modifierOf(step.need, this.context));
  }

  private damage(): Damage {
    const { plan, context } = this;
    context.memory = plan.die.memory;
    const ignoredFrom = plan.ignoreDamage === undefined ? NONE : fixedValue(plan.ignoreDamage, context);
    const felt = ignoredFrom <= 6 ? Math.max(0, Math.ceil(ignoredFrom) - 1) / 6 : 1;
    return new Damage(context.target as Squad, plan.carriesOver, felt, (die) => this.counts(die.plan.damage, die));
  }

  private counts(amount: Amount | undefined, die: Die): Distribution {
    this.context.memory = die.memory;
    return amount === undefined ? NOTHING : mapped(amount.distribution(this.context), wholeCount);
  }

  private shared(die: Die): Die {
    if (this.numbers.has(die)) return die;
    const key = `${die.plan.trail} ${die.memory}`;
    if (!this.dice.has(key)) {
      this.dice.set(key, die);
      this.numbers.set(die, this.numbers.size);
    }
    return this.dice.get(key) as Die;
  }

  /** All that can become of one die, from step `index` up to step `end`. */
  private fates(given: Die, index: number, end: number): Fate[] {
    const die = this.shared(given);
    if (index === end) return [{ dice: [die], mortal: 0, chance: 1 }];
    const key = ((this.numbers.get(die) as number) * 64 + index) * 64 + end;
    let fates = this.known.get(key);
    if (fates === undefined) {
      fates = this.merged(this.fatesAt(die, index, end));
      this.known.set(key, fates);
    }
    return fates;
  }

  private fatesAt(die: Die, index: number, end: number): Fate[] {
    const step = die.plan.steps[index];
    const skipped = new Map<Die, number>();
    const byResult = [new Map<Die, number>(), new Map<Die, number>(), new Map<Die, number>()];
    this.context.memory = die.memory;
    this.eachResult(step, (result, total, need, chance) => {
      if (Number.isNaN(need)) addChance(skipped, die, chance);
      else addChance(byResult[result], this.shared(die.plan.after(die, index, result, total, need)), chance);
    });
    const fates = [...skipped].flatMap(([, chance]) => scaled(this.fates(die, index + 1, end), chance));
    byResult.forEach((dice, result) => {
      for (const [after, chance] of dice) {
        let own = (result === FAILED) === step.save ? this.fates(after, index + 1, end) : STOPPED;
        if (step.mortal[result] !== undefined) {
          const mortals = [...this.counts(step.mortal[result], after)];
          own = this.both(
            own,
            mortals.map(([mortal, p]) => ({ dice: [], mortal, chance: p })),
          );
        }
        if (step.extra[result] === undefined) {
          for (const fate of scaled(own, chance)) fates.push(fate);
          continue;
        }
        const extras = this.counts(step.extra[result], after);
        for (let count = 0, most = Math.max(...extras.keys()); count <= most; count++) {
          if (count > 0) own = this.both(own, this.fates(this.plan.extraDie(after), index + 1, end));
          if (extras.has(count)) for (const fate of scaled(own, chance * (extras.get(count) ?? 0))) fates.push(fate);
        }
      }
    });
    return fates;
  }

  /** Every way that one die can fall at a step, after its reroll. A need of none skips the step. */
  private eachResult(step: Step, each: (result: Result, total: number, need: number, chance: number) => void): void {
    const { context } = this;
    if (step.need === undefined) return each(FAILED, NONE, NONE, 1);
    const needs = step.need.distribution(context);
    const bonuses = mapped(step.bonus.distribution(context), (bonus) => limitedBonus(step, bonus, context));
    const rolls = step.roll.distribution(context);
    const modifier = modifierOf(step.roll, context);
    const keepsTotals = this.plan.recalls;
    if (needs.size * bonuses.size * rolls.size > MOST_ROLLS) throw new TooLargeError();
    for (const [need, p] of needs) {
      for (const [bonus, q] of bonuses) {
        // A result comes from a first roll that stays, or from any second roll.
        const [first, any] = [
          [0, 0, 0],
          [0, 0, 0],
        ];
        const falls: [result: Result, total: number, stays: number, chance: number][] = [];
        let again = 0;
        rolls.forEach((chance, rolled) => {
          const result = judge(step, rolled - modifier, rolled + bonus, need, context);
          const stays = +!isRerolled(step, rolled - modifier, result, context);
          again += (1 - stays) * chance;
          first[result] += stays * chance;
          any[result] += chance;
          if (keepsTotals) falls.push([result, rolled + bonus, stays, chance]);
        });
        for (const [result, total, stays, chance] of falls) {
          if (stays + again > 0) each(result, total, need, p * q * chance * (stays + again));
        }
        for (const result of keepsTotals ? [] : RESULTS) {
          const chance = first[result] + again * any[result];
          if (chance > 0) each(result, NONE, need, p * q * chance);
        }
      }
    }
  }

  /** What is left of each set of hits after the defender's pool. */
  private pool(arriving: readonly Fate[], index: number): Fate[] {
    const { plan, context } = this;
    const step = plan.steps[index];
    context.memory = plan.die.memory;
    if (step.pool === undefined || this.isSkipped(step)) return [...arriving];
    const costs = wholeCount(fixedValue(step.pool.criticalCosts, context));
    // Passes and critical passes are counted in one number, so that dice can simply be added.
    const CRITICAL_PASS = 2 ** 24;
    const one = new Map<number, number>();
    this.eachResult(step, (result, _total, _need, chance) => addChance(one, [0, 1, CRITICAL_PASS][result], chance));
    const passes = new Map<number, number>();
    for (const [sure, p] of this.counts(step.pool.sure, plan.die)) {
      for (const [dice, q] of this.counts(step.pool.dice, plan.die)) {
        for (const [rolled, r] of repeated(one, dice)) addChance(passes, rolled + sure, p * q * r);
      }
    }
    if (arriving.length * passes.size > 10 * MOST_FATES) throw new TooLargeError();
    const skips = (die: Die) => die.plan.steps[index].need === undefined;
    const harm = (die: Die) => this.harm(die, index + 1);
    const left = arriving.flatMap(({ dice, mortal, chance }) => {
      const hits = dice.filter((die) => !skips(die));
      const harmOf = hits.every((die) => die === hits[0]) ? () => 1 : harm;
      return [...passes].map(([both, p]) => {
        const rest = uncancelled(hits, both % CRITICAL_PASS, Math.floor(both / CRITICAL_PASS), costs, harmOf);
        return { dice: [...rest, ...dice.filter(skips)].sort(compareDice), mortal, chance: chance * p };
      });
    });
    return this.merged(left);
  }

  private both(first: readonly Fate[], second: readonly Fate[]): Fate[] {
    if (first.length * second.length > MOST_FATES || first[0]?.dice.length > 1000) throw new TooLargeError();
    return this.merged(
      first.flatMap((a) =>
        second.map((b) => ({ dice: [...a.dice, ...b.dice], mortal: a.mortal + b.mortal, chance: a.chance * b.chance })),
      ),
    );
  }

  private merged(fates: readonly Fate[]): Fate[] {
    const alike = new Map<string, Fate>();
    for (const fate of fates) {
      let key = String(fate.mortal);
      for (const die of fate.dice) key += ` ${this.numbers.get(die)}`;
      const before = alike.get(key);
      alike.set(key, before === undefined ? fate : { ...fate, chance: fate.chance + before.chance });
    }
    if (alike.size > MOST_FATES) throw new TooLargeError();
    return [...alike.values()];
  }
}

function scaled(fates: readonly Fate[], by: number): Fate[] {
  return fates.map(({ dice, mortal, chance }) => ({ dice, mortal, chance: chance * by }));
}
