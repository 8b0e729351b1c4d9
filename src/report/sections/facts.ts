import { featured, type GameRecord, type Results } from '../../findings/results.ts';
import { chartsOf, type Topic } from '../charts/index.ts';
import { expectSection } from '../checks.ts';
import { allBlocks, type Block, type Chart, type Presentation, type Section, type StudyView } from '../content.ts';
import { formatNumber } from '../numbers.ts';
import { evenlySpaced, isOccasional } from '../series.ts';
import { type Column, extra, figures, MOST_OPEN_ROWS, paragraph, words } from './blocks.ts';
import { withGamesOfSettings } from './settings.ts';

/** What the sections are written from. */
export interface Facts {
  whole: Results;
  /** Without the steps of a study's search. */
  results: Results;
  /** The games are those of the study's settings, each of which has a folder of its own. */
  isOfSettings: boolean;
  study: StudyView | undefined;
  checks: Section[];
  settled: NonNullable<Presentation['settled']>;
  /** The game that the experiment names. A variant may play another. */
  game: GameRecord;
  /** More than one variant is featured. */
  varied: boolean;
  /** The metrics that only some games have. */
  occasional: string[];
  charts(topic: Topic): Chart[];
}

export function factsOf(own: Results, { view, checks = [], settled = [] }: Presentation): Facts {
  const whole = withGamesOfSettings(own);
  const { games, experiment } = whole.run;
  const results = featured(whole);
  const charts = chartsOf(whole);
  const metrics = new Set(Object.values(games).flatMap((game) => Object.keys(game.metrics)));
  return {
    whole,
    results,
    isOfSettings: whole !== own,
    study: view,
    checks: [...expectSection(whole), ...checks],
    settled,
    game: games[experiment.base.game],
    varied: results.run.variants.length > 1,
    occasional: [...metrics].filter((metric) => isOccasional(results, metric)),
    charts: (topic) => charts.filter((chart) => chart.topic === topic),
  };
}

/** Empty, and so left out of its table, when there is only one variant. */
export function variantColumn({ varied }: Facts): Column<{ variant: string }> {
  return words('Variant', (row) => (varied ? row.variant : ''));
}

/** The page grows with each variant that can be chosen, and a chart takes far more room and time than a table. */
const MOST_CHOICES = { tables: 12, charts: 6, chartsOfMany: 3 };

/** Detail that is given of one variant at a time, with a way to choose which. */
export function perVariant(facts: Facts, kind: 'tables' | 'charts', write: (variant: string) => Block[]): Block[] {
  const { variants } = facts.results.run;
  const most = kind === 'charts' && variants.length > MOST_CHOICES.charts ? 'chartsOfMany' : kind;
  const chosen = new Set(evenlySpaced(variants, MOST_CHOICES[most]));
  // The game as it is today is what a reader sets the others against.
  const today = variants.find(({ patch }) => patch !== undefined && Object.keys(patch).length === 0);
  const names = variants.filter((variant) => chosen.has(variant) || variant === today).map(({ name }) => name);
  const note =
    names.length < variants.length
      ? `${names.length} of the ${formatNumber(variants.length)} variants are here; the CSV files have them all.`
      : '';
  return choice(facts, names, write, note);
}

export function choice({ varied }: Facts, names: string[], write: (variant: string) => Block[], note = ''): Block[] {
  const options = names
    .map((variant) => ({ variant, blocks: write(variant) }))
    .filter(({ blocks }) => blocks.length > 0);
  if (!varied || options.length === 0) return options.flatMap(({ blocks }) => blocks);
  for (const [index, { blocks }] of options.entries()) {
    for (const block of index === 0 ? [] : allBlocks(blocks)) {
      if (block.kind === 'chart')
        block.chart = { ...block.chart, name: `${block.chart.name}--${index}`, isPageOnly: true };
    }
  }
  return [{ kind: 'choice', options, note }];
}

/** With many variants each chart fills a page, so its finding stands for it until the reader asks. */
export function acrossVariants({ results }: Facts, charts: readonly Chart[]): Block[] {
  if (results.run.variants.length <= MOST_OPEN_ROWS) return figures(charts);
  return charts.flatMap((chart) => [...paragraph(`${chart.title}.`), ...extra('See the chart', figures([chart]))]);
}
