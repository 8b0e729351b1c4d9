import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { roll } from '../../src/dice/roll.ts';
import { bool, force, int, listOf, number, orNone, rowOf, table, text } from '../../src/engine/params.ts';
import { resolveParams } from '../../src/engine/resolve-params.ts';
import { Problems } from '../../src/input/problems.ts';
import { layersOf } from '../../src/input/read-params.ts';
import { Sheets } from '../../src/input/sheets/sheet-layer.ts';
import { readChart, readWholeTable } from '../../src/input/sheets/whole-table.ts';
import { pathName, treeOf, Written } from '../../src/input/written.ts';
import { inEmptyFolder, write } from './folder.ts';
import { workbook } from './sheet-files.ts';

inEmptyFolder();

const params = {
  weapons: table({ dice: int(1) }, { sword: {}, 'Mk 2': {} }),
  units: table(
    {
      cost: int(1, { min: 0, aliases: ['Pts'] }),
      move: number(1),
      save: int(6, { min: 2, max: 6, none: 7 }),
      shots: roll('d6'),
      tags: listOf(['Blast', 'Tough', 'Anti-air']),
      kit: listOf('weapons'),
      sidearm: rowOf('weapons', 'sword'),
      flies: bool(false),
      faction: text(''),
    },
    { tank: { cost: 9, move: 4 } },
  ),
  red: force('units', []),
};

function writtenOf(value, path = []) {
  const source = { problems: new Problems(), folder: process.cwd(), place: pathName };
  return new Written(source, treeOf(value), path);
}
const linesOf = ({ source: { problems } }) => (problems.count === 0 ? [] : problems.toError().message.split('\n'));

function load(files, settings) {
  write(files);
  const written = writtenOf(settings);
  const sheets = new Sheets(new Map());
  const layers = layersOf({ params }, [written], sheets);
  const plain = layers.map((layer) => layer.settings);
  const { values, problems } = resolveParams(params, ...plain);
  for (const { place, message } of problems) layers[place[0]].report(place.slice(1), message);
  if (linesOf(written).length === 0) sheets.warnOfRowsLeftOut(params, plain, values);
  return { units: values.units, errors: linesOf(written), warnings: written.source.problems.warnings };
}
const sheet = (content, options = {}) => load({ 'u.csv': content }, { units: { file: 'u.csv', ...options } });
const cell = (column, written, options?) => sheet(`name\t${column}\nimp\t${written}`, options);
const costs = ({ units }) => Object.fromEntries(Object.entries(units).map(([name, { cost }]) => [name, cost]));
const lines = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('a number', () => {
  test.each([
    ...[
      '3+',
      '3++',
      '3"',
      '3”',
      "3''",
      '3+"',
      '3"+',
      '3 in',
      '+3',
      '$3',
      '3 €',
      '£ 3',
      '3 pts',
      '3pts.',
      '3 Points',
    ].map((form) => [form, 3]),
    ['1/4', 0.25],
    ['½', 0.5],
    ['2½"', 2.5],
    ['1 3/4', 1.75],
    ['-$2', -2],
    ['1.234,5 €', 1234.5],
  ])('written %s', (written, value) => {
    expect(cell('move', written)).toMatchObject({ units: { imp: { move: value } }, errors: [], warnings: [] });
  });

  test.each(['3+/4+', '10/20', '3/2', '1/0', '2-4', '3k', '2*3', '3+1', '$', '6" 8"'])(
    'is not guessed from %s',
    (written) => {
      expect(cell('move', written).errors).toEqual(lines(/^u.csv, row 2, column B: units.imp.move /));
    },
  );

  test('loses its footnote, with one warning for the sheet', () => {
    const { units, warnings } = sheet('name,cost,save\nimp,$4*,3+†\norc,5**,');
    expect([units.imp.cost, units.imp.save, units.orc.cost]).toEqual([4, 3, 5]);
    expect(warnings).toEqual(
      lines(/row 2, column B: .*"\$4\*".*footnote.* Likewise "3\+†" in row 2, "5\*\*" in row 3/),
    );
  });

  test('is not mixed with another unit of length', () => {
    expect(sheet('name\tmove\nimp\t6"\norc\t15 cm').errors).toEqual(lines(/row 3, column B: 15 cm is in centimetres/));
  });

  test('takes the same forms where it is written in the experiment', () => {
    const { units } = load({}, { units: { 'Mk. 1': { save: '3+', move: '½' } }, 'units.tank.save': '-' });
    expect([units['Mk. 1'].save, units['Mk. 1'].move, units.tank.save]).toEqual([3, 0.5, 7]);
  });
});

