// Legal lists for the studies that choose their own: who may meet whom, in which seats, and at what costs.

import { type Army, type Catalogue, catalogueOf, sharedUpgrades } from '../../armies/catalogue.ts';
import { drawArmy, type Order } from '../../armies/draw.ts';
import { LegalLists, SLACK } from '../../armies/legal-lists.ts';
import type { Dice } from '../../engine/dice.ts';
import { type Settings, valueAt } from '../../engine/param-paths.ts';
import { matchName } from '../../engine/param-values.ts';
import type { ForceParam, NumberParam, TableParam } from '../../engine/params.ts';
import { resolveParams } from '../../engine/resolve-params.ts';
import type { CheckedVariant } from '../../input/variants.ts';

/** A faction for each force. `null` buys from all. */
export type Meeting = (string | null)[];

/** Plain data, for a study's plan. */
export interface ListTerms {
  /** The paths of one force, or of the first and the second side's. */
  forces: string[];
  /** The column that holds the costs. */
  column: string;
  units: string[];
  upgrades: string[];
  /** The most that a list may spend, if there is a limit. */
  points: number | null;
  /** The number of units in every list, if that is fixed. */
  size?: number;
  meetings: Meeting[];
  /** Whether each pairing is also played with its armies in each other's seats. */
  swaps: boolean;
}

/** One army for each force. */
export type Pairing = readonly Army[];

/** Where a list belongs: its faction, and the force that it fills. */
export interface Place {
  faction: string | null;
  seat: number;
}

export interface Contender extends Place {
  army: Army;
}

/** A game with a limit of its own on points may refuse lists that spend them all. */
const SPENDINGS = [1, 0.85, 0.7];
const TRIES = 10;

export class ListSource {
  readonly terms: ListTerms;
  readonly catalogue: Catalogue;
  /** What its games are played under. A game may read the costs, so they are written into its tables. */
  readonly settings: Settings;
  /** What a list spends. */
  readonly points: number;
  /** Those of the terms' meetings for which the game accepts some lists. */
  readonly meetings: Meeting[];
  private readonly legal: LegalLists;

  private constructor(base: CheckedVariant, terms: ListTerms, catalogue: Catalogue, settings: Settings, share: number) {
    const { values, problems } = resolveParams(base.game.params, base.variant.params, settings);
    const forces = terms.forces.map((path) => ({ path, catalogue }));
    this.terms = terms;
    this.catalogue = catalogue;
    this.settings = settings;
    this.points = share * (terms.points ?? Infinity);
    this.legal = new LegalLists(base.game, values, forces);
    this.meetings = terms.meetings.filter((meeting) => {
      return problems.length === 0 && this.legal.example(meeting.map((faction) => this.order(faction))) !== undefined;
    });
  }

  /**
   * Lists from this catalogue. A game may refuse new costs outright, say because a third side is then over its limit;
   * it is then shown its old ones. If nothing helps, the source has no `meetings`.
   */
  static of(base: CheckedVariant, terms: ListTerms, catalogue = listCatalogue(base, terms)): ListSource {
    const changed = costSettings(base, terms, catalogue);
    let first: ListSource | undefined;
    for (const share of terms.points === null ? [1] : SPENDINGS) {
      for (const settings of Object.keys(changed).length > 0 ? [changed, {}] : [{}]) {
        const source = new ListSource(base, terms, catalogue, settings, share);
        if (source.meetings.length > 0) return source;
        first ??= source;
      }
    }
    return first as ListSource;
  }

  /** What the game last had against some lists. */
  get objection(): string | undefined {
    return this.legal.objection;
  }

  /** Every place that a list can have. Where armies swap seats, the first stands for both. */
  get places(): Place[] {
    const all = this.meetings.flatMap((meeting) => meeting.map((faction, seat) => ({ faction, seat })));
    const places = all.filter(({ seat }) => seat === 0 || !this.terms.swaps);
    return [...new Map(places.map((place) => [JSON.stringify(place), place])).values()];
  }

  order(faction: string | null): Order {
    return { points: this.points, faction: faction ?? undefined, slack: SLACK };
  }

