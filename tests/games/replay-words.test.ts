import { expect, test } from 'vitest';
import { arcade, interlopers, mayhem } from '../../src/games/index.ts';
import { seededDice, startGame } from '../support/play.ts';

const GAMES = [
  [arcade, { deadCard: 'lose', maxRounds: 40 }],
  [mayhem, { maxRounds: 6 }],
  [interlopers, { players: 3 }],
  [interlopers, { 'interlopers.per100': 0, preset: 'ash' }],
].map(([game, settings]) => ({ name: game.name, game, settings }));

test.each(GAMES)(
  'in $name, a replay names the victim of every blow, and gives no coordinates',
  ({ game, settings }) => {
    let blows = 0;
    for (let seed = 0; seed < 6; seed++) {
      const { state, rules, play } = startGame(game, settings, seed);
      const dice = seededDice(`players ${seed}`);
      const lines = [];
      let told;
      const narrate = (text, focus) => {
        lines.push(text);
        told = {
          text,
          victim: game.scene(state, rules).pieces.find(({ id }) => id === (focus?.target ?? focus?.piece)),
        };
      };
      const damage = () => {
        blows++;
        // An evaded ram is an action of its own.
        expect(told?.text ?? lines.at(-1)).toContain(told?.victim.name ?? 'evades');
      };
      while (!game.outcome(state, rules)) {
        const actions = game.actions(state, rules);
        const seat = { ...rules, side: game.actor(state), dice, memory: {}, forbidden: [] };
        const action = dice.chance(0.15) ? dice.pick(actions) : game.agents.aggressive(state, actions, seat);
        lines.push(game.describe(state, action, rules));
        told = undefined;
        game.apply(state, action, { ...play, narrate, emit: { ...play.emit, damage } });
      }
      expect(game.ending(state, rules)).toMatch(/^[A-Z].*\d.*\.$|draw\.$/);
      expect([...lines, game.ending(state, rules)].join('\n')).not.toMatch(/undefined|NaN|\(-?[\d.]+,-?[\d.]+\)/);
    }
    expect(blows).toBeGreaterThan(20);
  },
);
