// npm run bench [-- --rounds N] [--accept] [measure …]
// Each ratio is taken side by side within a round, and the median of the rounds is printed.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { median } from 'simple-statistics';
import { copying, playouts, search } from './measures/engine.js';
import { battle, games, mainThread } from './measures/games.js';
import { odds } from './measures/odds.js';
import { matchups, report } from './measures/report.js';
import { moreGames, startUp, workers } from './measures/scaling.js';
import { askAgain, largeSweep, moreVariants } from './measures/variants.js';

const MEASURES = {
  playouts,
  search,
  copying,
  games,
  battle,
  odds,
  workers,
  mainThread,
  moreGames,
  moreVariants,
  largeSweep,
  askAgain,
  report,
  matchups,
  startUp,
};
const CHECKSUMS = new URL('checksums.json', import.meta.url);

const options = { rounds: { type: 'string', default: '5' }, accept: { type: 'boolean' } };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const unknown = positionals.find((name) => !Object.hasOwn(MEASURES, name));
if (unknown !== undefined || !(flags.rounds >= 1)) {
  console.error(`Give --rounds as 1 or more, and any of: ${Object.keys(MEASURES).join(', ')}.`);
  process.exit(2);
}

const expected = JSON.parse(readFileSync(CHECKSUMS, 'utf8'));
const shown = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

function verdictOf({ atLeast = -Infinity, atMost = Infinity }, value) {
  if (atLeast === -Infinity && atMost === Infinity) return '';
  const target = atLeast > -Infinity ? `at least ${shown(atLeast)}` : `at most ${shown(atMost)}`;
  return `${value >= atLeast && value <= atMost ? 'met' : 'MISSED'}: ${target}`;
}

/** Faster code has to play the same games. `--accept` is for a change that means to alter them. */
function checkGames(rows) {
  const [{ name, checksum }] = rows;
  if (checksum === undefined) return;
  if (flags.accept) expected[name] = checksum;
  if (rows.every((row) => row.checksum === expected[name])) return;
  console.log(
    `  OTHER GAMES WERE PLAYED: checksum ${rows.map((row) => row.checksum).join(', ')}, not ${expected[name]}`,
  );
  process.exitCode = 1;
}

console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}; median and range of ${flags.rounds} rounds\n`,
);
for (const measure of positionals.length > 0 ? positionals : Object.keys(MEASURES)) {
  const rounds = [];
  while (rounds.length < flags.rounds) rounds.push(await MEASURES[measure]());
  for (const [index, row] of rounds[0].entries()) {
    const rows = rounds.map((round) => round[index]);
    const values = rows.map(({ value }) => value);
    const range = `${shown(Math.min(...values))}–${shown(Math.max(...values))}`;
    console.log(
      row.name.padEnd(62),
      shown(median(values)).padStart(10),
      `(${range})`.padEnd(24),
      verdictOf(row, median(values)),
    );
    checkGames(rows);
  }
}
if (flags.accept) writeFileSync(CHECKSUMS, `${JSON.stringify(expected, null, 2)}\n`);
