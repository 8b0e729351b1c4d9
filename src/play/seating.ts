import { createAgent } from '../agents/create.ts';
import { isAgentFile } from '../agents/spec.ts';
import type { Key } from '../engine/dice.ts';
import { type AnyGame, type AnyScript, type AnyValues, rulesOf, sidesOf } from '../engine/game.ts';
import { type Match, MatchDice } from '../engine/match.ts';
import { isCodePath, loadGame, loadScript } from '../input/load-game.ts';
import { type Variant, variantValues } from '../input/variants.ts';

/** A variant with its code loaded. */
export interface LoadedVariant {
  variant: Variant;
  game: AnyGame;
  params: AnyValues;
  sides: string[];
  /** By side, for the agents that are files. */
  scripts: (AnyScript | undefined)[];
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
    return { variant, game, params, sides, scripts: variant.agents.map(({ use }) => scripts.get(use)) };
  }
}

/** Prepares the rules and seats the agents. Call `matchDice.begin` before each game. */
export function seat(
  loaded: LoadedVariant,
  key: Key,
  maxSteps: number,
): Omit<Match, 'play'> & { matchDice: MatchDice } {
  const { variant, game, params, sides, scripts } = loaded;
  const rules = rulesOf(game, params);
  const matchDice = new MatchDice(key, sides.length);
  const agents = variant.agents.map((spec, side) =>
    createAgent(spec, { game, rules, side, dice: matchDice.agents[side], maxSteps }, scripts[side]),
  );
  return { game, rules, agents, maxSteps, matchDice };
}
