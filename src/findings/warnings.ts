import { nearestName } from '../engine/nearest.ts';
import { type Measure, measureName } from '../input/measures.ts';
import { ROUND_FAULT } from '../play/rounds.ts';
import type { VariantTally } from '../play/run-tallies.ts';
import { MOST_KINDS } from '../play/tally.ts';
import { seriesName } from '../play/tally-details.ts';
import { wilson } from '../stats/intervals.ts';
import { byCode } from './metric-rows.ts';

/** Win rates less sure than this, either way, are too rough to print. */
const ROUGH_REACH = 0.05;
const NAMES_LISTED = 5;

const LEFT_OUT = 'Scores, studies and balance tests are judged on the games that ended, which may be unlike the rest.';

const UNUSED = 'No agent ever chose';

const whole = (count: number) => count.toLocaleString('en');
const sum = (terms: readonly number[]) => terms.reduce((total, term) => total + term, 0);

/** What any run's reader should know before trusting its figures, the most serious first. */
export function warningsOf(tallied: readonly VariantTally[], maxSteps: number, poolsVariants = false): string[] {
  const played = tallied.filter(({ tally }) => tally.counts.games > 0);
  const detailed = played.filter((entry) => entry.detailed);
  return [
    ...unfinishedGames(played, maxSteps),
    ...fewGames(poolsVariants ? [] : detailed.map(({ tally }) => tally.counts)),
    ...forbids(detailed),
    ...roundFaults(detailed),
    ...unusedKinds(detailed),
  ];
}

/** An ending or a subject is known only once games are played, so a misspelt one shows as a measure that is always 0. */
export function* unseenWarnings(unseen: readonly Measure[], tallied: readonly VariantTally[]): Iterable<string> {
  const hint = (name: string, known: string[]) => {
    const nearest = known.includes(name) ? undefined : nearestName(name, [...new Set(known)].sort(byCode));
    return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
  };
  for (const measure of unseen) {
    if (measure.given !== undefined) {
      yield `The measure, ${measureName(measure)}, was never above 0, or there was no such game. Check the names under given.`;
    } else if ('ending' in measure) {
      const reasons = tallied.flatMap(({ tally }) => [...tally.endings.keys()]);
      yield `No game ended by "${measure.ending}".${hint(measure.ending, reasons)}`;
    } else if ('metric' in measure) {
      const series = [...new Set(tallied.flatMap(({ tally }) => [...tally.details().series.keys()]))].map(seriesName);
      const subjects = series
        .filter(({ metric, subject }) => metric === measure.metric && subject)
        .map(({ subject }) => subject);
      yield `The measure, ${measureName(measure)}, was 0 in every game. It may be rare, or may never come.${measure.subject ? hint(measure.subject, subjects) : ''}`;
    }
  }
}

/** What the repeats add to the run's own warnings. Those that differ only in their numbers are said once. */
export function warningsOfRepeats(
  repeats: readonly { name: string; run: { warnings: string[] } }[],
  own: readonly string[],
): string[] {
  // Every player leaves some action alone, so one such warning is enough.
  const kindOf = (warning: string) => (warning.startsWith(UNUSED) ? UNUSED : warning.replace(/\d[\d,.]*/g, '0'));
  const isSaid = (warning: string) =>
    own.includes(warning) || (kindOf(warning) === UNUSED && own.some((said) => kindOf(said) === UNUSED));
  const kinds = new Map<string, { text: string; names: string[] }>();
  for (const { name, run } of repeats) {
    for (const text of run.warnings.filter((warning) => !isSaid(warning))) {
      const kind = kinds.get(kindOf(text)) ?? { text, names: [] };
      kinds.set(kindOf(text), { ...kind, names: [...new Set([...kind.names, name])] });
    }
  }
  return [...kinds.values()].map(
    ({ text, names: [first, ...others] }) =>
      `With ${first}: ${text}${others.length > 0 ? ` There is a like warning with ${listed(others)}.` : ''}`,
  );
}

