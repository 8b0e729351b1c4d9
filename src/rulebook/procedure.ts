import { constant } from '../dice/formula.ts';
import { plainName } from '../dice/parse.ts';
import { unknownName } from '../engine/nearest.ts';
import { showValue } from '../engine/param-values.ts';
import type { Scalar } from '../engine/params.ts';
import type { Faults, Path } from './faults.ts';
import { ATTACK, type Group as KeyGroup, type Leaf, STEP } from './keys.ts';
import type { Names, Read, Standpoint } from './names.ts';
import type { Change, Naturals, Sequence, Setting } from './plan.ts';
import { boolOf, type Group, groupOf, isNone, itemsOf, leavesOf, spelt, textOf } from './values.ts';

export const IN_ATTACK = { attacker: 'attacker', target: 'target' } as const;

const MOST_STEPS = 12;
const ATTACK_KEYS = Object.keys(ATTACK.keys).filter((key) => key !== 'steps');
const RESERVED = [...ATTACK_KEYS, 'steps', 'attack', 'attacker', 'target', 'unit', 'weapon', 'numbers'];

/** A key of an attack, found by its path. */
interface Target {
  /** As `Settings` spells it. */
  path: string;
  leaf: Leaf;
  /** How many steps have been rolled when its value is needed. */
  rolled: number;
  /** It is itself an addition, as in `hit.critical.add.damage`. */
  adds?: boolean;
}

/** `attack`, or `melee` laid over it: the steps in order, and the value of each key before any keyword. */
export class Procedure implements Sequence {
  readonly names: readonly string[];
  readonly recalled = new Set<string>();
  readonly settings = new Map<string, Setting>();
  /** Where each setting was written. */
  readonly places = new Map<string, Path>();
  private readonly layers: readonly [key: string, values: Group][];
  /** The steps of the attack and of melee together. A keyword may name any of them. */
  private readonly everyStep: readonly string[];
  private readonly formulas: Names;
  private readonly faults: Faults;

  constructor(layers: readonly [string, Group][], everyStep: readonly string[], formulas: Names, faults: Faults) {
    this.layers = layers;
    this.everyStep = everyStep;
    this.formulas = formulas;
    this.faults = faults;
    this.names = this.orderSteps();
  }

  /** Compiles the settings, which must wait until it is known what keywords do to stats. */
  read(reads: Set<Read>): void {
    const written = new Map<string, [Path, Path, Scalar]>();
    for (const name of this.names) written.set(`${name},roll`, [['attack'], [name, 'roll'], 'd6']);
    for (const [layer, values] of this.layers) {
      for (const [keys, value] of leavesOf(values)) {
        const short = keys[0] === 'steps' ? keys.slice(1) : keys;
        if (value !== '' && short[1] !== 'before') written.set(String(short), [[layer, ...keys], short, value]);
      }
    }
    for (const [place, keys, value] of written.values()) {
      if (value === 0 && ['extra', 'mortal'].includes(keys[2])) continue;
      const change = this.change(place, keys, value, false, { roles: IN_ATTACK, hasWeapon: true, reads });
      if (change === undefined) continue;
      this.places.set(change.path, place);
      const kept = change.value ?? (keys[2] === 'set' ? '' : undefined);
      if (kept === undefined) this.settings.delete(change.path);
      else this.settings.set(change.path, kept);
    }
    for (const name of this.names) this.checkStep(name);
  }

  /** `undefined` if it is at fault, or names a step that this procedure does not have. */
  change(place: Path, keys: Path, value: Scalar, adds: boolean, from: Standpoint): Change | undefined {
    const start = keys.findIndex((key) => !['attack', 'steps'].includes(key));
    const target = this.find(place, keys.slice(Math.max(0, start)), -1);
    if (target === undefined) return undefined;
    const { path, leaf, rolled } = target;
    if ((adds || target.adds) && (leaf.is === 'bool' || leaf.is === 'word')) {
      return this.faults.add(place, 'This is not a number, so nothing can be added to it. Use set.');
    }
    if (place[0] === 'keywords' && !adds && path.endsWith('.pool.dice') && !this.hasPool(path.split('.')[0])) {
      return this.faults.add(place, 'A keyword can change a pool, but not give a step one. Give the step a pool of 0.');
    }
    const steps = { all: this.names, earlier: this.names.slice(0, rolled), recalled: this.recalled };
    return { adds, path, value: isNone(value) ? undefined : this.setting(place, target, value, { ...from, steps }) };
  }

