import { defaultKnobs, type Knobs } from '../../engine/script.ts';
import { meanInterval } from '../../stats/intervals.ts';
import type { Summary } from '../../stats/sample.ts';
import { type AgentSpec, agentLabel } from '../spec.ts';
import { type Course, lineupsOf, summarise, type Training, trial, type Version } from './course.ts';
import { trainKnobs } from './knobs.ts';
import { trainNetwork } from './network.ts';

/** What is trained: a script with knobs, or else a network, which may have had some training already. */
export interface Trainee {
  /** By side. */
  start: Version;
  knobs: Knobs;
  isBySide: boolean;
}

export function train(course: Course, { start, knobs, isBySide }: Trainee): Promise<Training> {
  if (Object.keys(knobs).length === 0) return trainNetwork(course, start[course.sides[0]].model);
  const set = start.map(({ use, with: given }) => ({ use, with: { ...defaultKnobs(knobs), ...given } }));
  return trainKnobs(course, { knobs, start: set, isBySide });
}

/** Game by game, how much more `version` scores than `other` does in its place, with `other` on the other sides. */
export async function gainOver(course: Course, isContested: boolean, version: Version, other: Version, games: number) {
  const name = `gain over ${agentLabel(other[0])}`;
  return course.keep(name, async () => {
    const sets = [version, other].map((own) => lineupsOf(course, isContested, own, other));
    const [after, before] = await trial(course, name, sets, games);
    return summarise(after, before);
  });
}

export async function beatsRandom(course: Course, isContested: boolean, version: Version): Promise<boolean> {
  const random = version.map((): AgentSpec => ({ use: 'random' }));
  return isClearGain(await gainOver(course, isContested, version, random, GAMES_AGAINST_RANDOM));
}

export const GAMES_AGAINST_RANDOM = 200;

function isClearGain(gain: Summary): boolean {
  return (meanInterval(gain)?.low ?? 0) > 0;
}
