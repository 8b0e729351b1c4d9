import type { Figure } from '../../findings/rows.ts';
import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatMean, formatNumber, formatShare, type Written } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { type Doubt, hasPrices, type PriceRecord, type UnitPrice } from './record.ts';

const NAMES_LISTED = 6;
/** A misfit surely beyond this is more than a player would put down to luck. */
const POOR_FIT = 0.07;
/** An interval that reaches further than this share of its price either way is too rough to print. */
const ROUGH = 0.25;
/** The share by which a typical army's cost must move to be worth telling. */
const NOTABLE_EXCHANGE = 0.15;

const BARGAIN_NOTE =
  'In each pairing, the bargain is the army that the other table says got more for its points. Under a fair table it scores 50%.';

export function priceView(record: PriceRecord): Omit<StudyView, 'charts'> {
  return {
    question: `What is each unit worth, beside ${record.anchor}?`,
    answer: priceAnswer(record),
    sections: [pricesSection(record), ...confirmationSection(record), ...strongestSection(record), fitSection(record)],
  };
}

/** Costs are exact, so they keep all their digits. */
const points = (cost: number) => (Number.isInteger(cost) ? formatNumber(cost) : String(cost));
const anchorCost = ({ units }: PriceRecord) => points(units.find(({ status }) => status === 'anchor')?.cost ?? 0);
const priceOf = ({ price, ci_low: low, ci_high: high }: UnitPrice) => formatFigure({ value: price, low, high }, false);

const isHarmful = ({ price }: UnitPrice) => price !== null && price < 0;

function isRough({ price, ci_low: low, ci_high: high }: UnitPrice): boolean {
  return price !== null && low !== null && high !== null && (high - low) / 2 > ROUGH * Math.abs(price);
}

function namesOf(units: readonly UnitPrice[]): string {
  const names = units.slice(0, NAMES_LISTED).map(({ unit }) => unit);
  return listed(units.length > NAMES_LISTED ? [...names, `${units.length - NAMES_LISTED} more`] : names);
}

export function priceAnswer(record: PriceRecord): Answer {
  const others = record.units.filter(({ status }) => status !== 'anchor');
  const scale = `${record.anchor} at ${anchorCost(record)}`;
  if (!hasPrices(record)) {
    const headline = `Undetermined: no unit has a price after ${counted(record.search.games, 'game')}`;
    return { headline, detail: doubtNotes(record).join(' ') };
  }
  const evenness = evennessSentence(record);
  if (others.length === 1 && others[0].status === 'priced') {
    const [unit] = others;
    const advice = isRough(unit) ? 'its price is too rough to print' : `the cost to print is ${points(unit.print)}`;
    const headline = `${unit.unit} is worth ${priceOf(unit).full} points, with ${scale}`;
    return { headline, detail: `It costs ${points(unit.cost)} now, and ${advice}. ${evenness}`.trim() };
  }
  const wrong = others.filter(({ fault }) => fault !== undefined);
  const open = others.filter(({ status }) => status === 'undetermined');
  const share = `${formatNumber(wrong.length)} of ${counted(others.length, 'cost')}`;
  const finding = wrong.length === 0 ? 'No cost is' : `${share} ${wrong.length === 1 ? 'is' : 'are'}`;
  const headline = `${finding} clearly wrong, with ${scale}`;
  const unpriced = open.length > 0 ? `${counted(open.length, 'unit is', 'units are')} undetermined.` : '';
  return { headline, detail: [furthestOff(wrong), unpriced, evenness].filter(Boolean).join(' ') };
}

function furthestOff(wrong: readonly UnitPrice[]): string {
  const gap = ({ cost, print }: UnitPrice) => Math.abs(print - cost);
  const [worst] = wrong.filter(({ status }) => status === 'priced').sort((a, b) => gap(b) - gap(a));
  return worst
    ? `Furthest off is ${worst.unit}, which costs ${points(worst.cost)} and is worth ${priceOf(worst).full}.`
    : '';
}

