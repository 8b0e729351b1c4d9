import { constant, type Formula, fixedValue, NONE, OPERATORS, summed } from '../dice/formula.ts';
import type { Context, Stat } from './context.ts';

export type Amount = Formula<Context>;

/** A natural result, or the lowest of several, as in `1-3` or `5+`. */
export type Naturals = Amount & { readonly upTo?: number };

/** The compiled value of one key of an attack. In a list, a text is a word or a step's name. */
export type Setting = Amount | readonly (Naturals | string)[] | boolean | string;

/** By path from a step's name or a key of `attack`, such as `hit.critical.extra`. What is none is absent. */
export type Settings = ReadonlyMap<string, Setting>;

export interface Change {
  adds: boolean;
  path: string;
  value: Setting | undefined;
}

export const FAILED = 0;
export const PASSED = 1;
export const CRITICAL = 2;
export type Result = typeof FAILED | typeof PASSED | typeof CRITICAL;

export interface Step {
  name: string;
  roll: Amount;
  /** `undefined` if the step is skipped. */
  need: Amount | undefined;
  bonus: Amount;
  bonusLimit: Amount | undefined;
  under: boolean;
  save: boolean;
  alwaysFails: readonly Naturals[];
  alwaysPasses: readonly Naturals[];
  rerollNaturals: readonly Naturals[];
  /** By result. */
  rerolls: readonly boolean[];
  criticalFrom: Amount | undefined;
  pool: { dice: Amount; sure: Amount; criticalCosts: Amount } | undefined;
  /** By result. A critical has the effects of a pass too. */
  extra: readonly (Amount | undefined)[];
  mortal: readonly (Amount | undefined)[];
}

/** One die on its way. `memory` holds the total and the margin of each step, if some formula asks for them. */
export interface Die {
  readonly plan: Plan;
  readonly memory: readonly number[];
}

/** The steps of an attack, and which of them later formulas look back on. */
export interface Sequence {
  readonly names: readonly string[];
  readonly recalled: ReadonlySet<string>;
}

const ZERO = constant(0);
const ONE = constant(1);
const NO_MEMORY: readonly number[] = [];
/** What an addition starts from where nothing is set. Elsewhere none stays none. */
const STARTS_AT_ZERO = /\.(bonus|extra|mortal|sure)$|\.(critical|pass)\.add\./;

/** Adding none changes nothing, and none stays none. */
export function added(a: Amount, b: Amount): Amount {
  return summed(a, b, (x, y) => (Number.isNaN(y) ? x : OPERATORS['+'](x, y)));
}

/** All `set`s come first, the last winning, and then the `add`s. */
export function withChanges(settings: Settings, changes: readonly Change[]): Settings {
  const result = new Map(settings);
  for (const { adds, path, value } of changes) {
    if (adds) continue;
    // A critical that sets a value to none must remember to do so.
    const kept = value ?? (/\.(critical|pass)\.set\./.test(path) ? '' : undefined);
    if (kept === undefined) result.delete(path);
    else result.set(path, kept);
  }
  for (const { adds, path, value } of changes) {
    if (!adds || value === undefined) continue;
    const start = STARTS_AT_ZERO.test(path) ? ZERO : undefined;
    const before = result.get(path);
    if (Array.isArray(value)) result.set(path, [...(Array.isArray(before) ? before : []), ...value]);
    else if (before ?? start) result.set(path, added((before ?? start) as Amount, value as Amount));
  }
  return result;
}

/** An attack with its keywords applied: the one definition that is both rolled and summed. */
export class Plan {
  readonly steps: readonly Step[];
  readonly attacks: Amount;
  readonly damage: Amount;
  readonly ignoreDamage: Amount | undefined;
  readonly carriesOver: boolean;
  readonly weaponStats: readonly Stat[];
  /** The results that led to this plan from the attack's own. */
  readonly trail: string;
  readonly isCritical: boolean;
  /** A die that nothing has happened to. */
  readonly die: Die = { plan: this, memory: NO_MEMORY };
  private readonly sequence: Sequence;
  private readonly settings: Settings;
  private readonly next: (Plan | undefined)[] = [];

