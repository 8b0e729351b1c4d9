import { OFF_BOARD } from '../../boards/index.ts';
import { draw, type Outcome, win } from '../../engine/index.ts';
import { sideName } from './params.ts';
import { lowestIn, pipsOf, type Ship, SYSTEMS, toReactor, turnDown } from './ship.ts';
import { NOBODY, putShip, type State } from './state.ts';
import type { Play, Rules } from './tables.ts';

export type Attack = 'shot' | 'overwatch' | 'ram';
/** The ways to lose a ship to no enemy. A `crash` is its own ram of a ship, or an ally's ram of it. */
export type Mishap = 'crash' | 'asteroid' | 'wear' | 'edge';

/** Takes pips from Shields, then Speed, then Firepower, lowest die first. Gives the number that there were to take. */
export function removePips(ship: Ship, amount: number): number {
  let removed = 0;
  for (const system of SYSTEMS) {
    while (removed < amount) {
      const die = lowestIn(ship, system);
      if (!die) break;
      removed += turnDown(die, amount - removed);
    }
  }
  return removed;
}

const pips = (count: number): string => `${count} ${count === 1 ? 'pip' : 'pips'}`;

/** What so much damage is about to do to a ship, for a replay. */
export function harmText(ship: Ship, amount: number): string {
  const left = pipsOf(ship) - amount;
  return `${sideName(ship.side)} takes ${amount} damage${left > 0 ? `, and has ${pips(left)} left` : ', and has no pips left'}`;
}

const BLOWS: Record<Attack, string> = { shot: 'shot', overwatch: 'overwatch shot', ram: 'ram' };

/** One shot or ram against an enemy. An enemy left with no pips is destroyed, and earns its attacker a counter. */
export function strike(state: State, attacker: Ship, enemy: Ship, amount: number, attack: Attack, play: Play): void {
  const { emit } = play;
  const { side } = attacker;
  play.narrate?.(
    `${sideName(side)}'s ${BLOWS[attack]} ${amount > 0 ? `hits: ${harmText(enemy, amount)}` : `misses ${sideName(enemy.side)}`}`,
    { piece: side, target: enemy.side },
  );
  const removed = removePips(enemy, amount);
  emit.damage(removed, side, attack);
  if (pipsOf(enemy) > 0) return;

  play.narrate?.(`${sideName(side)} destroys ${sideName(enemy.side)}, and takes a kill counter`, {
    piece: side,
    target: enemy.side,
  });
  emit.overkill(amount - removed, side, attack);
  emit.kills(1, side, attack);
  destroy(state, enemy, attack, play);
  gainCounter(state, attacker, play);
}

const MISHAPS: Record<Mishap, string> = {
  crash: 'is wrecked in the collision',
  asteroid: 'is wrecked on the asteroid',
  wear: 'wears out its last die, and is lost',
  edge: 'flies off the board, and is lost',
};

/** A ship lost by its own group's doing credits nobody, and costs that group. */
export function wreck(state: State, ship: Ship, mishap: Mishap, play: Play): void {
  const { side, group } = ship;
  const fine = Math.min(play.params.crashCost, state.counters[group]);
  play.narrate?.(`${sideName(side)} ${MISHAPS[mishap]}${fine > 0 ? `, which costs ${countersText(fine)}` : ''}`, {
    piece: side,
  });
  destroy(state, ship, mishap, play);
  state.counters[group] -= fine;
  if (fine > 0) play.emit.countersSpent(fine, side);
}

function destroy(state: State, ship: Ship, cause: Attack | Mishap, { emit }: Play): void {
  emit.deaths(1, ship.side, cause);
  ship.dice.forEach(toReactor);
  putShip(state, ship, OFF_BOARD);
}

const countersText = (count: number): string => `${count} kill ${count === 1 ? 'counter' : 'counters'}`;

export const isWon = (state: State): boolean => state.winner !== NOBODY;

function gainCounter(state: State, { group }: Ship, { tables }: Rules): void {
  state.counters[group]++;
  if (state.counters[group] < tables.countersToWin) return;
  state.winner = group;
  state.step = 'over';
}

export function outcome(state: State, { tables }: Rules): Outcome | undefined {
  if (state.step !== 'over') return undefined;
  if (isWon(state)) return win(tables.groups[state.winner], 'kills');
  const most = Math.max(...state.counters);
  const leaders = tables.groups.filter((_, group) => state.counters[group] === most);
  return leaders.length === 1 ? win(leaders[0], 'time') : draw(leaders.flat(), 'time');
}

export function ending(state: State, rules: Rules): string {
  const { result, sides = [] } = outcome(state, rules) ?? {};
  const names = sides
    .map(sideName)
    .join(', ')
    .replace(/, (?=\w+$)/, ' and ');
  const most = countersText(Math.max(...state.counters));
  if (isWon(state)) return `The game went to ${names}, the first to hold ${most}.`;
  const verdict =
    result === 'win' ? `It went to ${names}, in the lead with ${most}` : `${names} drew, level on ${most}`;
  return `Time ran out after round ${state.round}. ${verdict}.`;
}

export function finish(state: State, { emit }: Play): void {
  emit.rounds(state.round);
}
