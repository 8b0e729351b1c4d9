import { isStanding, NONE, type State, type Warrior } from './state.ts';

/** The standing warriors with the fewest enemies set on them. Only those of `group` count, unless it is `NONE`. */
export function leastBeset({ warriors, enemies }: State, group: number): Warrior[] {
  let fewest = Infinity;
  let found: Warrior[] = [];
  for (const warrior of warriors) {
    if (!isStanding(warrior)) continue;
    let count = 0;
    for (const enemy of enemies) {
      if (enemy.target === warrior.seat && (group === NONE || enemy.group === group)) count++;
    }
    if (count < fewest) found = [];
    fewest = Math.min(fewest, count);
    if (count === fewest) found.push(warrior);
  }
  return found;
}
