import type { RunRecord, VariantRecord } from '../findings/results.ts';
import { ReplayThreads, Stalled } from '../replay/threads.ts';
import { sideColours } from '../report/charts/theme.ts';
import { plain } from '../report/text.ts';
import { REPLAY_MARK, replayPage } from '../report/viewer/viewer.tsx';
import { endingOf, omissionsOf } from '../report/viewer/words.ts';
import { PageFile } from './page-file.ts';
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
  const page = new PageFile(file, { flag: '--html', noun: 'replay', mark: REPLAY_MARK });
  const threads = new ReplayThreads({ ...run.experiment, folder }, 1);
  try {
    const recording = await threads.record(variant, game, MOST_STEPS);
    const colourOf = sideColours({ run });
    const colours = recording.sides.map(({ name }) => colourOf(name));
    page.save(replayPage({ name: run.games[variant.game].name, seed: run.experiment.seed, recording, colours }));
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
