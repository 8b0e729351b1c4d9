// Rounds of random armies, each bought at the prices found so far, and hunts for the lists that those prices favour.

import { between } from '../../armies/draw.ts';
import type { Dice } from '../../engine/dice.ts';
import type { Figure } from '../../findings/rows.ts';
import { InputError } from '../../input/problems.ts';
import { formatGiven, formatNumber, formatShare } from '../../report/numbers.ts';
import { predictedShare } from '../../stats/clustered-logistic.ts';
import { Hunt } from '../common/hunt.ts';
import { drawMany, type ListGames, type Played } from '../common/list-games.ts';
import { ListSource, type Pairing } from '../common/list-source.ts';
import type { Scope } from '../study.ts';
import { type Appraisal, allowed, appraise, type Goods, reachesOf, sizesOf } from './appraise.ts';
import { firstCosts } from './keys.ts';
import type { Model } from './model.ts';
import { hasPrices } from './record.ts';

/** Armies that all spent alike could not show what a point is worth. What a list leaves unspent brings these down. */
const SPENDING = [0.75, 1.35];
/** Of the games: the first round, all rounds before the hunts, and each hunt. */
const SHARES = { first: 0.08, rounds: 0.7, hunt: 0.08 };
const MOST_HUNTS = 3;
const PAIRINGS = { perItem: 80, most: 3000 };
/** With `precision`: the first round's games for each item, and the growth of each later one. */
const LOOKS = { perItem: 25, least: 200, growth: 0.5 };
/** Of this many pairings, the one that would teach most about the least sure prices is played. */
const CHOICES = 3;

export class Search {
  appraisal: Appraisal;
  /** What the last round's armies paid. */
  source: ListSource;
  readonly effort = { rounds: 0, pairings: 0, games: 0, hunts: 0 };
  private readonly scope: Scope;
  private readonly goods: Goods;
  private readonly games: ListGames;
  private readonly stages: Played[][] = [];

  constructor(scope: Scope, goods: Goods, games: ListGames) {
    const { catalogue, study } = goods;
    this.scope = scope;
    this.goods = goods;
    this.games = games;
    this.appraisal = appraise(goods, []);
    this.source = this.sourceAt(firstCosts(catalogue, study.budget));
    if (this.source.meetings.length === 0) {
      throw new InputError(`No legal list was found for ${study.budget} points. ${this.source.objection ?? ''}`.trim());
    }
  }

  get played(): Played[] {
    return this.stages.flat();
  }

  sourceAt(costs: readonly number[]): ListSource {
    return ListSource.of(this.scope.base, this.goods.study, { ...this.goods.catalogue, costs });
  }

  /** `expect` is told how many games the search now looks like taking. */
  async run(expect: (games: number) => void): Promise<void> {
    const { games: ceiling, precision } = this.scope.experiment;
    const { effort } = this;
    const look = Math.max(LOOKS.least, LOOKS.perItem * this.goods.catalogue.items.length);
    const first = Math.min(precision === undefined ? Infinity : look, Math.ceil(SHARES.first * ceiling));
    const roundsUpTo = async (most: number) => {
      while (effort.games < most && this.reach() > (precision ?? -1)) {
        if (precision !== undefined)
          expect(Math.min(ceiling, Math.max(effort.games, this.needed(precision) || ceiling)));
        const size = Math.max(first, Math.ceil(effort.games * (precision === undefined ? 1 : LOOKS.growth)));
        const left = most - effort.games;
        if (!(await this.round(left < 1.5 * size ? left : size))) break;
      }
    };
    await roundsUpTo(Math.floor(SHARES.rounds * ceiling));
    await this.hunts((SHARES.hunt * effort.games) / SHARES.rounds);
    await roundsUpTo(ceiling);
    if (precision !== undefined && this.reach() > precision && hasPrices(this.appraisal))
      this.warnOfShortfall(precision);
  }

  /** The widest interval's reach either way, as a share of its price. */
  private reach(): number {
    const { units } = this.appraisal;
    if (units.some(({ doubt }) => doubt === 'few games' || doubt === 'no scale')) return Infinity;
    return Math.max(...reachesOf(units));
  }

  private needed(precision: number): number {
    return this.effort.games * (this.reach() / precision) ** 2;
  }

  private warnOfShortfall(precision: number): void {
    const advised = formatNumber(Number((1.1 * this.needed(precision)).toPrecision(2)));
    this.scope.warn(
      `The ceiling of games came before the precision of ±${formatGiven(precision, true)}: the least sure price is known ` +
        `to ±${formatShare(this.reach())}. Set games to about ${advised}.`,
    );
  }

