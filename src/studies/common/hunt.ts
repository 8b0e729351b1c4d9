// The search for the strongest legal lists, or the weakest. A model of all games so far guesses where to look, the
// guesses are played, and the best of them race each other.

import { mean } from 'simple-statistics';
import { type Army, costOf, inOrder, keyOf } from '../../armies/catalogue.ts';
import { between, changedArmy } from '../../armies/draw.ts';
import { traitDifferences, traitOf, traitsOf } from '../../armies/traits.ts';
import type { Dice } from '../../engine/dice.ts';
import type { Figure } from '../../findings/rows.ts';
import { along, fitRidge, logistic, type RidgeFit, type SparseRow } from '../../stats/ridge-logistic.ts';
import { drawMany, type ListGames, meanScore, type Played } from './list-games.ts';
import type { Contender, ListSource, Pairing, Place } from './list-source.ts';

const CANDIDATES = { least: 6, most: 40, gamesEach: 16 };
const MOST_PAIRINGS = { trial: 800, measure: 500 };
/** Strong lists may all crush random ones, and only games between them then tell them apart. */
const SHARE_AGAINST_EACH_OTHER = 0.35;
const STEPS = { perItem: 15, most: 250 };
/** From even mixes to armies of one or two kinds, where a points list is most often broken. */
const FOCUSES = [1, 2, 4, 8];
/** Before any game: the log odds that a whole army's points are thought to buy. */
const USUAL_ODDS = 5;
/** One model takes an army to be little more than the sum of its parts, and the other lets company matter. */
const FLEXIBILITIES = [0.15, 1.2];
const SPREADS = { count: 1, first: 0.35, copies: 0.08, together: 0.15, on: 0.2 };
const SPREAD_OF_LIST = 0.2;
const [SEAT, SPENDING] = [0, 1];

export interface Measured extends Contender {
  score: Figure;
  /** The number of pairings that ended. */
  opponents: number;
}

/** Guesses the strength of any list, in log odds. */
class Guesser {
  /** By model: how badly it foretold games that it had not seen. */
  private readonly losses = FLEXIBILITIES.map(() => 0);
  private readonly source: ListSource;
  private readonly terms = new Map<number | string, number>([
    ['seat', SEAT],
    ['spending', SPENDING],
  ]);
  private readonly rows: SparseRow[] = [];
  private readonly bulks: number[];
  private fits: RidgeFit[] = [];
  private spreads: number[][] = [];

  constructor(source: ListSource) {
    const { costs, size } = source.catalogue;
    const typical = Math.max(1e-9, mean([...costs]));
    const odds = Number.isFinite(source.points) ? (USUAL_ODDS * typical) / source.points : USUAL_ODDS / size.most;
    this.source = source;
    this.bulks = costs.map((cost) => Math.min(2, odds) * (cost > 0 ? Math.max(0.5, cost / typical) : 1));
  }

  /** The model that has foretold best. */
  get trusted(): number {
    return this.losses[0] < this.losses[1] ? 0 : 1;
  }

  learn(played: readonly Played[]): void {
    const rows = played.filter(({ games }) => games > 0).map((one) => this.rowOf(one));
    for (const [model, { coefficients }] of this.fits.entries()) {
      for (const row of rows)
        this.losses[model] += row.weight * (logistic(row.offset + along(row, coefficients)) - row.share) ** 2;
    }
    for (const row of rows) this.rows.push(row);
    const keys = [...this.terms.keys()];
    this.spreads = FLEXIBILITIES.map((flexibility) => keys.map((key) => this.spreadOf(key, flexibility)));
    this.fits = this.spreads.map((spreads) => fitRidge(this.rows, spreads));
  }

  /** With `dice`, each term is off by about its own error, so that a search also tries what is little known. */
  guess(model: number, dice?: Dice): (army: Army) => number {
    const { coefficients, errors } = this.fits[model];
    const weights = new Map<number | string, number>();
    const weightOf = (key: number | string) => {
      let weight = weights.get(key);
      if (weight !== undefined) return weight;
      const term = this.terms.get(key);
      const error = term === undefined ? this.spreadOf(key, FLEXIBILITIES[model]) / 2 : errors[term];
      weight = (term === undefined ? 0 : coefficients[term]) + (dice ? error * between(dice, -2, 2) : 0);
      weights.set(key, weight);
      return weight;
    };
    return (army) => {
      let strength = (USUAL_ODDS + coefficients[SPENDING]) * this.spending(army);
      for (const [id, amount] of traitsOf(army)) strength += amount * weightOf(id);
      return dice ? strength : strength + weightOf(keyOf(army));
    };
  }

