import { unknownName } from '../engine/nearest.ts';
import { describeNumber, isRecord, showValue } from '../engine/param-values.ts';
import {
  bool,
  type Checked,
  int,
  number,
  type Param,
  type ParamOptions,
  type Params,
  type Scalar,
  text,
} from '../engine/params.ts';
import type { Faults, Path } from './faults.ts';
import { ATTACK, DEFAULT_ORDERS, type Group, type Key, type Leaf, RULES } from './keys.ts';
import { boolOf, isNone, spelt } from './values.ts';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)\+?$/;
const ANY: Leaf = { is: 'data', doc: '' };

/** The keys of a rulebook as parameters, each at its own path, whether or not it was written. */
export class Parameters {
  readonly params: Params;
  /** Each default left in force. */
  readonly assumed: { path: Path; value: string }[] = [];
  private readonly faults: Faults;
  private readonly hasMorale: boolean;

  constructor(data: Readonly<Record<string, unknown>>, faults: Faults) {
    this.faults = faults;
    this.hasMorale = isRecord(data.morale);
    const [attack, melee, turn] = [data.attack, data.melee, data.turn].map((part) => (isRecord(part) ? part : {}));
    const filled = { ...data };
    if (isRecord(attack.steps) && (isRecord(data.melee) || data.melee == null)) {
      const inherited = Object.keys(attack.steps).filter((name) => isRecord((attack.steps as typeof data)[name]));
      const own = melee.steps ?? {};
      const steps = isRecord(own) ? { ...Object.fromEntries(inherited.map((name) => [name, {}])), ...own } : own;
      filled.melee = { ...melee, steps };
    }
    if (turn.orders == null && (isRecord(data.turn) || data.turn == null)) {
      filled.turn = { ...turn, orders: DEFAULT_ORDERS };
      const value = 'hold and shoot; move and shoot; move twice as far; or charge a move and d6 inches';
      this.assumed.push({ path: ['turn', 'orders'], value });
    }
    this.params = this.group(RULES, filled, []);
    if (isRecord(data.morale) && data.morale.need == null)
      faults.add(['morale'], 'Give the need of the test, such as need: 4.');
  }

  private declare(key: Key, given: unknown, path: Path): Param | Params {
    if (key.is === 'paths') return this.paths(given, path);
    if (key.is === 'named') return this.named(key.each, given, path);
    if (key.is !== 'group') {
      return key.bySide && isRecord(given)
        ? this.named({ ...key, bySide: false }, given, path)
        : this.leaf(key, given, path);
    }
    if (key.many && Array.isArray(given)) {
      return Object.fromEntries(
        given.map((one, index) => [index + 1, this.group(key, one, [...path, `${index + 1}`])]),
      );
    }
    const isShort = key.short !== undefined && given != null && typeof given !== 'object';
    return isShort ? this.leaf(key.keys[key.short as string] as Leaf, given, path) : this.group(key, given, path);
  }

  private group({ keys }: Group, given: unknown, path: Path): Params {
    const names = Object.keys(keys);
    // In melee, null takes away what the attack has.
    const cleared = keys === ATTACK.keys ? {} : { [names.includes('need') ? 'need' : names[0]]: null };
    const data =
      given === null && path[0] === 'melee'
        ? cleared
        : this.map(given, path, `such as ${names.slice(0, 3).join(', ')}`);
    for (const name of Object.keys(data).filter((name) => !names.includes(name))) {
      const isPath = keys.set !== undefined && keys.when !== undefined && typeof data[name] !== 'string';
      const hint = isPath ? ` A change goes inside add or set, as in { add: { hit.bonus: 1 } }.` : '';
      this.faults.add([...path, name], unknownName('key', name, names) + hint);
    }
    // Melee has the attack's keys again, and the rare ones are declared only where they are written.
    const isRare = (name: string) =>
      path[0] === 'melee' && path.length === 3 && !['need', 'bonus', 'reroll'].includes(name);
    const declared = names.filter((name) => data[name] !== undefined || !isRare(name));
    return Object.fromEntries(declared.map((name) => [name, this.declare(keys[name], data[name], [...path, name])]));
  }

