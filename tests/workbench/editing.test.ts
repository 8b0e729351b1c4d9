import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { workbookOf } from '../../src/cli/write-workbook.ts';
import { Folder } from '../../src/workbench/folder.ts';
import { OpenGame } from '../../src/workbench/game.ts';
import { bestMatch, fromSheets, upload } from '../../src/workbench/starting.ts';

const home = process.cwd();
beforeEach(() => process.chdir(mkdtempSync(join(tmpdir(), 'evenkeel-workbench-'))));
afterEach(() => {
  const folder = process.cwd();
  process.chdir(home);
  rmSync(folder, { recursive: true });
});

const read = (file) => readFileSync(file, 'utf8');
const rulebook = (units) => `rulebook: Test # mine
units: ${units}
weapons: { Gun: { range: 12, attacks: 2 } }
attack:
  attacks: weapon.attacks
  steps: { hit: { need: attacker.skill } }
`;
const UNITS = [
  ['Name', 'Pts', 'Wounds', 'Skill', 'Weapons'],
  ['Guard', '10', '9', '4+', 'Gun'],
  ['Mk. 2', '20', '9', '3+', 'Gun'],
];
const CSV = `My army;;;;\r\n${UNITS.map((row) => `${row.join(';')}\r\n`).join('')}`;

async function open(files, subject = {}) {
  for (const [file, content] of Object.entries(files)) writeFileSync(file, content);
  const folder = new Folder('.');
  const game = new OpenGame({
    id: 'rules.yaml',
    name: '',
    kind: 'rulebook',
    setup: 'rules.yaml',
    others: [],
    ...subject,
  });
  await game.load();
  const edit = async (...edits) => {
    folder.save('edit', game.plan(edits));
    await game.load();
    return game.view();
  };
  return { folder, game, edit, values: () => game.sound().base.values };
}
const cell = (row, column, text, was) => ({ table: 'units', row, column, text, was });

describe('a table in CSV', () => {
  const files = { 'rules.yaml': rulebook('units.csv'), 'units.csv': CSV };

  test('is shown as written, and an edit changes that cell, the odds and nothing else', async () => {
    const { game, edit, folder } = await open(files);
    expect(game.view().tables[0].rows).toEqual(UNITS.slice(1));
    expect(game.odds('Guard', {}).targets[0].damage).toBeCloseTo(1, 9);
    await edit(cell('Guard', 'skill', '2+', '4+'));
    expect(read('units.csv')).toBe(CSV.replace('4+', '2+'));
    expect(game.odds('Guard', {}).targets[0].atLeast[2]).toBeCloseTo(25 / 36, 9);
    folder.step('undo');
    expect(read('units.csv')).toBe(CSV);
    folder.step('redo');
    expect(read('units.csv')).toBe(CSV.replace('4+', '2+'));
  });

  test('keeps a bad cell, shows its cause there, and lets it be fixed', async () => {
    const { edit } = await open(files);
    const view = await edit(cell('Mk. 2', 'cost', 'lots'));
    expect(view.isSound).toBe(false);
    expect(view.tables[0].marks).toEqual([
      { row: 'Mk. 2', column: 'cost', problem: expect.stringContaining('"lots"') },
    ]);
    expect((await edit(cell('Mk. 2', 'cost', '20', 'lots'))).isSound).toBe(true);
    expect(read('units.csv')).toBe(CSV);
  });

  test('gains, renames and loses rows', async () => {
    const { edit } = await open(files);
    await edit(
      { table: 'units', add: 'Ogre; big', cells: { cost: '30', wounds: '5', skill: '5+', weapons: 'Gun' } },
      cell('Guard', '', 'Levy'),
      { table: 'units', remove: 'Mk. 2' },
    );
    expect(read('units.csv').split('\r\n').slice(2)).toEqual(['Levy;10;9;4+;Gun', '"Ogre; big";30;5;5+;Gun', '']);
  });

  test("never overwrites another program's save", async () => {
    const { edit, folder } = await open(files);
    const theirs = CSV.replace('10', '11');
    writeFileSync('units.csv', theirs);
    await expect(edit(cell('Guard', 'cost', '12', '10'))).rejects.toThrow('changed the Pts of Guard to "11"');
    await edit(cell('Guard', 'skill', '5+', '4+'));
    expect(read('units.csv')).toBe(theirs.replace('4+', '5+'));
    writeFileSync('units.csv', CSV);
    expect(() => folder.step('undo')).toThrow('was changed by another program');
    expect(read('units.csv')).toBe(CSV);
  });
});

