// What training must reach. A budget is in games, and aims at 120 processor seconds.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runExperiment } from '../dist/index.js';
import { Threads } from '../dist/play/threads.js';
import { loadExperiment } from '../dist/run/load-experiment.js';
import { runLoaded } from '../dist/run/run.js';
import { printRow } from './strength-ladders.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const SEARCH = { rival: 'mcts:200', trials: 400, mostCost: 0.1 };
const challenge = (game, games, most = 0.55) => ({ game, games, most });

// With `rival`, a learner is trained by self-play and then meets it. Otherwise the default script's knobs are trained,
// and must gain at most 5 points on a fair share. In a co-operative game the figure is the gain itself.
export const TARGETS = {
  pig: { game: here('pig.ts'), games: 104_000, rival: 'optimal', trials: 20_000, least: 0.485 },
  'connect-four': { game: here('connect-four.ts'), games: 80_000, ...SEARCH, least: 0.6 },
  'connect-four-features': { game: here('connect-four-features.ts'), games: 52_000, ...SEARCH, least: 0.85 },
  cards: {
    game: here('../starter/cards/game.ts'),
    games: 21_600,
    rival: here('../starter/cards/money.ts'),
    trials: 1000,
    least: 0.85,
    leastEach: 0.8,
  },
  arcade: challenge('arcade', 90_000),
  interlopers: challenge('interlopers', 24_000),
  mayhem: challenge('mayhem', 20_000, 0.3),
  dust: challenge('dust', 8000),
  quest: challenge('quest', 18_000, 0.05),
  ...Object.fromEntries(
    ['quality', 'squads', 'warband'].map((name) => [name, challenge(here(`../rulebooks/${name}.yaml`), 15_000)]),
  ),
};

/** A user's game is otherwise played in a child process, whose time this one cannot read. */
async function timed(experiment, { workers, ...options }) {
  const before = process.cpuUsage();
  const { results, stop } = await runLoaded(await loadExperiment(experiment), {
    ...options,
    pool: new Threads(workers),
  });
  if (stop !== undefined) throw stop;
  const { user, system } = process.cpuUsage(before);
  return { results, seconds: (user + system) / 1e6 };
}

/** Processor time for each action. A first, short run shows what starting up costs, which is then left out. */
async function costOf(game, agents, games) {
  const play = async (count) => {
    const { results, seconds } = await timed({ game, agents, games: count }, { workers: 1 });
    return { seconds, actions: count * results.metrics.find(({ metric }) => metric === 'length').mean };
  };
  const [short, long] = [await play(games / 5), await play(games)];
  return (long.seconds - short.seconds) / (long.actions - short.actions);
}

async function measure({ game, games, rival, trials, mostCost }, seed, out, { workers, share }) {
  const train = { games: Math.round(games * share), agent: rival && 'learner' };
  const { results, seconds } = await timed({ game, seed, train }, { workers, out, report: false });
  const { opponent, gain, player } = results.run.study;
  const trained = { games: train.games, seconds, method: player.model?.method ?? 'knobs' };
  if (rival === undefined) {
    return opponent
      ? { ...results.training.at(-1), ...trained }
      : { score: gain.value, ci_low: gain.low, ci_high: gain.high, ...trained };
  }
  const file = join(out, 'player.json');
  const matchups = { entrants: { learner: { agent: file }, rival: { agent: rival } } };
  const [row] = (await runExperiment({ game, seed: `test ${seed}`, games: 2 * trials, matchups }, { workers }))
    .matchups;
  const cost = mostCost && seed === 1 ? (await costOf(game, file, 5000)) / (await costOf(game, rival, 300)) : undefined;
  return { ...row, ...trained, cost };
}

function verdictOf({ least = -1, most = 1, leastEach = -1, mostCost }, rows) {
  const scores = rows.map(({ score }) => score).sort((a, b) => a - b);
  const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  const wanted = [least > 0 ? `at least ${least}` : `at most ${most}`, leastEach > 0 && `${leastEach} on every seed`];
  const isMet = median >= least && median <= most && scores[0] >= leastEach;
  const { cost } = rows[0];
  const price = mostCost ? `; ${cost.toFixed(3)} of the rival's cost, ${cost <= mostCost ? 'met' : 'MISSED'}` : '';
  return `median ${median.toFixed(3)}: ${isMet ? 'met' : 'MISSED'} (${wanted.filter(Boolean).join(', and ')})${price}`;
}

export async function printTargets(names, settings) {
  const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown) throw new Error(`There is no target "${unknown}". Choose from ${Object.keys(TARGETS).join(', ')}.`);
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-strength-'));
  printRow(['Target', 'Seed', 'Games of training', 'Processor seconds', 'Method', 'Score (95% interval)']);
  printRow(['---', '--:', '--:', '--:', '---', '---']);
  try {
    for (const name of names) {
      const rows = [];
      for (let seed = 1; seed <= settings.seeds; seed++) {
        const row = await measure(TARGETS[name], seed, join(folder, `${name}-${seed}`), settings);
        const [score, low, high] = [row.score, row.ci_low, row.ci_high].map((value) => value.toFixed(3));
        printRow([
          name,
          seed,
          row.games.toLocaleString('en'),
          row.seconds.toFixed(0),
          row.method,
          `${score} (${low} to ${high})`,
        ]);
        rows.push(row);
      }
      printRow([name, 'all', '', '', '', verdictOf(TARGETS[name], rows)]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
