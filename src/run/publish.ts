import { join, posix, relative, sep } from 'node:path';
import { hasFigures, type Results, type RunRecord } from '../findings/results.ts';
import type { GameRow } from '../findings/rows.ts';
import type { LoadedExperiment } from '../input/experiment.ts';
import { InputError } from '../input/problems.ts';
import type { GameLines } from '../play/game-lines.ts';
import { commonFiles, csvLines, gamesCsv } from '../report/csv.ts';
import { earlierRun } from '../store/history.ts';
import { INPUTS_FILE, type Inputs, packInputs } from '../store/kept-inputs.ts';
import { type NewFile, PARTIAL, ResultsFolder } from '../store/results-folder.ts';
import { checksumOf, parseResults, RESULTS_FILE, resultsText, storedResults } from '../store/stored-results.ts';
import { existingFolder, openRun, packedRun, RUN_FILE, storedRun, unpackedRun } from '../store/stored-run.ts';
import { type LoadedStudies, presentationOf, studiesOf, studyFiles } from '../studies/index.ts';

export interface Publication {
  loaded: LoadedExperiment;
  results: Results;
  /** Whether to make charts and the report. */
  report: boolean;
  /** The lines of games.csv, if it is wanted. */
  gameLines: GameLines | undefined;
  /** The user's files, as they were when the run began. */
  inputs: Inputs;
}

export interface Published {
  /** The folder that holds the files. */
  path: string;
  /** What became of a finished run that was there before. */
  earlier?: 'same' | 'kept';
}

/** Writes a run's files. Unfinished results never replace finished ones. */
export async function publish(folder: ResultsFolder, publication: Publication): Promise<Published> {
  const isAside = !publication.results.run.complete && storedRun(folder.path)?.complete === true;
  const target = isAside ? join(folder.path, PARTIAL) : folder.path;
  const files = await filesOf(publication, target);
  if (isAside) {
    await folder.replace(within(PARTIAL, files), (path) => !path.startsWith(`${PARTIAL}/`));
    return { path: target };
  }
  // The earlier run goes into the history in the same swap that replaces it, so a kill can neither lose nor double it.
  const earlier = earlierRun(folder.path, publication.results);
  await folder.replace(typeof earlier === 'object' ? [earlier, ...files] : files);
  return { path: target, earlier: typeof earlier === 'object' ? 'kept' : earlier };
}

function within(subfolder: string, files: NewFile[]): NewFile[] {
  return files.map(({ path, content }) => ({ path: `${subfolder}/${path}`, content }));
}

/** Makes the charts and the report again from the results stored at `path`, and gives their folder. */
export async function republish(path: string): Promise<string> {
  // Opening the folder finishes a swap that was cut short, so the results are read only afterwards.
  const folder = new ResultsFolder(existingFolder(path), 'report');
  try {
    const { run } = openRun(folder.path);
    (await import('../store/run-shape.ts')).checkShape(run, join(folder.path, RUN_FILE));
    const results = storedResults(folder.path, run);
    if (!hasFigures(results)) throw new InputError(`${folder.path} holds no finished game to report on.`);
    const files = await reportFiles(results);
    const kept = (run.files ?? []).filter((name) => !isReportFile(name));
    run.files = [...kept, ...files.map((file) => file.path)];
    await folder.replace([...files, runFile(run)], (name) => name !== RUN_FILE && !isReportFile(name));
    return folder.path;
  } finally {
    folder.release();
  }
}

function isReportFile(path: string): boolean {
  return path.startsWith('charts/') || path === 'report.html' || path === 'report.md';
}

async function reportFiles(results: Results): Promise<NewFile[]> {
  const presentation = presentationOf(results, await studiesOf(results.run.experiment));
  return (await import('../report/report-files.ts')).reportFiles(results, presentation);
}

async function filesOf(publication: Publication, target: string): Promise<NewFile[]> {
  const { results, report, inputs } = publication;
  const { run } = results;
  const files = scopeFiles(publication, await studiesOf(run.experiment), target, '');
  const stored = resultsText(results);
  run.checksum = checksumOf(stored);
  files.push({ path: RESULTS_FILE, content: `${stored}\n` });
  if (inputs.size > 0) files.push({ path: INPUTS_FILE, content: packInputs(inputs) });
  // Made from what is stored, so that `evenkeel report` gives the very same bytes.
  if (report)
    files.push(...(await reportFiles(parseResults(unpackedRun(JSON.parse(JSON.stringify(packedRun(run)))), stored))));
  return withRunFile(files, run);
}

/** The tables of the scope at `path`, and the folder of each repeat within it. */
function scopeFiles(publication: Publication, studies: LoadedStudies, root: string, path: string): NewFile[] {
  const { loaded, results, gameLines } = publication;
  const { run, repeats = [] } = results;
  if (Object.keys(run.rules.files).length > 0) {
    run.folder = relative(join(root, path), loaded.folder).split(sep).join('/') || '.';
  }
  const nested = repeats.flatMap((repeat) => {
    const files = scopeFiles({ ...publication, results: repeat }, studies, root, posix.join(path, repeat.folder));
    return within(repeat.folder, withRunFile(files, repeat.run));
  });
  const games =
    gameLines === undefined ? [] : [gamesFile(loaded, results, gameLines, path), eventsFile(results, gameLines, path)];
  return [...commonFiles(results), ...studyFiles(results, studies), ...games, ...nested];
}

/** run.json is last: while it is missing, nothing passes for a whole run. */
function withRunFile(files: NewFile[], run: RunRecord): NewFile[] {
  run.files = files.map(({ path }) => path);
  return [...files, runFile(run)];
}

function runFile(run: RunRecord): NewFile {
  return { path: RUN_FILE, content: `${JSON.stringify(packedRun(run), null, 2)}\n` };
}

function gamesFile({ games }: LoadedExperiment, { run }: Results, gameLines: GameLines, scope: string): NewFile {
  const metrics = new Map(run.variants.map(({ name, game }) => [name, Object.keys(games.get(game)?.metrics ?? {})]));
  async function* rows(): AsyncIterable<GameRow[]> {
    for (const { variant, from, lines } of gameLines.read(scope, [...metrics.keys()])) {
      const columns = (metrics.get(variant) ?? []).map((metric) => `metric.${metric}` as const);
      yield lines.map(([result, winners, reason, length, , ...totals], index) => {
        const row: GameRow = { variant, game: from + index, result, winners, reason, length };
        for (const [at, column] of columns.entries()) row[column] = totals[at] ?? null;
        return row;
      });
    }
  }
  return { path: 'games.csv', content: gamesCsv([...new Set([...metrics.values()].flat())], rows()) };
}

/** The long form of games.csv, whose rows add up: an empty side or subject means that the events had none. */
function eventsFile({ run }: Results, gameLines: GameLines, scope: string): NewFile {
  const sidesOf = new Map(run.variants.map(({ name, sides }) => [name, sides]));
  async function* text(): AsyncIterable<string> {
    yield csvLines([['variant', 'game', 'side', 'metric', 'subject', 'total', 'events']]);
    for (const { variant, from, lines } of gameLines.read(scope, [...sidesOf.keys()])) {
      const nameOf = (side: number) => sidesOf.get(variant)?.[side]?.name ?? '';
      const rows = lines.flatMap(([, , , , events], index) =>
        events.map(([metric, side, ...rest]) => [variant, from + index, nameOf(side), metric, ...rest]),
      );
      yield csvLines(rows);
    }
  }
  return { path: 'game-metrics.csv', content: text() };
}