  private spending(army: Army | undefined): number {
    return army === undefined ? 1 : costOf(army, this.source.catalogue.costs) / this.source.points;
  }

  private rowOf({ armies, score, games, cluster }: Played): SparseRow {
    const { ids, amounts } = traitDifferences(armies);
    const spending = this.spending(armies[0]) - (Number.isFinite(this.source.points) ? this.spending(armies[1]) : 0);
    // Only lists that were chosen come again, so only they have a term of their own.
    const own = cluster === undefined ? [] : armies.map(keyOf);
    const termOf = (key: number | string) => {
      if (!this.terms.has(key)) this.terms.set(key, this.terms.size);
      return this.terms.get(key) as number;
    };
    return {
      terms: [SEAT, SPENDING, ...ids.map(termOf), ...own.map(termOf)],
      values: [Number(!this.source.terms.swaps), spending, ...amounts, ...own.map((_, seat) => 1 - 2 * seat)],
      offset: USUAL_ODDS * spending,
      share: score,
      weight: games,
    };
  }

  private spreadOf(key: number | string, flexibility: number): number {
    if (key === 'seat' || key === 'spending') return USUAL_ODDS;
    if (typeof key === 'string') return flexibility * SPREAD_OF_LIST;
    const { kind, item } = traitOf(key);
    return this.bulks[item] * SPREADS[kind] * (kind === 'count' ? 1 : flexibility);
  }
}

export class Hunt {
  private readonly games: ListGames;
  private readonly source: ListSource;
  private readonly places: readonly Place[];
  private readonly guesser: Guesser;
  /** Those that have finished a game, by place and list. */
  private readonly tried = new Map<string, Contender>();

  /** `known` are any earlier games with the same units, at whatever costs. */
  constructor(
    games: ListGames,
    source: ListSource,
    known: readonly Played[],
    places: readonly Place[] = source.places,
  ) {
    this.games = games;
    this.source = source;
    this.places = places;
    this.guesser = new Guesser(source);
    this.guesser.learn(known);
  }

  /** How many lists have been played. */
  get count(): number {
    return this.tried.size;
  }

  /** Plays a few games each of some promising lists. `way` is −1 to look for weak ones. Gives how they did in all. */
  async trial(name: string, budget: number, way = 1): Promise<{ played: Played[]; score: Figure }> {
    const { games, source } = this;
    const dice = games.dice(name);
    const wanted = Math.min(CANDIDATES.most, Math.max(CANDIDATES.least, Math.floor(budget / CANDIDATES.gamesEach)));
    const candidates = this.candidates(wanted, way, dice);
    const { count, each } = games.split(budget, MOST_PAIRINGS.trial);
    const meetings = drawMany(candidates.length === 0 ? 0 : count, (index) => {
      const contender = candidates[index % candidates.length];
      const rival = dice.chance(SHARE_AGAINST_EACH_OTHER) ? this.between(contender, dice.pick(candidates)) : undefined;
      const pairing = rival ?? source.against(contender, dice);
      return pairing && { contender, pairing, isRandom: rival === undefined };
    });
    const [results] = await games.play(source, [{ name, pairings: meetings.map(({ pairing }) => pairing) }], { each });
    const played = results.map((one, at) => ({ ...one, cluster: idOf(meetings[at].contender) }));
    this.guesser.learn(played);
    const ended = meetings.map((meeting, at) => ({ ...meeting, ...played[at] })).filter(({ games }) => games > 0);
    for (const { contender } of ended) this.tried.set(idOf(contender), contender);
    const scores = ended.filter(({ isRandom }) => isRandom).map(({ contender, score }) => ownScore(contender, score));
    return { played, score: meanScore(scores) };
  }

  /** The best `keep` of the lists tried, best first. In each stage the worse half drops out. */
  async race(name: string, budget: number, keep: number, way = 1): Promise<Contender[]> {
    const entrants = Math.min(4 * keep + 12, Math.max(2 * keep, Math.floor(budget / 60)));
    let field = this.leaders(way)
      .slice(0, entrants)
      .map((contender) => ({ contender, total: 0 }));
    const stages = Math.ceil(Math.log2(field.length / keep));
    for (let stage = 1; stage <= stages; stage++) {
      const contenders = field.map(({ contender }) => contender);
      const measured = await this.measure(`${name} ${stage}`, contenders, budget / stages);
      // A later stage has fewer lists, and so more games of each.
      for (const [at, { score }] of measured.entries()) field[at].total += (way * (score.value ?? -way)) / field.length;
      field = field.sort((a, b) => b.total - a.total).slice(0, Math.max(keep, Math.ceil(field.length / 2)));
    }
    return field.map(({ contender }) => contender);
  }

