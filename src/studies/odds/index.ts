import { z } from 'zod';
import { addChance } from '../../dice/distribution.ts';
import { FormulaError } from '../../dice/parse.ts';
import { unknownName } from '../../engine/nearest.ts';
import { type GameRows, nameOfParts, splitParts } from '../../engine/param-upgrades.ts';
import { readBool } from '../../input/numbers.ts';
import { InputError } from '../../input/problems.ts';
import { numberSchema, textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { formatNumber } from '../../report/numbers.ts';
import { killsOf } from '../../rulebook/attacks.ts';
import { rulebookOf } from '../../rulebook/game.ts';
import { type AttackOdds, freshSquad, type Situation, type Squad } from '../../rulebook/model.ts';
import { spelt } from '../../rulebook/values.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import type { Circumstances, OddsDistributionRow, OddsRecord, OddsTables } from './record.ts';
import { oddsView } from './view.ts';

const MOST_PAIRS = 40_000;
/** Rows of the distributions stop where the rest is less likely than this. */
const NEGLIGIBLE = 1e-12;

const units = (doc: string) =>
  z
    .union([textSchema, z.array(textSchema).min(1)])
    .optional()
    .describe(`${doc}, with any upgrades, as in "Riflemen + Plasma Gun". The default is every unit`);
const flag = (doc: string) =>
  (z.preprocess(readBool, z.boolean()) as z.ZodType<boolean, boolean>).optional().describe(doc);

const schema = z
  .strictObject({
    attackers: units('Who attacks'),
    targets: units('Who is attacked'),
    distance: numberSchema({ kind: 'number', min: 0 })
      .optional()
      .describe('Inches. Left out, every ranged weapon is at its full range'),
    cover: flag('The target has cover'),
    melee: flag('Use melee weapons, and not ranged ones'),
    moved: flag('The attacker has moved'),
    charged: flag('The attacker has charged'),
    round: numberSchema({ kind: 'int', min: 1 }).optional().describe('The round. The default is 1'),
    order: textSchema.optional().describe("The attacker's order"),
  })
  .describe("The exact odds of each unit's attack on each other, for a rulebook. No game is played");

export interface OddsStudy {
  kind: 'odds';
  /** Left out: every unit. */
  attackers?: string[];
  targets?: string[];
  circumstances: Circumstances;
}

const NO_GAME = 'The odds are exact, and no game is played.';

export default defineStudy({
  schema,
  refuses: { precision: NO_GAME, expect: NO_GAME, crossCheck: NO_GAME },
  read,
  run,
  tables: {
    odds: {
      file: 'odds.csv',
      columns: ['attacker', 'target', 'mean_damage', 'mean_kills', 'destroy_chance', 'damage_per_point'],
    },
    oddsDistributions: {
      file: 'odds-distributions.csv',
      columns: ['attacker', 'target', 'measure', 'value', 'share', 'at_least'],
    },
  },
  view: oddsView,
});

async function read(
  shape: z.output<typeof schema>,
  written: Written,
  base: CheckedVariant,
): Promise<OddsStudy | undefined> {
  const rulebook = rulebookOf(base.game, base.values)?.rulebook;
  if (rulebook === undefined) return written.report(`odds needs a rulebook, and ${base.game.name} is a game in code.`);
  const before = written.source.problems.count;
  const namesOf = (isUnit: boolean) =>
    isUnit ? rulebook.unitNames : Object.keys(base.values.upgrades as unknown as GameRows);
  const unitOf = (name: string, at: Written) => {
    const parts = splitParts(name, (part, isUnit) => spelt(part, namesOf(isUnit)));
    const unknown = [parts.unit, ...parts.upgrades].findIndex((part, index) => !namesOf(index === 0).includes(part));
    const problem =
      unknown < 0
        ? rulebook.refusals(nameOfParts(parts))[0]
        : unknownName(
            unknown === 0 ? 'unit' : 'upgrade',
            parts.upgrades[unknown - 1] ?? parts.unit,
            namesOf(unknown === 0),
          );
    if (problem !== undefined) at.report(problem);
    return nameOfParts(parts);
  };
  const [attackers, targets] = (['attackers', 'targets'] as const).map((key) => {
    const names = shape[key] === undefined ? undefined : [shape[key]].flat();
    return names && [...new Set(names.map((name, index) => unitOf(name, written.at(key, index))))];
  });
  const pairs = (attackers ?? rulebook.unitNames).length * (targets ?? rulebook.unitNames).length;
  if (pairs > MOST_PAIRS) {
    written.report(
      `That is ${formatNumber(pairs)} attacks, and the limit is ${formatNumber(MOST_PAIRS)}. List fewer attackers or targets.`,
    );
  }
  const orders = rulebook.turn.orders.map(({ name }) => name);
  const order =
    shape.order === undefined
      ? undefined
      : (spelt(shape.order, orders) ?? written.at('order').report(unknownName('order', shape.order, orders)));
  const { distance, cover = false, melee = false, moved = false, charged = false, round = 1 } = shape;
  const circumstances = { distance, cover, melee, moved, charged, round, order };
  return written.source.problems.count > before ? undefined : { kind: 'odds', attackers, targets, circumstances };
}

async function run(study: OddsStudy, scope: Scope): Promise<Findings<OddsRecord, OddsTables>> {
  const { rulebook, assumptions } = rulebookOf(scope.base.game, scope.base.values) as NonNullable<
    ReturnType<typeof rulebookOf>
  >;
  const { circumstances, attackers = [...rulebook.unitNames], targets = [...rulebook.unitNames] } = study;
  const situation: Situation = {
    ...circumstances,
    distance: circumstances.distance ?? Number.NaN,
    order: circumstances.order ?? '',
  };
  const squadOf = (name: string) => freshSquad(rulebook.unit(name));
  const tables: OddsTables = { odds: [], oddsDistributions: [] };
  const sampled: OddsRecord['sampled'] = [];
  const conclusions: Findings['conclusions'] = [];
  for (const attacker of attackers) {
    for (const target of targets) {
      const [from, to] = [attacker, target].map(squadOf);
      const odds = explained(`${attacker} against ${target}`, () => rulebook.odds(from, to, situation));
      const { meanDamage: value, meanKills, destroyChance } = odds;
      const { cost } = from.profile;
      const figures = { mean_damage: value, mean_kills: meanKills, destroy_chance: destroyChance };
      tables.odds.push({ attacker, target, ...figures, damage_per_point: cost > 0 ? value / cost : null });
      for (const row of distributionsOf(odds, to)) tables.oddsDistributions.push({ attacker, target, ...row });
      const margin = marginOf(odds);
      if (odds.sampled !== undefined) sampled.push({ attacker, target, trials: odds.sampled, margin });
      const name = `${attacker} against ${target}: mean damage`;
      conclusions.push({ name, value, low: value - margin, high: value + margin, isRate: false });
    }
  }
  if (sampled.length > 0) {
    const [{ attacker, target, trials }] = sampled;
    const which = `${attacker} against ${target}${sampled.length > 1 ? `, and ${formatNumber(sampled.length - 1)} more` : ''}`;
    const margin = formatNumber(Math.max(...sampled.map(({ margin }) => margin)));
    scope.warn(
      `Too large to sum exactly, and so sampled by rolling ${formatNumber(trials)} times: ${which}. ` +
        `The mean damage is good to ±${margin} wounds, and each chance to ±0.7 percentage points (95% intervals).`,
    );
  }
  const canAttack = ({ profile, models }: Squad) =>
    profile.weapons.some(
      ({ weapon, carriers }) =>
        carriers(models) > 0 &&
        (situation.melee ? weapon.melee : weapon.range > 0 && !(situation.distance > weapon.range)),
    );
  const unarmed = attackers.filter((name) => !canAttack(squadOf(name)));
  const record: OddsRecord = {
    kind: 'odds',
    circumstances,
    attackers,
    targets,
    unarmed,
    sampled,
    assumptions: assumptions.map(({ text }) => text),
  };
  return { record, tables, conclusions };
}

/** A formula may fail only in these circumstances, which is the rulebook's fault and not the tool's. */
function explained<T>(attack: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof FormulaError ? new InputError(`${attack}: ${error.message}`) : error;
  }
}

function marginOf({ removed, meanDamage, sampled }: AttackOdds): number {
  if (sampled === undefined) return 0;
  const variance = removed.reduce((sum, chance, wounds) => sum + chance * (wounds - meanDamage) ** 2, 0);
  return 1.96 * Math.sqrt(variance / (sampled - 1));
}

function distributionsOf({ removed }: AttackOdds, target: Squad): Omit<OddsDistributionRow, 'attacker' | 'target'>[] {
  const kills = new Map<number, number>();
  for (const [wounds, chance] of removed.entries()) addChance(kills, killsOf(target, wounds), chance);
  const rowsOf = (measure: OddsDistributionRow['measure'], chances: [number, number][]) => {
    let above = 0;
    const fromTop = chances.reverse().map(([value, share]) => {
      above += share;
      return { measure, value, share, at_least: Math.min(1, above) };
    });
    return fromTop.filter(({ share, at_least }) => share > 0 && at_least >= NEGLIGIBLE).reverse();
  };
  return [...rowsOf('damage', [...removed.entries()]), ...rowsOf('kills', [...kills])];
}
