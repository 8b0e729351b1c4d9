import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { formatResults } from '../../src/cli/print-results.ts';
import { madeUpResults, SHAPES } from './made-up-results.ts';

const duel = madeUpResults(SHAPES['two sides']);
const piped = { colour: false, width: 80 };

test('the answer comes first, and draws and capped games are counted apart', () => {
  const text = formatResults(duel, piped);
  expect(text).toMatch(/^green wins more often than orange: 56% to 40%\.\n/);
  expect(text).toMatch(/Wins +Losses +Draws +Capped +Agent\n +green +56% +53–59% +560 +400 +38 +2 +random/);
});

test('colour adds nothing but colour', () => {
  const coloured = formatResults(duel, { ...piped, colour: true });
  expect(coloured).not.toBe(formatResults(duel, piped));
  expect(stripVTControlCharacters(coloured)).toBe(formatResults(duel, piped));
});

test('an incomplete run says so, even with no games', () => {
  const results = madeUpResults({ games: 0 });
  results.run.complete = false;
  expect(formatResults(results, piped)).toMatch(/^No game was finished.*incomplete/s);
});

test.each(Object.keys(SHAPES))('%s: fits the terminal, with no control character', (shape) => {
  const results = madeUpResults(SHAPES[shape]);
  for (const width of [50, 80]) {
    const lines = formatResults(results, { colour: false, width }).split('\n');
    expect(lines.filter((line) => stringWidth(line) > width || /\p{Cc}|NaN|undefined/u.test(line))).toEqual([]);
  }
});
