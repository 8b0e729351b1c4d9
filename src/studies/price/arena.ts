import type { Settings } from '../../engine/param-paths.ts';
import type { Measure } from '../../input/measures.ts';
import type { Variant } from '../../input/variants.ts';
import type { Job } from '../../play/batch.ts';
import type { Totals } from '../../play/run-tallies.ts';
import type { Scope } from '../study.ts';
import type { Army, Market } from './market.ts';
import type { Pairing } from './recruiter.ts';

/** A pairing that has been played in both seatings. A game that neither army wins counts ½ to each. */
export interface Duel {
  armies: Pairing;
  /** The score of whoever sat first: with the armies in their order, and then swapped. */
  firstSeat: [number, number];
  /** The first army's, over both seatings. */
  score: number;
  /** The variance that luck gives `score`. It takes two games in each seating to know. */
  luck: number;
}

export interface Bout {
  /** Starts the names of its variants. */
  stage: string;
  settings: Settings;
  pairings: readonly Pairing[];
  /** In each seating of each pairing. */
  games: number;
}

/** Plays pairings. Each has game numbers of its own, so that no two share their luck, and later stages are fresh. */
export class Arena {
  private readonly scope: Scope;
  private readonly market: Market;
  private readonly lead: Measure;
  private nextGame = 0;

  constructor(scope: Scope, market: Market) {
    const [side, minus] = scope.base.sides;
    this.scope = scope;
    this.market = market;
    this.lead = { side, minus };
  }

  async play({ stage, settings, pairings, games }: Bout): Promise<Duel[]> {
    const jobs = pairings.map(([army, other], index): Job => {
      const name = `${stage}, pairing ${index + 1}`;
      // The two seatings share their dice, so that luck which favours a seat cancels out.
      const variants = [this.seat(name, settings, army, other), this.seat(`${name}, swapped`, settings, other, army)];
      const from = this.nextGame + index * games;
      return { variants, from, to: from + games, measures: [this.lead], detailed: 0 };
    });
    this.nextGame += pairings.length * games;
    const totals = await this.scope.play(jobs);
    return pairings.map((armies, index) => duelOf(armies, totals[index]));
  }

  private seat(name: string, settings: Settings, ...armies: Army[]): Variant {
    const { forces } = this.market.study;
    const seated = armies.map((army, seat) => [forces[seat], this.market.namesOf(army)]);
    return { ...this.scope.base.variant, name, patch: { ...settings, ...Object.fromEntries(seated) } };
  }
}

function duelOf(armies: Pairing, [straight, swapped]: Totals[]): Duel {
  const scoreOf = ({ measures: [lead] }: Totals) => (1 + lead.mean) / 2;
  const firstSeat: Duel['firstSeat'] = [scoreOf(straight), scoreOf(swapped)];
  // The score is ½ less a quarter of the difference between the two leads.
  const { variance, count } = swapped.differences[0];
  // In this order, equal armies score exactly ½, and rounding cannot pass for a spread.
  const score = 0.5 + (firstSeat[0] - firstSeat[1]) / 2;
  return { armies, firstSeat, score, luck: variance / count / 16 };
}
