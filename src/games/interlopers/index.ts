import { defineGame } from '../../engine/index.ts';
import { assumptions } from './assumptions.ts';
import { actions, actor, apply } from './decisions.ts';
import { evaluate } from './evaluate.ts';
import { params, validate } from './params.ts';
import { describe, scene } from './replay.ts';
import { agents } from './script/index.ts';
import { setup } from './setup.ts';
import { kindOf } from './state.ts';
import { metrics, prepare, sides } from './tables.ts';
import { ending, finish, outcome } from './turns.ts';

export default defineGame({
  name: 'interlopers',
  description: 'Giant Monster Rampage and Atomic Super Humans with Interlopers: point-built rivals under neutral fire',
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
  evaluate,
  agents,
  kind: kindOf,
  describe,
  ending,
  round: (state) => state.round,
  points: (state, side) => state.combatants[side].score,
  scene,
});
