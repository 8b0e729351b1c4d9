// How a scripted player sees one position: what can be attacked, and what attacking it is worth.
import { number } from '../../../engine/index.ts';
import { meanAttack, shareLost, strikeBackLoss, worthOf } from '../odds.ts';
import { HAZARDS, rivalOf } from '../params.ts';
import { inSight, isQuarry } from '../sight.ts';
import { isArmy, NEUTRAL, type State, type Unit } from '../state.ts';
import type { Rules } from '../tables.ts';
import { depositsHeld, leadIfAlone } from '../victory.ts';
import { gainByFiring, Race } from './last-hit.ts';

/** A decisive lead is reckoned to be worth this much cost. */
const DECISIVE_WORTH = 100;

/** A scripted player's tastes, with the gains that `train` found. Each worth is measured against one point of enemy cost destroyed. */
export const BALANCED = {
  advance: 0.1,
  cover: 1,
  caution: 0.06,
  hunting: 0.45,
  demolition: 1,
  spareRounds: 2.5,
  scouting: 3.5,
};
export const CAUTIOUS = {
  advance: 1.5,
  cover: 2,
  caution: 0.5,
  hunting: 0.8,
  demolition: 0.5,
  spareRounds: 60,
  scouting: 3,
};

export type Style = Readonly<typeof BALANCED>;

export const knobsOf = (style: Style) => ({
  advance: number(style.advance, { min: 0.1, max: 8, doc: 'The worth of a step towards its goal' }),
  cover: number(style.cover, { min: 0, max: 8, doc: 'The worth of cover when an enemy is near' }),
  caution: number(style.caution, { min: 0, max: 2, doc: 'The fear of stopping where it can be attacked' }),
  hunting: number(style.hunting, { min: 0, max: 2, doc: 'The worth of hurting a hazard rather than the rival' }),
  demolition: number(style.demolition, { min: 0, max: 3, doc: 'The wish to destroy the portal' }),
  spareRounds: number(style.spareRounds, {
    min: 0,
    max: Math.max(12, style.spareRounds),
    doc: 'The rounds to spare when it sets out for a deposit',
  }),
  scouting: number(style.scouting, { min: 0, max: 12, doc: 'The worth of turning up a chit' }),
});

export interface Outlook {
  readonly state: State;
  readonly rules: Rules;
  readonly side: number;
  readonly style: Style;
  /** The rival's last unit is to be left alive, for now. */
  readonly isMerciful: boolean;
  /** Kept by `raceOf`. */
  race: Race | undefined;
}

export function outlookOf(state: State, side: number, style: Style, rules: Rules): Outlook {
  return { state, rules, side, style, isMerciful: isArmy(side) && shouldSpare(state, side, rules), race: undefined };
}

/** Wiping out the rival ends the game. An army never does that to lose, nor to draw while it has deposits yet to reach. */
function shouldSpare(state: State, army: number, rules: Rules): boolean {
  const { rounds, vp, lastArmyTakesAll } = rules.params;
  const rival = rivalOf(army);
  if (state.survivors[rival] > 1) return false;
  const lead = leadIfAlone(state, army, rules);
  if (Math.abs(lead) >= vp.marginal) return lead < 0;
  if (state.round === rounds || lastArmyTakesAll) return false;
  const inReach = Math.min(state.survivors[army], state.island.deposits.length - depositsHeld(state, rival, rules));
  return depositsHeld(state, army, rules) < inReach;
}

export function pointsWorth(points: number, { params }: Rules): number {
  return (points * DECISIVE_WORTH) / params.vp.decisive;
}

/** The worth of points that hang on destroying the portal. */
export function racingWorth({ style, rules }: Outlook, points: number): number {
  return style.demolition * pointsWorth(points, rules);
}

/** Few decisions need the race for the portal, so it is worked out when first asked for. */
export function raceOf(outlook: Outlook): Race {
  outlook.race ??= new Race(outlook.state, outlook.side, outlook.rules);
  return outlook.race;
}

/** What the shooter might attack within `distance` squares of where it is. */
export function quarryNear({ state, rules }: Outlook, shooter: Unit, distance: number): Unit[] {
  const near: Unit[] = [];
  for (const unit of state.units) {
    if (isQuarry(unit, shooter) && rules.tables.board.distance(shooter.cell, unit.cell) <= distance) near.push(unit);
  }
  return near;
}

export function damageWorth(outlook: Outlook, shooter: Unit, target: Unit, damage: number): number {
  const { side, style, isMerciful, rules } = outlook;
  if (damage === 0) return 0;
  if (target.side === NEUTRAL)
    return racingWorth(outlook, gainByFiring(raceOf(outlook).after(shooter), shooter, target, damage));
  const share = shareLost(target, damage);
  if (target.side === HAZARDS) return style.hunting * worthOf(target) * share;
  if (isMerciful) return -DECISIVE_WORTH * share;
  return (1 + (isArmy(side) ? pointsWorth(rules.params.vp.kill, rules) : 0)) * worthOf(target) * share;
}

/** The worth of the best attack from a cell, with every line on one target. */
export function bestAttack(
  outlook: Outlook,
  shooter: Unit,
  from: number,
  quarry: readonly Unit[],
  manner: 'plain' | 'sustained',
): number {
  const { state, rules } = outlook;
  let best = 0;
  for (const target of quarry) {
    const distance = rules.tables.board.distance(from, target.cell);
    if (distance > shooter.card.reach || !inSight(state, from, target.cell, rules)) continue;
    const worth = damageWorth(outlook, shooter, target, meanAttack(state, shooter, target, distance, manner, rules));
    if (worth > best) best = Math.max(best, distance === 1 ? netOfStrikeBack(outlook, shooter, target, worth) : worth);
  }
  return best;
}

/** Beside a target, a unit may close with it and be struck back, or only shoot. */
function netOfStrikeBack(outlook: Outlook, shooter: Unit, target: Unit, worth: number): number {
  const { state, rules } = outlook;
  const shooting = damageWorth(outlook, shooter, target, meanAttack(state, shooter, target, 1, 'reactive', rules));
  return Math.max(shooting, worth - strikeBackLoss(state, shooter, target, rules));
}
