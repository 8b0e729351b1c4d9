// The answer and the points list. The cost to print comes first, and the method last.

import type { Figure } from '../../findings/rows.ts';
import type { Answer } from '../../report/answer.ts';
import type { Section, StudyView } from '../../report/content.ts';
import { counted, formatFigure, formatGiven, formatMean, formatNumber } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import { reachesOf } from './appraise.ts';
import { checkSections, checkSentences } from './checks-view.ts';
import { type Doubt, hasPrices, isOffered, type PriceRecord, type UnitPrice } from './record.ts';

const NAMES_LISTED = 6;
/** An interval that reaches further than this share of its price either way is rough. */
const ROUGH = 0.2;
/** The advice on more games aims at this. */
const CLOSE = 0.1;
/** The share by which a typical army's cost must move to be worth telling. */
const NOTABLE_EXCHANGE = 0.15;

export function priceView(record: PriceRecord): Omit<StudyView, 'charts'> {
  return {
    question: 'What should each unit cost?',
    answer: priceAnswer(record),
    sections: [...listSections(record), ...adviceSection(record), ...formulaSection(record), ...checkSections(record)],
  };
}

const inPoints = (figure: Figure) => formatFigure(figure, false).full;
const priceOf = ({ price, ci_low: low, ci_high: high }: UnitPrice) => inPoints({ value: price, low, high });
const isHarmful = ({ price }: UnitPrice) => price !== null && price < 0;
const isChanged = ({ cost, print }: UnitPrice) => cost !== print;

function roughOf({ units }: PriceRecord): UnitPrice[] {
  const reaches = reachesOf(units);
  return units.filter((_, item) => reaches[item] > ROUGH);
}

function namesOf(units: readonly UnitPrice[]): string {
  const names = units.slice(0, NAMES_LISTED).map(({ unit }) => unit);
  return listed(units.length > NAMES_LISTED ? [...names, `${units.length - NAMES_LISTED} more`] : names);
}

function scaleSentence({ anchor, units }: PriceRecord): string {
  const cost = units.find(({ status }) => status === 'anchor')?.cost ?? 0;
  return anchor === ''
    ? "The units' costs keep about the same total."
    : `${anchor} sets the scale, at ${formatGiven(cost)}.`;
}

export function priceAnswer(record: PriceRecord): Answer {
  const others = record.units.filter(({ status }) => status !== 'anchor');
  if (!hasPrices(record)) {
    const headline = `Undetermined: no unit has a price after ${counted(record.search.games, 'game')}`;
    return { headline, detail: doubtNotes(record).join(' ') };
  }
  if (!isOffered(record)) {
    const detail =
      'The best prices that were found made fresh armies of equal points less even than the old costs did, so no new ' +
      'table is offered. What these units are worth does not add up to one price for each.';
    return { headline: 'Keep the old costs', detail };
  }
  const changed = others.filter(isChanged);
  const once = others.filter(({ copies }) => copies !== undefined);
  const rough = roughOf(record);
  const open = others.filter(({ worth, copies }) => worth === null && copies === undefined);
  const single = others.length === 1 ? others : changed.length === 1 ? changed : [];
  const sentences = [
    changed.length > 1 && `The largest change is ${changeOf(furthestOff(changed))}.`,
    ...single.map((unit) => unit.price !== null && `It is worth ${priceOf(unit)}.`),
    ...once.map(firstCopyNote),
    open.length > 0 && `${namesOf(open)} could not be priced.`,
    rough.length > 0 &&
      `${counted(rough.length, 'price is', 'prices are')} still rough: play more games before you print.`,
    ...checkSentences(record),
    scaleSentence(record),
  ];
  const headline =
    changed.length > 0 ? changeHeadline(others, changed) : keepHeadline(others, once, rough.length + open.length > 0);
  return { headline, detail: sentences.filter(Boolean).join(' ') };
}

function changeHeadline(others: readonly UnitPrice[], changed: readonly UnitPrice[]): string {
  if (changed.length > 1) {
    return `Change ${changed.length === others.length ? 'all' : `${formatNumber(changed.length)} of the`} ${counted(others.length, 'cost')}`;
  }
  const [{ unit, cost, print }] = changed;
  return `Print ${unit} at ${formatGiven(print)} in place of ${formatGiven(cost)}`;
}

function keepHeadline(others: readonly UnitPrice[], once: readonly UnitPrice[], isUnsure: boolean): string {
  if (once.length > 0) return `No one price fits ${namesOf(once)}: only the first copy is worth much`;
  if (isUnsure) return 'Undecided: these games show no cost to be wrong';
  return others.length === 1 ? `Keep ${others[0].unit} at ${formatGiven(others[0].cost)}` : 'Keep every cost as it is';
}

