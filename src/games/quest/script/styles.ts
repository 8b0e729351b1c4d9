import { number } from '../../../engine/index.ts';

/** A scripted player's tastes. Each worth is measured against ridding the party of one wound a turn of threat. */
export const BALANCED = {
  caution: 0.2,
  healing: 0.14,
  closing: 0.1,
  // Ground gained in a fight need not be walked afterwards, when any turn may bring an event.
  headway: 0.05,
  together: 0.1,
  restUntil: 0.15,
  lastRestUntil: 0.05,
  kindness: 1,
  // Without it, a placer given `slack` does the party more harm than good.
  farOff: 0.2,
};
export const AGGRESSIVE = { ...BALANCED, caution: 0, healing: 0.05, restUntil: 1, lastRestUntil: 1 };
export const CARELESS = { ...BALANCED, kindness: 0 };
export const HOSTILE = { ...BALANCED, kindness: -1 };

export type Style = Readonly<typeof BALANCED>;

export const knobsOf = (style: Style) => ({
  caution: number(style.caution, { min: 0, max: 1, doc: "The fear of a wound in the enemies' next phase" }),
  healing: number(style.healing, { min: 0, max: 0.6, doc: 'The worth of a wound healed during a fight' }),
  closing: number(style.closing, {
    min: 0.02,
    max: 0.5,
    doc: 'The worth of a step towards an enemy that is out of reach',
  }),
  headway: number(style.headway, { min: 0, max: 0.2, doc: 'The worth of a square of ground gained during a fight' }),
  together: number(style.together, { min: 0, max: 1, doc: 'The worth of staying within a section of a comrade' }),
  restUntil: number(style.restUntil, {
    min: 0,
    max: 1,
    doc: 'The share of wounds lost at which the party rests before a room',
  }),
  lastRestUntil: number(style.lastRestUntil, {
    min: 0,
    max: 1,
    doc: 'The share of wounds lost at which it rests before the objective room',
  }),
  kindness: number(style.kindness, {
    min: -1,
    max: 1,
    doc: 'Placing enemies kindly (above 0), at random (0) or cruelly (below 0)',
  }),
  farOff: number(style.farOff, {
    min: 0,
    max: 1,
    doc: 'The worth of placing an enemy a square further from its warrior',
  }),
});
