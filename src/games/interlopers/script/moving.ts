import { distance, type Point, TOLERANCE } from '../../../boards/index.ts';
import { blastNeeds, canStrike, hasShockwave, strikeNeeds } from '../attacks.ts';
import { destinationsOf } from '../courses.ts';
import { BUILDINGS, CENTRE, inSight, isInCover, SLUDGE } from '../field.ts';
import { fireNeeds } from '../interloper-combat.ts';
import {
  activeCombatant,
  type Combatant,
  courseOf,
  type Interloper,
  isRival,
  PASS,
  type State,
  statsOf,
} from '../state.ts';
import { chanceOf, damageAt, type Rules, type Stats } from '../tables.ts';
import { blastsGivenUp, downingWorth, fireOnRivals, smashWorth, woundWorth } from './attacking.ts';
import type { Style } from './knobs.ts';
import { blastThreat, chargeThreat, type Duel, delayOf, duelOf } from './spacing.ts';

/** Being knocked out, over and above the wounds. */
const FALLING = 30;
/** Keeps a combatant from shuffling about for no gain. */
const EFFORT = 0.01;
/** The share of its fire that is feared from an interloper out of sight, since a rival may steer it round. */
const LURKING = 0.2;
/** The share of its move by which a rival that has yet to act is expected to near the centre. */
const CLOSING = 0.6;
/** The inches over which being nearest the centre goes from hopeless to sure. */
const DOUBT = 4;

interface Menace {
  readonly interloper: Interloper;
  /** Its mean damage in a turn to a rival. */
  readonly rivalFire: number;
}

/** All that is the same for every move that the active combatant weighs. */
interface Outlook {
  readonly state: State;
  readonly rules: Rules;
  readonly style: Style;
  readonly own: Combatant;
  readonly stats: Stats;
  readonly duels: readonly Duel[];
  readonly interlopers: readonly Menace[];
  readonly blasts: number;
  readonly canShock: boolean;
  /** The worth of a strike at a building. */
  readonly smash: number;
  /** The chance that an interloper hits the combatant. */
  readonly riskInOpen: number;
  readonly riskInCover: number;
  /** The chance that the combatant hits an interloper. */
  readonly ownChance: number;
  readonly longestAttack: number;
  /** How near the centre a rival is expected to end the round. */
  readonly rivalFromCentre: number;
}

/** The best use of each attack from one point, in wounds. */
interface Chances {
  blast: number;
  strike: number;
  shockwave: number;
}

export function moveScorer(state: State, style: Style, rules: Rules): (action: number) => number {
  const own = activeCombatant(state);
  const stats = statsOf(own, rules);
  const duels: Duel[] = [];
  for (const rival of state.combatants) if (isRival(rival, own)) duels.push(duelOf(state, own, rival, rules));
  const interlopers: Menace[] = [];
  for (const interloper of state.interlopers) {
    if (interloper.fielded) interlopers.push({ interloper, rivalFire: fireOnRivals(state, own, interloper, rules) });
  }
  const { params } = rules;
  const outlook: Outlook = {
    state,
    rules,
    style,
    own,
    stats,
    duels,
    interlopers,
    blasts: stats.blast > 0 ? Math.floor(own.power / params.blastCost) : 0,
    canShock: hasShockwave(state, rules),
    smash: smashWorth(own, style, rules),
    riskInOpen: chanceOf(fireNeeds(own, false, rules), params),
    riskInCover: chanceOf(fireNeeds(own, true, rules), params),
    ownChance: chanceOf(params.interlopers.target, params),
    rivalFromCentre: duels.reduce((least, duel) => Math.min(least, expectedFromCentre(duel)), Infinity),
    longestAttack: Math.max(stats.range, params.shockRadius, params.contact + TOLERANCE),
  };
  const destinations = destinationsOf(state, own, rules);
  return (action) => stopWorth(outlook, action === PASS ? own.at : destinations[courseOf(action)]);
}

