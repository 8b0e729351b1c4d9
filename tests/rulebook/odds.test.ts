import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { inEmptyFolder } from '../input/folder.ts';
import { compiled, duelOdds, oddsOf } from './rules.ts';

inEmptyFolder();

const save = (need) => ({ save: true, need });
const six = (effects = {}) => ({ from: 6, ...effects });

describe('figures worked out in exact fractions', () => {
  test.each([
    ['2D6 attacks', 7 / 6, { attacks: '2D6', steps: { hit: { need: 4 }, wound: { need: 4 }, armour: save(5) } }],
    [
      'a mortal instead',
      15 / 4,
      {
        attacks: 18,
        steps: {
          hit: { need: 5, critical: six({ mortal: 1, set: { damage: 0 } }) },
          wound: { need: 4 },
          armour: save(4),
        },
      },
    ],
    [
      'mortals on top',
      205 / 9,
      { attacks: 41, steps: { hit: { need: 3, critical: six({ mortal: 2 }) }, wound: { need: 3 }, armour: save(4) } },
    ],
    [
      'rerolls, and two kinds of critical',
      100 / 9,
      {
        attacks: 40,
        steps: {
          hit: { need: 4, reroll: 'failed', critical: six({ add: { 'armour.need': 1 } }) },
          wound: { need: 4, critical: six({ set: { damage: 2 } }) },
          armour: save(4),
        },
      },
    ],
    [
      'rerolling for sixes',
      27 / 2,
      {
        attacks: 36,
        steps: { hit: { need: 3, reroll: [1, 2, 3, 4, 5], critical: six({ skip: ['wound'] }) }, wound: { need: 6 } },
      },
    ],
    ['the best three of four dice', 15869 / 1296, { damage: '4d6kh3' }],
  ])('%s', (_, mean, attack) => {
    expect(duelOdds({ attack }).meanDamage).toBeCloseTo(mean, 10);
  });

  test.each([
    ['lost', 2.2656],
    ['carried', 4.424],
  ])('kills with excess %s', (excess, kills) => {
    const attack = { attacks: 6, steps: { hit: { need: 3 }, wound: { need: 3 } }, damage: 'D6', excess };
    expect(duelOdds({ attack, target: { models: 100, wounds: 2 } }).meanKills).toBeCloseTo(kills, 4);
  });

  test('overkill is not damage', () => {
    const odds = duelOdds({ attack: { attacks: 3, damage: 10 }, target: { models: 5, wounds: 11 } });
    expect(odds).toMatchObject({ meanDamage: 21, meanKills: 1, destroyChance: 0 });
  });

  test('each point may be ignored', () => {
    const { removed } = duelOdds({ attack: { damage: 3, ignoreDamage: '5+' } });
    expect(removed).toEqual([1 / 27, 2 / 9, 4 / 9, 8 / 27].map((chance) => expect.closeTo(chance, 12)));
  });

  test('a pool cancels what hurts most', () => {
    const steps = {
      hit: { need: 4, critical: six({ set: { damage: 13 } }) },
      armour: { ...save(4), pool: { dice: 1, criticalCosts: 2 }, critical: six() },
    };
    const { removed } = duelOdds({ attack: { attacks: 2, steps, damage: 11 } });
    const in216 = removed.flatMap((chance, total) => (chance > 0 ? [[total, Math.round(216e6 * chance) / 1e6]] : []));
    expect(Object.fromEntries(in216)).toEqual({ 0: 96, 11: 52, 13: 39, 22: 12, 24: 12, 26: 5 });
  });
});

