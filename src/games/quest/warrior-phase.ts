import { END, ESCAPE, fightAt, healOn, kindOf, MEDKIT, moveTo, STAY, seatOf, shootAt, squareOf } from './actions.ts';
import { hasShot, heal, nameOf, narrateAttack, rollAttack, useMedkit } from './attacks.ts';
import { sectionOf } from './dungeon.ts';
import { attackOf, type Weapon } from './odds.ts';
import {
  activeWarrior,
  type Enemy,
  enemyAt,
  isBeside,
  isOnBoard,
  NONE,
  pieceOf,
  type State,
  woundsLost,
} from './state.ts';
import type { Play, Rules } from './tables.ts';

export function beginActivation(state: State, seat: number): void {
  const { square } = state.warriors[seat];
  state.active = seat;
  state.stage = 'move';
  state.pinned = state.enemies.some((enemy) => isBeside(state, square, enemy));
  state.attacksMade = 0;
  state.deathblow = NONE;
}

export function warriorActions(state: State, rules: Rules): number[] {
  if (state.stage === 'move') return state.pinned ? [STAY, ESCAPE] : moves(state, rules);
  const actions = deeds(state, rules);
  actions.push(END);
  return actions;
}

/** Returns whether the active warrior has more to decide. */
export function applyWarriorAction(state: State, action: number, play: Play): boolean {
  const warrior = activeWarrior(state);
  switch (kindOf(action)) {
    case 'escape':
      state.pinned = play.dice.stream('escape', warrior.seat).roll(6) < play.tables.party[warrior.seat].escape;
      play.narrate?.(`${nameOf(warrior, play)} ${state.pinned ? 'is still pinned' : 'breaks free'}`, {
        piece: pieceOf(warrior),
      });
      if (!state.pinned) return true;
      state.stage = 'act';
      break;
    case 'move':
      warrior.square = squareOf(action);
      state.entered = Math.max(state.entered, sectionOf(state.dungeon, warrior.square) + 1);
      state.stage = 'act';
      break;
    case 'stay':
      state.stage = 'act';
      break;
    case 'fight':
      fight(state, enemyAt(state, squareOf(action)), play);
      break;
    case 'shoot':
      state.stage = 'shoot';
      state.attacksMade++;
      attack(state, 'gun', enemyAt(state, squareOf(action)), play);
      break;
    case 'heal':
      heal(warrior, state.warriors[seatOf(action)], play);
      return false;
    case 'medkit':
      useMedkit(state, warrior, play);
      return false;
    default:
      return false;
  }
  return deeds(state, play).length > 0;
}

/** Staying put, and every move that he could make if he were not pinned. */
export function moves(state: State, { tables }: Rules): number[] {
  const { seat, square } = activeWarrior(state);
  const count = tables.walker.walk(state.dungeon, square, tables.party[seat].move, state.warriors, state.enemies);
  const actions = [STAY];
  for (let index = 0; index < count; index++) actions.push(moveTo(tables.walker.reached(index)));
  return actions;
}

/** All that he can do where he stands. */
function deeds(state: State, { params, tables }: Rules): number[] {
  const { stage, attacksMade, deathblow } = state;
  const warrior = activeWarrior(state);
  const profile = tables.party[warrior.seat];
  const mayFight = stage !== 'shoot' && (attacksMade < profile.attacks || deathblow !== NONE);
  const mayShoot = stage !== 'fight' && attacksMade < profile.shots && !state.pinned;
  const actions: number[] = [];
  for (const enemy of state.enemies) {
    if (!isOnBoard(enemy)) continue;
    if (
      mayFight &&
      isBeside(state, warrior.square, enemy) &&
      (deathblow === NONE || isBeside(state, deathblow, enemy))
    ) {
      actions.push(fightAt(enemy.square));
    }
    if (mayShoot && hasShot(state.dungeon, warrior.square, enemy.square, profile.range, params.gloom)) {
      actions.push(shootAt(enemy.square));
    }
  }
  if (stage !== 'act') return actions;
  if (profile.heal > 0) {
    for (const patient of state.warriors) {
      const isNear = patient === warrior || isBeside(state, warrior.square, patient);
      if (isNear && woundsLost(patient) > 0) actions.push(healOn(patient.seat));
    }
  }
  if (state.medkits > 0 && woundsLost(warrior) > 0) actions.push(MEDKIT);
  return actions;
}

function fight(state: State, enemy: Enemy, play: Play): void {
  const { deathblow } = play.params;
  const wasUnwounded = enemy.wounds === play.tables.enemies[enemy.type].wounds;
  state.stage = 'fight';
  if (state.deathblow === NONE) state.attacksMade++;
  attack(state, 'melee', enemy, play);

  const { square } = activeWarrior(state);
  const isEarned = enemy.wounds === 0 && (deathblow === 'any' || (deathblow === 'unwounded' && wasUnwounded));
  const isNext = (other: Enemy) => isBeside(state, square, other) && isBeside(state, enemy.square, other);
  state.deathblow = isEarned && state.enemies.some(isNext) ? enemy.square : NONE;
}

function attack(state: State, weapon: Weapon, enemy: Enemy, play: Play): void {
  const { params, tables, dice, emit } = play;
  const seat = state.active;
  const profile = tables.enemies[enemy.type];
  const rolled = rollAttack(attackOf(tables.party[seat], weapon, profile), seat, dice);
  narrateAttack(activeWarrior(state), enemy, rolled, play);
  const damage = rolled ?? 0;
  const removed = Math.min(damage, enemy.wounds);
  enemy.wounds -= removed;
  emit.damage(removed, seat, weapon);
  if (enemy.wounds > 0) return;

  emit.overkill(damage - removed, seat, weapon);
  emit.kills(1, seat, profile.name);
  emit.gold(profile.gold, seat);
  state.gold += profile.gold;
  state.enemies.splice(state.enemies.indexOf(enemy), 1);
  if (state.enemies.length > 0 || !dice.stream('finding a medkit').chance(params.loot)) return;
  play.narrate?.('The party finds a medkit among the dead');
  state.medkits++;
}
