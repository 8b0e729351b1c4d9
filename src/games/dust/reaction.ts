import { DECLINE, reactWith } from './actions.ts';
import { countHits } from './dice.ts';
import { ask } from './rounds.ts';
import { activeUnit, isExposed, type State, streamOf, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { canAim } from './targets.ts';

/** Asks the first side, from this place in the ranking on, that can react to a move. Returns false if none can. */
export function askForReaction(state: State, firstRank: number, rules: Rules): boolean {
  const mover = activeUnit(state);
  for (let rank = firstRank; rank < state.ranking.length && !mover.gone; rank++) {
    const side = state.ranking[rank];
    if (side === mover.side || state.activation.reacted & (1 << side)) continue;
    for (const unit of state.forces[side]) {
      if (!canReact(state, unit, mover, rules)) continue;
      ask(state, side, 'reaction');
      return true;
    }
  }
  return false;
}

export function reactionActions(state: State, rules: Rules): number[] {
  const mover = activeUnit(state);
  const legal = [DECLINE];
  for (const unit of state.forces[state.actor]) if (canReact(state, unit, mover, rules)) legal.push(reactWith(unit.id));
  return legal;
}

export function reactionDice({ activation }: State, { card }: Unit): number {
  return activation.isAmbush ? card.react - 1 : card.react;
}

/** Spends the unit, and returns whether it may fire. */
export function tryReaction(state: State, unit: Unit, play: Play): boolean {
  unit.spent = true;
  state.activation.reacted |= 1 << unit.side;
  const fires = countHits(reactionDice(state, unit), play.dice.stream('react', streamOf(unit)), play) > 0;
  play.emit.reactions(Number(fires), unit.side);
  return fires;
}

function canReact(state: State, unit: Unit, mover: Unit, rules: Rules): boolean {
  if (unit.spent || !isExposed(unit) || reactionDice(state, unit) < 1) return false;
  for (const line of unit.card.lines) if (!line.close && canAim(state, line, unit, mover, rules)) return true;
  return false;
}
