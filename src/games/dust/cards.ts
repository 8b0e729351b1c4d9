import type { Params, SIDES } from './params.ts';
import { ARMOURS, type Armour, KILL } from './weapons.ts';

type UnitRow = Params['units'][string];
type MonsterRow = Params['monsters'][string];
type Role = UnitRow['role'] | MonsterRow['role'] | 'ship' | 'portal' | 'blank';
type Row = Omit<Params['ships'][string], 'dives'> & { role: Role; dives?: boolean };

/** What one weapon does to one card. */
export interface Effect {
  /** For each copy; 0 if it can do no harm. */
  readonly dice: number;
  /** The dice are rolled for each living model of the target. */
  readonly perModel: boolean;
  /** From each hit. With `kills`, it is a model's whole health. */
  readonly damage: number;
  readonly kills: boolean;
  /** Each copy may harm only one beast of the pack. */
  readonly singlesOut: boolean;
}

export interface Line {
  readonly weapon: string;
  readonly type: Params['weapons'][string]['type'];
  readonly close: boolean;
  /** In squares: 1 for a close line. */
  readonly reach: number;
  /** By the number of models alive. */
  readonly copies: readonly number[];
  /** By the target's `Card.index`. */
  readonly effects: readonly Effect[];
}

/** All that never changes about a kind of unit. The portal and blank markers have cards too. */
export interface Card extends Pick<Row, 'role' | 'cost' | 'move' | 'models' | 'health' | 'react' | 'trait'> {
  readonly name: string;
  readonly index: number;
  readonly infantry: boolean;
  readonly blocksSight: boolean;
  readonly afloat: boolean;
  readonly isPack: boolean;
  readonly lines: readonly Line[];
  /** That of its longest line. */
  readonly reach: number;
}

export interface Cards {
  readonly units: Readonly<Record<string, Card>>;
  readonly monsters: Readonly<Record<string, Card>>;
  readonly ships: Readonly<Record<string, Card>>;
  readonly portal: Card;
  /** A blank chit, or the false site. */
  readonly blank: Card;
}

const MARKER = { cost: 0, move: 0, models: 1, react: 0, trait: 'none', w1: '', n1: 0, w2: '', n2: 0, w3: '' } as const;
const PORTAL_ARMOUR: Armour = 'v7';

/** A side's row names, after any doubling. */
export function forceOf(side: (typeof SIDES)[number], params: Params): readonly string[] {
  return params.doubled ? [...params[side], ...params[side]] : params[side];
}

export function cardsOf(params: Params): Cards {
  const ships = Object.fromEntries(
    Object.entries(params.ships).map(([name, row]): [string, Row] => [name, { ...row, role: 'ship' }]),
  );
  const portal: Row = { ...MARKER, role: 'portal', armour: PORTAL_ARMOUR, health: params.portal.health };
  const blank: Row = { ...MARKER, role: 'blank', armour: ARMOURS[0], health: 1 };
  const rows: Row[] = [...[params.units, params.monsters, ships].flatMap(Object.values<Row>), portal, blank];

  const card = (name: string, row: Row) => cardFor(name, row, rows, params);
  const cards = (table: Record<string, Row>) =>
    Object.fromEntries(Object.entries(table).map(([name, row]) => [name, card(name, row)]));
  return {
    units: cards(params.units),
    monsters: cards(params.monsters),
    ships: cards(ships),
    portal: card('portal', portal),
    blank: card('blank', blank),
  };
}

const isInfantry = ({ armour }: Row) => armour.startsWith('i');
const isCreature = ({ role }: Row) => role === 'creature' || role === 'sea';
const isPack = (row: Row) => isCreature(row) && row.models > 1;

function cardFor(name: string, row: Row, rows: readonly Row[], params: Params): Card {
  const { role, cost, move, models, health, react, trait } = row;
  const lines = linesOf(row, rows, params);
  return {
    name,
    index: rows.indexOf(row),
    role,
    cost,
    move,
    models,
    health,
    react,
    trait,
    infantry: isInfantry(row),
    blocksSight: !isInfantry(row) && role !== 'portal' && !row.dives,
    afloat: role === 'sea' || role === 'ship',
    isPack: isPack(row),
    lines,
    reach: Math.max(0, ...lines.map(({ reach }) => reach)),
  };
}

function linesOf(row: Row, targets: readonly Row[], params: Params): Line[] {
  const n1 = row.w1 ? row.n1 : 0;
  const copiesLeft: [string, (dead: number) => number][] = [
    [row.w1, (dead) => n1 - dead],
    [row.w2, (dead) => row.n2 - Math.max(0, dead - n1)],
    [row.w3, (dead) => row.models - dead],
  ];
  const carried = copiesLeft.filter(([weapon, left]) => weapon !== '' && left(0) > 0);
  return carried.map(([weapon, left]) => {
    const { range, type } = params.weapons[weapon];
    return {
      weapon,
      type,
      close: range === 0,
      reach: Math.max(1, range),
      copies: Array.from({ length: row.models + 1 }, (_, alive) => alive && Math.max(0, left(row.models - alive))),
      effects: targets.map((target) => effectOf(params.weapons[weapon], row, target, params)),
    };
  });
}

function effectOf(weapon: Params['weapons'][string], shooter: Row, target: Row, params: Params): Effect {
  const flame = weapon.type === 'flame';
  const burnsCreature = flame && isCreature(target);
  const listed = isInfantry(target) ? weapon.dmgI : weapon.dmgV;
  const kills = listed === KILL || (burnsCreature && params.flameKills);
  const fatal = target.role === 'portal' ? params.portal.skull : target.health;
  const damage = kills ? fatal : listed;
  const dice = burnsCreature ? Math.min(1, weapon[target.armour]) : weapon[target.armour];
  const isOutOfReach = target.dives && shooter.role !== 'sea';
  return {
    dice: damage > 0 && !isOutOfReach ? dice : 0,
    perModel: flame && !burnsCreature && isInfantry(target),
    damage,
    kills,
    singlesOut: isPack(target) && (flame || listed >= 2),
  };
}
