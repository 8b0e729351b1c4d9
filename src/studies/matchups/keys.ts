import { z } from 'zod';
import { readAgent } from '../../input/read-agents.ts';
import type { VariantReader } from '../../input/read-variant.ts';
import { agentSchema, readLater } from '../../input/schema-parts.ts';
import type { CheckedVariant, Patch } from '../../input/variants.ts';
import type { Written } from '../../input/written.ts';
import { forcesSchema, readForcePair } from '../common/forces.ts';

export interface MatchupsStudy {
  kind: 'matchups';
  entrants: string[];
  /** The names of the two sides that entrants play. */
  seats: [string, string];
  /** What each entrant changes when it sits first, and when it sits second. */
  patches: [Patch, Patch][];
}

/** Two entrants by their indices, `first` being the lower, and their variants: with `first` seated first, then second. */
export interface Pair {
  first: number;
  second: number;
  seatings: { name: string; patch: Patch }[];
}

/** The games grow with the square of it, and a larger matrix cannot be read. */
const MOST_ENTRANTS = 24;

const force = readLater(z.union([z.array(z.string()), z.record(z.string(), z.number())])).describe(
  'A list of units, or counts by name',
);

export const schema = z
  .strictObject({
    forces: forcesSchema.optional(),
    entrants: z
      .record(z.string(), z.strictObject({ force: force.optional(), agent: agentSchema.optional() }).nullable())
      .describe("By name. What an entrant leaves out is its seat's own"),
  })
  .describe('Play armies or agents all against all, in both seatings');

export async function read(
  _shape: unknown,
  written: Written,
  base: CheckedVariant,
  reader: VariantReader,
): Promise<MatchupsStudy | undefined> {
  const { problems } = written.source;
  const before = problems.count;
  const entrants = written.at('entrants').members();
  if (base.sides.length < 2) return written.report(`matchups needs two sides, and ${base.game.name} has one.`);
  if (entrants.length < 2 || entrants.length > MOST_ENTRANTS) {
    return written.at('entrants').report(`matchups needs from 2 to ${MOST_ENTRANTS} entrants, not ${entrants.length}.`);
  }
  const hasForces = written.at('forces').isGiven || entrants.some((entrant) => entrant.at('force').isGiven);
  const forces = hasForces ? readForces(written.at('forces'), base) : [];
  const patches: MatchupsStudy['patches'] = [];
  for (const entrant of entrants) {
    if (entrant.key.trim() === '') entrant.report('An entrant needs a name.');
    const [force, written] = [entrant.at('force'), entrant.at('agent')];
    const agent = written.isGiven ? await readAgent(base.game, written, reader.files) : undefined;
    const seated = async (seat: number): Promise<Patch> => ({
      params:
        forces && force.isGiven ? await reader.layers(base.game, [force.standIn({ [forces[seat]]: force.value })]) : [],
      agents: agent ? [{ bySide: { [base.sides[seat]]: agent } }] : [],
    });
    patches.push([await seated(0), await seated(1)]);
  }
  if (forces === undefined || problems.count > before) return undefined;
  if (entrants.every((entrant) => entrant.at('force').isGiven))
    reader.warnOfOverruled(forces, 'is set by every entrant');

  const seats: MatchupsStudy['seats'] = [base.sides[0], base.sides[1]];
  const study: MatchupsStudy = { kind: 'matchups', entrants: entrants.map(({ key }) => key), seats, patches };
  for (const { name, patch } of pairsOf(study).flatMap(({ seatings }) => seatings))
    reader.attempt(base, name, patch, written);
  return problems.count > before ? undefined : study;
}

function readForces(written: Written, base: CheckedVariant): string[] | undefined {
  return written.isGiven
    ? readForcePair(written, base)
    : written.mustBe("a list of the first and the second side's force");
}

export function pairsOf({ entrants, patches }: MatchupsStudy): Pair[] {
  const names = new Set<string>();
  const seating = (...seated: number[]) => {
    const stem = seated.map((entrant) => entrants[entrant]).join(' v ');
    let name = stem;
    for (let copy = 2; names.has(name); copy++) name = `${stem} (${copy})`;
    names.add(name);
    const own = seated.map((entrant, seat) => patches[entrant][seat]);
    return {
      name,
      patch: { params: own.flatMap(({ params = [] }) => params), agents: own.flatMap(({ agents = [] }) => agents) },
    };
  };
  return entrants.flatMap((_, first) =>
    [...entrants.keys()]
      .slice(first + 1)
      .map((second) => ({ first, second, seatings: [seating(first, second), seating(second, first)] })),
  );
}