  /** `after` is the step whose effect this is, which can change only what comes later. */
  private find(place: Path, [first, ...rest]: Path, after: number): Target | undefined {
    const key = spelt(first, after < 0 ? ATTACK_KEYS : ['damage']);
    if (key !== undefined && rest.length === 0) {
      return { path: key, leaf: ATTACK.keys[key] as Leaf, rolled: key === 'damage' ? this.names.length : 0 };
    }
    const step = spelt(first, this.names);
    if (step === undefined) {
      if (spelt(first, this.everyStep) !== undefined) return undefined;
      const starts = after < 0 ? [...this.everyStep, ...ATTACK_KEYS, 'unit', 'weapon'] : [...this.everyStep, 'damage'];
      if (key !== undefined) return this.faults.add(place, `${key} has no keys inside it.`);
      const role = after < 0 ? spelt(first, ['attacker', 'target']) : undefined;
      if (role === undefined) return this.faults.add(place, unknownName('step or key', first, starts));
      const own = `To change a stat of the unit that has this keyword, write unit.${rest.join('.')}.`;
      return this.faults.add(place, `${own} To change its enemy's, change the step that uses it.`);
    }
    const index = this.names.indexOf(step);
    if (index <= after)
      return this.faults.add(place, `${step} is already rolled by then. Name a later step, or damage.`);
    const found = this.findInStep(place, STEP, rest, index);
    if (found !== undefined && after >= 0 && (this.hasPool(step) || /^(pool|save)\b/.test(found.path))) {
      return this.faults.add(
        place,
        'A pool is rolled against the whole attack, so one die can only skip it, not change it.',
      );
    }
    return found && { ...found, path: `${step}.${found.path}` };
  }

  private findInStep(place: Path, group: KeyGroup, [written, ...rest]: Path, index: number): Target | undefined {
    const keys = Object.keys(group.keys).filter((key) => key !== 'before');
    const key = written === undefined ? group.short : spelt(written, keys);
    if (written === undefined && key === undefined) return this.faults.add(place, `Say which key: ${keys.join(', ')}.`);
    if (key === undefined) return this.faults.add(place, unknownName('key', written, keys));
    const inner = group.keys[key];
    if (inner.is === 'group' || inner.is === 'paths' || inner.is === 'named') {
      if (inner.is !== 'group' && rest.length === 0)
        return this.faults.add(place, 'Say what to change, such as damage.');
      const found = inner.is === 'group' ? this.findInStep(place, inner, rest, index) : this.find(place, rest, index);
      return found && { ...found, path: `${key}.${found.path}`, adds: found.adds || key === 'add' };
    }
    if (rest.length > 0) return this.faults.add(place, `${key} has no keys inside it.`);
    return { path: key, leaf: inner, rolled: index + +['extra', 'mortal', 'skip'].includes(key) };
  }

