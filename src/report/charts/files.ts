import * as vega from 'vega';
import { compile } from 'vega-lite';
import type { OutputFile } from '../output-file.ts';
import type { Chart } from './chart.ts';
import { fontCovers, fontFile, textWidth } from './font.ts';
import { PADDING } from './theme.ts';

/** Twice the size on screen, to stay sharp in print. */
const PNG_ZOOM = 2;

/** A chart as SVG, with its size in pixels. */
export interface Drawing {
  svg: string;
  width: number;
  height: number;
  /** How far down the title and its notes reach. */
  headingHeight: number;
}

/** By the chart's name. */
export type Drawings = Record<string, Drawing>;

export async function chartFiles(charts: Chart[], drawn?: Drawings): Promise<OutputFile[]> {
  const drawings = drawn ?? (await drawAll(charts));
  const files = await Promise.all(
    charts.map(async ({ name, spec }) => [
      { path: `charts/${name}.vl.json`, content: `${JSON.stringify(spec, null, 2)}\n` },
      { path: `charts/${name}.svg`, content: drawings[name].svg },
      { path: `charts/${name}.png`, content: await pngOf(drawings[name].svg) },
    ]),
  );
  return files.flat();
}

/** Vega numbers clips and gradients as it goes. Drawn in turn from zero, they are distinct in a page and the same each time. */
export async function drawAll(charts: Chart[]): Promise<Drawings> {
  vega.resetSVGDefIds();
  const drawings: Drawings = {};
  for (const { name, spec } of charts) drawings[name] = await draw(spec);
  return drawings;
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

async function draw(spec: Chart['spec']): Promise<Drawing> {
  const view = new vega.View(vega.parse(compile(spec).spec), { renderer: 'none' });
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
  const { renderAsync } = await import('@resvg/resvg-js');
  // The computer's own fonts are slow to load and differ between machines, so they serve only for missing letters.
  const font = { fontFiles: [fontFile(false), fontFile(true)], loadSystemFonts: !fontCovers(svg) };
  const image = await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: PNG_ZOOM } });
  return image.asPng();
}
