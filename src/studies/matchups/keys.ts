import { z } from 'zod';
import { unknownName } from '../../engine/nearest.ts';
import { matchName } from '../../engine/param-values.ts';
import { readAgent } from '../../input/read-agents.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { agentSchema, readLater } from '../../input/schema-parts.ts';
import { type CheckedVariant, type Patch, scalarsIn } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { forcePaths, forcesSchema, readForcePair } from '../common/forces.ts';
import { rivalSeats } from '../common/teams.ts';
import { balancedSeatings, namedSeatings, pairSeatings } from './seatings.ts';

export interface MatchupsStudy {
  kind: 'matchups';
  entrants: string[];
  /** The names of the sides that entrants play. */
  seats: string[];
  /** What each entrant changes in each seat. */
  patches: Patch[][];
  /** Whole tables are seated, in place of pairs, and `games` is the total. */
  isByTable?: boolean;
}

interface Seat {
  side: string;
  /** The parameter that takes an entrant's force or value. */
  path?: string;
}

/** The games of pairs grow with the square of it. */
const MOST_ENTRANTS = 64;

const force = z.union([z.array(z.string()), z.record(z.string(), z.number())]);

export const schema = z
  .strictObject({
    forces: forcesSchema.optional(),
    seats: readLater(z.union([z.literal('all'), z.array(z.string())]))
      .optional()
      .describe("For any number of seats: the path of each seat's parameter, or all. games is then the total"),
    entrants: z
      .record(
        z.string(),
        z
          .strictObject({
            force: readLater(force).optional().describe('A list of units, or counts by name'),
            value: readLater(z.union([z.string(), z.number(), z.boolean(), force]))
              .optional()
              .describe("With seats: the value of its seat's parameter"),
            agent: agentSchema.optional(),
          })
          .nullable(),
      )
      .describe("By name. What an entrant leaves out is its seat's own"),
  })
  .describe('Play armies, factions or agents all against all, in every seat');

