// What fresh games made of the new costs, and how the prices were found.

import { listText } from '../../armies/catalogue.ts';
import type { Figure } from '../../findings/rows.ts';
import type { Section } from '../../report/content.ts';
import { counted, formatFigure, formatGiven, formatShare } from '../../report/numbers.ts';
import { isOffered, type PriceRecord, type StrongestArmy, type Trial } from './record.ts';

const score = (figure: Figure) => formatFigure(figure, true).full;

/** A distance between scores, in percentage points. */
function distance({ value, low, high }: Figure): string {
  const scaled = (share: number | null) => (share === null ? null : 100 * share);
  return formatFigure({ value: scaled(value), low: scaled(low), high: scaled(high) }, false).full;
}

/** Whether the limit that was tried clearly weakened the strongest army. */
function isCured({ limit, strongest }: PriceRecord): boolean {
  return limit !== undefined && (limit.strongest.score.high ?? 1) < (strongest?.score.value ?? 0);
}

function evennessFinding({ confirmation, seating }: PriceRecord): string | undefined {
  if (confirmation?.before === undefined || confirmation.after === undefined) return undefined;
  const { verdict } = confirmation;
  const armies = seating === 'alone' ? 'parties' : 'armies';
  if (verdict === 'undecided') return `Fresh games do not show whether the new costs make random ${armies} more even`;
  return `In fresh games, the new costs make random ${armies} of equal points ${verdict}`;
}

export function strongestFinding({
  strongest,
  strongestBefore,
  seating,
  confirmation,
}: PriceRecord): string | undefined {
  if (strongest === undefined) return undefined;
  const usual = (trial?: Trial) =>
    seating === 'alone' && trial?.scores ? `, where a random party scores ${score(trial.scores[0][1])}` : '';
  const now = `The strongest list found scores ${score(strongest.score)}${seating === 'alone' ? usual(confirmation?.after) : ' against random ones'}`;
  return strongestBefore
    ? `${now}. At the old costs, the strongest scored ${score(strongestBefore.score)}${usual(confirmation?.before)}`
    : now;
}

/** For the answer. */
export function checkSentences(record: PriceRecord): string[] {
  const { limit } = record;
  const cure =
    limit && isCured(record) ? `Set the max of ${limit.unit} to ${limit.max} to weaken it further` : undefined;
  return [evennessFinding(record), strongestFinding(record), cure].flatMap((finding) => (finding ? `${finding}.` : []));
}

export function checkSections(record: PriceRecord): Section[] {
  return [...strongestSection(record), ...evennessSection(record), methodSection(record)];
}

/** Each army that a hunt found, with the name of the costs that it was bought at. */
export function strongestArmies({
  strongest,
  strongestBefore,
  limit,
  confirmation,
}: PriceRecord): [string, StrongestArmy][] {
  const all: [string, StrongestArmy | undefined][] = [
    ['Old costs', strongestBefore],
    [confirmation?.verdict === 'unchanged' ? 'These costs' : 'New costs', strongest],
    [`At most ${limit?.max} ${limit?.unit}`, limit?.strongest],
  ];
  return all.flatMap(([name, army]): [string, StrongestArmy][] => (army ? [[name, army]] : []));
}

function strongestSection(record: PriceRecord): Section[] {
  const { strongest, limit, seating } = record;
  if (strongest === undefined || !isOffered(record)) return [];
  const columns = [
    { head: 'With', name: true },
    { head: 'Score (95% interval)' },
    { head: 'The strongest list found', name: true },
  ];
  const rows = strongestArmies(record).map(([name, army]) => [name, score(army.score), listText(army.counts)]);
  const against = seating === 'alone' ? '' : ' against random lists of equal points, where 50% is even';
  const notes = [`Each list was scored in fresh games${against}. A stronger list may exist.`];
  if (limit !== undefined) {
    const rule = `a max of ${limit.max} for ${limit.unit}`;
    notes.push(
      isCured(record)
        ? `The new prices leave this list far ahead, but a limit cuts it: set ${rule}.`
        : `The new prices leave this list far ahead, and ${rule} was not shown to help. Look at what its units do together.`,
    );
  }
  return [{ heading: 'Can a clever list break it?', table: { columns, rows }, notes }];
}

function evennessSection({ confirmation, budget, seating }: PriceRecord): Section[] {
  if (confirmation === undefined) return [];
  const { before, after, verdict } = confirmation;
  const trials = Object.entries(
    verdict === 'unchanged' ? { 'These costs': after } : { 'Old costs': before, 'New costs': after },
  );
  const row = (name: string, cell: (trial: Trial) => string) => [
    name,
    ...trials.map(([, trial]) => (trial ? cell(trial) : '–')),
  ];
  const factions = (after ?? before)?.scores?.map(([faction]) => faction) ?? [];
  const rows = [
    ...factions.map((faction) =>
      row(faction === '' ? 'A random party scores' : `${faction} scores`, ({ scores }) => {
        const found = scores?.find(([name]) => name === faction);
        return found ? score(found[1]) : '–';
      }),
    ),
    row('What the choice of list is worth', ({ lopsidedness }) => distance(lopsidedness)),
  ];
  const columns = [{ head: 'With random lists', name: true }, ...trials.map(([head]) => ({ head }))];
  const example =
    seating === 'alone'
      ? 'a typical party scores 10 above or below the average'
      : 'a typical pair of lists stands at 60% to 40%';
  const notes = [
    `Fresh random lists of ${formatGiven(budget)} points played at each set of costs. The last row is in percentage ` +
      `points, and 0 is perfect: 10 means that ${example} before any die is rolled.`,
    ...trials.flatMap(([name, trial]) => (trial ? [] : `${name} gave too few legal lists or finished games to judge.`)),
  ];
  return [{ heading: 'Are lists of equal points even?', table: { columns, rows }, notes }];
}

function methodSection({ search, misfit, firstSeat, seating }: PriceRecord): Section {
  const hunts = search.hunts
    ? `, and ${counted(search.hunts, 'hunt')} for the lists that the prices so far favoured`
    : '';
  const notes = [
    `The prices rest on ${counted(search.games, 'game')}: ${counted(search.rounds, 'round')} of random armies${hunts}. ` +
      'Games that failed or were capped are left out. A cost is kept if it lies within its interval, or very near its price.',
    seating === 'fixed' && 'The armies never swapped seats, so a faction that has a better seat pays for it.',
    firstSeat !== undefined &&
      `The armies swapped seats. Between equal armies, the first seat scores about ${formatShare(firstSeat)}.`,
    misfit !== undefined &&
      `Adding up prices misses the true score of a typical game by ${distance(misfit)} percentage points.`,
  ];
  return { heading: 'How the prices were found', notes: [notes.filter(Boolean).join(' ')], isMethod: true };
}