describe('a dash', () => {
  test.each(['-', '—', 'N/A', 'Melee'])("written %s is the column's none, before the sheet's", (written) => {
    expect(cell('save', written, { none: 0 }).units.imp.save).toBe(7);
    expect(cell('save', written, { none: { save: 6 } }).units.imp.save).toBe(6);
    expect(cell('shots', written, { none: 0 }).units.imp.shots.mean).toBe(0);
  });

  test('with no none gets one message for the column, whose line settles it', () => {
    const content = `name,cost\n${Array.from({ length: 500 }, (_, row) => `u${row},${row % 2 ? '-' : 'N'}`).join('\n')}`;
    expect(sheet(content).errors).toEqual(
      lines(/row 2, .* units: \{ file: u.csv, none: \{ cost: 0 \} \}.* and 491 more/),
    );
    const { units, errors, warnings } = sheet(content, { none: { cost: 0 } });
    expect([units.u0.cost, units.u1.cost, errors]).toEqual([0, 0, []]);
    expect(warnings).toEqual(lines(/"N", which is no number/));
  });

  test('is settled for every column by one line, which keeps the other options', () => {
    const line = /units: \{ file: u.csv, name: Troop, none: \{ cost: 0, shots: 0 \} \}$/;
    expect(sheet('Troop,cost,shots\nimp,-,N/A', { name: 'Troop' }).errors).toEqual(lines(line, line));
  });

  test('does not cover a slip', () => {
    expect(cell('cost', 'ten', { none: 0 }).errors).toEqual(lines(/must be a whole number/));
  });
});

test.each([
  ['D6', 3.5],
  ['2d6+1', 8],
  ['D3*', 2],
  ['2D6"', 7],
  ['4', 4],
])('the roll %s has the mean %d', (written, mean) => {
  const { shots } = cell('shots', written).units.imp;
  expect(shots.mean).toBeCloseTo(mean, 12);
  expect([...shots.distribution.keys()].at(-1)).toBe(shots.roll({ roll: (faces) => faces }));
});

test('rolls in a column of numbers get one message', () => {
  expect(sheet('name,cost\na,D4\nb,2D4+1').errors).toEqual(lines(/the roll D4.*roll\('d6'\).*"2D4\+1" in row 3/));
});

describe('a list', () => {
  test.each([
    ['tags', 'Blast, Tough(3)', [{ name: 'Blast' }, { name: 'Tough', argument: 3 }]],
    ['tags', "['blast', 'anti air 4+']", [{ name: 'Blast' }, { name: 'Anti-air', argument: 4 }]],
    [
      'tags',
      'Blast D3+1; Tough (1, 2)',
      [
        { name: 'Blast', argument: 'D3+1' },
        { name: 'Tough', argument: '1, 2' },
      ],
    ],
    ['tags', '-', []],
    ['kit', '2x Sword, Mk 2', [{ name: 'sword', count: 2 }, { name: 'Mk 2' }]],
  ])('of %s written %s', (column, written, items) => {
    expect(cell(column, written).units.imp[column]).toEqual(items);
  });

  test('has its names checked, each misspelling once', () => {
    expect(sheet('name,tags,kit\na,Tuogh(3),swrod\nb,Tuogh(1),swrod').errors).toEqual(
      lines(/row 2, column B: .*"Tuogh". Did you mean "Tough"/, /row 2, column C: .*Did you mean "sword"/),
    );
  });
});

describe('names', () => {
  test.each([
    [',name,clan,cost\n0,Guard,north,4\n1,Guard,south,5', { 'Guard (north)': 4, 'Guard (south)': 5 }],
    ['id,name,cost\n1,Guard,4\n2,guard,4', { Guard: 4 }],
    ['name,clan,cost\nG,n,4\nG,n,5\nG,s,5\nG,,6', { 'G (n, 4)': 4, 'G (n, 5)': 5, 'G (s)': 5, G: 6 }],
    ['Kind,Name,cost\ntool,Ladle,2\ntool,Whistle,3', { Ladle: 2, Whistle: 3 }],
    ['key,name,cost\n7c1e,Ladle,2', { Ladle: 2 }],
    ['Faction,Unit,Pts\nnorth,Guard,2', { Guard: 2 }],
    ['name,Cost (pts)\nThe Lamp.,2\nMk. 2 Cart,3', { 'The Lamp.': 2, 'Mk. 2 Cart': 3 }],
  ])('in %j', (content, rows) => {
    const loaded = sheet(content);
    expect([costs(loaded), loaded.errors]).toEqual([{ tank: 9, ...rows }, []]);
  });

  test('a path takes the longest that fits', () => {
    const files = { 'u.csv': 'name,cost\nMk,1\nMk. 2,2\nEnd.,3' };
    const loaded = load(files, { units: 'u.csv', 'units.Mk. 2.cost': '20', 'units.End..cost': 30, 'red.Mk. 2': 1 });
    expect([costs(loaded), loaded.errors]).toEqual([{ tank: 9, Mk: 1, 'Mk. 2': 20, 'End.': 30 }, []]);
  });
});

