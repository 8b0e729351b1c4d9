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
  const layouts = new Map<string, vega.Runtime>();
  const files: Promise<OutputFile[]>[] = [];
  for (const { name, spec, isPageOnly } of charts) {
    drawings[name] = { full: await (isPageOnly ? drawPlot(spec, layouts) : draw(parsed(spec))) };
    // Other threads paint the PNG while this one goes on drawing.
    if (!isPageOnly) files.push(filesOf(name, spec, drawings[name].full.svg));
  }
  const drawNarrow = async () => {
    for (const { name, narrow } of charts)
      if (narrow !== undefined) drawings[name].narrow = await drawPlot(narrow, layouts);
  };
  const [written] = await Promise.all([Promise.all(files), drawNarrow()]);
  return { files: written.flat(), drawings };
}

async function filesOf(name: string, spec: Chart['spec'], svg: string): Promise<OutputFile[]> {
  return [
    { path: `charts/${name}.vl.json`, content: `${JSON.stringify(spec, null, 2)}\n` },
    { path: `charts/${name}.svg`, content: svg },
    { path: `charts/${name}.png`, content: await pngOf(svg) },
  ];
}

export async function svgOf(spec: Chart['spec']): Promise<string> {
  return (await draw(parsed(spec))).svg;
}

interface TextItem {
  fontSize?: number;
  fontWeight?: string | number;
}

// With no canvas Vega would guess the width of text. Its types leave out this hook.
Reflect.get(vega, 'textMetrics').width = (item: TextItem, text: unknown) =>
  textWidth(String(text ?? ''), item.fontSize ?? 11, item.fontWeight === 'bold');

const ROWS = 'rows';

function parsed(spec: Chart['spec']): vega.Runtime {
  return vega.parse(compile(spec as TopLevelSpec).spec);
}

/**
 * The plot alone, for the page, which sets the heading as text. Compiling a spec is half the work, and one variant's
 * plot mostly differs from the next only in its data, so `layouts` keeps what has been compiled.
 */
function drawPlot(spec: Chart['spec'], layouts: Map<string, vega.Runtime>): Promise<Picture> {
  const { title: _title, description: _description, data, ...plot } = spec as TopLevelSpec;
  const key = JSON.stringify(plot);
  const layout = layouts.get(key) ?? parsed({ ...plot, data: { name: ROWS } });
  layouts.set(key, layout);
  // Vega marks the rows that it is given.
  return draw(layout, structuredClone((data as { values: object[] }).values));
}

async function draw(layout: vega.Runtime, rows?: object[]): Promise<Picture> {
  const view = new vega.View(layout, { renderer: 'none' });
  try {
    if (rows !== undefined) view.data(ROWS, rows);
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
