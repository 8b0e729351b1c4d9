import { int, number, type Values } from '../../../engine/index.ts';

const BALANCED = {
  kill: 20,
  ship: 35,
  health: 0.6,
  caution: 0.35,
  wariness: 0.25,
  pursuit: 0.12,
  reserve: 0.6,
  spareRotation: 1,
  speedPip: 0.4,
  firepowerPip: 1.4,
  shieldsDie: 5,
  speedDie: 3.75,
  thirdSpeedDie: 4,
  firepowerDie: 1.75,
};
export const CAUTIOUS = { health: 1, caution: 0.8, wariness: 1, reserve: 0.8, spareRotation: 3 };
export const AGGRESSIVE = { health: 0.3, caution: 0, wariness: 0, pursuit: 0.3, reserve: 0, spareRotation: 0 };

/** A scripted player's tastes, with defaults that differ from the balanced ones by `style`. A pip of damage dealt is worth 1. */
export function knobsOf(style: Partial<typeof BALANCED> = {}) {
  const taste = (name: keyof typeof BALANCED, max: number, doc: string) =>
    number(style[name] ?? BALANCED[name], { min: 0, max, doc });
  return {
    kill: taste('kill', 60, 'The worth of a kill counter, over and above the damage'),
    ship: taste('ship', 80, "The cost of wrecking its own ship or an ally's"),
    health: taste('health', 2, "The worth of one of its own pips, or an ally's"),
    caution: taste('caution', 1.5, 'The fear of enemy Firepower that is well placed to attack where it stops'),
    wariness: taste('wariness', 2, 'The fear of a pip of damage from overwatch'),
    pursuit: taste('pursuit', 0.8, 'The worth of stopping with its own Firepower well placed to attack'),
    reserve: taste('reserve', 1.5, 'The worth of a pip of Firepower kept back for overwatch'),
    spareRotation: taste('spareRotation', 8, 'The worth of a rotation kept back to evade with'),
    speedPip: taste('speedPip', 2, 'The liking for high dice in Speed'),
    firepowerPip: taste('firepowerPip', 3, 'The liking for high dice in Firepower'),
    shieldsDie: taste('shieldsDie', 12, 'The worth of having a die in Shields'),
    speedDie: taste('speedDie', 12, 'The worth of each of two dice in Speed'),
    thirdSpeedDie: taste('thirdSpeedDie', 12, 'The worth of a third die in Speed'),
    firepowerDie: taste('firepowerDie', 12, 'The worth of each of two dice in Firepower'),
    // Two careful players would otherwise circle until time ran out.
    patience: int(6, { min: 1, max: 12, doc: 'Rounds with no kill before it drops its caution' }),
  };
}

export type Knobs = ReturnType<typeof knobsOf>;
export type Style = Values<Knobs>;
