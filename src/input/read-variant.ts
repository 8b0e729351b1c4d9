import { type AnyGame, sidesOf } from '../engine/game.ts';
import { readAgentLayer } from './read-agents.ts';
import { readLayers } from './read-params.ts';
import type { UserFiles } from './user-files.ts';
import {
  type AgentLayer,
  type CheckedVariant,
  type ParamLayer,
  type Patch,
  type PatchProblem,
  patched,
  type Recipe,
  seatAgents,
} from './variants.ts';
import type { Key, Written } from './written.ts';

/** What the user wrote of a variant. Later layers win. */
interface Changes {
  game?: Written;
  params?: readonly Written[];
  agents?: readonly Written[];
}

/** A checked variant without its values, which are too large to keep for many. */
export type VariantOutline = Pick<CheckedVariant, 'variant' | 'game' | 'sides' | 'patches'>;

/**
 * Reads what the user wrote into patches, and remembers where each layer was written so that a problem gets its line.
 * A method gives `undefined` if it reported a problem.
 */
export class VariantReader {
  readonly files: UserFiles;
  /** Every sound variant that the study has tried. */
  readonly tried: VariantOutline[] = [];
  private readonly places = new WeakMap<
    object,
    { written: Written; report(keys: readonly Key[], text: string): void }
  >();
  /** The patches of those that it cannot skip. */
  private readonly needed: Patch[] = [];
  private readonly own: Required<Changes>;

  /** `own` is what the experiment itself sets. */
  constructor(files: UserFiles, own: Required<Changes>) {
    this.files = files;
    this.own = own;
  }

  async base(): Promise<CheckedVariant | undefined> {
    const { game, agents } = this.own;
    const read = await this.read({ loaded: this.files, patches: [] }, 'base', { game, agents });
    if (read !== undefined) this.warnOfRowsLeftOut(read.checked);
    return read?.checked;
  }

  /** Reads a variant of `base`, and gives its patch. */
  async patch(base: CheckedVariant, name: string, changes: Changes): Promise<Patch | undefined> {
    const { problems } = this.own.game.source;
    const { result, problems: found } = await problems.apart(() => this.read(base, name, changes));
    // What was right for the base's game may be wrong for another, and its place alone would not show why.
    const prefix = changes.game?.isGiven ? `In "${name}": ` : '';
    for (const one of found) problems.add(one.place === '' ? one : { ...one, message: prefix + one.message });
    if (result !== undefined) this.note(result.checked);
    if (result !== undefined) this.needed.push(result.patch);
    return result?.patch;
  }

  /** Reads maps of settings, for a study that puts its patches together itself. */
  async layers(game: AnyGame, maps: readonly Written[]): Promise<ParamLayer[]> {
    const layers: ParamLayer[] = [];
    for (const written of maps) {
      for (const { settings, report } of await readLayers(game, [written], this.files)) {
        this.places.set(settings, { written, report });
        layers.push(settings);
      }
    }
    return layers;
  }

  /** Tries a patch that a study has put together. With `blamed`, a refusal is reported, there if nowhere better. */
  attempt(base: CheckedVariant, name: string, patch: Patch, blamed?: Written): ReturnType<typeof patched> {
    const made = patched(base, name, patch);
    if (blamed !== undefined) this.needed.push(patch);
    if ('variant' in made) this.note(made);
    else if (blamed !== undefined) this.report(made.problems, [...base.patches, patch], blamed);
    return made;
  }

  /** Tries a patch beneath the study's own. The base must stay playable, and so must what the study cannot do without. */
  attemptUnder(base: CheckedVariant, name: string, patch: Patch, blamed: Written): void {
    const under = this.attempt(base, name, patch);
    const made = 'reason' in under ? [under] : this.needed.map((own) => patched(under, name, own));
    const refusal = made.find((one) => 'reason' in one);
    if (refusal !== undefined) blamed.report(`With ${name}, the experiment cannot be played. ${refusal.reason}`);
  }

  /** A study lays its own settings over the experiment's. `how` says what it does with these paths, as in "is swept". */
  warnOfOverruled(paths: readonly string[], how: string): void {
    for (const setting of this.own.params.flatMap((layer) => layer.members())) {
      const path = paths.find((candidate) => setting.key === candidate || setting.key.startsWith(`${candidate}.`));
      if (path !== undefined) setting.warn(`${path} ${how}, so this value of it is not used.`);
    }
  }

  warnOfUnseated(base: CheckedVariant): void {
    const isSeated = ({ variant }: VariantOutline) =>
      variant.agents.some(({ use }, side) => use === base.variant.agents[side]?.use);
    if (this.tried.length === 0 || this.tried.some(isSeated)) return;
    const given = this.own.agents.findLast((written) => written.isGiven);
    given?.warn('The study names an agent of its own for every seat, so this is not used.');
  }

