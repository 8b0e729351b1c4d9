import { expect, test } from 'vitest';
import { VariantLoader } from '../../src/play/seating.ts';
import { replayGame } from '../../src/replay/replay-game.ts';
import { effectLines, endingLine, stepLine, stepNumber } from '../../src/report/replay-text.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { fixture } from '../support/command.ts';

async function ambush(fault, gameTimeout = 60) {
  const { experiment, folder } = await loadExperiment({ game: fixture('ambush'), params: { fault } });
  const loaded = await new VariantLoader(folder).load(experiment.base);
  return replayGame(loaded, 0, { ...experiment, folder, gameTimeout });
}

test('each narrated event is a step, with the rolls and events that follow it', async () => {
  const replay = await ambush('none');
  const words = { sides: ['hero', 'wolves'], docs: replay.docs };
  const lines = replay.steps
    .slice(1, 4)
    .map((step) => [stepNumber(step), stepLine(step, words.sides), ...effectLines(step.effects, words)]);
  const bite = [expect.stringMatching(/^Rolled a d6: \d$/), 'Wounds removed by a bite: 1 (wolves)'];
  expect(lines).toEqual([
    ['1', 'hero: wait', '(Bookkeeping. Rounds begun: 1.)'],
    ['1.1', 'wolves: Wolf 1 bites [target: Ann]', ...bite],
    ['1.2', 'wolves: Wolf 2 bites [target: Ann]', ...bite],
  ]);
  expect(endingLine(replay)).toBe('wolves won after 3 steps, and hero lost. Ann has no wounds left.');
});

test.each([
  ['narration throws', /^At step 2 of game 0, narration threw at .*hoarse$/],
  ['narration hangs', /^At step 2 of game 0, narration hung for 1 s/],
  ['narration rolls', /^At step 2 of game 0, narration seems to roll dice/],
])('when %s, the same game is told without it', async (fault, said) => {
  const [sound, broken] = [await ambush('none'), await ambush(fault, 1)];
  const effectsOf = ({ steps }) => steps.flatMap(({ effects }) => effects);
  expect(effectsOf(broken)).toEqual(effectsOf(sound));
  expect(broken.steps.map(stepNumber)).toEqual(['0', '1', '1.1', '1.2', '2', '3']);
  expect(broken).toMatchObject({ result: 'win', faults: [expect.stringMatching(said)] });
});

test.each(['no ending', 'ending throws'])('with %s, the reason is kept apart from the names', async (fault) => {
  const said = 'wolves won after 3 steps, and hero lost. The game calls this ending “eaten”.';
  expect(endingLine(await ambush(fault))).toBe(said);
});

const rolls = (roll, ...all) => all.map((gave) => ({ roll, gave, stream: 'attack' }));
const event = (metric, amount) => [{ metric, amount }];
const docs = {
  damage: 'Wounds removed; a miss is 0',
  losses: 'Units destroyed, by owner',
  spots: 'A roll to spot: 1 if it is seen, 0 if not',
  timeUp: '1 if time ran out, 0 if an army was wiped out',
};

test.each([
  [rolls('33.3%', 'no', 'no', 'yes'), '3 tries, each with a chance of 1 in 3 (attack): 1 succeeded'],
  [rolls('41.7%', 'no'), 'Chance of 5 in 12 (attack): it did not happen'],
  [rolls('30%', 'yes'), 'Chance of 30% (attack): it happened'],
  [rolls('100%', 'yes'), 'Chance of 100% (attack): it happened'],
  [rolls('d6', '4', '6'), 'Rolled 2 d6 (attack): 4, 6'],
  [rolls('d6', '4, 6, …'), 'Rolled many d6 (attack): 4, 6, …'],
  [rolls('shuffle of 52', ''), '(Bookkeeping. Shuffled 52 (attack).)'],
  [rolls('d1000000000', '52'), '(Bookkeeping. Rolled a d1000000000 (attack): 52.)'],
  [event('damage', 0), 'Wounds removed: 0, a miss'],
  [event('losses', 2), 'Units destroyed: 2'],
  [event('losses', 0), '(Bookkeeping. Units destroyed: 0.)'],
  [event('spots', 0), 'A roll to spot: no'],
  [event('timeUp', 0), 'An army was wiped out'],
  [event('shotRange', 2), 'Shot range: 2'],
  [event('constructor', 2), 'Constructor: 2'],
])('%j reads “%s”', (effects, line) => {
  expect(effectLines(effects, { sides: [], docs })).toEqual([line]);
});