  /** False if no game could be played. */
  private async round(budget: number): Promise<boolean> {
    const { games, effort, goods } = this;
    if (hasPrices(this.appraisal)) {
      const next = this.sourceAt(this.nextCosts());
      if (next.meetings.length >= this.source.meetings.length) this.source = next;
    }
    const name = `round ${effort.rounds + 1}`;
    const { count, each } = games.split(
      budget,
      Math.min(PAIRINGS.most, PAIRINGS.perItem * goods.catalogue.items.length),
    );
    const pairings = drawMany(count, this.chooser(games.dice(name)));
    if (pairings.length === 0) return false;
    const [played] = await games.play(this.source, [{ name, pairings }], { each });
    effort.rounds++;
    this.learn(played, pairings.length * each * games.seatings);
    return true;
  }

  /** Plays the lists that look best at the prices so far, and refits with those games, until such lists gain no more. */
  private async hunts(budget: number): Promise<void> {
    let last: Figure | undefined;
    while (this.effort.hunts < MOST_HUNTS && hasPrices(this.appraisal)) {
      const source = this.sourceAt(this.appraisal.units.map(({ print }) => print));
      const before = this.games.played;
      const hunt = new Hunt(this.games, source, this.played);
      const { played, score } = await hunt.trial(`hunt ${this.effort.hunts + 1}`, budget);
      if (score.value === null) return;
      this.effort.hunts++;
      this.learn(played, this.games.played - before);
      const isEven = source.terms.forces.length === 2 && (score.low ?? 0) <= 0.5;
      if (isEven || (last !== undefined && score.value >= (last.low ?? 0))) return;
      last = score;
    }
  }

  private learn(played: Played[], games: number): void {
    this.stages.push(played);
    this.effort.pairings += played.length;
    this.effort.games += games;
    // The first round's armies were bought at the old costs, which would colour the answer where worth is not linear.
    const later = this.stages.slice(1).flat();
    this.appraisal = appraise(this.goods, later.length > 4 * this.stages[0].length ? later : this.played);
  }

  /** Moves each cost towards its price: all the way if that is sure, and hardly at all if it is vague. */
  private nextCosts(): number[] {
    const { costs } = this.source.catalogue;
    return this.appraisal.units.map((unit, item) => {
      const { value, low, high } = unit.copies?.first ?? { value: unit.worth, low: unit.ci_low, high: unit.ci_high };
      if (value === null || low === null || high === null) return costs[item];
      const found = Math.min(this.goods.study.budget, Math.max(0, value));
      const size = Math.max(found, costs[item]);
      const trust = high > low && size > 0 ? size ** 2 / (size ** 2 + ((high - low) / 2) ** 2) : 1;
      return allowed(this.goods.columns[item], costs[item] + trust * (found - costs[item]));
    });
  }

  private chooser(dice: Dice): () => Pairing | undefined {
    const { source } = this;
    const { model, units, inPoints } = this.appraisal;
    const sizes = sizesOf(units);
    const favour = inPoints && model && favourOf(model, sizes, this.appraisal);
    const vary = () => {
      const first = between(dice, SPENDING[0], SPENDING[1]);
      // Two armies far apart in points make a foregone conclusion, which teaches little.
      const second = first + (between(dice, SPENDING[0], SPENDING[1]) - first) * between(dice, 0, 1);
      return dice
        .shuffle([first, second])
        .map((share) => ({ points: share * source.points, slack: undefined, favour }));
    };
    if (model === undefined || favour === undefined) return () => source.pairing(dice, vary);
    return () => {
      const choices = Array.from({ length: CHOICES }, () => source.pairing(dice, vary) ?? []).filter(
        ({ length }) => length > 0,
      );
      const gains = choices.map((pairing) => gainFrom(pairing, model, sizes));
      return choices[gains.indexOf(Math.max(...gains))];
    };
  }
}

/** Armies take more of what is least sure for its price. */
function favourOf({ fit }: Model, sizes: readonly number[], { units }: Appraisal): number[] {
  const doubts = sizes.map((size, item) => Math.sqrt(Math.max(0, fit.covariance[item][item])) / size);
  const usual = doubts.toSorted((a, b) => a - b)[doubts.length >> 1] || 1;
  return doubts.map((doubt, item) =>
    units[item].doubt === 'seldom fielded' ? 3 : Math.min(3, Math.max(0.5, doubt / usual)),
  );
}

/** How far one game of this pairing would lower the sum of the prices' squared errors, each as a share of its price. */
function gainFrom(pairing: Pairing, model: Model, sizes: readonly number[]): number {
  const { coefficients, covariance } = model.fit;
  const terms = model.termsOf(pairing);
  const used = [...terms.keys()].filter((term) => terms[term] !== 0);
  const share = predictedShare(coefficients, terms);
  let gain = 0;
  for (const [item, size] of sizes.entries()) {
    gain += (used.reduce((sum, term) => sum + covariance[item][term] * terms[term], 0) / size) ** 2;
  }
  return gain * share * (1 - share) || 0;
}
