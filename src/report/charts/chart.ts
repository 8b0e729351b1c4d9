import type { TopLevelSpec } from 'vega-lite';
import type { PositionFieldDef } from 'vega-lite/types_unstable/channeldef.js';
import type { Chart } from '../content.ts';
import { plain, wrap } from '../text.ts';
import { textWidth } from './font.ts';
import { NARROW_WIDTH, SIZE, THEME, WIDTH } from './theme.ts';

export interface Heading {
  name: string;
  title: string;
  /** Sentences under the title that say how to read the chart. Empty ones are dropped. */
  notes: string[];
}

type Layers = Extract<TopLevelSpec, { layer: unknown }>;

export interface Plot extends Pick<Layers, 'width' | 'height' | 'encoding' | 'layer'> {
  values: object[];
  /** Repeats the plot for each value of the field `panel`, which holds keys of `labelKeys`. */
  grid?: { columns: number; spacing: number };
}

/** Gives a plot the heading and the look that all charts share. */
export function chart({ name, title, notes }: Heading, { values, grid, ...plot }: Plot): Chart {
  const text = wrap(title, WIDTH, (line) => textWidth(line, SIZE.title, true));
  const subtitle = wrap(notes.join(' '), WIDTH, (line) => textWidth(line, SIZE.small));
  const $schema = 'https://vega.github.io/schema/vega-lite/v6.json';
  const shared = { $schema, description: plain(title), title: { text, subtitle }, config: THEME, data: { values } };
  const facet = { field: 'panel', type: 'ordinal', title: null, header: { labelExpr: LABEL_LINES } } as const;
  // The panels share a scale, but each has its own axis, so that one far up a stack can be read where it stands.
  const resolve = { axis: { x: 'independent' } } as const;
  const spec: TopLevelSpec = grid ? { ...shared, facet, ...grid, resolve, spec: plot } : { ...shared, ...plot };
  return { name, title: plain(title), notes: plain(notes.filter(Boolean).join(' ')), spec };
}

/** A chart that `layOut` can fit to any width, and so to a phone too. */
export function atBothWidths(layOut: (width: number) => Chart): Chart {
  return { ...layOut(WIDTH), narrow: { ...layOut(NARROW_WIDTH).spec, title: undefined } };
}

/**
 * Labels as the values of a field. Each is a serial number and then its lines, so that labels which look alike stay
 * apart, and users' text is only ever data: never a field's name, an object's key or part of an expression.
 */
export function labelKeys(labels: string[], width: number, bold = false) {
  const measure = (line: string) => textWidth(line, SIZE.label, bold);
  const wrapped = new Map([...new Set(labels)].map((label) => [label, wrap(label, width, measure)]));
  const keys = new Map(
    [...wrapped].map(([label, lines], index) => [label, [String(index).padStart(4, '0'), ...lines].join('\n')]),
  );
  return {
    keyOf: (label: string) => keys.get(label),
    lines: Math.max(...[...wrapped.values()].map((lines) => lines.length)),
    width: Math.max(...[...wrapped.values()].flat().map(measure)),
  };
}

/** Turns a key of `labelKeys` back into its lines. */
export const LABEL_LINES = "slice(split(datum.value, '\\n'), 1)";

/** The `tip` field is both the tooltip and what a screen reader says. */
export const TIP = { tooltip: { field: 'tip' }, description: { field: 'tip' } };

/** The `colour` field holds the colour itself. Every mark has a label beside it, so there is no legend. */
export const COLOUR = { field: 'colour', type: 'nominal', scale: null } as const;

export type Scaled = Pick<PositionFieldDef<string>, 'scale' | 'axis'>;

export function quantity(field: string, scaled: Scaled): Scaled & { field: string; type: 'quantitative' } {
  return { field, type: 'quantitative', ...scaled };
}

export function axisTitle(title: string, width: number): string[] {
  return wrap(title, width, (line) => textWidth(line, SIZE.small));
}
