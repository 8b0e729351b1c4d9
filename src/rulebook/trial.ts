import { isTrue, modifierOf } from '../dice/formula.ts';
import { FormulaError } from '../dice/parse.ts';
import { KeyedDice } from '../engine/dice.ts';
import type { Attacks } from './attacks.ts';
import type { BattleRules } from './battle-rules.ts';
import { AT_REST, type Context, rowOfSquad, type Stat, type UnitRow, type WeaponRow } from './context.ts';
import type { Faults, Path } from './faults.ts';
import type { Situation, Squad } from './model.ts';
import type { Amount, Plan } from './plan.ts';
import type { Procedure } from './procedure.ts';
import type { Column, Table } from './tables.ts';

/** Each unit is tried against this many others, and against one for each pattern of empty cells. */
const TARGETS_TRIED = 2;
const MOST_KINDS = 12;

interface EmptyCell {
  role: 'weapon' | 'attacker' | 'target';
  path: Path;
  index: number;
}

function filled(context: Context, cells: readonly EmptyCell[], value: number): Context {
  const result = { ...context };
  for (const { role, index } of cells) {
    if (role === 'weapon') result.weaponStats = result.weaponStats.with(index, value);
    else {
      const squad = result[role] as Squad;
      const profile: UnitRow = { ...rowOfSquad(squad), stats: rowOfSquad(squad).stats.with(index, value) };
      result[role] = { ...squad, profile };
    }
  }
  return result;
}

/** Tries every formula on the real rows, so that what would go wrong in some game goes wrong now. */
export class Trial {
  private readonly attacks: Attacks;
  private readonly units: Table;
  private readonly weapons: Table;
  private readonly procedures: readonly Procedure[];
  private readonly faults: Faults;
  private readonly dice = new KeyedDice([0, 0, 0, 0]);

  constructor(
    attacks: Attacks,
    tables: Record<'units' | 'weapons', Table>,
    procedures: readonly Procedure[],
    faults: Faults,
  ) {
    this.attacks = attacks;
    this.units = tables.units;
    this.weapons = tables.weapons;
    this.procedures = procedures;
    this.faults = faults;
  }

  run(squads: readonly Squad[], battle: BattleRules): void {
    const emptyCells = (squad: Squad) => String(rowOfSquad(squad).stats.map(Number.isNaN));
    const kinds = [...new Map(squads.map((squad) => [emptyCells(squad), squad])).values()].slice(0, MOST_KINDS);
    squads.forEach((attacker, index) => {
      for (const [path, formula] of battle.formulas) this.faults.guard(path, () => formula.mean(attacker, AT_REST));
      const next = Array.from({ length: TARGETS_TRIED }, (_, step) => squads[(index + step) % squads.length]);
      for (const [place, target] of [...new Set([...next, ...kinds])].entries()) {
        for (const melee of [false, true]) this.attack(attacker, target, { ...AT_REST, melee, cover: place === 1 });
      }
    });
  }

  private attack(attacker: Squad, target: Squad, situation: Situation): void {
    try {
      for (const { plan, context } of this.attacks.inUse(attacker, target, situation)) {
        // Before any roll, an earlier step's total is none, which would hide an empty cell.
        const rolled = { ...context, memory: new Array(2 * plan.steps.length).fill(1) };
        this.checkNones(plan, rolled);
        this.checkLosses(plan, rolled);
        this.checkShares(plan, context);
        this.checkSkips(plan, context);
      }
      this.attacks.roll(attacker, target, situation, this.dice);
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      const when = `This came up when ${attacker.profile.name} attacked ${target.profile.name}.`;
      this.faults.add(['attack'], `${error.message} ${when}`, error.message.replace(/\d+/g, ''));
    }
  }

  /** A sheet's 45% is 0.45, which no d100 rolls under. */
  private checkShares(plan: Plan, context: Context): void {
    for (const { name, need } of plan.steps) {
      const value = need === undefined ? 0 : modifierOf(need, context);
      if (!(value > 0 && value < 1) || need?.hasDice) continue;
      const message = `This is ${value} for ${context.attacker?.profile.name}. If it is a percentage, multiply it by 100.`;
      this.faults.warn(['attack', 'steps', name, 'need'], message, `share ${name}`);
    }
  }

