import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { RunRecord, VariantRecord } from '../findings/results.ts';
import { InputError } from '../input/problems.ts';
import { ReplayThreads, Stalled } from '../replay/threads.ts';
import { sideColours } from '../report/charts/theme.ts';
import { plain } from '../report/text.ts';
import { REPLAY_MARK, replayPage } from '../report/viewer/viewer.tsx';
import { endingOf, omissionsOf } from '../report/viewer/words.ts';
import { complain, EXIT, print } from './terminal.ts';

const MOST_STEPS = 5000;

interface Wanted {
  run: RunRecord;
  /** Where the run's game files are. */
  folder: string;
  variant: VariantRecord;
  game: number;
}

/** Plays one game again, and writes it as a page to watch. */
export async function writeReplayPage(file: string, { run, folder, variant, game }: Wanted): Promise<number> {
  checkWritable(file);
  const threads = new ReplayThreads({ ...run.experiment, folder }, 1);
  try {
    const recording = await threads.record(variant, game, MOST_STEPS);
    const colourOf = sideColours({ run });
    const colours = recording.sides.map(({ name }) => colourOf(name));
    save(file, replayPage({ name: run.games[variant.game].name, seed: run.experiment.seed, recording, colours }));
    for (const omission of omissionsOf(recording)) complain(`Warning: ${omission}`);
    print(plain(endingOf(recording)));
    print(`The replay is ${file}.`);
    return recording.result === 'error' ? EXIT.fault : EXIT.done;
  } catch (error) {
    if (!(error instanceof Stalled)) throw error;
    complain(error.message);
    return EXIT.fault;
  } finally {
    await threads.close();
  }
}

function checkWritable(file: string): void {
  if (file === '' || /[\\/]$/.test(file)) throw new InputError('--html must name a file, such as replay.html.');
  const found = onFile(file, () => statSync(file, { throwIfNoEntry: false }));
  if (found === undefined) return;
  if (found.isDirectory()) throw new InputError(`${file} is a folder. --html must name a file, such as replay.html.`);
  // Users' text has its `<` escaped, so it cannot pass for the mark.
  const isOurs =
    found.isFile() && onFile(file, () => readFileSync(file).includes(`<body><main class="${REPLAY_MARK}">`));
  if (!isOurs) throw new InputError(`${file} is not an earlier replay, so it will not be replaced. Name another file.`);
}

function save(file: string, page: string): void {
  // A game may take minutes to play again, and the file may have come meanwhile.
  checkWritable(file);
  onFile(file, () => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, page);
  });
}

const CAUSES: Record<string, string | undefined> = {
  ENOTDIR: 'part of its path is a file',
  EEXIST: 'part of its path is a file',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'its name is too long',
};

function onFile<Result>(file: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause === undefined ? error : new InputError(`${file} cannot be written: ${cause}.`);
  }
}
