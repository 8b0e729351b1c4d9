import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Model } from '../agents/learner/network.ts';
import type { AgentSpec } from '../agents/spec.ts';
import { FORMAT, type RunRecord, type VariantRecord, variantRecord } from '../findings/results.ts';
import { InputError } from '../input/problems.ts';

export const RUN_FILE = 'run.json';

/** The run stored in `folder`, or `undefined` if it holds no run.json of ours. */
export function storedRun(folder: string): RunRecord | undefined {
  return runIn(parseRun(textOf(folder) ?? ''));
}

function runIn(run: Partial<RunRecord> | undefined): RunRecord | undefined {
  return typeof run?.format === 'number' && Array.isArray(run.variants) && run.experiment
    ? unpackedRun(run as RunRecord)
    : undefined;
}

/** As it is stored: a variant that has a patch leaves out the settings of its base, and each learner's network stands once. */
export function packedRun(run: RunRecord): object {
  const packed = (variant: VariantRecord) => {
    const keys = Object.keys(variant).filter((key) => key !== 'params' || variant.patch === undefined);
    return Object.fromEntries(keys.map((key) => [key, Reflect.get(variant, key)]));
  };
  const models: Model[] = [];
  const numberOf = (model: Model) => {
    const index = models.findIndex(({ weights }) => weights === model.weights);
    return index < 0 ? models.push(model) - 1 : index;
  };
  const variants = run.variants.map((variant) => ({
    ...packed(variant),
    agents: withModels(variant.agents, numberOf),
  }));
  return { ...run, variants, ...(models.length > 0 && { models: models.map((model) => JSON.stringify(model)) }) };
}

/** Format 1 differs only in that no variant has a patch: each holds all its settings. */
export function unpackedRun({ models: texts = [], ...run }: RunRecord & { models?: string[] }): RunRecord {
  const models = texts.map((text) => JSON.parse(text));
  const restored = (variant: VariantRecord) =>
    models.length === 0
      ? variant
      : { ...variant, agents: withModels(variant.agents, (number) => models[Number(number)]) };
  const { params } = run.experiment.base ?? {};
  return {
    ...run,
    format: FORMAT,
    variants: run.variants.map((variant) =>
      variantRecord({ params, ...(restored(variant) as object) } as VariantRecord),
    ),
  };
}

/** The agents with something else in place of each network. */
function withModels(agents: readonly AgentSpec[], replace: (model: Model) => unknown): object[] {
  return agents.map(({ model, trained, ...spec }) => ({
    ...spec,
    ...(model !== undefined && { model: replace(model) }),
    ...(trained && { trained: { ...trained, players: withModels(trained.players, replace) } }),
  }));
}

function textOf(folder: string): string | undefined {
  try {
    return readFileSync(join(folder, RUN_FILE), 'utf8');
  } catch {
    return existsSync(join(folder, RUN_FILE)) ? '' : undefined;
  }
}

function parseRun(text: string): Partial<RunRecord> | undefined {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

/** The folder of the results that a user names, by that folder or by their run.json. */
export function existingFolder(path: string): string {
  const folder = basename(path) === RUN_FILE ? dirname(path) : path;
  if (!existsSync(folder)) throw new InputError(`${folder} holds no results: there is no such folder.`);
  if (statSync(folder).isDirectory()) return folder;
  throw new InputError(`${folder} holds no results: it is a file. Name the folder that a run wrote.`);
}

export function openRun(path: string): { folder: string; run: RunRecord } {
  const folder = existingFolder(path);
  const text = textOf(folder);
  if (text === undefined) throw new InputError(`${folder} holds no results: it has no ${RUN_FILE}.`);
  return { folder, run: checkedRun(text, folder) };
}

/** The run in the text of a run.json. `name` is what a refusal calls its folder or archive. */
export function checkedRun(text: string, name: string): RunRecord {
  const parsed = parseRun(text);
  // A later format may have any shape, so its number is looked at first.
  const { format = FORMAT, version } = parsed ?? {};
  if (format > FORMAT) {
    const writer = version === undefined ? 'an evenkeel that' : `evenkeel ${version}, which`;
    throw new InputError(
      `${name} was written by ${writer} is newer than this one (format ${format}). Upgrade to open it.`,
    );
  }
  const run = runIn(parsed);
  if (run === undefined) throw new InputError(`${name} holds no results: its ${RUN_FILE} is damaged.`);
  return run;
}
