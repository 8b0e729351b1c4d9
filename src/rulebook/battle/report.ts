import { distance, isInside } from '../../boards/measured.ts';
import type { Action, Look, Piece, Scene, Terrain } from '../../engine/index.ts';
import { PLACE, placeOf, TARGET } from './choices.ts';
import { placeIn } from './deployment.ts';
import { type Area, COVERED, sight } from './field.ts';
import { chargeNeed, destination, firstUnitAim, roundedUp } from './movement.ts';
import { gapAt, hasUnits, holderOf, NO_ORDER, NOBODY, type State, shortOf, type Unit } from './state.ts';
import { orderName, type Tables } from './tables.ts';

export const shown = (value: number) => String(Math.round(value * 100) / 100);
const inches = (value: number) => `${Math.round(value * 10) / 10}"`;
export const counted = (count: number, noun: string) => `${shown(count)} ${noun}${count === 1 ? '' : 's'}`;

export function nameOf({ roster }: Tables, unit: Unit): string {
  return roster[unit.id].label;
}

export function stepText(name: string, dice: number, need: number, isSave: boolean): string {
  const what = isSave && !/save/i.test(name) ? `${name} save` : name;
  return `${what}: ${dice} ${dice === 1 ? 'roll' : 'rolls'}${Number.isNaN(need) ? '' : `, needing ${shown(need)}`}`;
}

export function describe(state: State, action: Action, tables: Tables): string {
  const given = tables.orderActions.get(action);
  if (given !== undefined) {
    const name = nameOf(tables, state.units[given.unit]);
    return given.order === NO_ORDER ? `${name} does nothing` : `Order for ${name}: ${orderName(tables, given.order)}`;
  }
  const unit = state.units[state.active];
  const choice = Number(action);
  if (choice >= TARGET) return attackText(state, tables, unit, state.units[choice - TARGET]);
  if (choice >= PLACE) return moveText(state, tables, unit, choice - PLACE);
  const { x, y } = placeIn(tables.zones[unit.side].slots[choice], unit.radius, tables);
  return `${nameOf(tables, unit)} deploys at (${Math.round(x)}, ${Math.round(y)})`;
}

function moveText(state: State, tables: Tables, unit: Unit, aim: number): string {
  const to = destination(state, tables, unit, aim, state.allowance);
  const length = distance(placeOf(unit), to);
  if (length === 0) return `${nameOf(tables, unit)} stays where it is`;
  const { holdRange } = tables.book.scenario;
  const objective = state.objectives.findIndex((point) => shortOf(point, unit, to, holdRange) <= 0);
  const area = state.areas.find((each) => isInside(to, each));
  const enemy = state.units[aim - firstUnitAim(state)];
  return [
    `${nameOf(tables, unit)} moves ${inches(length)}`,
    enemy === undefined ? '' : ` towards ${nameOf(tables, enemy)}`,
    ` to (${Math.round(to.x)}, ${Math.round(to.y)})`,
    area === undefined ? '' : `, in the ${area.name}`,
    objective < 0 ? '' : `, at objective ${objective + 1}`,
  ].join('');
}

function attackText(state: State, tables: Tables, unit: Unit, target: Unit): string {
  const { shoot, fight } = tables.book.turn.orders[unit.order];
  const [name, enemy] = [nameOf(tables, unit), `${nameOf(tables, target)} (${tables.sides[target.side]})`];
  if (fight) {
    const need = chargeNeed(state, unit, target);
    if (need === 0) return `${name} fights ${enemy}`;
    return `${name} ${shoot ? 'shoots at and ' : ''}charges ${enemy}, and needs ${inches(need)}`;
  }
  const cover = sight(state.areas, placeOf(unit), placeOf(target)) === COVERED ? ', in cover' : '';
  return `${name} shoots at ${enemy}, ${inches(roundedUp(gapAt(unit, unit, target)))} away${cover}`;
}

export function holdingsText(state: State, { book, sides }: Tables): string {
  if (state.objectives.length === 0) return '';
  const holders = state.objectives.map((objective) => holderOf(state, objective, book.scenario.holdRange));
  const held = sides.map((name, side) => `${name} holds ${holders.filter((holder) => holder === side).length}`);
  return `. Of ${counted(holders.length, 'objective')}, ${held.join(' and ')}`;
}

export function ending(state: State, { sides, book }: Tables): string {
  const gone = sides.filter((_, side) => !hasUnits(state, side));
  if (gone.length === 2) return 'Neither side had a unit left.';
  if (gone.length === 1) return `In round ${state.round}, ${gone[0]} had no units left.`;
  const { margin } = book.scenario;
  const [first, second] = state.points;
  const rule = margin > 1 ? ` It takes a lead of ${shown(margin)} to win.` : '';
  return `After ${counted(state.round, 'round')}, ${sides[0]} had ${counted(first, 'victory point')} and ${sides[1]} had ${shown(second)}.${rule}`;
}

export function sceneOf(state: State, tables: Tables): Scene {
  const { book, sides, width, height } = tables;
  const terrain = state.areas.map(
    (area): Terrain => ({
      name: area.name,
      look: lookOf(area),
      x: area.left,
      y: area.top,
      width: area.right - area.left,
      height: area.bottom - area.top,
    }),
  );
  const markers = state.objectives.map(
    ({ x, y }, index): Terrain => ({
      name: 'objective',
      look: 'objective',
      x: x - 1,
      y: y - 1,
      width: 2,
      height: 2,
      mark: String(index + 1),
    }),
  );
  const holders = state.objectives.map((objective, index) => {
    const holder = holderOf(state, objective, book.scenario.holdRange);
    return `${index + 1} ${holder === NOBODY ? 'nobody' : sides[holder]}`;
  });
  return {
    board: { grid: 'measured', width, height },
    terrain: [...terrain, ...markers],
    pieces: state.units.filter(({ onTable }) => onTable).map((unit) => pieceOf(state, tables, unit)),
    status: [
      state.stage === 'deploy' ? 'Deployment' : `Round ${state.round} of ${book.scenario.rounds}`,
      `Victory points: ${sides.map((name, side) => `${name} ${shown(state.points[side])}`).join(', ')}`,
      ...(holders.length > 0 ? [`Objectives: ${holders.join(', ')}`] : []),
    ],
  };
}

function lookOf({ blocks, slow, cover }: Area): Look {
  if (blocks) return 'rock';
  if (slow) return cover ? 'forest' : 'swamp';
  return cover ? 'rubble' : 'sand';
}

function pieceOf(state: State, { roster }: Tables, unit: Unit): Piece {
  const { profile, label } = roster[unit.id];
  const notes = [
    counted(unit.models, 'model'),
    ...(unit.shaken > 0 ? ['shaken'] : []),
    ...(unit.done && state.playing !== 1 - unit.side ? ['has acted'] : []),
  ];
  return {
    id: unit.id,
    name: label,
    side: unit.side,
    x: unit.x,
    y: unit.y,
    mark: [...profile.base].slice(0, 2).join(''),
    size: 2 * unit.radius,
    health: unit.woundsLeft,
    maxHealth: profile.models * profile.wounds,
    active: unit.id === state.active && (state.stage === 'place' || state.stage === 'target'),
    note: notes.join(', '),
  };
}
