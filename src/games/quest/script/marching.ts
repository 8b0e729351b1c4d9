import { bestOf } from '../../../engine/index.ts';
import { STAY, squareOf } from '../actions.ts';
import { CORRIDOR, columnOf, DUNGEON_CARDS, isDoorRow, isObjectiveRevealed, rowOf } from '../dungeon.ts';
import { activeWarrior, isBeside, isStanding, type State, woundsLost } from '../state.ts';
import type { Seat } from '../tables.ts';
import { bestHealWorth } from './outlook.ts';
import type { Style } from './styles.ts';

// Scores are in columns of progress.
const OFF_THE_WAY = 0.5;
const HEALING = 1.5;
const BESIDE_HEALER = 2.5;
const TOO_SOON = 100;
/** Each column beyond the first of a new room. It outweighs the progress, so that the party meets the room's event together. */
const TOO_DEEP = 1.2;
/** How far behind a door the last warrior may be when the first goes through. */
const STRAGGLE = 5;
/** Turns of waiting in which the party gets no healthier, before a warrior goes on regardless. */
const PATIENCE = 3;
/** The party stops resting when it has only this many turns left for each section that may lie ahead. */
const TURNS_PER_SECTION = 6;

/** With no enemy in sight: head east together, healing on the way, and open a room only when ready. */
export function chooseMarchingMove(state: State, actions: readonly number[], style: Style, seat: Seat): number {
  const warrior = activeWarrior(state);
  const waits = shouldWait(state, style, seat);
  const healer = state.warriors.find((other) => isStanding(other) && seat.tables.party[other.seat].heal > 0);
  const seeksHealer = waits && healer !== undefined && healer !== warrior && woundsLost(warrior) > 0;

  const { dungeon, entered } = state;
  const isRoomNext = entered < dungeon.revealed && dungeon.deck[entered] !== CORRIDOR;

  const scoreOf = (move: number) => {
    const square = move === STAY ? warrior.square : squareOf(move);
    let score = columnOf(square) + HEALING * bestHealWorth(state, square, seat);
    if (!isDoorRow(rowOf(square))) score -= OFF_THE_WAY;
    const depth = columnOf(square) - dungeon.edges[entered];
    if (isRoomNext && depth >= 0) score -= waits ? TOO_SOON : TOO_DEEP * depth;
    if (seeksHealer && isBeside(state, square, healer)) score += BESIDE_HEALER;
    return score;
  };
  return bestOf(actions, scoreOf, seat.dice);
}

function shouldWait(state: State, style: Style, seat: Seat): boolean {
  const { dungeon, entered, turn } = state;
  if (entered === dungeon.revealed || dungeon.deck[entered] === CORRIDOR) return false;
  const isLast = isObjectiveRevealed(dungeon);
  const sectionsAhead = 1 + (isLast ? 1 : DUNGEON_CARDS - entered);
  if (seat.params.maxTurns - turn < TURNS_PER_SECTION * sectionsAhead) return false;

  let wounds = 0;
  let lost = 0;
  let hasHealer = false;
  let hasStraggler = false;
  for (const warrior of state.warriors) {
    if (!isStanding(warrior)) continue;
    wounds += warrior.wounds;
    lost += woundsLost(warrior);
    hasHealer ||= seat.tables.party[warrior.seat].heal > 0;
    hasStraggler ||= columnOf(warrior.square) < dungeon.edges[entered] - STRAGGLE;
  }
  const needsRest = hasHealer && lost > (isLast ? style.lastRestUntil : style.restUntil) * (wounds + lost);
  return (hasStraggler || needsRest) && turnsInVain(state, wounds, seat) < PATIENCE;
}

/** The turns for which he has waited at this door with no change in the party's wounds, as when healing is forbidden. */
function turnsInVain({ entered, turn }: State, wounds: number, { memory }: Seat): number {
  if (memory.door !== entered || memory.wounds !== wounds) {
    memory.door = entered;
    memory.wounds = wounds;
    memory.since = turn;
  }
  return turn - memory.since;
}
