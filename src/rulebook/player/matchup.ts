import { freshSquad, type Profile, type Rulebook } from '../model.ts';

/** An attacker is summed at this many strengths, and scaled between them. */
const STRENGTHS = 3;
/** Where an attack's formulas read the distance, it is also summed at these. */
const DISTANCES = [3, 6, 9, 12, 18, 24, 36];

/** The circumstances of an attack as one number, leaving out those that no formula of the rulebook reads. */
export function contextOf({ reads, turn }: Rulebook, round: number, order: number, moved: boolean): number {
  const roundPart = reads.has('round') ? round - 1 : 0;
  const orderPart = reads.has('order') ? order + 1 : 0;
  return (roundPart * (turn.orders.length + 1) + orderPart) * 2 + Number(moved);
}

/**
 * What one kind of unit does to another, from the exact odds. Each result is a list: at index `w`, the mean wounds
 * removed from a target that has `w` left. The step up from `w - 1` is then the chance of destroying it.
 */
export class Matchup {
  private readonly book: Rulebook;
  private readonly attacker: Profile;
  private readonly target: Profile;
  /** The far end of each band of distances that is summed once. Band 0 is melee. */
  private readonly limits: number[];
  private readonly bandByHalfInch: Uint8Array;
  private readonly known: (Float64Array | undefined)[] = [];
  /** By the attacker's models: which strength stands for it, and by how much to scale that. */
  private readonly strengths: Uint8Array;
  readonly scales: Float64Array;
  private readonly nothing: Float64Array;

  constructor(book: Rulebook, attacker: Profile, target: Profile) {
    this.book = book;
    this.attacker = attacker;
    this.target = target;
    const [width, height] = book.scenario.size;
    const ranges = attacker.weapons
      .map(({ weapon }) => Math.min(weapon.range, width + height))
      .filter((range) => range > 0);
    const longest = Math.max(0, ...ranges);
    const finer = book.reads.has('distance') ? [...ranges.map((range) => range / 2), ...DISTANCES] : [];
    const limits = [...new Set([...ranges, ...finer])].filter((limit) => limit <= longest).sort((a, b) => a - b);
    this.limits = [0, ...limits];
    this.bandByHalfInch = Uint8Array.from(
      { length: longest > 0 ? Math.floor(2 * longest) + 1 : 0 },
      (_, half) => 1 + limits.findIndex((limit) => half / 2 <= limit),
    );
    const each = { length: attacker.models + 1 };
    this.strengths = Uint8Array.from(
      each,
      (_, models) => Math.max(Math.ceil((STRENGTHS * models) / attacker.models), 1) - 1,
    );
    this.scales = Float64Array.from(each, (_, models) => models / this.modelsAt(this.strengths[models]));
    this.nothing = new Float64Array(target.models * target.wounds + 1);
  }

  shooting(context: number, models: number, distance: number, cover: number): Float64Array {
    const half = Math.ceil(2 * distance);
    return half < this.bandByHalfInch.length
      ? this.summed(context, this.bandByHalfInch[half], cover, models)
      : this.nothing;
  }

  /** In melee, the context's `moved` also stands for having charged. */
  melee(context: number, models: number): Float64Array {
    return this.summed(context, 0, 0, models);
  }

  private summed(context: number, band: number, cover: number, models: number): Float64Array {
    const strength = this.strengths[models];
    const index = ((context * this.limits.length + band) * 2 + cover) * STRENGTHS + strength;
    this.known[index] ??= this.sum(context, band, cover, strength);
    return this.known[index];
  }

  private modelsAt(strength: number): number {
    return Math.max(Math.floor((this.attacker.models * (strength + 1)) / STRENGTHS), 1);
  }

  private sum(context: number, band: number, cover: number, strength: number): Float64Array {
    const { book, attacker, target } = this;
    const { orders } = book.turn;
    const models = this.modelsAt(strength);
    const moved = context % 2 === 1;
    const rest = Math.floor(context / 2);
    const { removed } = book.odds(
      { profile: attacker, models, woundsLeft: models * attacker.wounds },
      freshSquad(target),
      {
        distance: this.limits[band],
        cover: cover === 1,
        moved,
        charged: moved && band === 0,
        melee: band === 0,
        order: orders[(rest % (orders.length + 1)) - 1]?.name ?? '',
        round: Math.floor(rest / (orders.length + 1)) + 1,
      },
    );
    const means = new Float64Array(this.nothing.length);
    let atLeast = 1;
    for (let wounds = 1; wounds < means.length; wounds++) {
      atLeast = Math.max(atLeast - (removed[wounds - 1] ?? 0), 0);
      means[wounds] = means[wounds - 1] + atLeast;
    }
    return means;
  }
}

/** A profile belongs to one rulebook, so all lists under that rulebook share these. */
const matchups = new WeakMap<Profile, Map<Profile, Matchup>>();

export function matchupOf(book: Rulebook, attacker: Profile, target: Profile): Matchup {
  const byTarget = matchups.get(attacker) ?? new Map<Profile, Matchup>();
  matchups.set(attacker, byTarget);
  const matchup = byTarget.get(target) ?? new Matchup(book, attacker, target);
  byTarget.set(target, matchup);
  return matchup;
}
