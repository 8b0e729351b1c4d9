import { distance, TOLERANCE } from '../../boards/index.ts';
import { draw, type Outcome, win } from '../../engine/index.ts';
import { closeAttacks, rangedAttacks } from './attacks.ts';
import { placements } from './damage.ts';
import { CENTRE } from './field.ts';
import { interlopersFire, militaryStrike } from './interloper-combat.ts';
import { canBePicked } from './movement.ts';
import { activeCombatant, type Combatant, nameOf, type State, statsOf, survivorCount } from './state.ts';
import type { Play } from './tables.ts';

// Each function takes play on to the next decision, passing over any phase in which there is nothing to do.

export function beginRound(state: State, play: Play): void {
  const { params, dice } = play;
  state.round++;
  dice.stream('initiative').shuffle(state.initiative);
  play.narrate?.(`Round ${state.round} begins. The order of initiative is ${initiativeText(state)}`);
  for (const combatant of state.combatants) {
    if (!combatant.fielded) continue;
    combatant.power = statsOf(combatant, play).power + dice.stream('power', combatant.id).roll(params.powerDie);
  }
  for (const interloper of state.interlopers) interloper.moved = false;
  beginTurn(state, 0, play);
}

export function initiativeText(state: State): string {
  const standing = state.initiative.map((side) => state.combatants[side]).filter(({ fielded }) => fielded);
  return standing.map((combatant) => nameOf(state, combatant)).join(', ');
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
  if (combatant.fielded) recover(state, combatant, play);
  endTurn(state, play);
}

function recover(state: State, combatant: Combatant, play: Play): void {
  const { regen, wounds } = statsOf(combatant, play);
  const healed = Math.min(regen, wounds - combatant.wounds);
  if (healed === 0) return;
  play.narrate?.(
    `${nameOf(state, combatant)} recovers, from ${combatant.wounds} wounds to ${combatant.wounds + healed}`,
    { piece: combatant.id },
  );
  combatant.wounds += healed;
  play.emit.healed(healed, combatant.id);
}

const isCutShort = (state: State): boolean => !activeCombatant(state).fielded || survivorCount(state) === 1;

function endTurn(state: State, play: Play): void {
  if (survivorCount(state) === 1) state.phase = 'over';
  else beginTurn(state, state.turn + 1, play);
}

/** Without this reward, whoever enters the interlopers' fire first loses, and good players wait at the edges. */
function scoreCentre(state: State, play: Play): void {
  const { centreScore, centreReach } = play.params;
  const holder = centreScore > 0 ? nearestToCentre(state, centreReach) : undefined;
  if (!holder) return;
  play.narrate?.(`${nameOf(state, holder)} holds the centre as the round ends, and scores ${centreScore}`, {
    piece: holder.id,
  });
  holder.score += centreScore;
  play.emit.centreHeld(1, holder.id);
}

/** Nobody, in a tie or with none in reach. */
function nearestToCentre({ combatants }: State, reach: number): Combatant | undefined {
  let nearest: Combatant | undefined;
  let least = Infinity;
  for (const combatant of combatants) {
    if (!combatant.fielded) continue;
    const apart = distance(combatant.at, CENTRE);
    if (apart > reach + TOLERANCE) continue;
    if (apart < least + TOLERANCE) nearest = apart < least - TOLERANCE ? combatant : undefined;
    least = Math.min(least, apart);
  }
  return nearest;
}

function endRound(state: State, play: Play): void {
  scoreCentre(state, play);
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

export function ending(state: State): string {
  const survivors = state.combatants.filter(({ fielded }) => fielded);
  if (survivors.length === 1)
    return `Only ${nameOf(state, survivors[0])} was left standing, with ${survivors[0].wounds} of its wounds.`;
  const scores = survivors.map((survivor) => `${nameOf(state, survivor)} ${survivor.score}`);
  return `Round ${state.round} was the last, so the survivors' scores decided: ${scores.join(', ')}.`;
}

export function finish(state: State, { emit }: Play): void {
  emit.rounds(state.round);
  for (const { id, score } of state.combatants) emit.score(score, id);
}
