import { TooLargeError } from '../dice/distribution.ts';
import { fixedValue, isTrue } from '../dice/formula.ts';
import { FormulaError } from '../dice/parse.ts';
import { type Dice, KeyedDice } from '../engine/dice.ts';
import { type Context, contextOf, rowOfSquad, type UnitRow, type WeaponRow } from './context.ts';
import type { Chances } from './damage.ts';
import { changedStats, type Keywords, type Rule } from './keywords.ts';
import type { AttackListener, AttackOdds, Situation, Squad } from './model.ts';
import type { Read } from './names.ts';
import { Plan, withChanges } from './plan.ts';
import type { Procedure } from './procedure.ts';
import { WeaponRoll } from './roll-attack.ts';
import { WeaponSum } from './sum-attack.ts';

const TRIALS = 20_000;
const MOST_REMOVED = 1_000_000;
const MOST_REMEMBERED = 100_000;

/** A weapon's plan under one set of rules. */
interface Prepared {
  id: number;
  plan: Plan;
  /** Each keyword in force. `steps` has a bit for each step whose criticals it needs, or is 0 if it needs none. */
  keywords: [name: string, steps: number][];
}

/** One weapon of one unit, against one kind of target. */
interface Armament {
  weapon: WeaponRow;
  carriers(models: number): number;
  rules: readonly Rule[];
  conditional: readonly Rule[];
  /** By which conditions hold. */
  prepared: Map<number | string, Prepared>;
}

interface Pairing {
  /** For shooting, then for melee. */
  armaments: readonly (readonly Armament[])[];
  odds: Map<string, AttackOdds>;
}

/** Every attack of a rulebook, rolled or summed. */
export class Attacks {
  private readonly procedures: readonly Procedure[];
  private readonly keywords: Keywords;
  private readonly reads: readonly Read[];
  private readonly plans = new Map<string, Prepared>();
  private pairings = new Map<UnitRow, Map<UnitRow, Pairing>>();
  private remembered = 0;

  /** `reads` is what formulas read, conditions apart. */
  constructor(procedures: readonly Procedure[], keywords: Keywords, reads: ReadonlySet<Read>) {
    this.procedures = procedures;
    this.keywords = keywords;
    this.reads = [...reads];
  }

  roll(attacker: Squad, target: Squad, situation: Situation, dice: Dice, listener?: AttackListener): number {
    const context = contextOf(situation, undefined, attacker, target);
    let left = target.woundsLeft;
    for (const armament of this.pairing(attacker, target).armaments[+situation.melee]) {
      const prepared = left > 0 ? this.take(armament, context) : undefined;
      if (prepared === undefined) continue;
      const carriers = armament.carriers(attacker.models);
      listener?.weapon?.(armament.weapon, carriers);
      for (const [name, steps] of prepared.keywords) if (steps === 0) listener?.keyword?.(name);
      const rolled = new WeaponRoll(prepared.plan, context, dice, listener);
      rolled.roll(carriers, left);
      left -= rolled.removed;
      for (const [name, steps] of prepared.keywords) if (steps & rolled.criticalSteps) listener?.keyword?.(name);
      listener?.weaponDone?.(armament.weapon, rolled.removed, rolled.overkill);
    }
    return target.woundsLeft - left;
  }

  odds(attacker: Squad, target: Squad, situation: Situation): AttackOdds {
    const pairing = this.pairing(attacker, target);
    const context = contextOf(situation, undefined, attacker, target);
    let key = `${attacker.models} ${target.woundsLeft}`;
    for (const armament of pairing.armaments[+situation.melee]) key += ` ${this.take(armament, context)?.id}`;
    for (const read of this.reads) key += ` ${read === 'woundsLeft' ? attacker.woundsLeft : situation[read]}`;
    let odds = pairing.odds.get(key);
    if (odds === undefined) {
      odds = this.sum(attacker, target, situation);
      pairing.odds.set(key, odds);
      this.remembered++;
    }
    return odds;
  }

  /** Each weapon that can be used, with its plan and a context that is ready for it. */
  *inUse(
    attacker: Squad,
    target: Squad,
    situation: Situation,
  ): Generator<{ plan: Plan; carriers: number; context: Context }> {
    const context = contextOf(situation, undefined, attacker, target);
    for (const armament of this.pairing(attacker, target).armaments[+situation.melee]) {
      const prepared = this.take(armament, context);
      if (prepared !== undefined) yield { plan: prepared.plan, carriers: armament.carriers(attacker.models), context };
    }
  }

