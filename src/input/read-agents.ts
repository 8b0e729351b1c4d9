import {
  type AgentSpec,
  agentNames,
  agentProblem,
  isAgentFile,
  isTrained,
  iterationsOf,
  knobsOf,
  LEARNER,
  scriptNamed,
} from '../agents/spec.ts';
import type { AnyGame } from '../engine/game.ts';
import { unknownName } from '../engine/nearest.ts';
import { checkScalar, isRecord, matchName } from '../engine/param-values.ts';
import type { KnobValues } from '../engine/script.ts';
import { checkKnob } from './knobs.ts';
import { GAMES } from './limits.ts';
import { isCodePath } from './load-game.ts';
import { readNumber } from './numbers.ts';
import { agentOfPlayer, doubtsAbout, isPlayerPath, readPlayer, rulesOfPlayer } from './player-file.ts';
import { refTo } from './text-file.ts';
import type { UserFiles } from './user-files.ts';
import { type AgentLayer, type CheckedVariant, wrongLength } from './variants.ts';
import type { Written } from './written.ts';

const KEYS = ['use', 'forbid', 'with', 'games', 'agent', 'guide'];
const TRAINING_GAMES = { ...GAMES, min: 100 };

/** Without `sides`, which faulty parameters hide, only the agents' names are checked. */
export async function readAgentLayer(
  game: AnyGame,
  sides: readonly string[] | undefined,
  written: Written,
  files: UserFiles,
): Promise<AgentLayer> {
  if (isOneAgent(written.value, sides)) return { all: (await readAgent(game, written, files)) ?? {} };
  const members = written.members();
  if (Array.isArray(written.value)) {
    if (sides !== undefined && members.length !== sides.length) written.report(wrongLength(sides, members.length));
    const list: Partial<AgentSpec>[] = [];
    for (const member of members) list.push((await readAgent(game, member, files)) ?? {});
    return { list };
  }
  const bySide: [string, Partial<AgentSpec>][] = [];
  for (const member of members.filter((each) => !isSpacedName(each, game, sides))) {
    const side = sides && (matchName(member.key, sides) ?? member.report(unknownName('side', member.key, sides)));
    const agent = await readAgent(game, member, files);
    if (side !== undefined && agent !== undefined) bySide.push([side, agent]);
  }
  return { bySide: Object.fromEntries(bySide) };
}

/** `undefined` means that a problem was reported. */
export async function readAgent(
  game: AnyGame,
  written: Written,
  files: UserFiles,
): Promise<Partial<AgentSpec> | undefined> {
  if (!isRecord(written.value)) return readUse(game, written, files);
  const { problems } = written.source;
  const before = problems.count;
  for (const member of written.members()) {
    if (!KEYS.includes(member.key) && !isSpacedName(member, game)) member.report(unknownName('key', member.key, KEYS));
  }
  const forbid = readForbid(written.at('forbid'));
  const agent: Partial<AgentSpec> | undefined = written.at('use').isGiven
    ? await readUse(game, written.at('use'), files)
    : {};
  if (agent === undefined) return undefined;
  const knobs = readKnobs(game, written.at('with'), agent.use, files);
  const extras = { ...readTraining(game, written, agent), ...readGuide(game, written.at('guide'), agent, files) };
  if (problems.count > before) return undefined;
  return { ...agent, forbid, ...(knobs && { with: { ...agent.with, ...knobs } }), ...extras };
}

async function readUse(game: AnyGame, written: Written, files: UserFiles): Promise<AgentSpec | undefined> {
  const given = written.text("an agent's name or the path of its file");
  if (given === undefined) return undefined;
  if (isPlayerPath(given) && scriptNamed(game, given) === undefined) return readPlayerAgent(game, written, files);
  const problem = isCodePath(given) ? undefined : agentProblem(game, given);
  if (problem !== undefined) return written.report(problem);
  const use = isCodePath(given) ? await files.script(written) : given;
  return use === undefined ? undefined : { use };
}

async function readPlayerAgent(game: AnyGame, written: Written, files: UserFiles): Promise<AgentSpec | undefined> {
  const agent = openPlayer(game, written, files);
  if (agent === undefined) return undefined;
  const use = isAgentFile(agent) ? await files.script(written.standIn(agent.use)) : agent.use;
  if (use === undefined) return undefined;
  const knobs = knobsOf(game, use, files.scripts);
  const [problem] = [agent.with ?? {}, ...Object.values(agent.bySide ?? {})]
    .flatMap(Object.entries)
    .flatMap(([name, value]) => checkKnob(use, knobs, name, value).problem ?? []);
  return problem === undefined
    ? { ...agent, use }
    : written.report(`${agent.label} does not fit its script. ${problem}`);
}

function openPlayer(game: AnyGame, written: Written, files: UserFiles): AgentSpec | undefined {
  const player = readPlayer(written, game);
  if (player === undefined) return undefined;
  const name = refTo(written.file(), files.folder).replace(/^\.\//, '');
  files.players.push({ player, name, written });
  return agentOfPlayer(player, name);
}

/** Warns of each player's file that was trained on other rules than the base's, or that never learned the game. */
export function warnOfPlayers({ game, values, variant }: CheckedVariant, files: UserFiles): void {
  for (const { player, name, written } of files.players) {
    const rules = player.game === game.name ? rulesOfPlayer(game, values, files.code.get(variant.game)) : player.rules;
    for (const doubt of doubtsAbout(player, name, rules)) written.warn(doubt);
  }
}

/** With no `use`, they are checked once it is known whose they are. */
function readKnobs(game: AnyGame, written: Written, use: string | undefined, files: UserFiles): KnobValues | undefined {
  if (!written.isGiven) return undefined;
  if (!isRecord(written.value)) return written.mustBe('a map of knobs, such as { holdAt: 25 }');
  if (use === undefined) return written.value as KnobValues;
  const knobs: KnobValues = {};
  for (const member of written.members()) {
    const checked = checkKnob(use, knobsOf(game, use, files.scripts), member.key, member.value);
    if (checked.problem === undefined) knobs[checked.name] = checked.value;
    else member.report(checked.problem);
  }
  return knobs;
}

function readTraining(game: AnyGame, written: Written, spec: Partial<AgentSpec>): Partial<AgentSpec> {
  const training: Partial<AgentSpec> = {};
  for (const member of [written.at('games'), written.at('agent')].filter(({ isGiven }) => isGiven)) {
    if (!isTrained(game, spec)) member.report(`${member.key} goes only with "use: trained".`);
    else if (member.key === 'games') {
      const checked = checkScalar(TRAINING_GAMES, member.name, readNumber(member.value, TRAINING_GAMES));
      if (checked.problem === undefined) training.games = Number(checked.value);
      else member.report(checked.problem);
    } else {
      const names = [...agentNames(game).filter((name) => Object.keys(knobsOf(game, name)).length > 0), LEARNER];
      const given = member.text("a script's name, or learner");
      if (given === undefined) continue;
      training.agent = matchName(given, names) ?? member.report(unknownName('agent to train:', given, names));
    }
  }
  return training;
}

function readGuide(game: AnyGame, written: Written, { use = '' }: Partial<AgentSpec>, files: UserFiles) {
  if (!written.isGiven) return undefined;
  if (iterationsOf(use) === undefined) return written.report('guide goes only with mcts, as in "use: mcts:200".');
  const guide = openPlayer(game, written, files);
  if (guide === undefined) return undefined;
  if (guide.model === undefined)
    return written.report(`Only a learner can guide mcts, and ${guide.label} holds knobs.`);
  return { model: guide.model, label: `${use} guided by ${guide.label}` };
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
