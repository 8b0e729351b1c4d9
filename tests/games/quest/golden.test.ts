import { expect, test } from 'vitest';
import { playthrough } from '../../support/playthrough.ts';

test('a short game is played as it was when last read', async () => {
  const params = { party: ['sergeant', 'medic'], enemyScale: 0.4, rooms: 1 };
  await expect(await playthrough({ game: 'quest', params }, 148)).toMatchFileSnapshot('golden.txt');
});