describe('a total', () => {
  test.each([
    'name,cost\na,20\nb,25\nSumme,45',
    'name,cost\na,20\nb,25\nИтого:,45',
    'name,cost\na,20\nb,25\nTotal north,45',
    'name,cost\na,20\nb,25\n,45',
    'name,cost,move\na,20,1\nb,25,2\nArmy,45,3',
  ])('is left out of %j, with a warning', (content) => {
    const loaded = sheet(content);
    expect([costs(loaded), loaded.warnings]).toEqual([{ tank: 9, a: 20, b: 25 }, lines(/row 4.*total/)]);
  });

  test('is not seen in a unit that happens to cost as much as two others', () => {
    expect(costs(sheet('name,cost\na,20\nb,25\nknight,45')).knight).toBe(45);
    expect(sheet('name,cost,move\na,20,1\nb,25,2\nknight,45,2').warnings).toEqual([]);
  });

  test('is not hidden by many ignored columns', () => {
    const notes = Array.from({ length: 40 }, (_, index) => `note${index}`);
    const { warnings } = sheet(['name', 'imp', 'Sum'].map((name, row) => [name, ...notes, row || 'cost']).join('\n'));
    expect(warnings).toEqual(lines(/"Sum" is taken for/, /40 columns are ignored/));
  });
});

describe('a table', () => {
  const all = 'Army,Thing,Sv,cost\nnorth,Guard,3+,4\nsouth,Guard,4+,5\nnorth,tank,-,';

  test('is laid from its layers in order', () => {
    const files = {
      'a.xlsx': workbook({
        Units: [
          ['name', 'cost', 'move'],
          ['imp', 1, 5],
        ],
      }),
      'b.csv': 'name,cost\nIMP,2',
    };
    const { units } = load(files, { units: ['a.xlsx#Units', 'b.csv', { imp: { save: '3+' } }] });
    expect(units.imp).toMatchObject({ cost: 2, move: 5, save: 3, sidearm: 'sword' });
  });

  test('takes some rows and headings of a sheet', () => {
    const loaded = sheet(all, { name: 'thing', where: { army: 'North' }, columns: { save: 'Sv' } });
    expect(loaded).toMatchObject({ units: { Guard: { save: 3, cost: 4 }, tank: { save: 7, cost: 9 } }, warnings: [] });
  });

  test.each([
    [{ name: 'Thnig' }, /row 1: Unknown heading "Thnig". Did you mean "Thing"/],
    [{ name: 'Thing', where: { army: 'nort' } }, /"nort". Did you mean "north"/],
    [{ columns: { sav: 'Sv' } }, /^units.columns.sav: .*Did you mean "save"/],
    [{ none: 'zero' }, /^units.none: .*must be the number/],
    [{ replce: true }, /Did you mean "replace"/],
  ])('refuses %j', (options, message) => {
    expect(sheet(all, options).errors).toEqual(lines(message));
  });

  test('warns of a fielded row that the sheet lacks, and with replace refuses it', () => {
    const files = { 'u.csv': 'name,cost\nimp,2' };
    expect(load(files, { units: 'u.csv', red: ['imp'] }).warnings).toEqual([]);
    expect(load(files, { units: 'u.csv', red: ['tank'] }).warnings).toEqual(lines(/lacks tank.*replace: true/));
    const replacing = { file: 'u.csv', replace: true };
    expect(costs(load(files, { units: replacing }))).toEqual({ imp: 2 });
    expect(load(files, { units: replacing, red: ['tank'] }).errors).toEqual(lines(/Unknown unit "tank"/));
  });

  test('warns when replace resets a column that the sheet lacks', () => {
    const { units, warnings } = sheet('name,cost\ntank,2', { replace: true });
    expect([units.tank.move, warnings]).toEqual([1, lines(/lacks move/)]);
  });

  test.each([
    ['u.json', '[{"name": "imp", "cost": 2, "save": "3+", "tags": ["Tough(3)"], "move": 1.250}]'],
    ['u.json', '{\n\t"imp": {"Cost": 2, "save": 3, "tags": "Tough 3", "move": 1.25, "flies": null}\n}'],
    ['u.json', '{"version": 2, "cards": [{"name": "imp", "cost": 2, "save": 3, "tags": ["Tough(3)"], "move": 1.25}]}'],
    ['u.yaml', '- name: imp\n  cost: $2\n  save: 3+\n  tags: [Tough(3)]\n  move: 1 1/4'],
    ['u.yml', 'units:\n  imp: { cost: 2, save: 3, tags: [Tough(3)], move: 1.25 }'],
  ])('comes from %s holding %j', (file, content) => {
    const { units, errors } = load({ [file]: content }, { units: file });
    expect(errors).toEqual([]);
    expect(units.imp).toMatchObject({ cost: 2, save: 3, move: 1.25, tags: [{ name: 'Tough', argument: 3 }] });
  });

  test('in YAML, or written in place as a list, has its faults placed', () => {
    expect(load({ 'u.yaml': '- name: imp\n  cost: lots' }, { units: 'u.yaml' }).errors).toEqual(lines(/^u.yaml:2:3: /));
    expect(load({ 'u.yaml': '- name: imp\n\tcost: 1' }, { units: 'u.yaml' }).errors).toEqual(lines(/not tabs/));
    expect(load({}, { units: [{ name: 'imp', cost: 'lots' }] }).errors).toEqual(lines(/^units\[0\].cost: /));
  });
});

