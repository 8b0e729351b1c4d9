import { isInside, type Point } from '../../boards/measured.ts';
import { number, type Values } from '../../engine/index.ts';
import { canShoot, isAllowed, placeOf } from '../battle/choices.ts';
import { BLOCKED, sight } from '../battle/field.ts';
import { chargeNeed, contactPlace } from '../battle/movement.ts';
import { CONTACT, gapAt, isEnemy, NO_ORDER, type State, shortOf, type Unit } from '../battle/state.ts';
import { moveOf, type Tables } from '../battle/tables.ts';
import { chanceOf, type Traits } from './armies.ts';
import { contextOf } from './matchup.ts';
import { arrivalOf, type Outlook, outlookOn } from './outlook.ts';

export const KNOBS = {
  damage: number(1, { min: 0, max: 4, doc: 'How much it values harming the enemy, against victory points' }),
  objectives: number(1, { min: 0, max: 4, doc: 'How much it values holding an objective in this round' }),
  foresight: number(0.6, { min: 0, max: 2, doc: 'How much it values being near objectives for later rounds' }),
  approach: number(0.5, { min: 0, max: 2, doc: 'How much it values being placed to attack in the next round' }),
  caution: number(0.2, { min: 0, max: 1.5, doc: 'How much it avoids places where the enemy can harm it' }),
  focus: number(0.25, { min: 0, max: 1, doc: 'How much it prefers finishing a unit to wounding one' }),
  meleeCaution: number(1, { min: 0, max: 3, doc: 'How much it fears the blows that answer a charge' }),
};

export type Weights = Values<typeof KNOBS>;

/** An enemy must move to see a unit behind a wall, and may not manage to. */
const HIDDEN = 0.4;
/** An enemy's next round is further off than the rest of this one. */
const NEXT_ROUND = 0.7;

/** An enemy, as the acting unit sees it. */
interface Foe {
  readonly unit: Unit;
  readonly at: Point;
  readonly traits: Traits;
  /** What it costs the enemy to lose one wound, and the whole unit. */
  readonly perWound: number;
  readonly onDeath: number;
  /** How many more attacks to fear from it. */
  readonly threat: number;
}

/** What one order lets a unit do from the place where its move ends. */
export interface Options {
  readonly shoots: boolean;
  readonly charges: boolean;
  readonly context: number;
}

/** Puts a worth, in victory points, on what one side's units might do in one position. */
export class Judge {
  private readonly state: State;
  private readonly tables: Tables;
  private readonly weights: Weights;
  private readonly outlook: Outlook;
  private readonly foes: Foe[] = [];
  /** For an attack after a move, whatever the order. */
  private readonly moving: number;
  private unit: Unit;
  private traits: Traits;
  private readonly gainsNow: number[] = [];
  private readonly gainsLater: number[] = [];
  /** By foe: the worth of a shot at it and of a charge on it, and the wounds that its own charge would remove. */
  private readonly shots: number[] = [];
  private readonly blows: number[] = [];
  private readonly blowsTaken: number[] = [];
  private bestShot = 0;
  private bestBlow = 0;
  private lifeWorth = 0;

  constructor(state: State, tables: Tables, side: number, weights: Weights) {
    this.state = state;
    this.tables = tables;
    this.weights = weights;
    this.outlook = outlookOn(state, tables);
    this.moving = contextOf(tables.book, state.round, NO_ORDER, true);
    this.unit = state.units[state.active];
    this.traits = this.outlook.armies.traits[state.active];
    for (const unit of state.units) if (unit.onTable && unit.side !== side) this.foes.push(this.foeOf(unit));
  }

  private foeOf(unit: Unit): Foe {
    const { state, outlook, weights } = this;
    const traits = outlook.armies.traits[unit.id];
    let ground = 0;
    for (let i = 0; i < state.objectives.length; i++) {
      const now = outlook.now.chanceOf(i, unit);
      const later = outlook.later.chanceOf(i, unit);
      if (now > 0) ground += weights.objectives * outlook.now.gain(i, unit, now);
      if (later > 0.05) ground += weights.foresight * outlook.later.gain(i, unit, later);
    }
    const acts = outlook.canAct(state, unit);
    const life = this.lifeOf(unit, acts);
    // A lone model holds ground and denies its bounty until its last wound, so wounds only help others to finish it.
    const partly = unit.models > 1 ? 0.6 : 0.4;
    const prize = ground + traits.bounty;
    return {
      unit,
      at: placeOf(unit),
      traits,
      perWound: ((1 - weights.focus) * life) / traits.wounds + (partly * prize) / unit.woundsLeft,
      onDeath: weights.focus * life + (1 - partly) * prize,
      threat: Number(acts) + (outlook.roundsLeft > 0 && unit.shaken === 0 ? NEXT_ROUND : 0),
    };
  }

