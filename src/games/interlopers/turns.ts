import { draw, type Outcome, win } from '../../engine/index.ts';
import { closeAttacks, rangedAttacks } from './attacks.ts';
import { placements } from './damage.ts';
import { interlopersFire, militaryStrike } from './interloper-combat.ts';
import { canBePicked } from './movement.ts';
import { activeCombatant, type Combatant, type State, statsOf, survivorCount } from './state.ts';
import type { Play } from './tables.ts';

// Each function takes play on to the next decision, passing over any phase in which there is nothing to do.

export function beginRound(state: State, play: Play): void {
  const { params, dice } = play;
  state.round++;
  dice.stream('initiative').shuffle(state.initiative);
  for (const combatant of state.combatants) {
    if (!combatant.fielded) continue;
    combatant.power = statsOf(combatant, play).power + dice.stream('power', combatant.id).roll(params.powerDie);
  }
  for (const interloper of state.interlopers) interloper.moved = false;
  beginTurn(state, 0, play);
}

function beginTurn(state: State, turn: number, play: Play): void {
  if (turn === state.initiative.length) return endRound(state, play);
  state.turn = turn;
  const combatant = activeCombatant(state);
  if (combatant.fielded && state.interlopers.length === 0) militaryStrike(state, play);
  if (!combatant.fielded) return endTurn(state, play);
  state.strikesLeft = statsOf(combatant, play).attacks;
  state.shockUsed = false;
  state.phase = state.interlopers.some((interloper) => canBePicked(state, interloper, play)) ? 'pick' : 'move';
}

export function goOnToRanged(state: State, play: Play): void {
  if (isCutShort(state)) endTurn(state, play);
  else if (rangedAttacks(state, play).length > 0) state.phase = 'ranged';
  else goOnToClose(state, play);
}

export function goOnToClose(state: State, play: Play): void {
  if (isCutShort(state)) endTurn(state, play);
  else if (closeAttacks(state, play).length > 0) state.phase = 'close';
  else finishTurn(state, play);
}

/** Interloper combat, then recovery. */
export function finishTurn(state: State, play: Play): void {
  const combatant = activeCombatant(state);
  interlopersFire(state, play);
  if (combatant.fielded) recover(combatant, play);
  endTurn(state, play);
}

function recover(combatant: Combatant, play: Play): void {
  const { regen, wounds } = statsOf(combatant, play);
  const healed = Math.min(regen, wounds - combatant.wounds);
  combatant.wounds += healed;
  if (healed > 0) play.emit.healed(healed, combatant.id);
}

const isCutShort = (state: State): boolean => !activeCombatant(state).fielded || survivorCount(state) === 1;

function endTurn(state: State, play: Play): void {
  if (survivorCount(state) === 1) state.phase = 'over';
  else beginTurn(state, state.turn + 1, play);
}

function endRound(state: State, play: Play): void {
  if (state.round === play.params.maxRounds) state.phase = 'over';
  else goOnToPlacing(state, 0, play);
}

/** Finds the first holder with a figure to place, from this place in the initiative on. */
export function goOnToPlacing(state: State, turn: number, play: Play): void {
  if (turn === state.initiative.length) return beginRound(state, play);
  state.turn = turn;
  if (placements(state).length > 0) state.phase = 'place';
  else goOnToPlacing(state, turn + 1, play);
}

export function outcome(state: State): Outcome | undefined {
  if (state.phase !== 'over') return undefined;
  const survivors = state.combatants.filter(({ fielded }) => fielded);
  if (survivors.length === 1) return win(survivors[0].id, 'knockout');
  const best = Math.max(...survivors.map(({ score }) => score));
  const leaders = survivors.filter(({ score }) => score === best).map(({ id }) => id);
  return leaders.length === 1 ? win(leaders[0], 'time') : draw(leaders, 'time');
}

export function finish(state: State, { emit }: Play): void {
  emit.rounds(state.round);
  for (const { id, score } of state.combatants) emit.score(score, id);
}
