import { createAgent } from '../../src/agents/create.ts';
import { rulesOf } from '../../src/engine/game.ts';
import { MatchDice, playGame, playOf } from '../../src/engine/match.ts';
import { createEmit } from '../../src/engine/metrics.ts';
import { scoreOf } from '../../src/engine/outcome.ts';
import { valuesOf } from '../../src/engine/resolve-params.ts';
import { runKey } from '../../src/engine/seed.ts';

/** Seats agents, each given as a name, a spec or a script, to play numbered games. */
export function seat(game, players, { params = {}, maxSteps = 1000 } = {}) {
  const rules = rulesOf(game, valuesOf(game.params, params));
  const matchDice = new MatchDice(runKey(1), players.length);
  const agents = players.map((player, side) => {
    const seating = { game, rules, side, dice: matchDice.agents[side], maxSteps };
    if (typeof player === 'function') return createAgent({ use: './mine.ts' }, seating, player);
    return createAgent(typeof player === 'string' ? { use: player } : player, seating);
  });
  let events = 0;
  const emit = createEmit(game.metrics, () => () => void events++);
  const match = { game, rules, agents, maxSteps, play: playOf(rules, matchDice.game, emit) };

  function play(number = 0) {
    const moves = [];
    events = 0;
    matchDice.begin(number);
    const outcome = playGame(match, { reached() {}, offered() {}, chosen: (_state, _side, move) => moves.push(move) });
    return { outcome, moves, events };
  }
  const playAll = (games) => Array.from({ length: games }, (_, number) => play(number));
  const mean = (games, measure) => playAll(games).reduce((sum, played) => sum + Number(measure(played)), 0) / games;

  return {
    play,
    playAll,
    score: (games, side = 0) => mean(games, ({ outcome }) => scoreOf(outcome, side)),
    /** The share of games that open with this action. */
    opens: (games, action) => mean(games, ({ moves }) => moves[0] === action),
  };
}

/** Four standard errors of a share. */
export const noise = (share, games) => 4 * Math.sqrt((share * (1 - share)) / games);

/**
 * A game written as a tree. A node is an outcome, `{ side, moves }`, or a function of the dice that gives a node.
 * The state is the node's number, so that it stays plain data.
 */
export function treeGame(sides, root, extra = {}) {
  const nodes = [];
  const enter = (node, dice) => {
    if (typeof node === 'function') return enter(node(dice), dice);
    return nodes.includes(node) ? nodes.indexOf(node) : nodes.push(node) - 1;
  };
  return {
    name: 'tree',
    sides: () => Array.from({ length: sides }, (_, side) => `side ${side}`),
    setup: ({ dice }) => ({ at: enter(root, dice) }),
    actor: ({ at }) => nodes[at].side,
    actions: ({ at }) => Object.keys(nodes[at].moves),
    apply(state, action, { dice }) {
      state.at = enter(nodes[state.at].moves[action], dice);
    },
    outcome: ({ at }) => (nodes[at].moves ? undefined : nodes[at]),
    ...extra,
  };
}

export const turn = (side, moves) => ({ side, moves });
export const gamble = (p, lucky, unlucky) => (dice) => (dice.chance(p) ? lucky : unlucky);