  constructor(sequence: Sequence, settings: Settings, weaponStats: readonly Stat[], trail = '') {
    this.sequence = sequence;
    this.settings = settings;
    this.weaponStats = weaponStats;
    this.trail = trail;
    this.isCritical = trail.includes('c');
    this.steps = sequence.names.map((name) => stepOf(name, settings));
    this.attacks = (settings.get('attacks') as Amount | undefined) ?? ZERO;
    this.damage = (settings.get('damage') as Amount | undefined) ?? ZERO;
    this.ignoreDamage = settings.get('ignoreDamage') as Amount | undefined;
    this.carriesOver = settings.get('excess') === 'carried';
  }

  /** Whether some formula looks back on a step's total or margin. */
  get recalls(): boolean {
    return this.sequence.recalled.size > 0;
  }

  /** The die after it was rolled at a step. */
  after(die: Die, index: number, result: Result, total: number, need: number): Die {
    const { name, under, save } = this.steps[index];
    const plan = save ? this : this.changedBy(index, result);
    const { names, recalled } = this.sequence;
    const keepsTotal = recalled.size > 0 && recalled.has(`${name}.total`);
    if (recalled.size === 0 || !(keepsTotal || recalled.has(`${name}.margin`))) {
      return die.memory === NO_MEMORY ? plan.die : { plan, memory: die.memory };
    }
    const memory = Array.from({ length: 2 * names.length }, (_, place) => die.memory[place] ?? NONE);
    if (keepsTotal) memory[2 * index] = total;
    memory[2 * index + 1] = under ? need - total : total - need;
    return { plan, memory };
  }

  /** An extra die inherits nothing, and so counts as having only just passed each step so far. */
  extraDie({ memory }: Die): Die {
    if (memory === NO_MEMORY) return this.die;
    const bare = (value: number, place: number) =>
      place % 2 === 1 ? value * 0 + 0 : value + memory[place + 1] * (this.steps[place / 2].under ? 1 : -1);
    return { plan: this, memory: memory.map(bare) };
  }

  private changedBy(index: number, result: Result): Plan {
    const slot = 3 * index + result;
    this.next[slot] ??= this.derive(index, result);
    return this.next[slot];
  }

  private derive(index: number, result: Result): Plan {
    const { name } = this.steps[index];
    const changes: Change[] = [];
    const skips: Change[] = [];
    for (const effect of ['pass', 'critical'].slice(0, result)) {
      const prefix = `${name}.${effect}.`;
      for (const [path, value] of this.settings) {
        const verb = path.startsWith(prefix) ? path.slice(prefix.length, prefix.length + 4) : '';
        if (verb === 'add.' || verb === 'set.') {
          changes.push({
            adds: verb === 'add.',
            path: path.slice(prefix.length + 4),
            value: value === '' ? undefined : value,
          });
        } else if (verb === 'skip') {
          for (const step of value as string[]) skips.push({ adds: false, path: `${step}.need`, value: undefined });
        }
      }
    }
    if (result !== CRITICAL && changes.length + skips.length === 0) return this;
    const settings = withChanges(withChanges(this.settings, changes), skips);
    return new Plan(this.sequence, settings, this.weaponStats, `${this.trail}${index}${'fpc'[result]}`);
  }
}

