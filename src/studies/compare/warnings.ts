import { measureName } from '../../results/measures.ts';
import type { CompareRecord } from '../../results/records/compare.ts';
import type { Account } from '../../runner/ledger.ts';
import { byCode } from '../metric-rows.ts';
import { listed } from '../warnings.ts';
import type { Makeup } from './changes.ts';

/** Tells "the rule had no effect" from "the rule was never tried". Accounts and makeups follow the variants. */
export function* compareWarnings(
  record: CompareRecord,
  accounts: readonly Account[],
  makeups: readonly Makeup[],
): Iterable<string> {
  const { baseline, contrasts, measure } = record;
  const names = (some: typeof contrasts) => listed(some.map(({ variant }) => variant));
  const identical = contrasts.filter(({ changes }) => changes.length === 0);
  if (identical.length > 0) {
    yield `Nothing differs between the baseline "${baseline.variant}" and ${names(identical)}: ` +
      'they are identical in game, parameters and agents.';
  }
  const idle = contrasts.filter(({ changes, isUnchanged }) => changes.length > 0 && isUnchanged);
  if (idle.length > 0) {
    yield `In ${names(idle)}, ${measureName(measure)} was the baseline's in every single game. ` +
      'Check that the change comes into play, and that these agents use it.';
  }

  const [before, ...usages] = accounts.map((account, index) => usageOf(account, [...makeups[index].agents.keys()]));
  for (const [index, usage] of usages.entries()) {
    const unused = unusedAdditions(before, usage);
    if (unused.length === 0) continue;
    yield `"${contrasts[index].variant}" adds ${listed(unused)}, which was never taken. The comparison says nothing of what that is worth.`;
  }
}

/** For each kind of action, the sides that were free to take it, and how often they did. */
type Usage = Map<string, { side: string; taken: number }[]>;

function usageOf({ variant, tally }: Account, sides: readonly string[]): Usage {
  const usage: Usage = new Map();
  for (const [kind, { offered, taken }] of tally.usage) {
    const isFree = (seat: number) => offered[seat] > 0 && !variant.agents[seat].forbid?.includes(kind);
    usage.set(
      kind,
      sides.map((side, seat) => ({ side, taken: taken[seat] })).filter((_, seat) => isFree(seat)),
    );
  }
  return usage;
}

/** The kinds that some side gained, and that no side which gained them took. */
function unusedAdditions(before: Usage, after: Usage): string[] {
  const unused = [...after].filter(([kind, users]) => {
    const gainers = users.filter(({ side }) => !before.get(kind)?.some((earlier) => earlier.side === side));
    return gainers.length > 0 && gainers.every(({ taken }) => taken === 0);
  });
  return unused.map(([kind]) => kind).sort(byCode);
}
