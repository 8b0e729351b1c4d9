import { basename, isAbsolute, join, relative, sep } from 'node:path';
import { commandLine } from '../report/text.ts';
import { loadExperiment } from '../run/load-experiment.ts';
import { runLoaded } from '../run/run.ts';
import { explainEnd } from './explain-end.ts';
import { LoadingWatch } from './loading-watch.ts';
import { showProgress } from './progress.ts';
import { complain, interruption, print, terminal, wholeNumber } from './terminal.ts';

interface Flags {
  games?: string;
  seed?: string;
  set?: string[];
  agents?: string;
  workers?: string;
  queue?: string;
  out?: string;
  gamesCsv?: boolean;
  report: boolean;
  json?: boolean;
  quiet?: boolean;
}

export default async function run(source: string, flags: Flags): Promise<number> {
  const workers = flags.workers === undefined ? undefined : wholeNumber('--workers', flags.workers, 1);
  const watch = new LoadingWatch();
  const loaded = await loadExperiment(source, flags, (seconds) => watch.start(seconds)).finally(() => watch.stop());
  const progress = flags.quiet ? undefined : await showProgress();
  const finished = await runLoaded(loaded, {
    workers,
    queue: flags.queue,
    out: flags.out ?? join('results', loaded.experiment.name),
    gamesCsv: flags.gamesCsv,
    report: flags.report,
    command: repeatCommand(source, flags),
    signal: interruption(),
    onProgress: progress?.update,
    onNote: progress?.note ?? complain,
  }).finally(progress?.stop);

  const { results, folder } = finished;
  if (flags.json) print(JSON.stringify(results));
  else if (!flags.quiet && results.winRates.length > 0) {
    const { formatResults } = await import('./print-results.ts');
    print(formatResults(results, terminal()).trimEnd());
    print(`\nResults are in ${folder}`);
    if (flags.report && folder !== undefined) print(`The report is ${join(folder, 'report.html')}`);
  }
  // With no game finished there are no figures to warn of.
  if (folder !== undefined) for (const warning of results.run.warnings) complain(`Warning: ${warning}`);
  return explainEnd(finished);
}

/** Only the flags that bear on the figures, and no absolute path. */
function repeatCommand(source: string, { games, seed, set = [], agents }: Flags): string {
  const valued = [
    ['--games', games],
    ['--seed', seed],
    ...set.map((setting) => ['--set', setting.replace(/(?<==).*/s, withoutRoot)]),
    ['--agents', agents?.replace(/[^,]+/g, withoutRoot)],
  ];
  const given = valued.filter((pair): pair is string[] => pair[1] !== undefined);
  return commandLine('run', withoutRoot(source), ...given.flat());
}

function withoutRoot(path: string): string {
  if (!isAbsolute(path)) return path;
  const near = relative(process.cwd(), path);
  return near.startsWith('..') || isAbsolute(near) ? basename(path) : near.split(sep).join('/');
}
