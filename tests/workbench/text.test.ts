import { parse as parseCsv } from 'csv-parse/sync';
import { stringify as csvText } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { decodeText } from '../../src/input/text-file.ts';
import { compareCells, pasteEdits } from '../../src/workbench/page/cells.ts';
import { editCsv, encodedLike } from '../../src/workbench/text-edit.ts';
import { editYaml } from '../../src/workbench/yaml-edit.ts';

describe('an edit to YAML', () => {
  const text = `# My game
size: [48, 48]   # inches
attack:
  hit: { need: 4, bonus: 1 } # to hit

  damage: 1
army:
  Tank: 1
  Scout: 2
last: 'quoted'
`;
  test.each([
    [['attack', 'hit', 'need'], 'max(a, b)', 'need: 4,', 'need: "max(a, b)",'],
    [['attack', 'hit', 'reroll'], 'ones', 'bonus: 1 }', 'bonus: 1, reroll: ones }'],
    [['attack', 'hit', 'bonus'], undefined, ', bonus: 1', ''],
    [['attack', 'hit', 'need'], undefined, 'need: 4, ', ''],
    [['attack', 'damage'], undefined, '  damage: 1\n', ''],
    [['attack', 'save', 'need'], 5, 'damage: 1\n', 'damage: 1\n  save: { need: 5 }\n'],
    [['size', 1], 36, '48]', '36]'],
    [['army'], { Tank: 3 }, 'Tank: 1\n  Scout: 2', 'Tank: 3'],
    [['params', 'a.b'], '-', "'quoted'\n", `'quoted'\nparams:\n  a.b: "-"\n`],
  ])('at %j changes nothing else', (keys, value, from, to) => {
    expect(editYaml(text, [{ keys, value }])).toBe(text.replace(from, to));
  });

  test('leaves alone the others that share an alias', () => {
    const edited = editYaml('a: &same { x: 1 } # note\nb: *same\n', [{ keys: ['b', 'x'], value: 2 }]);
    expect(parse(edited)).toEqual({ a: { x: 1 }, b: { x: 2 } });
    expect(edited).toContain('# note');
  });

  test('leaves alone an alias of the value that it changes', () => {
    const edited = editYaml('a: &same { x: 1 }\nb: *same\n', [{ keys: ['a', 'x'], value: 2 }]);
    expect(parse(edited)).toEqual({ a: { x: 2 }, b: { x: 1 } });
  });

  test('keeps JSON as JSON, and any text as that text', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), fc.stringMatching(/^[a-z0-9 :#,-]{1,6}$/), (value, key) => {
        const edit = { keys: ['attack', 'hit', key], value };
        expect(parse(editYaml(text, [edit])).attack.hit).toEqual({ need: 4, bonus: 1, [key]: value });
        expect(JSON.parse(editYaml('{"attack": {"hit": {}}}', [edit], true))).toEqual({
          attack: { hit: { [key]: value } },
        });
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('an edit to CSV', () => {
  test('changes one cell, as another parser reads it', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab ,;"\n'), maxLength: 5 });
    const rows = fc.array(fc.tuple(fc.constant('x'), cell, cell), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(rows, fc.constantFrom(',', ';', '\t'), fc.nat(), cell, (cells, delimiter, pick, text) => {
        const row = pick % cells.length;
        const edited = editCsv(csvText(cells, { delimiter }), delimiter, [{ row: row + 1, column: 1, text }]);
        const read = parseCsv(edited, { delimiter });
        // The cell keeps the padding that it had.
        expect(read[row][1].trim()).toBe(text.trim());
        expect(read).toEqual(cells.with(row, cells[row].with(1, read[row][1])));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('writes no formula for a spreadsheet to run', () => {
    const written = (text) => editCsv('a,b', ',', [{ row: 1, column: 1, text }]).slice(2);
    expect(['=1+1', '@x', '-cmd', '-1', '+2', '-'].map(written)).toEqual(["'=1+1", "'@x", "'-cmd", '-1', '+2', '-']);
  });

  test.each([
    ['UTF-8', (text) => Buffer.from(text)],
    ['UTF-8 with a mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['UTF-16, big end first', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['Windows-1252 with CR', (text) => Buffer.from(text.replaceAll('\n', '\r'), 'latin1')],
  ])('keeps %s', (_, encode) => {
    expect(encodedLike(encode('name;cost\nÉlan;1\n'), 'name;cost\nÉlan;22\n')).toEqual(encode('name;cost\nÉlan;22\n'));
  });

  test('moves to UTF-8 for a letter that the old encoding lacks', () => {
    expect(decodeText(encodedLike(Buffer.from('Élan\n', 'latin1'), 'Élan 龍\n'))).toBe('Élan 龍\n');
  });
});

describe('the grid', () => {
  const rows = [
    ['Tank', '100', '3+'],
    ['Scout', '20', '5+'],
  ];
  const columns = [
    { key: '', heading: 'Name' },
    { key: 'cost', heading: 'Pts' },
    { key: 'save', heading: 'Save' },
  ];
  const paste = (top, left, text, shown = rows) => pasteEdits({ path: 'units', columns, rows }, shown, top, left, text);

  test('sorts numbers by size, then text, then empty cells', () => {
    expect(['', 'D6', '1,200', '9', '-1', '2,5', '10+'].sort(compareCells)).toEqual([
      '-1',
      '2,5',
      '9',
      '10+',
      '1,200',
      'D6',
      '',
    ]);
  });

  test('pastes a block over the rows as they are shown', () => {
    expect(paste(0, 1, '25\t5+\r\n100\t"2+"\r\n', rows.toReversed())).toEqual([
      { table: 'units', row: 'Scout', column: 'cost', text: '25', was: '20' },
      { table: 'units', row: 'Tank', column: 'save', text: '2+', was: '3+' },
    ]);
  });

  test('pastes whole rows by their names and headings', () => {
    expect(paste(0, 0, 'Unit\tSave\nscout\t6+\nOgre\t4+\n')).toEqual([
      { table: 'units', row: 'Scout', column: 'save', text: '6+', was: '5+' },
      { table: 'units', add: 'Ogre', cells: { save: '4+' } },
    ]);
  });

  test('refuses a block that does not fit', () => {
    expect(() => paste(1, 1, '1\n2')).toThrow('past the last row');
    expect(() => paste(0, 2, '1\t2')).toThrow('past the last column');
  });
});
