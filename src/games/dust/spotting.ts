import { reveal } from './chits.ts';
import { HAZARDS } from './params.ts';
import { isArmy, isOnTable, NEUTRAL, type State, streamOf, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

export function inSight(state: State, from: number, to: number, { tables }: Rules): boolean {
  return tables.board.sight.isClear(from, to, state.screens);
}

/** An army's active unit looks for every face-down marker. */
export function spot(state: State, spotter: Unit, play: Play): void {
  if (!isArmy(spotter.side) || !isOnTable(spotter)) return;
  // All are judged before any is turned, so that their order cannot matter when one turns out to block sight.
  const seen: Unit[] = [];
  for (const side of [HAZARDS, NEUTRAL]) {
    for (const marker of state.forces[side])
      if (marker.hidden && spots(state, spotter, marker, play)) seen.push(marker);
  }
  for (const marker of seen) if (marker.hidden) reveal(state, marker);
}

function spots(state: State, spotter: Unit, marker: Unit, play: Play): boolean {
  if (!inSight(state, spotter.cell, marker.cell, play)) return false;
  if (!state.island.terrain[marker.cell].hides) return true;
  if (marker.soughtIn === state.activation.serial) return false;

  const distance = play.tables.board.distance(spotter.cell, marker.cell);
  const isEasy = distance === 1 || state.round <= marker.stirsUntil;
  if (!isEasy && distance > weaponRange(spotter)) return false;
  marker.soughtIn = state.activation.serial;
  const chance = isEasy ? play.params.closeSpot : play.params.hitChance;
  const isSeen = play.dice.stream('spot', streamOf(spotter)).chance(chance);
  play.emit.spots(Number(isSeen), spotter.side);
  return isSeen;
}

function weaponRange({ card, models }: Unit): number {
  return card.lines.reduce((longest, line) => (line.copies[models] > 0 ? Math.max(longest, line.reach) : longest), 0);
}
