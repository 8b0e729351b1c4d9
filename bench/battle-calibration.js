// node bench/battle-calibration.js [games]
// Sets a battle's `evaluate` against how games of the shipped rulebooks end, and fits its constants again.
// Armies are random and unequal. Even games are used for the fit, and odd ones for the table.
import { createAgent } from '../dist/agents/create.js';
import { rulesOf } from '../dist/engine/game.js';
import { MatchDice, playGame, playOf } from '../dist/engine/match.js';
import { silentEmit } from '../dist/engine/metrics.js';
import { scoreOf } from '../dist/engine/outcome.js';
import { valuesOf } from '../dist/engine/resolve-params.js';
import { runKey } from '../dist/engine/seed.js';
import { loadRulebook } from '../dist/input/rulebook/index.js';
import { FIT, forecast, leadsOf } from '../dist/rulebook/player/evaluate.js';

const GAMES = Number(process.argv[2] ?? 1000);
const BANDS = 5;

function positionsOf(name) {
  const game = loadRulebook(name);
  const values = valuesOf(game.params);
  const units = Object.keys(values.units);
  const dice = new MatchDice(runKey(name), 2);
  return Array.from({ length: GAMES }, (_, number) => {
    dice.begin(number);
    const lists = dice.game.stream('lists');
    const army = () => Array.from({ length: 5 + lists.roll(2) }, () => lists.pick(units));
    const rules = rulesOf(game, { ...values, forces: { red: army(), blue: army() } });
    const agents = dice.agents.map((own, side) => createAgent({ use: 'balanced' }, { game, rules, side, dice: own }));
    const seen = [];
    const reached = (state) => state.stage === 'order' && lists.chance(0.2) && seen.push(leadsOf(state, rules.tables));
    const play = playOf(rules, dice.game, silentEmit(game.metrics));
    const outcome = playGame({ game, rules, play, agents, maxSteps: 10_000 }, { reached, offered() {}, chosen() {} });
    return seen.map((leads) => ({ name, leads, score: scoreOf(outcome, 0), isHeldOut: number % 2 === 1 }));
  }).flat();
}

const mean = (rows, value) => rows.reduce((sum, row) => sum + value(row), 0) / rows.length;
const errorOf = (rows, fit) => mean(rows, ({ leads, score }) => (forecast(leads, fit) - score) ** 2);

function fitted(rows) {
  let [fit, error] = [FIT, errorOf(rows, FIT)];
  for (let step = 0.4; step > 0.01; step *= 0.88) {
    for (const key of Object.keys(FIT)) {
      for (const factor of [1 + step, 1 / (1 + step)]) {
        const tried = { ...fit, [key]: fit[key] * factor };
        const triedError = errorOf(rows, tried);
        if (triedError < error) [fit, error] = [tried, triedError];
      }
    }
  }
  return fit;
}

const names = ['squads', 'quality', 'warband'];
const all = names.flatMap(positionsOf);
const heldOut = all.filter(({ isHeldOut }) => isHeldOut);
console.log('Forecast against the mean score that followed, in fifths of the range');
for (const name of names) {
  const bands = Array.from({ length: BANDS }, (_, band) => {
    const isInBand = ({ leads }) => Math.min(Math.floor(BANDS * forecast(leads, FIT)), BANDS - 1) === band;
    const rows = heldOut.filter((row) => row.name === name && isInBand(row));
    return `${mean(rows, ({ leads }) => forecast(leads, FIT)).toFixed(2)} → ${mean(rows, ({ score }) => score).toFixed(2)}`;
  });
  console.log(name.padEnd(8), bands.join('   '));
}
const fit = fitted(all.filter(({ isHeldOut }) => !isHeldOut));
console.log(
  `Mean squared error: ${errorOf(heldOut, FIT).toFixed(4)}, or ${errorOf(heldOut, fit).toFixed(4)} with`,
  fit,
);
