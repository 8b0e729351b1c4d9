import { agentLabel } from '../../agents/spec.ts';
import { type AnyGame, sidesOf } from '../../engine/game.ts';
import { declaredParams, scalarsOf, valueAt } from '../../engine/param-paths.ts';
import { byCode } from '../../findings/metric-rows.ts';
import { listed } from '../../findings/warnings.ts';
import { measureName, possessive } from '../../input/measures.ts';
import { type Variant, variantValues } from '../../input/variants.ts';
import type { VariantTally } from '../../play/run-tallies.ts';
import type { Change, CompareRecord } from './record.ts';

type Value = NonNullable<Change['to']>;

/** All that settles how a variant plays. */
export interface Makeup {
  game: string;
  params: Map<string, Value>;
  /** By side. */
  agents: Map<string, string>;
}

export function makeupOf(variant: Variant, games: ReadonlyMap<string, AnyGame>): Makeup {
  const game = games.get(variant.game) as AnyGame;
  const values = variantValues(game, variant);
  const params = new Map<string, Value>();
  for (const [path, { kind }] of declaredParams(game.params)) {
    if (kind === 'force') params.set(path, valueAt(values, path) as string[]);
  }
  for (const { path, value, within } of scalarsOf(game.params, values)) {
    if (within !== 'force') params.set(path, value);
  }
  const agents = new Map(sidesOf(game, values).map(({ name }, side) => [name, agentLabel(variant.agents[side])]));
  return { game: variant.game, params, agents };
}

export function changesBetween(from: Makeup, to: Makeup): Change[] {
  const paths = new Set([...from.params.keys(), ...to.params.keys()]);
  const sharedSides = [...from.agents.keys()].filter((side) => to.agents.has(side));
  const candidates: Change[] = [
    { what: 'game', from: from.game, to: to.game },
    ...[...paths].map((what) => ({ what, from: from.params.get(what), to: to.params.get(what) })),
    ...sharedSides.map((side) => ({
      what: `${possessive(side)} agent`,
      from: from.agents.get(side),
      to: to.agents.get(side),
    })),
  ];
  return candidates.filter((change) => JSON.stringify(change.from) !== JSON.stringify(change.to));
}

/** Tells "the rule had no effect" from "the rule was never tried". Accounts and makeups follow the variants. */
export function* compareWarnings(
  record: CompareRecord,
  tallied: readonly VariantTally[],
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

  const [before, ...usages] = tallied.map((entry, index) => usageOf(entry, [...makeups[index].agents.keys()]));
  const unused = usages.map((usage) => unusedAdditions(before, usage));
  const adding = contrasts.filter((_, index) => unused[index].length > 0);
  if (adding.length > 0) {
    yield `${names(adding)} ${adding.length > 1 ? 'add' : 'adds'} ${listed([...new Set(unused.flat())])}, which was never taken. ` +
      'The comparison says nothing of what that is worth.';
  }
}

/** For each kind of action, the sides that were free to take it, and how often they did. */
type Usage = Map<string, { side: string; taken: number }[]>;

function usageOf({ variant, tally }: VariantTally, sides: readonly string[]): Usage {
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
