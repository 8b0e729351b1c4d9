import { type AgentSpec, agentNames, agentProblem, defaultAgent } from '../agents/spec.ts';
import type { AnyGame } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';
import { isRecord, matchName } from '../engine/param-values.ts';
import { isCodePath } from './load-game.ts';
import type { UserFiles } from './user-files.ts';
import type { Written } from './written.ts';

const KEYS = ['use', 'forbid'];

export interface AgentLayer {
  written: Written;
  /** It was checked against another variant's sides, so it may seat some that this one lacks. */
  isInherited: boolean;
}

/** One agent for each side, later layers first. Without `sides`, which faulty parameters hide, only names are checked. */
export async function readAgents(
  game: AnyGame,
  sides: readonly string[] | undefined,
  layers: readonly AgentLayer[],
  files: UserFiles,
): Promise<AgentSpec[]> {
  const seats = (sides ?? []).map((): Partial<AgentSpec> => ({}));
  for (const layer of layers.filter(({ written }) => written.isGiven).reverse()) {
    const { written } = layer;
    if (sides !== undefined && seats.every((seat) => seat.use !== undefined)) break;
    if (isOneAgent(written.value, sides)) {
      const agent = await readAgent(game, written, files);
      for (const seat of seats) fill(seat, agent);
      continue;
    }
    const isList = Array.isArray(written.value);
    if (isList && sides !== undefined) checkLength(layer, sides);
    for (const [index, member] of written.members().entries()) {
      if (!isList && isSpacedName(member, game, sides)) continue;
      const side = isList ? index : sideOf(member, sides, layer.isInherited);
      const seat = side === undefined ? undefined : seats[side];
      if (layer.isInherited && (seat === undefined || seat.use !== undefined)) continue;
      const agent = await readAgent(game, member, files);
      if (seat !== undefined) fill(seat, agent);
    }
  }
  return seats.map(({ use = defaultAgent(game).use, forbid = [] }) =>
    forbid.length === 0 ? { use } : { use, forbid },
  );
}

/** A later layer that only forbids leaves the choice of agent to those beneath it, and adds to what they forbid. */
function fill(seat: Partial<AgentSpec>, agent: Partial<AgentSpec> | undefined): void {
  if (seat.use !== undefined || agent === undefined) return;
  seat.use = agent.use;
  seat.forbid = [...new Set([...(agent.forbid ?? []), ...(seat.forbid ?? [])])];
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

function checkLength({ written, isInherited }: AgentLayer, sides: readonly string[]): void {
  const { length } = written.members();
  if (length === sides.length || (isInherited && length > sides.length)) return;
  written.report(`Give one agent for each side (${sides.join(', ')}), or one for all, not a list of ${length}.`);
}

function sideOf(member: Written, sides: readonly string[] | undefined, isInherited: boolean): number | undefined {
  if (sides === undefined) return undefined;
  const name = matchName(member.key, sides);
  if (name !== undefined) return sides.indexOf(name);
  if (isInherited) member.warn(`Some variants have no side "${member.key}", so this agent does not play in them.`);
  else member.report(unknownName('side', member.key, sides));
  return undefined;
}
