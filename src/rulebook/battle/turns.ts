import { boxAround, type Point } from '../../boards/measured.ts';
import { type Dice, deriveKey, KeyedDice } from '../../engine/dice.ts';
import { type Action, draw, type Outcome, win } from '../../engine/index.ts';
import { hasTarget, isReady, PLACE, TARGET } from './choices.ts';
import { attack, missActivation, rollMove, score } from './combat.ts';
import { placeIn } from './deployment.ts';
import { type Area, randomObjectives, randomTerrain } from './field.ts';
import { destination } from './movement.ts';
import { holdingsText } from './report.ts';
import { hasUnits, holderOf, NO_ORDER, NOBODY, type State, type Unit } from './state.ts';
import { type BattlePlay, freshUnit, situationOf, squadOf, type Tables } from './tables.ts';

/** Fractions of a point that should cancel may not quite do so. */
const ROUNDING = 1e-9;
const MAPS = 1_000_000_000;

export function setup(play: BattlePlay): State {
  const { tables, dice } = play;
  const areas = terrainOf(play);
  const state: State = {
    stage: 'deploy',
    side: 0,
    round: 1,
    phase: 0,
    first: 0,
    finishedFirst: NOBODY,
    playing: NOBODY,
    active: NOBODY,
    allowance: 0,
    points: [0, 0],
    units: tables.roster.map((_, id) => freshUnit(tables, id)),
    areas,
    rough: areas.filter(({ slow }) => slow).map(({ left, top, right, bottom }) => ({ left, top, right, bottom })),
    objectives: objectivesOf(play),
  };
  if (hasUnits(state, 0) && hasUnits(state, 1)) deployNext(state, play, dice.stream('first to deploy').roll(2) - 1);
  else state.stage = 'over';
  return state;
}

/** One roll stands for the dozens that lay out a map, which would only clutter a replay. */
function mapDice(dice: Dice, purpose: string): Dice {
  return new KeyedDice(deriveKey([dice.stream(purpose).roll(MAPS), 0, 0, 0], purpose));
}

function terrainOf({ tables, dice }: BattlePlay): Area[] {
  const { terrain } = tables.book.scenario;
  if (terrain === 'none') return [];
  if (terrain === 'random') return randomTerrain(tables, mapDice(dice, 'terrain'));
  return terrain.map(({ name, at: [x, y], size, cover, blocks, slow }) => {
    const { left, top, right, bottom } = boxAround({ x, y }, ...size);
    return { left, top, right, bottom, name, cover, blocks, slow };
  });
}

function objectivesOf({ tables, dice }: BattlePlay): Point[] {
  const { objectives } = tables.book.scenario;
  if (typeof objectives !== 'number') return objectives.map(([x, y]) => ({ x, y }));
  const isInZone = (point: Point) => tables.zones.some((zone) => zone.contains(point));
  return randomObjectives(objectives, tables, isInZone, mapDice(dice, 'objectives'));
}

function deployNext(state: State, play: BattlePlay, side: number): void {
  const waiting = state.units.filter(({ onTable }) => !onTable);
  const unit = waiting.find((each) => each.side === side) ?? waiting.at(0);
  if (unit === undefined) {
    startRound(state, play);
    nextActivation(state, play, state.first);
    return;
  }
  state.active = unit.id;
  state.side = unit.side;
}

export function apply(state: State, action: Action, play: BattlePlay): void {
  const { tables } = play;
  const given = tables.orderActions.get(action);
  if (given !== undefined) {
    giveOrder(state, play, state.units[given.unit], given.order);
    return;
  }
  const unit = state.units[state.active];
  const choice = Number(action);
  if (state.stage === 'deploy') {
    Object.assign(unit, placeIn(tables.zones[unit.side].slots[choice], unit.radius, tables));
    unit.onTable = true;
    deployNext(state, play, 1 - unit.side);
  } else if (state.stage === 'place') {
    const { x, y } = destination(state, tables, unit, choice - PLACE, state.allowance);
    unit.moved ||= x !== unit.x || y !== unit.y;
    unit.x = x;
    unit.y = y;
    seekTarget(state, play, unit);
  } else {
    attack(state, play, unit, state.units[choice - TARGET]);
    endActivation(state, play);
  }
}

function giveOrder(state: State, play: BattlePlay, unit: Unit, order: number): void {
  state.active = unit.id;
  unit.done = true;
  if (order === NO_ORDER) {
    endActivation(state, play);
    return;
  }
  unit.order = order;
  state.allowance = play.tables.book.turn.orders[order].fight ? 0 : rollMove(state, play, unit);
  if (state.allowance > 0) state.stage = 'place';
  else seekTarget(state, play, unit);
}

