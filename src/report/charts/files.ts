import type { OutputFile } from '../output-file.ts';
import type { Chart } from './chart.ts';
import { fontCovers, fontFile, textWidth } from './font.ts';

/** Twice the size on screen, to stay sharp in print. */
const PNG_ZOOM = 2;

export async function chartFiles(charts: Chart[]): Promise<OutputFile[]> {
  const files = await Promise.all(
    charts.map(async ({ name, spec }) => {
      const svg = await svgOf(spec);
      return [
        { path: `charts/${name}.vl.json`, content: `${JSON.stringify(spec, null, 2)}\n` },
        { path: `charts/${name}.svg`, content: svg },
        { path: `charts/${name}.png`, content: await pngOf(svg) },
      ];
    }),
  );
  return files.flat();
}

interface TextItem {
  fontSize?: number;
  fontWeight?: string | number;
}

export async function svgOf(spec: Chart['spec']): Promise<string> {
  const [vega, { compile }] = await Promise.all([import('vega'), import('vega-lite')]);
  // With no canvas Vega would guess the width of text. Its types leave out this hook.
  Reflect.get(vega, 'textMetrics').width = (item: TextItem, text: unknown) =>
    textWidth(String(text ?? ''), item.fontSize ?? 11, item.fontWeight === 'bold');
  const view = new vega.View(vega.parse(compile(spec).spec), { renderer: 'none' });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}

async function pngOf(svg: string): Promise<Uint8Array> {
  const { renderAsync } = await import('@resvg/resvg-js');
  // The computer's own fonts are slow to load and differ between machines, so they serve only for missing letters.
  const font = { fontFiles: [fontFile(false), fontFile(true)], loadSystemFonts: !fontCovers(svg) };
  const image = await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: PNG_ZOOM } });
  return image.asPng();
}
