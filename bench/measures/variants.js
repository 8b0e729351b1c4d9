import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { command, commandWithPeak, experimentFile, scratch } from '../timing.js';

const WORKERS = ['--workers', 2];
const costs = (tanks, interceptors) => ({
  params: { 'units.tank.cost': { from: 1, to: tanks }, 'units.interceptor.cost': { from: 1, to: interceptors } },
});

export async function moreVariants() {
  const play = (variants) =>
    command([experimentFile({ game: 'arcade', games: 200, sweep: costs(variants, 1) }), ...WORKERS]);
  const [few, many] = [await play(20), await play(200)];
  const plain = await command(['arcade', '--games', 200 * 200, ...WORKERS]);
  return [
    { name: 'Ten times the variants: time', value: many.seconds / few.seconds, atMost: 11, checksum: many.checksum },
    { name: '  share in play, at 200 games each', value: plain.seconds / many.seconds, atLeast: 0.7 },
  ];
}

export async function largeSweep() {
  const rows = Array.from({ length: 2000 }, (_, index) => `unit ${index},${1 + (index % 100)}\n`);
  writeFileSync(join(scratch, 'units.csv'), `name,cost\n${rows.join('')}`);
  const file = experimentFile({ game: 'arcade', games: 20, params: { units: 'units.csv' }, sweep: costs(50, 50) });
  const { megabytes, recordBytes, seconds, checksum } = await commandWithPeak([file, ...WORKERS], { hasReport: true });
  return [
    { name: '2,500 variants and 2,000 rows: peak memory in MB', value: megabytes, atMost: 600, checksum },
    { name: '  run.json in MB', value: recordBytes / 1e6, atMost: 5 },
    { name: '  seconds', value: seconds },
  ];
}

/** Each is set against the same question in an empty folder, which must give the same bytes. */
export async function askAgain() {
  const compare = (last, games) => {
    const variants = [100, 101, 102, 103, 104, 105, 106, 107, 108, last].map((cost) => [
      cost,
      { params: { 'units.tank.cost': cost } },
    ]);
    return [experimentFile({ game: 'arcade', games, compare: { variants: Object.fromEntries(variants) } }), ...WORKERS];
  };
  const again = async (name, ...question) => {
    const [second, fresh] = [
      await command(compare(...question), { folder: 'again' }),
      await command(compare(...question)),
    ];
    if (second.checksum !== fresh.checksum) throw new Error(`${name}: the figures are not those of a fresh run.`);
    return { name: `${name}, against a fresh run`, value: second.seconds / fresh.seconds, checksum: fresh.checksum };
  };
  await command(compare(109, 2000), { folder: 'again' });
  const rows = [await again('One variant of ten changed', 110, 2000), await again('A tenth more games', 110, 2200)];
  rmSync(join(scratch, 'again'), { recursive: true });
  return rows;
}