export function listed(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_LISTED).map((name) => `"${name}"`);
  return shown.join(', ') + (names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : '');
}

export function* unfinishedGames(tallied: readonly VariantTally[], maxSteps: number): Iterable<string> {
  const total = (count: 'games' | 'capped' | 'errors') => sum(tallied.map(({ tally }) => tally.counts[count]));
  const outOf = (count: number) => `${whole(count)} of ${whole(total('games'))} games`;
  if (total('errors') > 0) {
    yield `${outOf(total('errors'))} threw an error. They are won by nobody, and left out of the metrics. ${LEFT_OUT}`;
  }
  if (total('capped') > 0) {
    yield `${outOf(total('capped'))} had not ended after ${whole(maxSteps)} steps (maxSteps), ` +
      `and count as capped: won by nobody, and not drawn. ${LEFT_OUT}`;
  }
}

function roundFaults(tallied: readonly VariantTally[]): string[] {
  const [first] = tallied.flatMap(({ tally }) => tally.patternsOf<[string]>(ROUND_FAULT));
  return first === undefined
    ? []
    : [`Some games are left out of the figures by round, because of a fault: ${first[0][0]}`];
}

export function* fewGames(samples: readonly { games: number; wins: readonly number[] }[]): Iterable<string> {
  let worst = { reach: ROUGH_REACH, games: 0 };
  for (const { games, wins } of samples) {
    for (const { low, high } of wins.map((won) => wilson(won, games))) {
      if ((high - low) / 2 > worst.reach) worst = { reach: (high - low) / 2, games };
    }
  }
  if (worst.games === 0) return;
  const games = worst.games === 1 ? '1 game' : `${whole(worst.games)} games`;
  yield `Too few games: from ${games}, a win rate is known only to about ±${Math.round(100 * worst.reach)} points. 2,400 games give ±2.`;
}

function* unusedKinds(tallied: readonly VariantTally[]): Iterable<string> {
  const offered = new Set<string>();
  const taken = new Set<string>();
  for (const { variant, tally } of tallied) {
    for (const [kind, usage] of tally.usage) {
      if (variant.agents.some(({ forbid }, side) => usage.offered[side] > 0 && !forbid?.includes(kind)))
        offered.add(kind);
      if (sum(usage.taken) > 0) taken.add(kind);
    }
  }
  const unused = [...offered].filter((kind) => !taken.has(kind)).sort(byCode);
  if (unused.length > 0) {
    yield `${UNUSED} ${listed(unused)}, though it could. The results say nothing of the rules behind that.`;
  }
  if (tallied.some(({ tally }) => tally.usage.size >= MOST_KINDS)) {
    yield `Only the first ${whole(MOST_KINDS)} kinds of action, by name, are counted. Give the game a "kind" that groups them.`;
  }
}

function* forbids(tallied: readonly VariantTally[]): Iterable<string> {
  const counts = new Map<string, { offered: number; taken: number }>();
  for (const { variant, tally } of tallied) {
    for (const [side, { forbid = [] }] of variant.agents.entries()) {
      for (const kind of forbid) {
        const { offered, taken } = counts.get(kind) ?? { offered: 0, taken: 0 };
        const usage = tally.usage.get(kind);
        counts.set(kind, { offered: offered + (usage?.offered[side] ?? 0), taken: taken + (usage?.taken[side] ?? 0) });
      }
    }
  }
  const known = [...new Set(tallied.flatMap(({ tally }) => [...tally.usage.keys()]))].sort(byCode);
  for (const [kind, { offered, taken }] of counts) {
    const nearest = known.includes(kind) ? undefined : nearestName(kind, known);
    const hint = nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
    if (offered === 0) yield `"${kind}" is forbidden but was never on offer, so forbidding it changed nothing.${hint}`;
    if (taken > 0) yield `"${kind}" is forbidden but was taken ${whole(taken)} times, when nothing else was left.`;
  }
}
