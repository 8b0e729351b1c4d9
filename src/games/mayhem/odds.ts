import { countIn, type DiceSet, FACES, includes, only, pipsOf, SHIELDS, type Ship, SLOTS, sizeOf } from './ship.ts';
import type { Rules } from './tables.ts';

/** By number of white dice, then by range: the chance that their total reaches it. */
const REACHES: number[][] = [[1]];
for (let count = 1; count <= SLOTS; count++) {
  REACHES.push(Array.from({ length: count * FACES + 1 }, (_, range) => chanceWithOneMore(count - 1, range)));
}

function chanceWithOneMore(count: number, range: number): number {
  let total = 0;
  for (let face = 1; face <= FACES; face++) total += chanceToReach(count, Math.max(0, range - face));
  return total / FACES;
}

function chanceToReach(count: number, range: number): number {
  return range < REACHES[count].length ? REACHES[count][range] : 0;
}

/** What each Firepower die that hits this ship deals, over and above its value. */
export function extraDamage(target: Ship, { params }: Rules): number {
  return countIn(target, SHIELDS) === 0 ? params.unshielded : 0;
}

/** The exact mean of the pips that a volley takes from a target with `pips`, counting `bonus` more for a kill. */
export function meanHarm(
  shooter: Ship,
  volley: DiceSet,
  range: number,
  target: Ship,
  bonus: number,
  rules: Rules,
  pips = pipsOf(target),
): number {
  const extra = extraDamage(target, rules);
  if (rules.params.hitRule === 'each') return meanOfEach(shooter, volley, chanceToReach(1, range), extra, pips, bonus);
  return chanceToReach(sizeOf(volley), range) * meanOfEach(shooter, volley, 1, extra, pips, bonus);
}

function meanOfEach(
  shooter: Ship,
  volley: DiceSet,
  chance: number,
  extra: number,
  pips: number,
  bonus: number,
): number {
  if (volley === 0) return 0;
  let first = 0;
  while (!includes(volley, shooter.dice[first])) first++;
  const die = shooter.dice[first];
  const rest = volley & ~only(die);
  const damage = die.value + extra;
  const onHit = damage >= pips ? pips + bonus : damage + meanOfEach(shooter, rest, chance, extra, pips - damage, bonus);
  return chance * onHit + (1 - chance) * meanOfEach(shooter, rest, chance, extra, pips, bonus);
}
