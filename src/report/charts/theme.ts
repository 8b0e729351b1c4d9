import type { Config } from 'vega-lite';
import type { Results } from '../../findings/results.ts';
import { FONT } from './font.ts';

export const INK = '#1f2933';
export const MUTED = '#52606d';
/** For figures that belong to no side. */
export const NEUTRAL = '#8494a5';
/** For figures above and below a baseline. */
export const HIGHER = '#0072b2';
export const LOWER = '#d55e00';

/** Pixels, for a whole chart with its labels: a page's width of text. */
export const WIDTH = 680;
export const NARROW_WIDTH = 360;
export const SIZE = { title: 15, label: 12, small: 11 };
export const LINE_HEIGHT = 15;
export const PADDING = 16;

export const THEME: Config = {
  font: FONT,
  background: '#ffffff',
  padding: PADDING,
  view: { stroke: null },
  title: {
    anchor: 'start',
    frame: 'bounds',
    color: INK,
    fontSize: SIZE.title,
    lineHeight: 20,
    offset: 16,
    subtitleColor: MUTED,
    subtitleFontSize: SIZE.small,
    subtitleLineHeight: LINE_HEIGHT,
    subtitlePadding: 7,
  },
  axis: {
    domainColor: '#9aa5b1',
    tickColor: '#9aa5b1',
    gridColor: '#e9ecef',
    labelColor: MUTED,
    labelFontSize: SIZE.small,
    labelLimit: 0,
    labelLineHeight: LINE_HEIGHT,
    titleColor: MUTED,
    titleFontSize: SIZE.small,
    titleFontWeight: 'normal',
    titlePadding: 8,
  },
  header: {
    labelAnchor: 'start',
    labelColor: INK,
    labelFontSize: SIZE.label,
    labelFontWeight: 'bold',
    labelLimit: 0,
    labelLineHeight: LINE_HEIGHT,
    labelPadding: 6,
  },
};

// Okabe and Ito's palette for colour-blind readers without its yellow, which is faint on paper; then two of Paul Tol's.
const PALETTE = {
  blue: '#0072b2',
  orange: '#e69f00',
  green: '#009e73',
  pink: '#cc79a7',
  sky: '#56b4e9',
  red: '#d55e00',
  indigo: '#332288',
  wine: '#882255',
};

/** Each side's colour, the same in every chart of a run. A side named after a colour gets that one. */
export function sideColours(results: Pick<Results, 'run'>): (side: string) => string {
  // The charts leave out the steps of a search, so those come last and take no colour from the others.
  const variants = results.run.variants.toSorted((one, other) => Number(other.detailed) - Number(one.detailed));
  const names = new Set(variants.flatMap((variant) => variant.sides.map((side) => side.name)));
  const colours = new Map<string, string>();
  for (const [word, colour] of Object.entries(PALETTE)) {
    const side = [...names].find((name) => name.toLowerCase() === word);
    if (side !== undefined) colours.set(side, colour);
  }
  const free = Object.values(PALETTE).filter((colour) => ![...colours.values()].includes(colour));
  const rest = [...names].filter((name) => !colours.has(name));
  for (const [index, name] of rest.entries()) colours.set(name, free[index % free.length] ?? NEUTRAL);
  return (side) => colours.get(side) ?? NEUTRAL;
}
