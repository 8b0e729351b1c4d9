import { expect, test } from 'vitest';
import { playthrough } from '../../support/playthrough.ts';

test('a short game is played as it was when last read', async () => {
  const params = { allies: ['hotDog', 'hellBoys'], axis: ['hans', 'laserGren'], rounds: 5, hazardBudget: 1 };
  await expect(await playthrough({ game: 'dust', params }, 1)).toMatchFileSnapshot('golden.txt');
});
