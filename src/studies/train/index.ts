import { z } from 'zod';
import {
  type AgentSpec,
  agentLabel,
  defaultAgent,
  defaultTrainee,
  isTrained,
  knobsOf,
  LEARNER,
  scriptNamed,
} from '../../agents/spec.ts';
import { type Course, lineupsOf, summarise, trial, type Version } from '../../agents/training/course.ts';
import type { TaskResult } from '../../agents/training/tasks.ts';
import { beatsRandom, train } from '../../agents/training/train.ts';
import { rivalsOf } from '../../engine/game.ts';
import type { Knobs } from '../../engine/script.ts';
import type { Figure } from '../../findings/rows.ts';
import { GAMES } from '../../input/limits.ts';
import { type Player, playerText, rulesOfPlayer } from '../../input/player-file.ts';
import { readAgent } from '../../input/read-agents.ts';
import { agentSchema, numberSchema } from '../../input/schema-parts.ts';
import type { CheckedVariant } from '../../input/variants.ts';
import { meanInterval, shareInterval } from '../../stats/intervals.ts';
import type { Summary } from '../../stats/sample.ts';
import { playable } from '../common/keys.ts';
import { defineStudy, type Scope } from '../study.ts';
import { AFTER, BEFORE, type TrainingRow, type TrainRecord, trainView } from './view.ts';

interface TrainStudy {
  kind: 'train';
  agent: AgentSpec;
  against?: AgentSpec;
  games?: number;
  bySide: boolean;
}

/** Games that train nothing, as shares of the budget and within limits. */
const MEASURING = {
  curve: { share: 0.015, least: 40, most: 400 },
  result: { share: 0.1, least: 200, most: 4000 },
  allKnobs: { share: 0.2, least: 200, most: 8000 },
  balance: { share: 0.05, least: 100, most: 2000 },
};
const CURVE_POINTS = 8;
const LEAST_GAMES_A_KNOB = 60;

export default defineStudy({
  schema: z
    .strictObject({
      agent: agentSchema
        .optional()
        .describe(
          "A script with knobs, learner, or a player.json to go on from. The default is the experiment's script if it has knobs",
        ),
      against: agentSchema.optional().describe('The agent to beat. The default is its own earlier versions'),
      games: numberSchema(GAMES).optional().describe("The budget. The default is the experiment's games"),
      bySide: z.boolean().optional().describe('Give each side knobs of its own. The default is one set for all'),
    })
    .describe("Improve a script's knobs, or teach the learner the game, and write player.json"),
  refuses: { precision: 'Its budget is games.' },

  async read({ games, bySide = false }, written, base, reader): Promise<TrainStudy | undefined> {
    const { game, loaded } = base;
    const given = written.at('agent');
    const isLearner = given.value === LEARNER && scriptNamed(game, LEARNER) === undefined;
    const agent = given.isGiven && !isLearner ? await readAgent(game, given, reader.files) : {};
    const rival = written.at('against').isGiven ? await readAgent(game, written.at('against'), reader.files) : {};
    if (agent === undefined || rival === undefined) return undefined;
    const hasKnobs = (use: string) => Object.keys(knobsOf(game, use, loaded.scripts)).length > 0;
    const [{ use: own }] = base.variant.agents;
    const { use = isLearner ? LEARNER : hasKnobs(own) ? own : defaultTrainee(game) } = agent;
    const isScript = hasKnobs(use);
    if (!isScript && (use !== LEARNER || scriptNamed(game, use) !== undefined)) {
      return given.report(
        `The agent "${use}" has no knobs to train. Declare some with script({ … }, …), or train the learner.`,
      );
    }
    if (bySide && !isScript) written.at('bySide').warn('A learner always learns each side, so bySide is not needed.');
    const against = written.at('against').isGiven ? { ...defaultAgent(game), ...rival } : undefined;
    if ([against, ...base.variant.agents].some((spec) => spec !== undefined && isTrained(game, spec))) {
      return written.report('train cannot go with the agent "trained". Name the player.json of an earlier run.');
    }
    if (against !== undefined && base.sides.length < 2) {
      return written.at('against').report(`${game.name} has one side, so there is nobody to play against.`);
    }
    const start = isScript || agent.model ? { ...agent, use } : { use: 'random' };
    for (const all of against ? [start, against] : [start]) {
      if ('reason' in reader.attempt(base, BEFORE, { agents: [{ all }] }, written)) return undefined;
    }
    return { kind: 'train', agent: { ...agent, use }, against, games, bySide };
  },

  run,
  tables: { training: { file: 'training.csv', columns: ['games', 'opponent', 'score', 'ci_low', 'ci_high'] } },
  files: ({ player }) => [{ path: 'player.json', content: playerText(player) }],
  view: trainView,
});