  private sum(attacker: Squad, target: Squad, situation: Situation): AttackOdds {
    try {
      let removed: Chances = [1];
      for (const { plan, carriers, context } of this.inUse(attacker, target, situation)) {
        removed = new WeaponSum(plan, context).after(removed, carriers);
      }
      return summary(removed, target);
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      const dice = new KeyedDice([1, 2, 3, 4]);
      const counts: number[] = [];
      for (let trial = 0; trial < TRIALS; trial++) {
        const removed = this.roll(attacker, target, situation, dice);
        if (removed > MOST_REMOVED)
          throw new FormulaError(`Odds cannot be given for more than ${MOST_REMOVED} wounds.`);
        while (counts.length <= removed) counts.push(0);
        counts[removed]++;
      }
      const shares = counts.map((count) => count / TRIALS);
      return { ...summary(shares, target), sampled: TRIALS };
    }
  }

  /** Puts the weapon in the context. `undefined` if it is out of range, or nobody is left to carry it. */
  private take(armament: Armament, context: Context): Prepared | undefined {
    const { weapon, conditional } = armament;
    const { melee, distance } = context.situation;
    if ((!melee && distance > weapon.range) || armament.carriers((context.attacker as Squad).models) === 0)
      return undefined;
    context.weapon = weapon;
    context.weaponStats = weapon.cells;
    if (Number.isNaN(distance)) context.distance = melee ? 0 : weapon.range;
    let key: number | string = conditional.length > 50 ? '' : 0;
    for (const rule of conditional)
      key = typeof key === 'string' ? key + +holds(rule, context) : 2 * key + +holds(rule, context);
    let prepared = armament.prepared.get(key);
    if (prepared === undefined) {
      const rules = armament.rules.filter((rule) => holds(rule, context));
      prepared = this.prepare(+melee, weapon, rules);
      armament.prepared.set(key, prepared);
    }
    context.weaponStats = prepared.plan.weaponStats;
    return prepared;
  }

  private prepare(which: number, weapon: WeaponRow, rules: readonly Rule[]): Prepared {
    const key = `${which} ${rules.map((rule) => rule.id)} ${weapon.name}`;
    let prepared = this.plans.get(key);
    if (prepared === undefined) {
      const procedure = this.procedures[which];
      const changes = rules.flatMap((rule) => rule.changes[which]);
      const stats = changedStats(
        weapon.cells,
        rules.flatMap((rule) => rule.ofWeapon),
      );
      const plan = new Plan(procedure, withChanges(procedure.settings, changes), stats);
      const keywords = [...new Set(rules.map((rule) => rule.name))].map((name): [string, number] => {
        const own = rules.filter((rule) => rule.name === name);
        const steps = own
          .flatMap((rule) => rule.changes[which])
          .map(({ path }) => procedure.names.findIndex((step) => path.startsWith(`${step}.critical.`)));
        const isAlways = steps.includes(-1) || own.some((rule) => rule.ofWeapon.length > 0);
        return [name, isAlways ? 0 : steps.reduce((bits, step) => bits | (1 << step), 0)];
      });
      prepared = { id: this.plans.size, plan, keywords };
      this.plans.set(key, prepared);
    }
    return prepared;
  }

  private pairing(attacker: Squad, target: Squad): Pairing {
    const from = rowOfSquad(attacker);
    const to = rowOfSquad(target);
    let pairing = this.pairings.get(from)?.get(to);
    if (this.remembered > MOST_REMEMBERED) [this.pairings, this.remembered] = [new Map(), 0];
    if (pairing === undefined) {
      pairing = { armaments: [0, 1].map((which) => this.armaments(from, to, which)), odds: new Map() };
      this.pairings.set(from, (this.pairings.get(from) ?? new Map()).set(to, pairing));
      this.remembered += 3;
    }
    return pairing;
  }

  private armaments(attacker: UnitRow, target: UnitRow, which: number): Armament[] {
    const usable = attacker.weapons.filter(({ weapon }) => (which === 1 ? weapon.melee : weapon.range > 0));
    return usable.map(({ weapon, carriers }) => {
      const holders = { weapon: weapon.held, attacker: attacker.held, target: target.held };
      const either = [...weapon.held, ...attacker.held];
      const rules = this.keywords
        .rulesFor((of) => (of === undefined ? either : holders[of]))
        .filter((rule) => rule.changes[which].length + rule.ofWeapon.length > 0);
      return { weapon, carriers, rules, conditional: rules.filter((rule) => rule.when), prepared: new Map() };
    });
  }
}

function holds({ when }: Rule, context: Context): boolean {
  return when === undefined || isTrue(fixedValue(when, context));
}

/** The models that a squad loses with this many wounds. */
export function killsOf(target: Squad, removed: number): number {
  return target.models - Math.ceil((target.woundsLeft - removed) / target.profile.wounds);
}

function summary(removed: Chances, target: Squad): AttackOdds {
  return {
    removed,
    meanDamage: removed.reduce((sum, chance, wounds) => sum + chance * wounds, 0),
    meanKills: removed.reduce((sum, chance, wounds) => sum + chance * killsOf(target, wounds), 0),
    destroyChance: Math.min(1, removed[target.woundsLeft] ?? 0),
  };
}