test('a workbook is never written: edits lie over it, and go when they match it again', async () => {
  const workbook = workbookOf({ Units: UNITS });
  const { edit, values } = await open({ 'rules.yaml': rulebook('army.xlsx#Units # the sheet'), 'army.xlsx': workbook });
  await edit(cell('Guard', 'cost', '15'), cell('Mk. 2', 'skill', '2+'));
  const view = await edit(cell('Guard', 'cost', '16'), {
    table: 'units',
    add: 'Ogre',
    cells: { cost: '30', skill: '5+' },
  });
  expect(read('rules.yaml')).toContain('# the sheet');
  expect([values().units.Guard.cost, values().units['Mk. 2'].skill, values().units.Ogre.cost]).toEqual([16, 2, 30]);
  expect(view.problems).toEqual([]);
  expect(view.tables[0].marks).toContainEqual({ row: 'Guard', column: 'cost', under: '10' });
  await expect(edit({ table: 'units', remove: 'Guard' })).rejects.toThrow('which the workbench never changes');
  await edit(cell('Guard', 'cost', '10'), cell('Mk. 2', 'skill', '3+'));
  await edit({ table: 'units', remove: 'Ogre' });
  expect(read('rules.yaml')).toBe(rulebook('army.xlsx#Units # the sheet'));
  expect(readFileSync('army.xlsx').equals(workbook)).toBe(true);
});

test('rows in a YAML file are edited there', async () => {
  const rows = '# Costs\n- { name: Guard, Pts: 10, skill: 4, weapons: [Gun] } # cheap\n';
  const { edit } = await open({ 'rules.yaml': rulebook('units.yaml'), 'units.yaml': rows });
  await edit(cell('Guard', 'cost', '12'));
  expect(read('units.yaml')).toBe(rows.replace('10', '12'));
});

test('a rulebook that extends a shipped one takes cells, keys and armies itself', async () => {
  const { edit, values, game } = await open({ 'rules.yaml': 'rulebook: Mine\nextends: squads\n' });
  const blue = [...values().forces.blue];
  await edit(
    cell('Tank', 'cost', '1'),
    { path: 'scenario.size', value: '[48, 36]' },
    { path: 'scenario.rounds', value: '5' },
  );
  await edit({ path: 'forces.red', value: { Tank: 2, 'Troopers + Rockets': 1 } });
  expect([values().units.Tank.cost, values().scenario.rounds]).toEqual([1, 5]);
  expect([[...values().forces.red], [...values().forces.blue]]).toEqual([['Tank', 'Tank', 'Troopers + Rockets'], blue]);
  await edit(...game.editsFor({ 'forces.red.Tank': 1, 'units.Tank.cost': 2 }));
  expect([values().units.Tank.cost, values().forces.red.length]).toEqual([2, 2]);
  const { fields } = await edit({ path: 'scenario.rounds', value: 'many' });
  expect(fields.find(({ path }) => path === 'scenario.rounds')).toMatchObject({
    value: 'many',
    problem: expect.stringContaining('whole number'),
  });
});

test("a built-in game's questions keep step, but for one with a value of its own", async () => {
  const own = 'game: arcade\nparams: { units.tank.cost: 7 }\n';
  const files = { 'fair.yaml': 'game: arcade # mine\n', 'other.yaml': 'game: arcade\ngames: 5\n', 'own.yaml': own };
  const { edit, values } = await open(files, {
    id: 'arcade',
    kind: 'built-in',
    setup: 'fair.yaml',
    others: ['other.yaml', 'own.yaml'],
  });
  await edit(cell('tank', 'cost', '99'), { table: 'units', add: 'Mk. 2', cells: { cost: '5' } });
  await edit(cell('tank', 'cost', '98', '99'), cell('Mk. 2', 'cost', '6', '5'));
  expect([values().units.tank.cost, values().units['Mk. 2'].cost]).toEqual([98, 6]);
  expect(read('other.yaml')).toBe(read('fair.yaml').replace(' # mine', '\ngames: 5'));
  expect(read('own.yaml')).toBe(own);
});

test('one sheet with its own headings becomes a game that loads', async () => {
  const sheet =
    'Unit,Points,W,BS,Fight,T,Sv,Range,Attacks,Str,Pierce,Damage\nGuard,10,9,4+,4+,3,6+,12,6,3,0,1\nOgre,30,9,5+,3+,4,5+,Melee,3,5,1,2\n';
  const folder = new Folder('.');
  const { sheets, changes } = upload(folder, '../army.csv', Buffer.from(sheet));
  folder.save('', changes);
  const { id, matches } = await bestMatch(folder, { sheets, chosen: {} });
  const column = (key) => matches[0].columns.find((each) => each.key === key);
  expect([id, column('cost').heading, column('toughness').heading, column('save').heading]).toEqual([
    'squads',
    'Points',
    'T',
    'Sv',
  ]);
  column('skill').heading = 'BS';
  const made = fromSheets(folder, { id, name: 'My war', sheets, matches });
  folder.save('', made.changes);
  const { game, edit } = await open({}, { id: made.id, setup: made.id });
  expect(game.view().problems.filter(({ isWarning }) => !isWarning)).toEqual([]);
  // Six shots that hit on 4+ and wound on 4+, against a save of 6+.
  expect(game.odds('Guard', {}).targets[0].damage).toBeCloseTo(6 * (1 / 2) * (1 / 2) * (5 / 6), 9);
  await edit(cell('Guard', 'skill', '3+', '4+'));
  expect(read('army.csv')).toBe(sheet.replace('9,4+', '9,3+'));
});
