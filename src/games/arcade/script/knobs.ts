import { int, number, type Values } from '../../../engine/index.ts';

const BALANCED = {
  kill: 2,
  health: 0.85,
  caution: 0.5,
  advance: 0.12,
  lock: 0.06,
  later: 0.55,
  decoy: 0.85,
};
export const CAUTIOUS = { kill: 1, health: 1.5, caution: 1.5, advance: 0.1 };
export const AGGRESSIVE = { kill: 1.5, health: 0.5, caution: 0, advance: 0.3 };

/** A scripted player's tastes, with defaults that differ from the balanced ones by `style`. A point of damage dealt is worth 1. */
export function knobsOf(style: Partial<typeof BALANCED> = {}) {
  const taste = (name: keyof typeof BALANCED, min: number, max: number, doc: string) =>
    number(style[name] ?? BALANCED[name], { min, max, doc });
  return {
    kill: taste('kill', 0, 8, 'The worth of destroying a unit, over and above the damage'),
    health: taste('health', 0, 3, 'The worth of a point of its own endurance'),
    caution: taste('caution', 0, 3, 'The fear of damage that an enemy could deal where it stops'),
    advance: taste('advance', 0.02, 1, 'The worth of a step towards a distant enemy'),
    lock: taste('lock', 0, 0.4, "The worth of a lock, for each point of the target's endurance"),
    later: taste('later', 0, 1, 'The share of that fear felt for an enemy whose card comes a turn later'),
    decoy: taste('decoy', 0, 1.5, 'The trust that an exposed ally will draw the fire'),
    // Two careful players would otherwise wait for each other for ever.
    patience: int(5, { min: 1, max: 10, doc: 'Quiet rounds before it drops its caution' }),
  };
}

export type Knobs = ReturnType<typeof knobsOf>;
export type Style = Values<Knobs>;
