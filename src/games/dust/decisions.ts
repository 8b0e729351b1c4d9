// The order of play: what may be chosen at each decision, and which decision follows it.
import { cellOf, FOCUS, type Kind, kindOf, lead, SPREAD, subjectOf } from './actions.ts';
import { activationActions, askForReaction, beginActivation, reactionActions, tryReaction } from './activation.ts';
import { aim, aimActions, askNextLine, declareAttack, spread } from './aiming.ts';
import { creep, spring, uncover } from './chits.ts';
import { resolveAttack } from './combat.ts';
import { SIDES } from './params.ts';
import { arrivalActions, arrive, ignite, stack, tryShutdown } from './portal.ts';
import { ask, endTurn, forgoSummons, offerTurn, startWith, summon, turnActions } from './rounds.ts';
import { spot } from './sight.ts';
import { activeUnit, NOBODY, place, type State, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { isAnArmyLost } from './victory.ts';

export function actions(state: State, rules: Rules): number[] {
  switch (state.phase) {
    case 'activation':
      return activationActions(state, rules);
    case 'turn':
      return turnActions(state, rules);
    case 'aim':
      return aimActions(state, rules);
    case 'reaction':
      return reactionActions(state, rules);
    case 'pack':
      return [FOCUS, SPREAD];
    case 'lead':
      return [...SIDES.keys()].map(lead);
    case 'arrival':
    case 'summons':
      return arrivalActions(state, rules);
    case 'over':
      return [];
  }
}

export function apply(state: State, action: number, play: Play): void {
  const kind = kindOf(action);
  const subject = subjectOf(action);
  switch (state.phase) {
    case 'activation':
      return act(state, action, play);
    case 'turn':
      if (kind === 'activate') return beginActivation(state, state.units[subject], play);
      return kind === 'summon' ? summon(state, play) : forgoSummons(state, play);
    case 'aim':
      if (kind === 'aim' && aim(state, state.units[subject])) return ask(state, state.actor, 'pack', state.player);
      return goOnAiming(state, play);
    case 'reaction':
      return kind === 'react' ? react(state, state.units[subject], play) : goOnReacting(state, play);
    case 'pack':
      if (kind === 'spread') spread(state);
      return goOnAiming(state, play);
    case 'lead':
      return startWith(state, subject, play);
    case 'arrival':
      if (kind === 'arrive') arrive(state, state.units[subject], cellOf(action), play);
      return offerTurn(state, play);
    case 'summons':
      if (kind === 'decline') return endTurn(state, play);
      arrive(state, state.units[subject], cellOf(action), play);
      return beginActivation(state, state.units[subject], play);
  }
}

function act(state: State, action: number, play: Play): void {
  const unit = activeUnit(state);
  const kind = kindOf(action);
  state.activation.actionsLeft--;
  switch (kind) {
    case 'move':
      place(state, unit, cellOf(action));
      state.activation.hasMoved = true;
      spot(state, unit, play);
      return offerReactions(state, 0, NOBODY, play);
    case 'probe':
      uncover(state, unit, state.units[subjectOf(action)], play);
      state.activation.hasMoved = true;
      return offerReactions(state, 0, NOBODY, play);
    case 'attack':
    case 'sustain':
      return attack(state, unit, kind, play);
    case 'end':
      return endTurn(state, play);
    case 'creep':
      creep(state, unit, cellOf(action));
      break;
    case 'spring':
      spring(state, unit, play);
      break;
    case 'shutdown':
      tryShutdown(state, unit, play);
      break;
    case 'stack':
      stack(state, unit);
      break;
    case 'ignite':
      ignite(state, unit, play);
      break;
  }
  goOnActing(state, play);
}

function attack(state: State, unit: Unit, kind: Kind, play: Play): void {
  state.activation.hasAttacked = true;
  if (kind === 'sustain') state.activation.actionsLeft = 0;
  declareAttack(state, unit, kind === 'sustain' ? 'sustained' : 'plain');
  goOnAiming(state, play);
}

function react(state: State, unit: Unit, play: Play): void {
  if (!tryReaction(state, unit, play)) return goOnReacting(state, play);
  declareAttack(state, unit, 'reactive');
  goOnAiming(state, play);
}

function goOnAiming(state: State, play: Play): void {
  if (askNextLine(state, play)) return;
  resolveAttack(state, play);
  if (isAnArmyLost(state)) state.phase = 'over';
  else if (state.attack.reactive) goOnReacting(state, play);
  else goOnActing(state, play);
}

function goOnReacting(state: State, play: Play): void {
  offerReactions(state, state.ranking.indexOf(state.actor), state.player, play);
}

function offerReactions(state: State, firstRank: number, lastAsked: number, play: Play): void {
  if (!askForReaction(state, firstRank, lastAsked, play)) goOnActing(state, play);
}

function goOnActing(state: State, play: Play): void {
  const unit = activeUnit(state);
  if (unit.gone || state.activation.actionsLeft === 0) endTurn(state, play);
  else ask(state, unit.side, 'activation', unit.owner);
}
