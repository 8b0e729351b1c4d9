import { mean, sum } from 'simple-statistics';
import { rivalsOf } from '../../engine/game.ts';
import { nearestName } from '../../engine/nearest.ts';
import { byCode } from '../../findings/metric-rows.ts';
import { MAX_VARIANTS } from '../../input/limits.ts';
import { InputError } from '../../input/problems.ts';
import type { Job } from '../../play/batch.ts';
import type { Totals } from '../../play/run-tallies.ts';
import type { Tally } from '../../play/tally.ts';
import { INTERVAL } from '../../report/csv.ts';
import { ALPHA } from '../../stats/intervals.ts';
import { pairedRateInterval } from '../../stats/paired.ts';
import { playable } from '../common/keys.ts';
import { defineStudy, type Findings, type Scope } from '../study.ts';
import { type ImpactStudy, read, schema } from './keys.ts';
import { observedRows } from './observe.ts';
import type { ImpactRecord, ImpactRow } from './record.ts';
import { impactView } from './view.ts';

export default defineStudy({
  schema,
  refuses: { precision: 'Each subject has an interval of its own. Set games, which is what each test plays.' },
  read,
  run,
  tables: {
    impact: {
      file: 'impact.csv',
      columns: ['method', 'subject', 'games', 'with', 'without', 'difference', ...INTERVAL],
    },
  },
  view: (record, { impact, leaders = [] }) => impactView(record, impact, leaders),
});

async function run(study: ImpactStudy, scope: Scope): Promise<Findings<ImpactRecord, { impact: ImpactRow[] }>> {
  const { metric, early } = study;
  const { base, experiment } = scope;
  const seats = rivalsOf(base.game, base.values);
  const holders = metric === undefined ? undefined : { metric, early };
  scope.plan(experiment.games);
  await scope.play([{ variants: [base.variant], from: 0, to: experiment.games, holders, rounds: true }]);
  // The base plays no more, so its tally is the same in a resumed run.
  const [{ tally }] = scope.tallied();

  const { kinds, unused } = kindsToDeny(study, tally, seats, scope);
  const observed = observedRows(tally, 'observed', seats);
  if (metric !== undefined && observed.length === 0) {
    scope.warn(
      `No side was ever credited with ${metric}, so nothing could be observed. The game must emit it with a side.`,
    );
  }
  const groups = [await deniedRows(kinds, seats, scope), observedRows(tally, 'early', seats), observed];
  const impact = groups.flatMap((rows) => rows.sort((a, b) => (b.difference ?? -2) - (a.difference ?? -2)));
  const conclusions = impact.map(({ method, subject, difference: value, ci_low: low, ci_high: high }) => {
    const verdict = (low ?? 0) > 0 ? 'helps' : (high ?? 0) < 0 ? 'harms' : 'undecided';
    return {
      name: `${subject} (${method})`,
      value,
      low,
      high,
      isRate: true,
      isDifference: true,
      verdict,
      ...(method === 'denied' && { cause: subject, effect: "a side's score" }),
    };
  });
  return { record: { kind: 'impact', metric, early, unused }, tables: { impact }, conclusions };
}

function kindsToDeny({ deny }: ImpactStudy, { usage }: Tally, seats: readonly number[], scope: Scope) {
  const known = [...usage.keys()].sort(byCode);
  const wanted = deny === 'all' ? known : deny;
  if (deny === 'all' && known.length === 0) {
    scope.warn('Nothing could be denied: the game does not sort its actions into kinds. Give it a "kind".');
  }
  for (const kind of wanted.filter((name) => !usage.has(name))) {
    const nearest = nearestName(kind, known);
    scope.warn(`"${kind}" was never on offer, so it was not tested.${nearest ? ` Did you mean "${nearest}"?` : ''}`);
  }
  const isChosen = (kind: string) => seats.some((seat) => (usage.get(kind)?.taken[seat] ?? 0) > 0);
  const kinds = wanted.filter(isChosen);
  if (kinds.length * seats.length > MAX_VARIANTS) {
    throw new InputError(
      `The game has ${kinds.length} kinds of action, too many to deny in one run. List some under deny.`,
    );
  }
  return { kinds, unused: wanted.filter((kind) => usage.has(kind) && !isChosen(kind)) };
}

/** Each seat plays game numbers of its own: once as usual, and once without each kind, on the same dice. */
async function deniedRows(kinds: readonly string[], seats: readonly number[], scope: Scope): Promise<ImpactRow[]> {
  if (kinds.length === 0) return [];
  const { base, experiment } = scope;
  const each = Math.ceil(experiment.games / seats.length);
  const jobs = seats.map((seat, index): Job => {
    const side = base.sides[seat];
    const without = (kind: string) =>
      playable(base, `${side} without ${kind}`, { agents: [{ bySide: { [side]: { forbid: [kind] } } }] });
    const variants = [playable(base, `${side} as usual`, {}), ...kinds.map(without)].map(({ variant }) => variant);
    const from = experiment.games + index * each;
    return { variants, from, to: from + each, measures: [{ score: side }], detailed: 0 };
  });
  scope.plan(experiment.games + seats.length * each * (kinds.length + 1));
  const totals = await scope.play(jobs);
  return kinds.map((subject, index) => ({
    method: 'denied',
    subject,
    ...lossIn(
      totals.map((ofSeat) => ofSeat[index + 1]),
      ALPHA / kinds.length,
    ),
  }));
}

/** `denied` has the totals of each seat. The seats count equally. */
function lossIn(denied: readonly Totals[], alpha: number): Omit<ImpactRow, 'method' | 'subject'> {
  const pairs = denied.map(({ differences }) => differences[0]);
  const games = sum(pairs.map(({ count }) => count));
  if (pairs.some(({ count }) => count === 0))
    return { games, with: null, without: null, difference: null, ci_low: null, ci_high: null };
  const without = mean(denied.map(({ measures }) => measures[0].mean));
  const difference = 0 - mean(pairs.map((pair) => pair.mean));
  const variance = (games * mean(pairs.map((pair) => pair.variance / pair.count))) / pairs.length;
  const { low, high } = pairedRateInterval({ count: games, mean: difference, variance }, 1, alpha);
  return { games, with: without + difference, without, difference, ci_low: low, ci_high: high };
}
