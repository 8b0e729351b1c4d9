import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { staleRules } from '../../src/input/rules-stamp.ts';
import { patched } from '../../src/input/variants.ts';
import { loadExperiment } from '../../src/run/load-experiment.ts';
import { inEmptyFolder, refusal, write } from './folder.ts';
import { armies, loadUnits, loadWith, settingsOf } from './sheet-files.ts';

inEmptyFolder();

const CLEAN = `name,cost,maxDamage,weight,air,role,motto
tank,1200,4,0.5,true,heavy support,Café €5
lightScout,,2,1250.25,false,line,
`;
const SETTINGS = {
  'units.tank.cost': 1200,
  'units.tank.maxDamage': 4,
  'units.tank.weight': 0.5,
  'units.tank.air': true,
  'units.tank.role': 'heavy support',
  'units.tank.motto': 'Café €5',
  'units.lightScout.maxDamage': 2,
  'units.lightScout.weight': 1250.25,
};
const SEMICOLONS = CLEAN.replaceAll(',', ';').replaceAll('.', ',');

describe('a table as people save it', () => {
  test.each([
    ['nothing odd', CLEAN],
    ['a byte-order mark', `\uFEFF${CLEAN}`],
    ['UTF-16 and tabs', Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
    ['Windows-1252', Buffer.from(CLEAN.replace('€', '\x80'), 'latin1')],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['semicolons and decimal commas', SEMICOLONS],
    ['points between thousands', SEMICOLONS.replace('1200', '1.200').replace('1250', '1.250')],
    ['commas between thousands', CLEAN.replace('1200', '"1,200"').replace('1250.25', '"1,250.25"')],
    ['other marks between thousands', CLEAN.replace('1200', '1\u202f200').replace('1250', "1'250")],
    ['a sep= line', `sep=~\n${CLEAN.replaceAll(',', '~')}`],
    ['a title', `Cost\nUnits, by cost, 2nd draft\n\n${SEMICOLONS}`],
    ['empty rows and columns', `,,\n${CLEAN.replace(/^|,/gm, '$&,').replaceAll('\n', ',\n\n,,,\n')}`],
    ['spaces', CLEAN.replaceAll(',', ' , ').replace('line', '"line"').replace('y s', 'y \u00a0s')],
    ['capitals', CLEAN.toUpperCase().replace('CAFÉ', 'Café')],
    ['names as words', CLEAN.replace('maxDamage', 'Max damage').replace('lightScout', 'Light Scout')],
    ['4.0 and 50%', CLEAN.replace(',4,0.5', ',4.0,50%').replace('1200', '1.2E+03')],
    ['wide digits', CLEAN.replace('0.5', '０．５')],
    ['yes and no', CLEAN.replace('true', 'Yes').replace('false', 'no')],
    ['German switches', SEMICOLONS.replace('true', 'WAHR').replace('false', 'FALSCH')],
    ['no heading over the names', CLEAN.replace('name', '')],
    ['its header repeated', CLEAN + CLEAN.split('\n')[0]],
  ])('with %s', async (_, content) => {
    const { experiment, warnings } = await loadUnits(content);
    expect(experiment.base.params).toEqual(SETTINGS);
    expect(warnings).toEqual([]);
  });

  test.each([
    ['name,cost,Wieght\ntank,5,2', /^u.csv, row 1, column C: .*"Wieght".*ignored. Did you mean "weight"/],
    ['name,cost,\ntank,5,cheap', /^u.csv, row 1, column C: This column has no header/],
    ['name,cost\ntank,5\nTotal,5', /^u.csv, row 3, column A: "Total" is taken for a note or a total/],
    ['name,cost\ntank,5\nSource: playtest 3', /^u.csv, row 3, column A: .* is taken for a note/],
    [',name,cost\n0,tank,5', /^u.csv, row 1, column A: This column has no header/],
  ])('ignores with a warning: %j', async (content, warning) => {
    const { experiment, warnings } = await loadUnits(content);
    expect(experiment.base.params).toEqual({ 'units.tank.cost': 5 });
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  });

  test("finds another table's row as loosely as its own", async () => {
    expect(await settingsOf(loadUnits('name,weapon\ntank,Long bow'))).toEqual({ 'units.tank.weapon': 'longBow' });
  });

  test('adds new rows, and warns of one that may be a slip', async () => {
    const { experiment, warnings } = await loadUnits('name,cost\n"Big" Bertha,7\ntnak,8\nInfantry');
    expect(experiment.base.params).toEqual({
      'units."Big" Bertha': {},
      'units."Big" Bertha.cost': 7,
      'units.tnak': {},
      'units.tnak.cost': 8,
      'units.Infantry': {},
    });
    expect(warnings).toEqual([
      expect.stringMatching(/row 4.*no values/),
      expect.stringMatching(/row 3.*"tank"\?/),
      expect.stringMatching(/lacks tank, which a force fields/),
    ]);
  });
});

describe('1,200', () => {
  test.each([
    ['name,cost\ntank,"1,200"', 1200],
    ['name;cost\ntank;1.200', 1200],
    ['name,weight\ntank,1.125', 1.125],
    ['name;weight\ntank;0,125', 0.125],
    ['name;maxDamage\ntank;4,000', 4],
    ['name;weight\ntank;1,200\nb;0,5', 1.2],
    ['name;weight\ntank;1,200\nb;0.5', 1200],
    ['name,cost\ntank,"1,20,000"', 120_000],
  ])('has one reading in %j', async (content, value) => {
    expect(Object.values(await settingsOf(loadUnits(content)))[0]).toBe(value);
  });

  test('is never misread, in any locale', async () => {
    const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE');
    const number = fc.tuple(fc.integer({ min: -9999, max: 9999 }), fc.nat(3)).map(([n, places]) => n / 10 ** places);
    const numbers = fc.array(fc.oneof(number, fc.nat(1e7)), { minLength: 1, maxLength: 3 });
    let read = 0;
    const property = fc.asyncProperty(locale, numbers, async (name, values) => {
      const rows = values.map((value, index) => `r${index};${value.toLocaleString(name)}`);
      const settings = await settingsOf(loadUnits(['name;weight', ...rows].join('\n'))).catch(({ message }) => {
        expect(message).toMatch(/could mean/);
      });
      if (settings === undefined) return;
      read++;
      expect(values.map((_, index) => settings[`units.r${index}.weight`] ?? 1)).toEqual(values);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
    expect(read).toBeGreaterThan(120);
  });
});

describe('what is wrong is refused in its place', () => {
  test.each([
    ['name,weight\ntank,"1,200"', /^u.csv, row 2, column B: .*could mean 1.2 or 1200. Write 1,2000 or 1200/],
    ['name;weight\ntank;1.200', /^u.csv, row 2, column B: .*could mean 1.2 or 1200/],
    ['name,cost\ntank,2.000', /could mean 2 or 2000/],
    ['name,cost\ntank,1.125', /^u.csv, row 2, column B: units.tank.cost must be a whole number .*not 1.125/],
    ['name,cost\ntank,1,200', /^u.csv, row 2, column C: This row has more cells than the header/],
    ['name,cost\ntank,"1,20,0"', /must be a whole number .*not "1,20,0"/],
    ['name,cost,Cost\ntank,1,2', /^u.csv, row 1, column C: "Cost" heads column B too/],
    ['name,cost\ntank,lots', /^u.csv, row 2, column B: units.tank.cost must be a whole number .*not "lots"/],
    ['name,cost\ntank,2²', /not "2²"/],
    ['name,cost\ntank,=B1*2', /^u.csv, row 2, column B: .*formula =B1\*2, with no stored value/],
    ['name,air\ntank,maybe', /^u.csv, row 2, column B: units.tank.air must be true or false/],
    ['name,role\ntank,lien', /^u.csv, row 2, column B: .*Did you mean "line"/],
    ['name,cost,weapon\ntank,1,swrod', /^u.csv, row 2, column C: .*Did you mean "sword"/],
    ['name,cost\n,1', /^u.csv, row 2, column A: This row has values, but no name/],
    ['tank,1\nname,cost\nogre,2', /^u.csv, row 1, column A: This row is above the header/],
    ['cost,air\n1,yes', /^u.csv, row 1, column A: The first column must hold the rows' names/],
    ['name;cots\ntank;1', /^u.csv, row 1, column B: .*Did you mean "cost"\? No header names a column of units/],
    ['name,cost\n\n"tank,1\nogre,2', /^u.csv, row 3: A quotation mark opens/],
    ['', /^u.csv: It is empty/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /^u.csv: This is an old xls file/],
  ])('%j', async (content, message) => {
    expect(await refusal(loadUnits(content))).toEqual([expect.stringMatching(message)]);
  });

  test('all at once, with the rest of the experiment', async () => {
    const loading = loadWith({ 'u.csv': 'name,cost,air\ntank,x,z\nogre,-1' }, { units: 'u.csv', army: ['orge'] });
    expect((await refusal(loading)).map((line) => line.split(':')[0])).toEqual([
      'u.csv, row 2, column B',
      'u.csv, row 2, column C',
      'u.csv, row 3, column B',
      'experiment.params.army[0]',
    ]);
  });

  test('a missing file, and not the units that it might have held', async () => {
    expect(await refusal(loadWith({ 'units.csv': '' }, { units: 'unit.csv', army: ['ogre'] }))).toEqual([
      'experiment.params.units: There is no file unit.csv. The nearest is units.csv.',
    ]);
  });
});

describe('wherever a table is given', () => {
  const files = { 'u.csv': 'unit,cost,weapon\ntank,7,AXE\nogre,9,', 'w.tsv': 'name\tdice\naxe\t2' };

  test('the rest of the map refines it and uses its rows, whatever the order', async () => {
    const params = { army: ['ogre'], 'units.tank.cost': 8, units: 'u.csv', gear: { weapons: { file: 'w.tsv' } } };
    expect(await settingsOf(loadWith(files, params))).toEqual({
      'gear.weapons.axe': {},
      'gear.weapons.axe.dice': 2,
      'units.tank.cost': 8,
      'units.tank.weapon': 'axe',
      'units.ogre': {},
      'units.ogre.cost': 9,
      army: ['ogre'],
    });
  });

  test("an experiment's sheet is beside it, and that of --set is laid over it from the current folder", async () => {
    write({
      'in/game.ts': armies,
      'in/e.yaml': 'game: game.ts\nparams: { units: u.csv }',
      'in/u.csv': 'name,cost,maxDamage\ntank,1,2',
      'u.csv': 'name,cost,maxDamage\ntank,5,',
    });
    const { experiment, rules } = await loadExperiment('in/e.yaml', { set: ['units=u.csv'] });
    expect(experiment.base.params).toEqual({ 'units.tank.cost': 5, 'units.tank.maxDamage': 2 });
    expect(Object.keys(rules.files)).toEqual(['../u.csv', './game.ts', './u.csv']);
  });

  test('each variant may have its own', async () => {
    write({ 'game.ts': armies, 'a.csv': 'name,cost\ntank,1', 'b.csv': 'name,cost\ntank,2' });
    const variants = { a: { params: { units: 'a.csv' } }, b: { params: { units: 'b.csv' } } };
    const { experiment, base, rules } = await loadExperiment({ game: 'game.ts', compare: { variants } });
    expect(
      experiment.study.variants.map(({ name, patch }) => patched(base, name, patch).values.units.tank.cost),
    ).toEqual([1, 2]);
    expect(Object.keys(rules.files)).toEqual(['./a.csv', './b.csv', './game.ts']);
  });

  test("its content counts in the rules' hash", async () => {
    const { rules } = await loadUnits('name,cost\ntank,1');
    expect(staleRules(rules, '.')).toBeUndefined();
    expect((await loadUnits('name,cost\ntank,2')).rules.hash).not.toBe(rules.hash);
    expect(staleRules(rules, '.')).toBe('./u.csv has changed');
  });
});
