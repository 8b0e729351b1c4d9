import { z } from 'zod';
import { unknownName } from '../engine/nearest.ts';
import { describeNumber, isRecord } from '../engine/param-values.ts';
import type { NumberParam } from '../engine/params.ts';
import { readNumber } from './numbers.ts';
import type { Key, Written } from './written.ts';

/** A number in any spelling that `readNumber` knows. */
export function numberSchema(range: Pick<NumberParam, 'kind' | 'min' | 'max'>) {
  const error = describeNumber(range);
  let schema = range.kind === 'int' ? z.int({ error }) : z.number({ error });
  if (range.min !== undefined) schema = schema.min(range.min, { error });
  if (range.max !== undefined) schema = schema.max(range.max, { error });
  // An editor reads 0x10 as a number, so its schema cannot refuse it.
  const read = (value: unknown) =>
    typeof value === 'string' && /^0(x[\da-f]+|o[0-7]+)$/i.test(value) ? Number(value) : readNumber(value, range);
  return z.preprocess(read, schema) as z.ZodType<number, number>;
}

/** A name or other text. A number counts, as it was spelt. */
export const textSchema = z.union([z.string(), z.number()]).transform(String);

/** Describes a key for editors, but lets anything through: its reader knows the game, and says better what is wrong. */
export function readLater<Schema extends z.ZodType>(schema: Schema) {
  return schema.catch((context?: z.core.$ZodCatchCtx) => context?.value as z.output<Schema>);
}

const agentName = z
  .string()
  .describe("random, greedy, mcts, mcts:500, trained, one of the game's own agents, a script's file or a player.json");
export const oneAgent = z.union([
  agentName,
  z.strictObject({
    use: agentName.optional(),
    forbid: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe('Kinds of action that it takes only when nothing else is left'),
    with: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .optional()
      .describe("Values for a script's knobs"),
    games: z.number().optional().describe('For trained: the games in each training. The default is 5000'),
    agent: z.string().optional().describe('For trained: a script with knobs, or learner'),
    guide: z.string().optional().describe("For mcts: the path of a learner's player.json"),
  }),
]);
const side = z.string().describe("A side's name");

export const gameSchema = readLater(z.string()).describe("A built-in game's name, or the path of a game's file");
export const paramsSchema = readLater(z.record(z.string(), z.unknown())).describe(
  "Values in place of the game's defaults, by name or by path",
);
export const agentSchema = readLater(oneAgent).describe('Who plays');
export const agentsSchema = readLater(z.union([oneAgent, z.array(oneAgent), z.record(z.string(), oneAgent)])).describe(
  'Who plays: one agent for all, a list by side, or a map by side name',
);

const events = { metric: z.string(), side: side.optional(), subject: z.string().optional() };
const given = z.strictObject(events).optional().describe('Count only the games in which this happened');

/** A measure with `others` beside its own keys. */
export function measureWith<Others extends z.ZodRawShape>(others: Others) {
  const form = <Own extends z.ZodRawShape>(own: Own, doc: string) =>
    z.strictObject({ ...own, given, ...others }).describe(doc);
  return z.union([
    form({ score: side }, "A side's score: a win is 1, and those who tie share one win"),
    form({ side, minus: side.optional() }, "A side's win rate, or its lead over another's"),
    form({ ending: z.string() }, 'The share of games that end for this reason'),
    form(
      { ...events, per: z.enum(['game', 'event']).optional() },
      "A metric's mean total per game, or its mean for each event",
    ),
  ]);
}

export const measureSchema = readLater(measureWith({})).describe(
  "What to measure. The default is the first side's score",
);

const NOUNS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a map',
  record: 'a map',
};

/**
 * The value as the schema gives it, or `undefined` with every fault reported in its place. A schema's own `error`
 * finishes the sentence "x must be …", except in a refinement, where it is the whole message.
 */
export function parseWritten<T>(written: Written, schema: z.ZodType<T>): T | undefined {
  let result = schema.safeParse(written.value, { error: wording });
  // A key with nothing after it counts as left out.
  const empty = result.error?.issues
    .map(({ path }) => path as Key[])
    .filter((path) => written.at(...path).value === null);
  if (empty?.length) result = schema.safeParse(empty.reduce(without, written.value), { error: wording });
  for (const issue of result.error?.issues ?? []) reportIssue(written, issue);
  return result.data;
}

function without(value: unknown, [key, ...rest]: readonly Key[]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => (index === key ? without(item, rest) : item));
  if (!isRecord(value)) return value;
  const { [key]: member, ...others } = value;
  return rest.length === 0 ? others : { ...others, [key]: without(member, rest) };
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return NOUNS[issue.expected] ?? 'given';
    case 'unrecognized_keys':
      // A finished issue no longer knows its schema, so the valid keys travel as its message.
      return Object.keys((issue.inst as z.ZodObject).shape).join(' ');
    case 'too_small':
      return bound(issue.inclusive ? 'at least' : 'more than', issue.minimum, issue.origin);
    case 'too_big':
      return bound(issue.inclusive ? 'at most' : 'less than', issue.maximum, issue.origin);
    default:
      return undefined;
  }
}

function bound(relation: string, limit: number | bigint, origin: string): string {
  return origin === 'array' ? `a list of ${relation} ${limit}` : `${relation} ${limit}`;
}

function reportIssue(parent: Written, issue: z.core.$ZodIssue): void {
  const written = parent.at(...(issue.path as Key[]));
  if (issue.code === 'unrecognized_keys') written.allowKeys(issue.message.split(' '));
  else if (issue.code === 'custom') written.report(issue.message);
  else if (issue.code === 'invalid_value') {
    written.report(unknownName(`value of ${written.name}:`, String(written.value), issue.values.map(String)));
  } else if (issue.code === 'invalid_union') reportUnion(written, issue);
  else written.mustBe(issue.message);
}

/** Reports the faults of the form that the user most likely meant: of the right type, with the fewest. */
function reportUnion(written: Written, { errors }: z.core.$ZodIssueInvalidUnion): void {
  const isOtherType = ({ code, path }: z.core.$ZodIssue) => code === 'invalid_type' && path.length === 0;
  const [meant] = errors.filter((issues) => !issues.some(isOtherType)).sort((a, b) => a.length - b.length);
  if (meant === undefined) written.mustBe([...new Set(errors.map(([first]) => first.message))].join(' or '));
  else for (const issue of meant) reportIssue(written, issue);
}

export const betweenSchema = z
  .array(numberSchema({ kind: 'number' }), { error: 'a list of two numbers, such as [0.45, 0.55]' })
  .refine((ends) => ends.length === 2, 'between must be a list of two numbers, such as [0.45, 0.55].')
  .describe('The lowest and the highest value that pass');