  /** What a unit at full strength would be worth for the rest of the battle. */
  private lifeOf(unit: Unit, acts: boolean): number {
    const { outlook } = this;
    return this.weights.damage * outlook.armies.worth[unit.id] * (outlook.roundsLeft + (acts ? 0.7 : 0.1));
  }

  private worthOf(means: Float64Array, scale: number, foe: Foe): number {
    const { woundsLeft } = foe.unit;
    const mean = means[woundsLeft];
    return scale * (mean * foe.perWound + (mean - means[woundsLeft - 1]) * foe.onDeath);
  }

  private shot(unit: Unit, foe: Foe, context: number, gap: number, cover: number): number {
    const matchup = this.outlook.armies.traits[unit.id].against[foe.unit.id];
    return this.worthOf(matchup.shooting(context, unit.models, gap, cover), matchup.scales[unit.models], foe);
  }

  private blow(unit: Unit, foe: Foe, context: number): number {
    const matchup = this.outlook.armies.traits[unit.id].against[foe.unit.id];
    return this.worthOf(matchup.melee(context, unit.models), matchup.scales[unit.models], foe);
  }

  /** Roughly the best attack open to a unit now. Those with the most to do act first, and the rest wait and see. */
  urgency(unit: Unit): number {
    const { range, stride, charge } = this.outlook.armies.traits[unit.id];
    let best = 0;
    for (const foe of this.foes) {
      const gap = gapAt(unit, unit, foe.unit);
      if (range > 0 && gap - stride <= range)
        best = Math.max(best, this.shot(unit, foe, this.moving, Math.max(gap - stride, 0), 0));
      const chance = chargeChance(charge, gap);
      if (chance > 0) best = Math.max(best, chance * this.blow(unit, foe, this.moving));
    }
    return best;
  }

  /** Makes this the unit that the other methods are about. */
  consider(unit: Unit): void {
    const { state, outlook, weights, foes, moving } = this;
    const traits = outlook.armies.traits[unit.id];
    this.unit = unit;
    this.traits = traits;
    this.lifeWorth = (this.lifeOf(unit, false) * unit.woundsLeft) / traits.wounds + traits.bounty / 2;
    for (let i = 0; i < state.objectives.length; i++) {
      this.gainsNow[i] = weights.objectives * outlook.gainNow(i, unit);
      this.gainsLater[i] = weights.foresight * outlook.gainLater(i, unit);
    }
    this.bestShot = 0;
    this.bestBlow = 0;
    for (let i = 0; i < foes.length; i++) {
      const foe = foes[i];
      const back = foe.traits.against[unit.id];
      const { models } = foe.unit;
      this.blowsTaken[i] =
        foe.traits.charge.length > 0 ? back.melee(moving, models)[unit.woundsLeft] * back.scales[models] : 0;
      this.shots[i] = traits.range > 0 ? this.shot(unit, foe, moving, Math.min(0.6 * traits.range, 18), 0) : 0;
      this.blows[i] = traits.charge.length > 0 ? this.exchange(i, moving) : 0;
      this.bestShot = Math.max(this.bestShot, this.shots[i]);
      this.bestBlow = Math.max(this.bestBlow, this.blows[i]);
    }
  }

  /** The worth of a melee: the harm done, less the harm that the survivors do in return. */
  private exchange(index: number, context: number): number {
    const { unit } = this;
    const foe = this.foes[index];
    const dealt = this.blow(unit, foe, context);
    if (!this.tables.book.turn.strikeBack) return dealt;
    const matchup = this.traits.against[foe.unit.id];
    const means = matchup.melee(context, unit.models);
    const { woundsLeft, models } = foe.unit;
    const fallen = models > 1 ? means[woundsLeft] / woundsLeft : means[woundsLeft] - means[woundsLeft - 1];
    const taken = (1 - fallen * matchup.scales[unit.models]) * this.blowsTaken[index];
    return dealt - (this.weights.meleeCaution * this.lifeWorth * taken) / unit.woundsLeft;
  }

  /** What the unit can do under this order, counting the later phases of the round. */
  optionsAfter(order: number, moves: boolean): Options {
    const { state, tables, unit } = this;
    const { orders, phases } = tables.book.turn;
    const moved = moves || unit.moved;
    let shooting = orders[order]?.shoot ? order : NO_ORDER;
    let charges = false;
    for (let phase = state.phase + 1; phase < phases.length; phase++) {
      for (const later of phases[phase].orders) {
        if (!isAllowed(tables, unit, later, state.round, order === NO_ORDER ? unit.order : order, moved)) continue;
        if (orders[later].shoot && shooting === NO_ORDER) shooting = later;
        charges ||= orders[later].fight;
      }
    }
    const shoots = shooting !== NO_ORDER && this.traits.range > 0;
    return { shoots, charges, context: contextOf(tables.book, state.round, shooting, moved) };
  }