const furthestOff = (changed: readonly UnitPrice[]) =>
  changed.toSorted((a, b) => Math.abs(b.print - b.cost) - Math.abs(a.print - a.cost))[0];
const changeOf = ({ unit, cost, print }: UnitPrice) => `${unit}, from ${formatGiven(cost)} to ${formatGiven(print)}`;

function doubtNotes(record: PriceRecord): string[] {
  const setter =
    record.anchor === ''
      ? 'more units make an army stronger'
      : `the anchor, ${record.anchor}, is itself worth anything`;
  const remedy =
    record.seating === 'alone'
      ? 'give a budget at which the game is neither sure nor hopeless'
      : 'check that forces names the first side first';
  const reasons: Record<Doubt, (units: UnitPrice[]) => string> = {
    'few games': () => `The games that ended were too few for ${counted(record.units.length, 'unit')}. Raise games.`,
    'no scale': () =>
      `The games do not show that ${setter}, so there is no scale. Raise games, ${record.anchor && 'choose a stronger anchor, '}or ${remedy}.`,
    'seldom fielded': (units) => `Too few legal armies differed in their number of ${namesOf(units)}.`,
    unfinished: (units) =>
      `Games with ${namesOf(units)} nearly always failed or were capped, so they say nothing of worth.`,
    confounded: (units) =>
      `The legal armies never vary ${namesOf(units)} apart from other units, so their worth cannot be split.`,
    worthless: (units) =>
      `The worth of ${namesOf(units)} cannot be told from nothing. A cost that is clearly too high is cut to the top of the interval; any other is kept.`,
    'first copy': (units) => `No one price fits ${namesOf(units)}, so the tables keep the old cost.`,
  };
  return Object.entries(reasons).flatMap(([doubt, reason]) => {
    const units = record.units.filter((unit) => unit.doubt === doubt);
    return units.length > 0 ? reason(units) : [];
  });
}

function firstCopyNote({ unit, copies }: UnitPrice): string {
  if (copies === undefined) return '';
  return (
    `The first ${unit} in an army is worth ${inPoints(copies.first)}, and each further one ${inPoints(copies.later)}. ` +
    `Set its max to 1, and it can cost about ${formatFigure(copies.first, false).value}.`
  );
}

/** The units by faction, and then the upgrades. */
export function pointsList({ units }: PriceRecord): [group: string, units: UnitPrice[]][] {
  const groups = new Map<string, UnitPrice[]>();
  const hasFactions = units.some(({ kind, faction }) => kind === 'unit' && faction);
  for (const unit of units) {
    const group = unit.kind === 'upgrade' ? 'upgrades' : unit.faction || (hasFactions ? 'any faction' : '');
    groups.set(group, [...(groups.get(group) ?? []), unit]);
  }
  return [...groups];
}

function listSections(record: PriceRecord): Section[] {
  const isListed = isOffered(record);
  const rough = roughOf(record);
  return pointsList(record).map(([group, units]) => {
    const columns = [
      { head: units[0].kind === 'upgrade' ? 'Upgrade' : 'Unit', name: true },
      { head: 'Old cost' },
      { head: 'New cost' },
      { head: 'Worth (95% interval)' },
      { head: 'Finding', name: true, optional: true },
    ];
    const rows = units.map((unit) => [
      unit.unit,
      formatGiven(unit.cost),
      isListed && unit.worth !== null ? formatGiven(unit.print) : '–',
      worthCell(unit),
      `${findingOf(unit)}${rough.includes(unit) ? '; rough' : ''}`,
    ]);
    return {
      heading: `${isListed ? 'Points list' : 'Prices'}${group && `: ${group}`}`,
      table: { columns, rows },
      isPointsList: isListed,
    };
  });
}

function worthCell(unit: UnitPrice): string {
  const { status, cost, ci_low: low, ci_high: high } = unit;
  if (status === 'anchor') return formatGiven(cost);
  if (status === 'priced' || low === null || high === null) return priceOf(unit);
  return `– (${formatMean({ value: high, low, high }).interval || 0})`;
}

function findingOf(unit: UnitPrice): string {
  const { status, fault, cost, print } = unit;
  if (status === 'anchor') return 'sets the scale';
  if (unit.copies !== undefined) return 'set max to 1';
  const way = print < cost || fault === 'too dear' ? 'too expensive' : 'too cheap';
  if (isHarmful(unit)) return 'does harm';
  if (fault !== undefined) return way;
  if (isChanged(unit)) return `probably ${way}`;
  return unit.worth === null ? 'no price' : 'keep';
}

