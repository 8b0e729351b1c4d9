import { isOnBoard, isStanding, type State } from '../state.ts';
import type { Rules } from '../tables.ts';
import { hasObjectiveAppeared } from '../victory.ts';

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
