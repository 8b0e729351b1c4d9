import { command, commandWithPeak, inProject, node, timed } from '../timing.js';

const GAMES = 10_000;
const CONNECT_FOUR = [inProject('bench/connect-four.ts'), '--agents', 'random'];

export async function workers() {
  const play = (count, games) => command(['arcade', '--workers', count, '--games', games]);
  const together = await play(2, 4 * GAMES);
  const apart = await timed(() => Promise.all([play(1, 2 * GAMES), play(1, 2 * GAMES)]));
  const name = 'Two workers against two processes';
  return [{ name, value: apart.seconds / together.seconds, atLeast: 0.85, checksum: together.checksum }];
}

async function tenfold(label, args, games) {
  const play = (count) => commandWithPeak([...args, '--workers', 2, '--games', count]);
  const [small, large] = [await play(games), await play(10 * games)];
  return [
    {
      name: `Ten times the games of ${label}: time`,
      value: large.seconds / small.seconds,
      atMost: 11,
      checksum: large.checksum,
    },
    { name: '  peak memory', value: large.megabytes / small.megabytes, atMost: 1.3 },
    { name: '  peak memory in MB', value: large.megabytes, atMost: 500 },
  ];
}

export async function moreGames() {
  return [
    ...(await tenfold('arcade', ['arcade'], GAMES)),
    ...(await tenfold('Connect Four with --games-csv', [...CONNECT_FOUR, '--games-csv'], 300_000)),
  ];
}

export async function startUp() {
  const tries = 5;
  let [own, bare] = [0, 0];
  for (let count = 0; count < tries; count++) {
    own += (await command(['arcade', '--games', 1])).seconds;
    bare += (await timed(() => node('-e', '0'))).seconds;
  }
  return [
    { name: 'A one-game run, in start-ups of bare Node', value: own / bare, atMost: 12 },
    { name: '  in milliseconds', value: (1000 * own) / tries },
  ];
}
