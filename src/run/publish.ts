import { join, relative, sep } from 'node:path';
import type { LoadedExperiment } from '../experiment/experiment.ts';
import { csvFiles, gamesCsv } from '../report/csv.ts';
import type { Results } from '../results/results.ts';
import type { GameRow } from '../results/rows.ts';
import type { Spool } from '../runner/spool.ts';
import { type NewFile, PARTIAL, type ResultsFolder } from './results-folder.ts';
import { RUN_FILE, storedRun } from './stored-run.ts';

export interface Publication {
  loaded: LoadedExperiment;
  results: Results;
  /** Whether to make charts and the report. */
  report: boolean;
  /** The lines of games.csv, if it is wanted. */
  spool: Spool | undefined;
}

/** Writes a run's files, and gives the folder that holds them. Unfinished results never replace finished ones. */
export async function publish(folder: ResultsFolder, publication: Publication): Promise<string> {
  const isAside = !publication.results.run.complete && storedRun(folder.path)?.complete === true;
  const target = isAside ? join(folder.path, PARTIAL) : folder.path;
  const files = await filesOf(publication, target);
  if (!isAside) await folder.replace(files);
  else await folder.replace(within(PARTIAL, files), (path) => !path.startsWith(`${PARTIAL}/`));
  return target;
}

function within(subfolder: string, files: NewFile[]): NewFile[] {
  return files.map(({ path, content }) => ({ path: `${subfolder}/${path}`, content }));
}

/** run.json is last: while it is missing, nothing passes for a whole run. */
async function filesOf(publication: Publication, target: string, book = ''): Promise<NewFile[]> {
  const { loaded, results, report, spool } = publication;
  const { run } = results;
  if (Object.keys(run.rules.files).length > 0) run.folder = relative(target, loaded.folder).split(sep).join('/') || '.';
  const files: NewFile[] = csvFiles(results);
  if (spool !== undefined) files.push(gamesFile(loaded, results, spool, book));
  for (const repeat of results.repeats ?? []) {
    const tablesOnly = { ...publication, results: repeat, report: false };
    files.push(...within(repeat.folder, await filesOf(tablesOnly, join(target, repeat.folder), repeat.agent)));
  }
  if (report) {
    const { chartFiles, chartsOf } = await import('../report/charts/index.ts');
    files.push(...(await chartFiles(chartsOf(results))));
  }
  run.files = files.map(({ path }) => path);
  return [...files, { path: RUN_FILE, content: `${JSON.stringify(run, null, 2)}\n` }];
}

function gamesFile({ games }: LoadedExperiment, { run }: Results, spool: Spool, book: string): NewFile {
  const metrics = new Map(run.variants.map(({ name, game }) => [name, Object.keys(games.get(game)?.metrics ?? {})]));
  async function* rows(): AsyncIterable<GameRow[]> {
    for (const { variant, from, lines } of spool.read(book, [...metrics.keys()])) {
      const columns = (metrics.get(variant) ?? []).map((metric) => `metric.${metric}` as const);
      yield lines.map(([result, winners, reason, length, ...totals], index) => {
        const row: GameRow = { variant, game: from + index, result, winners, reason, length };
        for (const [at, column] of columns.entries()) row[column] = totals[at] ?? null;
        return row;
      });
    }
  }
  return { path: 'games.csv', content: gamesCsv([...new Set([...metrics.values()].flat())], rows()) };
}
