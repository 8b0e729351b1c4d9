// What attacks can be expected to do. Worth is measured in points of cost.
import type { Line } from './cards.ts';
import { canTopple } from './combat.ts';
import { canHarm } from './sight.ts';
import { isArmy, NEUTRAL, type State, type Unit } from './state.ts';
import type { Rules } from './tables.ts';
import { coverOf, dicePerCopy } from './volley.ts';

/** The share of a lone model's worth that goes only when it dies, since until then it fights at full strength. */
const FINISH = 0.5;
/** Hazards score nothing by surviving, so their own losses count for little. */
const RECKLESSNESS = 0.1;

/** The mean damage of one line, before any is lost to overkill. */
export function meanDamage(
  state: State,
  line: Line,
  shooter: Unit,
  target: Unit,
  sustained: boolean,
  { params: { hitChance } }: Rules,
): number {
  const missChance = 1 - hitChance;
  let hits = line.copies[shooter.models] * dicePerCopy(line, target) * hitChance;
  if (sustained) hits *= 1 + missChance;
  if (line.type === 'laser') hits /= missChance;
  const cover = coverOf(state, line, target);
  if (cover !== 'none') hits *= cover === 'soft' ? missChance : hitChance;

  const damage = Math.min(line.effects[target.card.index].damage, target.health);
  const toppling = canTopple(shooter, target) ? Math.min(1, hits) * hitChance * target.health : 0;
  return hits * damage + toppling;
}

/** The mean damage of every line that reaches this far, or of only the ranged or the close ones. */
export function meanAttack(
  state: State,
  shooter: Unit,
  target: Unit,
  distance: number,
  manner: 'plain' | 'sustained' | 'reactive' | 'strikeBack',
  rules: Rules,
): number {
  let total = 0;
  for (const line of shooter.card.lines) {
    if (manner === (line.close ? 'reactive' : 'strikeBack') || !canHarm(line, shooter, target, distance)) continue;
    total += meanDamage(state, line, shooter, target, manner === 'sustained', rules);
  }
  return total;
}

/** The share of its remaining health that a unit can expect to lose. It nears 1 as luck is left less to decide. */
export function shareLost(target: Unit, meanDamage: number): number {
  return meanDamage / Math.sqrt(meanDamage * meanDamage + target.health * target.health);
}

/** What is left of a unit's cost. */
export function worthOf({ card, health }: Unit): number {
  if (health === 0) return 0;
  const left = health / (card.models * card.health);
  return card.cost * (card.models === 1 ? FINISH + (1 - FINISH) * left : left);
}

export function strengthOf(state: State, army: number): number {
  let total = 0;
  for (const unit of state.forces[army]) if (!unit.card.afloat) total += worthOf(unit);
  return total;
}

/** What the shooter can expect to lose by closing with the target. */
export function strikeBackLoss(state: State, shooter: Unit, target: Unit, rules: Rules): number {
  if (target.side === NEUTRAL) return 0;
  const loss = worthOf(shooter) * shareLost(shooter, meanAttack(state, target, shooter, 1, 'strikeBack', rules));
  return isArmy(shooter.side) ? loss : loss * RECKLESSNESS;
}
