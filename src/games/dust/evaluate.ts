import { shooterOf } from './aiming.ts';
import type { Objective } from './island.ts';
import { meanDamage, strengthOf, worthOf } from './odds.ts';
import { ALLIES, ARMIES, AXIS, HAZARDS, rivalOf } from './params.ts';
import { siteFor } from './script/goals.ts';
import { BALANCED, bestAttack, damageWorth, outlookOf, quarryNear } from './script/outlook.ts';
import { activeUnit, isExposed, isOnTable, NOBODY, portalOf, type State, unitAt } from './state.ts';
import type { Rules } from './tables.ts';
import { pointsOf } from './victory.ts';

/** An attack counts for a little more at each step towards making it, so that every step is progress. */
const IN_HAND = { activation: 0.6, aim: 0.8 };
/** A point of cost, as a share of all that both armies have left, is worth this many of the points at stake. */
const MATERIAL = 0.5;
/** A unit's pull on an objective halves at this many steps. */
const PULL_RANGE = 3;
/** The steps that a unit yet to enter is reckoned to be from any objective. */
const OFF_TABLE = 20;
/** A lead of a quarter of the points at stake is reckoned to win about three games in four. */
const STEEPNESS = 4;

/** An army's prospects follow from the lead that it can expect. Hazards do well as the armies do badly. */
export function evaluate(state: State, player: number, rules: Rules): number {
  const side = rules.tables.sideOf[player];
  const threat = threatInHand(state, rules);
  if (side === HAZARDS) return havoc(state, state.actor === HAZARDS ? threat : 0, rules);

  const { vp } = rules.params;
  const atStake = Math.max(vp.marginal, vp.artifact + vp.crystal * state.island.deposits.length);
  const own = strengthOf(state, side);
  const rival = strengthOf(state, rivalOf(side));
  const favour = state.actor === HAZARDS ? 0 : state.actor === side ? threat : -threat;
  const material = (own - rival + favour) / Math.max(1, own + rival);
  const timeLeft = 1 - (state.round - 1) / rules.params.rounds;
  const alliedLead = expectedLead(state, timeLeft, rules) / atStake;
  const lead = (side === ALLIES ? alliedLead : -alliedLead) + MATERIAL * timeLeft * material;
  return 1 / (1 + Math.exp(-STEEPNESS * lead));
}

function havoc(state: State, threat: number, { tables }: Rules): number {
  const landed = ARMIES.flatMap((army) => tables.forces[army]).reduce((total, { cost }) => total + cost, 0);
  const left = strengthOf(state, ALLIES) + strengthOf(state, AXIS) - threat;
  return Math.min(1, 1 - left / landed) / 2;
}

/** The Allies' lead: the points already safe, and a share of each objective that is still open. */
function expectedLead(state: State, timeLeft: number, rules: Rules): number {
  const { vp } = rules.params;
  const [allies, axis] = ARMIES.map((army) => pointsOf(state, army, rules));
  let lead = allies.shutdown + allies.kills - axis.shutdown - axis.kills;
  for (const deposit of state.island.deposits) {
    const holder = unitAt(state, deposit.cell)?.side;
    const held = Number(holder === ALLIES) - Number(holder === AXIS);
    lead += vp.crystal * (timeLeft * control(state, deposit, deposit) + (1 - timeLeft) * held);
  }
  const portal = portalOf(state);
  if (portal.gone) return lead + allies.artifact - axis.artifact;
  const pull = vp.artifact * control(state, siteFor(state, ALLIES), siteFor(state, AXIS));
  // Who holds the portal now counts for more as time runs out, but never for all: it may yet be destroyed.
  const settled = (1 - timeLeft) / 2;
  return lead + (1 - settled) * pull + settled * (allies.artifact - axis.artifact);
}

/** From 1, if only the Allies are near their objective, to −1. */
function control(state: State, allied: Objective, axis: Objective): number {
  const allies = pullOn(allied, state, ALLIES);
  const rivals = pullOn(axis, state, AXIS);
  return (allies - rivals) / (allies + rivals + 1);
}

function pullOn({ steps }: Objective, state: State, army: number): number {
  let pull = 0;
  for (const unit of state.forces[army]) {
    const distance = isOnTable(unit) ? steps[unit.cell] : OFF_TABLE;
    pull += (worthOf(unit) * PULL_RANGE) / (PULL_RANGE + distance);
  }
  return pull;
}

/** The worth of the attack that the side to decide is making, or could make with its active unit. */
function threatInHand(state: State, rules: Rules): number {
  const { phase, attack, activation } = state;
  const isAiming = phase === 'aim' || phase === 'pack';
  if (!isAiming && (phase !== 'activation' || activation.hasAttacked)) return 0;
  const unit = isAiming ? shooterOf(state) : activeUnit(state);
  if (!isExposed(unit)) return 0;

  const outlook = outlookOf(state, unit.side, BALANCED, rules);
  const manner = isAiming && attack.sustained ? 'sustained' : 'plain';
  const best = bestAttack(outlook, unit, unit.cell, quarryNear(outlook, unit, unit.card.reach), manner);
  if (!isAiming) return IN_HAND.activation * best;

  const { lines } = unit.card;
  let worth = (best * (lines.length - attack.line)) / lines.length;
  for (let index = 0; index < attack.line; index++) {
    if (attack.targets[index] === NOBODY) continue;
    const target = state.units[attack.targets[index]];
    worth += damageWorth(outlook, unit, target, meanDamage(state, lines[index], unit, target, attack.sustained, rules));
  }
  return IN_HAND.aim * worth;
}
