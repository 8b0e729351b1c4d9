import { type AgentSpec, agentNames, agentProblem } from '../agents/spec.ts';
import type { AnyGame } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';
import { isRecord, matchName } from '../engine/param-values.ts';
import { isCodePath } from './load-game.ts';
import type { UserFiles } from './user-files.ts';
import { type AgentLayer, wrongLength } from './variants.ts';
import type { Written } from './written.ts';

const KEYS = ['use', 'forbid'];

/** Without `sides`, which faulty parameters hide, only the agents' names are checked. */
export async function readAgentLayer(
  game: AnyGame,
  sides: readonly string[] | undefined,
  written: Written,
  files: UserFiles,
): Promise<AgentLayer> {
  if (isOneAgent(written.value, sides)) return { all: (await readAgent(game, written, files)) ?? {} };
  const members = written.members();
  if (Array.isArray(written.value)) {
    if (sides !== undefined && members.length !== sides.length) written.report(wrongLength(sides, members.length));
    const list: Partial<AgentSpec>[] = [];
    for (const member of members) list.push((await readAgent(game, member, files)) ?? {});
    return { list };
  }
  const bySide: [string, Partial<AgentSpec>][] = [];
  for (const member of members.filter((each) => !isSpacedName(each, game, sides))) {
    const side = sides && (matchName(member.key, sides) ?? member.report(unknownName('side', member.key, sides)));
    const agent = await readAgent(game, member, files);
    if (side !== undefined && agent !== undefined) bySide.push([side, agent]);
  }
  return { bySide: Object.fromEntries(bySide) };
}

/** `undefined` means that a problem was reported. */
export async function readAgent(
  game: AnyGame,
  written: Written,
  files: UserFiles,
): Promise<Partial<AgentSpec> | undefined> {
  if (!isRecord(written.value)) {
    const use = await readUse(game, written, files);
    return use === undefined ? undefined : { use };
  }
  for (const member of written.members()) {
    if (!KEYS.includes(member.key) && !isSpacedName(member, game)) member.report(unknownName('key', member.key, KEYS));
  }
  const forbid = readForbid(written.at('forbid'));
  if (!written.at('use').isGiven) return { forbid };
  const use = await readUse(game, written.at('use'), files);
  return use === undefined ? undefined : { use, forbid };
}

async function readUse(game: AnyGame, written: Written, files: UserFiles): Promise<string | undefined> {
  const use = written.text("an agent's name or the path of its file");
  if (use === undefined) return undefined;
  if (isCodePath(use)) return files.script(written);
  const problem = agentProblem(game, use);
  return problem === undefined ? use : written.report(problem);
}

function readForbid(written: Written): string[] {
  if (!written.isGiven) return [];
  const kinds = Array.isArray(written.value) ? written.members() : [written];
  return [...new Set(kinds.flatMap((kind) => kind.text('a kind of action') ?? []))];
}

function isOneAgent(value: unknown, sides: readonly string[] = []): boolean {
  if (!isRecord(value)) return !Array.isArray(value);
  return KEYS.some((key) => Object.hasOwn(value, key) && !sides.includes(key));
}

/** To YAML, `mcts: 500` is a map. */
function isSpacedName(member: Written, game: AnyGame, sides: readonly string[] = []): boolean {
  const { key, value } = member;
  const isSpaced = typeof value === 'number' && agentNames(game).includes(key) && !sides.includes(key);
  if (isSpaced) member.report(`Write ${key}:${value}, with no space.`);
  return isSpaced;
}
