import { isInside, type Point } from '../../boards/measured.ts';
import { number, type Values } from '../../engine/index.ts';
import { canShoot, isAllowed, placeOf } from '../battle/choices.ts';
import { type Area, BLOCKED, sight } from '../battle/field.ts';
import { chargeNeed, contactPlace } from '../battle/movement.ts';
import { CONTACT, gapAt, NO_ORDER, NOBODY, type State, shortOf, type Unit } from '../battle/state.ts';
import { moveOf, type Tables } from '../battle/tables.ts';
import { chanceOf, type Traits } from './armies.ts';
import { contextOf } from './matchup.ts';
import { arrivalOf, type Outlook, outlookOn } from './outlook.ts';

export const KNOBS = {
  damage: number(1.3, { min: 0, max: 4, doc: 'How much it values harming the enemy, against victory points' }),
  objectives: number(1, { min: 0, max: 4, doc: 'How much it values holding an objective in this round' }),
  foresight: number(0.9, { min: 0, max: 2, doc: 'How much it values being near objectives for later rounds' }),
  approach: number(0.6, { min: 0, max: 2, doc: 'How much it values being placed to attack in the next round' }),
  caution: number(0.12, { min: 0, max: 1.5, doc: 'How much it avoids places where the enemy can harm it' }),
  focus: number(0.1, { min: 0, max: 1, doc: 'How much it prefers finishing a unit to wounding one' }),
  patience: number(1.1, { min: 0, max: 4, doc: 'How much it keeps its fast and strong units until late in a round' }),
  haste: number(6, { min: 0, max: 20, doc: 'How much it hurries to attack with a unit that is about to be attacked' }),
  meleeCaution: number(1, { min: 0, max: 3, doc: 'How much it fears the blows that answer a charge' }),
};

export type Weights = Values<typeof KNOBS>;

/** An enemy must move to see a unit behind a wall, and may not manage to. */
const HIDDEN = 0.4;
/** An enemy's next round is further off than the rest of this one. */
const NEXT_ROUND = 0.7;
/** Beside an objective within reach, how much strength and speed count as reasons to wait. */
const RESERVE = 0.35;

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
  /** For the unit being considered: the worth of a typical shot at it, of the best shot, and of a charge on it. */
  shot: number;
  mostShot: number;
  blow: number;
  /** The wounds that its own charge would remove from that unit. */
  blowTaken: number;
  /** From the place being weighed. */
  gap: number;
}

/** What one order lets a unit do from the place where its move ends. */
export interface Options {
  readonly shoots: boolean;
  readonly charges: boolean;
  readonly context: number;
  /** The most that those attacks can be worth. */
  readonly most: number;
}

export const NO_ATTACK: Options = { shoots: false, charges: false, context: 0, most: 0 };

/** Puts a worth, in victory points, on what one side's units might do in one position. */
export class Judge {
  private readonly state: State;
  private readonly tables: Tables;
  private readonly weights: Weights;
  private readonly outlook: Outlook;
  private readonly foes: Foe[] = [];
  private readonly walls: readonly Area[];
  /** For an attack after a move, whatever the order. */
  private readonly moving: number;
  private unit: Unit;
  private traits: Traits;
  private readonly gainsNow: number[] = [];
  private readonly gainsLater: number[] = [];
  private bestShot = 0;
  private bestBlow = 0;
  private lifeWorth = 0;
  /** The best unit to shoot at from the place last weighed. */
  target = NOBODY;

