import { distance, isWithin, type Point, TOLERANCE } from '../../boards/index.ts';
import { hit, miss } from './damage.ts';
import { BUILDINGS, inSight, isInCover } from './field.ts';
import {
  activeCombatant,
  blastAt,
  type Combatant,
  type Figure,
  figuresBesides,
  figuresNear,
  isRival,
  nameOf,
  SHOCKWAVE,
  type State,
  statsOf,
  strikeAt,
  strikeBuilding,
} from './state.ts';
import { type Play, type Rules, rollNeeded } from './tables.ts';

export function rangedAttacks(state: State, rules: Rules): number[] {
  const attacker = activeCombatant(state);
  const { blast, range } = statsOf(attacker, rules);
  const legal: number[] = [];
  if (blast > 0 && attacker.power >= rules.params.blastCost) {
    for (const target of figuresNear(state, attacker, range)) {
      if (inSight(state, attacker, attacker.at, target, rules)) legal.push(blastAt(target.id));
    }
  }
  if (hasShockwave(state, rules) && caughtInShockwave(state, rules).length > 0) legal.push(SHOCKWAVE);
  return legal;
}

/** The roll that the active combatant would need to blast `target` from a point. */
export function blastNeeds(state: State, from: Point, target: Figure, rules: Rules): number {
  const { params } = rules;
  if (target.type !== 'combatant') return params.interlopers.target;
  const attacker = activeCombatant(state);
  const cover = isInCover(state, target.at) ? params.cover : 0;
  const engaged = isEngaged(state, attacker, from, rules) ? params.engaged : 0;
  return rollNeeded(statsOf(target, rules).toughness, statsOf(attacker, rules).dexterity - cover - engaged, params);
}

export function blast(state: State, target: Figure, play: Play): void {
  const { params, dice } = play;
  const attacker = activeCombatant(state);
  attacker.power -= params.blastCost;
  const roll = dice.stream('blast', attacker.id).roll(params.die);
  if (roll < blastNeeds(state, attacker.at, target, play)) miss(state, target, 'blast', play);
  else hit(state, target, statsOf(attacker, play).blast, 'blast', play);
}

export function hasShockwave(state: State, rules: Rules): boolean {
  const attacker = activeCombatant(state);
  return statsOf(attacker, rules).shock > 0 && !state.shockUsed && attacker.power >= rules.params.shockCost;
}

export function caughtInShockwave(state: State, { params }: Rules): Figure[] {
  return figuresNear(state, activeCombatant(state), params.shockRadius);
}

export function shockwave(state: State, play: Play): void {
  const attacker = activeCombatant(state);
  attacker.power -= play.params.shockCost;
  state.shockUsed = true;
  for (const target of caughtInShockwave(state, play))
    hit(state, target, statsOf(attacker, play).shock, 'shockwave', play);
}

function isEngaged(state: State, attacker: Combatant, at: Point, { params }: Rules): boolean {
  for (const other of state.combatants)
    if (isRival(other, attacker) && isWithin(at, other.at, params.contact)) return true;
  return false;
}

export function closeAttacks(state: State, rules: Rules): number[] {
  const attacker = activeCombatant(state);
  const legal: number[] = [];
  if (state.strikesLeft === 0) return legal;
  for (const target of figuresBesides(state, attacker)) {
    if (canStrike(distance(attacker.at, target.at), target, rules)) legal.push(strikeAt(target.id));
  }
  for (const building of BUILDINGS.indicesNear(attacker.at, rules.params.contact)) {
    if (state.sections[building] > 0) legal.push(strikeBuilding(building));
  }
  return legal;
}

export function canStrike(apart: number, target: Figure, { params }: Rules): boolean {
  return apart <= params.contact + TOLERANCE && (target.type !== 'aerial' || params.interlopers.meleeAerial);
}

export function strikeNeeds(attacker: Combatant, target: Figure, rules: Rules): number {
  if (target.type !== 'combatant') return rules.params.interlopers.target;
  return rollNeeded(statsOf(target, rules).toughness, statsOf(attacker, rules).dexterity, rules.params);
}

export function smashNeeds(attacker: Combatant, rules: Rules): number {
  return rollNeeded(rules.params.buildingToughness, statsOf(attacker, rules).dexterity, rules.params);
}

export function strike(state: State, target: Figure, play: Play): void {
  const attacker = activeCombatant(state);
  state.strikesLeft--;
  const roll = play.dice.stream('strike', attacker.id).roll(play.params.die);
  if (roll < strikeNeeds(attacker, target, play)) miss(state, target, 'strike', play);
  else hit(state, target, statsOf(attacker, play).melee, 'strike', play);
}

export function smash(state: State, building: number, play: Play): void {
  const attacker = activeCombatant(state);
  state.strikesLeft--;
  const hits =
    play.dice.stream('strike at a building', attacker.id).roll(play.params.die) >= smashNeeds(attacker, play);
  play.narrate?.(
    `${nameOf(state, attacker)} ${hits ? smashText(state.sections[building] - 1) : 'misses the building'}`,
    { piece: attacker.id },
  );
  if (!hits) return;
  state.sections[building]--;
  attacker.score += statsOf(attacker, play).sectionScore;
  play.emit.sections(1, attacker.id);
}

function smashText(sectionsLeft: number): string {
  return sectionsLeft > 0 ? `smashes a section, leaving ${sectionsLeft}` : 'brings the building down';
}