/** A distance between scores, in percentage points. */
function inPoints({ value, low, high }: Figure): Written {
  const scaled = (share: number | null) => (share === null ? null : 100 * share);
  return formatFigure({ value: scaled(value), low: scaled(low), high: scaled(high) }, false);
}

/** Short enough for a chart's title. */
export function evennessFinding({ confirmation }: PriceRecord): string | undefined {
  if (confirmation?.before === undefined || confirmation.after === undefined) return undefined;
  const { before, after, verdict } = confirmation;
  if (verdict === 'undecided') return 'Fresh games do not show that the new table is more even than the old';
  const [was, is] = [before, after].map(({ lopsidedness }) => inPoints(lopsidedness).full);
  return `The new table is ${verdict}: armies of equal points miss 50% by ${is} percentage points, against ${was} before`;
}

function evennessSentence(record: PriceRecord): string {
  const finding = evennessFinding(record);
  return finding === undefined ? '' : `${finding}.`;
}

function doubtNotes(record: PriceRecord): string[] {
  const reasons: Record<Doubt, (names: string) => string> = {
    'few games': () => `The games were too few for ${counted(record.units.length, 'unit')}. Raise games.`,
    'no scale': () =>
      `The games do not show that the anchor, ${record.anchor}, is itself worth anything, so there is no scale. ` +
      'Raise games, choose a stronger anchor, or check that forces names the first side first.',
    'seldom fielded': (names) => `Too few pairings differed in their number of ${names}.`,
    confounded: (names) =>
      `The legal armies never vary ${names} apart from other units, so their worth cannot be split.`,
    worthless: (names) =>
      `The worth of ${names} cannot be told from nothing. A cost above the interval is cut to its top; any other is kept.`,
  };
  return Object.entries(reasons).flatMap(([doubt, reason]) => {
    const units = record.units.filter((unit) => unit.doubt === doubt);
    return units.length > 0 ? reason(namesOf(units)) : [];
  });
}

function worthCell(unit: UnitPrice): string {
  const { status, cost, ci_low: low, ci_high: high } = unit;
  if (status === 'anchor') return points(cost);
  if (status === 'priced' || low === null || high === null) return priceOf(unit).full;
  return `– (${formatMean({ value: high, low, high }).interval || 0})`;
}

function remarkOn(unit: UnitPrice): string {
  const { status, fault, inNumbers } = unit;
  const remarks = [
    status !== 'priced' && status,
    fault,
    isHarmful(unit) && 'does harm',
    isRough(unit) && 'rough',
    inNumbers && `${inNumbers} in numbers`,
  ];
  return remarks.filter(Boolean).join(', ');
}

function pricesSection(record: PriceRecord): Section {
  const isPriced = hasPrices(record);
  const columns = [
    { head: 'Unit', name: true },
    { head: 'Cost now' },
    { head: 'Worth (95% interval)' },
    { head: 'Print' },
    { head: 'Note', name: true, optional: true },
  ];
  const rows = record.units.map((unit) => [
    unit.unit,
    points(unit.cost),
    worthCell(unit),
    isPriced ? points(unit.print) : '–',
    remarkOn(unit),
  ]);
  return { heading: 'Prices', table: { columns, rows }, notes: isPriced ? [...priceNotes(record)] : [] };
}

function* priceNotes(record: PriceRecord): Iterable<string> {
  const { units, table, budget, anchor, confirmation } = record;
  yield* doubtNotes(record);
  if (units.some(isRough)) yield 'A rough price needs more games before it is printed.';
  if (units.some(isHarmful)) {
    yield `An army is better off without ${namesOf(units.filter(isHarmful))}, even for free. No cost can mend that.`;
  }
  const rate = confirmation?.before?.exchangeRate ?? 1;
  if (Math.abs(rate - 1) > NOTABLE_EXCHANGE) {
    yield `Keeping the cost of ${anchor} changes the size of the game: what ${points(budget)} points bought now costs ` +
      `about ${points(Number((rate * budget).toPrecision(2)))}. To keep the size, choose an anchor that is less of an outlier.`;
  }
  yield `The Print column is in price-table.csv, which can be loaded as the parameter ${table}.`;
}

