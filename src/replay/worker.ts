import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { rulesOf } from '../engine/game.ts';
import { MatchDice } from '../engine/match.ts';
import { runKey } from '../engine/seed.ts';
import { BEATS, GAME, type Heartbeat, LOADING } from '../play/heartbeat.ts';
import { seat, VariantLoader } from '../play/seating.ts';
import type { RecordTask, SurveyTask } from './task.ts';

// A game is gone through several times here, and what it prints would only repeat itself.
globalThis.console = new Console(new Writable({ write: (_text, _encoding, done) => done() }));

let loader: VariantLoader | undefined;

export default async function work({ task, heartbeat }: { task: RecordTask | SurveyTask; heartbeat: Heartbeat }) {
  const { folder, variant, seed, maxSteps } = task;
  heartbeat[GAME] = LOADING;
  heartbeat[BEATS]++;
  loader ??= new VariantLoader(folder);
  const loaded = await loader.load(variant);
  if ('games' in task) {
    const { survey } = await import('./survey.ts');
    const { rules, matchDice, agents } = seat(loaded, runKey(seed), maxSteps);
    return survey({ loaded, rules, matchDice, folder, heartbeat }, agents, task);
  }
  const { record } = await import('./record.ts');
  const rules = rulesOf(loaded.game, loaded.params);
  heartbeat[GAME] = task.game;
  return record(
    { loaded, rules, matchDice: new MatchDice(runKey(seed), loaded.sides.length), folder, heartbeat },
    task,
  );
}