  /** Plays each against fresh random lists. All meet the same ones, with the same dice. */
  async measure(name: string, contenders: readonly Contender[], budget: number): Promise<Measured[]> {
    const { games, source } = this;
    const dice = games.dice(name);
    const { count, each } = games.split(Math.max(games.seatings, budget / contenders.length), MOST_PAIRINGS.measure);
    const batches = contenders.map((contender, at) => ({
      name: contenders.length === 1 ? name : `${name}, list ${at + 1}`,
      pairings: drawMany(count, (index) => {
        dice.begin(index);
        return source.against(contender, dice);
      }),
    }));
    const played = await games.play(source, batches, { each, sharesDice: true });
    return contenders.map((contender, at) => {
      const scores = played[at].filter(({ games }) => games > 0).map(({ score }) => ownScore(contender, score));
      return { ...contender, score: meanScore(scores), opponents: scores.length };
    });
  }

  /** By the model, with the places taking turns, since their lists meet different opponents. */
  private leaders(way: number, places = this.places): Contender[] {
    const strength = this.guesser.guess(this.guesser.trusted);
    const ranked = places.flatMap(({ faction, seat }) =>
      [...this.tried.values()]
        .filter((contender) => contender.faction === faction && contender.seat === seat)
        .map((contender) => ({ contender, strength: way * strength(contender.army) }))
        .sort((a, b) => b.strength - a.strength)
        .map((entry, rank) => ({ ...entry, rank })),
    );
    const first = ranked.filter(({ rank }) => rank < 2).sort((a, b) => a.rank - b.rank || b.strength - a.strength);
    const rest = ranked.filter(({ rank }) => rank >= 2).sort((a, b) => b.strength - a.strength);
    return [...first, ...rest].map(({ contender }) => contender);
  }

  private candidates(count: number, way: number, dice: Dice): Contender[] {
    const { source, places, guesser } = this;
    const steps = Math.min(STEPS.most, STEPS.perItem * source.catalogue.items.length);
    const leaders = places.map((place) => this.leaders(way, [place]).slice(0, 5));
    const found = new Map<string, Contender>();
    for (let index = 0; index < count && places.length > 0; index++) {
      const [at, turn] = [index % places.length, Math.floor(index / places.length)];
      const start = source.contender(places[at], dice, dice.pick(FOCUSES));
      if (start === undefined) continue;
      const strength = guesser.guess(
        turn % 2 === 0 ? guesser.trusted : 1 - guesser.trusted,
        turn < 2 ? undefined : dice,
      );
      const isFresh = leaders[at].length === 0 || dice.chance(0.5);
      const { seat, faction } = start.contender;
      const order = source.order(faction);
      const isTaken = (army: Army) => found.has(idOf({ seat, faction, army }));
      const worthOf = (army: Army) => (isTaken(army) ? -Infinity : way * strength(army));
      let army = isFresh ? start.contender.army : dice.pick(leaders[at]).army;
      let best = worthOf(army);
      for (let step = 0; step < steps; step++) {
        const next = changedArmy(source.catalogue, { ...order, slack: undefined }, army, dice);
        const value = next === undefined ? -Infinity : worthOf(next);
        if (next === undefined || value <= best || !source.allows(start.pairing.with(seat, inOrder(next)))) continue;
        [army, best] = [inOrder(next), value];
      }
      // The order of a list may matter to the game, and one that it refuses in the table's order stays as drawn.
      if (source.allows(start.pairing.with(seat, inOrder(army)))) army = inOrder(army);
      found.set(idOf({ seat, faction, army }), { seat, faction, army });
    }
    return [...found.values()];
  }

  private between(contender: Contender, rival: Contender): Pairing | undefined {
    const { meetings, terms } = this.source;
    if (terms.forces.length === 1 || contender === rival || (!terms.swaps && contender.seat === rival.seat))
      return undefined;
    const pair = contender.seat === 0 ? [contender, rival] : [rival, contender];
    const mayMeet = meetings.some((factions) => factions.every((faction, seat) => faction === pair[seat].faction));
    const pairing = pair.map(({ army }) => army);
    return mayMeet && this.source.allows(pairing) ? pairing : undefined;
  }
}

const idOf = ({ seat, faction, army }: Contender) => `${seat} ${faction} ${keyOf(army)}`;
const ownScore = ({ seat }: Place, firstScore: number) => (seat === 0 ? firstScore : 1 - firstScore);
