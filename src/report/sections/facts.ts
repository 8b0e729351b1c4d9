import { featured, type GameRecord, type Results } from '../../findings/results.ts';
import { chartsOf, type Topic } from '../charts/index.ts';
import { expectSection } from '../checks.ts';
import type { Block, Chart, Presentation, Section, StudyView } from '../content.ts';
import { type Column, extra, figures, MOST_OPEN_ROWS, paragraph, words } from './blocks.ts';

/** What the sections are written from. */
export interface Facts {
  whole: Results;
  /** Without the steps of a study's search. */
  results: Results;
  study: StudyView | undefined;
  checks: Section[];
  settled: NonNullable<Presentation['settled']>;
  /** The game that the experiment names. A variant may play another. */
  game: GameRecord;
  /** More than one variant is featured. */
  varied: boolean;
  charts(topic: Topic): Chart[];
}

export function factsOf(whole: Results, { view, checks = [], settled = [] }: Presentation): Facts {
  const { games, experiment } = whole.run;
  const results = featured(whole);
  const charts = chartsOf(whole);
  return {
    whole,
    results,
    study: view,
    checks: [...expectSection(whole), ...checks],
    settled,
    game: games[experiment.base.game],
    varied: results.run.variants.length > 1,
    charts: (topic) => charts.filter((chart) => chart.topic === topic),
  };
}

/** Empty, and so left out of its table, when there is only one variant. */
export function variantColumn({ varied }: Facts): Column<{ variant: string }> {
  return words('Variant', (row) => (varied ? row.variant : ''));
}

/** For detail that is given of the first variant alone. */
export function firstVariant({ results, varied }: Facts): { variant: string; where: string } {
  const variant = results.run.variants.at(0)?.name ?? '';
  return { variant, where: varied ? `These figures are for the variant “${variant}”.` : '' };
}

/** With many variants each chart fills a page, so its finding stands for it until the reader asks. */
export function acrossVariants({ results }: Facts, charts: readonly Chart[]): Block[] {
  if (results.run.variants.length <= MOST_OPEN_ROWS) return figures(charts);
  return charts.flatMap((chart) => [...paragraph(`${chart.title}.`), ...extra('See the chart', figures([chart]))]);
}
