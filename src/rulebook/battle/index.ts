import type { Action, Assumption, Game, Values } from '../../engine/index.ts';
import type { Params } from '../../engine/params.ts';
import type { ForceValues, Rulebook } from '../model.ts';
import { evaluate } from '../player/evaluate.ts';
import { agents } from '../player/script.ts';
import { actionsOf, kindOf } from './choices.ts';
import { describe, ending, sceneOf } from './report.ts';
import type { State } from './state.ts';
import { metrics, prepare, type Tables } from './tables.ts';
import { apply, outcomeOf, setup } from './turns.ts';

export type Battle = Game<State, Action, Params, Tables, typeof metrics>;

const invented = (text: string): Assumption => ({ origin: 'invented', text });

const assumptions: readonly Assumption[] = [
  invented('A squad is one circle, 1.2 inches wide for one model and 3.8 for ten. Distances run from edge to edge.'),
  invented(
    'A move is a straight line. It passes through friends, stops an inch from enemies, and costs double in slow terrain.',
  ),
  invented('Sight runs from centre to centre. Units see into and out of terrain, and never block sight themselves.'),
  invented('A target has cover in or behind terrain that gives it, but never in melee.'),
  invented(
    'A unit fires all its weapons at one target, and cannot shoot while it touches an enemy. It may walk away freely.',
  ),
  invented('A charge needs no sight, and other units do not block it.'),
  invented('The sides take turns to deploy a unit, in the order of their lists.'),
  { origin: 'omitted', text: 'Reactions, hidden units, transports, third sides, cards and spells are not played.' },
];

/** All of a game but its name and parameters. `compile` gives the rulebook for some values of those. */
export function battle(
  compile: (params: Values<Params>) => Rulebook,
): Omit<Battle, 'name'> & { assumptions: typeof assumptions } {
  const forcesIn = (params: Values<Params>) => params as unknown as ForceValues;
  return {
    metrics,
    assumptions,
    sides: (params) => Object.keys(forcesIn(params).forces),
    prepare: (params) => prepare(compile(params), forcesIn(params)),
    setup,
    actor: (state) => state.side,
    actions: (state, { tables }) => actionsOf(state, tables),
    apply,
    outcome: (state, { tables }) => outcomeOf(state, tables),
    finish: (state, { emit }) => emit.rounds(state.round),
    evaluate: (state, side, { tables }) => evaluate(state, side, tables),
    agents,
    kind: kindOf,
    describe: (state, action, { tables }) => describe(state, action, tables),
    ending: (state, { tables }) => ending(state, tables),
    round: (state) => state.round,
    points: (state, side) => state.points[side],
    scene: (state, { tables }) => sceneOf(state, tables),
  };
}
