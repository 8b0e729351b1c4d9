import { expect, test } from 'vitest';
import { scenesOf } from '../../src/findings/recording.ts';
import { createHeartbeat } from '../../src/play/heartbeat.ts';
import { VariantLoader } from '../../src/play/seating.ts';
import { record } from '../../src/replay/record.ts';
import { playSample } from '../../src/replay/sample.ts';
import { htmlFile } from '../../src/report/page/shell.tsx';
import { BoardView } from '../../src/report/viewer/board.tsx';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { fixture } from '../support/command.ts';

/** The game with some members replaced, and a task for it. */
async function load(input, changed = () => ({})) {
  const { experiment, folder } = await loadExperiment(input);
  const loaded = await new VariantLoader(folder).load(experiment.base);
  const task = { ...experiment, folder, disabled: {}, game: 0, room: 1000 };
  const game = { ...loaded.game, ...changed(loaded.game) };
  return [{ ...loaded, game, written: game }, task];
}

const healthsOf = (recording) => scenesOf(recording).map(({ pieces }) => pieces[0].health);

test('each narrated event has the board as it stood when the event was over', async () => {
  const recording = record(...(await load({ game: fixture('ambush') })), createHeartbeat());
  expect(healthsOf(recording)).toEqual([6, 6, 5, 4, 4, 3, 2, 2, 1, 0]);
  expect(recording.steps[3]).toMatchObject({ number: 1, part: 2, piece: 2, target: 'ann', text: 'Wolf 2 bites' });
  expect(recording).toMatchObject({ length: 3, ending: 'Ann has no wounds left', faults: [] });
});

test('a scene that cannot be drawn in the middle of an action leaves the board as it was', async () => {
  const fussy = ({ scene }) => ({ scene: (state) => (state.health % 2 === 0 ? scene(state) : state.no.such) });
  const recording = record(...(await load({ game: fixture('ambush') }, fussy)), createHeartbeat());
  expect(healthsOf(recording)).toEqual([6, 6, 6, 4, 4, 4, 2, 2, 2, 0]);
});

test.each(['narration throws', 'narration rolls'])('when %s, the boards and the ending are kept', async (fault) => {
  const recording = record(...(await load({ game: fixture('ambush'), params: { fault } })), createHeartbeat());
  expect(healthsOf(recording)).toEqual([6, 6, 5, 4, 2, 0]);
  expect(recording).toMatchObject({ result: 'win', ending: 'Ann has no wounds left', faults: [expect.any(String)] });
});

test('a sampled game is played once, and is recorded without asking its players again', async () => {
  const counts = { games: 0, choices: 0 };
  const counted = ({ setup }) => ({
    setup: (play) => counts.games++ >= 0 && setup(play),
    evaluate: () => 0.5,
    agents: { any: (_state, actions, { dice }) => counts.choices++ >= 0 && dice.pick(actions) },
  });
  const [loaded, task] = await load({ game: fixture('pig') }, counted);
  loaded.variant = { ...loaded.variant, agents: loaded.variant.agents.map(() => ({ use: 'any' })) };
  const { games } = playSample(
    loaded,
    { ...task, games: [0, 1, 2], teams: [[0], [1]], checked: [] },
    createHeartbeat(),
  );
  expect(counts.games).toBe(3);
  const afresh = record(loaded, task, createHeartbeat());
  const { choices } = counts;
  expect(record(loaded, { ...task, actions: games[0].actions }, createHeartbeat())).toEqual(afresh);
  expect([choices > 0, counts.choices]).toEqual([true, choices]);
});

test('one scene can be drawn without a recording', () => {
  const pieces = [{ id: 1, name: 'Ann', side: 0, x: 1, y: 1, active: true }];
  const scenes = [{ board: { grid: 'hex', width: 3, height: 3 }, pieces }];
  const body = BoardView({ scenes, sides: [{ name: 'red', colour: '#aa0000' }] });
  const page = htmlFile({ title: 'A seat', assets: [], body });
  expect(page).toContain('aria-label="Ann (red)"');
  expect(page).toContain('<circle class="acting" r="27">');
  expect(page).not.toContain('data-off');
});
