import { FormulaError, formula } from 'evenkeel/dice';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { everyRoll } from './every-roll.ts';

const faces = { red: [0, 1, 1, 2] };

describe('formulas', () => {
  test.each([
    ['4d6kh3', 15869 / 1296],
    ['2d20kl1', 7.175],
    ['D6+1', 4.5],
    ['9+2d6', 16],
    ['0d6', 0],
    ['d%', 50.5],
    ['d6!', 4.2],
    ['=IF(d6 >= 5; 3; 0)', 1],
    ['(d3)d6', 7],
    ['d(2 * 4)', 4.5],
    ['3 red + dRed', 4],
    ['2 + 3 * -4 / 8', 0.5],
    ['floor(49 * (1 / 49))', 1],
    ['0.1 + 0.2 = 0.3', 1],
    ['not 1 > 2 AND or(0, 2 <> 3)', 1],
    ['ROUNDUP(7 / 2, 0) + CEILING(7, 5) + int(-0.5)', 13],
    ['min(none, 4+) + max(2, none) + (none < 9) + (1 / 0 <> 9)', 6],
    ['clamp(Hit Bonus × 3, 2, 6)', 6],
    ['none + 1', Number.NaN],
    ['clamp(none, 2, 6)', Number.NaN],
    ['1 / 0', Number.NaN],
  ])('%s has the mean %d', (text, mean) => {
    const found = formula(text, { faces, names: { hitBonus: 4 } }).mean;
    if (Number.isNaN(mean)) expect(found).toBeNaN();
    else expect(found).toBeCloseTo(mean, 10);
  });

  test('D6+1 is not D7', () => {
    expect([...formula('D6+1').distribution.keys()]).toEqual([2, 3, 4, 5, 6, 7]);
  });

  test.each([
    ['', 'empty'],
    ['2d6 +', 'needs a number, a name or dice at the end'],
    ['max(1, 2', 'a comma or a closing bracket'],
    ['flor(2)', 'Did you mean "floor"?'],
    ['clamp(1, 2)', 'takes 3 values, not 2'],
    ['1 < 2 < 3', 'three things'],
    ['1001d6', 'At most 1000 dice'],
    ['d0', 'from 1 to 1000 faces'],
    ['d1!', 'from 2 to 1000 faces'],
    ['"a" + 1', 'is text'],
    [`${'('.repeat(50)}1${')'.repeat(50)}`, 'nest 40 deep'],
    ['1+'.repeat(600), '1000 characters'],
    ['constructor.constructor("return 1")', 'Unknown function'],
  ])('refuses bad formula %#', (text, message) => {
    expect(() => formula(text)).toThrow(message);
  });

  test('what is too large to sum can still be rolled', () => {
    const huge = formula('1000d1000');
    expect(() => huge.mean).toThrow('too many possible results');
    expect(Math.abs(huge.roll(new KeyedDice([1, 2, 3, 4])) - 500_500)).toBeLessThan(50_000);
  });

  test('the exact sum is what every possible roll adds up to', () => {
    const leaf = fc.constantFrom('d3', '2d2', '3d3kh2', '3d2kl1', 'red', '(d2)d2', '2', '0', 'none');
    const pair = (part) =>
      fc
        .tuple(fc.constantFrom('A+B', 'A-B', 'A*B', 'A/B', 'A>=B', 'min(A,B)', 'if(A>1,B,1)', 'A or B'), part, part)
        .map(([form, a, b]) => `(${form.replace('A', a).replace('B', b)})`);
    fc.assert(
      fc.property(pair(fc.oneof(leaf, pair(fc.constantFrom('d2', 'red', '3')))), (text) => {
        const roll = formula(text, { faces });
        const counted = everyRoll((dice) => roll.roll(dice));
        for (const value of new Set([...counted.keys(), ...roll.distribution.keys()])) {
          expect(roll.distribution.get(value) ?? 0).toBeCloseTo(counted.get(value) ?? 0, 12);
        }
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('any text is either read or refused with a message', () => {
    const pieces = [...'()+-*/,.<>=!%" 0129dDkx', 'd6', 'kh', 'if(', 'max(', ' and ', 'not ', 'red', '__proto__', '💥'];
    const dice = new KeyedDice([1, 2, 3, 4]);
    let read = 0;
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 8 }), (parts) => {
        try {
          expect(typeof formula(parts.join(''), { faces }).roll(dice)).toBe('number');
          read++;
        } catch (error) {
          if (!(error instanceof FormulaError)) throw error;
        }
      }),
      { seed: 2, numRuns: 5000 },
    );
    expect(read).toBeGreaterThan(100);
  });
});