  /** Random lists that spend all they can, or as `vary` has it for each force. */
  pairing(dice: Dice, vary?: () => Partial<Order>[]): Pairing | undefined {
    for (let tries = 0; tries < TRIES && this.meetings.length > 0; tries++) {
      const changes = vary?.() ?? [];
      const orders = dice.pick(this.meetings).map((faction, seat) => ({ ...this.order(faction), ...changes[seat] }));
      // What the game refuses may be the spending itself, so other orders are tried before much effort goes into one.
      const isQuick = vary !== undefined && tries < TRIES / 2;
      const armies = this.legal.draw(orders, [dice, dice], isQuick);
      if (armies !== undefined && this.allowsSwapped(armies)) return armies;
    }
    return undefined;
  }

  /** This list against a random one. */
  against({ army, faction, seat }: Contender, dice: Dice): Pairing | undefined {
    if (this.terms.forces.length === 1) return this.allows([army]) ? [army] : undefined;
    const meetings = this.meetings.filter((meeting) => meeting[seat] === faction);
    for (let tries = 0; tries < TRIES; tries++) {
      const order = this.order(dice.pick(meetings)[1 - seat]);
      const armies = this.legal.redrawn([army, army], 1 - seat, order, dice, 4 * TRIES);
      if (armies !== undefined && this.allowsSwapped(armies)) return armies;
    }
    return undefined;
  }

  /** A random list for this place, and a pairing that shows it to be legal. */
  contender(place: Place, dice: Dice, focus: number): { contender: Contender; pairing: Pairing } | undefined {
    const meeting = dice.pick(this.meetings.filter((factions) => factions[place.seat] === place.faction));
    const orders = meeting.map((faction) => this.order(faction));
    const pairing = this.legal.draw(orders, [dice, dice]);
    if (pairing === undefined) return undefined;
    const sharp = drawArmy(this.catalogue, { ...orders[place.seat], focus }, dice);
    const army = sharp !== undefined && this.allows(pairing.with(place.seat, sharp)) ? sharp : pairing[place.seat];
    return { contender: { ...place, army }, pairing };
  }

  allows(pairing: Pairing): boolean {
    return this.legal.allows(pairing) && this.allowsSwapped(pairing);
  }

  /** The game's values with these armies in their forces. */
  valuesWith(pairing: Pairing) {
    return this.legal.valuesWith(pairing);
  }

  private allowsSwapped(pairing: Pairing): boolean {
    return !this.terms.swaps || this.legal.allows(pairing.toReversed());
  }
}

export function listCatalogue({ game, values }: CheckedVariant, terms: ListTerms): Catalogue {
  const catalogue = catalogueOf(game, values, terms.forces, terms);
  return terms.size === undefined ? catalogue : { ...catalogue, size: { least: terms.size, most: terms.size } };
}

/** Where an item's cost is kept. Upgrades without such a column have none. */
export function costColumn(
  { game }: Pick<CheckedVariant, 'game'>,
  terms: Pick<ListTerms, 'forces' | 'column'>,
  kind: string,
) {
  const forces = terms.forces.map((path) => valueAt(game.params, path) as ForceParam);
  const table = kind === 'unit' ? forces[0].table : sharedUpgrades(forces);
  if (table === undefined) return undefined;
  const { columns } = valueAt(game.params, table) as TableParam;
  const name = matchName(terms.column, Object.keys(columns));
  const isNumber = name !== undefined && ['int', 'number'].includes(columns[name].kind);
  return isNumber ? { table, name, param: columns[name] as NumberParam } : undefined;
}

function costSettings(base: CheckedVariant, terms: ListTerms, { items, costs }: Catalogue): Settings {
  const written = listCatalogue(base, terms).costs;
  const settings: Settings = {};
  for (const [item, { name, kind }] of items.entries()) {
    const column = costs[item] === written[item] ? undefined : costColumn(base, terms, kind);
    if (column !== undefined) settings[`${column.table}.${name}.${column.name}`] = costs[item];
  }
  return settings;
}
