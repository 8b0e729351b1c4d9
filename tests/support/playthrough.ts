import { VariantLoader } from '../../src/play/seating.ts';
import { replayGame } from '../../src/replay/replay-game.ts';
import { effectLines, endingLine, stepLine } from '../../src/report/replay-text.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';

/** One game of an experiment as text, to keep as a golden file. */
export async function playthrough(input, game) {
  const { experiment, folder } = await loadExperiment(input);
  const loaded = await new VariantLoader(folder).load(experiment.base);
  const replay = replayGame(loaded, game, { ...experiment, folder });
  if (replay.faults.length > 0) throw new Error(replay.faults.join('\n'));
  const indented = (effects) =>
    effectLines(effects, { sides: loaded.sides, docs: replay.docs }).map((line) => `    ${line}`);
  const steps = replay.steps.flatMap((step) => [stepLine(step, loaded.sides), ...indented(step.effects)]);
  return `${[...steps, ...indented(replay.closing), endingLine(replay)].join('\n')}\n`;
}
