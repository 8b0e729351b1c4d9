import { canSlice, mayFire, shotRange, slicesLeft } from './attacks.ts';
import { activeUnit, cardOf, enduranceOf, gridOf, isEnemy, type State } from './state.ts';
import { meanDamage, type Rules } from './tables.ts';

/** An attack in hand counts for a little less than one made, so that making it is progress. */
const IN_HAND = 0.9;
/** What closing in is worth, in endurance, when there is nothing to attack. */
const NEARNESS = 0.1;

/** A side's share of the endurance left. A move changes none, so the attack that it sets up is counted too. */
export function evaluate(state: State, side: number, rules: Rules): number {
  let own = enduranceOf(state, side);
  let other = enduranceOf(state, 1 - side);
  if (own === other && own === 0) return 0.5;
  const threat = state.justMoved ? IN_HAND * bestAttack(state, rules) : 0;
  if (activeUnit(state).side === side) other -= threat;
  else own -= threat;
  return own / (own + other);
}

function bestAttack(state: State, rules: Rules): number {
  const { params, tables } = rules;
  const unit = activeUnit(state);
  const armed = mayFire(unit, state.slicesMade > 0, rules);
  let best = 0;
  for (const enemy of state.units) {
    if (!isEnemy(enemy, unit)) continue;
    const range = armed ? shotRange(unit.cell, enemy, rules) : 0;
    const odds = (unit.lock === enemy.id ? tables.odds.locked : tables.odds.unlocked)[range];
    const shot = range > 0 ? meanDamage(odds, Math.min(cardOf(unit, rules).maxDamage, enemy.endurance)) : 0;
    const slices = canSlice(unit, unit.cell, enemy) ? slicesLeft(state, state.movePoints, rules) : 0;
    const nearness = NEARNESS / (1 + gridOf(rules).kingDistance(unit.cell, enemy.cell));
    best = Math.max(best, shot, Math.min(slices * params.sliceDamage, enemy.endurance), nearness);
  }
  return best;
}
