import { distance } from '../../boards/index.ts';
import { CENTRE } from './field.ts';
import { meanFire } from './interloper-combat.ts';
import { type Combatant, isRival, type State, statsOf } from './state.ts';
import type { Rules } from './tables.ts';

/** Keeps a combatant that is doomed, or harmless, a little above one that has fallen. */
const LAST_HOPE = 0.5;
/** Trailing the leader by this much score, and one round's hold on the centre, halves a side's standing. */
const CLEAR_LEAD = 3;

/** A side's share of the strength left. If the fight looks like outlasting the clock, its score counts instead. */
export function evaluate(state: State, side: number, rules: Rules): number {
  const own = state.combatants[side];
  if (!own.fielded) return 0;
  const survivors = state.combatants.filter(({ fielded }) => fielded);
  const lives = survivors.map((combatant) => turnsToLive(state, combatant, rules));
  const scores = survivors.map((combatant) => combatant.score + centreProspect(combatant, rules));
  const best = Math.max(...scores);
  const clearLead = CLEAR_LEAD + rules.params.centreScore;
  const standings = scores.map((score) => clearLead / (clearLead + best - score));

  const place = survivors.indexOf(own);
  const roundsLeft = rules.params.maxRounds - state.round + 0.5;
  const onTime = shareOf([Math.min(...lives), roundsLeft], 0);
  return (1 - onTime) * shareOf(lives, place) + onTime * shareOf(standings, place);
}

/** A move scores nothing until the round ends, so being at or near the centre is counted in advance. */
function centreProspect(own: Combatant, rules: Rules): number {
  const { centreScore, centreReach } = rules.params;
  return centreScore * readiness(distance(own.at, CENTRE) - centreReach, statsOf(own, rules).distance);
}

/** Cubes make a small edge count for a fair lead, as it does over many rolls. */
function shareOf(amounts: readonly number[], index: number): number {
  const cubes = amounts.map((amount) => amount * amount * amount);
  return cubes[index] / cubes.reduce((total, cube) => total + cube);
}

/** A move changes no wounds, so the fire and the attacks that a combatant stands open to are counted in advance. */
function turnsToLive(state: State, own: Combatant, rules: Rules): number {
  const { params, tables } = rules;
  let wounds = own.wounds - meanFire(state, own, own.at, rules);
  let lossPerTurn = 0;
  let rivals = 0;
  for (const rival of state.combatants) {
    if (!isRival(rival, own)) continue;
    const { strikes, blasts } = tables.outputs[rival.id][own.id];
    const stats = statsOf(rival, rules);
    const apart = distance(rival.at, own.at);
    wounds -= strikes * readiness(apart - params.contact, stats.distance);
    wounds -= blasts * readiness(apart - stats.range, stats.distance);
    lossPerTurn += strikes + blasts;
    rivals++;
  }
  const netLoss = Math.max(lossPerTurn / Math.max(rivals, 1) - statsOf(own, rules).regen, 0) + LAST_HOPE;
  const hope = (LAST_HOPE * own.wounds) / statsOf(own, rules).wounds;
  return (Math.max(wounds, 0) + hope) / netLoss;
}

/** 1 for what is in reach, and less for each move still needed. */
function readiness(gap: number, move: number): number {
  return gap <= 0 ? 1 : move / (1.5 * move + gap);
}
