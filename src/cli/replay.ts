import { agentLabel } from '../agents/spec.ts';
import { unknownName } from '../engine/nearest.ts';
import type { Step } from '../findings/replay.ts';
import type { RunRecord, VariantRecord } from '../findings/results.ts';
import { InputError } from '../input/problems.ts';
import { VariantLoader } from '../play/seating.ts';
import { docsOf, replayGame } from '../replay/replay-game.ts';
import { effectLines, endingLine, playedBy, stepLine, stepNumber } from '../report/replay-text.ts';
import { plain } from '../report/text.ts';
import type { TaskContext } from '../run/events.ts';
import { openToReplay } from '../store/history.ts';
import { withRules } from '../store/kept-inputs.ts';
import { complain, EXIT, print, wholeNumber } from './terminal.ts';

interface Flags {
  game: string;
  variant?: string;
  html?: string;
}

export default async function replay(path: string, flags: Flags, task: TaskContext): Promise<number> {
  const game = wholeNumber('--game', flags.game, 0);
  const stored = openToReplay(path);
  const { run } = stored;
  const variant = variantOf(run, flags.variant);
  checkPlayed(run, variant, game);
  task.hangsAfter(run.experiment.gameTimeout);
  return withRules(stored, [variant], async (folder, changes) => {
    if (changes !== undefined) complain(`This replay uses the files as they were in that run. Since then, ${changes}.`);
    if (flags.html === undefined) return printReplay(run, folder, variant, game);
    return (await import('./replay-page.ts')).writeReplayPage(flags.html, { run, folder, variant, game });
  });
}

async function printReplay(run: RunRecord, folder: string, variant: VariantRecord, game: number): Promise<number> {
  const loaded = await new VariantLoader(folder).load(variant);

  const words = { sides: loaded.sides, docs: docsOf(loaded.game) };
  const say = (line: string) => print(plain(line));
  const indent = (line: string) => print(`          ${plain(line)}`);
  const head = (step: Step) => print(`${stepNumber(step).padStart(6)}  ${plain(stepLine(step, loaded.sides))}`);
  say(`${loaded.game.name}, variant "${variant.name}", seed ${run.experiment.seed}, game ${game}`);
  const seats = loaded.sides.map((side, index) => `${side} ${playedBy(agentLabel(variant.agents[index]))}`);
  say(`Sides: ${seats.join(', ')}`);
  print('');
  const onApplied = (steps: Step[]) => {
    for (const step of steps) {
      if (step.part !== undefined) head(step);
      effectLines(step.effects, words).forEach(indent);
    }
  };
  const played = replayGame(loaded, game, { ...run.experiment, folder }, { onChosen: head, onApplied });
  effectLines(played.closing, words).forEach(indent);
  print('');
  for (const fault of played.faults) complain(`Warning: ${plain(fault)}`);
  say(endingLine(played));
  return played.result === 'error' ? EXIT.fault : EXIT.done;
}

function variantOf({ variants }: RunRecord, name: string | undefined): VariantRecord {
  const variant = name === undefined ? variants[0] : variants.find((candidate) => candidate.name === name);
  if (variant !== undefined) return variant;
  const names = variants.map((candidate) => candidate.name);
  throw new InputError(unknownName('variant', name ?? '', names));
}

/** The game that stopped an unfinished run was never counted, yet it is the one most worth watching. */
function checkPlayed({ complete }: RunRecord, { name, played }: VariantRecord, game: number): void {
  if (!complete || played.some(([from, to]) => game >= from && game < to)) return;
  const ranges = played.map(([from, to]) => `${from} to ${to - 1}`).join(', ');
  throw new InputError(`"${name}" has no game ${game}. Its games are ${ranges}.`);
}
