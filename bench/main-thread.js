// Plays a game on one worker, and prints the share of all processor time in which the main thread was busy.
// Loading and the final tables are left out, since they do not grow with the games.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runExperiment } from '../dist/index.js';

const [game, games] = process.argv.slice(2);
const out = mkdtempSync(join(tmpdir(), 'evenkeel-bench-'));
const looks = [];

/** Only the first batch and the last are looked at, since looking costs the main thread time too. */
function onProgress({ done, total }) {
  if (done === 0 || (looks.length > 0 && done < total)) return;
  const { user, system } = process.cpuUsage();
  looks.push({ main: performance.eventLoopUtilization().active, all: (user + system) / 1000 });
}

await runExperiment({ game, games: Number(games) }, { workers: 1, out, report: false, onProgress });
rmSync(out, { recursive: true });
const [first, last] = [looks[0], looks.at(-1)];
console.log((last.main - first.main) / (last.all - first.all));
