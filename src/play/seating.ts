import { createAgent, withProspects } from '../agents/create.ts';
import { isAgentFile } from '../agents/spec.ts';
import { listText, tallyOf } from '../armies/catalogue.ts';
import { randomListsOf, withLists } from '../armies/legal-lists.ts';
import { listsOf, setOf } from '../armies/schedule.ts';
import type { Key } from '../engine/dice.ts';
import { type AnyGame, type AnyScript, type AnyValues, rulesOf, sidesOf } from '../engine/game.ts';
import { type Match, MatchDice } from '../engine/match.ts';
import { randomForces } from '../engine/param-forces.ts';
import { valueAt } from '../engine/param-paths.ts';
import { isCodePath, loadGame, loadScript } from '../input/load-game.ts';
import { type Variant, variantValues } from '../input/variants.ts';

/** A variant with its code loaded. */
export interface LoadedVariant {
  variant: Variant;
  /** If it has no `evaluate` and a learner plays, the learner supplies one, for the report. */
  game: AnyGame;
  /** The game as its author wrote it, which is what the agents get. */
  written?: AnyGame;
  params: AnyValues;
  sides: string[];
  /** By side, for the agents that are files. */
  scripts: (AnyScript | undefined)[];
  /** The paths of the forces that `forGame` has filled. */
  filled?: readonly string[];
}

/** The user's files that a variant runs. */
export function codeFilesOf({ game, agents }: Variant): string[] {
  return [...[game].filter(isCodePath), ...agents.filter(isAgentFile).map(({ use }) => use)];
}

/** Loads each file once, however many variants use it. */
export class VariantLoader {
  private readonly folder: string;
  private readonly games = new Map<string, AnyGame>();
  private readonly scripts = new Map<string, AnyScript>();

  constructor(folder: string) {
    this.folder = folder;
  }

  async load(variant: Variant): Promise<LoadedVariant> {
    const { games, scripts, folder } = this;
    const game = games.get(variant.game) ?? (await loadGame(variant.game, folder));
    games.set(variant.game, game);
    for (const { use } of variant.agents.filter(isAgentFile)) {
      if (!scripts.has(use)) scripts.set(use, await loadScript(use, folder));
    }
    const params = variantValues(game, variant);
    const sides = sidesOf(game, params).map((side) => side.name);
    const judged = { game: withProspects(game, variant.agents), written: game };
    return { variant, ...judged, params, sides, scripts: variant.agents.map(({ use }) => scripts.get(use)) };
  }
}

/** Games in a row often have the same set of lists, and then need their rules prepared only once. */
const lastScheduled = new WeakMap<LoadedVariant, { set: number; filled: LoadedVariant }>();

/** The variant with the lists that it has in this game. If they never change, that is the variant itself. */
export function forGame(loaded: LoadedVariant, key: Key, number: number): LoadedVariant {
  if (loaded.filled !== undefined) return loaded;
  const given = scheduled(loaded, number);
  const { game, params, filled = [] } = given;
  const random = randomListsOf(game, params);
  if (random === undefined) return given;
  const drawn = randomForces(game.params, params).map(({ path }) => path);
  return { ...given, params: random.valuesFor(key, number), filled: [...filled, ...drawn] };
}

function scheduled(loaded: LoadedVariant, number: number): LoadedVariant {
  const { schedule } = loaded.variant;
  if (schedule === undefined) return loaded;
  const set = setOf(schedule, number);
  const last = lastScheduled.get(loaded);
  if (last?.set === set) return last.filled;
  const params = withLists(loaded.game, loaded.params, schedule.forces, listsOf(schedule, set));
  const filled = { ...loaded, params, filled: schedule.forces };
  lastScheduled.set(loaded, { set, filled });
  return filled;
}

/** The lists that `forGame` chose, in words. */
export function filledLists({ filled = [], params }: LoadedVariant): string[] {
  return filled.map((path) => `${path.split('.').at(-1)}: ${listText(tallyOf(valueAt(params, path) as string[]))}`);
}

/** Prepares the rules and seats the agents. Call `matchDice.begin` before each game. */
export function seat(
  loaded: LoadedVariant,
  key: Key,
  maxSteps: number,
): Omit<Match, 'play'> & { matchDice: MatchDice } {
  const { variant, written: game = loaded.game, params, sides, scripts } = loaded;
  const rules = rulesOf(game, params);
  const matchDice = new MatchDice(key, sides.length);
  const agents = variant.agents.map((spec, side) =>
    createAgent(spec, { game, rules, side, dice: matchDice.agents[side], maxSteps }, scripts[side]),
  );
  return { game, rules, agents, maxSteps, matchDice };
}
