import type { AnyGame, AnyValues, Assumption } from '../engine/game.ts';
import { type GameRows, ownRows } from '../engine/param-upgrades.ts';
import { plainValue } from '../engine/param-values.ts';
import type { Params } from '../engine/params.ts';
import { type Battle, battle } from './battle/index.ts';
import { compileRulebook } from './compile.ts';
import type { Faults, Path } from './faults.ts';
import type { Rulebook } from './model.ts';
import type { Group } from './values.ts';

interface Compiled {
  rulebook: Rulebook;
  faults: Faults;
}

/** Enough for the variants that one thread plays in turn. */
const MOST_KEPT = 8;

/** Compiles each set of rules once. Studies and random lists ask again and again with only the forces changed. */
export class Compiler {
  private readonly byContent = new Map<string, Compiled>();
  private last: { parts: unknown[]; compiled: Compiled } | undefined;

  compile(values: AnyValues): Compiled {
    const { forces: _, units, ...rules } = values as Record<string, object>;
    const rows = ownRows(units as GameRows).map((name) => [name, (units as GameRows)[name]]);
    const parts = [...Object.values(rules), ...rows.flat()];
    const { last, byContent } = this;
    if (last?.parts.length === parts.length && parts.every((part, index) => part === last.parts[index])) {
      return last.compiled;
    }
    const key = JSON.stringify([rules, rows], (_key, value) =>
      typeof value?.roll === 'function' ? plainValue(value) : value,
    );
    const compiled = byContent.get(key) ?? compileRulebook(values as Group);
    byContent.delete(key);
    byContent.set(key, compiled);
    if (byContent.size > MOST_KEPT) byContent.delete(byContent.keys().next().value as string);
    this.last = { parts, compiled };
    return compiled;
  }
}

/** By the declaration of `attack`, which a programmer who spreads the game keeps. */
const compilers = new WeakMap<object, { compiler: Compiler; ofAttacks: readonly Assumption[] }>();

export interface GameParts {
  name: string;
  description: string | undefined;
  params: Params;
  /** Each default left in force. */
  assumed: readonly { path: Path; value: string }[];
  compiler: Compiler;
}

const ATTACK_ASSUMPTIONS: readonly Assumption[] = [
  'Weapons attack in the order listed. Ordinary dice deal their damage first, then critical ones, then mortal damage.',
  'Damage goes to a wounded model first, and the models with a squad’s special weapons are the last to be lost.',
].map((text) => ({ origin: 'invented', text }));

export function rulebookGame({ name, description, params, assumed, compiler }: GameParts): Battle {
  const sound = (values: AnyValues) => {
    const { rulebook, faults } = compiler.compile(values);
    if (faults.errors.length > 0) throw new Error(faults.errors.join('\n'));
    return rulebook;
  };
  const played = battle(sound);
  const defaults = (isOfAttacks: boolean) =>
    assumed
      .filter(
        ({ path }) =>
          (['attack', 'weapons'].includes(path[0]) || ['models', 'wounds'].includes(path[1])) === isOfAttacks,
      )
      .map(
        ({ path, value }): Assumption => ({
          origin: 'invented',
          text: `The rulebook gives no ${path.join('.')}. The default is: ${value}.`,
        }),
      );
  const ofAttacks = [...defaults(true), ...ATTACK_ASSUMPTIONS];
  compilers.set(params.attack, { compiler, ofAttacks });
  return {
    name,
    description,
    params,
    ...played,
    assumptions: [...ofAttacks, ...defaults(false), ...played.assumptions],
    validate(values) {
      const { rulebook, faults } = compiler.compile(values);
      const known = faults.errors;
      if (known.length > 0) return known;
      const lists = Object.values(values.forces as unknown as Record<string, readonly string[]>);
      const refusals = [...new Set(lists.flat())].flatMap((unit) => rulebook.refusals(unit));
      return refusals.length > 0 ? refusals : played.validate?.(values);
    },
  };
}

/** The compiled rules of a game that was read from a rulebook, what is wrong with them, and what they assume about attacks. */
export function rulebookOf(game: AnyGame, values: AnyValues) {
  const found = compilers.get(game.params?.attack ?? {});
  if (found === undefined) return undefined;
  const { rulebook, faults } = found.compiler.compile(values);
  return { rulebook, errors: faults.errors, assumptions: found.ofAttacks };
}
