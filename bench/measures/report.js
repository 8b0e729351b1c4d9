import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomGames } from '../rivals/bare.js';
import { commandWithPeak, scratch } from '../timing.js';

const REPORTED = { hasReport: true };
const YARDSTICK_GAMES = 2e6;

/** What the report, its charts and its replays add to a run, in processor time. */
export async function report() {
  const before = process.cpuUsage();
  randomGames(YARDSTICK_GAMES);
  const rate = YARDSTICK_GAMES / (process.cpuUsage(before).user / 1e6);
  const args = ['arcade', '--games', 10_000, '--workers', 2];
  const [bare, whole] = [await commandWithPeak(args), await commandWithPeak(args, REPORTED)];
  const added = whole.processorSeconds - bare.processorSeconds;
  return [
    { name: 'The report of arcade, in millions of yardstick games', value: (added * rate) / 1e6, atMost: 2 },
    { name: '  in processor seconds', value: added },
    { name: '  in seconds of waiting', value: whole.seconds - bare.seconds },
  ];
}

export async function largeReport() {
  const file = join(scratch, 'large-sweep.json');
  const params = { 'units.tank.cost': { from: 51, to: 100 }, 'units.interceptor.cost': { from: 31, to: 40 } };
  writeFileSync(file, JSON.stringify({ game: 'arcade', games: 20, sweep: { params } }));
  const args = [file, '--workers', 2];
  const [bare, whole] = [await commandWithPeak(args), await commandWithPeak(args, REPORTED)];
  return [
    {
      name: '500 variants: processor time, report against none',
      value: whole.processorSeconds / bare.processorSeconds,
    },
    { name: '  peak memory with the report, in MB', value: whole.megabytes },
  ];
}
