import fc from 'fast-check';
import { expect } from 'vitest';
import { KeyedDice } from '../../src/engine/dice.ts';
import { AT_REST } from '../../src/rulebook/context.ts';
import { freshSquad } from '../../src/rulebook/model.ts';
import { everyRoll } from '../dice/every-roll.ts';
import { compiled, duel } from './rules.ts';

const pick = fc.constantFrom;
const some = (keys) => fc.record(keys, { requiredKeys: [] });
const effects = (later) =>
  some({
    extra: pick(1, 'd2 - 1'),
    mortal: pick(1, 'd2'),
    set: pick({ damage: 3 }, { damage: 'd2' }),
    add: pick({ damage: 1 }, ...(later.includes('wound') ? [{ 'wound.bonus': 1 }] : [])),
    skip: pick(...later),
  });
const common = {
  bonus: pick(1, -1, 'd2 - 1'),
  under: pick(false, false, true),
  alwaysFails: pick(1),
  alwaysPasses: pick(3),
  reroll: pick('ones', 'failed', 'passed', [2, 3]),
};
const step = (more) =>
  fc
    .tuple(pick('d3', 'd3', 'd2 + 1', '2d2kh1'), pick(2, 2, 3, 'd2 + 1', 'none'), some({ ...common, ...more }))
    .map(([roll, need, rest]) => ({ roll, need, ...rest }));
const attacking = (later) =>
  step({ critical: effects(later).map((own) => ({ from: 3, ...own })), pass: effects(later) });
const rulebooks = (attacks) =>
  fc.record({
    attack: fc.record({
      attacks: pick(...attacks),
      steps: fc.record({
        hit: attacking(['wound', 'armour']),
        wound: attacking(['armour']),
        armour: step({
          critical: pick(3),
          pool: pick(1, { dice: 'd2', criticalCosts: 2 }, { dice: 1, sure: 1, criticalCosts: 2 }),
        }).map((own) => ({ ...own, save: true })),
      }),
      damage: pick(1, 2, 'd2', 'max(1, hit.margin + 1)', 'max(1, wound.total)'),
      ignoreDamage: pick('none', 'none', 5),
      excess: pick('lost', 'lost', 'carried'),
    }),
    attacker: pick({}, { weapons: 'Gun, Pistol' }, { models: 2 }),
    target: fc.record({ models: pick(1, 3, 4), wounds: pick(1, 2, 3, 5) }),
  });

/** Each attack is rolled in every possible way if there are few, and otherwise 2,000 times. */
export function expectAgreement(numRuns, attacks) {
  const counts = { enumerated: 0, sampled: 0 };
  const dice = new KeyedDice([5, 6, 7, 8]);
  fc.assert(
    fc.property(rulebooks(attacks), fc.nat(2), (parts, hurt) => {
      const rules = compiled(JSON.stringify({ rulebook: 'Test', ...duel(parts), weapons: { Gun: {}, Pistol: {} } }));
      const [attacker, fresh] = ['A', 'B'].map((name) => freshSquad(rules.unit(name)));
      const target = { ...fresh, woundsLeft: fresh.woundsLeft - (hurt % fresh.profile.wounds) };
      const { removed, sampled } = rules.odds(attacker, target, AT_REST);
      fc.pre(sampled === undefined);
      expect(removed.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 11);
      const roll = (own) => rules.rollAttack(attacker, target, AT_REST, own);
      const all = everyRoll(roll, 2000);
      counts[all.size > 0 ? 'enumerated' : 'sampled']++;
      const trials = all.size > 0 ? [] : Array.from({ length: 2000 }, () => roll(dice));
      for (let wounds = 0, below = 0; wounds <= target.woundsLeft; wounds++) {
        below += removed[wounds] ?? 0;
        if (all.size > 0) expect(removed[wounds] ?? 0).toBeCloseTo(all.get(wounds) ?? 0, 11);
        // By the inequality of Dvoretzky, Kiefer and Wolfowitz, luck goes this far about once in 100,000 attacks.
        else expect(Math.abs(trials.filter((one) => one <= wounds).length / 2000 - below)).toBeLessThan(0.055);
      }
    }),
    { seed: 13, numRuns },
  );
  return counts;
}