describe('faults that other calculators have shipped', () => {
  const mean = (attack, more = {}, situation = {}) => duelOdds({ attack, ...more }, situation).meanDamage;

  test('an extra hit does not inherit an automatic wound', () => {
    const steps = { hit: { need: 6, critical: six({ extra: 1, skip: 'wound' }) }, wound: { need: 4 } };
    expect(mean({ steps })).toBeCloseTo((1 / 6) * (1 + 1 / 2), 12);
  });

  test('rerolls add to the chance of a critical', () => {
    const hit = { need: 4, reroll: 'failed', critical: six({ mortal: 1 }) };
    expect(mean({ steps: { hit }, damage: 0 })).toBeCloseTo(1 / 6 + (1 / 2) * (1 / 6), 12);
  });

  test('a save of 7+ never passes', () => {
    expect(mean({ steps: { armour: save('7+') } })).toBeCloseTo(1, 12);
  });

  test.each([
    ['a bonus', { roll: 'd20', bonus: 'attacker.aim' }],
    ['a sum in the roll', { roll: 'd20 + attacker.aim' }],
  ])('a 1 or a 20 made by %s is not natural', (_, roll) => {
    const steps = (need) => ({ hit: { ...roll, need, alwaysFails: 1, critical: { from: 20 } } });
    expect(mean({ steps: steps(30) }, { attacker: { aim: 5 } })).toBeCloseTo(1 / 20, 12);
    expect(mean({ steps: steps(-9) }, { attacker: { aim: -1 } })).toBeCloseTo(19 / 20, 12);
  });

  test('a modifier applies once: after a reroll, and when weapon and unit both have it', () => {
    const more = {
      keywords: { 'Aim X': { add: { 'hit.bonus': 'X' } } },
      gun: { keywords: 'Aim 1' },
      attacker: { keywords: 'Aim(2)' },
    };
    expect(mean({ steps: { hit: { need: 6, reroll: 'failed' } } }, more)).toBeCloseTo(3 / 4, 12);
    expect(mean({ steps: { hit: { need: 6, bonusLimit: 1 } } }, more)).toBeCloseTo(1 / 3, 12);
  });

  test('a second mortal rule counts too', () => {
    const keywords = { Burn: { add: { 'hit.critical.mortal': 1 } }, Shock: { add: { 'hit.critical.mortal': 'D3' } } };
    const steps = { hit: { need: 6, critical: six(), pass: { mortal: 1 } } };
    expect(mean({ steps, damage: 0 }, { keywords, gun: { keywords: 'Burn, Shock' } })).toBeCloseTo(4 / 6, 12);
  });

  test.each([
    ['D6+1', 4.5],
    ['0d6', 0],
    ['9+2d6', 16],
    ['2D3', 4],
  ])('%s in a cell', (cell, expected) => {
    expect(mean({ damage: 'weapon.damage' }, { gun: { damage: cell } })).toBeCloseTo(expected, 12);
  });
});

