// node bench/battle-strength.js [games of mcts:100] [rulebook …]
// How strong the default player of each shipped rulebook is. Both sides field red's army, and the players swap seats.
import { fileURLToPath } from 'node:url';
import { valuesOf } from '../dist/engine/resolve-params.js';
import { runExperiment } from '../dist/index.js';
import { loadRulebook } from '../dist/input/rulebook/index.js';

const [searched = 200, ...chosen] = process.argv.slice(2);
const shown = (value, { ci_low, ci_high }) =>
  `${(100 * value).toFixed(1)}% (${(100 * ci_low).toFixed(1)}–${(100 * ci_high).toFixed(1)}%)`;

for (const name of chosen.length > 0 ? chosen : ['squads', 'quality', 'warband']) {
  const game = fileURLToPath(new URL(`../rulebooks/${name}.yaml`, import.meta.url));
  const params = { 'forces.blue': valuesOf(loadRulebook(name).params).forces.red };
  const run = (more) => runExperiment({ game, params, ...more }, { workers: 1 });
  const { winRates } = await run({ games: 2000 });
  console.log(name, ...winRates.map((row) => `${row.side} wins ${shown(row.win_rate, row)}`));
  for (const [agent, games] of [
    ['random', 400],
    ['mcts:100', Number(searched)],
  ]) {
    if (games === 0) continue;
    const [row] = (await run({ games, matchups: { entrants: { rival: { agent }, default: { agent: 'balanced' } } } }))
      .matchups;
    console.log(`  ${agent} scores ${shown(row.score, row)} in ${games} games`);
  }
}
