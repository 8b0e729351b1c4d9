// Every decision is made on a copy, so each field is copied by name: that is several times quicker than a loop.
import type { Activation, Attack, Portal, State, Unit } from './state.ts';

export function copy(from: State, into: State): void {
  if (into.island !== from.island) adoptGame(from, into);
  const { units } = from;
  for (let id = 0; id < units.length; id++) copyUnit(units[id], into.units[id]);
  into.occupants.set(from.occupants);
  into.screens.set(from.screens);
  copyNumbers(from.survivors, into.survivors);
  copyNumbers(from.kills, into.kills);
  into.round = from.round;
  into.ranking = from.ranking;
  into.turn = from.turn;
  into.phase = from.phase;
  into.actor = from.actor;
  into.player = from.player;
  copyNumbers(from.nextUp, into.nextUp);
  copyActivation(from.activation, into.activation);
  copyAttack(from.attack, into.attack);
  copyPortal(from.portal, into.portal);
}

/** Games differ in their island and in how many chits they have. */
function adoptGame(from: State, into: State): void {
  into.island = from.island;
  into.units = from.units.map((unit) => ({ ...unit }));
  into.forces = from.forces.map((force) => force.map(({ id }) => into.units[id]));
}

function copyNumbers(from: readonly number[], into: number[]): void {
  for (let index = 0; index < from.length; index++) into[index] = from[index];
}

function copyUnit(from: Unit, into: Unit): void {
  into.card = from.card;
  into.hidden = from.hidden;
  into.cell = from.cell;
  into.gone = from.gone;
  into.models = from.models;
  into.health = from.health;
  into.beasts = from.beasts;
  into.crates = from.crates;
  into.spent = from.spent;
  into.stirsUntil = from.stirsUntil;
  into.soughtIn = from.soughtIn;
}

function copyActivation(from: Activation, into: Activation): void {
  into.serial = from.serial;
  into.unit = from.unit;
  into.actionsLeft = from.actionsLeft;
  into.hasMoved = from.hasMoved;
  into.hasAttacked = from.hasAttacked;
  into.shutdownTries = from.shutdownTries;
  into.isAmbush = from.isAmbush;
  into.reacted = from.reacted;
}

function copyAttack(from: Attack, into: Attack): void {
  into.shooter = from.shooter;
  into.sustained = from.sustained;
  into.reactive = from.reactive;
  into.line = from.line;
  copyNumbers(from.targets, into.targets);
  into.spread = from.spread;
}

function copyPortal(from: Portal, into: Portal): void {
  into.running = from.running;
  into.pile = from.pile;
  into.shutBy = from.shutBy;
  into.destroyedBy = from.destroyedBy;
  into.summoned = from.summoned;
}
