import { renderAsync } from '@resvg/resvg-js';
import * as vega from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import type { Chart } from '../content.ts';
import type { OutputFile } from '../csv.ts';
import { fontCovers, fontFile, textWidth } from './font.ts';
import { PADDING } from './theme.ts';

/** Twice the size on screen, to stay sharp in print. */
const PNG_ZOOM = 2;

/** A spec as SVG, with its size in pixels. */
export interface Picture {
  svg: string;
  width: number;
  height: number;
  /** How far down the title and its notes reach. */
  headingHeight: number;
}

export interface Drawing {
  full: Picture;
  narrow?: Picture;
}

/** By the chart's name. */
export type Drawings = Record<string, Drawing>;

export async function chartFiles(charts: Chart[]): Promise<OutputFile[]> {
  return (await drawAll(charts)).files;
}

/** Each chart's three files, and its pictures for the page. */
export async function drawAll(charts: Chart[]): Promise<{ files: OutputFile[]; drawings: Drawings }> {
  // Vega numbers clips and gradients as it goes. Drawn in turn from zero, they are distinct in a page and the same each time.
  vega.resetSVGDefIds();
  const drawings: Drawings = {};
  for (const { name, spec } of charts) drawings[name] = { full: await draw(spec) };
  const drawNarrow = async () => {
    for (const { name, narrow } of charts) if (narrow !== undefined) drawings[name].narrow = await draw(narrow);
  };
  // Other threads paint the PNGs while this one draws for the phone.
  const [pngs] = await Promise.all([
    Promise.all(charts.map(({ name }) => pngOf(drawings[name].full.svg))),
    drawNarrow(),
  ]);
  const files = charts.flatMap(({ name, spec }, index) => [
    { path: `charts/${name}.vl.json`, content: `${JSON.stringify(spec, null, 2)}\n` },
    { path: `charts/${name}.svg`, content: drawings[name].full.svg },
    { path: `charts/${name}.png`, content: pngs[index] },
  ]);
  return { files, drawings };
}

export async function svgOf(spec: Chart['spec']): Promise<string> {
  return (await draw(spec)).svg;
}

interface TextItem {
  fontSize?: number;
  fontWeight?: string | number;
}

// With no canvas Vega would guess the width of text. Its types leave out this hook.
Reflect.get(vega, 'textMetrics').width = (item: TextItem, text: unknown) =>
  textWidth(String(text ?? ''), item.fontSize ?? 11, item.fontWeight === 'bold');

async function draw(spec: Chart['spec']): Promise<Picture> {
  const view = new vega.View(vega.parse(compile(spec as TopLevelSpec).spec), { renderer: 'none' });
  try {
    const svg = await view.toSVG();
    const [, width, height] = (/viewBox="0 0 (\S+) (\S+)"/.exec(svg) ?? []).map(Number);
    return { svg, width, height, headingHeight: headingHeight(view) };
  } finally {
    view.finalize();
  }
}

interface SceneNode {
  role?: string;
  bounds: { y2: number };
  items: SceneNode[];
}

function headingHeight(view: vega.View): number {
  const root: SceneNode = Reflect.get(view.scenegraph(), 'root');
  const title = root.items[0].items.find(({ role }) => role === 'title');
  // A little more, for the tails of the last line's letters.
  return title === undefined ? 0 : Math.ceil(PADDING + view.origin()[1] + title.bounds.y2) + 4;
}

async function pngOf(svg: string): Promise<Uint8Array> {
  // The computer's own fonts are slow to load and differ between machines, so they serve only for missing letters.
  const font = { fontFiles: [fontFile(false), fontFile(true)], loadSystemFonts: !fontCovers(svg) };
  const image = await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: PNG_ZOOM } });
  return image.asPng();
}
