import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { BEATS, GAME, type Heartbeat, LOADING } from '../play/heartbeat.ts';
import { VariantLoader } from '../play/seating.ts';
import { record } from './record.ts';
import { playSample } from './sample.ts';
import type { Task } from './threads.ts';

// A game is gone through several times here, and what it prints would only repeat itself.
globalThis.console = new Console(new Writable({ write: (_text, _encoding, done) => done() }));

let loader: VariantLoader | undefined;

export default async function work({ task, heartbeat }: { task: Task; heartbeat: Heartbeat }) {
  heartbeat[GAME] = LOADING;
  heartbeat[BEATS]++;
  loader ??= new VariantLoader(task.folder);
  const loaded = await loader.load(task.variant);
  return 'games' in task ? playSample(loaded, task, heartbeat) : record(loaded, task, heartbeat);
}
