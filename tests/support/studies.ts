import { formatResults } from '../../src/cli/print-results.ts';
import { tableFiles } from '../../src/report/csv.ts';
import { reportOf } from '../../src/report/sections/index.ts';
import { loadStudies, presentationOf, studyFiles } from '../../src/studies/index.ts';

const studies = await loadStudies();

export const studyView = (results) => presentationOf(results, studies).view;
export const studyCharts = (results) => studyView(results)?.charts() ?? [];
export const csvFiles = (results) => [...tableFiles(results), ...studyFiles(results, studies)];
export const wholeReport = (results) => reportOf(results, presentationOf(results, studies));

/** What the terminal shows, on one line. */
export function printed(results) {
  return formatResults(results, { colour: false, width: 200 }, presentationOf(results, studies)).replace(/\s+/g, ' ');
}
