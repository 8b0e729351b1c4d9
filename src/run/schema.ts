import { z } from 'zod';
import type { NumberParam } from '../engine/params.ts';
import { GAME_TIMEOUT, GAMES, MAX_STEPS } from '../input/limits.ts';
import {
  agentsSchema,
  betweenSchema,
  gameSchema,
  measureWith,
  numberSchema,
  paramsSchema,
  textSchema,
} from '../input/schema-parts.ts';
import { loadStudies, type StudyInputs } from '../studies/index.ts';

const setting = (param: NumberParam, doc: string) =>
  numberSchema(param).optional().describe(`${doc}. The default is ${param.default}`);

const oneLine = (text?: string | null) => text?.replace(/[\p{Cc} ]+/gu, ' ').trim() || undefined;

/** The keys whose values go into the experiment as they are. */
export const settingsSchema = z.object({
  title: textSchema
    .nullish()
    .transform(oneLine)
    .optional()
    .describe('The question that the experiment asks; it heads the report'),
  seed: textSchema.optional().describe('A number or text. The same seed plays the same games. The default is 1'),
  games: setting(GAMES, 'Games to play for each variant'),
  maxSteps: setting(MAX_STEPS, 'Actions after which a game is stopped and counted as capped'),
  gameTimeout: setting(GAME_TIMEOUT, 'Seconds for which one step of a game may hang before the run stops'),
  precision: numberSchema({ kind: 'number' })
    .refine((reach) => reach > 0, 'precision must be more than 0.')
    .optional()
    .describe("Stop once the measure's interval reaches no further than this either way; games is then the ceiling"),
});

/** The keys that are no study's. */
export const commonSchema = z.strictObject({
  $schema: z.string().optional().describe('Where an editor finds this schema'),
  game: gameSchema,
  ...settingsSchema.shape,
  params: paramsSchema.optional(),
  agents: agentsSchema.optional(),
  expect: z
    .array(measureWith({ between: betweenSchema }))
    .optional()
    .describe("Balance tests: the run exits with 1 if a measure's estimate is outside, in any variant"),
});

/** A program's lists may be read-only, and it leaves a key out where a file leaves it empty. */
type FromProgram<T> = unknown extends T
  ? T
  : T extends null
    ? never
    : { readonly [Key in keyof T]: FromProgram<T[Key]> };
type Keys = z.input<typeof commonSchema> & StudyInputs;

/** What an experiment file holds. Given as an object, its paths start from the current folder. */
export type ExperimentInput = { [Key in keyof Keys]: FromProgram<Keys[Key]> };

/** To an editor's YAML parser, `"500"`, `10_000` and `50%` are text. */
const SPELT_WHOLE = '^[+-]?\\d+(_\\d+)*$';
const SPELT_NUMBER = '^[+-]?(\\d+(_\\d+)*\\.?\\d*|\\.\\d+) ?%?$';

type Described = z.core.JSONSchema.JSONSchema;

/** A key that may be left out may also be left empty, unless it has keys of its own that must be given. */
function allowEmpty({ properties = {}, required = [], additionalProperties, anyOf = [] }: Described): void {
  for (const inner of [...anyOf, additionalProperties]) if (typeof inner === 'object') allowEmpty(inner);
  for (const [key, own] of Object.entries(properties as Record<string, Described>)) {
    allowEmpty(own);
    if (required.includes(key) || own.required?.length) continue;
    if (own.anyOf !== undefined) properties[key] = { ...own, anyOf: [...own.anyOf, { type: 'null' }] };
    else if (own.type !== undefined && own.enum === undefined) {
      properties[key] = Object.assign({ ...own }, { type: [...new Set([own.type, 'null'].flat())] });
    }
  }
}

/** The JSON Schema of an experiment file, for editors. Draft 7 is the one that they all know. */
export async function experimentJsonSchema(): Promise<object> {
  const studies = [...(await loadStudies())].map(([key, { schema }]) => [key, schema.optional()]);
  const schema = z.toJSONSchema(commonSchema.extend(Object.fromEntries(studies)), {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      const { type } = jsonSchema;
      if (type !== 'integer' && type !== 'number') return;
      const pattern = type === 'integer' ? SPELT_WHOLE : SPELT_NUMBER;
      Object.assign(jsonSchema, { type: [type, 'string'], pattern });
    },
  });
  allowEmpty(schema);
  return { title: 'An evenkeel experiment', ...schema };
}