function seekTarget(state: State, play: BattlePlay, unit: Unit): void {
  if (hasTarget(state, play.tables, unit, unit.order)) state.stage = 'target';
  else endActivation(state, play);
}

function endActivation(state: State, play: BattlePlay): void {
  if (!hasUnits(state, 0) || !hasUnits(state, 1)) state.stage = 'over';
  else nextActivation(state, play, 1 - state.side);
}

/** Goes on through phases and rounds until some unit can act. `due` is the side whose turn it would be. */
function nextActivation(state: State, play: BattlePlay, due: number): void {
  const { turn, scenario } = play.tables.book;
  for (let side = due; !chooseSide(state, play, side); side = state.first) {
    if (state.phase + 1 < turn.phases.length) {
      startPhase(state, play, state.phase + 1);
      continue;
    }
    if (state.playing === state.first) {
      state.playing = 1 - state.first;
      startPhase(state, play, 0);
      continue;
    }
    scoreObjectives(state, play);
    if (state.round >= scenario.rounds) {
      state.stage = 'over';
      return;
    }
    state.round++;
    startRound(state, play);
  }
}

function chooseSide(state: State, { tables, dice }: BattlePlay, due: number): boolean {
  const ready = [0, 0];
  let best: Unit | undefined;
  for (const unit of state.units) {
    if (!isReady(state, tables, unit)) continue;
    ready[unit.side]++;
    const winsTie = unit.rank === best?.rank && unit.side === due && best.side !== due;
    if (best === undefined || unit.rank > best.rank || winsTie) best = unit;
  }
  if (best === undefined) return false;
  const isLopsided = ready[0] === 0 || ready[1] === 0;
  if (isLopsided && state.finishedFirst === NOBODY) state.finishedFirst = 1 - best.side;

  const isDrawn = tables.book.turn.activation === 'drawn' && !isLopsided;
  // Without a formula all ranks tie, so the best unit is one of the side that is due, if it has any.
  state.side = isDrawn ? Number(dice.stream('draw from the bag').roll(ready[0] + ready[1]) > ready[0]) : best.side;
  state.active = best.id;
  state.stage = 'order';
  return true;
}

function startRound(state: State, play: BattlePlay): void {
  const { first, activation } = play.tables.book.turn;
  play.narrate?.(`Round ${state.round} begins`);
  if (typeof first === 'number') state.first = first;
  else if (first === 'finishedFirst' && state.finishedFirst !== NOBODY) state.first = state.finishedFirst;
  else if (activation !== 'drawn') state.first = play.dice.stream('first side').roll(2) - 1;
  state.playing = activation === 'sides' ? state.first : NOBODY;
  state.finishedFirst = state.playing;
  for (const unit of state.units) {
    unit.moved = false;
    unit.order = NO_ORDER;
    if (typeof activation === 'string' || !unit.onTable) continue;
    const dice = play.dice.stream('initiative', play.tables.roster[unit.id].stream);
    unit.rank = activation.roll(squadOf(play.tables, unit), situationOf(state.round), dice) || 0;
  }
  startPhase(state, play, 0);
}

function startPhase(state: State, play: BattlePlay, phase: number): void {
  const { phases } = play.tables.book.turn;
  if (phases.length > 1)
    play.narrate?.(`Phase: ${phases[phase].name}`, state.playing === NOBODY ? {} : { side: state.playing });
  state.phase = phase;
  for (const unit of state.units) {
    unit.done = state.playing === 1 - unit.side;
    missActivation(unit);
  }
}

function scoreObjectives(state: State, play: BattlePlay): void {
  const { holdRange, victoryPoints } = play.tables.book.scenario;
  play.narrate?.(`Round ${state.round} ends${holdingsText(state, play.tables)}`);
  for (const objective of state.objectives) {
    const side = holderOf(state, objective, holdRange);
    if (side === NOBODY) continue;
    const dice = play.dice.stream('points', side);
    score(
      state,
      play,
      side,
      victoryPoints[side].objective.roll(undefined, situationOf(state.round), dice),
      'objective',
    );
  }
}

export function outcomeOf(state: State, { book }: Tables): Outcome | undefined {
  if (state.stage !== 'over') return undefined;
  const standing = [0, 1].filter((side) => hasUnits(state, side));
  if (standing.length < 2) return standing.length === 1 ? win(standing[0], 'wipeout') : draw('wipeout');
  const lead = state.points[0] - state.points[1];
  if (Math.abs(lead) < Math.max(book.scenario.margin - ROUNDING, ROUNDING)) return draw('points');
  return win(lead > 0 ? 0 : 1, 'points');
}
