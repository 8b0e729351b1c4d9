import { createAgent } from '../../dist/agents/create.js';
import { createCopier } from '../../dist/engine/copy.js';
import { KeyedDice } from '../../dist/engine/dice.js';
import { runKey } from '../../dist/engine/seed.js';
import { loadExperiment } from '../../dist/run/load-experiment.js';
import * as bare from '../rivals/bare.js';
import * as boardgameIo from '../rivals/boardgame-io.js';
import { commandRate, inProject, timed } from '../timing.js';

const CONNECT_FOUR = inProject('bench/connect-four.ts');
const ITERATIONS = 1000;

async function rateOf(count, work) {
  const { seconds, checksum } = await timed(work);
  return { rate: count / seconds, checksum };
}

/** Random games of Connect Four a second, with no framework. */
export const yardstick = () => rateOf(2e6, () => bare.randomGames(2e6));

export async function playouts() {
  const own = await commandRate([CONNECT_FOUR, '--agents', 'random'], 3e6);
  const [best, peer] = [await yardstick(), await rateOf(400, () => boardgameIo.randomGames(400))];
  const checksum = [own, best, peer].map((run) => run.checksum).join(' ');
  return [
    { name: 'Connect Four, random games a second', value: own.rate, checksum },
    { name: '  the yardstick', value: best.rate },
    { name: '  against the yardstick', value: own.rate / best.rate, atLeast: 0.5 },
    { name: '  against boardgame.io', value: own.rate / peer.rate, atLeast: 2500 },
  ];
}

async function ownSearches(searches) {
  const [game] = (await loadExperiment(CONNECT_FOUR)).games.values();
  const dice = new KeyedDice(runKey(1));
  const rules = { params: {}, tables: undefined };
  const agent = createAgent({ use: `mcts:${ITERATIONS}` }, { game, rules, side: 0, dice, maxSteps: 100 });
  return rateOf(searches * ITERATIONS, () =>
    Array.from({ length: searches }, (_, number) => {
      dice.begin(number);
      agent.begin();
      const state = game.setup(rules);
      return agent.choose(state, game.actions(state, rules));
    }),
  );
}

export async function search() {
  const own = await ownSearches(1000);
  const best = await rateOf(1000 * ITERATIONS, () => bare.search(1000, ITERATIONS));
  const peer = await rateOf(ITERATIONS, () => boardgameIo.search(ITERATIONS));
  return [
    { name: 'mcts, iterations a second', value: own.rate, checksum: `${own.checksum} ${best.checksum}` },
    { name: '  against a bare search', value: own.rate / best.rate, atLeast: 0.4 },
    { name: '  against boardgame.io', value: own.rate / peer.rate, atLeast: 500 },
  ];
}

function army() {
  const unit = (id) => ({
    ...{ id, side: id % 2, kind: 'tank', x: id, y: 2 * id, facing: 0 },
    ...{ health: 6, armour: 2, moves: 3, target: -1, hasFired: false, isHidden: false },
  });
  return { round: 1, units: Array.from({ length: 30 }, (_, id) => unit(id)) };
}

function copyByHand(from, into) {
  into.round = from.round;
  for (let index = 0; index < from.units.length; index++) {
    const a = from.units[index];
    const b = into.units[index];
    b.id = a.id;
    b.side = a.side;
    b.kind = a.kind;
    b.x = a.x;
    b.y = a.y;
    b.facing = a.facing;
    b.health = a.health;
    b.armour = a.armour;
    b.moves = a.moves;
    b.target = a.target;
    b.hasFired = a.hasFired;
    b.isHidden = a.isHidden;
  }
  return into;
}

/** Each copy is changed, as a search would change it, and what was copied is summed. */
function copies(count, next) {
  return rateOf(count, () => {
    let sum = 0;
    for (let copy = 0; copy < count; copy++) {
      const unit = next().units[copy % 30];
      sum += unit.health-- + unit.y;
    }
    return sum;
  });
}

export async function copying() {
  const [state, spare] = [army(), army()];
  const copier = createCopier({});
  let last = copier(state);
  const again = await copies(2e6, copier.again);
  const checked = await copies(5e5, () => {
    last = copier(state, last);
    return last;
  });
  const byHand = await copies(2e6, () => copyByHand(state, spare));
  if (again.checksum !== byHand.checksum) throw new Error('The built-in copy differs from the one written by hand');
  return [
    {
      name: 'Copy of 30 units in a search, times one by hand',
      value: byHand.rate / again.rate,
      atMost: 3,
      checksum: again.checksum,
    },
    { name: '  the first of a decision, which checks the shape', value: byHand.rate / checked.rate },
  ];
}
