import { type AnyGame, type AnyValues, objectionsTo, sidesOf } from '../engine/game.ts';
import { changedSettings } from '../engine/param-paths.ts';
import { resolveParams } from '../engine/resolve-params.ts';
import type { Variant } from './experiment.ts';
import { sidesProblem } from './game-faults.ts';
import { type AgentLayer, readAgents } from './read-agents.ts';
import { readLayers } from './read-params.ts';
import type { UserFiles } from './user-files.ts';
import type { Written } from './written.ts';

/** What the user wrote of a variant. Later layers win. */
interface Recipe {
  game: Written;
  params: readonly Written[];
  agents: readonly AgentLayer[];
}

/** A variant that can be played, with what was learnt in checking it. */
export interface CheckedVariant {
  variant: Variant;
  game: AnyGame;
  values: AnyValues;
  sides: string[];
  recipe: Recipe;
}

/** Each method gives `undefined` if it reported a problem. */
export class VariantReader {
  readonly files: UserFiles;
  /** Every sound variant that `derive` has made. */
  readonly derived: CheckedVariant[] = [];

  constructor(files: UserFiles) {
    this.files = files;
  }

  base(game: Written, params: readonly Written[], agents: readonly Written[]): Promise<CheckedVariant | undefined> {
    return this.read('base', { game, params, agents: agents.map((written) => ({ written, isInherited: false })) });
  }

  /** `from` with more parameters, other agents or another game. Agents are seated afresh, as the sides may differ. */
  async derive(
    from: CheckedVariant,
    name: string,
    changes: { game?: Written; params?: readonly Written[]; agents?: Written },
  ): Promise<CheckedVariant | undefined> {
    const inherited = from.recipe.agents.map(({ written }) => ({ written, isInherited: true }));
    const recipe = {
      game: changes.game?.isGiven ? changes.game : from.recipe.game,
      params: [...from.recipe.params, ...(changes.params ?? [])],
      agents: changes.agents ? [...inherited, { written: changes.agents, isInherited: false }] : inherited,
    };
    const checked = await (recipe.game === from.recipe.game ? this.read(name, recipe) : this.readNamed(name, recipe));
    if (checked !== undefined) this.derived.push(checked);
    return checked;
  }

  /** `base` with one agent in every seat. */
  reseat(base: CheckedVariant, agent: Written): Promise<CheckedVariant | undefined> {
    const agents = [...base.recipe.agents, { written: agent, isInherited: false }];
    return this.read(base.variant.name, { ...base.recipe, agents });
  }

  /** What was right for the base's game may be wrong for this one, and its place alone would not show why. */
  private async readNamed(name: string, recipe: Recipe): Promise<CheckedVariant | undefined> {
    const { problems } = recipe.game.source;
    const tried = await problems.apart(() => this.read(name, recipe));
    for (const problem of tried.problems) {
      problems.add(problem.place === '' ? problem : { ...problem, message: `In "${name}": ${problem.message}` });
    }
    return tried.result;
  }

  private async read(name: string, recipe: Recipe): Promise<CheckedVariant | undefined> {
    const { problems } = recipe.game.source;
    const before = problems.count;
    const ref = await this.files.game(recipe.game);
    if (ref === undefined) return undefined;
    const game = this.files.games.get(ref) as AnyGame;
    const layers = await readLayers(game, recipe.params, this.files);
    const resolved = resolveParams(game.params, ...layers.map((layer) => layer.settings));
    for (const {
      place: [index, ...keys],
      message,
    } of resolved.problems) {
      if (index === undefined) recipe.game.report(message);
      else layers[index as number].report(keys, message);
    }
    const values = problems.count === before ? resolved.values : undefined;
    const sides = values && this.playableSides(game, values, recipe);
    const agents = await readAgents(game, sides ?? fixedSides(game), recipe.agents, this.files);
    if (values === undefined || sides === undefined || problems.count > before) return undefined;
    const variant = { name, game: ref, params: changedSettings(game.params, values), agents };
    return { variant, game, values, sides, recipe };
  }

  private playableSides(game: AnyGame, values: AnyValues, recipe: Recipe): string[] | undefined {
    try {
      const objections = objectionsTo(game, values).map(String);
      for (const objection of objections) blame(recipe, objection).report(objection);
      if (objections.length > 0) return undefined;
      const problem = sidesProblem(game, values);
      if (problem !== undefined) return blame(recipe, '').report(problem);
      return sidesOf(game, values).map((side) => side.name);
    } catch (error) {
      return blame(recipe, '').report(`The game failed on these parameters. ${this.files.describeFailure(error)}`);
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
function blame({ game, params }: Recipe, objection: string): Written {
  const words = new Set(objection.split(/[^\p{L}\p{N}_]+/u));
  const named = params.flatMap((layer) => layer.members()).findLast(({ key }) => words.has(key.split('.')[0]));
  return named ?? params.findLast((layer) => layer.members().length > 0) ?? game;
}
