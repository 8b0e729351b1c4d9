import { defeat, type Outcome, win } from '../../engine/index.ts';
import { DECLINE, RESCUE } from './actions.ts';
import { die, useMedkit } from './attacks.ts';
import { isLastDoorway, isObjectiveRevealed, reveal, shapeOf } from './dungeon.ts';
import { enemyPhase } from './enemy-phase.ts';
import { resolveRoom, rollForEvent } from './events.ts';
import { place, placeFrom } from './placement.ts';
import { activeWarrior, isOnBoard, isStanding, NONE, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';
import { applyWarriorAction, beginActivation, warriorActions } from './warrior-phase.ts';

export const actor = (state: State): number => (state.placing === NONE ? state.active : state.placer);

export function actions(state: State, rules: Rules): readonly number[] {
  if (state.placing !== NONE) return state.pairs;
  return state.phase === 'rescue' ? [RESCUE, DECLINE] : warriorActions(state, rules);
}

export function apply(state: State, action: number, play: Play): void {
  if (state.placing !== NONE) place(state, action, play);
  else if (action === RESCUE) useMedkit(state, activeWarrior(state), play);
  else if (action === DECLINE) die(activeWarrior(state), play);
  else if (applyWarriorAction(state, action, play)) return;
  playOn(state, play);
}

/** Plays all that needs no player, up to the next decision or the end of the game. */
export function playOn(state: State, play: Play): void {
  while (state.placing === NONE && endingOf(state) === undefined) {
    switch (state.phase) {
      case 'event':
        play.narrate?.(`Turn ${state.turn + 1} begins`);
        state.turn++;
        state.active = NONE;
        state.phase = 'warriors';
        rollForEvent(state, play);
        break;
      case 'warriors':
        if (activateNext(state)) return;
        state.phase = 'enemies';
        break;
      case 'enemies':
        state.phase = 'room';
        enemyPhase(state, play);
        if (!state.enemies.every(isOnBoard)) placeFrom(state, 0, play);
        break;
      case 'room':
        state.phase = 'exploration';
        resolveRoom(state, play);
        break;
      case 'exploration':
        state.phase = 'rescue';
        explore(state, play);
        break;
      case 'rescue':
        if (offerRescue(state, play)) return;
        state.outOfTime = state.turn >= play.params.maxTurns;
        state.phase = 'event';
    }
  }
}

function activateNext(state: State): boolean {
  for (let seat = state.active + 1; seat < state.warriors.length; seat++) {
    if (!isStanding(state.warriors[seat])) continue;
    beginActivation(state, seat);
    return true;
  }
  return false;
}

function explore({ dungeon, enemies, warriors }: State, play: Play): void {
  if (enemies.length > 0 || isObjectiveRevealed(dungeon)) return;
  if (!warriors.some((warrior) => isStanding(warrior) && isLastDoorway(dungeon, warrior.square))) return;
  const section = dungeon.revealed;
  play.narrate?.(
    `The party opens the door to section ${section + 1} (${shapeOf(dungeon, section).name.toLowerCase()})`,
  );
  reveal(dungeon);
}

/** Stops at the first downed warrior while there is a medkit for him. With none, the downed die. */
function offerRescue(state: State, play: Play): boolean {
  for (const warrior of state.warriors) {
    if (isStanding(warrior) || !isOnBoard(warrior)) continue;
    state.active = warrior.seat;
    if (state.medkits > 0) return true;
    die(warrior, play);
  }
  return false;
}

export function endingOf(state: State): 'wiped' | 'cleared' | 'lost' | undefined {
  if (!state.warriors.some(isStanding)) return 'wiped';
  if (state.enemies.length === 0 && hasObjectiveAppeared(state)) return 'cleared';
  return state.outOfTime ? 'lost' : undefined;
}

export function hasObjectiveAppeared({ dungeon, resolved }: State): boolean {
  return resolved === dungeon.revealed && isObjectiveRevealed(dungeon);
}

export function outcome(state: State): Outcome | undefined {
  const ending = endingOf(state);
  if (ending === undefined) return undefined;
  const everyone = state.warriors.map(({ seat }) => seat);
  return ending === 'cleared' ? win(everyone, ending) : defeat(ending);
}

export function finish(state: State, play: Play): void {
  // Nobody is left to rescue the last to fall.
  if (endingOf(state) === 'wiped') for (const { seat } of state.warriors.filter(isOnBoard)) play.emit.deaths(1, seat);
  play.emit.rounds(state.turn);
  play.emit.sections(state.dungeon.revealed);
}
