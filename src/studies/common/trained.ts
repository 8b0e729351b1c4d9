// The agent `trained`: before a variant is played, it trains players of its own.

import { type AgentSpec, defaultTrainee, isTrained, knobsOf } from '../../agents/spec.ts';
import { beatsRandom, GAMES_AGAINST_RANDOM, gainOver, train } from '../../agents/training/train.ts';
import type { AnyGame } from '../../engine/game.ts';
import type { Variant } from '../../input/variants.ts';
import type { Scope } from '../study.ts';

/** Independent trainings of each variant. Their spread goes into its intervals. */
const TRAININGS = 4;
const DEFAULT_GAMES = 5000;
/** The further round of training, and the games that measure its gain, as shares of the budget. */
const FURTHER = { training: 0.4, trial: 0.2 };

/** The sides that train together: all that ask for the same training. */
function groupsOf(game: AnyGame, { agents }: Variant) {
  const groups = new Map<string, { sides: number[]; use: string; games: number }>();
  for (const [side, spec] of agents.entries()) {
    if (!isTrained(game, spec) || spec.trained !== undefined) continue;
    const { agent: use = defaultTrainee(game), games = DEFAULT_GAMES } = spec;
    groups.set(`${use} ${games}`, { sides: [...(groups.get(`${use} ${games}`)?.sides ?? []), side], use, games });
  }
  return [...groups.values()];
}

/** About how many games `trainPlayers` will play. */
export function trainingGames(game: AnyGame, variant: Variant): number {
  const share = TRAININGS + FURTHER.training + 2 * FURTHER.trial;
  const checks = (use: string) =>
    Object.keys(knobsOf(game, use)).length > 0 ? 0 : 2 * TRAININGS * GAMES_AGAINST_RANDOM;
  return groupsOf(game, variant).reduce((sum, { games, use }) => sum + Math.round(share * games) + checks(use), 0);
}

/**
 * The variant's agents, with players for those that are `trained`. Every variant trains on the same dice, so that the
 * nth players of two variants differ by the rules and not by luck.
 */
export async function trainPlayers(scope: Scope, game: AnyGame, variant: Variant): Promise<AgentSpec[]> {
  const agents = [...variant.agents];
  for (const { sides, use, games } of groupsOf(game, variant)) {
    const knobs = knobsOf(game, use);
    const isLearner = Object.keys(knobs).length === 0;
    const seats = agents.map((spec): AgentSpec => {
      if (!isTrained(game, spec) || spec.trained !== undefined) return spec;
      const untrained = spec.agent ?? defaultTrainee(game);
      return { use: Object.keys(knobsOf(game, untrained)).length > 0 ? untrained : 'random', forbid: spec.forbid };
    });
    const courseOf = (name: string, budget: number) => ({
      ...scope.training(variant, `${name} of sides ${sides}`),
      games: Math.ceil(budget),
      seats,
      sides,
      isSelfPlay: true,
    });

    const results = [];
    for (let index = 0; index < TRAININGS; index++) {
      const course = courseOf(`training ${index}`, games);
      const result = await course.keep('whole', async () => {
        const { versions, isContested } = await train(course, {
          start: seats.map(() => ({ use })),
          knobs,
          isBySide: true,
        });
        const { version } = versions[versions.length - 1];
        return { version, isContested, isSound: !isLearner || (await beatsRandom(course, isContested, version)) };
      });
      results.push(result);
    }

    const [{ version, isContested }] = results;
    const further = courseOf('further', FURTHER.training * games);
    const furtherGain = await further.keep('whole', async () => {
      const fixed = seats.map((seat, side) =>
        sides.includes(side) ? { ...version[side], forbid: seat.forbid } : seat,
      );
      const course = { ...further, seats: fixed, isSelfPlay: false };
      const { versions } = await train(course, { start: version, knobs, isBySide: true });
      return gainOver(course, isContested, versions[versions.length - 1].version, version, FURTHER.trial * games);
    });

    if (results.some(({ isSound }) => !isSound)) {
      scope.warn(
        `A learner trained for "${variant.name}" has not beaten random play, so these figures say little of real players. ` +
          `Either the choices hardly matter, or it needs more games, as in { use: trained, games: ${4 * games} }.`,
      );
    }
    for (const side of sides) {
      agents[side] = {
        ...agents[side],
        trained: { players: results.map(({ version }) => version[side]), furtherGain },
      };
    }
  }
  return agents;
}
