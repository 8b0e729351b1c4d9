import type { Dice } from '../../engine/dice.ts';
import type { Settings } from '../../engine/param-paths.ts';
import type { Army, Costs, Market } from './market.ts';

export type Pairing = readonly [Army, Army];
/** The least and the most that an army may spend, as shares of the budget. */
export type Spending = readonly [least: number, most: number];

const ARMY_TRIES = 200;
const TRIES_AT_AIM = 5;
/** Every so many refusals add 1 to an army's focus. */
const TRIES_PER_FOCUS = 25;
const OPPONENT_TRIES = 10;
/** Pairings that may fail in a row before there are taken to be none. */
const PATIENCE = 20;
/** A unit is drawn as though it cost at least this share of the anchor, or a free one would swamp every army. */
const LEAST_BULK = 0.25;
const SLACK = 1e-9;

/** Draws random legal armies at one set of costs. */
export class Recruiter {
  readonly costs: Costs;
  /** What the games between its armies are played under. */
  readonly settings: Settings;
  /** What the game last had against an army. */
  objection: string | undefined = undefined;
  private readonly market: Market;
  private readonly spending: Spending;
  private readonly dice: Dice;
  private readonly referee: (...armies: Army[]) => string | undefined;
  private readonly bulks: number[];

  constructor(market: Market, terms: { costs: Costs; spending: Spending; settings: Settings }, dice: Dice) {
    this.market = market;
    this.costs = terms.costs;
    this.spending = terms.spending;
    this.settings = terms.settings;
    this.dice = dice;
    this.referee = market.referee(terms.settings);
    this.bulks = terms.costs.map((cost) => Math.max(cost, LEAST_BULK * terms.costs[market.anchor]));
  }

  /** Up to `count` pairings of unlike armies. With a `gap`, their spends vary, and differ by up to about that share. */
  pairings(count: number, gap?: number): Pairing[] {
    const [least, most] = this.spending;
    const pairings: Pairing[] = [];
    for (let failures = 0; pairings.length < count && failures < PATIENCE; ) {
      const aim = gap === undefined ? most : this.between(least, most);
      const otherAim = gap === undefined ? most : this.between(Math.max(least, aim - gap), Math.min(most, aim + gap));
      const army = this.army(aim);
      const opponent = army && this.opponent(army, otherAim);
      if (army && opponent) pairings.push([army, opponent]);
      failures = opponent ? 0 : failures + 1;
    }
    return pairings;
  }

  /** A different army that may face this one in both seatings. */
  opponent(army: Army, aim = this.spending[1]): Army | undefined {
    for (let tries = 0; tries < OPPONENT_TRIES; tries++) {
      const other = this.army(aim);
      if (other === undefined) return undefined;
      if (this.market.keyOf(other) !== this.market.keyOf(army) && this.mayMeet(army, other)) return other;
    }
    return undefined;
  }

  mayMeet(army: Army, other: Army): boolean {
    return this.allows(army, other) && this.allows(other, army);
  }

  /** At a `focus` of 1 every mix of units is as likely as any other. A higher one favours armies of few kinds. */
  army(aim = this.spending[1], focus = 1): Army | undefined {
    for (let tries = 0; tries < ARMY_TRIES; tries++) {
      // When most armies are refused, those of fewer kinds break fewer rules.
      const sharpness = focus + tries / TRIES_PER_FOCUS;
      const tastes = this.bulks.map((bulk) => (-Math.log(this.between(0, 1))) ** sharpness / bulk);
      // The aim itself may be what the game refuses, if it has a limit on points.
      const army = this.buy(tastes, tries < TRIES_AT_AIM ? aim : this.between(...this.spending));
      // A rule that bars a unit from both sides at once would refuse every army against itself.
      if (army !== undefined && (this.allows(army, army) || this.allows(army))) return army;
    }
    return undefined;
  }

  private allows(...armies: Army[]): boolean {
    const objection = this.referee(...armies);
    this.objection = objection ?? this.objection;
    return objection === undefined;
  }

  private buy(tastes: readonly number[], aimedShare: number): Army | undefined {
    const { costs, market } = this;
    const [least, most, aim] = [...this.spending, aimedShare].map((share) => share * market.study.budget);
    const room = this.bulks.map((bulk, unit) =>
      costs[unit] < bulk / 2 ? Math.min(market.mostCopies[unit], Math.ceil(most / bulk)) : market.mostCopies[unit],
    );
    const army: number[] = [];
    let spent = 0;
    while (army.length < market.size.most) {
      const fits = (unit: number) => room[unit] > 0 && spent + costs[unit] <= most + SLACK;
      const isEnough = army.length >= market.size.least && spent >= least - SLACK;
      if (isEnough && !costs.some((cost, unit) => cost > 0 && fits(unit))) break;
      const unit = this.pick(tastes.map((taste, at) => (fits(at) ? taste : 0)));
      if (unit === undefined || (isEnough && spent + costs[unit] / 2 > aim)) break;
      army.push(unit);
      room[unit]--;
      spent += costs[unit];
    }
    // The cheap units that fill the last gap would otherwise always stand last.
    return army.length >= market.size.least && spent >= least - SLACK ? this.dice.shuffle(army) : undefined;
  }

  private pick(weights: readonly number[]): number | undefined {
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    let left = this.between(0, total);
    for (const [index, weight] of weights.entries()) {
      left -= weight;
      if (left < 0) return index;
    }
    return undefined;
  }

  /** Never either end itself. */
  private between(low: number, high: number): number {
    return low + ((high - low) * (this.dice.roll(2 ** 32) - 0.5)) / 2 ** 32;
  }
}

/**
 * The first recruiter that can field a pairing, trying each way of spending in turn, or else the last one tried. A game
 * may refuse new costs outright, say because a third side is then over its limit; it is then shown its old ones.
 */
export function recruiterAt(market: Market, costs: Costs, spendings: readonly Spending[], dice: Dice): Recruiter {
  const recruiters = spendings.flatMap((spending) =>
    [market.settingsAt(costs), {}].map((settings) => new Recruiter(market, { costs, spending, settings }, dice)),
  );
  return recruiters.find((recruiter) => recruiter.pairings(1, 1).length > 0) ?? recruiters[recruiters.length - 1];
}
