import { type State, shortOf, type Unit } from '../battle/state.ts';
import type { Tables } from '../battle/tables.ts';
import { type Armies, armiesOf } from './armies.ts';

/** The chance that a unit counts at an objective when this round ends: settled there, free to leave, or able to come. */
const SETTLED = 0.97;
const PRESENT = 0.85;
const ARRIVING = 0.5;
/** The same for later rounds, for a unit that is there now. */
const STAYING = 0.8;

/** Who is likely to be at each objective at one time, and so who will hold it. */
class Contest {
  private readonly units: number;
  /** By objective and unit. */
  private readonly chances: Float64Array;
  /** By objective and side: the chance that nobody comes, and the models expected. */
  private readonly absent: Float64Array;
  private readonly models: Float64Array;
  /** By side, for holding one objective. */
  readonly points = new Float64Array(2);

  constructor(objectives: number, units: number) {
    this.units = units;
    this.chances = new Float64Array(objectives * units);
    this.absent = new Float64Array(2 * objectives);
    this.models = new Float64Array(2 * objectives);
  }

  clear(): void {
    this.chances.fill(0);
    this.absent.fill(1);
    this.models.fill(0);
  }

  add(objective: number, unit: Unit, chance: number): void {
    this.chances[objective * this.units + unit.id] = chance;
    this.absent[2 * objective + unit.side] *= 1 - chance;
    this.models[2 * objective + unit.side] += chance * unit.models;
  }

  chanceOf(objective: number, unit: Unit): number {
    return this.chances[objective * this.units + unit.id];
  }

  /** The points that the unit's side can expect here, less the enemy's, if the unit came with this chance. */
  lead(objective: number, unit: Unit, chance: number): number {
    const own = 2 * objective + unit.side;
    const other = own ^ 1;
    const before = this.chanceOf(objective, unit);
    const ours = 1 - (this.absent[own] * (1 - chance)) / (1 - before);
    const theirs = 1 - this.absent[other];
    let share = 0;
    if (ours > 1e-6 && theirs > 1e-6) {
      const ratio = ((this.models[own] + (chance - before) * unit.models) * theirs) / (this.models[other] * ours);
      const odds = ratio * ratio * ratio;
      share = odds / (1 + odds);
    }
    const both = ours * theirs;
    return (ours - both * (1 - share)) * this.points[unit.side] - (theirs - both * share) * this.points[1 - unit.side];
  }

  /** What the unit adds by coming with this chance, over staying away. */
  gain(objective: number, unit: Unit, chance: number): number {
    return this.lead(objective, unit, chance) - this.lead(objective, unit, 0);
  }
}

/** A reading of one position. Its arrays are reused, and `read` fills them afresh. */
export class Outlook {
  readonly tables: Tables;
  readonly armies: Armies;
  readonly now: Contest;
  readonly later: Contest;
  /** The rounds after this one. Deployment counts as a round of its own, in which nothing scores. */
  roundsLeft = 0;
  private readonly turns: Float64Array;

  constructor(tables: Tables) {
    const { objectives } = tables.book.scenario;
    const count = typeof objectives === 'number' ? objectives : objectives.length;
    this.tables = tables;
    this.armies = armiesOf(tables);
    this.now = new Contest(count, tables.roster.length);
    this.later = new Contest(count, tables.roster.length);
    this.turns = new Float64Array(count);
  }

  read(state: State): this {
    const { armies, now, later } = this;
    const round = state.stage === 'deploy' ? 0 : state.round;
    this.roundsLeft = this.tables.book.scenario.rounds - round;
    for (let side = 0; side < 2; side++) {
      now.points[side] = armies.objectiveNow[side][round];
      later.points[side] = armies.objectiveLater[side][round];
    }
    now.clear();
    later.clear();
    for (const unit of state.units) if (unit.onTable) this.place(state, unit);
    return this;
  }

  /** Whether it may still attack in this round. */
  canAct(state: State, unit: Unit): boolean {
    if (state.stage === 'deploy') return false;
    if (state.playing === 1 - unit.side) return awaitsTurn(state, unit);
    return !unit.done || (state.phase + 1 < this.tables.book.turn.phases.length && unit.shaken === 0);
  }

  private canMove(state: State, unit: Unit): boolean {
    if (state.stage === 'place' && state.active === unit.id) return true;
    const { lastMovingPhase } = this.armies;
    if (state.playing === 1 - unit.side) return awaitsTurn(state, unit);
    return (
      state.stage !== 'deploy' && (state.phase < lastMovingPhase || (state.phase === lastMovingPhase && !unit.done))
    );
  }

  private place(state: State, unit: Unit): void {
    const { turns, roundsLeft } = this;
    const { objectives } = state;
    const { holdRange } = this.tables.book.scenario;
    const { speed } = this.armies.traits[unit.id];
    const canMove = this.canMove(state, unit);
    let allPull = 0;
    let reachable = 0;
    for (let i = 0; i < objectives.length; i++) {
      turns[i] = Math.max(shortOf(objectives[i], unit, unit, holdRange), 0) / speed;
      allPull += pullOf(turns[i]);
      if (turns[i] <= 1) reachable += turns[i] === 0 ? 3 : 1;
    }
    for (let i = 0; i < objectives.length; i++) {
      if (turns[i] === 0) this.now.add(i, unit, canMove ? PRESENT : SETTLED);
      else if (canMove && turns[i] <= 1) this.now.add(i, unit, ARRIVING / reachable);
      if (roundsLeft === 0) continue;
      const arrival = arrivalOf(canMove && turns[i] > 0 ? Math.max(turns[i] - 1, 0.01) : turns[i], roundsLeft);
      this.later.add(i, unit, (STAYING * arrival * pullOf(turns[i])) / allPull);
    }
  }

  /** Whether a unit is not at an objective, but can still get there in this round. */
  mayArrive(objective: number, unit: Unit): boolean {
    const chance = this.now.chanceOf(objective, unit);
    return chance > 0 && chance <= ARRIVING;
  }

  /** What a unit adds to its side's lead by reaching an objective: in this round, and in later ones. */
  gainNow(objective: number, unit: Unit): number {
    return this.now.gain(objective, unit, SETTLED);
  }

  gainLater(objective: number, unit: Unit): number {
    return this.roundsLeft > 0 ? this.later.gain(objective, unit, STAYING) : 0;
  }
}

/** For a unit that stands by while the other army plays. */
function awaitsTurn(state: State, unit: Unit): boolean {
  return state.playing === state.first && unit.shaken === 0;
}

/** A unit mostly goes for the nearest objective. */
function pullOf(turns: number): number {
  const near = 1 / (1 + turns);
  return turns === 0 ? 2 : near * near * near;
}

/** The share of an objective's later points that is open to a unit so many moves away. */
export function arrivalOf(turns: number, roundsLeft: number): number {
  if (turns <= 0) return 1;
  return turns > roundsLeft ? 0 : 0.85 * (1 - (0.6 * turns) / roundsLeft);
}

const outlooks = new WeakMap<Tables, Outlook>();

export function outlookOn(state: State, tables: Tables): Outlook {
  let outlook = outlooks.get(tables);
  if (outlook === undefined) {
    outlook = new Outlook(tables);
    outlooks.set(tables, outlook);
  }
  return outlook.read(state);
}
