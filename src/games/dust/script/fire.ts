// Scores for aiming a line, for facing a pack, and for reactive fire.
import { DECLINE, HOLD, SPREAD, subjectOf } from '../actions.ts';
import { reactionDice } from '../activation.ts';
import { lineInHand, shooterOf } from '../aiming.ts';
import { meanAttack, meanDamage, shareLost, strikeBackLoss, worthOf } from '../odds.ts';
import { activeUnit, type Unit } from '../state.ts';
import { shouldSpread } from '../volley.ts';
import { bestAttack, damageWorth, type Outlook, quarryNear } from './outlook.ts';

/** What the line adds to the damage already aimed at the target. */
export function aimScore(outlook: Outlook, action: number): number {
  if (action === HOLD) return 0;
  const { state, rules } = outlook;
  const { targets, sustained, line: inHand } = state.attack;
  const shooter = shooterOf(state);
  const target = state.units[subjectOf(action)];
  const { lines } = shooter.card;

  let aimed = 0;
  let isEngaged = false;
  for (let index = 0; index < inHand; index++) {
    if (targets[index] !== target.id) continue;
    aimed += meanDamage(state, lines[index], shooter, target, sustained, rules);
    isEngaged ||= lines[index].close;
  }
  const added = meanDamage(state, lines[inHand], shooter, target, sustained, rules);
  const gain = damageWorth(outlook, shooter, target, aimed + added) - damageWorth(outlook, shooter, target, aimed);
  if (!lines[inHand].close || isEngaged) return gain;
  return gain - (1 - shareLost(target, aimed)) * strikeBackLoss(state, shooter, target, rules);
}

export function packScore({ state }: Outlook, action: number): number {
  const pack = state.units[state.attack.targets[state.attack.line]];
  return Number((action === SPREAD) === shouldSpread(lineInHand(state), pack));
}

/** What a reaction should gain, less the activation that it costs. */
export function reactionScore(outlook: Outlook, action: number): number {
  if (action === DECLINE) return 0;
  const { state, rules, style } = outlook;
  const unit = state.units[subjectOf(action)];
  const mover = activeUnit(state);
  const distance = rules.tables.board.distance(unit.cell, mover.cell);
  const chance = 1 - (1 - rules.params.hitChance) ** reactionDice(state, unit);
  const damage = meanAttack(state, unit, mover, distance, 'reactive', rules);

  const peril = perilFrom(outlook, mover, unit, distance);
  const spared = shareLost(mover, damage) * peril * worthOf(unit);
  const gain = chance * (damageWorth(outlook, unit, mover, damage) + spared);
  const ownAttack = bestAttack(outlook, unit, unit.cell, quarryNear(outlook, unit, unit.card.reach), 'sustained');
  return gain - (1 - peril) * Math.max(ownAttack, 2 * style.advance);
}

/** The share of the unit that the mover could destroy with the rest of its activation. */
function perilFrom({ state, rules }: Outlook, mover: Unit, unit: Unit, distance: number): number {
  const { actionsLeft, hasAttacked } = state.activation;
  if (actionsLeft === 0 || hasAttacked) return 0;
  return shareLost(unit, meanAttack(state, mover, unit, distance, 'plain', rules));
}
