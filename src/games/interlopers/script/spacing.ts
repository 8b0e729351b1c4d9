import { isWithin, type Point } from '../../../boards/index.ts';
import { type Move, mainMovesOf } from '../courses.ts';
import { BUILDINGS, SLUDGE } from '../field.ts';
import { type Combatant, hasActed, type State, statsOf } from '../state.ts';
import type { Output, Rules, Stats } from '../tables.ts';

/** Inches added by a building in the way of a blast. */
const DETOUR = 1.5;
/** Inches that it is worth going round to avoid a wound from sludge. */
const WADING = 1;
/** Getting into range is less pressing than getting into contact. */
const GUNNER_HASTE = 0.5;
/** The share of a rival's blasts still to be feared when it must first step round a building. */
const ROUND_A_CORNER = 0.75;
/** The share of them to be feared once it has had its turn, since the next round may not open with it. */
const SPENT = 0.3;
/** A charge costs this many turns of contact, since it is hard to shake off. */
const CHARGE = 2;
/** The share of a charge that each inch of lost room costs a gunner. */
const ROOM = 0.09;

/** How the active combatant and one rival match up, wherever the combatant stops. */
export interface Duel {
  readonly rival: Combatant;
  readonly stats: Stats;
  readonly rivalStats: Stats;
  readonly dealt: Output;
  readonly taken: Output;
  readonly brawls: boolean;
  readonly isRivalSpent: boolean;
  /** Where the rival could go to find a line of sight. Worked out when first needed. */
  rivalMoves: readonly Move[] | undefined;
}

export function duelOf(state: State, own: Combatant, rival: Combatant, rules: Rules): Duel {
  const { outputs } = rules.tables;
  return {
    rival,
    stats: statsOf(own, rules),
    rivalStats: statsOf(rival, rules),
    dealt: outputs[own.id][rival.id],
    taken: outputs[rival.id][own.id],
    brawls: isBrawler(own, rival, rules),
    isRivalSpent: hasActed(state, rival),
    rivalMoves: undefined,
  };
}

/** Whether a combatant would rather fight this rival in contact than at range. */
export function isBrawler(own: Combatant, rival: Combatant, { tables }: Rules): boolean {
  const mine = tables.outputs[own.id][rival.id];
  const theirs = tables.outputs[rival.id][own.id];
  return mine.strikes >= mine.blasts || mine.contact > theirs.contact + mine.blasts / 2;
}

/** The wounds that a combatant at a point goes without dealing while it makes its way to the rival. */
export function delayOf(duel: Duel, at: Point, apart: number, seen: boolean, { params }: Rules): number {
  const { dealt, stats } = duel;
  let delay = GUNNER_HASTE * dealt.blasts * (Math.max(apart - stats.range, 0) + (seen ? 0 : DETOUR));
  if (duel.brawls) {
    const wading = SLUDGE.isCrossed(at, duel.rival.at) ? WADING * params.sludge : 0;
    delay += dealt.strikes * (Math.max(apart - params.contact, 0) + wading);
  }
  return delay / Math.max(stats.distance, 1);
}

/** The wounds to be feared from the rival's strikes. A gunner also wants room to give ground later. */
export function chargeThreat(duel: Duel, apart: number, seen: boolean, { params }: Rules): number {
  const gap = apart - duel.rivalStats.distance;
  // A move is straight, so a building in between all but stops a charge.
  const charge = seen && gap <= params.contact ? CHARGE : 0;
  const crowding = duel.brawls ? 0 : ROOM * Math.max(duel.stats.range - gap, 0);
  return Math.max(duel.taken.contact, 0) * (charge + crowding);
}

/** The wounds to be feared from the rival's blasts, in the open. A building shelters only if it cannot be outflanked. */
export function blastThreat(state: State, duel: Duel, at: Point, apart: number, seen: boolean, rules: Rules): number {
  const { taken, rivalStats } = duel;
  if (taken.blasts === 0 || apart > rivalStats.distance + rivalStats.range) return 0;
  const threat = duel.isRivalSpent ? SPENT * taken.blasts : taken.blasts;
  if (seen) return threat;
  return canOutflank(state, duel, at, rules) ? ROUND_A_CORNER * threat : 0;
}

function canOutflank(state: State, duel: Duel, at: Point, rules: Rules): boolean {
  duel.rivalMoves ??= mainMovesOf(state, duel.rival, rules);
  for (const { to } of duel.rivalMoves) {
    if (isWithin(to, at, duel.rivalStats.range) && !BUILDINGS.isCrossed(to, at, state.sections)) return true;
  }
  return false;
}