export async function read(
  _shape: unknown,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<MatchupsStudy | undefined> {
  const { problems } = written.source;
  const before = problems.count;
  const entrants = written.at('entrants').members();
  const isByTable = written.at('seats').isGiven;
  if (base.sides.length < 2 && !isByTable)
    return written.report(`matchups needs two sides, and ${base.game.name} has one.`);
  if (entrants.length < 2 || entrants.length > MOST_ENTRANTS) {
    return written.at('entrants').report(`matchups needs from 2 to ${MOST_ENTRANTS} entrants, not ${entrants.length}.`);
  }
  const brought = entrants.map(broughtBy);
  const seats = (isByTable ? readSeats : readPair)(
    written,
    base,
    brought.flatMap((one) => one ?? []),
  );
  const patches: Patch[][] = [];
  for (const [index, entrant] of entrants.entries()) {
    if (entrant.key.trim() === '') entrant.report('An entrant needs a name.');
    const [own, named] = [brought[index], entrant.at('agent')];
    const agent = named.isGiven ? await readAgent(base.game, named, reader.files) : undefined;
    patches.push([]);
    for (const { side, path } of seats ?? []) {
      const params = own && path ? await reader.layers(base.game, [own.standIn({ [path]: own.value })]) : [];
      patches[index].push({ params, agents: agent ? [{ bySide: { [side]: agent } }] : [] });
    }
  }
  if (seats === undefined || problems.count > before) return undefined;
  if (!brought.includes(undefined))
    reader.warnOfOverruled(
      seats.flatMap(({ path }) => path ?? []),
      'is set by every entrant',
    );

  const study: MatchupsStudy = {
    kind: 'matchups',
    entrants: entrants.map(({ key }) => key),
    seats: seats.map(({ side }) => side),
    patches,
    ...(isByTable && { isByTable }),
  };
  const tried = isByTable ? balancedSeatings(entrants.length, seats.length).flat() : pairSeatings(entrants.length);
  const refused = new Set<number>();
  for (const [index, { name, patch }] of namedSeatings(study, tried).entries()) {
    // One entrant's fault would otherwise be told again for each seat.
    if (tried[index].some((entrant) => refused.has(entrant))) continue;
    const made = reader.attempt(base, name, patch, written);
    if ('reason' in made) for (const entrant of tried[index]) refused.add(entrant);
    if ('sides' in made && String(made.sides) !== String(base.sides)) {
      return written.report(
        `In "${name}" the sides are ${made.sides.join(', ')}. An entrant may not change the sides.`,
      );
    }
  }
  return problems.count > before ? undefined : study;
}

function broughtBy(entrant: Written): Written | undefined {
  const [first, second] = [entrant.at('force'), entrant.at('value')].filter(({ isGiven }) => isGiven);
  return second ? second.report('An entrant cannot have both force and value.') : first;
}

function readPair(written: Written, base: CheckedVariant, brought: readonly Written[]): Seat[] | undefined {
  const [sides, forces] = [base.sides.slice(0, 2), written.at('forces')];
  const value = brought.find(({ key }) => key === 'value');
  if (value) return value.report("value needs matchups.seats: a list with the path of each seat's parameter.");
  if (!forces.isGiven && brought.length === 0) return sides.map((side) => ({ side }));
  const paths = forces.isGiven
    ? readForcePair(forces, base)
    : (ownForces(base, sides) ?? forces.mustBe("a list of the first and the second side's force"));
  return paths && sides.map((side, seat) => ({ side, path: paths[seat] }));
}

/** Where each side has one force that is named after it, as in a rulebook. */
function ownForces({ game }: CheckedVariant, sides: readonly string[]): string[] | undefined {
  const paths = sides.map((side) => forcePaths(game).filter((path) => namesSide(path, side)));
  return paths.every(({ length }) => length === 1) ? paths.flat() : undefined;
}

function namesSide(path: string, side: string): boolean {
  return matchName(side, path.split('.')) !== undefined;
}

function readSeats(study: Written, base: CheckedVariant, brought: readonly Written[]): Seat[] | undefined {
  const written = study.at('seats');
  if (study.at('forces').isGiven)
    return study.at('forces').report('matchups cannot have both seats and forces. Name the forces in seats.');
  const rivals = rivalSeats(base).map((seat) => base.sides[seat]);
  if (typeof written.value === 'string' && matchName(written.value, ['all'])) {
    const paths = brought.every(({ key }) => key === 'force') ? ownForces(base, rivals) : undefined;
    if (paths || brought.length === 0) return rivals.map((side, seat) => ({ side, path: paths?.[seat] }));
    return written.report(
      `To seat an entrant's ${brought[0].key}, ${written.name} must list the path of each seat's parameter.`,
    );
  }
  const members = Array.isArray(written.value) ? written.members() : [];
  if (members.length === 0) return written.mustBe("all, or a list with the path of each seat's parameter");
  if (members.length > base.sides.length) {
    return written.report(`${written.name} names ${members.length} seats, but the sides are ${base.sides.join(', ')}.`);
  }
  const known = [...forcePaths(base.game), ...scalarsIn(base).map(({ path }) => path)];
  const seats: Seat[] = [];
  for (const [index, member] of members.entries()) {
    const name = member.text("a parameter's path");
    const path = name && (matchName(name, known) ?? member.report(unknownName('parameter', name, known)));
    if (!path) return undefined;
    // A game does not say whose a parameter is. Its name may, and otherwise its place in the list does.
    const side = base.sides.find((one) => namesSide(path, one)) ?? rivals[index] ?? base.sides[index];
    const other = seats.find((seat) => seat.side === side || seat.path === path);
    if (other)
      return member.report(
        `${other.side} already has a seat, with ${other.path}. Name one parameter for each side, in their order.`,
      );
    seats.push({ side, path });
  }
  return seats;
}
