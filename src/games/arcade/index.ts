import { defineGame } from '../../engine/index.ts';
import { actions, apply } from './activation.ts';
import { assumptions } from './assumptions.ts';
import { evaluate } from './evaluate.ts';
import { params, SIDES, validate } from './params.ts';
import { describe, scene } from './replay.ts';
import { agents } from './script/index.ts';
import { activeUnit, copy, kindOf } from './state.ts';
import { metrics, prepare } from './tables.ts';
import { ending, finish, outcome, points, roundOf, setup } from './turns.ts';

export default defineGame({
  name: 'arcade',
  description: 'ARCADE with the Interceptor: a duel of tanks and aircraft on a square grid',
  params,
  metrics,
  assumptions,
  sides: () => SIDES,
  validate,
  prepare,
  setup,
  actor: (state) => activeUnit(state).side,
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
  round: roundOf,
  points,
  scene,
});