  constructor(state: State, tables: Tables, side: number, weights: Weights) {
    this.state = state;
    this.tables = tables;
    this.weights = weights;
    this.walls = state.areas.filter(({ blocks }) => blocks);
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
      shot: 0,
      mostShot: 0,
      blow: 0,
      blowTaken: 0,
      gap: 0,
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

  /** How soon a unit should act. One with a good attack goes early, and one that can claim an objective waits to see where. */
  urgency(unit: Unit): number {
    const { state, outlook, weights, moving } = this;
    const { traits, worth, stake } = outlook.armies;
    const { range, stride, charge, speed, wounds } = traits[unit.id];
    let attack = 0;
    let danger = 0;
    for (const foe of this.foes) {
      const gap = gapAt(unit, unit, foe.unit);
      if (gap - stride <= range) attack = Math.max(attack, this.shot(unit, foe, moving, Math.max(gap - stride, 0), 0));
      const chance = chargeChance(charge, gap);
      if (chance > 0) attack = Math.max(attack, chance * this.blow(unit, foe, moving));
      if (foe.unit.done) continue;
      const charged = chargeChance(foe.traits.charge, gap);
      danger = Math.max(danger, this.fireFrom(foe, unit, gap, 0), charged && charged * this.blowFrom(foe, unit));
    }
    let claim = 0;
    for (let i = 0; i < state.objectives.length; i++) {
      if (outlook.mayArrive(i, unit)) claim = Math.max(claim, outlook.gainNow(i, unit));
    }
    const reserve = RESERVE * ((worth[unit.id] * unit.woundsLeft) / wounds + (stake * speed) / this.tables.height);
    return attack * (1 + (weights.haste * danger) / unit.woundsLeft) - weights.patience * (claim + reserve);
  }

  /** The wounds that a foe would remove by moving and shooting. */
  private fireFrom({ traits, unit: { models } }: Foe, unit: Unit, gap: number, cover: number): number {
    if (gap > traits.range + traits.stride) return 0;
    const back = traits.against[unit.id];
    return (
      back.shooting(this.moving, models, Math.max(gap - traits.stride, 0), cover)[unit.woundsLeft] * back.scales[models]
    );
  }

  private blowFrom({ traits, unit: { models } }: Foe, unit: Unit): number {
    const back = traits.against[unit.id];
    return traits.charge.length > 0 ? back.melee(this.moving, models)[unit.woundsLeft] * back.scales[models] : 0;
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
      foe.blowTaken = this.blowFrom(foe, unit);
      foe.shot = traits.range > 0 ? this.shot(unit, foe, moving, Math.min(0.6 * traits.range, 18), 0) : 0;
      foe.blow = traits.charge.length > 0 ? this.exchange(foe, moving) : 0;
      this.bestShot = Math.max(this.bestShot, foe.shot);
      this.bestBlow = Math.max(this.bestBlow, foe.blow);
    }
  }

  /** The worth of a melee: the harm done, less the harm that the survivors do in return. */
  private exchange(foe: Foe, context: number): number {
    const { unit } = this;
    const dealt = this.blow(unit, foe, context);
    if (!this.tables.book.turn.strikeBack) return dealt;
    const matchup = this.traits.against[foe.unit.id];
    const means = matchup.melee(context, unit.models);
    const { woundsLeft, models } = foe.unit;
    const fallen = models > 1 ? means[woundsLeft] / woundsLeft : means[woundsLeft] - means[woundsLeft - 1];
    const taken = (1 - fallen * matchup.scales[unit.models]) * foe.blowTaken;
    return dealt - (this.weights.meleeCaution * this.lifeWorth * taken) / unit.woundsLeft;
  }