function stepOf(name: string, settings: Settings): Step {
  const amount = (key: string) => settings.get(`${name}.${key}`) as Amount | undefined;
  const list = (key: string) => (settings.get(`${name}.${key}`) ?? []) as readonly (Naturals | string)[];
  const naturals = (key: string) => list(key).filter((item) => typeof item !== 'string');
  const byResult = (key: string) => {
    const [pass, critical] = [amount(`pass.${key}`), amount(`critical.${key}`)];
    return [undefined, pass, pass && critical ? added(added(ZERO, pass), critical) : (pass ?? critical)];
  };
  const reroll = list('reroll');
  const dice = amount('pool.dice');
  return {
    name,
    roll: amount('roll') ?? constant(NONE),
    need: amount('need'),
    bonus: amount('bonus') ?? ZERO,
    bonusLimit: amount('bonusLimit'),
    under: settings.get(`${name}.under`) === true,
    save: settings.get(`${name}.save`) === true,
    alwaysFails: naturals('alwaysFails'),
    alwaysPasses: naturals('alwaysPasses'),
    rerollNaturals: [...naturals('reroll'), ...(reroll.includes('ones') ? [ONE] : [])],
    rerolls: [reroll.includes('failed'), reroll.includes('passed'), reroll.includes('passed')],
    criticalFrom: amount('critical.from'),
    pool: dice && { dice, sure: amount('pool.sure') ?? ZERO, criticalCosts: amount('pool.criticalCosts') ?? ONE },
    extra: byResult('extra'),
    mortal: byResult('mortal'),
  };
}

function lists(naturals: readonly Naturals[], natural: number, context: Context): boolean {
  for (let i = 0; i < naturals.length; i++) {
    const from = fixedValue(naturals[i], context);
    if (natural >= from && natural <= (naturals[i].upTo ?? from)) return true;
  }
  return false;
}

export function judge(step: Step, natural: number, total: number, need: number, context: Context): Result {
  if (Number.isNaN(natural) || lists(step.alwaysFails, natural, context)) return FAILED;
  if (step.criticalFrom !== undefined) {
    const from = fixedValue(step.criticalFrom, context);
    if (step.under ? natural <= from : natural >= from) return CRITICAL;
  }
  return (step.under ? total <= need : total >= need) || lists(step.alwaysPasses, natural, context) ? PASSED : FAILED;
}

export function isRerolled(step: Step, natural: number, result: Result, context: Context): boolean {
  return step.rerolls[result] || lists(step.rerollNaturals, natural, context);
}

export function limitedBonus(step: Step, bonus: number, context: Context): number {
  if (Number.isNaN(bonus)) return 0;
  const limit = step.bonusLimit === undefined ? NONE : Math.abs(fixedValue(step.bonusLimit, context));
  return Math.abs(bonus) > limit ? Math.sign(bonus) * limit : bonus;
}

/** Ordinary dice first. Both readings use this order wherever the order of rolling is lost. */
export function compareDice(a: Die, b: Die): number {
  if (a.plan.isCritical !== b.plan.isCritical) return a.plan.isCritical ? 1 : -1;
  if (a.plan.trail !== b.plan.trail) return a.plan.trail < b.plan.trail ? -1 : 1;
  for (let place = 0; place < Math.max(a.memory.length, b.memory.length); place++) {
    const [x, y] = [a, b].map(({ memory }) => (Number.isFinite(memory[place]) ? memory[place] : -Number.MAX_VALUE));
    if (x !== y) return x < y ? -1 : 1;
  }
  return 0;
}

/**
 * The hits that a pool leaves, in order, when the defender cancels the most damage that they can. A critical pass
 * cancels any one hit. `harm` is the mean damage that a hit would do.
 */
export function uncancelled(
  hits: readonly Die[],
  passes: number,
  criticalPasses: number,
  criticalCosts: number,
  harm: (die: Die) => number,
): Die[] {
  const worstFirst = hits.toSorted((a, b) => harm(b) - harm(a) || compareDice(a, b));
  const criticals = worstFirst.filter((die) => die.plan.isCritical);
  const ordinary = worstFirst.filter((die) => !die.plan.isCritical);
  let best = worstFirst;
  let least = Infinity;
  for (let cancelled = 0; cancelled <= criticals.length; cancelled++) {
    const spent = Math.max(0, cancelled - criticalPasses) * criticalCosts;
    if (spent > passes) break;
    const spare = passes - spent + Math.max(0, criticalPasses - cancelled);
    const left = [...ordinary.slice(spare), ...criticals.slice(cancelled)];
    const damage = left.reduce((sum, die) => sum + harm(die), 0);
    if (damage < least - 1e-12) [best, least] = [left, damage];
  }
  return best.sort(compareDice);
}
