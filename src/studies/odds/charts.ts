import { atBothWidths, chart, type Heading, LABEL_LINES, labelKeys, TIP } from '../../report/charts/chart.ts';
import { textWidth } from '../../report/charts/font.ts';
import { histogram } from '../../report/charts/histogram.ts';
import { HIGHER, INK, MUTED, SIZE } from '../../report/charts/theme.ts';
import type { Chart } from '../../report/content.ts';
import { formatChance } from '../../report/numbers.ts';
import { plain } from '../../report/text.ts';
import { circumstancesText, damageText, standingsOf } from './figures.ts';
import type { OddsRecord, OddsRow, OddsTables } from './record.ts';

const MOST_UNITS = 40;
const MOST_PANELS = 6;
const LONGEST_NAME = 24;
const CELL = { widest: 90, height: 24 };
// Pale enough for dark figures to be read on every cell.
const SHADES = ['#f4f5f6', '#58a6d6'];

interface Measure {
  name: string;
  label: string;
  /** Starts the sentence that names the highest cell. */
  highest: string;
  of(row: OddsRow): number | null;
  isChance?: boolean;
}

const MEASURES: readonly Measure[] = [
  { name: 'odds-damage', label: 'Mean damage', highest: 'The most damage', of: (row) => row.mean_damage },
  {
    name: 'odds-per-point',
    label: 'Mean damage for each 100 points',
    highest: 'The most damage for each 100 points',
    of: (row) => row.damage_per_point && 100 * row.damage_per_point,
  },
  {
    name: 'odds-destroyed',
    label: 'Chance to destroy the target',
    highest: 'The best chance to destroy a unit in one attack',
    of: (row) => row.destroy_chance,
    isChance: true,
  },
];

export function oddsCharts(record: OddsRecord, tables: OddsTables): Chart[] {
  const armed = tables.odds.filter((row) => !record.unarmed.includes(row.attacker));
  if (armed.length === 0) return [];
  const maps = armed.length > 1 ? MEASURES.filter((measure) => armed.some((row) => measure.of(row))) : [];
  return [...maps.map((measure) => heatMap(record, armed, measure)), ...histograms(record, armed, tables)];
}

function heatMap(record: OddsRecord, odds: readonly OddsRow[], measure: Measure): Chart {
  const every = [...new Set(odds.map((row) => row.attacker))];
  const [attackers, targets] = [every, record.targets].map((names) => names.slice(0, MOST_UNITS));
  const cells = odds
    .filter((row) => attackers.includes(row.attacker) && targets.includes(row.target))
    .flatMap((row) => (measure.of(row) === null ? [] : { ...row, value: measure.of(row) as number }));
  const text = measure.isChance ? formatChance : damageText;
  const top = odds.reduce((best, row) => ((measure.of(row) ?? 0) > (measure.of(best) ?? 0) + 1e-9 ? row : best));
  const isCut = attackers.length < every.length || targets.length < record.targets.length;
  const heading: Heading = {
    name: measure.name,
    title: `${measure.highest} is ${text(measure.of(top) ?? 0)}: ${top.attacker} against ${top.target}`,
    notes: [
      'Each row attacks each column. Darker is more.',
      circumstancesText(record.circumstances),
      isCut ? `Only the first ${MOST_UNITS} units are shown.` : '',
    ],
  };
  const figureOf = (value: number) =>
    measure.isChance
      ? `${Math.min(value < 1 - 1e-12 ? 99 : 100, Math.round(100 * value))}%`
      : value.toFixed(value < 9.95 ? 1 : 0);

  return atBothWidths((whole) => {
    const [rows, columns] = [attackers, targets].map(oneLineKeys);
    const cellWidth = Math.min(CELL.widest, (whole - rows.width - 40) / targets.length);
    const values = cells.map(({ attacker, target, value }) => ({
      attacker: rows.keyOf(attacker),
      target: columns.keyOf(target),
      value,
      figure: value === 0 ? '' : measure.isChance && value < 0.005 ? '<1%' : figureOf(value),
      tip: plain(`${attacker} against ${target}: ${text(value)}`),
    }));
    const figuresFit = values.every(({ figure }) => textWidth(figure, SIZE.small) < cellWidth);
    const isTurned = columns.width > cellWidth - 4;
    const axis = { labelExpr: LABEL_LINES, labelColor: INK, aria: false, domain: false, ticks: false, labelPadding: 6 };
    const legend = {
      title: measure.label,
      orient: 'bottom',
      gradientLength: 220,
      titleLimit: 0,
      titleColor: MUTED,
    } as const;
    const colour = {
      field: 'value',
      type: 'quantitative' as const,
      scale: { domainMin: 0, range: SHADES, interpolate: 'rgb' as const },
      legend: {
        ...legend,
        titleFontWeight: 'normal' as const,
        labelColor: MUTED,
        ...(measure.isChance && { format: '.1~%' }),
      },
    };
    const figures = {
      mark: { type: 'text', color: INK, fontSize: SIZE.small, aria: false },
      encoding: { text: { field: 'figure' }, tooltip: TIP.tooltip },
    } as const;
    return chart(heading, {
      values,
      width: Math.floor(cellWidth * targets.length),
      height: attackers.length * (figuresFit ? CELL.height : 16),
      encoding: {
        x: {
          field: 'target',
          type: 'ordinal',
          scale: { domain: columns.keys },
          axis: {
            ...axis,
            title: 'Target',
            orient: 'top',
            labelAngle: isTurned ? -90 : 0,
            labelOverlap: cellWidth < SIZE.small,
          },
        },
        y: { field: 'attacker', type: 'ordinal', scale: { domain: rows.keys }, axis: { ...axis, title: 'Attacker' } },
      },
      layer: [
        { mark: { type: 'rect', stroke: '#ffffff', strokeWidth: 1 }, encoding: { color: colour, ...TIP } },
        ...(figuresFit ? [figures] : []),
      ],
    });
  });
}