  /** What the unit can do under this order, counting the later phases of the round. Ask just before `place`. */
  optionsAfter(order: number, allowance: number): Options {
    const { state, tables, unit } = this;
    const { orders, phases } = tables.book.turn;
    const moved = allowance > 0 || unit.moved;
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
    const context = contextOf(tables.book, state.round, shooting, moved);
    let most = 0;
    for (const foe of shoots ? this.foes : []) {
      const nearest = Math.max(gapAt(unit, unit, foe.unit) - allowance, 0);
      // Some weapons are worse from near by.
      foe.mostShot = nearest > this.traits.range ? 0 : Math.max(this.shot(unit, foe, context, nearest, 0), foe.shot);
      most = Math.max(most, foe.mostShot);
    }
    return { shoots, charges, context, most: most + (charges ? this.bestBlow : 0) };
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
  place(at: Point, options: Options, toBeat = -Infinity): number {
    const ground = this.groundAt(at);
    const approach = this.outlook.roundsLeft > 0 ? this.weights.approach : 0;
    const most = options.most + approach * Math.max(this.bestShot, this.bestBlow);
    if (ground + most < toBeat) return -Infinity;
    const gain = ground + this.attacksFrom(at, options, approach);
    if (gain < toBeat) return -Infinity;
    const exposure = (this.weights.caution * this.dangerAt(at)) / this.unit.woundsLeft;
    return gain - (exposure / (1 + exposure)) * (this.lifeWorth + ground / 2);
  }

  /** It also notes each foe's `gap`, for `dangerAt`. */
  private attacksFrom(at: Point, { shoots, charges, context }: Options, approach: number): number {
    const { unit, foes } = this;
    const { range, stride, speed, charge } = this.traits;
    const comfortable = 0.8 * range + stride / 2;
    let shot = 0;
    let blow = 0;
    let prospect = 0;
    let isEngaged = false;
    this.target = NOBODY;
    for (let i = 0; i < foes.length; i++) {
      const foe = foes[i];
      const dx = at.x - foe.at.x;
      const dy = at.y - foe.at.y;
      const gap = Math.max(Math.sqrt(dx * dx + dy * dy) - unit.radius - foe.unit.radius, 0);
      foe.gap = gap;
      if (gap <= CONTACT) isEngaged = true;
      if (shoots && gap <= range && foe.mostShot > shot) {
        const view = sight(this.state.areas, at, foe.at);
        const worth = view === BLOCKED ? 0 : this.shot(unit, foe, context, gap, view);
        if (worth > shot) this.target = foe.unit.id;
        shot = Math.max(shot, worth);
      }
      if (foe.shot > prospect)
        prospect = Math.max(prospect, (foe.shot * speed) / (speed + Math.max(gap - comfortable, 0)));
      if (foe.blow <= 0) continue;
      const chance = chargeChance(charge, gap);
      if (charges) blow = Math.max(blow, chance * foe.blow);
      if (foe.blow > prospect) prospect = Math.max(prospect, foe.blow * (chance / 2 + speed / (2 * speed + gap)));
    }
    return (isEngaged ? 0 : shot) + blow + approach * prospect;
  }

  /** The wounds that the unit would lose here, if every enemy picked on it. */
  private dangerAt(at: Point): number {
    const { unit, foes, walls } = this;
    const { areas } = this.state;
    let cover = 0;
    for (let i = 0; i < areas.length; i++) if (areas[i].cover && isInside(at, areas[i])) cover = 1;
    let danger = 0;
    for (let i = 0; i < foes.length; i++) {
      const foe = foes[i];
      if (foe.threat === 0) continue;
      const { gap, traits } = foe;
      let wounds = chargeChance(traits.charge, gap) * foe.blowTaken;
      const fire = this.fireFrom(foe, unit, gap, cover);
      if (fire > wounds) wounds = Math.max(wounds, sight(walls, foe.at, at) === BLOCKED ? HIDDEN * fire : fire);
      danger += foe.threat * wounds;
    }
    return danger;
  }

  /** The worth of naming this target for an order. `stay` is that of the place where the unit stands. */
  attack(order: number, target: Unit, stay: number): number {
    const { state, tables, unit } = this;
    const { shoot, fight } = tables.book.turn.orders[order];
    const foe = this.foes.find((each) => each.unit === target);
    if (foe === undefined) return -Infinity;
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
    const melee = this.exchange(foe, contextOf(tables.book, state.round, order, need > 0));
    return worth + chance * (melee + this.place(contactPlace(state, tables, unit, target), NO_ATTACK) - stay);
  }

  /** The enemy that the unit would most like to get at. */
  prey(): number {
    let prey = -1;
    let best = -Infinity;
    for (const { unit, shot, blow } of this.foes) {
      const pull = Math.max(shot, blow) / (this.traits.speed + gapAt(this.unit, this.unit, unit));
      if (pull > best) [prey, best] = [unit.id, pull];
    }
    return prey;
  }
}

function chargeChance(charge: Float64Array, gap: number): number {
  const half = Math.ceil(2 * gap - 1e-6);
  return half < charge.length ? charge[Math.max(half, 0)] : 0;
}
