import { commandRate, inProject, node } from '../timing.js';
import { yardstick } from './engine.js';

/** Enough games to outlast the compiler's warming up, and the most that one may cost. */
const GAMES = {
  arcade: [10_000, 600],
  interlopers: [4000, 2500],
  mayhem: [4000, 2500],
  quest: [4000, 2500],
  dust: [1500, 6000],
};

export async function games() {
  const rows = [];
  for (const [game, [count, atMost]] of Object.entries(GAMES)) {
    const [best, own] = [await yardstick(), await commandRate([game], count)];
    rows.push({ name: `${game}, in yardstick games`, value: best.rate / own.rate, atMost, checksum: own.checksum });
    rows.push({ name: '  games a second', value: own.rate });
  }
  return rows;
}

/** Four rounds, with seven units a side. */
export async function battle() {
  const [best, own] = [await yardstick(), await commandRate([inProject('rulebooks/squads.yaml')], 5000)];
  return [
    {
      name: 'A battle of squads, in yardstick games',
      value: best.rate / own.rate,
      atMost: 5000,
      checksum: own.checksum,
    },
    { name: '  games a second', value: own.rate },
  ];
}

export async function mainThread() {
  const rows = [];
  for (const [game, [count]] of Object.entries(GAMES)) {
    const share = Number(await node(inProject('bench/main-thread.js'), game, 2 * count));
    rows.push({ name: `Main thread's share of ${game}, per cent`, value: 100 * share, atMost: 2 });
  }
  return rows;
}
