import type { Focus } from '../../engine/index.ts';
import type { Card } from './cards.ts';
import type { Island } from './island.ts';
import { HAZARDS, SIDES } from './params.ts';

export const NOBODY = -1;
export const NOWHERE = -1;
/** The side of the two sites. */
export const NEUTRAL = 3;
export const ACTIONS = 2;

const MAX_LINES = 3;

/** An army's unit, a hazard, a chit or a site. */
export interface Unit {
  /** Its index in `state.units`. */
  readonly id: number;
  readonly side: number;
  /** The player who commands it. */
  readonly owner: number;
  /** Its place in its side's force, from 1. */
  readonly number: number;
  /** Face-down markers of one batch could be each other, as far as the armies know. `NOBODY` for the rest. */
  readonly batch: number;
  card: Card;
  /** Face down: its card is the only secret, and it has no models or health yet. */
  hidden: boolean;
  /** `NOWHERE` while it waits to enter, and once it is gone. */
  cell: number;
  gone: boolean;
  models: number;
  /** Of all its models together. */
  health: number;
  /** The health of each beast of a pack, and empty for any other unit. It is replaced, never changed. */
  beasts: readonly number[];
  crates: number;
  /** It has been activated, or has tried to react, in this round. */
  spent: boolean;
  /** A chit has crept lately if the round is this or lower. */
  stirsUntil: number;
  /** The `serial` of the last activation that rolled to spot it. */
  soughtIn: number;
}

export interface Activation {
  /** Counts activations from 1. */
  serial: number;
  unit: number;
  actionsLeft: number;
  hasMoved: boolean;
  hasAttacked: boolean;
  shutdownTries: number;
  isAmbush: boolean;
  /** A bit for each side that has tried to react. */
  reacted: number;
}

export interface Attack {
  shooter: number;
  sustained: boolean;
  reactive: boolean;
  /** The weapon line being aimed. */
  line: number;
  /** By line: a unit's id, or `NOBODY`. */
  targets: number[];
  /** A bit for each line that is spread over a pack. */
  spread: number;
}

export interface Portal {
  running: boolean;
  /** Crates stacked against it. */
  pile: number;
  shutBy: number;
  destroyedBy: number;
  /** Hazards have had, or given up, this round's roll for aliens. */
  summoned: boolean;
}

/** The decision in hand. A hazard comes through the portal in `arrival` by the free roll, in `summons` by the paid. */
export type Phase = 'lead' | 'arrival' | 'summons' | 'turn' | 'activation' | 'aim' | 'pack' | 'reaction' | 'over';

export interface State {
  island: Island;
  units: Unit[];
  /** The same units by side, with the sites last. */
  forces: Unit[][];
  /** By cell: a unit's id, or `NOBODY`. */
  occupants: Int16Array;
  /** By cell: 1 where terrain or a vehicle blocks sight. */
  screens: Uint8Array;
  /** By army: its land units still alive. */
  survivors: number[];
  /** By side: the cost of the army units that it has destroyed. */
  kills: number[];
  round: number;
  /** The sides, from the winner of the initiative down. It is replaced, never changed. */
  ranking: readonly number[];
  /** The side whose turn it is. */
  turn: number;
  /** By side: the place in its team of the player whose turn comes next. */
  nextUp: number[];
  phase: Phase;
  /** The side that decides, and which of its players does. */
  actor: number;
  player: number;
  activation: Activation;
  attack: Attack;
  portal: Portal;
}

export const activeUnit = (state: State): Unit => state.units[state.activation.unit];
export const isOnTable = (unit: Unit): boolean => unit.cell !== NOWHERE;
/** On the table and face up. */
export const isExposed = (unit: Unit): boolean => unit.cell !== NOWHERE && !unit.hidden;
export const isWaiting = (unit: Unit): boolean => unit.cell === NOWHERE && !unit.gone;
export const isArmy = (side: number): boolean => side < HAZARDS;
export const noTargets = (): number[] => new Array<number>(MAX_LINES).fill(NOBODY);

/** The true site, which the armies know only once it is face up. */
export function portalOf({ forces }: State): Unit {
  const sites = forces[NEUTRAL];
  return sites[sites[0].card.role === 'portal' ? 0 : 1];
}

export function unitAt(state: State, cell: number): Unit | undefined {
  const id = state.occupants[cell];
  return id === NOBODY ? undefined : state.units[id];
}

/** Names a unit's own dice. It ignores the size of the other forces, so that variants roll alike. */
export const streamOf = (unit: Unit): number => unit.number * (NEUTRAL + 1) + unit.side;

/** Puts a unit on a cell, or with `NOWHERE` lifts it off the table. */
export function place(state: State, unit: Unit, cell: number): void {
  if (isOnTable(unit)) {
    state.occupants[unit.cell] = NOBODY;
    state.screens[unit.cell] = Number(state.island.terrain[unit.cell].blocksSight);
  }
  unit.cell = cell;
  if (cell === NOWHERE) return;
  state.occupants[cell] = unit.id;
  if (!unit.hidden && unit.card.blocksSight) state.screens[cell] = 1;
}

export function remove(state: State, unit: Unit): void {
  place(state, unit, NOWHERE);
  unit.gone = true;
  unit.models = 0;
  unit.health = 0;
}

/** Gives a unit the models and health on its card. */
export function muster(unit: Unit): void {
  const { models, health, isPack } = unit.card;
  unit.models = models;
  unit.health = models * health;
  if (isPack) unit.beasts = new Array<number>(models).fill(health);
}

/** A row's name as plain words: `heavyLaser` is "heavy laser". */
export const inWords = (row: string): string =>
  row.replace(/(?<=\p{Ll})\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`);

/** A replay is read after the game, so it names what lies under a chit. */
export function nameOf({ card, side, number, hidden }: Unit): string {
  if (side === NEUTRAL) return card.role === 'portal' ? 'the portal' : 'the false site';
  return hidden ? `chit ${number} (${inWords(card.name)})` : `${inWords(card.name)} ${number}`;
}

/** Both armies may field the same card, so a target is named with its army. */
export const targetName = (unit: Unit): string =>
  isArmy(unit.side) ? `${nameOf(unit)} (${SIDES[unit.side]})` : nameOf(unit);

export const focusOn = (unit: Unit, target?: Unit): Focus => ({ side: unit.owner, piece: unit.id, target: target?.id });
