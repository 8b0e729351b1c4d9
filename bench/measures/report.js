import { randomGames } from '../rivals/bare.js';
import { command, commandWithPeak, experimentFile } from '../timing.js';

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

export async function matchups() {
  const forces = Array.from({ length: 24 }, (_, index) => ({ tank: 1 + (index % 4), interceptor: index >> 2 }));
  const entrants = Object.fromEntries(forces.map((force, index) => [`army ${index}`, { force }]));
  const file = experimentFile({ game: 'arcade', games: 20, matchups: { forces: ['green', 'orange'], entrants } });
  const [bare, whole] = [await command([file, '--workers', 2]), await command([file, '--workers', 2], REPORTED)];
  const name = "24 entrants: the report's share of the wait";
  return [{ name, value: 1 - bare.seconds / whole.seconds, atMost: 0.5, checksum: whole.checksum }];
}
