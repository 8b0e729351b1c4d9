import { deriveKey, KeyedDice } from '../../engine/dice.ts';
import type { NumberParam } from '../../engine/params.ts';
import type { Knobs, KnobValues } from '../../engine/script.ts';
import {
  type Course,
  lineupsOf,
  SHARES,
  seemsContested,
  summarise,
  type Training,
  trial,
  type Version,
} from './course.ts';
import type { Lineup, Task } from './tasks.ts';

const STAGES = 8;
const MOST_STEPS_A_STAGE = 8;
const MOST_NUDGES_A_TASK = 12;
/** How far a knob is nudged each way, as a share of its range, at the start and at the end. */
const NUDGE = { first: 0.16, last: 0.08 };
/** How far a knob then moves for each standard error of evidence, in nudges. */
const PACE = { first: 0.35, last: 0.15 };
const MOST_EVIDENCE = 3;
/** An option's lead over the others is capped at less than two nudges, so that they are still tried. */
const MOST_LEAD = 0.15;
/** The share of the budget that checks the result against the start. */
const CHECK = 0.1;

/** One direction of the search: a number's place in its range, from 0 to 1, or the standing of one option of a choice. */
interface Axis {
  start: number;
  most: number;
  /** A smaller nudge might not reach the next whole number. */
  leastNudge: number;
}

/** Maps a script's knobs to places on axes, and back. */
class KnobSpace {
  readonly axes: Axis[] = [];
  private readonly start: KnobValues;
  private readonly readers: [string, (place: readonly number[]) => KnobValues[string]][] = [];

  constructor(knobs: Knobs, start: KnobValues) {
    this.start = start;
    for (const [name, knob] of Object.entries(knobs)) {
      const first = this.axes.length;
      if (knob.kind === 'bool' || knob.kind === 'choice') {
        const options = knob.kind === 'bool' ? [false, true] : knob.choices;
        for (const option of options) {
          this.axes.push({ start: option === start[name] ? MOST_LEAD : 0, most: MOST_LEAD, leastNudge: 0 });
        }
        this.readers.push([
          name,
          (place) => {
            const standings = place.slice(first, first + options.length);
            return options[standings.indexOf(Math.max(...standings))];
          },
        ]);
      } else if (knob.min === undefined || knob.min !== knob.max) {
        const { axis, valueAt } = scaleOf(knob, Number(start[name]));
        this.axes.push(axis);
        this.readers.push([name, (place) => valueAt(place[first])]);
      }
    }
  }

  valuesAt(place: readonly number[]): KnobValues {
    return { ...this.start, ...Object.fromEntries(this.readers.map(([name, read]) => [name, read(place)])) };
  }
}

/** Even near zero and by ratios further out, since a weight of 0.1 in a range up to 10 must be nudged by little. */
function scaleOf(knob: NumberParam, start: number): { axis: Axis; valueAt(place: number): number } {
  const reach = 3 * (Math.abs(start) || 1);
  const { min = start - reach, max = start + reach } = knob;
  const unit = Math.max(Math.abs(start), (max - min) / 20);
  const [low, high] = [min, max].map((value) => Math.asinh(value / unit));
  const placeOf = (value: number) => (Math.asinh(value / unit) - low) / (high - low);
  const digits = Math.max(0, Math.ceil(2 - Math.log10(Math.min(unit, max - min))));
  return {
    axis: {
      start: placeOf(start),
      most: 1,
      leastNudge: knob.kind === 'int' ? 0.6 * (placeOf(start + 1) - placeOf(start)) : 0,
    },
    valueAt(place) {
      const value = unit * Math.sinh(low + place * (high - low));
      return Math.min(max, Math.max(min, Number(value.toFixed(knob.kind === 'int' ? 0 : Math.min(digits, 20))))) || 0;
    },
  };
}

export interface KnobCourse {
  knobs: Knobs;
  /** By side: the script, with every knob set. */
  start: Version;
  /** Whether each side gets values of its own. */
  isBySide: boolean;
}

/**
 * Improves a script's knobs by simultaneous perturbation (SPSA): all are nudged at once, both ways, on the same dice.
 * The rival is drawn from all earlier versions, so that the search cannot go in circles.
 */
