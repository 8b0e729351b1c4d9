import { expect, test } from 'vitest';
import { playthrough } from '../../support/playthrough.ts';

test('a short game is played as it was when last read', async () => {
  await expect(await playthrough({ game: 'interlopers' }, 2)).toMatchFileSnapshot('golden.txt');
});