describe('a workbook', () => {
  const inline = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const book = (rows, merged = []) =>
    workbook({
      a: `<sheetData>${rows.map((row) => `<row>${row}</row>`).join('')}</sheetData>
        <mergeCells>${merged.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells>`,
    });
  const header = ['name', 'cost', 'move'].map(inline).join('');

  test('gives a value merged across to each column, but not a title or a heading of a section', () => {
    const rows = [inline('Cost'), header, inline('Light troops:'), `${inline('imp')}<c><v>3</v></c>`];
    const { units, errors } = sheet(book(rows, ['A1:C1', 'A3:C3', 'B4:C4']));
    expect([Object.keys(units), units.imp.cost, units.imp.move, errors]).toEqual([['tank', 'imp'], 3, 3, []]);
  });

  test('reads once a text that is stored twice', () => {
    const twice = '<c t="inlineStr"><v>tank</v><is><t>tank</t></is></c><c><v>7</v></c>';
    expect(costs(sheet(book([header, twice])))).toEqual({ tank: 7 });
  });

  test('is doubted when every formula holds 0', () => {
    const formulas = (...results) =>
      book([header, inline('tank') + results.map((v) => `<c><f>1*2</f><v>${v}</v></c>`).join('')]);
    expect(sheet(formulas(0, 0)).warnings).toEqual(lines(/Every formula .* holds 0.*recalculate/));
    expect(sheet(formulas(0, 2)).warnings).toEqual([]);
  });
});

describe('a sheet that brings its own columns', () => {
  const wanted = {
    path: 'units',
    columns: { cost: number(0), range: orNone(int(0)) },
    aliases: { cost: ['Points'] },
    dice: roll(0),
  };
  const whole = (value) => {
    const written = writtenOf(value, ['units']);
    return { ...readWholeTable(written, { ...wanted, hashes: new Map() }), errors: linesOf(written) };
  };

  test('has their types read from its cells', () => {
    write({
      'u.csv': `My army\n\nName;Points;Sv.;Max damage;Move (in);AP;Flies;Notes
        Light troops\nimp;2 pts;3+;D6;1,5;User;yes;fast\norc;3;-;2;6";-1;;`,
    });
    const { table: read, given, place, errors } = whole('u.csv');
    expect([errors, given]).toEqual([[], ['cost', 'sv', 'maxDamage', 'move', 'ap', 'flies', 'notes']]);
    expect(given.map((column) => read.columns[column].kind)).toEqual([
      'number',
      'int',
      'roll',
      'number',
      'text',
      'bool',
      'text',
    ]);
    expect(read.default).toEqual({
      imp: { cost: 2, range: '-', sv: 3, maxDamage: 'D6', move: 1.5, ap: 'User', flies: true, notes: 'fast' },
      orc: { cost: 3, range: '-', sv: '-', maxDamage: '2', move: 6, ap: -1, flies: false, notes: '' },
    });
    expect([place('orc', 'sv'), place(undefined, 'ap')]).toEqual(['u.csv, row 6, column C', 'u.csv, row 3, column F']);
    expect(resolveParams({ units: read }, { 'units.orc.sv': 4, 'units.imp.sv': '-' }).problems).toEqual([]);
  });

  test('may be layers, and rows written in place', () => {
    write({ 'u.csv': 'Troop,Skill\nimp,4+\norc,5+' });
    const { table: read, place } = whole(['u.csv', { Imp: { skill: '3+' } }]);
    expect([read.default.imp.skill, read.default.orc.skill, place('imp', 'skill')]).toEqual([
      3,
      5,
      'units[1].Imp.skill',
    ]);
  });

  test('may rename a heading, even that of its names', () => {
    write({ 'u.csv': 'name,Sv\nimp,4+' });
    expect(whole({ file: 'u.csv', columns: { name: 'name', save: 'Sv' } }).table.default.imp.save).toBe(4);
  });

  test('may be a chart', () => {
    write({ 'c.csv': 'To wound\n,3,4,5\n3,4+,5+,-\n4,3+,4+,5+' });
    expect(readChart(writtenOf('c.csv', ['wound']), new Map()).rows).toEqual({
      3: { 3: 4, 4: 5, 5: '-' },
      4: { 3: 3, 4: 4, 5: 5 },
    });
  });
});