export async function trainKnobs(course: Course, { knobs, start, isBySide }: KnobCourse): Promise<Training> {
  const spaces = start.map((agent) => new KnobSpace(knobs, agent.with ?? {}));
  const versionAt = (places: number[][]) =>
    start.map((agent, side) => ({ ...agent, with: spaces[side].valuesAt(places[side]) }));
  const isContested = await course.keep('contested', async () => {
    const [played] = await trial(course, 'first look', [lineupsOf(course, false, start)], 16);
    return seemsContested(played);
  });
  const stageGames = (course.games * (1 - CHECK)) / STAGES;
  const seats = lineupsOf(course, isContested, start).length;
  const steps = Math.max(1, Math.min(MOST_STEPS_A_STAGE, Math.floor(stageGames / (4 * SHARES * seats))));
  const versions = [{ games: 0, version: start }];
  let places = spaces.map(({ axes }) => axes.map((axis) => axis.start));

  for (let stage = 0; stage < STAGES; stage++) {
    const pool = versions.map(({ version }) => version);
    const path = await course.keep(`stage ${stage}`, async () => {
      const passed = [places];
      for (let step = stage * steps; step < (stage + 1) * steps; step++) {
        const progress = step / (STAGES * steps);
        // Sides first learn together, since what they have in common is then found with all their games.
        const isApart = isBySide && isContested && progress >= 0.25;
        const search = { course, isContested, spaces, versionAt, pool, progress, isApart };
        passed.push(await stepFrom(passed[passed.length - 1], `step ${step}`, stageGames / steps, search));
      }
      return passed.slice(1);
    });
    places = path[path.length - 1];
    const mean = places.map((own, side) => own.map((_, axis) => average(path.map((passed) => passed[side][axis]))));
    versions.push({ games: Math.round(stageGames * (stage + 1)), version: versionAt(mean) });
  }

  const last = versions[STAGES];
  const isBetter = await course.keep('check', async () => {
    const rival = course.isSelfPlay ? start : undefined;
    const sets = [last.version, start].map((version) => lineupsOf(course, isContested, version, rival));
    const [after, before] = await trial(course, 'check', sets, (course.games * CHECK) / 2);
    const { count, mean, variance } = summarise(after, before);
    return mean > Math.sqrt(variance / count);
  });
  versions[STAGES] = { games: course.games, version: isBetter ? last.version : start };
  return { versions, isContested };
}

interface Search {
  course: Course;
  isContested: boolean;
  spaces: KnobSpace[];
  versionAt(places: number[][]): Version;
  pool: Version[];
  /** From 0 to 1. */
  progress: number;
  isApart: boolean;
}

async function stepFrom(places: number[][], name: string, games: number, search: Search): Promise<number[][]> {
  const { course, isContested, spaces, versionAt, pool, progress, isApart } = search;
  const between = ({ first, last }: typeof NUDGE) => first + (last - first) * progress;
  const dice = new KeyedDice(deriveKey(course.key, `${course.name} ${name}`));
  const nudgeOf = (side: number, axis: number) => Math.max(between(NUDGE), spaces[side].axes[axis].leastNudge);
  const seats = lineupsOf(course, isContested, pool[0]).length;
  const shares = Math.max(1, Math.min(SHARES, Math.round(games / 2 / seats)));
  const gamesEach = Math.max(1, Math.round(games / 2 / shares / seats)) * seats;

  const plans = Array.from({ length: shares }, () =>
    Array.from({ length: Math.min(gamesEach, MOST_NUDGES_A_TASK * seats) }, (_, index) => {
      const signs = places[0].map(() => (dice.chance(0.5) ? 1 : -1));
      const rival = dice.chance(0.5) ? versionAt(places) : dice.pick(pool);
      const lineups = [1, -1].map((way): Lineup => {
        const nudged = places.map((own, side) =>
          own.map((place, axis) => place + way * signs[axis] * nudgeOf(side, axis)),
        );
        return lineupsOf(course, isContested, versionAt(nudged), course.isSelfPlay ? rival : undefined)[index % seats];
      });
      return { signs, lineups };
    }),
  );
  const results = await course.run(
    plans.flatMap((nudges, share) =>
      [0, 1].map((way): Task => {
        const lineups = nudges.map((nudge) => nudge.lineups[way]);
        return { kind: 'trial', dice: `${course.name} ${name} ${share}`, from: 0, to: gamesEach, lineups };
      }),
    ),
  );
  const findings = plans.flatMap((nudges, share) =>
    results[2 * share].scores.map((up, game) => {
      const down = results[2 * share + 1].scores[game];
      const { signs, lineups } = nudges[game % nudges.length];
      return { signs, sides: lineups[0].sides, gain: up === null || down === null ? 0 : up - down };
    }),
  );
  return places.map((own, side) => {
    const relevant = isApart ? findings.filter(({ sides }) => sides.includes(side)) : findings;
    const error = Math.sqrt(relevant.reduce((sum, { gain }) => sum + gain * gain, 0)) || 1;
    return own.map((place, axis) => {
      const evidence = relevant.reduce((sum, { signs, gain }) => sum + signs[axis] * gain, 0) / error;
      const move = between(PACE) * nudgeOf(side, axis) * Math.max(-MOST_EVIDENCE, Math.min(MOST_EVIDENCE, evidence));
      return Math.max(0, Math.min(spaces[side].axes[axis].most, place + move));
    });
  });
}

function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
