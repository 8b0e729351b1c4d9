import type { Key } from '../../engine/dice.ts';
import { Sample, type Summary } from '../../stats/sample.ts';
import type { AgentSpec } from '../spec.ts';
import type { Lineup, Task, TaskResult } from './tasks.ts';

/** Work is always cut into this many tasks, whatever the number of workers, so that the result never depends on it. */
export const SHARES = 8;

/** Where the games of one training are played, on one variant. */
export interface TaskRunner {
  /** Names its dice. Trainings of different names are independent. */
  name: string;
  key: Key;
  run(tasks: Task[]): Promise<TaskResult[]>;
  /**
   * Gives what `work` gave under this name before, if the run was resumed since. It must be plain JSON. What `work`
   * itself kept is then forgotten.
   */
  keep<Value>(name: string, work: () => Promise<Value>): Promise<Value>;
}

/** What a training is to do. */
export interface Course extends TaskRunner {
  /** The budget. */
  games: number;
  /** By side: who plays where the trainee does not, and what is forbidden there. */
  seats: readonly AgentSpec[];
  /** The sides that it learns to play. */
  sides: readonly number[];
  /** Whether it meets versions of itself on those sides, or else `seats`. */
  isSelfPlay: boolean;
}

/** A player: its agent on each side. */
export type Version = AgentSpec[];

export interface Training {
  /** In order, from before the first game to the result. */
  versions: { games: number; version: Version }[];
  /** Whether the sides play against one another. If not, the trainee takes all its sides at once. */
  isContested: boolean;
}

/** A game does not say whether it is co-operative, but it shows. Nothing but draws is no sign of it. */
export function seemsContested({ isUneven, isShared }: TaskResult): boolean {
  return isUneven || !isShared;
}

/** The trainee on each of its sides in turn, against `rival` on its other sides, or else the course's own seats. */
export function lineupsOf(course: Course, isContested: boolean, trainee: Version, rival?: Version): Lineup[] {
  const groups = isContested ? course.sides.map((side) => [side]) : [[...course.sides]];
  return groups.map((sides) => ({
    sides,
    agents: course.seats.map((seat, side) => {
      const agent = sides.includes(side) ? trainee[side] : course.sides.includes(side) && rival?.[side];
      return agent ? { ...agent, forbid: seat.forbid ?? agent.forbid } : seat;
    }),
  }));
}

/** Plays each set of lineups on the same dice, for at least `games` games with every lineup playing equally often. */
export async function trial(course: Course, name: string, sets: Lineup[][], games: number): Promise<TaskResult[]> {
  const rounds = Math.ceil(games / sets[0].length);
  const shares = Math.min(SHARES, rounds);
  const start = (share: number) => Math.floor((rounds * share) / shares) * sets[0].length;
  const dice = `${course.name} ${name}`;
  const results = await course.run(
    sets.flatMap((lineups) =>
      Array.from(
        { length: shares },
        (_, at): Task => ({ kind: 'trial', dice, lineups, from: start(at), to: start(at + 1) }),
      ),
    ),
  );
  return sets.map((_, index) => results.slice(index * shares, (index + 1) * shares).reduce(merge));
}

function merge(a: TaskResult, b: TaskResult): TaskResult {
  const usage = new Map(a.usage.map((row) => [row[0], row]));
  for (const [kind, sum, squares] of b.usage) {
    const [, sumBefore = 0, squaresBefore = 0] = usage.get(kind) ?? [];
    usage.set(kind, [kind, sumBefore + sum, squaresBefore + squares]);
  }
  return {
    scores: [...a.scores, ...b.scores],
    isUneven: a.isUneven || b.isUneven,
    isShared: a.isShared || b.isShared,
    steps: a.steps + b.steps,
    usage: [...usage.values()],
  };
}

/** The scores of one trial or, game by game, how far they exceed those of another. Games that threw are left out. */
export function summarise({ scores }: TaskResult, baseline?: TaskResult): Summary {
  const sample = new Sample();
  for (const [game, score] of scores.entries()) {
    const other = baseline === undefined ? 0 : baseline.scores[game];
    if (score !== null && other !== null) sample.add(score - other);
  }
  return sample.summary();
}
