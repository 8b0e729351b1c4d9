import { bestOf } from '../../../engine/index.ts';
import { ESCAPE, kindOf, STAY, seatOf, squareOf } from '../actions.ts';
import { columnOf, sectionOf } from '../dungeon.ts';
import { activeWarrior, enemyAt, isOnBoard, isStanding, type State, woundsLost } from '../state.ts';
import type { Rules, Seat } from '../tables.ts';
import { hasObjectiveAppeared } from '../turn.ts';
import { moves } from '../warrior-phase.ts';
import { attemptWorth, bestHealWorth, frailtyOf, healWorth, Outlook } from './outlook.ts';
import type { Style } from './styles.ts';

/** Opening a room with a fight still on. */
const BLUNDERING = 5;
/** Enough to stay put, or to spare a roll, when nothing is gained by moving. */
const INERTIA = 1e-6;
const MEAN_D6 = 3.5;

export function chooseFightingMove(state: State, actions: readonly number[], style: Style, seat: Seat): number {
  const here = activeWarrior(state).square;
  const outlook = new Outlook(state, seat);
  const scoreAt = (square: number, mayShoot: boolean) => {
    const { attack, harm, gap } = outlook.survey(square, mayShoot);
    const deed = Math.max(attack, style.healing * bestHealWorth(state, square, seat));
    return (
      deed -
      style.caution * harm -
      (attack === 0 ? style.closing * gap : 0) +
      style.headway * columnOf(square) -
      rashnessOf(state, square, style)
    );
  };
  const scoreOf = (move: number) => (move === STAY ? scoreAt(here, true) + INERTIA : scoreAt(squareOf(move), true));
  if (!state.pinned) return bestOf(actions, scoreOf, seat.dice);
  // A failed escape costs nothing, so any gain is worth the roll.
  const pinned = scoreAt(here, false) + 2 * INERTIA;
  return moves(state, seat).some((move) => scoreOf(move) > pinned) ? ESCAPE : STAY;
}

export function deedScore(state: State, action: number, style: Style, rules: Rules): number {
  const { attacks, shots } = rules.tables.party[state.active];
  switch (kindOf(action)) {
    case 'fight':
      return attacks * attemptWorth(state, 'melee', enemyAt(state, squareOf(action)), rules) + INERTIA;
    case 'shoot':
      return shots * attemptWorth(state, 'gun', enemyAt(state, squareOf(action)), rules) + INERTIA;
    case 'heal':
      return style.healing * healWorth(state, state.warriors[seatOf(action)], rules);
    case 'medkit':
      return needsMedkit(state, rules) ? style.healing * MEAN_D6 * frailtyOf(activeWarrior(state)) : -1;
    default:
      return 0;
  }
}

/** A rescue also cancels the excess of the felling blow, so medkits are kept for that unless they are plentiful. */
function needsMedkit(state: State, { tables }: Rules): boolean {
  const warrior = activeWarrior(state);
  if (woundsLost(warrior) < MEAN_D6 + 1) return false;
  const standing = state.warriors.filter(isStanding);
  // Nobody rescues the last warrior standing.
  if (standing.length === 1) return true;
  const hasHealer = standing.some(({ seat }) => tables.party[seat].heal > 0);
  return !hasHealer && state.enemies.length === 0 && state.medkits > standing.length;
}

function rashnessOf({ dungeon, entered, warriors, active }: State, square: number, style: Style): number {
  const section = sectionOf(dungeon, square);
  let rashness = section >= entered ? BLUNDERING : 0;
  for (const other of warriors) {
    const isApart = isStanding(other) && Math.abs(section - sectionOf(dungeon, other.square)) > 1;
    if (isApart && other.seat !== active) rashness += style.together;
  }
  return rashness;
}

/** Rescues are offered in seat order, so a warrior declines if later ones who are of more use need every medkit. */
export function isWorthRescuing(state: State, rules: Rules): boolean {
  const own = useOf(state, state.active, rules);
  const waiting = state.warriors.filter((other) => other.seat > state.active && isOnBoard(other) && !isStanding(other));
  return waiting.filter(({ seat }) => useOf(state, seat, rules) > own).length < state.medkits;
}

/** The threat that he can remove in a turn. Until the last fight, a healer is of more use than any fighter. */
function useOf(state: State, seat: number, { tables: { party, enemies, odds } }: Rules): number {
  const { attacks, shots, heal } = party[seat];
  if (heal > 0 && !hasObjectiveAppeared(state)) return Infinity;
  return enemies.reduce((total, { wounds }, type) => {
    const { blowsToKill, shotsToKill } = odds.duels[seat][type];
    return total + odds.threats[type] * Math.max(attacks / blowsToKill[wounds], shots / shotsToKill[wounds]);
  }, 0);
}
