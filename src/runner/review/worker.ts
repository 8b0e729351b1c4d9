import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { rulesOf } from '../../engine/game.ts';
import { Cups } from '../../engine/match.ts';
import { runKey } from '../../engine/seed.ts';
import { BEATS, GAME, LOADING, type Pulse } from '../pulse.ts';
import { seat, VariantLoader } from '../seating.ts';
import type { RecordTask, SurveyTask } from './task.ts';

// A game is gone through several times here, and what it prints would only repeat itself.
globalThis.console = new Console(new Writable({ write: (_text, _encoding, done) => done() }));

let loader: VariantLoader | undefined;

export default async function work({ task, pulse }: { task: RecordTask | SurveyTask; pulse: Pulse }) {
  const { folder, variant, seed, maxSteps } = task;
  pulse[GAME] = LOADING;
  pulse[BEATS]++;
  loader ??= new VariantLoader(folder);
  const loaded = await loader.load(variant);
  if ('games' in task) {
    const { survey } = await import('./survey.ts');
    const { rules, cups, agents } = seat(loaded, runKey(seed), maxSteps);
    return survey({ loaded, rules, cups, folder, pulse }, agents, task);
  }
  const { record } = await import('./record.ts');
  const rules = rulesOf(loaded.game, loaded.params);
  pulse[GAME] = task.game;
  return record({ loaded, rules, cups: new Cups(runKey(seed), loaded.sides.length), folder, pulse }, task);
}
