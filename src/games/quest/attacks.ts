import type { Dice } from '../../engine/index.ts';
import { type Dungeon, distance, inSight, sectionsApart } from './dungeon.ts';
import type { Attack } from './odds.ts';
import { type Enemy, NONE, pieceOf, type State, type Warrior, woundsLost } from './state.ts';
import type { Play, Rules } from './tables.ts';

/** The damage done, or `undefined` for a miss. `roller` gives each model dice of its own. */
export function rollAttack(attack: Attack, roller: number, dice: Dice): number | undefined {
  if (dice.stream('to hit', roller).roll(6) < attack.hitOn) return undefined;
  return Math.max(0, rollDice(attack.dice, 6, dice.stream('damage', roller)) + attack.bonus);
}

export const nameOf = (model: Warrior | Enemy, { tables }: Rules): string =>
  'seat' in model ? tables.names[model.seat] : `${tables.enemies[model.type].name} ${model.id}`;

/** Tells how an attack turned out, before its damage is done. */
export function narrateAttack(
  attacker: Warrior | Enemy,
  victim: Warrior | Enemy,
  damage: number | undefined,
  play: Play,
): void {
  play.narrate?.(`${nameOf(attacker, play)} ${resultOf(victim, damage, play)}`, {
    piece: pieceOf(attacker),
    target: pieceOf(victim),
  });
}

function resultOf(victim: Warrior | Enemy, damage: number | undefined, rules: Rules): string {
  const name = nameOf(victim, rules);
  if (damage === undefined) return `misses ${name}`;
  if (damage === 0) return `hits ${name}, but does no harm`;
  if (damage < victim.wounds) return `wounds ${name} for ${damage}, leaving ${victim.wounds - damage}`;
  return 'seat' in victim ? `knocks ${name} down` : `kills ${name}`;
}

function rollDice(count: number, faces: number, dice: Dice): number {
  let total = 0;
  for (let die = 0; die < count; die++) total += dice.roll(faces);
  return total;
}

export function hasShot(dungeon: Dungeon, from: number, to: number, range: number, gloom: number): boolean {
  return distance(dungeon, from, to) <= range && hasLineOfFire(dungeon, from, to, gloom);
}

/** As `hasShot`, at any range. */
export function hasLineOfFire(dungeon: Dungeon, from: number, to: number, gloom: number): boolean {
  const apart = sectionsApart(dungeon, from, to);
  return apart === 0 || (apart <= gloom && inSight(dungeon, from, to));
}

/** `source` is an enemy's row, or `trap`. */
export function wound(warrior: Warrior, damage: number, source: string, { emit }: Play): void {
  const lost = Math.min(damage, warrior.wounds);
  warrior.wounds -= lost;
  emit.damage(lost, undefined, source);
  if (lost > 0) emit.taken(lost, warrior.seat);
  if (warrior.wounds === 0) emit.overkill(damage - lost, undefined, source);
}

export function heal(healer: Warrior, patient: Warrior, play: Play): void {
  const amount = rollDice(play.tables.party[healer.seat].heal, 3, play.dice.stream('healing', healer.seat));
  restore(patient, amount, play);
}

export function useMedkit(state: State, warrior: Warrior, play: Play): void {
  state.medkits--;
  restore(warrior, play.dice.stream('medkit').roll(6), play);
}

export function die(warrior: Warrior, play: Play): void {
  play.narrate?.(`${nameOf(warrior, play)} dies of his wounds`, { target: pieceOf(warrior) });
  warrior.square = NONE;
  play.emit.deaths(1, warrior.seat);
}

function restore(warrior: Warrior, amount: number, { emit }: Play): void {
  const regained = Math.min(amount, woundsLost(warrior));
  warrior.wounds += regained;
  emit.healed(regained, warrior.seat);
}
