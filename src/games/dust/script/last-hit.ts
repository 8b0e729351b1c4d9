// The portal scores for whoever hits it last, so a shot that only weakens it may be a gift to the rival.
// The guns that can still fire in this round are played out in turn, each holding its fire where that is better.
import { allowanceOf } from '../movement.ts';
import { meanAttack, strengthOf } from '../odds.ts';
import { rivalOf } from '../params.ts';
import { inSight } from '../sight.ts';
import { isOnTable, portalOf, type State, type Unit } from '../state.ts';
import type { Rules } from '../tables.ts';

/** The stronger army is never sure to hold the portal, since one lucky shot may destroy it. */
const GRIP = 0.8;
/** In later rounds, a gun this many squares from the portal counts for half. */
const HALF_RANGE = 5;
/** The chance that a move brings the portal into sight. */
const OPENING = 0.5;
/** A laser can average more than a hit a die, which a binomial cannot. */
const SUREST_HIT = 0.95;

/** One unit's fire at the portal, taken as dice that are all alike. */
interface Gun {
  readonly unit: Unit;
  readonly dice: number;
  readonly damage: number;
  readonly mean: number;
}

/** By the portal's health: the lead in points that it should bring an army whose rival fires next. */
export type Prospects = number[];

/** The lead that an army can expect from a portal that is left standing. */
export function leadByHolding(state: State, army: number, { params }: Rules): number {
  const own = strengthOf(state, army) ** 2;
  const rival = strengthOf(state, rivalOf(army)) ** 2;
  return (params.vp.artifact * GRIP * (own - rival)) / (own + rival);
}

/** The race as one army sees it in one position. */
export class Race {
  private readonly prize: number;
  private readonly own: readonly Gun[];
  private readonly rival: readonly Gun[];
  private readonly nextRound: Prospects;
  private readonly known = new Map<Gun | undefined, Prospects>();

  constructor(state: State, army: number, rules: Rules) {
    this.prize = rules.params.vp.artifact * rules.params.vp.destroy;
    this.own = readyGuns(state, army, rules);
    this.rival = readyGuns(state, rivalOf(army), rules);
    this.nextRound = prospectsNextRound(state, army, this.prize, rules);
  }

  /** The prospects once `shooter` has had its turn, or with none, once a unit that cannot fire has. */
  after(shooter: Unit | undefined): Prospects {
    const spent = this.own.find(({ unit }) => unit === shooter);
    const prospects = this.known.get(spent) ?? this.playOut(this.own.filter((gun) => gun !== spent));
    this.known.set(spent, prospects);
    return prospects;
  }

  private playOut(own: readonly Gun[]): Prospects {
    const { prize, rival } = this;
    const prospects = this.nextRound.slice();
    for (let turn = Math.max(own.length, rival.length) - 1; turn >= 0; turn--) {
      if (turn < own.length) offerShot(prospects, own[turn], prize, true);
      if (turn < rival.length) offerShot(prospects, rival[turn], -prize, false);
    }
    prospects[0] = prize;
    return prospects;
  }
}

/** The points that a shot of this mean damage adds to the prospects, which is below 0 for a gift. */
export function gainByFiring(prospects: Prospects, shooter: Unit, portal: Unit, meanDamage: number): number {
  return afterShot(prospects, gunOf(shooter, portal, meanDamage), portal.health) - prospects[portal.health];
}

/** The weaker the portal, the less it can be held, and the more it goes to the army with the better guns. */
function prospectsNextRound(state: State, army: number, prize: number, rules: Rules): Prospects {
  const portal = portalOf(state);
  const holding = leadByHolding(state, army, rules);
  const own = firepowerOf(state, army, rules);
  const rival = firepowerOf(state, rivalOf(army), rules);
  const shooting = own + rival === 0 ? holding : (prize * (own - rival)) / (own + rival);
  const prospects: Prospects = [];
  for (let health = 0; health <= portal.health; health++) {
    const frailty = state.round === rules.params.rounds ? 0 : 1 - health / portal.card.health;
    prospects.push(holding + frailty * (shooting - holding));
  }
  return prospects;
}

function firepowerOf(state: State, army: number, rules: Rules): number {
  const portal = portalOf(state);
  let total = 0;
  for (const unit of state.forces[army]) {
    if (!isOnTable(unit)) continue;
    const distance = rules.tables.board.distance(unit.cell, portal.cell);
    total += meanAttack(state, unit, portal, 1, 'plain', rules) / (1 + distance / HALF_RANGE);
  }
  return total;
}

/** The mean damage to the portal after one move straight towards it. */
export function closingFire(state: State, unit: Unit, rules: Rules): number {
  const portal = portalOf(state);
  const closer = Math.max(1, rules.tables.board.distance(unit.cell, portal.cell) - allowanceOf(unit, true));
  return closer > unit.card.reach ? 0 : meanAttack(state, unit, portal, closer, 'plain', rules);
}

/** Those that have yet to act and can fire from where they are, or after one move. The strongest come first. */
function readyGuns(state: State, army: number, rules: Rules): Gun[] {
  const portal = portalOf(state);
  const guns: Gun[] = [];
  for (const unit of state.forces[army]) {
    if (unit.spent || !isOnTable(unit)) continue;
    const closing = closingFire(state, unit, rules);
    if (closing === 0) continue;
    const distance = rules.tables.board.distance(unit.cell, portal.cell);
    const isInSight = inSight(state, unit.cell, portal.cell, rules);
    const standing = isInSight ? meanAttack(state, unit, portal, distance, 'sustained', rules) : 0;
    const moving = closing * (isInSight || distance <= allowanceOf(unit, true) + 1 ? 1 : OPENING);
    guns.push(gunOf(unit, portal, Math.max(standing, moving)));
  }
  return guns.sort((a, b) => b.mean - a.mean);
}

function gunOf(unit: Unit, portal: Unit, mean: number): Gun {
  const { card, models } = unit;
  let dice = 0;
  let damage = 0;
  for (const { copies, effects } of card.lines) {
    const effect = effects[portal.card.index];
    const count = effect.damage > 0 ? copies[models] * effect.dice : 0;
    dice += count;
    if (count > 0) damage = Math.max(damage, Math.min(effect.damage, portal.health));
  }
  return { unit, dice, damage, mean };
}

/** Steps the prospects back to just before a gun's turn. Its owner picks between firing and holding. */
function offerShot(prospects: Prospects, gun: Gun, prize: number, isOwn: boolean): void {
  prospects[0] = prize;
  for (let health = prospects.length - 1; health > 0; health--) {
    const firing = afterShot(prospects, gun, health);
    prospects[health] = isOwn ? Math.max(prospects[health], firing) : Math.min(prospects[health], firing);
  }
}

/** The mean of the prospects over the binomial number of hits. */
function afterShot(prospects: Prospects, { dice, damage, mean }: Gun, health: number): number {
  const hitChance = Math.min(SUREST_HIT, mean / (dice * damage));
  let chance = 1;
  for (let die = 0; die < dice; die++) chance *= 1 - hitChance;
  let total = prospects[0];
  for (let hits = 0; hits <= dice && hits * damage < health; hits++) {
    total += chance * (prospects[health - hits * damage] - prospects[0]);
    chance *= ((dice - hits) * hitChance) / ((hits + 1) * (1 - hitChance));
  }
  return total;
}
