import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { loadRulebook } from 'evenkeel/rulebook';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { resolveParams, valuesOf } from '../../src/engine/resolve-params.ts';
import { shippedFile, shippedNames } from '../../src/input/rulebook/shipped.ts';
import { rulebookOf } from '../../src/rulebook/game.ts';
import { rulebookJsonSchema } from '../../src/rulebook/schema.ts';
import { inEmptyFolder, write } from '../input/folder.ts';
import { workbook } from '../input/sheet-files.ts';
import { RULES, UNITS, UPGRADES, WEAPONS } from './example.ts';
import { compiled, oddsOf, read, refusalOf } from './rules.ts';

inEmptyFolder();

const sheets = (files = {}) =>
  write({ 'units.csv': UNITS, 'weapons.csv': WEAPONS, 'upgrades.csv': UPGRADES, ...files });
const damage = (rules, attacker = 'Riflemen', situation = {}) => oddsOf(rules, attacker, 'Tank', situation).meanDamage;
const RIFLES = 5 * (1 / 2) * (1 / 3);

describe('sheets', () => {
  test('give the same from CSV and from a workbook', () => {
    sheets();
    expect(damage(compiled(RULES))).toBeCloseTo(RIFLES, 12);
    const rows = (csv) =>
      csv
        .trim()
        .split('\n')
        .map((line) =>
          line.match(/("[^"]*"|[^,]*)(,|$)/g).map((cell) => cell.replace(/,$/, '').replace(/^"(.*)"$/, '$1')),
        );
    write({ 'army.xlsx': workbook({ Units: rows(UNITS), Weapons: rows(WEAPONS) }) });
    const fromBook = compiled(
      RULES.replace('units.csv', 'army.xlsx#Units').replace('weapons.csv', 'army.xlsx#Weapons'),
    );
    expect(damage(fromBook)).toBeCloseTo(RIFLES, 12);
    expect(fromBook.unit('Tank')).toMatchObject({ cost: 150, models: 1, wounds: 8 });
  });

  test('upgrades add to stats, and a special weapon replaces one model’s and is lost last', () => {
    sheets();
    const rules = compiled(RULES);
    const squad = rules.unit('Riflemen + Plasma Gun');
    const carried = (models) => squad.weapons.map(({ weapon, carriers }) => `${carriers(models)} ${weapon.name}`);
    expect([carried(5), carried(1)]).toEqual([
      ['4 Rifle', '5 Knife', '1 Plasma'],
      ['0 Rifle', '1 Knife', '1 Plasma'],
    ]);
    expect(damage(rules, 'Riflemen + Plasma Gun')).toBeCloseTo(0.8 * RIFLES + (3 / 4) * (2 / 3) * 2, 12);
    expect(rules.unit('Riflemen + Recruits')).toMatchObject({ cost: 70, models: 8 });
    expect(damage(rules, 'Riflemen + Recruits')).toBeCloseTo(8 * (1 / 3) * (1 / 3), 12);
    expect(rules.unit('Tank').weapons[0].carriers(1)).toBe(2);
  });

  test('keywords change stats, only when their condition holds', () => {
    sheets({ 'units.csv': UNITS.replace('Vehicle', 'Dug In') });
    const rules = compiled(`${RULES}  Dug In: { when: round = 1, add: { unit.save: -1 } }\n`);
    expect([1, 2].map((round) => damage(rules, 'Riflemen', { round }))).toEqual(
      [RIFLES / 2, RIFLES].map((mean) => expect.closeTo(mean, 12)),
    );
  });

  test('an empty cell that skips a roll between two stats, or makes a unit free, gets a warning', () => {
    sheets({ 'weapons.csv': WEAPONS.replace('D3,-1,3', 'D3,-1,'), 'units.csv': UNITS.replace('150', '') });
    const rules = RULES.replace('attacker.skill', 'target.skill - weapon.damage').replace(
      'damage: weapon.damage',
      'damage: 1',
    );
    expect(read(rules).warnings).toEqual([
      expect.stringMatching(/^units.csv, row 3, column B: .*count as free: Tank/),
      expect.stringMatching(/^weapons.csv, row 4, column E: .*"hit" passes without a roll/),
    ]);
  });

  test('keywords that no rule mentions get one warning', () => {
    sheets({ 'weapons.csv': WEAPONS.replace('Twin', '"Twinn, Hot"') });
    expect(read(RULES).warnings).toEqual([
      expect.stringMatching(/^weapons.csv, row 3, column F: .*Twinn \(nearest: Twin\), Hot/),
    ]);
  });
});

describe('parameters', () => {
  test.each([
    [{ 'attack.steps.hit.need': 2 }, 5 * (5 / 6) * (1 / 3)],
    [{ 'attack.steps.hit.need': 'attacker.skill + 1' }, 5 * (1 / 3) * (1 / 3)],
    [{ attack: { steps: { hit: { reroll: [1, 2] } } } }, (4 / 3) * RIFLES],
    [{ 'attack.steps.armour.need': null }, 2.5],
    [{ 'defaults.weapons.ap': -1 }, 1.5 * RIFLES],
    [{ 'weapons.Rifle.shots': 'd2 - 1' }, RIFLES / 2],
    [{ 'weapons.Rifle.damage': 'd2 - 1' }, RIFLES / 2],
    [{ 'units.Tank.save': 4 }, 1.5 * RIFLES],
    [{ 'weapons.Rifle.keywords': 'Twin', 'keywords.Twin.set.hit.reroll': 'ones' }, (7 / 6) * RIFLES],
  ])('%j', (settings, mean) => {
    sheets();
    expect(damage(compiled(RULES, settings))).toBeCloseTo(mean, 12);
  });

  test('a wrong formula in a variant is refused before any game', () => {
    sheets();
    const { game } = read(RULES);
    expect(game.validate(valuesOf(game.params, { 'attack.damage': 'weapon.damge' }))).toEqual([
      'attack.damage: Unknown column of weapons: "damge". Did you mean "damage"?',
    ]);
    expect(resolveParams(game.params, { 'scenario.rounds': 0 }).problems[0].message).toContain('from 1 to 100');
  });

  test('other forces share one compiled rulebook, and other rules do not', () => {
    sheets();
    const { game } = read(
      `${RULES}forces: { north: { Riflemen + Plasma Gun: 2 }, south: { random: { points: 200 } } }`,
    );
    const under = (settings) => rulebookOf(game, valuesOf(game.params, settings)).rulebook;
    expect(game.sides(valuesOf(game.params))).toEqual(['north', 'south']);
    expect(under({ 'forces.north': ['Riflemen + Recruits'], 'forces.south.random.points': 300 })).toBe(under({}));
    expect(under({ 'numbers.coverBonus': 2 })).not.toBe(under({}));
  });

  test('each default left in force is an assumption', () => {
    sheets();
    const texts = read(`${RULES}scenario: { rounds: 3 }`)
      .game.assumptions.map(({ text }) => text)
      .join('\n');
    expect(texts).toContain('no scenario.objectives. The default is: 3.');
    expect(texts).not.toContain('scenario.rounds');
  });
});

describe('extends', () => {
  const over = (lines) => {
    sheets({ 'base.yaml': RULES });
    return compiled(`rulebook: Over\nextends: base.yaml\n${lines}`, {});
  };

  test('merges maps, deletes with null, and places a step', () => {
    expect(damage(over('attack: { steps: { armour: null } }'))).toBeCloseTo(2.5, 12);
    expect(damage(over('attack.steps.hit.reroll: failed'))).toBeCloseTo(1.5 * RIFLES, 12);
    const placed = 'attack: { steps: { wound: { before: armour, need: 4, critical: { from: 6, skip: [armour] } } } }';
    expect(damage(over(placed))).toBeCloseTo(2.5 * (1 / 6 + (1 / 3) * (1 / 3)), 12);
  });

  test('lays rows over a sheet', () => {
    const rules = over(
      'units: { Tank: { save: 4 }, Riflemen: null, Snipers: { skill: 2, weapons: Rifle } }\nupgrades: null',
    );
    expect(rules.unitNames).toEqual(['Tank', 'Snipers']);
    expect(damage(rules, 'Snipers')).toBeCloseTo((5 / 6) * (1 / 2), 12);
  });

  test('takes a shipped name, with sheets of the designer’s own', () => {
    write({
      'u.csv': 'Name,Cost,Quality,Defence,Weapons\nPikes,10,4+,5+,Pike\n',
      'w.csv': 'Name,Range,Attacks,Pierce,Damage\nPike,-,2,0,1\n',
    });
    const { game, warnings, hashes } = read('rulebook: Mine\nextends: quality\nunits: u.csv\nweapons: w.csv\n');
    expect(valuesOf(game.params).forces).toEqual({ red: ['Pikes'], blue: ['Pikes'] });
    expect(warnings.join()).toContain('do not fit your units');
    expect([...hashes.keys()].map((file) => file.split(/[/\\]/).at(-1))).toEqual(['rules.yaml', 'u.csv', 'w.csv']);
  });

  test('melee is laid over attack', () => {
    const rules = over('melee: { steps: { hit: { need: 2 }, armour: null } }');
    expect([damage(rules), damage(rules, 'Riflemen', { melee: true })]).toEqual(
      [RIFLES, 25 / 6].map((mean) => expect.closeTo(mean, 12)),
    );
  });
});

describe('one cause gives one message, with its place', () => {
  const LAST = '  Vehicle: {}';
  test.each([
    ['attacker.skill', 'attacker.skil', /^rules.yaml:11:7: .*Unknown column of units: "skil". Did you mean "skill"\?/],
    ['attacker.skill', 'skill', /Say whose skill it is: attacker.skill or target.skill/],
    ['attacker.skill', 'attacker.skill +', /11:7: .*needs a number, a name or dice at the end/],
    ['attacker.skill', 'armour.total', /not known until armour is rolled/],
    ['attacker.skill', 'has(target, Vehicel)', /Did you mean "Vehicle"\?/],
    ['attacker.skill', 'process.exit(1)', /Unknown function "process.exit"/],
    ['attacker.skill', '(1000 * target.wounds)d6', /At most 1000 dice.*when Riflemen attacked Tank/],
    ['attacker.skill', '-', /^rules.yaml:11:13: .*Write: need: "-"$/],
    ['attacker.skill', '>= 4', /Write: need: ">= 4"$/],
    ['      need: attacker.skill', '      nede: 4', /11:7: .*Did you mean "need"\?/],
    ['      need: attacker.skill', '      bonus: 4', /10:5: .*has no need/],
    ['coverBonus, 0', 'coverBonsu, 0', /Did you mean "coverBonus"\?/],
    [
      'hit:\n      need: attacker.skill',
      'hit: { need: max(2, attacker.skill, 3), bonus: 1 }',
      /Write: hit: \{ need: "max\(2, attacker.skill, 3\)", bonus: 1 \}$/,
    ],
    ['hit:\n      need: attacker.skill', 'hit: { need:4 }', /Write: hit: \{ need: 4 \}$/],
    ['units.csv', 'army.xlsx #Units', /^rules.yaml:2:17: .*Write: units: army.xlsx#Units$/],
    [
      'defaults: { weapons.ap: 0 }',
      '',
      /^weapons.csv, row 2, column D: .*add this line.*defaults: \{ weapons.ap: 0 \}$/,
    ],
    ['weapons.ap: 0', 'weapons.ap: 0, weapons.dmage: 1', /Did you mean "damage"\?/],
    ['hit.reroll', 'hitt.reroll', /18:.*Did you mean "hit"\?/],
    ['reroll: failed', 'reroll: misses', /Choose from: ones, failed, passed/],
    ['reroll: failed', 'reroll: 3-1', /lower result first/],
    ['hit.reroll: failed', 'attacker.skill: 2', /write unit.skill/],
    ['hit:\n      need: attacker.skill', 'hit: 4+', /Write: hit: \{ need: "4\+" \}$/],
    ['hit.reroll: failed', 'hit.critical.extra: 1', /No roll of hit is ever critical/],
    ['Twin: {', 'Twin X: {', /^weapons.csv, row 3, column F: .*needs a number/],
    ['keywords:', 'keyword:', /Did you mean "keywords"\?/],
    [LAST, `${LAST}\nturn: { activation: alternat }`, /Did you mean "alternate"\?/],
    [LAST, `${LAST}\nturn: { phases: [[hold, advance], [rush]] }`, /No phase has charge/],
    [LAST, `${LAST}\nscenario: { objectives: [[10, 99]] }`, /20:26: .*a point on the table/],
    [LAST, `${LAST}\nmorale: { need: target.skill }`, /There is no target here. Write unit.skill/],
    [LAST, `${LAST}\nforces: { red: { Tnak: 1 }, blue: [Tank] }`, /20:18: .*Did you mean "Tank"\?/],
    [LAST, `${LAST}\nextends: sqauds`, /Did you mean "squads"\?/],
    [LAST, `${LAST}\nextends: rules.yaml`, /extending itself/],
  ])('%s → %s', (from, to, message) => {
    sheets();
    expect(refusalOf(RULES.replace(from, to))).toEqual([expect.stringMatching(message)]);
  });

  test.each([
    ['units.csv', UNITS.replace('Rifle,', 'Rifel,'), /^units.csv, row 2, column H: .*Did you mean "Rifle"\?/],
    ['weapons.csv', WEAPONS.replace('D3', 'lots'), /^weapons.csv, row 4, column C: .*"lots" is not a number or dice/],
    ['units.csv', UNITS.replace('4+', 'four'), /^units.csv, row 2, column F: .*"four" is not a number or dice/],
  ])('a cell of %s', (file, content, message) => {
    sheets({ [file]: content });
    expect(refusalOf(RULES)).toEqual([expect.stringMatching(message)]);
  });
});

test('the JSON Schema takes the shipped rulebooks, and refuses a misspelt key', () => {
  const fits = new Ajv({ strict: false }).compile(rulebookJsonSchema());
  for (const name of shippedNames()) expect(fits(parse(readFileSync(shippedFile(name), 'utf8')))).toBe(true);
  expect([RULES, RULES.replace('save: true', 'saves: true')].map((text) => fits(parse(text)))).toEqual([true, false]);
});

test('a programmer can load a rulebook and replace a member', () => {
  const game = { ...loadRulebook('squads'), name: 'Mine' };
  expect(rulebookOf(game, valuesOf(game.params)).rulebook.unitNames).toContain('Tank');
});