/** The agent in every seat. What the experiment forbids to a side stays forbidden, and knobs that it set stay set. */
function seated(base: CheckedVariant, all: AgentSpec): Version {
  return playable(base, BEFORE, { agents: [{ all }] }).variant.agents.map((spec, side) => {
    const own = base.variant.agents[side];
    const forbid = [...new Set([...(own.forbid ?? []), ...(spec.forbid ?? [])])];
    const knobs = own.use === spec.use && own.with && { with: { ...own.with, ...spec.with } };
    return { ...spec, ...knobs, ...(forbid.length > 0 && { forbid }) };
  });
}

async function run(plan: TrainStudy, scope: Scope) {
  const { base, experiment } = scope;
  const { game, sides } = base;
  const { agent, against, games = experiment.games } = plan;
  const knobs = knobsOf(game, agent.use, base.loaded.scripts);
  const isLearner = Object.keys(knobs).length === 0;
  const size = ({ share, least, most }: typeof MEASURING.curve) =>
    Math.round(Math.max(least, Math.min(most, share * games)));
  const [curve, result, allKnobs, balance] = Object.values(MEASURING).map(size);
  scope.plan(games + CURVE_POINTS * curve + 2 * result + (isLearner ? 0 : allKnobs) + 2 * balance);

  const start = seated(base, isLearner && !agent.model ? { ...agent, use: 'random' } : agent);
  const script = isLearner && Object.keys(game.agents ?? {}).length > 0 ? defaultAgent(game) : undefined;
  const rivals = (against ?? script) ? seated(base, against ?? (script as AgentSpec)) : start;
  const course: Course = {
    ...scope.training(base.variant, 'train'),
    games,
    seats: against ? rivals : start,
    sides: [...sides.keys()],
    isSelfPlay: against === undefined,
  };
  const isBySide = plan.bySide || new Set(start.map((spec) => JSON.stringify(spec.with))).size > 1;
  const { versions, isContested } = await train(course, { start, knobs, isBySide });
  const { version } = versions[versions.length - 1];
  const opponent = isContested ? agentLabel(rivals[0]) : 'the game';
  // A spoiler seldom wins, so its seat would only drag an even score below a half.
  const contest = { ...course, sides: rivalsOf(game, base.values) };
  const play = (name: string, players: Version[], count: number) =>
    course.keep(name, () =>
      trial(
        course,
        name.replace(/ without .*/, ''),
        players.map((own) => lineupsOf(contest, isContested, own, rivals)),
        count,
      ),
    );

  // A new learner is set beside the game's script, if there is one, since anything beats random play.
  const before = script !== undefined && !agent.model ? seated(base, script) : start;
  const points = await play(
    'curve',
    versions.slice(0, -1).map((each) => each.version),
    curve,
  );
  const [after, earlier] = await play('result', [version, before], result);
  const training = [...points, after].map((played, index): TrainingRow => {
    const { value: score, low: ci_low, high: ci_high } = scoreOf(played);
    return { games: versions[index].games, opponent, score, ci_low, ci_high };
  });

  const changes = changesOf(knobs, versions[0].version, version, isBySide && isContested ? sides : undefined);
  const each = Math.min(result, Math.max(LEAST_GAMES_A_KNOB, allKnobs / Math.max(1, changes.length)));
  const knobRows: TrainRecord['knobs'] = [];
  for (const { without, ...change } of changes) {
    const [undone] = await play(`result without ${change.name}`, [without], each);
    knobRows.push({
      ...change,
      worth: figureOf(summarise({ ...after, scores: after.scores.slice(0, undone.scores.length) }, undone)),
    });
  }

  const isSound = isLearner ? await beatsRandom(course, isContested, version) : undefined;
  if (isSound === false) {
    scope.warn('The learner has not beaten random play. Either the choices hardly matter, or it needs more games.');
  }
  const labelled = version.map((spec, side) => ({
    ...spec,
    forbid: start[side].forbid,
    label: `trained ${agent.use}`,
  }));
  const variants = [
    { ...base.variant, name: BEFORE, agents: before },
    { ...base.variant, name: AFTER, agents: labelled },
  ];
  await scope.play(variants.map((variant) => ({ variants: [variant], from: 0, to: balance })));

  const [{ model, with: values }] = version;
  const bySide = Object.fromEntries(sides.map((side, index) => [side, version[index].with ?? {}]));
  const player: Player = {
    game: game.name,
    rules: rulesOfPlayer(game, base.values, base.loaded.code?.get(base.variant.game)),
    games,
    seed: experiment.seed,
    agent: agent.use,
    ...(isLearner ? { beatsRandom: isSound, model } : isBySide ? { bySide } : { knobs: values }),
  };
  const record: TrainRecord = {
    kind: 'train',
    player,
    opponent: isContested ? opponent : undefined,
    isSelfPlay: course.isSelfPlay,
    before: { label: agentLabel(before[0]), score: scoreOf(earlier) },
    trials: after.scores.length,
    gain: figureOf(summarise(after, earlier)),
    knobs: knobRows,
    actions: actionsOf(after, earlier),
  };
  const conclusions = [{ name: 'gain from training', ...record.gain, isRate: true, isDifference: true }];
  return { record, tables: { training }, conclusions, subjects: [AFTER], poolsVariants: true };
}

