import { type AnyValues, objectionsTo } from '../../engine/game.ts';
import { MAX_FORCE_SIZE } from '../../engine/param-forces.ts';
import { type Rows, type Settings, valueAt } from '../../engine/param-paths.ts';
import type { ForceParam, NumberParam, TableParam } from '../../engine/params.ts';
import { type CheckedVariant, variantValues } from '../../input/variants.ts';
import type { PriceStudy } from './keys.ts';

/** Indices into the study's units, one for each copy, in the order fielded. */
export type Army = readonly number[];
/** By unit. */
export type Costs = readonly number[];

export const costOf = (army: Army, costs: Costs) => army.reduce((sum, unit) => sum + costs[unit], 0);

/** What is for sale, and the game's own limits on buying it. */
export class Market {
  readonly study: PriceStudy;
  /** As the experiment has them. */
  readonly costs: Costs;
  readonly anchor: number;
  /** By unit. */
  readonly mostCopies: readonly number[];
  /** The number of units that suits both seats. */
  readonly size: { least: number; most: number };
  readonly column: NumberParam;
  readonly base: CheckedVariant;

  constructor(study: PriceStudy, base: CheckedVariant) {
    const { game } = base;
    const table = valueAt(base.values, study.table) as Rows;
    const rows = study.units.map((unit) => table[unit]);
    const forces = study.forces.map((path) => valueAt(game.params, path) as ForceParam);
    this.study = study;
    this.base = base;
    this.costs = rows.map((row) => row[study.column] as number);
    this.anchor = study.units.indexOf(study.anchor);
    this.mostCopies = rows.map(({ max }) => (typeof max === 'number' ? max : Infinity));
    this.size = {
      least: Math.max(1, ...forces.map(({ min = 0 }) => min)),
      most: Math.min(...forces.map(({ max = MAX_FORCE_SIZE }) => max)),
    };
    this.column = (valueAt(game.params, study.table) as TableParam).columns[study.column] as NumberParam;
  }

  countsOf(army: Army): number[] {
    const counts = this.costs.map(() => 0);
    for (const unit of army) counts[unit]++;
    return counts;
  }

  /** The same for two armies that differ only in order. */
  keyOf(army: Army): string {
    return String(this.countsOf(army));
  }

  namesOf(army: Army): string[] {
    return army.map((unit) => this.study.units[unit]);
  }

  /** The nearest cost that the column can hold. */
  allowed(cost: number): number {
    const { kind, min = -Infinity, max = Infinity } = this.column;
    return Math.min(max, Math.max(min, kind === 'int' ? Math.round(cost) : Number(cost.toPrecision(6))));
  }

  /** The patch that puts these costs in the table, since a game may read them. */
  settingsAt(costs: Costs): Settings {
    const { table, column, units } = this.study;
    const settings: Settings = {};
    for (const [unit, cost] of costs.entries()) {
      if (cost !== this.costs[unit]) settings[`${table}.${units[unit]}.${column}`] = this.allowed(cost);
    }
    return settings;
  }

  /** Gives a function that asks the game what it has against these armies, by seat. An empty seat keeps its force. */
  referee(settings: Settings): (...armies: Army[]) => string | undefined {
    const values = variantValues(this.base.game, { ...this.base.variant, patch: settings });
    return (...armies) => {
      let seated = values;
      for (const [seat, army] of armies.entries()) {
        seated = withValue(seated, this.study.forces[seat].split('.'), this.namesOf(army)) as AnyValues;
      }
      try {
        return objectionsTo(this.base.game, seated)[0];
      } catch (error) {
        return String(error);
      }
    };
  }
}

function withValue(group: unknown, [name, ...rest]: string[], value: unknown): unknown {
  const members = group as Record<string, unknown>;
  return { ...members, [name]: rest.length === 0 ? value : withValue(members[name], rest, value) };
}
