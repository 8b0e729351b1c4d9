import type { Distribution } from '../../dice/distribution.ts';
import { type Action, metric, type Play } from '../../engine/index.ts';
import type { Params } from '../../engine/params.ts';
import type { ForceValues, Profile, Rulebook, Situation, Squad } from '../model.ts';
import { type Zone, zonesOf } from './deployment.ts';
import type { Size } from './field.ts';
import { NO_ORDER, type Unit } from './state.ts';

export const metrics = {
  damage: metric("Wounds removed: one weapon's whole attack; a miss is 0"),
  overkill: metric("Damage wasted: the part of a weapon's attack that found no wound to remove"),
  kills: metric("Enemy models killed: by one unit's attack"),
  losses: metric('Models lost: to one attack, or to one failed morale test'),
  destroyed: metric('Units destroyed: counted for the side that lost them'),
  charges: metric('1 if the charge reached its target, 0 if the charge fell short'),
  morale: metric('1 if morale held, 0 if morale broke'),
  keywords: metric("Keyword used: it changed one weapon's attack"),
  victoryPoints: metric('Victory points'),
  rounds: metric('Rounds played'),
};

export type BattlePlay = Play<Params, Tables, typeof metrics>;

/** What is fixed about one unit of a force. */
export interface Entry {
  readonly profile: Profile;
  readonly side: number;
  /** Its name, numbered if its side has several. */
  readonly label: string;
  /** Keys its dice. It does not change when the other force does. */
  readonly stream: number;
  readonly radius: number;
  /** Of its longest ranged weapon; negative with none. */
  readonly range: number;
  readonly fights: boolean;
  /** The action for each order, and last the one for doing nothing. */
  readonly actions: readonly string[];
  /** How far each order may move it, filled as it is asked for. */
  readonly moves: Map<number, Move>;
}

export interface Move {
  readonly inches: readonly number[];
  readonly chances: readonly number[];
  readonly mean: number;
  readonly most: number;
}

export interface Tables extends Size {
  readonly book: Rulebook;
  readonly sides: readonly string[];
  readonly roster: readonly Entry[];
  readonly zones: readonly Zone[];
  readonly orderActions: ReadonlyMap<Action, { readonly unit: number; readonly order: number }>;
}

const DO_NOTHING = 'do nothing';
/** A model's share of a squad's circle is a little more than its one-inch base. */
const MODEL_RADIUS = 0.6;
const NO_MOVE: Move = { inches: [0], chances: [1], mean: 0, most: 0 };

/** Pricing plays thousands of different lists under one rulebook, and they share these. */
const movesByProfile = new WeakMap<Profile, Map<number, Move>>();

export function prepare(book: Rulebook, { forces }: ForceValues): Tables {
  const [width, height] = book.scenario.size;
  const names = [...book.turn.orders.map(({ name }) => name), DO_NOTHING];
  const roster: Entry[] = [];
  const orderActions = new Map<Action, { unit: number; order: number }>();
  for (const [side, list] of Object.values(forces).entries()) {
    for (const [index, name] of list.entries()) {
      const profile = book.unit(name);
      const unit = roster.length;
      const actions = names.map((order) => `${order} ${unit}`);
      for (const [order, action] of actions.entries()) {
        orderActions.set(action, { unit, order: order === names.length - 1 ? NO_ORDER : order });
      }
      const copies = list.filter((other) => other === name).length;
      const copy = list.slice(0, index + 1).filter((other) => other === name).length;
      const moves = movesByProfile.get(profile) ?? new Map();
      movesByProfile.set(profile, moves);
      roster.push({
        profile,
        side,
        label: copies > 1 ? `${profile.name} ${copy}` : profile.name,
        stream: 2 * index + side,
        radius: Math.min(MODEL_RADIUS * Math.sqrt(profile.models), Math.min(width, height) / 8),
        range: Math.max(-1, ...profile.weapons.map(({ weapon }) => (weapon.range > 0 ? weapon.range : -1))),
        fights: profile.weapons.some(({ weapon }) => weapon.melee),
        actions,
        moves,
      });
    }
  }
  const zones = zonesOf(book.scenario.deployment, { width, height });
  return { book, width, height, sides: Object.keys(forces), roster, zones, orderActions };
}

/** A unit before it is deployed. */
export function freshUnit(tables: Tables, id: number): Unit {
  const { profile, side, radius } = tables.roster[id];
  return {
    id,
    side,
    radius,
    x: tables.width / 2,
    y: tables.height / 2,
    onTable: false,
    models: profile.models,
    woundsLeft: profile.models * profile.wounds,
    done: false,
    moved: false,
    order: NO_ORDER,
    shaken: 0,
    rank: 0,
  };
}

export function squadOf({ roster }: Tables, unit: Unit, lost = 0): Squad {
  return { profile: roster[unit.id].profile, models: unit.models, woundsLeft: unit.woundsLeft, lost };
}

/** The situation outside an attack. */
export function situationOf(round: number, order = '', moved = false): Situation {
  return { distance: Number.NaN, cover: false, moved, charged: false, melee: false, order, round };
}

export function orderName({ book }: Tables, order: number): string {
  return order === NO_ORDER ? '' : book.turn.orders[order].name;
}

/** A move of none, or of less than 0, is no move. */
export function inchesOf(value: number): number {
  return Math.max(value, 0) || 0;
}

/** The distances that an order may give this unit, as it now is. */
export function moveOf(tables: Tables, unit: Unit, order: number, round: number): Move {
  const { turn, scenario } = tables.book;
  const { move, name } = turn.orders[order];
  if (move === undefined) return NO_MOVE;
  const { moves } = tables.roster[unit.id];
  const key = ((unit.woundsLeft * (scenario.rounds + 1) + round) * turn.orders.length + order) * 2 + Number(unit.moved);
  let known = moves.get(key);
  if (known === undefined) {
    known = summed(move.distribution(squadOf(tables, unit), situationOf(round, name, unit.moved)));
    moves.set(key, known);
  }
  return known;
}

function summed(distribution: Distribution): Move {
  const inches = [...distribution.keys()].map(inchesOf);
  const chances = [...distribution.values()];
  const mean = inches.reduce((sum, value, i) => sum + value * chances[i], 0);
  return { inches, chances, mean, most: inches.reduce((most, value) => Math.max(most, value), 0) };
}
