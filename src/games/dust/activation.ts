import { ATTACK, creepTo, DECLINE, END, moveTo, probeAt, reactWith, SPRING, SUSTAIN } from './actions.ts';
import { allowanceOf, destinations } from './movement.ts';
import { addPortalActions, isBesidePortal } from './portal.ts';
import { ask } from './rounds.ts';
import { canAim, hasTarget, spot } from './sight.ts';
import {
  ACTIONS,
  activeUnit,
  focusOn,
  isArmy,
  isExposed,
  isOnTable,
  nameOf,
  type State,
  streamOf,
  type Unit,
  unitAt,
} from './state.ts';
import type { Play, Rules } from './tables.ts';
import { countHits } from './volley.ts';

export function beginActivation(state: State, unit: Unit, play: Play): void {
  const { activation } = state;
  activation.serial++;
  activation.unit = unit.id;
  activation.actionsLeft = ACTIONS;
  activation.hasMoved = false;
  activation.hasAttacked = false;
  activation.shutdownTries = 0;
  activation.isAmbush = false;
  activation.reacted = 0;
  unit.spent = true;
  spot(state, unit, play);
  ask(state, unit.side, 'activation', unit.owner);
}

export function activationActions(state: State, rules: Rules): number[] {
  const { actionsLeft, hasMoved, hasAttacked } = state.activation;
  const unit = activeUnit(state);
  if (unit.hidden) return chitActions(state, unit, rules);

  const legal = destinations(state, unit, allowanceOf(unit, !hasMoved), rules).map(moveTo);
  // A unit that can enter must, or an army could sit out the game where nothing can reach it.
  if (!isOnTable(unit)) return legal.length > 0 ? legal : [END];
  legal.push(END);
  if (!hasAttacked && hasTarget(state, unit, rules)) {
    legal.push(ATTACK);
    if (actionsLeft === ACTIONS) legal.push(SUSTAIN);
  }
  if (!isArmy(unit.side)) return legal;
  for (const cell of rules.tables.board.neighbours[unit.cell]) {
    const other = unitAt(state, cell);
    if (other?.hidden) legal.push(probeAt(other.id));
  }
  if (isBesidePortal(state, unit.cell, rules)) addPortalActions(state, unit, rules, legal);
  return legal;
}

function chitActions(state: State, chit: Unit, rules: Rules): number[] {
  const legal = [END, ...destinations(state, chit, 1, rules).map(creepTo)];
  if (chit.card.role !== 'blank') legal.push(SPRING);
  return legal;
}

/**
 * Asks the first player who can react to a move: of the side at `firstRank`, those who sit after `lastAsked`, and then
 * those of the sides ranked below it. Returns false if none can.
 */
export function askForReaction(state: State, firstRank: number, lastAsked: number, rules: Rules): boolean {
  const mover = activeUnit(state);
  for (let rank = firstRank; rank < state.ranking.length && !mover.gone; rank++) {
    const side = state.ranking[rank];
    if (side === mover.side || state.activation.reacted & (1 << side)) continue;
    for (const player of rules.tables.teams[side]) {
      if (rank === firstRank && player <= lastAsked) continue;
      for (const unit of state.forces[side]) {
        if (unit.owner !== player || !canReact(state, unit, mover, rules)) continue;
        ask(state, side, 'reaction', player);
        return true;
      }
    }
  }
  return false;
}

export function reactionActions(state: State, rules: Rules): number[] {
  const mover = activeUnit(state);
  const legal = [DECLINE];
  for (const unit of state.forces[state.actor]) {
    if (unit.owner === state.player && canReact(state, unit, mover, rules)) legal.push(reactWith(unit.id));
  }
  return legal;
}

export function reactionDice({ activation }: State, { card }: Unit): number {
  return activation.isAmbush ? card.react - 1 : card.react;
}

/** Spends the unit, and returns whether it may fire. */
export function tryReaction(state: State, unit: Unit, play: Play): boolean {
  unit.spent = true;
  state.activation.reacted |= 1 << unit.side;
  const fires = countHits(reactionDice(state, unit), play.dice.stream('reactive fire', streamOf(unit)), play) > 0;
  play.emit.reactions(Number(fires), unit.side);
  if (!fires) play.narrate?.(`${nameOf(unit)} is too slow to fire, and has used its turn`, focusOn(unit));
  return fires;
}

function canReact(state: State, unit: Unit, mover: Unit, rules: Rules): boolean {
  if (unit.spent || !isExposed(unit) || reactionDice(state, unit) < 1) return false;
  if (rules.tables.board.distance(unit.cell, mover.cell) > unit.card.reach) return false;
  for (const line of unit.card.lines) if (!line.close && canAim(state, line, unit, mover, rules)) return true;
  return false;
}