  private named(each: Key, given: unknown, path: Path): Params {
    const isGone = (value: unknown) => value === null && path[0] === 'attack';
    const entries = Object.entries(this.map(given, path, 'of your own choosing')).filter(([, value]) => !isGone(value));
    // A dot would split the name's path.
    return Object.fromEntries(
      entries.map(([name, value]) => [name.replaceAll('.', ''), this.declare(each, value, [...path, name])]),
    );
  }

  private paths(given: unknown, path: Path): Params {
    const entries = Object.entries(this.map(given, path, 'such as damage or hit.bonus')).map(([name, value]) => [
      name,
      isRecord(value) ? this.paths(value, [...path, name]) : this.leaf(ANY, value ?? 'none', [...path, name]),
    ]);
    return Object.fromEntries(entries);
  }

  private map(given: unknown, path: Path, keys: string): Record<string, unknown> {
    if (given == null || isRecord(given)) return given ?? {};
    const isStep = path.length === 3 && path[1] === 'steps';
    const asNeed = isStep ? ` Write: ${path[2]}: { need: ${JSON.stringify(given)} }` : '';
    const hint = Array.isArray(given) ? ' Leave out the dashes or square brackets.' : asNeed;
    return this.faults.add(path, `This must be a map of keys ${keys}, not ${showValue(given)}.${hint}`) ?? {};
  }

  private leaf(leaf: Leaf, given: unknown, path: Path): Param {
    const isMelee = path[0] === 'melee';
    const fallback = isMelee ? '' : (leaf.default ?? '');
    const cleared = isMelee ? (leaf.default ?? 'none') : fallback;
    const read = (value: unknown): Checked =>
      value === null ? { value: cleared } : value === '' ? { value: fallback } : readLeaf(leaf, value);
    const checked = given === undefined ? { value: fallback } : read(given);
    const value = checked.problem === undefined ? checked.value : (this.faults.add(path, checked.problem) ?? fallback);
    const isInForce = path[0] !== 'morale' || this.hasMorale;
    const isAssumed = given == null && fallback !== '' && !leaf.isNeutral && isInForce;
    if (isAssumed) this.assumed.push({ path, value: String(fallback) });
    const doc = isMelee && value === '' ? 'Left empty, it is as in attack' : leaf.doc || undefined;
    const options: ParamOptions = { doc, read, isUnlisted: given === undefined && !isAssumed };
    if (typeof value === 'string') return text(value, options);
    // So that a sensitivity study tries the guesses about a battle.
    if (isAssumed && path[0] !== 'attack') options.origin = 'invented';
    if (typeof value === 'boolean') return bool(value, options);
    return (Number.isInteger(value) ? int : number)(value, { ...options, min: leaf.min, max: leaf.max });
  }
}

/** Checks only the shape of a value. Whether a formula makes sense is known once all are set. */
function readLeaf(leaf: Leaf, given: unknown): Checked {
  const mustBe = (what: string) => ({ problem: `It must be ${what}, not ${showValue(given)}.` });
  const words = leaf.words ?? [];
  if (typeof given === 'object') {
    const takesList = leaf.is === 'data' || (Array.isArray(given) && ['naturals', 'steps'].includes(leaf.is));
    return takesList ? { value: JSON.stringify(given) } : mustBe('one value');
  }
  const written = String(given).trim();
  // Among natural results, 5+ is more than 5 alone.
  if (leaf.is === 'naturals' && written.endsWith('+')) return { value: written };
  const value = (
    typeof given === 'string' ? (DECIMAL.test(written) ? Number.parseFloat(written) : written) : given
  ) as Scalar;
  const word = spelt(value, words);
  if (word !== undefined) return { value: word };
  if (leaf.is === 'word') return { problem: unknownName('choice', written, words) };
  if (leaf.is === 'bool')
    return boolOf(value) === undefined ? mustBe('true or false') : { value: boolOf(value) === true };
  if (leaf.is !== 'whole' && leaf.is !== 'number') return { value: isNone(value) ? 'none' : value };
  const { min = -Infinity, max = Infinity } = leaf;
  const amount = typeof value === 'string' && /^[\d.]+["”]$/.test(value) ? Number.parseFloat(value) : value;
  const fits =
    typeof amount === 'number' && amount >= min && amount <= max && (leaf.is === 'number' || Number.isInteger(amount));
  const wanted = describeNumber({ ...leaf, kind: leaf.is === 'whole' ? 'int' : 'number' });
  return fits ? { value: amount } : mustBe([wanted, ...words].join(', or '));
}
