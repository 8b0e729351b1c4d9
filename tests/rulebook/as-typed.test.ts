import { describe, expect, test } from 'vitest';
import { inEmptyFolder, write } from '../input/folder.ts';
import { compiled, duel, duelOdds, oddsOf, read, refusalOf } from './rules.ts';

inEmptyFolder();

const hit = (more = {}) => ({ steps: { hit: { need: 4, ...more } } });
const warningsOf = (parts) => read(duel({ attack: hit(), ...parts })).warnings;

test.each([
  [{ reroll: '1-2' }, 1 / 2 + 1 / 6],
  [{ alwaysFails: '1–4' }, 2 / 6],
  [{ need: 9, alwaysPasses: '4+' }, 3 / 6],
  [{ need: 9, alwaysPasses: ['1 to 2', '6+'] }, 3 / 6],
  [{ need: 'ifs(0, 2, 1, 5, 3)' }, 2 / 6],
  [{ need: 'ifs(0, 2, 3)' }, 4 / 6],
  [{ need: 'mod(-3, 5)' }, 5 / 6],
])('a step with %j', (step, chance) => {
  expect(duelOdds({ attack: hit(step) }).meanDamage).toBeCloseTo(chance, 12);
});

test('has() takes a keyword with a hyphen', () => {
  const attack = { damage: 'if(has(target, Anti-Air), 3, 1)' };
  expect(duelOdds({ attack, target: { wounds: 9, keywords: 'Anti-air' } }).meanDamage).toBe(3);
});

describe('a cell with two values', () => {
  const rules = (attack) => {
    write({
      'u.csv': 'Name,W,Save,Weapons\nA,1,3+/5++,Gun\nB,99,4+,Knife\n',
      'w.csv': 'Name,Range,Dmg,Share\nGun,9,2/3,1/2\nKnife,9,1/2,1/4\n',
    });
    return { units: 'u.csv', weapons: 'w.csv', attack };
  };

  test('is no fraction', () => {
    expect(refusalOf(rules({ damage: 'weapon.dmg' }))).toEqual([
      expect.stringMatching(/Gun has "2\/3".* dmg1 and dmg2/),
    ]);
  });

  test('gives a column for each', () => {
    const book = compiled(
      rules({
        steps: { ward: { save: true, need: 'target.save2' } },
        damage: '10 * weapon.dmg1 + weapon.dmg2 + 8 * weapon.share',
      }),
    );
    const damage = (from, to) => oddsOf(book, from, to).meanDamage;
    expect([damage('A', 'B'), damage('B', 'B'), damage('B', 'A')]).toEqual(
      [27, 14, 4 / 6].map((mean) => expect.closeTo(mean, 12)),
    );
  });
});

test('with no range, a cell may say that a weapon is for melee', () => {
  const weapons = { Gun: { type: 'Ranged', damage: 1 }, Axe: { type: 'Melee', damage: 5 } };
  const book = compiled(duel({ attack: { damage: 'weapon.damage' }, attacker: { weapons: 'Gun, Axe' }, weapons }));
  expect([false, true].map((melee) => oddsOf(book, 'A', 'B', { melee }).meanDamage)).toEqual([1, 5]);
});

test('a column of abilities counts beside one of keywords', () => {
  const parts = {
    attack: { damage: 6 },
    target: { wounds: 9, Keywords: 'Infantry', Abilities: 'Hardy 4+, Once a battle it may move again' },
    keywords: { Infantry: {}, 'Hardy X': { of: 'target', set: { ignoreDamage: 'X' } } },
  };
  expect([duelOdds(parts).meanDamage, warningsOf(parts)]).toEqual([3, []]);
});

describe('what would silently give a wrong figure gets one warning', () => {
  const keywords = { 'Blast X': { add: { attacks: 'X' } } };
  const save = { steps: { armour: { save: true, need: 4 } } };
  test.each([
    [{ gun: { SPE: 'Blast(3)' }, keywords }, /weapons.Gun.spe: The keyword "Blast\(3\)" does nothing here/],
    [{ attacker: { Size: 5 } }, /units.size: No column is headed "models"/],
    [{ weapons: { Gun: { 'Long range': 9 } } }, /No column is headed "range"/],
    [
      { attack: { ...hit(), damage: 'hit.total + weapon.mod' }, gun: { mod: '-' } },
      /cancels all of the damage.*weapons.mod: 0/,
    ],
    [
      { attack: { damage: 'd6 - target.armour' }, attacker: { armour: 9 } },
      /units.B.armour: .*cancels all of the damage.*units.armour: 0/,
    ],
    [{ attack: hit({ bonus: '2 + weapon.aim' }), gun: { aim: '-' } }, /cancels all of the bonus of "hit"/],
    [{ attack: { damage: 'weapon.damage' }, gun: { damage: '-' } }, /do no damage.*weapons.damage: 1/],
    [
      { attack: save, target: { keywords: 'Shield' }, keywords: { Shield: { add: { 'armour.bonus': 1 } } } },
      /add of: target/,
    ],
    [{ target: { keywords: 'Hardy' }, keywords: { Hardy: { set: { ignoreDamage: 5 } } } }, /add of: target/],
    [{ attacker: { skill: 4 }, upgrades: { Aim: { skil: -1 } } }, /changes nothing. The nearest is skill/],
    [{ gun: { damage: 1 }, upgrades: { Sharp: { damage: 1 } } }, /add: \{ weapon.damage: 1 \}/],
    [{ scenario: { size: [6, 4] } }, /If you meant feet, write \[72, 48\]/],
    [{ upgrades: { Aim: { for: 'Nobody' } } }, /none can take Aim/],
  ])('%j', (parts, warning) => {
    expect(warningsOf(parts)).toEqual([expect.stringMatching(warning)]);
  });

  test.each([
    { gun: { notes: 'Blast(3)', keywords: 'Blast 3' }, keywords },
    { attacker: { Size: 5, models: 2 } },
    { upgrades: { Aim: { for: 'Any' }, Scope: { for: 'Gun' } } },
    { attacker: { Size: 5 }, defaults: { 'units.models': 1 } },
    { attack: hit({ bonus: 'weapon.aim' }), gun: { aim: '-' } },
    { attack: save, gun: { keywords: 'Sharp' }, keywords: { Sharp: { add: { 'armour.bonus': -1 } } } },
  ])('but not %j', (parts) => {
    expect(warningsOf(parts)).toEqual([]);
  });
});

test.each([
  [{ attack: { attacks: 'weapon.atk + 1' }, gun: { atk: 'A1' } }, /is text.* Gun has "A1" in this column of weapons/],
  [{ attack: hit({ need: 'weapon.BS/WS' }), gun: { 'BS/WS': 3, S: 4 } }, /Did you mean "bsWs"/],
  [{ attacker: { save: '4+' }, upgrades: { Plate: { save: '3+' } } }, /is added to the unit's.*unit.save: 3\+/],
])('%j is refused', (parts, message) => {
  expect(refusalOf(duel({ attack: hit(), ...parts }))).toEqual([expect.stringMatching(message)]);
});
