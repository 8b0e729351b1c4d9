// Tuning several numbers, or to several goals.

import { reachOf } from '../../findings/estimate.ts';
import type { Conclusion } from '../../findings/results.ts';
import { ALPHA, criticalValue, type Interval } from '../../stats/intervals.ts';
import { costAt, type Plane, responsesAt, type Solving, solutionIntervals, solvePlane } from '../../stats/plane.ts';
import type { Findings, Scope } from '../study.ts';
import { conclude, confirm, freshGamesOf, isNearEnough, MOST_CONFIRMATIONS, meets } from './confirm.ts';
import { JointSearch } from './joint-search.ts';
import { goalsOf, type JointStudy, type TunedNumber } from './keys.ts';
import { type Probe, Probes, type Setting } from './probes.ts';
import type { TuneRecord, TuneTables, TuningRow } from './record.ts';

/** The search itself expects a goal to be missed once the miss is this many standard errors. */
const CLEAR_MISS = 4;

interface Answer {
  status: TuningRow['status'];
  confirmation: Probe;
  /** Before any rounding. */
  solution: Setting;
  intervals: Interval[];
}

export async function tuneSeveral(study: JointStudy, scope: Scope): Promise<Findings<TuneRecord, TuneTables>> {
  const { numbers } = study;
  const probes = new Probes(numbers, goalsOf(study, scope.base), scope);
  const search = new JointSearch(probes);
  await search.run(scope);
  const answer = await confirmedAnswer(search, probes, scope);
  const { rows, goals, games, featured } = await conclude(probes, answer?.confirmation, scope);

  const [{ measure: _, met: _met, ...confirmed }] = rows;
  const status = answer?.status ?? 'undetermined';
  const intervals = numbers.map((_, index) =>
    status !== 'unreachable' && search.responds[index] ? answer?.intervals[index] : undefined,
  );
  const tuning = numbers.map(({ param, isWhole }, index): TuningRow => {
    const [value = null, interval] = [answer?.confirmation.at[index], intervals[index]];
    if (value === null || interval === undefined)
      return { param, value, ci_low: null, ci_high: null, ...confirmed, status };
    const [low, high] = [Math.min(value, interval.low), Math.max(value, interval.high)];
    const [ci_low, ci_high] = isWhole ? [Math.floor(low), Math.ceil(high)] : [low, high];
    return { param, value, ci_low, ci_high, ...confirmed, status };
  });
  const conclusions = numbers.map(({ param }, index): Conclusion => {
    const named = { name: `tuned ${param}`, isRate: false };
    const interval = intervals[index];
    if (answer && interval) return { ...named, value: answer.solution[index], ...interval };
    return { ...named, value: null, low: null, high: null, verdict: status === 'unreachable' ? status : 'undecided' };
  });
  const record: TuneRecord = {
    kind: 'tune',
    ...numbers[0],
    measure: goals[0].measure,
    ...games,
    responds: search.responds.includes(true),
    probes: [],
    curve: [],
    today: probes.today,
    goals,
    joint: {
      numbers: numbers.map((number, index) => ({ ...number, responds: search.responds[index] })),
      settings: new Set(probes.all.map(({ at }) => String(at))).size,
    },
  };
  return { tables: { tuning, goals: rows }, record, conclusions, featured };
}

async function confirmedAnswer(search: JointSearch, probes: Probes, scope: Scope): Promise<Answer | undefined> {
  const { numbers, goals } = probes;
  for (let count = 1; ; count++) {
    const { plane } = search;
    const isTooRare = goals.some((_, goal) => probes.spreadOf(goal).isTooRare);
    if (plane === undefined || !search.responds.includes(true) || isTooRare) return undefined;
    const solving = search.solving();
    const solution = solvePlane(plane, solving);
    const intervals = solutionIntervals(plane, solving);
    const units = intervals.map((interval, index) => Math.max(reachOf(interval) / 20, 1e-6 * solving.scales[index]));
    const keeps = count === 1 && suitsToday(plane, probes);
    const at = keeps ? probes.today : search.playableNear(wholeSolution(plane, solving, numbers), units);
    if (probes.variantAt(at) === undefined) return undefined;
    const confirmation = await confirm(probes, at, scope);
    const met = goals.map((_, goal) => meets(probes, goal, confirmation));
    if (met.includes(undefined)) return undefined;

    const expectsMiss = (setting: Setting) =>
      responsesAt(plane, setting).some(({ value, error }, goal) => !met[goal] && Math.abs(value) > CLEAR_MISS * error);
    const answer = { confirmation, solution, intervals };
    if (!met.includes(false)) return { status: 'found', ...answer };
    // A miss that the search foresaw is settled, unless the confirmation shows that its slopes had led it astray.
    const isForeseen = responsesAt(plane, at).every(({ value, error }, goal) => {
      const { summary, target } = probes.reading(goal, [confirmation]);
      const luck = Math.hypot(error, Math.sqrt(summary.variance / summary.count));
      return Math.abs(summary.mean - target - value) <= criticalValue(ALPHA / goals.length) * luck;
    });
    if ((isForeseen && expectsMiss(at)) || count === MOST_CONFIRMATIONS) {
      const isOutOfReach = isForeseen && expectsMiss(solution) && !search.responds.includes(false);
      return { status: isOutOfReach ? 'unreachable' : 'nearest', ...answer };
    }
    const more = Math.min(confirmation.totals.games, freshGamesOf(scope));
    scope.plan(probes.games + 2 * more);
    probes.learn([confirmation]);
    await search.step(more, at);
  }
}

function suitsToday(plane: Plane, probes: Probes): boolean {
  const { numbers, today, goals } = probes;
  const z = criticalValue(ALPHA / goals.length);
  const isMet = responsesAt(plane, today).every(
    ({ value, error }, goal) => Math.abs(value) <= z * error && isNearEnough(probes, goal, value),
  );
  return isMet && numbers.every(({ from, to }, index) => from <= today[index] && today[index] <= to);
}

/** Rounding each number by itself can miss by far, so each is tried both ways, with the later ones solved again. */
function wholeSolution(plane: Plane, solving: Solving, numbers: readonly TunedNumber[]): Setting {
  let best = { at: solvePlane(plane, solving), cost: Infinity };
  const branch = (ranges: Solving['ranges']) => {
    const at = solvePlane(plane, { ...solving, ranges });
    const cost = costAt(plane, solving, at);
    if (cost >= best.cost) return;
    const index = numbers.findIndex(({ isWhole }, which) => isWhole && !Number.isInteger(at[which]));
    if (index < 0) best = { at, cost };
    else
      for (const whole of [Math.floor(at[index]), Math.ceil(at[index])])
        branch(ranges.with(index, { low: whole, high: whole }));
  };
  branch(solving.ranges);
  return best.at;
}