function stopWorth(outlook: Outlook, at: Point): number {
  const { state, style, own, stats, rules } = outlook;
  const byBuilding = BUILDINGS.isNear(at, rules.params.contact, state.sections);
  const chances = { blast: 0, strike: byBuilding ? outlook.smash : 0, shockwave: 0 };
  const covered = isInCover(state, at);
  const position = weighRivals(outlook, at, covered, chances);
  const fire = weighInterlopers(outlook, at, covered, chances);
  const sludge = SLUDGE.isCrossed(own.at, at) ? rules.params.sludge : 0;
  if (sludge >= own.wounds) return -Infinity;
  // Stopping in sludge costs as much again next turn.
  const mired = sludge > 0 && SLUDGE.indexAt(at) >= 0 ? sludge : 0;
  const falling = FALLING * Math.max(0, Math.min(1, (fire + sludge) / own.wounds - 0.5));

  const shockGain = outlook.canShock ? chances.shockwave - blastsGivenUp(own, rules) * chances.blast : 0;
  const attacks = outlook.blasts * chances.blast + Math.max(shockGain, 0) + stats.attacks * chances.strike;
  const effort = at === own.at ? 0 : EFFORT;
  return attacks + position + centreWorth(outlook, at) - effort - style.health * (fire + sludge + mired + falling);
}

function expectedFromCentre({ rival, rivalStats, isRivalSpent }: Duel): number {
  return Math.max(distance(rival.at, CENTRE) - (isRivalSpent ? 0 : CLOSING * rivalStats.distance), 0);
}

/** The score for ending this round nearest the centre, and a better start in the race for the next. */
function centreWorth({ rules, style, stats, rivalFromCentre }: Outlook, at: Point): number {
  const apart = distance(at, CENTRE);
  const lead = Math.max(0, Math.min(1, 0.5 + (rivalFromCentre - apart) / DOUBT));
  const chance = apart <= rules.params.centreReach ? lead : 0;
  return style.centre * rules.params.centreScore * (chance - (style.inward * apart) / Math.max(stats.distance, 1));
}

/** Notes the attacks on rivals that a point allows, and gives its worth for the turns to come. */
function weighRivals(
  { state, rules, style, own, stats, duels, blasts }: Outlook,
  at: Point,
  covered: boolean,
  chances: Chances,
): number {
  const { params } = rules;
  let threat = 0;
  let delay = Infinity;
  const exposure = covered ? Math.max(1 - params.cover / params.die, 0) : 1;
  for (let i = 0; i < duels.length; i++) {
    const duel = duels[i];
    const { rival } = duel;
    const apart = distance(at, rival.at) - TOLERANCE;
    const seen = inSight(state, own, at, rival, rules);
    if (blasts > 0 && seen && apart <= stats.range) {
      const chance = chanceOf(blastNeeds(state, at, rival, rules), params);
      chances.blast = Math.max(chances.blast, chance * woundWorth(rival, stats.blast));
    }
    if (apart <= params.contact) {
      const chance = chanceOf(strikeNeeds(own, rival, rules), params);
      chances.strike = Math.max(chances.strike, chance * woundWorth(rival, stats.melee));
    }
    if (apart <= params.shockRadius) chances.shockwave += woundWorth(rival, stats.shock);
    threat += exposure * blastThreat(state, duel, at, apart, seen, rules) + chargeThreat(duel, apart, seen, rules);
    delay = Math.min(delay, delayOf(duel, at, apart, seen, rules));
  }
  return -style.advance * delay - (style.caution * threat) / duels.length;
}

/** Notes the attacks on interlopers that a point allows, and gives the mean wounds from their fire. */
function weighInterlopers(outlook: Outlook, at: Point, covered: boolean, chances: Chances): number {
  const { state, rules, own, interlopers, longestAttack } = outlook;
  const risk = covered ? outlook.riskInCover : outlook.riskInOpen;
  let total = 0;
  for (let i = 0; i < interlopers.length; i++) {
    const { interloper } = interlopers[i];
    const apart = distance(at, interloper.at);
    const damage = damageAt(apart, rules);
    if (damage === 0) continue;
    const fire = damage * risk;
    const seen = inSight(state, own, at, interloper, rules);
    total += seen ? fire : LURKING * fire;
    if (seen && apart <= longestAttack) noteAttacks(outlook, interlopers[i], apart, fire, chances);
  }
  return total;
}

function noteAttacks(outlook: Outlook, menace: Menace, apart: number, fire: number, chances: Chances): void {
  const { rules, style, stats, ownChance } = outlook;
  const worth = downingWorth(style.health * fire, menace.rivalFire, rules);
  if (apart <= stats.range) chances.blast = Math.max(chances.blast, ownChance * worth);
  if (apart <= rules.params.shockRadius) chances.shockwave += worth;
  if (canStrike(apart, menace.interloper, rules)) chances.strike = Math.max(chances.strike, ownChance * worth);
}
