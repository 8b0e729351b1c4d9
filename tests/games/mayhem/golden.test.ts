import { expect, test } from 'vitest';
import { playthrough } from '../../support/playthrough.ts';

test('a short game is played as it was when last read', async () => {
  await expect(await playthrough({ game: 'mayhem', params: { players: 3, kills: 2 } }, 1)).toMatchFileSnapshot(
    'golden.txt',
  );
});