function adviceSection(record: PriceRecord): Section[] {
  return hasPrices(record) ? [{ heading: 'Before you print', notes: [...advice(record)] }] : [];
}

function* advice(record: PriceRecord): Iterable<string> {
  const { units, table, budget, anchor, confirmation, search, sheets, partnerships = [] } = record;
  yield* doubtNotes(record);
  const rough = roughOf(record);
  if (rough.length > 0) {
    const reaches = reachesOf(units)
      .filter((reach) => reach > ROUGH)
      .sort((a, b) => a - b);
    const needed = Number((search.games * (reaches[reaches.length >> 1] / CLOSE) ** 2).toPrecision(1));
    yield `The price of ${namesOf(rough)} is rough: its interval reaches more than 20% either way. To narrow that to ` +
      `about 10%, set games to ${formatNumber(needed)}.`;
  }
  if (units.some(isHarmful)) {
    yield `An army is better off without ${namesOf(units.filter(isHarmful))}, even for free. No cost can mend that.`;
  }
  for (const { unit: upgrade, on = [] } of units) {
    for (const { unit, there, elsewhere } of on) {
      yield `${upgrade} is worth ${inPoints(there)} on ${unit}, and ${inPoints(elsewhere)} on other units. Consider ` +
        `a row of its own for ${unit}.`;
    }
  }
  const [gaining, fading] = ['gains', 'fades'].map((way) => units.filter(({ inNumbers }) => inNumbers === way));
  if (gaining.length > 0)
    yield `Each further copy of ${namesOf(gaining)} is worth more. The price is an average: consider a max.`;
  if (fading.length > 0)
    yield `Each further copy of ${namesOf(fading)} is worth less. The price is an average, so the first is a bargain.`;
  for (const { units: names, extra } of partnerships) {
    const [value, low, high] = [extra.value, extra.low, extra.high].map((points) => Math.abs(points ?? 0));
    const size = inPoints({ value, low: Math.min(low, high), high: Math.max(low, high) });
    yield `${listed(names)} are worth ${size} ${(extra.value ?? 0) > 0 ? 'more' : 'less'} as a pair than apart. Their prices are averages.`;
  }
  const rate = confirmation?.before?.exchangeRate ?? 1;
  if (anchor !== '' && Math.abs(rate - 1) > NOTABLE_EXCHANGE) {
    yield `Keeping the cost of ${anchor} changes the size of the game: what ${formatGiven(budget)} points bought now costs ` +
      `about ${formatGiven(Number((rate * budget).toPrecision(2)))}. To keep the size, leave anchor out.`;
  }
  if (!isOffered(record)) return;
  const upgrades = sheets?.upgrades ? ', and price-upgrades.csv that of the upgrades' : '';
  yield sheets === undefined
    ? `price-table.csv holds the new costs of ${table}.`
    : `points-list.csv is this list. price-table.csv is your whole table of ${table}, with the new costs${upgrades}.`;
}

function formulaSection({ formula }: PriceRecord): Section[] {
  const heading = 'A formula for new units';
  if (typeof formula !== 'object')
    return formula === undefined ? [] : [{ heading, notes: [`There is none. ${formula}`] }];
  const { terms, units, miss, missOfMean } = formula;
  const rows = terms.map(({ term, points, ci_low: low, ci_high: high }) => [
    term === 'base' ? 'Every unit' : `Each point of ${term}`,
    inPoints({ value: points, low, high }),
  ]);
  const short = (points: number) => formatGiven(Number(points.toPrecision(3)));
  const sum = terms.map(({ term, points }, at) =>
    at === 0 ? short(points) : `${points < 0 ? '−' : '+'} ${short(Math.abs(points))} × ${term.replaceAll('*', '×')}`,
  );
  const [worst] = units.toSorted((a, b) => Math.abs(b.price - b.predicted) - Math.abs(a.price - a.predicted));
  const about = (points: number) => formatGiven(Number(points.toPrecision(2)));
  const notes = [
    `cost = ${sum.join(' ')}`,
    `To test it, each of the ${counted(units.length, 'unit')} was predicted by a formula that was fitted without it. The ` +
      `predictions miss by ${about(miss)} points on average; guessing the average price misses by ${about(missOfMean)}. ` +
      `The worst is ${worst.unit}, predicted at ${short(worst.predicted)} and worth ${short(worst.price)}.` +
      (miss < missOfMean ? '' : ' These stats do not explain the prices, so do not use this formula.'),
  ];
  return [{ heading, table: { columns: [{ head: 'For', name: true }, { head: 'Add (95% interval)' }], rows }, notes }];
}
