import { distance, TOLERANCE } from '../../boards/index.ts';
import { strikeAt, strikeBuilding } from './actions.ts';
import { hit, miss } from './damage.ts';
import { BUILDINGS } from './field.ts';
import { activeCombatant, type Combatant, type Figure, figuresBesides, type State, statsOf } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { rollNeeded } from './to-hit.ts';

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
  if (play.dice.stream('smash', attacker.id).roll(play.params.die) < smashNeeds(attacker, play)) return;
  state.sections[building]--;
  attacker.score += statsOf(attacker, play).sectionScore;
  play.emit.sections(1, attacker.id);
}
