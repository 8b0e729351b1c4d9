import { defineGame } from '../../engine/index.ts';
import { kindOf } from './actions.ts';
import { assumptions } from './assumptions.ts';
import { copy, resample } from './copy.ts';
import { evaluate } from './evaluate.ts';
import { params, sides, validate } from './params.ts';
import { describe, ending, scene } from './replay.ts';
import { agents } from './script/index.ts';
import { setup } from './setup.ts';
import { metrics, prepare } from './tables.ts';
import { actions, actor, apply, finish, outcome } from './turn.ts';

export default defineGame({
  name: 'quest',
  description: 'Far-future Warhammer Quest: a co-operative dungeon crawl in which the players place the enemies',
  params,
  metrics,
  assumptions,
  sides,
  validate,
  prepare,
  setup,
  actor,
  actions,
  apply,
  outcome,
  finish,
  copy,
  resample,
  evaluate,
  agents,
  kind: kindOf,
  describe,
  ending,
  round: (state) => state.turn,
  points: (state) => state.gold,
  scene,
});
