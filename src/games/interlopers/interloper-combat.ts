import { distance, type Point } from '../../boards/index.ts';
import { hurt, woundText } from './damage.ts';
import { inches, inSight, isInCover } from './field.ts';
import { activeCombatant, type Combatant, type Interloper, nameOf, type State, statsOf } from './state.ts';
import { chanceOf, damageAt, type Play, type Rules, rollNeeded } from './tables.ts';

/** The roll that interlopers would need to hit `target`. */
export function fireNeeds(target: Combatant, covered: boolean, rules: Rules): number {
  const { cover, interlopers } = rules.params;
  const bonus = interlopers.bonus - (covered ? cover : 0);
  return rollNeeded(statsOf(target, rules).toughness, bonus, rules.params);
}

export function interlopersFire(state: State, play: Play): void {
  const target = activeCombatant(state);
  const needed = fireNeeds(target, isInCover(state, target.at), play);
  const dice = play.dice.stream('interloper fire', target.id);
  for (const interloper of state.interlopers) {
    if (!interloper.fielded || !target.fielded) continue;
    const damage = damageAt(distance(interloper.at, target.at), play);
    if (damage === 0 || !inSight(state, interloper, interloper.at, target, play)) continue;
    const focus = play.narrate && { piece: interloper.id, target: target.id };
    play.narrate?.(`${shotText(state, interloper, target)}, needing ${needed}`, focus);
    const hits = dice.roll(play.params.die) >= needed;
    play.narrate?.(
      `${nameOf(state, interloper)} ${hits ? `hits: ${woundText(state, target, damage)}` : `misses ${nameOf(state, target)}`}`,
      focus,
    );
    hurt(state, target, hits ? damage : 0, 'interloper', play);
  }
}

function shotText(state: State, interloper: Interloper, target: Combatant): string {
  const range = inches(distance(interloper.at, target.at));
  return `${nameOf(state, interloper)} fires at ${nameOf(state, target)} from ${range}`;
}

/** The base game's stand-in for interlopers. */
export function militaryStrike(state: State, play: Play): void {
  const { militaryDie, militaryDamage } = play.params;
  const target = activeCombatant(state);
  play.narrate?.(`The military attack ${nameOf(state, target)}, needing ${militaryDie}`, { target: target.id });
  const hits = play.dice.stream('military strike', target.id).roll(militaryDie) === militaryDie;
  play.narrate?.(
    hits ? `They hit: ${woundText(state, target, militaryDamage)}` : `They miss ${nameOf(state, target)}`,
    { target: target.id },
  );
  hurt(state, target, hits ? militaryDamage : 0, 'military', play);
}

/** The mean wounds that `target` would lose to interlopers by ending its turn at a point. */
export function meanFire(state: State, target: Combatant, at: Point, rules: Rules): number {
  let total = 0;
  for (const interloper of state.interlopers) {
    if (!interloper.fielded) continue;
    const damage = damageAt(distance(at, interloper.at), rules);
    if (damage > 0 && inSight(state, target, at, interloper, rules)) total += damage;
  }
  return total === 0 ? 0 : total * fireChance(state, target, at, rules);
}

export function fireChance(state: State, target: Combatant, at: Point, rules: Rules): number {
  return chanceOf(fireNeeds(target, isInCover(state, at), rules), rules.params);
}
