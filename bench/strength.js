// npm run bench:strength                    everything: the targets of training, then each game's ladder of agents
// npm run bench:strength -- --targets a,b   only these targets. --seeds 1 and --share 0.5 make them cheaper
// npm run bench:strength -- arcade          only this game's ladder. --agents a,b picks its rungs
import { parseArgs } from 'node:util';
import { LADDERS } from './ladders.js';
import { printLadder } from './strength-ladders.js';
import { printTargets, TARGETS } from './strength-targets.js';

const text = { type: 'string' };
const options = { workers: text, agents: text, targets: text, seeds: text, share: text };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const workers = flags.workers && Number(flags.workers);
const isAll = positionals.length === 0 && flags.targets === undefined;

const targets = isAll ? Object.keys(TARGETS) : flags.targets?.split(',');
if (targets) await printTargets(targets, { workers, seeds: Number(flags.seeds ?? 3), share: Number(flags.share ?? 1) });
for (const game of isAll ? Object.keys(LADDERS) : positionals) {
  await printLadder(game, { workers, agents: flags.agents?.split(',') });
}