describe('the shapes of well-known systems', () => {
  test('hit, wound and save, with a ward and rules that act on criticals', () => {
    const rules = compiled(`
rulebook: Test
units:
  Squad: { Models: 5, BS: 3+, Weapons: "Gun, 1x Lance" }
  Walker: { T: 8, Sv: 3+, Ward: 5+, W: 200, Keywords: "Vehicle, Shrug 6+" }
  Mob: { Models: 100, T: 3, Sv: "-", W: 1 }
weapons:
  Gun: { Range: 24", A: 2, S: 4, AP: "-", D: 1, Keywords: "Anti-Vehicle 4+, Piercing, Blast" }
  Lance: { Range: 12", A: 1, S: 9, AP: -4, D: D6, Keywords: "Torrent, Melta 2" }
defaults: { weapons.ap: 0 }
attack:
  attacks: weapon.A
  steps:
    hit: { need: attacker.BS, alwaysFails: 1, bonusLimit: 1, critical: 6 }
    wound:
      need: if(weapon.S >= 2 * target.T, 2, if(weapon.S > target.T, 3, if(weapon.S = target.T, 4, if(2 * weapon.S <= target.T, 6, 5))))
      critical: 6
    armour:
      save: true
      need: min(target.Sv - weapon.AP - cover, target.Ward)
  damage: weapon.D
keywords:
  Anti-Vehicle X+: { when: "has(target, Vehicle)", set: { wound.critical.from: X } }
  Piercing: { set: { wound.critical.skip: armour } }
  Blast: { add: { attacks: floor(target.models / 50) } }
  Torrent: { set: { hit.need: none } }
  Melta X: { when: distance <= weapon.range / 2, add: { damage: X } }
  Shrug X: { of: target, set: { ignoreDamage: X } }
`);
    const guns = 10 * (2 / 3) * (1 / 2);
    const lance = (2 / 3) * (2 / 3) * 5.5;
    expect(oddsOf(rules, 'Squad', 'Walker', { distance: 6 }).meanDamage).toBeCloseTo((guns + lance) * (5 / 6), 10);
    expect(oddsOf(rules, 'Squad', 'Mob', { distance: 13 }).meanKills).toBeCloseTo(20 * (2 / 3) * (2 / 3), 10);
  });

  test('quality and defence, where the defender rerolls sixes', () => {
    const attack = { attacks: 6, steps: { hit: { need: 4 }, block: { ...save('target.defence'), alwaysPasses: 6 } } };
    const keywords = { Bane: { set: { 'block.reroll': 6 } }, 'Tough(X)': { set: { 'unit.wounds': 'X' } } };
    const odds = duelOdds({
      attack,
      keywords,
      gun: { keywords: 'Bane' },
      target: { defence: '5+', keywords: 'Tough(6)' },
    });
    const through = (1 / 2) * (1 - 1 / 6 - (1 / 6) * (2 / 6));
    expect(odds.meanDamage).toBeCloseTo(6 * through, 12);
    expect(odds.destroyChance).toBeCloseTo(through ** 6, 12);
  });

  test('a pool of saves, where cover keeps one without a roll', () => {
    const pool = { dice: '3 - cover', sure: 'cover', criticalCosts: 2 };
    const attack = { attacks: 3, steps: { armour: { ...save(4), pool } }, damage: 3 };
    const parts = {
      attack,
      keywords: { 'Piercing X': { add: { 'armour.pool.dice': '-X' } } },
      gun: { keywords: 'Piercing 1' },
    };
    expect(duelOdds(parts).meanDamage).toBeCloseTo(3 * (3 - 1), 12);
    expect(duelOdds(parts, { cover: true }).meanDamage).toBeCloseTo(3 * (3 - 1.5), 12);
  });

  test('opposed d20s, where the winning total less armour is the damage', () => {
    const steps = { fight: { roll: 'd20', bonus: 'attacker.fight', need: 'd20 + target.fight + 1' } };
    const target = { fight: 1, armour: 10, health: 100 };
    let total = 0;
    for (let a = 1; a <= 20; a++) for (let b = 1; b <= 20; b++) total += a + 3 > b + 1 ? Math.max(0, a + 3 - 10) : 0;
    const attack = { steps, damage: 'fight.total - target.armour' };
    expect(duelOdds({ attack, attacker: { fight: 3 }, target }).meanDamage).toBeCloseTo(total / 400, 12);
  });

  test('dice with faces of their own, a chart, and rolling under', () => {
    const parts = {
      faces: { red: [0, 1, 1, 2] },
      charts: { wound: { 3: { 3: 3, 4: 2 }, 4: { 3: 4, 4: 3 } } },
      gun: { dice: '3 red', strength: 9 },
      target: { wounds: 99, toughness: 3 },
      attack: {
        attacks: 'weapon.dice',
        steps: { wound: { under: true, need: 'lookup(wound, weapon.strength, target.toughness)' } },
      },
    };
    expect(duelOdds(parts).meanDamage).toBeCloseTo(3 * (4 / 6), 12);
  });
});

test.each([
  ['set: { hit.critical.mortal: weapon.damage, hit.critical.set.damage: 0 }', (2 / 6) * (1 / 2) * 2 + (1 / 6) * 2],
  ['add: { hit.pass.extra: X - 1 }', 3 * (1 / 2) * (1 / 2) * 2],
  ['when: not moved, set: { attacks: 0 }', 0],
  ['add: { weapon.damage: X }', (1 / 2) * (1 / 2) * 5],
  ['set: { weapon.damage: 2 * weapon.damage }', (1 / 2) * (1 / 2) * 4],
  ['of: target, set: { attacks: 0 }', (1 / 2) * (1 / 2) * 2],
])('the keyword %s', (rule, mean) => {
  const attack = { steps: { hit: { need: 4, critical: six() }, armour: save(4) }, damage: 'weapon.damage' };
  const parts = { attack, gun: { damage: 2, keywords: 'Odd 3' }, keywords: parse(`Odd X: { ${rule} }`) };
  expect(duelOdds(parts).meanDamage).toBeCloseTo(mean, 12);
});

describe('limits', () => {
  test('an attack too large to sum is sampled, and says so', () => {
    const odds = duelOdds({ attack: { steps: { hit: { roll: 'd1000', bonus: 'd4 - 2.5', need: 'd1000' } } } });
    expect(odds.sampled).toBe(20_000);
    expect(odds.meanDamage).toBeCloseTo(0.5, 1);
  });
});
