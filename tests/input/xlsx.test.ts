import { describe, expect, test } from 'vitest';
import { inEmptyFolder, refusal } from './folder.ts';
import { loadUnits, loadWith, STYLE, settingsOf, workbook } from './sheet-files.ts';

inEmptyFolder();

const oneCell = (column, cell) => [
  ['name', column],
  ['tank', cell],
];
const loadSheet = (rows) => loadUnits(workbook({ Sheet1: rows }), 'u.xlsx');
const styled = (style, value) => ({ attributes: `s="${style}"`, xml: `<v>${value}</v>` });
const inline = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;

describe('a cell', () => {
  test.each([
    ['weight', 1.125, 1.125],
    ['cost', 0.1 * 3 * 100, 30],
    ['cost', '1,200', 1200],
    ['air', true, true],
    ['motto', 7, '7'],
    ['motto', 'R&amp;D_x000D_\nlab', 'R&D\nlab'],
    ['weight', styled(STYLE.percent, 0.07), 0.07],
    ['cost', styled(STYLE.points, 40), 40],
    ['cost', { xml: '<f>6*7</f><v>42</v>' }, 42],
    ['cost', { attributes: 't="str"', xml: '<f>""</f><v></v>' }, undefined],
    ['cost', null, undefined],
    [
      'motto',
      { attributes: 't="inlineStr"', xml: '<is><r><t>a </t></r><r><t>b</t></r><rPh><t>c</t></rPh></is>' },
      'a b',
    ],
  ])('of %s holding %j', async (column, cell, value) => {
    expect((await settingsOf(loadSheet(oneCell(column, cell))))[`units.tank.${column}`]).toBe(value);
  });

  const faulty = [
    [{ xml: '<f>6*7</f>' }, /formula has no stored value/],
    [{ xml: '<f>6*7</f><v/>' }, /formula has no stored value/],
    [{ xml: '<f t="shared" si="0"/>' }, /formula has no stored value/],
    [{ attributes: 't="e"', xml: '<f>1/0</f><v>#DIV/0!</v>' }, /the error #DIV\/0!/],
    [styled(STYLE.date, 45_000), /is a date/],
    [styled(STYLE.customDate, 45_000), /is a date/],
    [styled(STYLE.percent, 1), /must be a whole number .*not "100%"/],
  ];
  test.each(faulty)('is refused for %j, but only where the game reads it', async (cell, cause) => {
    const [message] = await refusal(loadSheet(oneCell('cost', cell)));
    expect(message).toMatch(/^u.xlsx, sheet "Sheet1", row 2, column B: units.tank.cost /);
    expect(message).toMatch(cause);
    const beside = [
      ['name', 'cost', 'notes'],
      ['tank', 5, cell],
    ];
    expect(await settingsOf(loadSheet(beside))).toEqual({ 'units.tank.cost': 5 });
  });

  test('whose formula gives 0 is believed, unless the file was never calculated', async () => {
    const sheets = { a: oneCell('cost', { xml: '<f>6*7</f><v>0</v>' }) };
    expect(await settingsOf(loadUnits(workbook(sheets)))).toEqual({ 'units.tank.cost': 0 });
    const uncalculated = workbook(sheets, { settings: '<calcPr fullCalcOnLoad="1"/>' });
    expect(await refusal(loadUnits(uncalculated))).toEqual([expect.stringMatching(/no stored value/)]);
  });

  test('merged down a column counts for each row, and needs no address', async () => {
    const rows = [inline('name') + inline('cost'), `${inline('tank')}<c><v>5</v></c>`, inline('lightScout')];
    const xml = `<sheetData>${rows.map((row) => `<row>${row}</row>`).join('')}</sheetData>
      <mergeCells><mergeCell ref="B2:B3"/></mergeCells>`;
    expect(await settingsOf(loadSheet(xml))).toEqual({ 'units.tank.cost': 5, 'units.lightScout.cost': 5 });
  });
});

describe('the sheet', () => {
  const drafts = { Notes: [['Read me']], 'Draft 1': oneCell('cost', 1), 'Draft 2': oneCell('cost', 2) };
  const load = (sheets, units, options?) => loadWith({ 'u.xlsx': workbook(sheets, options) }, { units });
  const costIn = async (loading) => (await settingsOf(loading))['units.tank.cost'];

  test('is named after #, by a key, or in a flag', async () => {
    expect(await costIn(load(drafts, 'u.xlsx#draft 2'))).toBe(2);
    expect(await costIn(load(drafts, { file: 'u.xlsx', sheet: 'Draft 1' }))).toBe(1);
    expect(await costIn(loadWith({}, {}, { set: ['units=u.xlsx#Draft 2'] }))).toBe(2);
  });

  test("is otherwise the table's namesake, or the only one on show with its columns", async () => {
    expect(await costIn(load({ ...drafts, Units: oneCell('cost', 3) }, 'u.xlsx'))).toBe(3);
    expect(await costIn(load(drafts, 'u.xlsx', { hidden: ['Draft 1'] }))).toBe(2);
  });

  test.each([
    ['u.xlsx', /^u.xlsx: Several sheets .* Name one of Draft 1, Draft 2, as in u.xlsx#Draft 1/],
    ['u.xlsx#Ntoes', /^u.xlsx: Unknown sheet "Ntoes". Did you mean "Notes"/],
  ])('is never guessed: %s', async (units, message) => {
    expect(await refusal(load(drafts, units))).toEqual([expect.stringMatching(message)]);
  });
});

test('a file is read by its content, whatever its extension', async () => {
  const expected = { 'units.tank.cost': 5 };
  expect(await settingsOf(loadUnits(workbook({ a: oneCell('cost', 5) }), 'u.csv'))).toEqual(expected);
  expect(await settingsOf(loadUnits('name,cost\ntank,5', 'u.xlsx'))).toEqual(expected);
});
