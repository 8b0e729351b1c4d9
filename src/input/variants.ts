// Every variant is made here, from a base and a patch: when an experiment is read, and while a study runs.

import { type AgentSpec, agentProblem, defaultAgent, knobsOf } from '../agents/spec.ts';
import { randomListsOf } from '../armies/legal-lists.ts';
import type { Schedule } from '../armies/schedule.ts';
import { type AnyGame, type AnyScript, type AnyValues, objectionsTo, sidesOf } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';
import { changedSettings, type ScalarAt, type Settings, scalarsOf } from '../engine/param-paths.ts';
import { matchName } from '../engine/param-values.ts';
import { resolveParams, valuesOf } from '../engine/resolve-params.ts';
import type { KnobValues } from '../engine/script.ts';
import { rulebookOf } from '../rulebook/game.ts';
import { sidesProblem } from './game-faults.ts';
import { checkKnob, isKnobPath, knobPath, splitKnobPath } from './knobs.ts';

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
  /** The hashes of each user's game's own files. */
  code?: ReadonlyMap<string, string[]>;
  /** The scripts that are files, by `AgentSpec.use`. */
  scripts?: ReadonlyMap<string, AnyScript>;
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
  const { values, problems } = resolveParams(game.params, ...layers.map((layer) => withoutKnobs(game, layer)));
  if (problems.length > 0) {
    return refusal(
      problems.map(({ place: [index, ...keys], message }) => ({ message, layer: layers[Number(index)], keys })),
    );
  }
  const objections = objectionsOf(game, values, loaded);
  if (objections.length > 0) return refusal(objections.map((message) => ({ message })));
  const sides = sidesOf(game, values).map((side) => side.name);
  const seated = seatAgents(game, sides, patches, loaded.scripts);
  if (seated.problems.length > 0) return refusal(seated.problems);

  const { agents } = seated;
  const base = from.base?.variant.game === start.ref ? from.base : undefined;
  const settings = changedSettings(game.params, values, base?.values);
  const params = base === undefined ? { params: settings } : { params: base.variant.params, patch: settings };
  const variant = { name, game: start.ref, ...params, agents };
  return { variant, game, values, sides, loaded, patches, base: from.base ?? { variant, values } };
}

function withoutKnobs(game: AnyGame, layer: ParamLayer): ParamLayer {
  if (!Object.keys(layer).some((path) => isKnobPath(game, path))) return layer;
  return Object.fromEntries(Object.entries(layer).filter(([path]) => !isKnobPath(game, path)));
}

function refusal(problems: PatchProblem[]): Refusal {
  return { reason: [...new Set(problems.map(({ message }) => message))].join(' '), problems };
}

function objectionsOf(game: AnyGame, values: AnyValues, loaded: LoadedGames): string[] {
  try {
    // What is wrong with a rulebook's rules has nothing to do with any list.
    const errors = rulebookOf(game, values)?.errors ?? [];
    if (errors.length > 0) return errors;
    // A random force holds only a stand-in, which the game need not accept.
    const random = randomListsOf(game, values);
    const objections = random ? [random.problem() ?? []].flat() : objectionsTo(game, values).map(String);
    return objections.length > 0 ? objections : [sidesProblem(game, values) ?? []].flat();
  } catch (error) {
    return [`The game failed on these parameters. ${loaded.describeFailure(error)}`];
  }
}

/**
 * One agent for each side. The last layer to name one decides. What later layers forbid is added to it, and so are the
 * knobs that they set, by `with` or by a path among the parameters.
 */
export function seatAgents(
  game: AnyGame,
  sides: readonly string[],
  patches: readonly Patch[],
  scripts?: LoadedGames['scripts'],
) {
  const problems: PatchProblem[] = [];
  const paths = patches.map(({ game: other, params = [] }) =>
    [...(other?.params ?? []), ...params].flatMap((layer) =>
      Object.entries(layer)
        .filter(([path]) => isKnobPath(game, path))
        .map(([path, value]) => ({ ...splitKnobPath(path), value, layer, keys: [path] })),
    ),
  );
  for (const { side, layer, keys } of paths.flat()) {
    if (matchName(side, sides) === undefined) problems.push({ layer, keys, message: unknownName('side', side, sides) });
  }

  const agents = sides.map((side, seat): AgentSpec => {
    let spec: Partial<AgentSpec> = {};
    /** The latest first. */
    const settings: ({ knob: string; value: unknown } & Omit<PatchProblem, 'message'>)[] = [];
    for (let at = patches.length - 1; at >= 0 && spec.use === undefined; at--) {
      settings.push(...paths[at].filter((path) => matchName(path.side, sides) === side).reverse());
      for (const layer of (patches[at].agents ?? []).toReversed()) {
        if ('list' in layer && seat >= layer.list.length)
          problems.push({ layer, message: wrongLength(sides, layer.list.length) });
        const [agent, ...keys] = agentIn(layer, side, seat);
        spec = { ...agent, ...spec, forbid: [...new Set([...(agent?.forbid ?? []), ...(spec.forbid ?? [])])] };
        for (const [knob, value] of Object.entries({ ...agent?.bySide?.[side], ...agent?.with }).reverse()) {
          settings.push({ knob, value, layer, keys: [...keys, 'with', knob] });
        }
        if (spec.use === undefined) continue;
        const message = problemOf(game, sides, side, { ...spec, use: spec.use });
        if (message !== undefined) problems.push({ layer, keys, message });
        break;
      }
    }
    const { use = defaultAgent(game).use, forbid = [], with: _, bySide: _bySide, ...rest } = spec;
    const knobs: KnobValues = {};
    for (const { knob, value, ...place } of settings.reverse()) {
      const checked = checkKnob(use, knobsOf(game, use, scripts), knob, value);
      if (checked.problem === undefined) knobs[checked.name] = checked.value;
      else problems.push({ ...place, message: checked.problem });
    }
    return { use, ...(forbid.length > 0 && { forbid }), ...(settings.length > 0 && { with: knobs }), ...rest };
  });
  return { agents, problems };
}

function problemOf(game: AnyGame, sides: readonly string[], side: string, spec: AgentSpec): string | undefined {
  const { use, label, model, bySide } = spec;
  if (bySide !== undefined && !Object.hasOwn(bySide, side)) return `${label} has no knobs for the side "${side}".`;
  if (model === undefined) return agentProblem(game, use);
  const trained = model.layout.sides;
  return trained === sides.length
    ? undefined
    : `${label} was trained for ${trained} sides, and cannot play with ${sides.length}.`;
}

/** All that a study can vary by its path: the parameters, and the knobs of whoever plays each side. */
export function scalarsIn({ game, values, sides, variant, loaded }: CheckedVariant): ScalarAt[] {
  const knobs = variant.agents.flatMap((agent, side) =>
    Object.entries(knobsOf(game, agent.use, loaded.scripts)).map(([name, param]) => ({
      path: knobPath(sides[side], name),
      param,
      value: agent.with?.[name] ?? param.default,
    })),
  );
  return [...scalarsOf(game.params, values), ...knobs.filter(({ path }) => isKnobPath(game, path))];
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
