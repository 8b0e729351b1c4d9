import { number, type Values } from '../../../engine/index.ts';
import { isRival, type State } from '../state.ts';
import type { Seat } from '../tables.ts';
import { isBrawler } from './spacing.ts';

/** With the gains that `train` found, but not its longer wait: that is no stronger, and loses one game in five to random play. */
const BALANCED = {
  health: 1.8,
  caution: 2.15,
  advance: 1.25,
  score: 0.1,
  centre: 1.2,
  inward: 0.7,
  patience: 2,
  gunnerHealth: 0.35,
  hardRound: 6,
  daring: 1.1,
};
const STEADY = { gunnerHealth: 0.5, daring: 0.5 };
export const CAUTIOUS = { ...STEADY, health: 4, caution: 2.5, advance: 1 };
export const AGGRESSIVE = { ...STEADY, health: 0.8, caution: 0.3, advance: 1.2, centre: 1.8 };

/** A scripted player's tastes, with defaults that differ from the balanced ones by `style`. A wound dealt to a rival is worth 1. */
export function knobsOf(style: Partial<typeof BALANCED> = {}) {
  const taste = (name: keyof typeof BALANCED, min: number, max: number, doc: string) =>
    number(style[name] ?? BALANCED[name], { min, max, doc });
  return {
    health: taste('health', 0, 6, 'The fear of a wound from interlopers or sludge'),
    caution: taste('caution', 0, 4, 'The fear of a wound that a rival could deal where it stops'),
    advance: taste('advance', 0, 3, 'The worth of bringing its attacks one move nearer to a rival'),
    score: taste('score', 0, 1, 'The worth of a point of score from a building, early in the game'),
    centre: taste('centre', 0, 3, 'The worth of a point of score from holding the centre'),
    inward: taste('inward', 0, 2, 'The share of that score that it would give to be a move nearer the centre'),
    patience: taste('patience', 1, 16, 'The rounds that it takes to grow eager'),
    gunnerHealth: taste('gunnerHealth', 0, 1.5, 'The share of its fear of interlopers that it keeps as a gunner'),
    daring: taste('daring', 0, 2, 'How fast it loses its fears as it falls behind on score'),
    hardRound: taste('hardRound', 1, 12, 'The wounds that it expects to lose in a round of hard fighting'),
  };
}

export type Knobs = ReturnType<typeof knobsOf>;
/** The tastes that hold at one moment of a game. */
export type Style = Pick<Values<Knobs>, 'health' | 'caution' | 'advance' | 'score' | 'centre' | 'inward'>;

/** A player grows eager as the rounds pass. With wounds enough to outlast them, it cares more for its score. */
export function styleNow(style: Values<Knobs>, state: State, seat: Seat): Style {
  const { maxRounds } = seat.params;
  const own = state.combatants[seat.side];
  const brawls = state.combatants.some((other) => isRival(other, own) && isBrawler(own, other, seat));
  const risk = Math.min((style.hardRound * (maxRounds - state.round + 1)) / own.wounds, 1);
  const isUnderFire = state.interlopers.some(({ fielded }) => fielded);
  const urgency = state.round / Math.min(style.patience, maxRounds) + (isUnderFire ? 0 : 1);
  const lead = state.combatants.reduce((most, other) => (other.fielded ? Math.max(most, other.score) : most), 0);
  const nerve = 1 + (style.daring * (lead - own.score)) / (maxRounds - state.round + 1);
  return {
    health: (style.health * risk * (brawls ? 1 : style.gunnerHealth)) / nerve,
    // A brawler that stays in shelter for ever deals no wounds.
    caution: style.caution / nerve / (brawls ? Math.max(urgency, 1) : 1),
    advance: style.advance * urgency * nerve,
    score: style.score + (1 - style.score) * (1 - risk),
    centre: style.centre,
    inward: style.inward,
  };
}
