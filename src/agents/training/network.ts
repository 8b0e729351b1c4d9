import { deriveKey, KeyedDice } from '../../engine/dice.ts';
import { firstWeights, type Model, pack, rowCount, unpack } from '../learner/network.ts';
import {
  type Course,
  lineupsOf,
  SHARES,
  seemsContested,
  summarise,
  type Training,
  trial,
  type Version,
} from './course.ts';
import type { Task } from './tasks.ts';

const STAGES = 10;
/** No method is best in every game, so both get a short first stage, and the better goes on. */
const METHODS = ['value', 'policy'] as const;
/** `value` starts more slowly and goes further, so `policy` must lead it by this much. */
const HANDICAP = 0.15;
const RATE = 0.005;
/** Workers learn apart and are then averaged. Carrying on in the last direction makes up for the shorter step. */
const MOMENTUM = 0.8;
const ROUNDS_A_STAGE = 16;
const GAMES_A_TASK = { least: 2, most: 150 };
const SURVEY = { share: 0.04, least: 8, most: 600, maxSteps: 5000 };
/** The first stage is kept short, since a game by `value` may cost twenty by `policy`. */
const RACE = { share: 0.02, least: 500, most: 20_000 };
const RACE_TRIAL = { share: 0.02, least: 8, most: 200 };
/** A game this many times longer than usual in random play has stalled. */
const STALLED = 10;

/** A network in training. */
interface Progress {
  model: Model;
  squares: string;
  velocity: string;
}

interface Lessons {
  course: Course;
  isContested: boolean;
  /** The mean number of actions in a random game. */
  length: number;
}

/** Trains a player from nothing, or goes on from `from` at the slow pace at which that ended. */
export async function trainNetwork(course: Course, from?: Model): Promise<Training> {
  const sized = ({ share, least, most }: typeof RACE) =>
    Math.round(Math.max(least, Math.min(most, share * course.games)));
  const versionOf = (model: Model): Version => course.seats.map(() => ({ use: 'learner', model }));
  const random = course.seats.map(() => ({ use: 'random' }));
  const { design, ...found } = await course.keep('survey', async () => {
    const lineups = lineupsOf(course, false, random);
    const to = sized(SURVEY);
    const [played] = await course.run([
      { kind: 'survey', dice: `${course.name} survey`, from: 0, to, lineups, maxSteps: SURVEY.maxSteps },
    ]);
    const { design, steps } = played;
    if (design === undefined) throw new Error('A survey gave no design');
    return { design, isContested: seemsContested(played), length: steps / to };
  });
  const lessons = { course, ...found };
  const weights = pack(firstWeights(design, new KeyedDice(deriveKey(course.key, `${course.name} weights`))));
  let field = (from ? [from] : METHODS.map((method) => ({ ...design, method, weights }))).map(
    (model): Progress => ({
      model,
      squares: pack(new Float32Array(rowCount(model))),
      velocity: pack(unpack(model.weights).fill(0)),
    }),
  );

  const versions = [{ games: 0, version: from ? versionOf(from) : random }];
  const left = Math.max(0, course.games - sized(SURVEY) - (field.length - 1) * 2 * sized(RACE_TRIAL));
  const raceGames = Math.min(sized(RACE), left / (STAGES + 1));
  const stageGames = (left - field.length * raceGames) / (STAGES - 1);
  for (let stage = 0; stage < STAGES; stage++) {
    field = await course.keep(`stage ${stage}`, async () => {
      const trained = await practise(field, stage, stage === 0 ? raceGames : stageGames, from ? 0.75 : 0, lessons);
      if (trained.length === 1) return trained;
      const [first, second] = trained.map(({ model }) => versionOf(model));
      const meet = (own: Version, rival: Version) =>
        lineupsOf(course, found.isContested, own, course.isSelfPlay ? rival : undefined);
      const [a, b] = await trial(course, 'race', [meet(first, second), meet(second, first)], sized(RACE_TRIAL));
      return [trained[summarise(a, b).mean >= -HANDICAP ? 0 : 1]];
    });
    const games = Math.round(course.games - (STAGES - 1 - stage) * stageGames);
    versions.push({ games, version: versionOf(field[0].model) });
  }
  return { versions, isContested: found.isContested };
}

/** One stage for each network. `head` is the share of the schedule that counts as done before the first stage. */
async function practise(start: Progress[], stage: number, games: number, head: number, lessons: Lessons) {
  const { course, isContested, length } = lessons;
  const { least, most } = GAMES_A_TASK;
  const rounds = Math.ceil(games / SHARES / Math.max(least, Math.min(most, games / SHARES / ROUNDS_A_STAGE)));
  const lineups = lineupsOf(course, isContested && !course.isSelfPlay, [...course.seats]);
  const firstGame = (task: number) => Math.round((games * task) / (rounds * SHARES));
  const maxSteps = Math.ceil(STALLED * length) + 100;
  let field = start;
  for (let round = 0; round < rounds; round++) {
    const left = (1 - head) * (1 - (stage + round / rounds) / STAGES);
    const results = await course.run(
      field.flatMap(({ model, squares }) =>
        Array.from({ length: SHARES }, (_, share): Task => {
          const task = round * SHARES + share;
          const pace = { rate: RATE * (0.03 + left), curiosity: 0.2 + 0.8 * left };
          const dice = `${course.name} stage ${stage}`;
          const played = { dice, from: firstGame(task), to: firstGame(task + 1), lineups, maxSteps };
          return { kind: 'practice', ...played, model, squares, length, ...pace };
        }),
      ),
    );
    field = field.map(({ model, velocity }, index) => {
      const own = results.slice(index * SHARES, (index + 1) * SHARES);
      const reached = meanOf(own.map(({ weights = '' }) => weights));
      const [weights, speed] = [model.weights, velocity].map(unpack);
      for (let i = 0; i < weights.length; i++) {
        speed[i] = MOMENTUM * speed[i] + reached[i] - weights[i];
        weights[i] = reached[i] + MOMENTUM * speed[i];
      }
      const squares = pack(meanOf(own.map(({ squares = '' }) => squares)));
      return { model: { ...model, weights: pack(weights) }, squares, velocity: pack(speed) };
    });
  }
  return field;
}

function meanOf(packed: readonly string[]): Float32Array {
  const [mean, ...others] = packed.map(unpack);
  for (const other of others) for (let i = 0; i < mean.length; i++) mean[i] += other[i];
  return mean.map((sum) => sum / packed.length);
}
