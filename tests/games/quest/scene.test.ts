import { expect, test } from 'vitest';
import quest from '../../../src/games/quest/index.ts';
import { cardOf, position } from './position.ts';

test('a scene shows the revealed sections and the placed models, and counts those still to come', () => {
  const game = position('CR', [['sergeant', 1, 1, 7]], [], cardOf('gretchin', 3));
  game.draw('test');
  game.place(7, 1, 0);
  expect(quest.scene(game.state, game.rules)).toMatchObject({
    board: { width: 10, height: 4 },
    terrain: [
      { name: 'Corridor', x: 0, y: 1, width: 6, height: 2 },
      { name: 'Room', x: 6, y: 0, width: 4, height: 4 },
    ],
    pieces: [
      { name: 'sergeant', side: 0, x: 1, y: 1, health: 7 },
      { name: 'gretchin 1', x: 7, y: 1, note: 'Attacks sergeant' },
    ],
    status: ['Turn 2', 'Medkits: 2', 'Gold: 0', 'Enemies to place: 2'],
  });
});
