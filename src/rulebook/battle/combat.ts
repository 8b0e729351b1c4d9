import { type AttackListener, freshSquad, type Situation } from '../model.ts';
import { canShoot, placeOf } from './choices.ts';
import { COVERED, sight } from './field.ts';
import { chargeNeed, contactPlace, roundedUp } from './movement.ts';
import { counted, nameOf, shown, stepText } from './report.ts';
import { gapAt, type State, type Unit } from './state.ts';
import { type BattlePlay, inchesOf, orderName, situationOf, squadOf } from './tables.ts';

/** Carries out the attacking part of a unit's order. */
export function attack(state: State, play: BattlePlay, unit: Unit, target: Unit): void {
  const { shoot, fight } = play.tables.book.turn.orders[unit.order];
  if (shoot && canShoot(state, play.tables, unit, target)) {
    const { models, woundsLeft } = target;
    const cover = sight(state.areas, placeOf(unit), placeOf(target)) === COVERED;
    const distance = roundedUp(gapAt(unit, unit, target));
    strike(state, play, unit, target, { ...situationFor(state, play, unit), distance, cover });
    testMorale(state, play, target, models, woundsLeft);
  }
  if (fight && target.onTable) charge(state, play, unit, target);
}

function situationFor(state: State, { tables }: BattlePlay, unit: Unit): Situation {
  return situationOf(state.round, orderName(tables, unit.order), unit.moved);
}

export function rollMove(state: State, play: BattlePlay, unit: Unit): number {
  const { tables, dice } = play;
  const { move } = tables.book.turn.orders[unit.order];
  if (move === undefined) return 0;
  const stream = dice.stream('move', tables.roster[unit.id].stream);
  return inchesOf(move.roll(squadOf(tables, unit), situationFor(state, play, unit), stream));
}

function charge(state: State, play: BattlePlay, unit: Unit, target: Unit): void {
  const { tables } = play;
  const need = chargeNeed(state, unit, target);
  const charged = need > 0;
  if (charged) {
    const reaches = rollMove(state, play, unit) >= need;
    play.emit.charges(Number(reaches), unit.side, tables.roster[unit.id].profile.base);
    if (!reaches) return;
    Object.assign(unit, contactPlace(state, tables, unit, target));
    unit.moved = true;
  }
  const before = [target, unit].map((each) => ({ each, models: each.models, woundsLeft: each.woundsLeft }));
  strike(state, play, unit, target, { ...situationFor(state, play, unit), distance: 0, melee: true, charged });
  if (target.onTable && tables.book.turn.strikeBack && tables.roster[target.id].fights) {
    play.narrate?.(`${nameOf(tables, target)} strikes back`, { side: target.side, piece: target.id, target: unit.id });
    strike(state, play, target, unit, { ...situationFor(state, play, target), distance: 0, melee: true });
  }
  for (const { each, models, woundsLeft } of before) testMorale(state, play, each, models, woundsLeft);
}

function strike(state: State, play: BattlePlay, unit: Unit, target: Unit, situation: Situation): void {
  const { tables, emit } = play;
  const { profile, stream } = tables.roster[unit.id];
  const dice = play.dice.stream(situation.melee ? 'melee' : 'shooting', stream);
  const listener = listenerFor(play, unit, target);
  const removed = tables.book.rollAttack(squadOf(tables, unit), squadOf(tables, target), situation, dice, listener);
  const woundsLeft = target.woundsLeft - removed;
  const killed = target.models - Math.ceil(woundsLeft / tables.roster[target.id].profile.wounds);
  play.narrate?.(harmText(play, target, removed, killed), { side: target.side, piece: target.id });
  emit.kills(killed, unit.side, profile.base);
  reduce(state, play, target, woundsLeft);
}

function harmText({ tables }: BattlePlay, unit: Unit, wounds: number, models: number): string {
  const name = nameOf(tables, unit);
  if (wounds === 0) return `${name} is unharmed`;
  if (models === unit.models) return `${name} is destroyed`;
  if (models > 0) return `${name} loses ${counted(models, 'model')}, and has ${unit.models - models} left`;
  return `${name} loses ${counted(wounds, 'wound')}, and has ${unit.woundsLeft - wounds} left`;
}

