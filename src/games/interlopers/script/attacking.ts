import { crossesBox, distance } from '../../../boards/index.ts';
import { blastNeeds, caughtInShockwave, smashNeeds, strikeNeeds } from '../attacks.ts';
import { BUILDINGS, inSight } from '../field.ts';
import { fireChance } from '../interloper-combat.ts';
import {
  activeCombatant,
  buildingOf,
  type Combatant,
  type Figure,
  figureOf,
  type Interloper,
  isAtBuilding,
  isRival,
  kindOf,
  type State,
  statsOf,
  targetOf,
} from '../state.ts';
import { chanceOf, damageAt, type Rules } from '../tables.ts';
import type { Style } from './knobs.ts';

/** A knock-out, over and above the wounds. */
const KNOCKOUT = 10;

/** Turns for which an interloper that is gone for good would have kept firing. */
const LATER_TURNS = 2.5;
/** The wounds that a figure is expected to cost its destroyer, once a rival has brought it back. */
const REVENGE = 2;
/** The turns for which it is missed before then. */
const ABSENCE = 0.5;

export function attackScorer(state: State, style: Style, rules: Rules): (action: number) => number {
  const { params } = rules;
  const own = activeCombatant(state);
  const stats = statsOf(own, rules);
  const hitWorth = (target: Figure, damage: number) => {
    if (target.type === 'combatant') return woundWorth(target, damage);
    const ownFire = fireOn(state, own, target, rules);
    return downingWorth(style.health * ownFire, fireOnRivals(state, own, target, rules), rules);
  };

  return (action) => {
    const kind = kindOf(action);
    if (kind === 'pass') return 0;
    if (kind === 'shockwave') {
      const worth = caughtInShockwave(state, rules).reduce((total, target) => total + hitWorth(target, stats.shock), 0);
      // It is ranked by its worth for each blast that its power would have bought. If it costs none, it is worth making early.
      return worth / Math.max(blastsGivenUp(own, rules), 0.5);
    }
    if (isAtBuilding(action)) return smashWorth(own, style, rules) - shelterLost(state, buildingOf(action), rules);
    const target = figureOf(state, targetOf(action));
    if (kind === 'blast')
      return chanceOf(blastNeeds(state, own.at, target, rules), params) * hitWorth(target, stats.blast);
    return chanceOf(strikeNeeds(own, target, rules), params) * hitWorth(target, stats.melee);
  };
}

export function blastsGivenUp({ power }: Combatant, { params }: Rules): number {
  return Math.floor(power / params.blastCost) - Math.floor((power - params.shockCost) / params.blastCost);
}

export function woundWorth(rival: Combatant, damage: number): number {
  return damage >= rival.wounds ? rival.wounds + KNOCKOUT : damage;
}

/** Destroying an interloper spares this turn's fire. In later turns it spares the rivals too. */
export function downingWorth(ownFire: number, rivalFire: number, { params }: Rules): number {
  const laterGain = ownFire - rivalFire;
  return (
    params.downScore +
    ownFire +
    (params.interlopers.reinforce ? ABSENCE * laterGain - REVENGE : LATER_TURNS * laterGain)
  );
}

export function smashWorth(own: Combatant, style: Style, rules: Rules): number {
  return style.score * statsOf(own, rules).sectionScore * chanceOf(smashNeeds(own, rules), rules.params);
}

/** A building's last section shields the active combatant from interlopers, and helps whoever is outgunned. */
function shelterLost(state: State, building: number, rules: Rules): number {
  if (state.sections[building] > 1) return 0;
  const { outputs } = rules.tables;
  const own = activeCombatant(state);
  let lost = 0;
  for (const { fielded, at } of state.interlopers) {
    if (!fielded || !crossesBox(own.at, at, BUILDINGS.boxes[building])) continue;
    lost += damageAt(distance(own.at, at), rules) * fireChance(state, own, own.at, rules);
  }
  for (const rival of state.combatants) {
    if (isRival(rival, own)) lost += outputs[rival.id][own.id].blasts - outputs[own.id][rival.id].blasts;
  }
  return lost;
}

/** An interloper's mean damage in a turn, averaged over the rivals. */
export function fireOnRivals(state: State, own: Combatant, interloper: Interloper, rules: Rules): number {
  let total = 0;
  let rivals = 0;
  for (const rival of state.combatants) {
    if (!isRival(rival, own)) continue;
    total += fireOn(state, rival, interloper, rules);
    rivals++;
  }
  return total / rivals;
}

function fireOn(state: State, target: Combatant, interloper: Interloper, rules: Rules): number {
  if (!inSight(state, target, target.at, interloper, rules)) return 0;
  return damageAt(distance(target.at, interloper.at), rules) * fireChance(state, target, target.at, rules);
}
