// Every variant is made here, from a base and a patch: when an experiment is read, and while a study runs.

import { type AgentSpec, agentProblem, defaultAgent } from '../agents/spec.ts';
import { randomListsOf } from '../armies/legal-lists.ts';
import type { Schedule } from '../armies/schedule.ts';
import { type AnyGame, type AnyValues, objectionsTo, sidesOf } from '../engine/game.ts';
import { changedSettings, type Settings } from '../engine/param-paths.ts';
import { resolveParams, valuesOf } from '../engine/resolve-params.ts';
import { sidesProblem } from './game-faults.ts';

/** One way to play: plain data, checked, and enough for any worker to play it. */
export interface Variant {
  name: string;
  /** A built-in game's name, or a path from the experiment's folder that starts with `./` or `../`. */
  game: string;
  /** What its base changes of the game's defaults. All variants of one base share this object, which may be large. */
  params: Settings;
  /** What it changes of its base. Use `variantValues` to see both together. */
  patch?: Settings;
  /** One for each side. */
  agents: AgentSpec[];
  /** The values that a study gave it, by path. Each becomes a `param.<path>` column of the win rates. */
  swept?: Record<string, string | number | boolean>;
  /** Lists that take the place of some forces, game by game. */
  schedule?: Schedule;
}

export function variantValues(game: AnyGame, { params, patch }: Variant): AnyValues {
  return valuesOf(game.params, params, patch);
}

/** Settings by path or in groups. Sheets have been read into cells. */
export type ParamLayer = Readonly<Record<string, unknown>>;

/** One agent for all, a list by seat, or some by their side's name. One with no `use` only adds to those beneath it. */
export type AgentLayer =
  | { all: Partial<AgentSpec> }
  | { list: readonly Partial<AgentSpec>[] }
  | { bySide: Readonly<Record<string, Partial<AgentSpec>>> };

/** Changes to make to any variant, as plain data. Later layers win. */
export interface Patch {
  /** Another game, with the experiment's own settings as they read for that game. */
  game?: { ref: string; params: readonly ParamLayer[] };
  params?: readonly ParamLayer[];
  agents?: readonly AgentLayer[];
}

/** The games that have been loaded, by `Variant.game`. */
export interface LoadedGames {
  games: ReadonlyMap<string, AnyGame>;
  describeFailure(error: unknown): string;
}

/** What a variant is made from. */
export interface Recipe {
  loaded: LoadedGames;
  patches: readonly Patch[];
  /** The variant that the others are stored against. Without one, the next variant made is a base itself. */
  base?: Pick<CheckedVariant, 'variant' | 'values'>;
}

/** A variant that can be played, with what was learnt in checking it. */
export interface CheckedVariant extends Recipe {
  variant: Variant;
  game: AnyGame;
  values: AnyValues;
  sides: string[];
}

export interface PatchProblem {
  message: string;
  /** The layer at fault and the keys within it, where one can be blamed. */
  layer?: ParamLayer | AgentLayer;
  keys?: readonly (string | number)[];
}

/** A variant that cannot be played. */
export interface Refusal {
  /** In whole sentences. */
  reason: string;
  problems: PatchProblem[];
}

/** `from` with a patch laid over it. The agents are seated afresh, since the sides may differ. */
export function patched(from: Recipe, name: string, patch: Patch): CheckedVariant | Refusal {
  const { loaded } = from;
  const patches = [...from.patches, patch];
  const start = patches.findLast(({ game }) => game !== undefined)?.game as NonNullable<Patch['game']>;
  const game = loaded.games.get(start.ref) as AnyGame;
  const layers = [...start.params, ...patches.flatMap(({ params = [] }) => params)];
  const { values, problems } = resolveParams(game.params, ...layers);
  if (problems.length > 0) {
    return refusal(
      problems.map(({ place: [index, ...keys], message }) => ({ message, layer: layers[Number(index)], keys })),
    );
  }
  const objections = objectionsOf(game, values, loaded);
  if (objections.length > 0) return refusal(objections.map((message) => ({ message })));
  const sides = sidesOf(game, values).map((side) => side.name);
  const seated = seatAgents(game, sides, patches);
  if (seated.problems.length > 0) return refusal(seated.problems);

  const { agents } = seated;
  const base = from.base?.variant.game === start.ref ? from.base : undefined;
  const settings = changedSettings(game.params, values, base?.values);
  const params = base === undefined ? { params: settings } : { params: base.variant.params, patch: settings };
  const variant = { name, game: start.ref, ...params, agents };
  return { variant, game, values, sides, loaded, patches, base: from.base ?? { variant, values } };
}

function refusal(problems: PatchProblem[]): Refusal {
  return { reason: [...new Set(problems.map(({ message }) => message))].join(' '), problems };
}

function objectionsOf(game: AnyGame, values: AnyValues, loaded: LoadedGames): string[] {
  try {
    // A random force holds only a stand-in, which the game need not accept.
    const random = randomListsOf(game, values);
    const objections = random ? [random.problem() ?? []].flat() : objectionsTo(game, values).map(String);
    return objections.length > 0 ? objections : [sidesProblem(game, values) ?? []].flat();
  } catch (error) {
    return [`The game failed on these parameters. ${loaded.describeFailure(error)}`];
  }
}

/** One agent for each side. The last layer to name one decides, and what later layers forbid is added to it. */
export function seatAgents(game: AnyGame, sides: readonly string[], patches: readonly Patch[]) {
  const layers = patches.flatMap(({ agents = [] }) => agents).reverse();
  const problems: PatchProblem[] = [];
  const agents = sides.map((side, seat): AgentSpec => {
    let spec: Partial<AgentSpec> = {};
    for (const layer of layers) {
      if ('list' in layer && seat >= layer.list.length)
        problems.push({ layer, message: wrongLength(sides, layer.list.length) });
      const [agent, ...keys] = agentIn(layer, side, seat);
      spec = { ...agent, ...spec, forbid: [...new Set([...(agent?.forbid ?? []), ...(spec.forbid ?? [])])] };
      if (spec.use === undefined) continue;
      const message = agentProblem(game, spec.use);
      if (message !== undefined) problems.push({ layer, keys, message });
      break;
    }
    const { use = defaultAgent(game).use, forbid = [], ...rest } = spec;
    return forbid.length === 0 ? { use, ...rest } : { use, forbid, ...rest };
  });
  return { agents, problems };
}

function agentIn(
  layer: AgentLayer,
  side: string,
  seat: number,
): [Partial<AgentSpec> | undefined, ...(string | number)[]] {
  if ('all' in layer) return [layer.all];
  if ('list' in layer) return [layer.list[seat], seat];
  return [Object.hasOwn(layer.bySide, side) ? layer.bySide[side] : undefined, side];
}

export function wrongLength(sides: readonly string[], length: number): string {
  return `Give one agent for each side (${sides.join(', ')}), or one for all, not a list of ${length}.`;
}
