import { z } from 'zod';
import type { Variant } from '../../input/experiment.ts';
import { readAgent } from '../../input/read-agents.ts';
import type { CheckedVariant, VariantReader } from '../../input/read-variant.ts';
import { agentSchema, readLater } from '../../input/schema-parts.ts';
import type { Written } from '../../input/written.ts';
import { forcesSchema, readForcePair } from '../common/forces.ts';
import { warnOfOverruled } from '../common/keys.ts';
import type { StudyReader } from '../study.ts';

export interface MatchupsStudy {
  kind: 'matchups';
  entrants: string[];
  /** The names of the two sides that entrants play. */
  seats: [string, string];
  /** One for each pair of entrants, by their indices, `first` being the lower. */
  pairs: { first: number; second: number; seatings: [firstSeatedFirst: Variant, secondSeatedFirst: Variant] }[];
}

/** The games grow with the square of it, and a larger matrix cannot be read. */
const MOST_ENTRANTS = 24;

const force = readLater(z.union([z.array(z.string()), z.record(z.string(), z.number())])).describe(
  'A list of units, or counts by name',
);

const schema = z
  .strictObject({
    forces: forcesSchema.optional(),
    entrants: z
      .record(z.string(), z.strictObject({ force: force.optional(), agent: agentSchema.optional() }).nullable())
      .describe("By name. What an entrant leaves out is its seat's own"),
  })
  .describe('Play armies or agents all against all, in both seatings');

export const matchupsReader: StudyReader<z.output<typeof schema>, MatchupsStudy> = {
  schema,
  async read(_shape, written, base, variants) {
    const { problems } = written.source;
    const before = problems.count;
    const entrants = written.at('entrants').members();
    if (base.sides.length < 2) return written.report(`matchups needs two sides, and ${base.game.name} has one.`);
    if (entrants.length < 2 || entrants.length > MOST_ENTRANTS) {
      return written
        .at('entrants')
        .report(`matchups needs from 2 to ${MOST_ENTRANTS} entrants, not ${entrants.length}.`);
    }
    const hasForces = written.at('forces').isGiven || entrants.some((entrant) => entrant.at('force').isGiven);
    const forces = hasForces ? readForces(written.at('forces'), base) : [];
    for (const entrant of entrants) {
      if (entrant.key.trim() === '') entrant.report('An entrant needs a name.');
      if (entrant.at('agent').isGiven) await readAgent(base.game, entrant.at('agent'), variants.files);
    }
    if (forces === undefined || problems.count > before) return undefined;
    if (entrants.every((entrant) => entrant.at('force').isGiven))
      warnOfOverruled(base, forces, 'is set by every entrant');

    const seat = seater(base, forces, variants);
    const pairs: MatchupsStudy['pairs'] = [];
    for (const [first, one] of entrants.entries()) {
      for (const [second, other] of [...entrants.entries()].slice(first + 1)) {
        const [ahead, behind] = [await seat(one, other), await seat(other, one)];
        if (ahead !== undefined && behind !== undefined) pairs.push({ first, second, seatings: [ahead, behind] });
      }
    }
    if (problems.count > before) return undefined;
    return { kind: 'matchups', entrants: entrants.map(({ key }) => key), seats: [base.sides[0], base.sides[1]], pairs };
  },
};

function readForces(written: Written, base: CheckedVariant): string[] | undefined {
  return written.isGiven
    ? readForcePair(written, base)
    : written.mustBe("a list of the first and the second side's force");
}

/** Gives the function that makes the variant in which two entrants meet, in that order. */
function seater(base: CheckedVariant, forces: readonly string[], variants: VariantReader) {
  const names = new Set<string>();
  return async (...seated: [Written, Written]): Promise<Variant | undefined> => {
    const stem = seated.map(({ key }) => key).join(' v ');
    let name = stem;
    for (let copy = 2; names.has(name); copy++) name = `${stem} (${copy})`;
    names.add(name);

    const given = (key: string) =>
      seated.flatMap((entrant, side) => (entrant.at(key).isGiven ? [{ side, at: entrant.at(key) }] : []));
    const params = given('force').map(({ side, at }) => at.standIn({ [forces[side]]: at.value }));
    const agents = Object.fromEntries(given('agent').map(({ side, at }) => [base.sides[side], at.value]));
    return (await variants.derive(base, name, { params, agents: seated[0].standIn(agents) }))?.variant;
  };
}
