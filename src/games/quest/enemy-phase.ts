import { hasShot, nameOf, narrateAttack, rollAttack, wound } from './attacks.ts';
import { areAdjacent, distance, placeOf } from './dungeon.ts';
import { attackOf, type Weapon } from './odds.ts';
import { MOST_WARRIORS } from './params.ts';
import {
  type Enemy,
  isBeside,
  isOnBoard,
  isStanding,
  leastBeset,
  NONE,
  pieceOf,
  type State,
  type Warrior,
} from './state.ts';
import type { Play, Rules } from './tables.ts';

export function enemyPhase(state: State, play: Play): void {
  for (const enemy of state.enemies) if (isOnBoard(enemy)) activate(state, enemy, play);
}

/** Those just placed act at once. */
export function springSurprise(state: State, play: Play): void {
  for (const enemy of state.enemies) {
    if (enemy.fresh) activate(state, enemy, play);
    enemy.fresh = false;
  }
}

/** 0 for an enemy that has no gun, or has done with it. */
export function rangeOf(enemy: Enemy, { params, tables }: Rules): number {
  return params.shootersClose && enemy.hasFired ? 0 : tables.enemies[enemy.type].range;
}

function activate(state: State, enemy: Enemy, play: Play): void {
  if (!state.warriors.some(isStanding)) return;
  if (!isStanding(state.warriors[enemy.target])) {
    const next = breakTie(leastBeset(state, NONE), play);
    play.narrate?.(`${nameOf(enemy, play)} turns on ${nameOf(next, play)}`, focusOn(enemy, next));
    enemy.target = next.seat;
  }
  const target = state.warriors[enemy.target];

  if (!isEngaged(state, enemy) && !canAttack(state, enemy, enemy.square, play)) advance(state, enemy, play);
  if (isEngaged(state, enemy)) fight(state, enemy, play);
  else if (canAttack(state, enemy, enemy.square, play)) {
    attack(enemy, 'gun', target, play);
    enemy.hasFired = true;
  }
}

function isEngaged(state: State, enemy: Enemy): boolean {
  for (const warrior of state.warriors) if (isStanding(warrior) && isBeside(state, enemy.square, warrior)) return true;
  return false;
}

/** Whether it could shoot or fight its target from `square`. */
function canAttack({ dungeon, warriors }: State, enemy: Enemy, square: number, rules: Rules): boolean {
  const goal = warriors[enemy.target].square;
  const range = rangeOf(enemy, rules);
  return areAdjacent(dungeon, square, goal) || (range > 0 && hasShot(dungeon, square, goal, range, rules.params.gloom));
}

/** To the first square from which it can attack its target, or else as near to him as it can get. */
function advance(state: State, enemy: Enemy, play: Play): void {
  const { dungeon, enemies, warriors } = state;
  const { walker } = play.tables;
  const goal = warriors[enemy.target].square;
  const count = walker.walk(dungeon, enemy.square, play.tables.enemies[enemy.type].move, enemies, warriors);
  let best = [enemy.square];
  let leastGap = distance(dungeon, enemy.square, goal);
  for (let index = 0; index < count; index++) {
    const square = walker.reached(index);
    const isLonger = walker.stepsTo(square) > walker.stepsTo(best[0]);
    if (isLonger && leastGap === 0) break;
    const gap = canAttack(state, enemy, square, play) ? 0 : distance(dungeon, square, goal);
    if (gap < leastGap) best = [square];
    else if (gap === leastGap && !isLonger) best.push(square);
    leastGap = Math.min(leastGap, gap);
  }
  const square = breakTie(best, play);
  play.narrate?.(advanceText(enemy, square, warriors[enemy.target], play), focusOn(enemy, warriors[enemy.target]));
  enemy.square = square;
}

function advanceText(enemy: Enemy, square: number, target: Warrior, rules: Rules): string {
  const deed = square === enemy.square ? 'cannot get nearer to' : `moves to ${placeOf(square)}, going for`;
  return `${nameOf(enemy, rules)} ${deed} ${nameOf(target, rules)}`;
}

function fight(state: State, enemy: Enemy, play: Play): void {
  const target = state.warriors[enemy.target];
  for (let blow = 0; blow < play.tables.enemies[enemy.type].attacks; blow++) {
    const foes = state.warriors.filter((warrior) => isStanding(warrior) && isBeside(state, enemy.square, warrior));
    if (foes.length === 0) return;
    attack(enemy, 'melee', foes.includes(target) ? target : breakTie(foes, play), play);
  }
}

function attack(enemy: Enemy, weapon: Weapon, victim: Warrior, play: Play): void {
  const { party, enemies } = play.tables;
  const profile = enemies[enemy.type];
  const odds = attackOf(profile, weapon, party[victim.seat]);
  play.narrate?.(
    `${nameOf(enemy, play)} ${weapon === 'gun' ? 'shoots at' : 'strikes at'} ${nameOf(victim, play)}, needing ${odds.hitOn} or more`,
    focusOn(enemy, victim),
  );
  const damage = rollAttack(odds, MOST_WARRIORS + enemy.id, play.dice);
  narrateAttack(enemy, victim, damage, play);
  wound(victim, damage ?? 0, profile.name, play);
}

const focusOn = (enemy: Enemy, warrior: Warrior) => ({ piece: pieceOf(enemy), target: pieceOf(warrior) });

function breakTie<Item>(items: readonly Item[], { dice }: Play): Item {
  return items.length === 1 ? items[0] : dice.stream('equal choices').pick(items);
}
