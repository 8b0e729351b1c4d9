import { COMEBACK, type LeadRecord, type Share, STAGES } from '../findings/highlights.ts';
import type { Figure } from '../findings/rows.ts';
import { meanInterval, wilson } from '../stats/intervals.ts';
import { Sample, type Summary } from '../stats/sample.ts';
import type { Course, Lead } from './task.ts';

/** Each team's sides, by number. */
type Teams = readonly (readonly number[])[];

/** The figures of a sample's lead; `undefined` if it could be followed in no game. */
export function leadRecord(
  variant: string,
  sides: readonly string[],
  teams: Teams,
  courses: readonly Course[],
): LeadRecord | undefined {
  const games = courses.flatMap((course) => (course.lead ? { ...course.lead, winner: winnerOf(course, teams) } : []));
  if (games.length === 0) return undefined;
  const stages = Array.from({ length: STAGES + 1 }, (_, stage) => stage);
  const prospects = (team: number, stage: number): Figure => {
    const summary = summaryOf(games.map((game) => game.stages[stage][team]));
    const interval = meanInterval(summary);
    return {
      value: summary.mean,
      low: interval ? Math.max(0, interval.low) : null,
      high: interval ? Math.min(1, interval.high) : null,
    };
  };
  const held = (stage: number) => {
    const led = games.filter(({ leaders }) => leaders[stage] !== null);
    return shareOf(led, ({ leaders, winner }) => leaders[stage] === winner);
  };
  const won = courses.flatMap((course) => deficitOvercome(course, teams) ?? []);
  return {
    variant,
    sampled: courses.length,
    finished: games.length,
    teams: teams.map((team, index) => ({
      sides: team.map((side) => sides[side]),
      prospects: stages.map((stage) => prospects(index, stage)),
    })),
    held: stages.map(held),
    changes: meanChanges(games),
    changed: shareOf(games, ({ changes }) => changes > 0),
    comebacks: shareOf(won, (deficit) => deficit >= COMEBACK),
  };
}

/** How far behind the winner had been; `undefined` unless one team of players won. */
export function deficitOvercome(course: Course, teams: Teams): number | undefined {
  const winner = winnerOf(course, teams);
  return winner === undefined || winner >= teams.length ? undefined : course.lead?.deficits[winner];
}

/** When a lone team loses, its rival has won: the game itself, which follows the teams. */
function winnerOf({ result, winners }: Course, teams: Teams): number | undefined {
  const won = [...teams.keys()].filter((team) => teams[team].some((side) => winners.includes(side)));
  if (teams.length === 1 && won.length === 0 && result !== 'draw') return 1;
  return won.length === 1 ? won[0] : undefined;
}

function meanChanges(games: readonly Lead[]): Figure {
  const summary = summaryOf(games.map(({ changes }) => changes));
  const interval = meanInterval(summary);
  return { value: summary.mean, low: interval ? Math.max(0, interval.low) : null, high: interval?.high ?? null };
}

function summaryOf(values: readonly number[]): Summary {
  const sample = new Sample();
  for (const value of values) sample.add(value);
  return sample.summary();
}

function shareOf<Item>(items: readonly Item[], counts: (item: Item) => boolean): Share {
  const [count, of] = [items.filter(counts).length, items.length];
  return of === 0
    ? { count, of, value: null, low: null, high: null }
    : { count, of, value: count / of, ...wilson(count, of) };
}
