// npm run bench:strength [-- --workers N] [--agents a,b] [game …]
// Each agent's score against the game's default script, over both seatings. In a co-operative game it takes every seat.
import { parseArgs } from 'node:util';
import { builtInGames } from '../dist/games/built-in.js';
import { runExperiment } from '../dist/index.js';
import { formatRate } from '../dist/report/numbers.js';
import { LADDERS } from './ladders.js';

const options = { workers: { type: 'string' }, agents: { type: 'string' } };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const workers = flags.workers && Number(flags.workers);

async function scoreOf(game, agent, script, games) {
  const { params, isCooperative } = LADDERS[game];
  if (isCooperative) {
    const [row] = (await runExperiment({ game, params, games, agents: agent }, { workers })).winRates;
    return { value: row.win_rate, low: row.ci_low, high: row.ci_high };
  }
  const matchups = { entrants: { agent: { agent }, script: { agent: script } } };
  const [row] = (await runExperiment({ game, params, games, matchups }, { workers })).matchups;
  return { value: row.score, low: row.ci_low, high: row.ci_high };
}

for (const game of positionals.length > 0 ? positionals : Object.keys(LADDERS)) {
  const { games, search } = LADDERS[game];
  const scripts = Object.keys((await builtInGames[game]()).default.agents);
  const quick = ['random', 'greedy', ...scripts].map((agent) => [agent, agent === 'greedy' ? games / 5 : games]);
  const rungs = [...quick, ...Object.entries(search).map(([budget, count]) => [`mcts:${budget}`, count])];
  console.log(`\n| ${game} | Score (95% interval) | Games | Processor ms a game |\n| --- | --: | --: | --: |`);
  for (const [agent, count] of rungs.filter(([agent]) => flags.agents?.split(',').includes(agent) ?? true)) {
    const before = process.cpuUsage();
    const score = await scoreOf(game, agent, scripts[0], count);
    const { user, system } = process.cpuUsage(before);
    const cost = ((user + system) / 1000 / count).toLocaleString('en', { maximumSignificantDigits: 2 });
    console.log(`| \`${agent}\` | ${formatRate(score).full} | ${count.toLocaleString('en')} | ${cost} |`);
  }
}