describe('any input loads or gets a message', () => {
  const words =
    `name Name cost Pts move save shots tags kit sidearm faction tank imp Total Mk.2 __proto__ constructor toString *
    1 2 3 1,200 1.5 1e999 3+ 6" 5cm $3 4* 1/4 ½ 0/0 d6 0d0 999d999 - N/A N Tough(3) ( [ ' " 2x yes =1 . +`.split(/\s+/);
  const word = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...words, '') },
    fc.tuple(fc.constantFrom(...words), fc.constantFrom(...words)).map((pair) => pair.join('')),
    fc.string({ maxLength: 3, unit: 'binary' }),
  );
  const header = fc.subarray(['id', 'cost', 'move', 'save', 'shots', 'tags', 'kit', 'sidearm', 'other'], {
    minLength: 1,
    maxLength: 3,
  });
  const grid = header.chain((columns) =>
    fc
      .array(fc.array(word, { minLength: 1, maxLength: columns.length + 1 }), { maxLength: 4 })
      .map((rows) => [['name', ...columns], ...rows]),
  );
  const options = fc.record(
    {
      name: word,
      where: fc.dictionary(word, word, { maxKeys: 1 }),
      columns: fc.dictionary(word, word, { maxKeys: 1 }),
      none: fc.nat(7),
      replace: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const runs = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 120) };
  const escaped = (value) => value.replace(/[<&]/g, '');

  test.each([
    ['u.tsv', (rows) => rows.map((row) => row.join('\t')).join('\n')],
    ['u.xlsx', (rows) => workbook({ a: rows.map((row) => row.map(escaped)) })],
    [
      'u.json',
      ([keys, ...rows]) =>
        JSON.stringify(rows.map((row) => Object.fromEntries(row.map((value, at) => [keys[at], value])))),
    ],
  ])('as %s', (file, save) => {
    const outcomes = new Set();
    const property = fc.property(grid, fc.oneof(fc.constant({}), options), (rows, more) => {
      const { units, errors } = load({ [file]: save(rows) }, { units: { file, ...more } });
      outcomes.add(errors.length === 0);
      for (const { cost, move } of Object.values(units)) expect(Number.isFinite(cost + move)).toBe(true);
      const written = writtenOf({ file, ...more }, ['units']);
      const read = readWholeTable(written, {
        path: 'units',
        columns: { cost: number(0) },
        dice: roll(0),
        hashes: new Map(),
      });
      expect(
        read === undefined ? linesOf(written).length > 0 : resolveParams({ units: read.table }).problems.length === 0,
      ).toBe(true);
      const chart = writtenOf(file, ['chart']);
      expect(readChart(chart, new Map()) !== undefined || linesOf(chart).length > 0).toBe(true);
    });
    fc.assert(property, runs);
    expect(outcomes.size).toBe(2);
  });

  test('in any shape of JSON, as a file or in place', () => {
    const property = fc.property(fc.jsonValue({ maxDepth: 3 }), (value) => {
      for (const units of ['u.json', value]) {
        const loaded = load({ 'u.json': JSON.stringify(value) }, { units });
        expect(loaded.errors.length > 0 || loaded.units.tank.cost === 9).toBe(true);
      }
    });
    fc.assert(property, runs);
  });
});