  private groundAt(at: Point): number {
    const { objectives } = this.state;
    const { roundsLeft } = this.outlook;
    const { holdRange } = this.tables.book.scenario;
    let held = 0;
    let ahead = 0;
    for (let i = 0; i < objectives.length; i++) {
      const short = shortOf(objectives[i], this.unit, at, holdRange);
      if (short <= 0) held += this.gainsNow[i];
      ahead = Math.max(ahead, this.gainsLater[i] * arrivalOf(short / this.traits.speed, roundsLeft));
    }
    return held + ahead;
  }

  /** The worth of ending a move here: ground, attacks now and next round, less danger. It may give up below `toBeat`. */
  place(at: Point, options: Options | undefined, toBeat = -Infinity): number {
    const { unit, traits, foes, weights, moving } = this;
    const { areas } = this.state;
    const ground = this.groundAt(at);
    const approach = this.outlook.roundsLeft > 0 ? weights.approach : 0;
    const shoots = options?.shoots === true;
    const charges = options?.charges === true;
    const most =
      (shoots ? 2 * this.bestShot : 0) +
      (charges ? this.bestBlow : 0) +
      approach * Math.max(this.bestShot, this.bestBlow);
    if (ground + most < toBeat) return -Infinity;

    let cover = 0;
    for (let i = 0; i < areas.length; i++) if (areas[i].cover && isInside(at, areas[i])) cover = 1;
    let shot = 0;
    let blow = 0;
    let prospect = 0;
    let danger = 0;
    let isEngaged = false;
    for (let i = 0; i < foes.length; i++) {
      const foe = foes[i];
      const gap = gapAt(at, unit, foe.unit);
      const theirs = foe.traits;
      isEngaged ||= gap <= CONTACT;
      const isInRange = shoots && gap <= traits.range;
      const isExposed = foe.threat > 0 && theirs.range > 0 && gap <= theirs.range + theirs.stride;
      const view = isInRange || isExposed ? sight(areas, at, foe.at) : 0;
      if (isInRange && view !== BLOCKED) shot = Math.max(shot, this.shot(unit, foe, options.context, gap, view));

      const chance = chargeChance(traits.charge, gap);
      if (charges) blow = Math.max(blow, chance * this.blows[i]);
      const beyond = Math.max(gap - 0.8 * traits.range - traits.stride / 2, 0);
      const nearShot = (this.shots[i] * traits.speed) / (traits.speed + beyond);
      const nearBlow = this.blows[i] * (0.5 * chance + (0.5 * traits.speed) / (traits.speed + gap / 2));
      prospect = Math.max(prospect, nearShot, nearBlow);

      let wounds = chargeChance(theirs.charge, gap) * this.blowsTaken[i];
      if (isExposed) {
        const back = theirs.against[unit.id];
        const { models } = foe.unit;
        const fire =
          back.shooting(moving, models, Math.max(gap - theirs.stride, 0), cover)[unit.woundsLeft] * back.scales[models];
        wounds = Math.max(wounds, view === BLOCKED ? HIDDEN * fire : fire);
      }
      danger += foe.threat * wounds;
    }
    const exposure = (weights.caution * danger) / unit.woundsLeft;
    const loss = (exposure / (1 + exposure)) * (this.lifeWorth + ground / 2);
    return ground + (isEngaged ? 0 : shot) + blow + approach * prospect - loss;
  }

  /** The worth of naming this target for an order. `stay` is that of the place where the unit stands. */
  attack(order: number, target: Unit, stay: number): number {
    const { state, tables, unit } = this;
    const { shoot, fight } = tables.book.turn.orders[order];
    if (!isEnemy(unit, target)) return -Infinity;
    const index = this.foes.findIndex((foe) => foe.unit === target);
    const foe = this.foes[index];
    let worth = stay;
    if (shoot && canShoot(state, tables, unit, target)) {
      const context = contextOf(tables.book, state.round, order, unit.moved);
      worth += this.shot(unit, foe, context, gapAt(unit, unit, target), sight(state.areas, placeOf(unit), foe.at));
    }
    if (!fight) return worth;
    const move = moveOf(tables, unit, order, state.round);
    if (gapAt(unit, unit, target) > move.most + CONTACT) return -Infinity;
    const need = chargeNeed(state, unit, target);
    const chance = chanceOf(move, need);
    if (chance === 0) return -Infinity;
    const melee = this.exchange(index, contextOf(tables.book, state.round, order, need > 0));
    return worth + chance * (melee + this.place(contactPlace(state, tables, unit, target), undefined) - stay);
  }

  /** The enemy that the unit would most like to get at. */
  prey(): number {
    let prey = -1;
    let best = -Infinity;
    for (let i = 0; i < this.foes.length; i++) {
      const { unit } = this.foes[i];
      const pull = Math.max(this.shots[i], this.blows[i]) / (this.traits.speed + gapAt(this.unit, this.unit, unit));
      if (pull > best) [prey, best] = [unit.id, pull];
    }
    return prey;
  }
}

function chargeChance(charge: Float64Array, gap: number): number {
  const half = Math.ceil(2 * gap - 1e-6);
  return half < charge.length ? charge[Math.max(half, 0)] : 0;
}
