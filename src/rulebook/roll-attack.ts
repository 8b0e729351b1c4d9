import { fixedValue, modifierOf, NONE, wholeCount } from '../dice/formula.ts';
import { FormulaError } from '../dice/parse.ts';
import type { Dice } from '../engine/dice.ts';
import type { Context } from './context.ts';
import type { AttackListener, Squad } from './model.ts';
import {
  CRITICAL,
  compareDice,
  type Die,
  FAILED,
  isRerolled,
  judge,
  limitedBonus,
  type Plan,
  type Result,
  type Step,
  uncancelled,
} from './plan.ts';
import { WeaponSum } from './sum-attack.ts';

const MOST_DICE = 10_000;

function checked(dice: number): number {
  if (dice > MOST_DICE) throw new FormulaError(`One weapon's attack may roll ${MOST_DICE} dice, not ${dice}.`);
  return dice;
}

/** One weapon's whole attack, rolled. */
export class WeaponRoll {
  removed = 0;
  overkill = 0;
  /** One bit for each step at which a die was critical. */
  criticalSteps = 0;
  private mortal = 0;
  private total = 0;
  private readonly plan: Plan;
  private readonly context: Context;
  private readonly dice: Dice;
  private readonly listener: AttackListener | undefined;

  constructor(plan: Plan, context: Context, dice: Dice, listener: AttackListener | undefined) {
    this.plan = plan;
    this.context = context;
    this.dice = dice;
    this.listener = listener;
  }

  roll(carriers: number, woundsLeft: number): void {
    const { plan, context, dice } = this;
    let count = 0;
    for (let carrier = 0; carrier < carriers; carrier++) count += wholeCount(plan.attacks.roll(context, dice));
    let live = new Array<Die>(checked(count)).fill(plan.die);
    for (let index = 0; index < plan.steps.length && live.length > 0; index++) {
      live = plan.steps[index].pool === undefined ? this.step(live, index) : this.pool(live, index);
    }
    if (live.length + this.mortal > 0) this.deal(live, woundsLeft);
    context.memory = plan.die.memory;
  }

  private step(live: readonly Die[], index: number): Die[] {
    const { context, dice } = this;
    const isTold = this.listener?.step !== undefined && this.announce(live, index, undefined);
    const next: Die[] = [];
    let criticals = 0;
    for (const die of live) {
      const step = die.plan.steps[index];
      context.memory = die.memory;
      const need = step.need === undefined ? NONE : step.need.roll(context, dice);
      if (Number.isNaN(need)) {
        next.push(die);
        continue;
      }
      const result = this.test(step, need);
      const extra = step.extra[result];
      const mortal = step.mortal[result];
      const after = die.plan.after(die, index, result, this.total, need);
      context.memory = after.memory;
      if ((result === FAILED) === step.save) next.push(after);
      if (result === CRITICAL) criticals++;
      if (mortal !== undefined) this.mortal += wholeCount(mortal.roll(context, dice));
      if (extra === undefined) continue;
      const wanted = checked(next.length + wholeCount(extra.roll(context, dice)));
      while (next.length < wanted) next.push(this.plan.extraDie(after));
    }
    if (criticals > 0) this.criticalSteps |= 1 << index;
    if (isTold) this.listener?.stepDone?.(this.plan.steps[index].name, next.length, criticals);
    return next;
  }

  private pool(live: readonly Die[], index: number): Die[] {
    const { plan, context, dice } = this;
    const step = plan.steps[index];
    const { need, pool } = step;
    const skips = (die: Die) => die.plan.steps[index].need === undefined;
    const hits = live.filter((die) => !skips(die));
    context.memory = plan.die.memory;
    const sum = new WeaponSum(plan, context);
    if (need === undefined || pool === undefined || hits.length === 0 || sum.isSkipped(step)) {
      return live.toSorted(compareDice);
    }
    const count = checked(wholeCount(pool.dice.roll(context, dice)));
    const passes = [0, wholeCount(pool.sure.roll(context, dice)), 0];
    const costs = wholeCount(fixedValue(pool.criticalCosts, context));
    const isTold = this.listener?.step !== undefined && this.announce([plan.die], index, count);
    for (let die = 0; die < count; die++) passes[this.test(step, need.roll(context, dice))]++;
    const areAlike = hits.every((die) => die === hits[0]);
    const harm = (die: Die) => (areAlike ? 1 : sum.harm(die, index + 1));
    const next = [...uncancelled(hits, passes[1], passes[2], costs, harm), ...live.filter(skips)].sort(compareDice);
    if (passes[2] > 0) this.criticalSteps |= 1 << index;
    if (isTold) this.listener?.stepDone?.(step.name, next.length, passes[2]);
    return next;
  }

  /** Rolls one die, with its reroll, and leaves its total in `total`. */
  private test(step: Step, need: number): Result {
    const { context, dice } = this;
    const bonus = limitedBonus(step, step.bonus.roll(context, dice), context);
    const modifier = modifierOf(step.roll, context);
    for (let isSecond = false; ; isSecond = true) {
      const rolled = step.roll.roll(context, dice);
      this.total = rolled + bonus;
      const result = judge(step, rolled - modifier, this.total, need, context);
      if (isSecond || !isRerolled(step, rolled - modifier, result, context)) return result;
    }
  }

  /** Tells the listener what is about to be rolled, if anything is. */
  private announce(live: readonly Die[], index: number, poolDice: number | undefined): boolean {
    const { context } = this;
    const needs = live.flatMap((die) => {
      const step = die.plan.steps[index];
      context.memory = die.memory;
      if (step.need === undefined) return [];
      const need = modifierOf(step.need, context);
      if (Number.isNaN(need)) return [];
      const isRolled = (part: Step['bonus']) => part.hasDice && part.distribution(context).size > 1;
      if (isRolled(step.need) || isRolled(step.bonus)) return NONE;
      return need - limitedBonus(step, modifierOf(step.bonus, context), context) - modifierOf(step.roll, context);
    });
    if (needs.length === 0) return false;
    const { name, save } = this.plan.steps[index];
    this.listener?.step?.(name, poolDice ?? needs.length, new Set(needs).size === 1 ? needs[0] : NONE, save);
    return true;
  }

  private deal(live: readonly Die[], woundsLeft: number): void {
    const { plan, context, dice } = this;
    const { wounds } = (context.target as Squad).profile;
    context.memory = plan.die.memory;
    const ignoredFrom = plan.ignoreDamage === undefined ? NONE : fixedValue(plan.ignoreDamage, context);
    const take = (points: number, carriesOver: boolean) => {
      let felt = points;
      if (ignoredFrom <= 6)
        for (let point = checked(points); point > 0; point--) felt -= +(dice.roll(6) >= ignoredFrom);
      const left = woundsLeft - this.removed;
      const taken = Math.min(felt, carriesOver || left === 0 ? left : ((left - 1) % wounds) + 1);
      this.removed += taken;
      this.overkill += felt - taken;
    };
    this.listener?.damage?.(live.length, this.mortal);
    const isCritical = (die: Die) => die.plan.isCritical;
    const ordered =
      this.criticalSteps === 0
        ? live
        : [...live.filter((die) => !isCritical(die)), ...live.filter(isCritical).sort(compareDice)];
    for (const die of ordered) {
      context.memory = die.memory;
      take(wholeCount(die.plan.damage.roll(context, dice)), plan.carriesOver);
    }
    take(this.mortal, true);
  }
}