  /** Who would play each variant of the study, if `patch` lay between the base and the study's own, and why they could not. */
  seatingsWith(base: CheckedVariant, patch: Patch): ReturnType<typeof seatAgents>[] {
    return (this.tried.length > 0 ? this.tried : [base]).map(({ game, sides, patches }) =>
      seatAgents(game, sides, patches.toSpliced(base.patches.length, 0, patch), this.files.scripts),
    );
  }

  private async read(from: Recipe, name: string, changes: Changes) {
    const { problems } = this.own.game.source;
    const before = problems.count;
    const patch: Patch = {};
    let ref = from.base?.variant.game;
    const names = ref === undefined || changes.game?.isGiven ? changes.game : undefined;
    if (names !== undefined) ref = await this.files.game(names);
    if (ref === undefined) return undefined;
    const game = this.files.games.get(ref) as AnyGame;
    if (names !== undefined) patch.game = { ref, params: await this.layers(game, this.own.params) };
    patch.params = await this.layers(game, changes.params ?? []);

    // Agents are given by side, so the sides must be known first. Any agent will do for that.
    const unseated = patched({ ...from, patches: [...from.patches, { ...patch }] }, name, {
      agents: [{ all: { use: 'random' } }],
    });
    const blamed = names ?? this.own.game;
    if ('reason' in unseated) {
      const isUnread = (problem: PatchProblem) => problems.count > before && problem.keys === undefined;
      this.report(
        unseated.problems.filter((problem) => !isUnread(problem)),
        [...from.patches, patch],
        blamed,
      );
    }
    const sides = 'reason' in unseated ? fixedSides(game) : unseated.sides;
    patch.agents = await this.agentLayers(game, sides, changes.agents ?? []);
    if ('reason' in unseated || problems.count > before) return undefined;

    const checked = patched(from, name, patch);
    if ('variant' in checked) return { patch, checked };
    this.report(checked.problems, [...from.patches, patch], blamed);
    return undefined;
  }

  /** A layer that later ones hide completely is not read, so its files are never run. */
  private async agentLayers(game: AnyGame, sides: string[] | undefined, given: readonly Written[]) {
    const layers: AgentLayer[] = [];
    for (const written of given.filter(({ isGiven }) => isGiven).reverse()) {
      const layer = await readAgentLayer(game, sides, written, this.files);
      this.places.set(layer, { written, report: (keys, message) => written.at(...keys).report(message) });
      layers.unshift(layer);
      const agents = 'all' in layer ? [layer.all] : 'list' in layer ? layer.list : undefined;
      if (sides !== undefined && agents?.every(({ use }) => use !== undefined)) break;
    }
    return layers;
  }

  private warnOfRowsLeftOut({ game, values, patches }: CheckedVariant): void {
    const layers = patches.flatMap((patch) => [...(patch.game?.params ?? []), ...(patch.params ?? [])]);
    this.files.sheets?.warnOfRowsLeftOut(game.params, layers, values);
  }

  private note(checked: CheckedVariant): void {
    const { variant, game, sides, patches } = checked;
    this.warnOfRowsLeftOut(checked);
    this.tried.push({ variant, game, sides, patches });
    for (const layer of patches[0].agents ?? []) {
      for (const side of 'bySide' in layer ? Object.keys(layer.bySide).filter((name) => !sides.includes(name)) : []) {
        const warning = `Some variants have no side "${side}", so this agent does not play in them.`;
        this.places.get(layer)?.written.at(side).warn(warning);
      }
    }
  }

  private report(problems: readonly PatchProblem[], patches: readonly Patch[], fallback: Written): void {
    const layers = patches.flatMap(({ game, params = [] }) => [...(game?.params ?? []), ...params]);
    const maps = layers.flatMap((layer) => this.places.get(layer)?.written ?? []);
    for (const { layer, keys, message } of problems) {
      const place = layer && this.places.get(layer);
      if (place !== undefined) place.report(keys ?? [], message);
      else ((keys === undefined && blame(maps, message)) || fallback).report(message);
    }
  }
}

/** Sides that rest on no parameter are known even when the parameters are faulty. */
function fixedSides(game: AnyGame): string[] | undefined {
  try {
    return game.sides.length === 0 ? sidesOf(game, {}).map((side) => side.name) : undefined;
  } catch {
    return undefined;
  }
}

/** An objection is to the parameters as a whole: it goes to the last setting that it names, or else the last made. */
function blame(maps: readonly Written[], objection: string): Written | undefined {
  const words = new Set(objection.split(/[^\p{L}\p{N}_]+/u));
  const named = maps.flatMap((map) => map.members()).findLast(({ key }) => words.has(key.split('.')[0]));
  return named ?? maps.findLast((map) => map.members().length > 0);
}
