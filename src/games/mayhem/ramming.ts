import { DODGE, RAM } from './actions.ts';
import { isShip } from './board.ts';
import { harmText, isWon, removePips, strike, wreck } from './damage.ts';
import { offerOverwatch } from './firing.ts';
import { passObject } from './flight.ts';
import { sideName } from './params.ts';
import { areEnemies, inPlay, pipsOf, rotationsOf, type Ship, spendRotation } from './ship.ts';
import { actingShip, activeShip, ask, mayReact, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

/** The ship that the move has run into, or `undefined` for an asteroid. */
export function shipInTheWay({ hexes, move, ships }: State): Ship | undefined {
  return isShip(hexes[move.cell]) ? ships[hexes[move.cell]] : undefined;
}

export function collisionActions(state: State, { params }: Rules): number[] {
  return params.advanced.ramming && rotationsOf(activeShip(state)) > 0 ? [RAM, DODGE] : [RAM];
}

export function canEvade(target: Ship, rammer: Ship, rules: Rules): boolean {
  const allowed = rules.params.advanced.evasion && areEnemies(target, rammer) && mayReact(target, rules);
  return allowed && rotationsOf(target) > 0;
}

/** Whether ramming a ship harms the rammer too. An asteroid always does. */
export const hasRecoil = ({ params }: Rules): boolean => params.advanced.ramming || params.baseRamSelf;

export function dodge(state: State, play: Play): void {
  spendRotation(activeShip(state));
  play.emit.evasions(1, state.active, 'dodge');
  passObject(state, play);
}

/** The mover has declined to dodge, so the choice passes to a target that can evade. */
export function declareRam(state: State, play: Play): void {
  const target = shipInTheWay(state);
  if (target && canEvade(target, activeShip(state), play)) ask(state, 'evasion', target.side);
  else collide(state, play);
}

export function evade(state: State, play: Play): void {
  spendRotation(actingShip(state));
  play.emit.evasions(1, state.actor, 'evade');
  play.emit.damage(0, state.active, 'ram');
  passObject(state, play);
}

export function collide(state: State, play: Play): void {
  const rammer = activeShip(state);
  const target = shipInTheWay(state);
  if (target) harmTarget(state, target, play);
  if (isWon(state)) return;
  if (!target || hasRecoil(play)) harmOwn(state, rammer, target ? 'ram' : 'asteroid', play);
  if (!inPlay(rammer)) return;

  if (play.params.advanced.ramming) passObject(state, play);
  else offerOverwatch(state, 0, play);
}

function harmTarget(state: State, target: Ship, play: Play): void {
  const rammer = activeShip(state);
  if (!areEnemies(rammer, target)) return harmOwn(state, target, 'ram', play);
  strike(state, rammer, target, state.move.speed, 'ram', play);
}

/** Damage to the rammer or its ally. */
function harmOwn(state: State, ship: Ship, source: 'ram' | 'asteroid', play: Play): void {
  play.narrate?.(`In ${sideName(state.active)}'s collision, ${harmText(ship, state.move.speed)}`, {
    piece: state.active,
    target: ship.side,
  });
  play.emit.selfDamage(removePips(ship, state.move.speed), state.active, source);
  if (pipsOf(ship) === 0) wreck(state, ship, source === 'ram' ? 'crash' : source, play);
}