function listenerFor({ tables, emit, narrate }: BattlePlay, unit: Unit, target: Unit): AttackListener {
  const { base } = tables.roster[unit.id].profile;
  const { side } = unit;
  const counting: AttackListener = {
    keyword: (name) => emit.keywords(1, side, name),
    weaponDone(weapon, removed, overkill) {
      const subject = `${base}.${weapon.name}`;
      emit.damage(removed, side, subject);
      emit.overkill(overkill, side, subject);
    },
  };
  if (narrate === undefined) return counting;
  const focus = { side, piece: unit.id, target: target.id };
  return {
    ...counting,
    weapon: (weapon, carriers) => narrate(`${carriers} × ${weapon.name}`, focus),
    step: (name, dice, need, isSave) =>
      narrate(stepText(name, dice, need, isSave), isSave ? { ...focus, side: target.side } : focus),
    damage(dice, mortal) {
      const through = dice > 0 ? [`${counted(dice, 'attack')} through`] : [];
      narrate([...through, ...(mortal > 0 ? [`${mortal} mortal damage`] : [])].join(', and '), focus);
    },
  };
}

function reduce(state: State, play: BattlePlay, unit: Unit, woundsLeft: number): void {
  const { tables, emit } = play;
  const { profile } = tables.roster[unit.id];
  const models = Math.ceil(woundsLeft / profile.wounds);
  if (models < unit.models) emit.losses(unit.models - models, unit.side, profile.base);
  unit.models = models;
  unit.woundsLeft = woundsLeft;
  if (models > 0) return;
  unit.onTable = false;
  emit.destroyed(1, unit.side, profile.base);
  const victor = 1 - unit.side;
  const { kill } = tables.book.scenario.victoryPoints[victor];
  score(
    state,
    play,
    victor,
    kill.roll(freshSquad(profile), situationOf(state.round), play.dice.stream('points', victor)),
    'kill',
  );
}

export function score(state: State, play: BattlePlay, side: number, points: number, subject: string): void {
  if (!points) return;
  state.points[side] += points;
  play.emit.victoryPoints(points, side, subject);
}

/** `models` and `woundsLeft` are what the unit had before the attack. */
function testMorale(state: State, play: BattlePlay, unit: Unit, models: number, woundsLeft: number): void {
  const { tables } = play;
  const { morale, turn } = tables.book;
  if (morale === undefined || !unit.onTable || unit.woundsLeft === woundsLeft) return;
  const { profile, stream } = tables.roster[unit.id];
  const squad = squadOf(tables, unit, models - unit.models);
  const situation = situationFor(state, play, unit);
  const dice = play.dice.stream('morale', stream);
  if (!morale.when.roll(squad, situation, dice)) return;
  const need = morale.need.roll(squad, situation, dice);
  if (Number.isNaN(need)) return;

  const focus = { side: unit.side, piece: unit.id };
  play.narrate?.(
    `${nameOf(tables, unit)} tests morale, and needs ${shown(need)} or ${morale.under ? 'less' : 'more'}`,
    focus,
  );
  const roll = morale.roll.roll(squad, situation, dice);
  const passes = morale.under ? roll <= need : roll >= need;
  play.emit.morale(Number(passes), unit.side, profile.base);
  if (passes) return;
  if (morale.fail === 'shaken') {
    play.narrate?.(`${nameOf(tables, unit)} is shaken, and will miss its next activation`, focus);
    unit.shaken = turn.phases.length;
    missActivation(unit);
    return;
  }
  const fleeing = morale.fail === 'flees' ? unit.models : Math.floor(morale.fail.roll(squad, situation, dice));
  if (!(fleeing > 0)) return;
  const left = Math.max(unit.models - fleeing, 0);
  play.narrate?.(
    `${nameOf(tables, unit)} ${left === 0 ? 'flees' : `loses ${counted(fleeing, 'model')} to panic`}`,
    focus,
  );
  reduce(state, play, unit, left * profile.wounds);
}

/** A shaken unit that has yet to act in this phase gives up doing so. */
export function missActivation(unit: Unit): void {
  if (unit.done || unit.shaken === 0) return;
  unit.done = true;
  unit.shaken--;
}
