// The keys that `price` and `armies` share.

import { median } from 'simple-statistics';
import { z } from 'zod';
import { type Catalogue, costOf, factionsIn } from '../../armies/catalogue.ts';
import { KeyedDice } from '../../engine/dice.ts';
import { unknownName } from '../../engine/nearest.ts';
import { randomOf } from '../../engine/param-forces.ts';
import { valueAt } from '../../engine/param-paths.ts';
import { cellOf, type GameRows } from '../../engine/param-upgrades.ts';
import { matchName } from '../../engine/param-values.ts';
import type { ForceParam } from '../../engine/params.ts';
import { runKey } from '../../engine/seed.ts';
import { textSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { forceNamed, forcePaths, readForcePair } from './forces.ts';
import { ListSource, type ListTerms, type Meeting } from './list-source.ts';

/** The forces as written may be mere placeholders, and lists of a unit or two could not show what each is worth. */
const FEWEST_UNITS = 4;

export const listForcesSchema = z
  .array(textSchema, { error: 'a list of one force or two' })
  .refine(
    (forces) => [1, 2].includes(forces.length),
    "forces must name two forces, the first side's and the second's, or one.",
  )
  .optional()
  .describe("The first and the second side's force, or one force to play against the game as it stands");

export function readName(written: Written, what: string, names: readonly string[]): string | undefined {
  const name = String(written.value);
  return matchName(name, names) ?? written.report(unknownName(what, name, names));
}

/** The forces that a study fills, and the table that they draw on. */
export function readListForces(
  written: Written,
  base: CheckedVariant,
): { forces: string[]; table: string } | undefined {
  const forces = written.isGiven ? readGiven(written, base) : usualForces(written, base);
  if (forces === undefined) return undefined;
  if (forces.length === 2 && base.sides.length < 2) {
    return written.report(`A pair of forces needs two sides, and ${base.game.name} has one. Name one force.`);
  }
  const [table, other = table] = forces.map((path) => (valueAt(base.game.params, path) as ForceParam).table);
  if (table === other) return { forces, table };
  return written.report(
    `Both forces must draw on one table, but ${forces[0]} has ${table}, and ${forces[1]} ${other}. Name one force at a time.`,
  );
}

function readGiven(written: Written, base: CheckedVariant): string[] | undefined {
  if (written.members().length === 2) return readForcePair(written, base);
  const [member] = written.members();
  const [name, paths] = [String(member.value), forcePaths(base.game)];
  if (paths.length === 0)
    return written.report(`${written.name} needs a force parameter, and ${base.game.name} has none.`);
  const path = forceNamed(name, paths);
  return path === undefined ? member.report(unknownName('force', name, paths)) : [path];
}

function usualForces(written: Written, { game, sides }: CheckedVariant): string[] | undefined {
  const paths = forcePaths(game);
  if (paths.length === 0) return written.report(`This study needs a force parameter, and ${game.name} has none.`);
  const named = sides.slice(0, 2).flatMap((side) => forceNamed(side, paths) ?? []);
  if (named.length === Math.min(2, sides.length)) return named;
  if (paths.length === 1) return paths;
  return written.report(`${written.name} is missing. Name one or two of ${paths.join(', ')}, the first side's first.`);
}

export function readFaction(written: Written, catalogue: Catalogue, table: string): string | undefined {
  const factions = factionsIn(catalogue);
  if (factions.length > 0) return readName(written, 'faction', factions);
  return written.report(`"${written.value}" is no faction: no unit of ${table} has one in a column called faction.`);
}

/** What the forces cost as they are written, on average and in round numbers. */
export function usualPoints(
  { game, values }: CheckedVariant,
  terms: Pick<ListTerms, 'forces' | 'column'>,
  { items, costs }: Catalogue,
) {
  const totals = terms.forces.map((path) => {
    const list = valueAt(values, path) as string[];
    const rows = valueAt(values, (valueAt(game.params, path) as ForceParam).table) as GameRows;
    return (
      randomOf(list)?.points ?? list.reduce((sum, name) => sum + (Number(cellOf(rows[name], terms.column)) || 0), 0)
    );
  });
  const paid = costs.filter((cost, item) => cost > 0 && items[item].kind === 'unit');
  const { max = Infinity } = valueAt(game.params, terms.forces[0]) as ForceParam;
  const least = paid.length === 0 ? 0 : Math.min(FEWEST_UNITS, max) * median(paid);
  const points = Math.max(least, totals.reduce((sum, total) => sum + total) / totals.length);
  return Number(points.toPrecision(2));
}

/**
 * Settles who meets whom. Armies swap seats if the game allows it, unless a seat is named after a faction. `blamed` is
 * told if the game accepts no lists at all. With `mirrors`, a faction also meets itself.
 */
export function readMeetings(
  blamed: Written,
  base: CheckedVariant,
  asked: Omit<ListTerms, 'meetings' | 'swaps'>,
  { catalogue, factions, mirrors }: { catalogue: Catalogue; factions: readonly string[]; mirrors: boolean },
): ListTerms | undefined {
  const all = factions.length === 0 ? [null] : factions;
  const pairs = all.flatMap((first) => all.map((second): Meeting => [first, second]));
  const crossed = pairs.filter(([first, second]) => first !== second || all.length === 1);
  const own = asked.forces.map(
    (path) => factions.find((name) => matchName(name, path.split('.')) !== undefined) ?? null,
  );
  const ways: Pick<ListTerms, 'meetings' | 'swaps'>[] = [];
  if (!own.includes(null)) ways.push({ meetings: [own], swaps: false });
  else if (asked.forces.length === 1) ways.push({ meetings: all.map((faction) => [faction]), swaps: false });
  else ways.push({ meetings: mirrors ? pairs : crossed, swaps: true }, { meetings: crossed, swaps: false });

  let objection: string | undefined;
  for (const way of ways) {
    const source = ListSource.of(base, { ...asked, ...way }, catalogue);
    const dice = new KeyedDice(runKey(1));
    const pairing = source.pairing(dice);
    if (pairing !== undefined) {
      const lost = factions.filter((faction) => own.includes(null) && !source.meetings.flat().includes(faction));
      if (lost.length > 0) blamed.warn(`No legal list was found for ${lost.join(', ')}, which is left out.`);
      const spent = Math.max(...pairing.map((army) => costOf(army, catalogue.costs)));
      if (asked.size === undefined && spent < source.points / 2) {
        return blamed.report(
          `No legal list comes near ${asked.points} points: one that can take no more units costs ${spent}. Give fewer points.`,
        );
      }
      return { ...asked, ...way, meetings: source.meetings };
    }
    objection ??= source.objection;
  }
  const wanted = [asked.size && `${asked.size} units`, asked.points && `${asked.points} points`].filter(Boolean);
  const cause =
    objection === undefined
      ? 'Look at the costs, and at the limits on the forces.'
      : `The game objects: "${objection}"`;
  return blamed.report(`No legal list was found for ${wanted.join(' and ')}. ${cause}`);
}
