// Each agent's score against the game's default script, over both seatings. In a co-operative game it takes every seat,
// and search is also set against the script game by game, on the same dice.
import { builtInGames } from '../dist/games/built-in.js';
import { runExperiment } from '../dist/index.js';
import { formatDifference, formatRate } from '../dist/report/numbers.js';
import { LADDERS } from './ladders.js';

const estimateOf = (row, column, scale = 1) => ({
  value: scale * row[column],
  low: scale * row.ci_low,
  high: scale * row.ci_high,
});

async function playAgainst(experiment, agent, script, workers) {
  const matchups = { entrants: { agent: { agent }, script: { agent: script } } };
  const [row] = (await runExperiment({ ...experiment, matchups }, { workers })).matchups;
  return [formatRate(estimateOf(row, 'score')).full];
}

/** Only search is paired, since the script's games would double the cost shown for a quick agent. */
async function playTogether(experiment, agent, script, workers) {
  if (!agent.startsWith('mcts')) {
    const [row] = (await runExperiment({ ...experiment, agents: agent }, { workers })).winRates;
    return [formatRate(estimateOf(row, 'win_rate')).full, ''];
  }
  const compare = { variants: { script: { agents: script }, search: { agents: agent } } };
  const { winRates, comparison } = await runExperiment({ ...experiment, compare }, { workers });
  const row = winRates.find(({ variant }) => variant === 'search');
  const gain = estimateOf(comparison[0], 'difference', 100);
  return [formatRate(estimateOf(row, 'win_rate')).full, formatDifference(gain).full];
}

export const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

export async function printLadder(game, { agents, workers }) {
  const { params, seed, isCooperative, games, search } = LADDERS[game];
  const play = isCooperative ? playTogether : playAgainst;
  const scripts = Object.keys((await builtInGames[game]()).default.agents);
  const quick = ['random', 'greedy', ...scripts].map((agent) => [agent, agent === 'greedy' ? games / 5 : games]);
  const rungs = [...quick, ...Object.entries(search).map(([budget, count]) => [`mcts:${budget}`, count])];
  const paired = isCooperative ? ['Points over the script'] : [];
  const columns = ['Score (95% interval)', ...paired, 'Games', 'Processor ms a game'];
  console.log();
  printRow([game, ...columns]);
  printRow(['---', ...columns.map(() => '--:')]);
  for (const [agent, count] of rungs.filter(([agent]) => agents?.includes(agent) ?? true)) {
    const before = process.cpuUsage();
    const figures = await play({ game, params, seed, games: count }, agent, scripts[0], workers);
    const { user, system } = process.cpuUsage(before);
    const cost = ((user + system) / 1000 / count).toLocaleString('en', { maximumSignificantDigits: 2 });
    printRow([`\`${agent}\``, ...figures, count.toLocaleString('en'), cost]);
  }
}
