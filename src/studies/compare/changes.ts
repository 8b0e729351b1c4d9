import { agentLabel } from '../../agents/spec.ts';
import { type AnyGame, sidesOf } from '../../engine/game.ts';
import { declaredParams, scalarsOf, valueAt } from '../../engine/param-paths.ts';
import { valuesOf } from '../../engine/resolve-params.ts';
import type { Variant } from '../../experiment/experiment.ts';
import { possessive } from '../../results/measures.ts';
import type { Change } from '../../results/records/compare.ts';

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
  const values = valuesOf(game.params, variant.params);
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
