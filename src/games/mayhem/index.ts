import { defineGame } from '../../engine/index.ts';
import { kindOf } from './actions.ts';
import { assumptions } from './assumptions.ts';
import { ending, finish, outcome } from './damage.ts';
import { actions, apply } from './decisions.ts';
import { evaluate } from './evaluate.ts';
import { params, sides, validate } from './params.ts';
import { describe, scene } from './replay.ts';
import { setup } from './rounds.ts';
import { agents } from './script/index.ts';
import { copy } from './state.ts';
import { metrics, prepare } from './tables.ts';

export default defineGame({
  name: 'mayhem',
  description: 'Interstellar Mayhem with its advanced rules: a dogfight on hexes between ships made of dice',
  params,
  metrics,
  assumptions,
  sides,
  validate,
  prepare,
  setup,
  actor: (state) => state.actor,
  actions,
  apply,
  outcome,
  finish,
  copy,
  evaluate,
  agents,
  kind: kindOf,
  describe,
  ending,
  round: (state) => state.round,
  points: (state, side) => state.counters[state.ships[side].group],
  scene,
});