/** Names cut to one line. Each key starts with its own number, so those that are cut alike stay apart. */
function oneLineKeys(names: readonly string[]) {
  const short = names.map((name) =>
    [...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join('')}…` : name,
  );
  const { keyOf, width } = labelKeys(short, Infinity);
  const keys = short.map((name, index) => `${index}-${keyOf(name)}`);
  return { keys, width, keyOf: (name: string) => keys[names.indexOf(name)] };
}

/** Every attack if there are few, and otherwise the hardest hitters, each against the target that it harms most. */
function histograms(record: OddsRecord, odds: readonly OddsRow[], { oddsDistributions }: OddsTables): Chart[] {
  const hardest =
    record.attackers.length === 1
      ? odds.toSorted((a, b) => b.mean_damage - a.mean_damage)
      : standingsOf(odds).map(({ best }) => best);
  const shown = odds.length <= MOST_PANELS ? odds : hardest.slice(0, MOST_PANELS);
  const areSame = shown.every((row) => Math.abs(row.mean_damage - row.mean_kills) < 1e-12);
  return (areSame ? (['damage'] as const) : (['damage', 'kills'] as const)).map((measure) => {
    const panels = shown.map(({ attacker, target, mean_damage, mean_kills }) => ({
      label: `${attacker} against ${target}`,
      colour: HIGHER,
      mean: measure === 'damage' ? mean_damage : mean_kills,
      rows: oddsDistributions
        .filter(
          (row) => row.measure === measure && row.attacker === attacker && row.target === target && row.at_least > 1e-4,
        )
        .map(({ value, share, at_least }) => ({
          ...SERIES,
          value,
          value_to: null,
          count: share * 1e9,
          share,
          at_least,
        })),
    }));
    const what = measure === 'damage' ? 'Wounds removed' : 'Models killed';
    return histogram({
      name: `odds-${measure}-chances`,
      title: `${what} by one attack: the chance of each number`,
      notes: [shown.length < odds.length ? `These are ${shown.length} of the attacks that do most damage.` : ''],
      panels,
      axis: what,
      of: 'attacks',
    });
  });
}

const SERIES = { variant: '', metric: '', side: '', subject: '', per: 'event' } as const;