  private setting(place: Path, { leaf, rolled }: Target, value: Scalar, from: Standpoint): Setting | undefined {
    const { faults, formulas } = this;
    const words = leaf.words ?? [];
    if (leaf.is === 'bool') return boolOf(value) ?? faults.add(place, `Write true or false, not ${showValue(value)}.`);
    if (leaf.is === 'word')
      return spelt(value, words) ?? faults.add(place, unknownName('choice', String(value), words));
    if (leaf.is === 'formula') return formulas.formula(place, value, from, leaf.isFixed);
    return itemsOf(value).flatMap((item): Naturals | string | never[] => {
      if (leaf.is === 'naturals') {
        const [, low, high] = /^(\d+) ?(?:\+|(?:[-–]|to) ?(\d+))$/.exec(textOf(item)) ?? [];
        if (Number(high) < Number(low)) return faults.add(place, `Put the lower result first: ${high}-${low}.`) ?? [];
        if (low !== undefined) return { ...constant(Number(low)), upTo: Number(high ?? Infinity) };
        const isWord = words.length > 0 && /^[a-z]{3,}$/i.test(textOf(item)) && !formulas.isNumber(textOf(item));
        if (!isWord) return formulas.formula(place, textOf(item), from, true) ?? [];
        // The nearest spelling of "misses" is "passed", which means the opposite.
        const problem = `Unknown reroll "${textOf(item)}". Choose from: ${words.join(', ')}.`;
        return spelt(item, words) ?? faults.add(place, problem) ?? [];
      }
      const step = spelt(item, this.names);
      if (spelt(item, this.everyStep) === undefined)
        faults.add(place, unknownName('step', textOf(item), this.everyStep));
      else if (step !== undefined && this.names.indexOf(step) < rolled)
        faults.add(place, `${step} is not a later step.`);
      return step ?? [];
    });
  }

  private stepValue(step: string, key: string): Scalar | Group | undefined {
    const given = this.layers.map(([, values]) => groupOf(groupOf(values.steps)[step])[key]);
    return given.findLast((value) => value !== undefined && value !== '');
  }

  /** Whether the step's need, as written, sets something of the attacker's against something of the target's. */
  compares(step: string): boolean {
    const need = String(this.stepValue(step, 'need'));
    return /target\./i.test(need) && /(weapon|attacker)\./i.test(need);
  }

  private hasPool(step: string): boolean {
    const pool = this.stepValue(step, 'pool');
    return !isNone(typeof pool === 'object' ? pool.dice : pool);
  }

  private placeOf(step: string): Path {
    const [layer] = this.layers.find(([, values]) => Object.hasOwn(groupOf(values.steps), step)) ?? ['attack'];
    return [layer, 'steps', step];
  }

  private orderSteps(): string[] {
    const written = [...new Set(this.layers.flatMap(([, values]) => Object.keys(groupOf(values.steps))))];
    if (written.length > MOST_STEPS) this.faults.add(['attack', 'steps'], `An attack may have ${MOST_STEPS} steps.`);
    const names = written.slice(0, MOST_STEPS);
    for (const name of [...names]) {
      const place = this.placeOf(name);
      if (spelt(name, RESERVED) !== undefined || !/^\p{L}/u.test(plainName(name))) {
        const reason = spelt(name, RESERVED) === undefined ? 'it must start with a letter' : 'that name has a meaning';
        this.faults.add(place, `A step cannot be called "${name}": ${reason}. Try "roll for ${name}".`);
      }
      const before = this.stepValue(name, 'before');
      if (isNone(before)) continue;
      const others = names.filter((other) => other !== name);
      const next = spelt(before, others);
      if (next === undefined) this.faults.add([...place, 'before'], unknownName('step', String(before), others));
      else names.splice(0, names.length, ...others.toSpliced(others.indexOf(next), 0, name));
    }
    return names;
  }

  private checkStep(name: string): void {
    const { settings, faults } = this;
    const place = this.placeOf(name);
    if (this.stepValue(name, 'need') === undefined) {
      faults.add(place, 'This step has no need. Give one, such as need: 4, or need: none if only keywords give it.');
    }
    const effects = [...settings.keys()].filter((path) => /^\.(critical|pass)\.(?!from)/.test(path.replace(name, '')));
    const isSave = settings.get(`${name}.save`) === true;
    if (this.hasPool(name)) {
      if (!isSave) faults.add([...place, 'pool'], "A pool is the defender's roll, so its step needs save: true.");
      if (this.names.find((step) => this.hasPool(step)) !== name) faults.add(place, 'Only one step may have a pool.');
    }
    for (const path of effects.filter((path) => path.startsWith(`${name}.`))) {
      const at = this.places.get(path) ?? place;
      if (this.hasPool(name)) faults.add(at, "A pool's passes only cancel hits, and can have no other effect.");
      else if (isSave && !/\.(extra|mortal)$/.test(path))
        faults.add(at, 'A save that passes stops the die, so this would do nothing.');
    }
  }
}