function confirmationSection({ confirmation, budget }: PriceRecord): Section[] {
  if (confirmation === undefined) return [];
  const columns = [
    { head: 'Table', name: true },
    { head: 'Lopsidedness (95% interval)' },
    { head: "Bargain's score" },
    { head: 'Pairings', optional: true },
    { head: 'Games', optional: true },
  ];
  const { before, after, verdict } = confirmation;
  const trials = Object.entries(
    verdict === 'unchanged' ? { 'These costs': after } : { 'Old costs': before, 'New costs': after },
  );
  const rows = trials.map(([name, trial]) => {
    if (trial === undefined) return [name, '–', '–', '0', '0'];
    const { lopsidedness, bargain, pairings, games } = trial;
    const scored = bargain ? formatFigure(bargain, true).full : '–';
    return [name, inPoints(lopsidedness).full, scored, formatNumber(pairings), formatNumber(games)];
  });
  const notes = [
    `Fresh random armies of up to ${points(budget)} points met on fresh seeds. Lopsidedness is the typical distance of ` +
      "an army's score from 50%, in percentage points, with the luck of the dice and the edge of the seat taken out.",
    ...(before?.bargain || after?.bargain ? [BARGAIN_NOTE] : []),
    ...trials.flatMap(([name, trial]) => (trial ? [] : `${name} allow no two armies that spend about the budget.`)),
  ];
  return [{ heading: 'How lopsided are games of equal points?', table: { columns, rows }, notes }];
}

function strongestSection({ strongest }: PriceRecord): Section[] {
  if (strongest === undefined) return [];
  const { counts, cost, score, opponents, candidates } = strongest;
  const army = listed(counts.map(([unit, count]) => `${formatNumber(count)} × ${unit}`));
  const standing = (score.low ?? 0) > 0.5 ? '' : ', so no army was found that clearly beats them';
  const notes = [
    `${army}, for ${points(cost)} points. It scored ${formatFigure(score, true).full} against ` +
      `${counted(opponents, 'fresh random army', 'fresh random armies')} of equal points${standing}. ` +
      `It was the best of ${formatNumber(candidates)} tried; a stronger one may exist.`,
  ];
  return [{ heading: 'The strongest army found at the new prices', notes }];
}

function fitSection({ search, misfit, firstSeat, units }: PriceRecord): Section {
  const notes = [
    `The search played ${counted(search.games, 'game')}: ${counted(search.pairings, 'pairing')} of random armies, ` +
      `in both seatings, over ${counted(search.rounds, 'round')}.`,
  ];
  if (firstSeat !== undefined)
    notes.push(`The fit allows for the first seat, which scores about ${formatShare(firstSeat)}.`);
  if (misfit !== undefined) {
    const isPoor = (misfit.low ?? 0) > POOR_FIT;
    const verdict = isPoor ? ' That is a poor fit: what a unit is worth depends on its company or its opponent.' : '';
    notes.push(
      `Adding up prices misses a pairing's true score by ${inPoints(misfit).full} percentage points.${verdict}`,
    );
  }
  const [gaining, fading] = ['gains', 'fades'].map((way) => units.filter(({ inNumbers }) => inNumbers === way));
  if (gaining.length > 0)
    notes.push(`Each further copy of ${namesOf(gaining)} is worth more: consider a limit or a rising cost.`);
  if (fading.length > 0)
    notes.push(`Each further copy of ${namesOf(fading)} is worth less, so the first is a bargain.`);
  return { heading: 'How well one price for each unit fits', notes: [notes.join(' ')] };
}
