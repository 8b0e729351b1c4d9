import type { Line } from './cards.ts';
import { uncover } from './chits.ts';
import { HAZARDS } from './params.ts';
import { focusOn, isArmy, isExposed, isOnTable, NEUTRAL, nameOf, type State, streamOf, type Unit } from './state.ts';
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
  for (const marker of seen) if (marker.hidden) uncover(state, spotter, marker, play);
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
  play.narrate?.(`${nameOf(spotter)} tries to spot ${nameOf(marker)} in cover`, focusOn(spotter, marker));
  const isSeen = play.dice.stream('spotting', streamOf(spotter)).chance(chance);
  play.emit.spots(Number(isSeen), spotter.side);
  return isSeen;
}

function weaponRange({ card, models }: Unit): number {
  return card.lines.reduce((longest, line) => (line.copies[models] > 0 ? Math.max(longest, line.reach) : longest), 0);
}

/** Any face-up unit of another side, except that hazards never harm the portal. */
export function isQuarry(target: Unit, shooter: Unit): boolean {
  return isExposed(target) && target.side !== shooter.side && (target.side !== NEUTRAL || isArmy(shooter.side));
}

/** Whether a line could hurt the target from this far away, sight aside. */
export function canHarm(line: Line, shooter: Unit, target: Unit, distance: number): boolean {
  return distance <= line.reach && line.copies[shooter.models] > 0 && line.effects[target.card.index].dice > 0;
}

export function canAim(state: State, line: Line, shooter: Unit, target: Unit, rules: Rules): boolean {
  if (!isQuarry(target, shooter)) return false;
  const distance = rules.tables.board.distance(shooter.cell, target.cell);
  return canHarm(line, shooter, target, distance) && inSight(state, shooter.cell, target.cell, rules);
}

export function hasTarget(state: State, shooter: Unit, rules: Rules): boolean {
  const { lines, reach } = shooter.card;
  for (const target of state.units) {
    if (!isQuarry(target, shooter) || rules.tables.board.distance(shooter.cell, target.cell) > reach) continue;
    for (const line of lines) if (canAim(state, line, shooter, target, rules)) return true;
  }
  return false;
}