  /** A skill of none plainly means no roll. A strength or a toughness of none is more likely a cell forgotten. */
  private checkSkips(plan: Plan, context: Context): void {
    for (const { name, need, save } of plan.steps) {
      if (save || need === undefined || !Number.isNaN(modifierOf(need, context))) continue;
      if (!this.procedures[+context.situation.melee].compares(name)) continue;
      for (const cell of this.emptyCells(context)) {
        const { role, path } = cell;
        if (Number.isNaN(modifierOf(need, filled(context, [cell], 1)))) continue;
        const message = `This cell has no value, so "${name}" passes without a roll whenever this is the ${role}.`;
        this.faults.warn(path, message, `skip ${path}`);
      }
    }
  }

  /** An empty cell that was meant as "no modifier" takes the rest of its formula with it. */
  private checkLosses(plan: Plan, context: Context): void {
    const bonuses = plan.steps.map(({ name, bonus }): [string, Amount] => [`the bonus of "${name}"`, bonus]);
    const amounts = new Map([...bonuses, ['the number of attacks', plan.attacks], ['the damage', plan.damage]]);
    for (const [what, amount] of amounts) {
      if (!Number.isNaN(modifierOf(amount, context))) continue;
      const cells = this.emptyCells(context);
      if (!isTrue(amount.roll(filled(context, cells, 0), this.dice))) continue;
      const isToBlame = (cell: EmptyCell) =>
        Number.isNaN(
          modifierOf(
            amount,
            filled(
              context,
              cells.filter((other) => other !== cell),
              0,
            ),
          ),
        );
      for (const { path } of cells.filter(isToBlame)) {
        const line = `defaults: { ${path[0]}.${path[2]}: 0 }`;
        const message = `This cell has no value, which cancels all of ${what}. If it means 0, add this line to the rulebook: ${line}`;
        this.faults.warn(path, message, `none ${path[0]} ${path[2]}`);
      }
    }
  }

  /** Those that some formula reads. */
  private emptyCells(context: Context): EmptyCell[] {
    const of = (role: EmptyCell['role'], table: Table, row: string, stats: readonly Stat[]) =>
      table.columns
        .filter(({ isRead, index }) => isRead && Number.isNaN(stats[index]))
        .map(({ name, index }) => ({ role, path: [table.name, row, name], index }));
    return [
      ...of('weapon', this.weapons, context.weapon?.name ?? '', context.weaponStats),
      ...(['attacker', 'target'] as const).flatMap((role) => {
        const { base, stats } = rowOfSquad(context[role] as Squad);
        return of(role, this.units, base, stats);
      }),
    ];
  }

  private checkNones(plan: Plan, context: Context): void {
    const weapon = context.weapon as WeaponRow;
    const empty = this.weapons.columns.filter(({ isRead, index }) => isRead && Number.isNaN(plan.weaponStats[index]));
    if (empty.length === 0) return;
    const blame = (amount: Amount | undefined): Column | undefined => {
      const isNone = (columns: readonly Column[]) => {
        const weaponStats = plan.weaponStats.map((stat, index) =>
          columns.some((one) => one.index === index) ? 1 : stat,
        );
        return amount !== undefined && Number.isNaN(modifierOf(amount, { ...context, weaponStats }));
      };
      if (!isNone([]) || isNone(empty)) return undefined;
      return empty.find((column) => isNone(empty.filter((other) => other !== column)));
    };
    const report = (column: Column | undefined, effect: string, fill: number, isWarning: boolean) => {
      if (column === undefined) return;
      const line = `defaults: { weapons.${column.name}: ${fill} }`;
      const message = `This cell has no value, which ${effect}. If it means ${fill}, add this line to the rulebook: ${line}`;
      this.faults.add(
        ['weapons', weapon.name, column.name],
        message,
        `${isWarning ? 'none' : 'save'} weapons ${column.name}`,
        isWarning,
      );
    };
    for (const { name, need, bonus } of plan.steps.filter((step) => step.save)) {
      report(blame(need), `would skip the save "${name}" altogether`, 0, false);
      report(blame(bonus), `would cancel the whole bonus of the save "${name}"`, 0, false);
    }
    const zeroed = filled(context, this.emptyCells(context), 0);
    for (const amount of [plan.damage, plan.attacks]) {
      const column = blame(amount);
      if (column && !isTrue(amount.roll(zeroed, this.dice))) report(column, 'makes the weapon do no damage', 1, true);
    }
  }
}
