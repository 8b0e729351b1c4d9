import type { Results } from '../findings/results.ts';
import { drawAll } from './charts/files.ts';
import { allBlocks, type Presentation } from './content.ts';
import type { OutputFile } from './csv.ts';
import { markdownOf } from './markdown.ts';
import { htmlOf } from './page/report-page.tsx';
import { reportOf } from './sections/index.ts';

/** Both reports and every chart in them. This loads Vega, so import it only when they are wanted. */
export async function reportFiles(results: Results, presentation: Presentation): Promise<OutputFile[]> {
  const report = reportOf(results, presentation);
  const blocks = allBlocks(report.sections.flatMap((section) => section.blocks));
  const charts = blocks.flatMap((block) => (block.kind === 'chart' ? block.chart : []));
  const { files, drawings } = await drawAll(charts);
  return [
    ...files,
    { path: 'report.html', content: htmlOf(report, drawings) },
    { path: 'report.md', content: markdownOf(report) },
  ];
}
