import { expect, test } from 'vitest';
import { Pace } from '../../src/cli/progress.ts';

test('the rate leaves out resumed games and the time taken to start', () => {
  const pace = new Pace();
  const at = (seconds, done) => pace.describe({ done, total: 10_000, resumed: 5000 }, seconds);
  expect(at(0, 5000)).toBe('5,000 of 10,000 games');
  expect(at(9, 5001)).toBe('5,001 of 10,000 games');
  expect(at(11, 5201)).toBe('5,201 of 10,000 games, 100 a second, 48 s left');
});

test('the rate follows a change of pace', () => {
  const pace = new Pace();
  let [done, text] = [0, ''];
  for (let second = 1; second <= 100; second++) {
    done += second <= 60 ? 1000 : 2;
    text = pace.describe({ done, total: 74_480, resumed: 0 }, second);
  }
  expect(text).toBe('60,080 of 74,480 games, 2.0 a second, 2.0 h left');
});