/** Each knob that differs, with the trained player as it would be with that one knob put back. */
function changesOf(knobs: Knobs, start: Version, end: Version, sides: readonly string[] | undefined) {
  return Object.entries(knobs).flatMap(([name, { doc }]) => {
    const shown = (version: Version) =>
      sides === undefined || version.every((spec) => spec.with?.[name] === version[0].with?.[name])
        ? String(version[0].with?.[name])
        : sides.map((side, index) => `${version[index].with?.[name]} as ${side}`).join(', ');
    const without = end.map((spec, side) => ({
      ...spec,
      with: { ...spec.with, [name]: start[side].with?.[name] ?? 0 },
    }));
    return shown(start) === shown(end) ? [] : [{ name, doc, from: shown(start), to: shown(end), without }];
  });
}

function actionsOf(after: TaskResult, before: TaskResult): TrainRecord['actions'] {
  const useOf = ({ usage, scores: { length: count } }: TaskResult, kind: string): Summary => {
    const [, sum = 0, squares = 0] = usage.find((row) => row[0] === kind) ?? [];
    return { count, mean: sum / count, variance: Math.max(0, squares - (sum * sum) / count) / (count - 1) };
  };
  const kinds = new Set([...after.usage, ...before.usage].map(([kind]) => kind));
  return [...kinds]
    .sort()
    .map((kind) => ({ kind, before: figureOf(useOf(before, kind)), after: figureOf(useOf(after, kind)) }));
}

function figureOf(summary: Summary): Figure & { value: number } {
  return { value: summary.mean, low: null, high: null, ...meanInterval(summary) };
}

function scoreOf(played: TaskResult) {
  const summary = summarise(played);
  return { value: summary.mean, ...shareInterval(summary) };
}
