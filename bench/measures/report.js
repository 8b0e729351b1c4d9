import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command, commandWithPeak, scratch } from '../timing.js';
import { yardstick } from './engine.js';

const REPORTED = { hasReport: true };

/** The wait that the report, its charts and its replays add to a run. */
export async function report() {
  const args = ['arcade', '--games', 10_000, '--workers', 2];
  const [best, bare, whole] = [await yardstick(), await command(args), await command(args, REPORTED)];
  const added = whole.seconds - bare.seconds;
  return [
    {
      name: 'The report of arcade, in millions of yardstick games',
      value: (added * best.rate) / 1e6,
      atMost: 2,
    },
    { name: '  in seconds', value: added },
  ];
}

export async function largeReport() {
  const file = join(scratch, 'large-sweep.json');
  const params = { 'units.tank.cost': { from: 51, to: 100 }, 'units.interceptor.cost': { from: 31, to: 80 } };
  writeFileSync(file, JSON.stringify({ game: 'arcade', games: 20, sweep: { params } }));
  const args = [file, '--workers', 2];
  const [bare, whole] = [await commandWithPeak(args), await commandWithPeak(args, REPORTED)];
  return [
    { name: '2,500 variants: time with the report against without', value: whole.seconds / bare.seconds },
    { name: '  peak memory with the report, in MB', value: whole.megabytes, atMost: 600 },
  ];
}
